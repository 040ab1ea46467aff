//! What comes before the edges of an edge list: titles, a count line and a header.
//!
//! Any two words are also a green edge, so a line is skipped only on the evidence of the rest of the file.

use rustc_hash::FxHashSet;

use super::file::{Drawing, as_colour, colour, on_line};
use super::rows::{Columns, Row, Rows, whole};
use crate::error::{Result, bail, error};
use crate::rules::hackenbush::graph::Spelling;
use crate::text::count;

/// Each doubtful line costs a pass over the file.
const MOST_LINES: usize = 12;

pub struct Header<'a> {
    pub row: Row<'a>,
    pub columns: Columns,
}

/// Leaves `rows` at the first edge.
pub fn skip<'a>(rows: &mut Rows<'a>, drawing: &Drawing) -> Result<Option<Header<'a>>> {
    let header = find_header(rows.clone(), drawing)?;
    let header_line = header.as_ref().map_or(0, |header| header.row.line);
    let columns = header.as_ref().map(|header| &header.columns);
    for _ in 0..MOST_LINES {
        let mut rest = rows.clone();
        let Some(row) = rest.next() else { break };
        let survey = || Survey::of(&row, Body { rows: rest.clone(), header_line, columns, drawing });
        let is_skipped = match numbers(&row) {
            Some(counts) => is_count(&row, &counts, &survey()?, row.line < header_line),
            None if row.line <= header_line => Ok(true),
            None if header.is_some() || is_plainly_an_edge(&row, drawing) => Ok(false),
            None => is_title(&row, &survey()?),
        };
        if !is_skipped.map_err(|error| on_line(row.line, error))? {
            break;
        }
        *rows = rest;
    }
    Ok(header)
}

fn is_plainly_an_edge(row: &Row, drawing: &Drawing) -> bool {
    row.edge(None).is_ok_and(|(ends, written)| {
        as_colour(written).is_some() || written.is_empty() && ends.iter().any(|end| drawing.is_ground(end))
    })
}

/// The last line that names columns before the edges begin, since a title may look like a header too.
fn find_header<'a>(mut rows: Rows<'a>, drawing: &Drawing) -> Result<Option<Header<'a>>> {
    let (whole_file, mut header) = (rows.clone(), None);
    for _ in 0..MOST_LINES {
        let Some(row) = rows.next().filter(|row| !is_plainly_an_edge(row, drawing)) else { break };
        let Some(columns) = columns(&row).map_err(|error| on_line(row.line, error))? else { continue };
        // `u v` is an edge where `u` or `v` is a vertex.
        let body = Body { rows: whole_file.clone(), header_line: 0, columns: None, drawing };
        if row.filled().any(says_colour) || !Survey::of(&row, body)?.is_joined() {
            header = Some(Header { row, columns });
        }
    }
    Ok(header)
}

fn says_colour(name: &str) -> bool {
    name.contains("colour") || name.contains("color")
}

fn columns(row: &Row) -> Result<Option<Columns>> {
    const ENDS: &str =
        "u v from to source target src dst dest destination start end head tail parent child node vertex endpoint";
    const COLOURS: &str = "c col player owner side type kind label";
    const INDICES: &str = "id index no n edge";
    let names: Vec<&str> = row.fields.iter().map(|field| &**field).collect();
    let has_word = |name: &str, words: &str| {
        name.split(|c: char| !c.is_alphabetic()).any(|word| words.split(' ').any(|known| known == word))
    };
    let places =
        |is_wanted: &dyn Fn(&str) -> bool| (0..names.len()).filter(|&at| is_wanted(names[at])).collect::<Vec<_>>();
    let named_colour = places(&says_colour).first().copied();
    let mut ends = places(&|name| has_word(name, ENDS));
    let mut others = places(&|name| !name.is_empty() && !has_word(name, INDICES));
    ends.retain(|&at| Some(at) != named_colour);
    others.retain(|&at| Some(at) != named_colour);
    if named_colour.is_some() && ends.len() != 2 && names.iter().all(|name| name.parse::<i64>().is_err()) {
        // In `three colour graph`, a title, the colour is in the middle.
        let is_prose = !row.is_delimited && others.iter().any(|&at| names[at].len() > 1);
        ends = if is_prose { Vec::new() } else { others.clone() };
    }
    let [from, to] = ends[..] else { return Ok(None) };
    let [from, to] = if has_word(names[from], "to target dst dest destination") { [to, from] } else { [from, to] };
    others.retain(|at| !ends.contains(at));
    let likely_colour = others.iter().copied().find(|&at| has_word(names[at], COLOURS));
    let colour = match (named_colour.or(likely_colour), &others[..]) {
        (Some(at), _) if row.is_delimited || others.len() <= 2 => at,
        (None, []) => names.len(),
        _ if !row.is_delimited => return Ok(None),
        (_, &[at]) => at,
        _ => bail!("the header does not say which column is the colour"; "call that column `colour`"),
    };
    Ok(Some(Columns { places: [from, to, colour], width: names.len().max(colour + 1) }))
}

/// The numbers of a line that holds one or two and nothing else.
fn numbers(row: &Row) -> Option<Vec<usize>> {
    row.filled().map(|field| whole(field).parse().ok()).collect::<Option<Vec<_>>>().filter(|counts| counts.len() <= 2)
}

fn is_count(row: &Row, counts: &[usize], rest: &Survey, precedes_header: bool) -> Result<bool> {
    let is_edge = rest.is_joined() && !precedes_header;
    let (is_borne_out, has) = match *counts {
        [count] => (count == rest.edges || rest.has_vertices(count)?, "one number"),
        [vertices, edges] if is_edge => (edges == rest.edges && edges > 0 && rest.has_vertices(vertices)?, ""),
        [vertices, edges] => (edges == rest.edges && vertices.saturating_add(1) >= rest.vertices()?, "two numbers"),
        _ => (false, ""),
    };
    // Where every edge names its colour, a line without one that agrees with the file is its count.
    match (is_borne_out, is_edge && counts.len() == 2 && rest.coloured < rest.edges) {
        (true, true) => bail!("`{}` could be a count of the vertices and edges, or a green edge", row.shown();
            "put `#` before it if it is a count, or `green` after it if it is an edge"),
        (false, false) if counts.len() == 1 || precedes_header => Err(error!(
            "this line of {has} looks like a count, but the file has {} and {} vertices",
            count(rest.edges, "edge"), rest.vertices()?;
            "check that no line is missing; to skip this one, put `#` before it")),
        (is_count, _) => Ok(is_count),
    }
}

fn is_title(row: &Row, rest: &Survey) -> Result<bool> {
    let fields: Vec<&str> = row.filled().collect();
    let is_a_word =
        |field: &&str| field.chars().filter(|c| c.is_alphabetic()).count() >= 3 && as_colour(field).is_none();
    let has_words = fields.iter().take(2).any(is_a_word);
    let is_set_apart = rest.delimited == rest.edges && !row.is_delimited;
    let looks_different = rest.edges > 0 && has_words && (is_set_apart || rest.numbered == rest.edges);
    Ok(match fields[..] {
        _ if rest.known == [true; 2] => false,
        [_] => !rest.is_joined(),
        [_, _] if rest.is_joined() && looks_different => {
            bail!("`{}` could be a title or a green edge", row.shown();
                "put `#` before it if it is a title, or `green` after it if it is an edge")
        }
        [_, _] if rest.is_joined() || !has_words => false,
        [_, _] if looks_different || rest.coloured == rest.edges => true,
        [_, _] => bail!("`{}` could be a title, or a green edge in the air", row.shown();
            "put `#` before it if it is a title, or `green` after it if it is an edge"),
        _ if !rest.is_joined() => fields.iter().any(is_a_word) && (has_words || fields.len() > 3),
        // Prose may mention a vertex, as `exercise 3 of the book` does, but a faulty edge must not pass for it.
        _ => {
            let mentions_ground = fields[..2].iter().any(|field| rest.body.drawing.is_ground(field));
            let mentions_colour = fields[2..].iter().any(|field| as_colour(field).is_some());
            has_words && !mentions_ground && !mentions_colour && (fields.len() > 3 || is_set_apart)
        }
    })
}

/// The lines after a doubtful one.
struct Body<'a> {
    rows: Rows<'a>,
    header_line: usize,
    columns: Option<&'a Columns>,
    drawing: &'a Drawing<'a>,
}

impl Body<'_> {
    /// Visits each well-formed edge with its ends and its colour's text. The others get their errors later.
    fn for_each_edge(&self, mut visit: impl FnMut(&Row, [&str; 2], &str)) -> Result<()> {
        for row in self.rows.clone().filter(|row| row.line > self.header_line) {
            self.drawing.budget.poll()?;
            if let Ok((ends, written)) = row.edge(self.columns) {
                visit(&row, ends, written);
            }
        }
        Ok(())
    }
}

/// What the rest of the file says about a doubtful line.
struct Survey<'a> {
    body: Body<'a>,
    /// Whether each of the line's first two fields is the ground or a vertex.
    known: [bool; 2],
    edges: usize,
    /// How many of the edges have a colour, have numbers for ends, and have more than spaces between fields.
    coloured: usize,
    numbered: usize,
    delimited: usize,
    largest_number: usize,
}

impl<'a> Survey<'a> {
    fn of(row: &Row, body: Body<'a>) -> Result<Survey<'a>> {
        let own: Vec<Spelling> = row.filled().take(2).map(|field| Spelling::read(whole(field))).collect();
        let mut known = [0, 1].map(|at| row.filled().nth(at).is_some_and(|field| body.drawing.is_ground(whole(field))));
        let [mut edges, mut coloured, mut numbered, mut delimited, mut largest_number] = [0; 5];
        body.for_each_edge(|other, ends, written| {
            let ends = ends.map(Spelling::read);
            for (is_known, field) in known.iter_mut().zip(&own) {
                *is_known |= other.line != row.line && ends.contains(field);
            }
            edges += 1;
            coloured += usize::from(!written.is_empty() && colour(written).is_ok());
            delimited += usize::from(other.is_delimited);
            if let [Spelling::Number(a), Spelling::Number(b)] = ends {
                numbered += 1;
                largest_number = largest_number.max(a.max(b).try_into().unwrap_or(0));
            }
        })?;
        Ok(Survey { body, known, edges, coloured, numbered, delimited, largest_number })
    }

    fn is_joined(&self) -> bool {
        self.known.contains(&true)
    }

    fn vertices(&self) -> Result<usize> {
        let (mut numbers, mut words) = (FxHashSet::default(), FxHashSet::<Box<str>>::default());
        self.body.for_each_edge(|_, ends, _| {
            for end in ends {
                match Spelling::read(end) {
                    Spelling::Number(number) => numbers.insert(number),
                    Spelling::Word(word) => !words.contains(word) && words.insert(word.into()),
                };
            }
        })?;
        Ok(numbers.len() + words.len())
    }

    /// People count vertices with the ground or without it, and may leave some numbers unused.
    fn has_vertices(&self, count: usize) -> Result<bool> {
        let by_number = self.numbered == self.edges && (self.largest_number..=self.largest_number + 1).contains(&count);
        Ok(by_number || matches!(self.vertices()?.checked_sub(count), Some(0 | 1)))
    }
}
