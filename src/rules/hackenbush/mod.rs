//! Hackenbush: cut an edge of your colour, and whatever no longer reaches the ground falls.

mod blocks;
mod graph;
mod load;
mod position;
pub mod stalk;
mod tally;
mod value;

pub use graph::{Builder, GROUND};
pub use position::Bush;
