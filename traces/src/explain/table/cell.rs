//! The text of a cell, and where a line may break in it.

use crate::explain::prose::columns;

/// Pieces of text with a space between them. A line may break only at those spaces.
#[derive(Debug, Default)]
pub(super) struct Cell {
    text: String,
    /// Where each piece ends.
    ends: Vec<usize>,
}

impl From<String> for Cell {
    /// A cell of one piece.
    fn from(text: String) -> Self {
        Self { ends: vec![text.len()], text }
    }
}

impl Cell {
    /// An empty cell with room for about so many pieces.
    pub fn for_pieces(count: usize) -> Self {
        Self { text: String::with_capacity(24 * (count + 1)), ends: Vec::with_capacity(count + 1) }
    }

    /// The words of a text, with each equation kept in one piece.
    pub fn of_words(text: &str) -> Self {
        let (mut cell, mut follows_sign) = (Self::for_pieces(text.len() / 4), false);
        for word in text.split(' ').filter(|word| !word.is_empty()) {
            let is_sign = matches!(word, "+" | "=" | "×");
            cell.push(&[word]);
            if (follows_sign || is_sign) && cell.ends.len() > 1 {
                cell.ends.remove(cell.ends.len() - 2);
            }
            follows_sign = is_sign;
        }
        cell
    }

    /// Adds one piece, made of these parts.
    pub fn push(&mut self, parts: &[&str]) {
        if !self.ends.is_empty() {
            self.text.push(' ');
        }
        parts.iter().for_each(|part| self.text += part);
        self.ends.push(self.text.len());
    }

    /// Adds an entry to a list, and `mark` to the entry before it.
    pub fn list(&mut self, mark: char, parts: &[&str]) {
        if let Some(end) = self.ends.last_mut() {
            self.text.push(mark);
            *end = self.text.len();
        }
        self.push(parts);
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn pieces(&self) -> impl Iterator<Item = &str> {
        self.ends
            .iter()
            .scan(0, |start, &end| Some(&self.text[std::mem::replace(start, end + 1)..end]))
    }

    /// Its lines in a column of this width, each with the width that it takes.
    pub fn wrapped(&self, width: usize) -> impl Iterator<Item = (&str, usize)> {
        let (mut pieces, mut start) =
            (self.pieces().map(|it| (it.len(), columns(it))).peekable(), 0);
        std::iter::from_fn(move || {
            let (mut length, mut used) = pieces.next()?;
            while let Some(piece) = pieces.next_if(|piece| used + piece.1 < width) {
                (length, used) = (length + 1 + piece.0, used + 1 + piece.1);
            }
            let line = &self.text[start..start + length];
            start += length + 1;
            Some((line, used))
        })
    }
}
