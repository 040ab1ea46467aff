//! The solver: the searches for a value, for a nim value, and for the winner alone.
//!
//! Rules reach it as trait objects over a few fixed types of state. So it is compiled here, once
//! for each of those types, however many games there are.

mod bounded;
mod cuts;
mod findings;
mod misere;
mod nimber;
mod options;
mod packed;
mod peels;
mod piece_values;
mod pruning;
mod recurrence;
mod rules;
mod shares;
mod state;
mod stored;
mod sum;
mod table;
mod transpositions;
mod value;
mod values;
mod winner;

pub use packed::{PackedPosition, PackedState};
pub use recurrence::{Recurrence, Solver};
pub use rules::{
    Bounds, Fragment, Fragments, Margins, Nature, PackedRules, Part, Piece, Promise, Rules,
    add_parts_as_pieces,
};
pub use state::{Boxed, Context, State};
pub use table::Table;
pub use transpositions::{Access, Transpositions};
pub(crate) use value::Searcher;
pub(crate) use values::SharedValues;
