//! Hackenbush: cut an edge of your colour, and whatever no longer reaches the ground falls.

mod adjacency;
mod blocks;
mod builder;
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

pub use builder::Builder;
pub use graph::{Edge, GROUND, Graph, Name, Vertex};
pub use position::Bush;

pub use adjacency::Adjacency;
pub use childish::Childish;
pub(super) use {adjacency::grounded, blocks::Blocks, load::Load, split::split_at_ground};
