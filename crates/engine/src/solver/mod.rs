//! The searches, each written once for every ruleset: for the value, and for the winner alone.

mod pruning;
mod recurrence;
mod sums;
mod table;
mod terms;
mod value;
mod verdicts;
mod winner;

pub use pruning::WinsWithinBounds;
pub use recurrence::{Recurrence, Solver};
pub use sums::SumSearch;
pub use table::Table;
pub use terms::{AsTerm, Component, Components, Term};
pub use value::FindValue;
