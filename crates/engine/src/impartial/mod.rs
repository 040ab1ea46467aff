//! Impartial games on plain integers: Grundy sequences, their periods, and nim products.

mod code;
mod period;
mod product;
mod sequence;
mod sparse;
mod wythoff;

pub use code::{Code, Take};
pub use product::nim_product;
pub use sequence::Sequences;
pub use wythoff::WythoffTables;
