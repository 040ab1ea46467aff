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

use cgt_base::budget::Budget;
use cgt_base::error::{Result, bail};
pub use dot_writer::dot_text;
use drawing::Drawing;
pub use drawing::Loaded;
pub use source::source_text;

/// Reads an edge list, DOT or node-link JSON, whichever the text is. `grounds` names the ground's vertices, and is
/// empty if the file itself tells them.
pub fn read_file(text: &str, grounds: &[String], budget: &Budget) -> Result<Loaded> {
    if dot_parser::starts(text) {
        dot::read(text, Drawing::new(grounds, budget))
    } else if node_link::starts(text) {
        node_link::read(text, Drawing::new(grounds, budget))
    } else if let Some(format) = other_format(text) {
        bail!("this looks like {format}, which cannot be read"; "save the graph as an edge list, as DOT or as node-link JSON")
    } else {
        let grounds: Vec<String> = grounds.iter().map(|ground| ground.to_lowercase()).collect();
        edge_list::read(text, Drawing::new(&grounds, budget))
    }
}

fn other_format(text: &str) -> Option<&'static str> {
    let mut words = text.split_whitespace();
    match (words.next()?, words.next()) {
        ("<?xml" | "<graphml" | "<gexf", _) => Some("GraphML or other XML"),
        ("graph", Some("[")) => Some("GML"),
        ("*Vertices" | "*vertices", _) => Some("a Pajek file"),
        _ => None,
    }
}
