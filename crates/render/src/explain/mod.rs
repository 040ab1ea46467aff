//! The reasons behind an answer, in the position's own words.

pub mod play;
pub mod steps;
mod strategy;
mod tree;

pub use strategy::Strategy;
pub use tree::{Node, Tree, TreeKind};
