//! The built-in rulesets.

mod colour;
pub mod hackenbush;

pub use colour::Colour;
