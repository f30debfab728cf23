//! The words and marks of the DOT language.

use std::borrow::Cow;

use searchreel_traces::{Error, Result};

#[derive(Debug, Clone, PartialEq)]
pub enum Token<'a> {
    /// A name, number or quoted string, without its quotes.
    Id(Cow<'a, str>),
    /// An HTML string, without its outer brackets.
    Html(&'a str),
    /// In lower case.
    Keyword(&'static str),
    /// One of `{ } [ ] ; , = :`, `--` and `->`.
    Mark(&'a str),
    End,
}

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

/// The tokens of a text, with one looked at in advance.
#[derive(Debug)]
pub struct Tokens<'a> {
    text: &'a str,
    rest: &'a str,
    pub next: Token<'a>,
    /// Where `next` starts.
    pub offset: usize,
}

fn unclosed(what: &str) -> Error {
    Error::new(format!("this {what} is never closed")).with_hint("check that the file is whole")
}

/// The length of a first byte and of those after it that pass a test.
fn run(bytes: &[u8], test: impl Fn(u8) -> bool) -> usize {
    1 + bytes.iter().skip(1).take_while(|&&byte| test(byte)).count()
}

impl<'a> Tokens<'a> {
    /// Tokens whose first is next after one call of [`take`](Self::take).
    pub fn new(text: &'a str) -> Self {
        Self { text, rest: text, next: Token::End, offset: 0 }
    }

    pub fn take(&mut self) -> Result<Token<'a>> {
        self.skip_space()?;
        self.offset = self.text.len() - self.rest.len();
        let token = self.read()?;
        Ok(std::mem::replace(&mut self.next, token))
    }

    /// Takes the next token if it is this one.
    #[inline(always)]
    pub fn accept(&mut self, token: Token) -> Result<bool> {
        Ok(self.next == token && self.take().map(|_| true)?)
    }

    fn cut(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    #[inline]
    fn skip_space(&mut self) -> Result<()> {
        loop {
            self.rest = self.rest.trim_ascii_start();
            let length = match self.rest.as_bytes() {
                [b'/', b'/', ..] | [b'#', ..] => self.rest.find('\n').unwrap_or(self.rest.len()),
                [b'/', b'*', ..] => {
                    self.offset = self.text.len() - self.rest.len();
                    self.rest[2..].find("*/").ok_or_else(|| unclosed("comment"))? + 4
                }
                [b'!'..=b'~', ..] => return Ok(()),
                // Pasted text has no-break spaces.
                _ => match self.rest.len() - self.rest.trim_start().len() {
                    0 => return Ok(()),
                    spaces => spaces,
                },
            };
            self.cut(length);
        }
    }

    fn read(&mut self) -> Result<Token<'a>> {
        let is_letter = |byte: u8| byte.is_ascii_alphabetic() || byte == b'_' || byte >= 0x80;
        let bytes = self.rest.as_bytes();

        Ok(match bytes {
            [] => Token::End,
            [b'-', b'-' | b'>', ..] => Token::Mark(self.cut(2)),
            [b'{' | b'}' | b'[' | b']' | b';' | b',' | b'=' | b':', ..] => Token::Mark(self.cut(1)),
            [b'"', ..] => Token::Id(self.strings()?),
            [b'<', ..] => {
                let mut depth = 0;
                let closes = |&byte: &u8| {
                    depth += i64::from(byte == b'<') - i64::from(byte == b'>');
                    depth == 0
                };
                let end = bytes.iter().position(closes).ok_or_else(|| unclosed("HTML string"))?;
                Token::Html(&self.cut(end + 1)[1..end])
            }
            [b'-' | b'.' | b'0'..=b'9', ..] => {
                let length = run(bytes, |byte| byte.is_ascii_digit() || byte == b'.');
                // Graphviz would split 2a in two with a warning, which is never what was meant.
                if bytes.get(length).copied().is_some_and(is_letter) || bytes[..length] == *b"-" {
                    let error = Error::new("a name or value here is neither a word nor a number");
                    return Err(error.with_hint("put it in double quotes"));
                }
                Token::Id(Cow::Borrowed(self.cut(length)))
            }
            &[first, ..] if is_letter(first) => {
                let word = self.cut(run(bytes, |byte| is_letter(byte) || byte.is_ascii_digit()));
                let keyword = KEYWORDS.into_iter().find(|it| it.eq_ignore_ascii_case(word));
                keyword.map_or(Token::Id(Cow::Borrowed(word)), Token::Keyword)
            }
            &[other, ..] => {
                let message = format!("{:?} means nothing in DOT", char::from(other));
                return Err(Error::new(message).with_hint("put the name in double quotes"));
            }
        })
    }

    /// One quoted string, or several joined by `+`.
    fn strings(&mut self) -> Result<Cow<'a, str>> {
        let mut joined = self.string()?;
        loop {
            self.skip_space()?;
            let Some(rest) = self.rest.strip_prefix('+') else { return Ok(joined) };
            self.rest = rest;
            self.skip_space()?;
            if !self.rest.starts_with('"') {
                return Err(Error::new("+ joins only quoted strings").with_hint("add quotes"));
            }
            joined.to_mut().push_str(&self.string()?);
        }
    }

    fn string(&mut self) -> Result<Cow<'a, str>> {
        let mut escaped = false;
        let closes = |byte| {
            let closes = byte == b'"' && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        };
        let length = self.rest.bytes().skip(1).position(closes).ok_or_else(|| unclosed("quote"))?;
        let inside = &self.cut(length + 2)[1..=length];
        Ok(match inside.bytes().any(|byte| byte == b'\\') {
            true => inside.replace("\\\"", "\"").replace("\\\r\n", "").replace("\\\n", "").into(),
            false => inside.into(),
        })
    }
}
