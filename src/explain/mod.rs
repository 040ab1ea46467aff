//! The reasons behind an answer, in the position's own words.

mod strategy;
mod tree;

pub use strategy::Strategy;
pub use tree::{Tree, TreeKind};
