//! Text with emphasis.

use std::borrow::Cow;
use std::fmt;

/// How much a span stands out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Emphasis {
    /// Ordinary text.
    Plain,
    /// The lead.
    Strong,
    /// An aside.
    Quiet,
}

/// A stretch of text with one emphasis.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Span {
    /// The text, with the spaces that part it from its neighbours.
    pub text: String,
    /// How much it stands out.
    pub emphasis: Emphasis,
}

/// A sentence, or two short ones. It prints as plain text.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Default)]
pub struct Sentence {
    /// Its parts, in order.
    pub spans: Vec<Span>,
}

impl Sentence {
    /// `lead: rest`, with the lead strong. With no rest, the lead and a full stop.
    pub fn led(lead: impl Into<String>, rest: &str) -> Self {
        let lead = Self::default().strong(lead);
        if rest.is_empty() { lead.plain(".") } else { lead.plain(format!(": {rest}")) }
    }

    /// Adds ordinary text.
    #[must_use]
    pub fn plain(self, text: impl Into<String>) -> Self {
        self.with(text.into(), Emphasis::Plain)
    }

    /// Adds text that stands out.
    #[must_use]
    pub fn strong(self, text: impl Into<String>) -> Self {
        self.with(text.into(), Emphasis::Strong)
    }

    /// Adds an aside.
    #[must_use]
    pub fn quiet(self, text: impl Into<String>) -> Self {
        self.with(text.into(), Emphasis::Quiet)
    }

    /// Adds another sentence after a space.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        let gap = if self.spans.is_empty() || next.spans.is_empty() { "" } else { " " };
        next.spans.into_iter().fold(self.plain(gap), |all, it| all.with(it.text, it.emphasis))
    }

    /// The number of its characters.
    pub fn length(&self) -> usize {
        self.spans.iter().map(|span| span.text.chars().count()).sum()
    }

    /// The text in a markup language, with these marks around what is strong.
    pub(super) fn marked(
        &self,
        escape: fn(&str) -> Cow<'_, str>,
        [open, close]: [&str; 2],
    ) -> String {
        let mark = |span: &Span| match span.emphasis {
            Emphasis::Strong => format!("{open}{}{close}", escape(&span.text)),
            Emphasis::Plain | Emphasis::Quiet => escape(&span.text).into_owned(),
        };
        self.spans.iter().map(mark).collect()
    }

    fn with(mut self, text: String, emphasis: Emphasis) -> Self {
        match self.spans.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.emphasis == emphasis => last.text.push_str(&text),
            _ => self.spans.push(Span { text, emphasis }),
        }
        self
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spans.iter().try_for_each(|span| f.write_str(&span.text))
    }
}
