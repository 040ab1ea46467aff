//! Impartial games played with heaps of counters.

mod heap;
mod wythoff;

pub use heap::HeapGame;
pub use wythoff::Wythoff;
