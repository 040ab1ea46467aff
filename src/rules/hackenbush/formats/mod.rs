//! Positions as people have them.

pub mod cgsuite;
mod source;

pub use source::source_text;
