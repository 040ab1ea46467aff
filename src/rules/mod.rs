//! The built-in rulesets.

pub mod boards;
pub mod boxes;
mod colour;
pub mod grid;
pub mod hackenbush;
pub mod heaps;

pub use colour::Colour;

/// What a move leaves, worked out only when it is needed, so that listing a large position's moves is cheap.
type Deferred<T> = std::cell::LazyCell<T, Box<dyn FnOnce() -> T>>;
