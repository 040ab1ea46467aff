//! Hackenbush: cut an edge of your colour, and whatever no longer reaches the ground falls.

mod blocks;
mod childish;
pub mod formats;
mod graph;
mod green_cuts;
mod heaps;
pub mod infinite;
mod load;
mod position;
mod search;
mod split;
pub mod stalk;
mod tally;
pub mod trace;
mod tree_cuts;
mod value;
mod winning;
mod worth;

pub use graph::{Builder, Edge, GROUND, Graph, Name, Vertex};
pub use position::Bush;

pub use childish::Childish;
pub(super) use {blocks::Blocks, graph::Adjacency, graph::grounded, load::Load, split::split_at_ground};
