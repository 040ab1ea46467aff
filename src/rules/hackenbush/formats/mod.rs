//! Positions as people have them.

mod attributes;
pub mod cgsuite;
mod colour_column;
mod colours;
mod comments;
mod dot;
mod dot_parser;
mod dot_tokens;
mod dot_writer;
mod drawing;
mod edge_list;
mod header;
mod node_link;
mod numerals;
mod preamble;
mod rows;
mod source;
mod splitter;
mod survey;

pub use dot_writer::dot_text;
pub use drawing::Loaded;
pub use source::source_text;

use crate::budget::Budget;
use crate::error::Result;
use drawing::Drawing;

/// Reads an edge list, DOT or node-link JSON, whichever the text is. `grounds` names the ground's vertices, and is
/// empty if the file itself tells them.
pub fn read_file(text: &str, grounds: &[String], budget: &Budget) -> Result<Loaded> {
    if dot_parser::starts(text) {
        dot::read(text, Drawing::new(grounds, budget))
    } else if node_link::starts(text) {
        node_link::read(text, Drawing::new(grounds, budget))
    } else {
        let grounds: Vec<String> = grounds.iter().map(|ground| ground.to_lowercase()).collect();
        edge_list::read(text, Drawing::new(&grounds, budget))
    }
}
