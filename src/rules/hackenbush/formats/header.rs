//! The line of an edge list that names its columns.

use super::colours::as_colour;
use super::drawing::{Drawing, on_line};
use super::rows::{Columns, Row, Rows};
use super::survey::{Body, Survey};
use crate::error::{Result, bail};

/// Each doubtful line costs a pass over the file.
pub const MOST_LINES: usize = 12;

pub struct Header<'a> {
    pub row: Row<'a>,
    pub columns: Columns,
}

pub fn is_plainly_an_edge(row: &Row, drawing: &Drawing) -> bool {
    row.edge(None).is_ok_and(|(ends, written)| {
        as_colour(written).is_some() || written.is_empty() && ends.iter().any(|end| drawing.is_ground(end))
    })
}

/// The last line that names columns before the edges begin, since a title may look like a header too.
pub fn find_header<'a>(mut rows: Rows<'a>, drawing: &Drawing) -> Result<Option<Header<'a>>> {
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
