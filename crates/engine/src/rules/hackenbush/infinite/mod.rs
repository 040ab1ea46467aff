//! Finite graphs with infinite stalks on them.

mod repeats;
pub mod text;
mod value;

use cgt_base::budget::Budget;
use cgt_base::error::{Error, Result, error};
use cgt_base::player::Player;
pub use value::InfiniteValue;

use super::formats::source_text;
use super::{GROUND, Graph, Vertex};
use crate::form::{Form, Position};
use crate::rules::Colour;
use crate::short::{Engine, Game};
use crate::surreal::signs::Row;

pub struct InfiniteHackenbush {
    pub graph: Graph,
    pub tails: Vec<Tail>,
}

/// An infinite stalk that stands on a vertex.
pub struct Tail {
    pub vertex: Vertex,
    pub colours: Row<Colour>,
    text: String,
}

impl Tail {
    pub fn new(vertex: Vertex, colours: Row<Colour>, budget: &Budget) -> Result<Tail> {
        Ok(Tail { vertex, text: text::write(&colours, budget)?, colours })
    }
}

fn not_short() -> Error {
    error!("a position with an infinite stalk is not a short game";
        "its value can be added and compared, but its moves cannot be listed")
}

impl Position for InfiniteHackenbush {
    fn value(&self, _: &Engine) -> Result<Game> {
        Err(not_short())
    }

    fn options(&self, _: Player, _: &Engine) -> Result<Vec<Form>> {
        Err(not_short())
    }

    fn name_move(&self, _: Player, _: usize, _: &Budget) -> Result<String> {
        Ok("cut an edge".to_owned())
    }

    /// Several tails come only from a block, so the graph's own text is a block too.
    fn describe(&self, budget: &Budget) -> Result<String> {
        if let ([], [Tail { vertex: GROUND, text, .. }]) = (&self.graph.edges[..], &self.tails[..]) {
            return Ok(format!("stalk(\"{text}\")"));
        }
        let finite = source_text(&self.graph, budget)?;
        let tail = |tail: &Tail| format!("{} -{}-", self.graph.names.of(tail.vertex), tail.text);
        let tails: Vec<String> = self.tails.iter().map(tail).collect();
        let separator = if self.graph.edges.is_empty() { "" } else { ";" };
        Ok(format!("{}{separator} {} >", finite.trim_end_matches(" >"), tails.join("; ")))
    }
}
