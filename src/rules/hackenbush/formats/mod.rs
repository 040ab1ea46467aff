//! Positions as people have them.

pub mod cgsuite;
mod colours;
mod dot;
mod dot_tokens;
mod dot_writer;
mod drawing;
mod edge_list;
mod header;
mod preamble;
mod rows;
mod source;
mod survey;

pub use dot_writer::dot_text;
pub use source::source_text;

use super::graph::Graph;
use crate::budget::Budget;
use crate::error::Result;
use drawing::Drawing;

/// Reads an edge list or DOT, whichever the text is. `ground` names the ground, if it is not `ground` or `0`.
pub fn read_file(text: &str, ground: Option<&str>, budget: &Budget) -> Result<Graph> {
    if dot::starts(text) {
        dot::read(text, Drawing::new(ground, budget))
    } else {
        let ground = ground.map(str::to_lowercase);
        edge_list::read(&text.to_lowercase(), Drawing::new(ground.as_deref(), budget))
    }
}
