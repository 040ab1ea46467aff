//! Positions as people have them.

pub mod cgsuite;
mod dot;
mod dot_tokens;
mod edge_list;
mod file;
mod preamble;
mod rows;
mod source;

pub use file::read_file;
pub use source::source_text;
