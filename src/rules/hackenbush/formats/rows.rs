//! The lines of an edge list, cut into fields.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::colours::as_colour;
use crate::error::{Result, bail};
use crate::rules::Colour;
use crate::text::shorten;

pub struct Row<'a> {
    pub line: usize,
    pub text: &'a str,
    /// Never empty, and the last field is never empty.
    pub fields: SmallVec<[Cow<'a, str>; 4]>,
    /// Whether commas, semicolons or tabs part the fields, rather than spaces.
    pub is_delimited: bool,
}

/// The rows that say something: neither blank nor comments.
#[derive(Clone)]
pub struct Rows<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Rows<'a> {
    pub fn of(text: &'a str) -> Rows<'a> {
        Rows { rest: text, line: 0 }
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Row<'a>;

    fn next(&mut self) -> Option<Row<'a>> {
        while !self.rest.is_empty() {
            let text;
            (text, self.rest) = match self.rest.bytes().position(|byte| byte == b'\n') {
                Some(end) => (&self.rest[..end], &self.rest[end + 1..]),
                None => (self.rest, ""),
            };
            self.line += 1;
            let mut row = Row { line: self.line, text, fields: SmallVec::new(), is_delimited: true };
            let mut separators: &[u8] = b",;\t";
            if text.bytes().any(|byte| separators.contains(&byte)) {
                row.split(separators);
            }
            // Spaces part the fields unless something else does. A tab among spaces is one more space.
            let (filled, has_spaces) = (row.filled().count(), row.filled().any(|field| field.contains(' ')));
            if filled < 2 || filled == 2 && has_spaces && !text.contains([',', ';']) {
                (separators, row.is_delimited) = (b" ,;\t", false);
                row.split(separators);
            }
            let is_comment =
                row.filled().next().is_none_or(|first| first.starts_with(['#', '%']) || first.starts_with("```"));
            if !is_comment {
                return Some(row);
            }
        }
        None
    }
}

impl<'a> Row<'a> {
    fn split(&mut self, separators: &[u8]) {
        self.fields.clear();
        let mut rest = self.text;
        loop {
            rest = rest.trim_start_matches(' ');
            let (field, after) = quoted(rest, separators).unwrap_or_else(|| bare(rest, separators));
            if self.is_delimited || !field.is_empty() {
                self.fields.push(field);
            }
            match after.as_bytes().first() {
                Some(byte) if separators.contains(byte) => rest = &after[1..],
                _ => break,
            }
        }
        self.fields.truncate(self.fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1));
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(|field| &**field).filter(|field| !field.is_empty())
    }

    pub fn shown(&self) -> String {
        shorten(self.text, 40)
    }

    /// The two ends and the colour's text. Without a header they come in that order.
    pub fn edge(&self, header: Option<&Columns>) -> Result<([&str; 2], &str)> {
        const HINT: &str = "an edge is two vertices and a colour: `0 1 blue`";
        let width = header.map_or(3, |columns| columns.width);
        // Tabs that line columns up, and a spreadsheet's margin, leave empty fields that stand for nothing.
        let has_gap = |columns: &Columns| {
            let is_empty = |&at: &usize| self.fields.get(at).is_none_or(|field| field.is_empty());
            self.fields.len() > width || columns.places[..2].iter().any(is_empty)
        };
        let is_padded = self.is_delimited && self.text.contains('\t') && header.is_none_or(has_gap);
        let margin = if header.is_none() { self.fields.iter().take_while(|field| field.is_empty()).count() } else { 0 };
        let fields: SmallVec<[&str; 4]> = if is_padded {
            self.filled().collect()
        } else {
            self.fields[margin..].iter().map(|field| &**field).collect()
        };
        if fields.len() > width {
            bail!("`{}` has {} fields, where at most {width} are expected", self.shown(), fields.len();
                "{HINT}; a header such as `from,to,colour,note` allows more columns")
        }
        let places = header.map_or([0, 1, 2], |columns| columns.places);
        let [from, to, colour] = places.map(|place| fields.get(place).copied().unwrap_or_default());
        let is_colour = |end: &&str| Colour::from_word(end).is_some();
        let follows_a_gap = is_padded && matches!(&self.fields[..], [_, gap, _] if gap.is_empty());
        let lacks_an_end =
            colour.is_empty() && ([from, to].iter().any(is_colour) || follows_a_gap && as_colour(to).is_some());
        if lacks_an_end || ![from, to].iter().all(|end| end.contains(char::is_alphanumeric)) {
            bail!("`{}` does not have two vertices", self.shown(); "{HINT}")
        }
        if colour.is_empty() && to.rsplit_once(' ').is_some_and(|(_, last)| as_colour(last).is_some()) {
            bail!("`{to}` could be a vertex, or a vertex and a colour"; "use one kind of separator on a line")
        }
        Ok(([whole(from), whole(to)], colour))
    }
}

/// What a header says about the rows below it.
pub struct Columns {
    /// The two ends, then the colour, which may lie past the last column.
    pub places: [usize; 3],
    pub width: usize,
}

/// Spreadsheets write 3 as `3.0` or `3.00`.
pub fn whole(field: &str) -> &str {
    match field.bytes().position(|byte| !byte.is_ascii_digit()).map(|at| field.split_at(at)) {
        Some((digits, point)) if !digits.is_empty() && point.len() > 1 && point.trim_end_matches('0') == "." => digits,
        _ => field,
    }
}

/// A field in quotes, and what follows it.
fn quoted<'a>(text: &'a str, separators: &[u8]) -> Option<(Cow<'a, str>, &'a str)> {
    let opener = text.chars().next()?;
    let closer = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')].iter().find(|pair| pair.0 == opener)?.1;
    let inside = &text[opener.len_utf8()..];
    let mut end = inside.find(closer)?;
    while inside[end..].starts_with("\"\"") {
        end += 2 + inside[end + 2..].find(closer)?;
    }
    let (field, after) = (inside[..end].trim(), &inside[end + closer.len_utf8()..]);
    let (stray, after) = bare(after, separators);
    stray
        .is_empty()
        .then(|| (if field.contains("\"\"") { field.replace("\"\"", "\"").into() } else { field.into() }, after))
}

/// A field up to the next separator or comment, and what follows it.
fn bare<'a>(text: &'a str, separators: &[u8]) -> (Cow<'a, str>, &'a str) {
    let bytes = text.as_bytes();
    let ends_at = |at: usize| match bytes[at] {
        b'#' | b'/' | b'%' => (at == 0 || bytes[at - 1] == b' ') && starts_a_comment(&bytes[at..]),
        byte => separators.contains(&byte),
    };
    let (field, after) = text.split_at((0..bytes.len()).find(|&at| ends_at(at)).unwrap_or(bytes.len()));
    (field.trim().into(), after)
}

/// `#ff0000` is a colour.
fn starts_a_comment(text: &[u8]) -> bool {
    match text {
        [b'#', rest @ ..] => {
            let word = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric());
            word.clone().count() != 6 || !word.into_iter().all(u8::is_ascii_hexdigit)
        }
        _ => text.starts_with(b"//") || text.starts_with(b"%"),
    }
}
