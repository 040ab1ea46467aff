//! The reasons behind an answer, in the position's own words.

pub mod misere;
pub mod play;
pub mod steps;
mod strategy;
mod survival;
mod tree;

pub use strategy::Strategy;
pub use survival::{Survival, prospect_in_words};
pub use tree::{Node, Tree, TreeKind};
