//! Positions as people have them.

pub mod cgsuite;
mod dot;
mod dot_tokens;
mod dot_writer;
mod edge_list;
mod file;
mod preamble;
mod rows;
mod source;

pub use dot_writer::dot_text;
pub use file::read_file;
pub use source::source_text;
