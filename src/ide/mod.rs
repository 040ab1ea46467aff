//! What any front end can offer while text is typed: completion, signatures and help. Nothing here runs a script.
//!
//! [`Session::diagnose`](crate::Session::diagnose) finds a script's errors in the same spirit, and [`tokens`] colours it.

mod analysis;
mod completion;
mod help;
pub mod manual;
mod signature;

pub use analysis::{Analysis, Definition};
pub use cgt_base::budget::Progress;
pub use cgt_base::origins::Origins;
pub use completion::{Completion, Completions, SYMBOLS, complete, complete_among};
pub use help::{Article, articles, closest_subject, search, subjects};
pub use signature::{Signature, signature_at};

pub use crate::session::{Checkpoint, Match};
pub use crate::syntax::{Role, Token, is_incomplete, tokens};

/// The names that the user has defined.
pub trait Names {
    /// In the order in which they were first bound.
    fn bound(&self) -> Vec<String>;

    /// A name's value in brief, without computing it. A function is described by its signature.
    fn describe(&self, name: &str) -> Option<String>;

    /// Whether the name is bound to something that can be called.
    fn is_function(&self, name: &str) -> bool;
}

/// Splits off the name, or the start of one, that ends the text.
fn split_last_word(text: &str) -> (&str, &str) {
    let is_word_part = |c: char| c.is_alphanumeric() || matches!(c, '_' | '\'');
    let mut stem = text.trim_end_matches(is_word_part);
    // A module's name and its dot are part of the name.
    while let Some(before) = stem.strip_suffix('.')
        && before[before.trim_end_matches(is_word_part).len()..].starts_with(char::is_alphabetic)
    {
        stem = before.trim_end_matches(is_word_part);
    }
    text.split_at(stem.len())
}
