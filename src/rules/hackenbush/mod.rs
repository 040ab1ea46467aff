//! Hackenbush: cut an edge of your colour, and whatever no longer reaches the ground falls.

mod blocks;
pub mod formats;
mod graph;
mod load;
mod position;
pub mod stalk;
mod tally;
mod value;

pub use graph::{Builder, Edge, GROUND, Graph, Name, Vertex};
pub use position::Bush;
