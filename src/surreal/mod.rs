//! Exact surreal numbers: quotients of finite sums of terms r·ω^x.

mod division;
mod gap;
mod number;
mod sequence;
mod series;
mod simplest;

pub use gap::Gap;
pub use number::Surreal;
pub use series::{Series, Term};
pub use simplest::simplest;
