//! Edge lists: `u v colour` on each line.

use super::colours::colour;
use super::drawing::{Drawing, on_line};
use super::preamble;
use super::rows::Rows;
use crate::error::Result;
use crate::rules::hackenbush::graph::Graph;

/// The text is in lower case.
pub fn read(text: &str, mut drawing: Drawing) -> Result<Graph> {
    let mut rows = Rows::of(text);
    let header = preamble::skip(&mut rows, &drawing)?;
    for row in rows {
        // Files that were joined together repeat their header.
        if header.as_ref().is_some_and(|header| header.row.fields == row.fields) {
            continue;
        }
        let read = || {
            let (ends, written) = row.edge(header.as_ref().map(|header| &header.columns))?;
            Ok((ends, colour(written)?))
        };
        let (ends, colour) = read().map_err(|error| on_line(row.line, error))?;
        drawing.edge(ends, colour, row.line)?;
    }
    drawing.finish()
}
