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
mod plain;
mod preamble;
mod rows;
mod source;
mod splitter;
mod survey;

use cgt_base::budget::Budget;
use cgt_base::error::{Result, bail};
pub use dot_writer::{dot_text, graph_dot_text};
use drawing::Drawing;
pub use drawing::Loaded;
pub use source::source_text;

use crate::graph::SimpleGraph;

/// Reads an edge list, DOT or node-link JSON, whichever the text is. `grounds` names the ground's vertices, and is
/// empty if the file itself tells them.
pub fn read_file(text: &str, grounds: &[String], budget: &Budget) -> Result<Loaded> {
    read(text, Drawing::new(grounds, budget))?.finish()
}

/// Reads the same formats as a plain graph.
pub fn read_graph(text: &str, budget: &Budget) -> Result<Loaded<SimpleGraph>> {
    let mut drawing = Drawing::new(&[], budget);
    drawing.plain = Some(plain::Plain::default());
    Ok(read(text, drawing)?.finish_plain())
}

fn read<'a>(text: &str, mut drawing: Drawing<'a>) -> Result<Drawing<'a>> {
    if dot_parser::starts(text) {
        dot::read(text, drawing)
    } else if node_link::starts(text) {
        node_link::read(text, drawing)
    } else if let Some(format) = other_format(text) {
        bail!("this looks like {format}, which cannot be read"; "save the graph as an edge list, as DOT or as node-link JSON")
    } else {
        drawing.set_grounds(drawing.grounds.iter().map(|ground| ground.to_lowercase()).collect());
        edge_list::read(text, drawing)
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
