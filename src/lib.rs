//! A language and an exact engine for combinatorial game theory.

mod bits;
mod budget;
mod checker;
mod cli;
mod error;
mod eval;
mod events;
mod explain;
mod files;
mod form;
mod impartial;
mod infinitesimal;
mod library;
mod notation;
mod num;
mod picture;
mod player;
mod proof;
mod rps;
mod rules;
mod session;
mod short;
mod solver;
mod sorting;
mod source;
mod surreal;
mod syntax;
mod text;
mod thermo;

#[doc(hidden)]
pub use cli::run_command;
pub use session::{Answer, Check, Diagnostic, DiagnosticKind, Event, Format, Options, Place, Session};

/// Not part of the API. Unit tests that reached a [`Session`] would compile the whole library a second time, so the
/// integration tests check these.
#[doc(hidden)]
pub mod unstable {
    pub use crate::cli::repl::manual::{FIRST_STEPS, help_examples};
    pub use crate::cli::repl::{parts, wants_more};
    pub use crate::library::reference::{builtin_examples, reference_page};
}
