//! From text to the syntax tree.
//!
//! `tree` runs the grammar, which accepts every text. `errors` words the error if the text went wrong, and otherwise
//! a [`Builder`] makes the statements, refusing whatever has two readings.

mod ambiguity;
pub mod ast;
mod blocks;
mod brackets;
mod cgsuite;
mod errors;
mod expressions;
mod highlight;
mod hints;
mod layout;
mod literals;
mod recovery;
mod spot;
mod statements;
#[cfg(test)]
mod tests;
mod tree;

use ast::Statement;
pub use cgsuite::{FROM_CGSUITE, is_cgsuite};
use cgt_base::budget::{Budget, Limit, with_stack};
use cgt_base::error::{At, Error, Result};
use cgt_base::source::{SourceId, Span};
use cgt_base::text::shorten;
use errors::SyntaxError;
pub use highlight::{Role, Token, tokens};
pub use hints::SLICE_HINT;
pub use layout::{NOTHING_CHANGES, SEVERAL_IN_A_LOOP};
pub use recovery::parse_all;
use tree::Tree;
#[cfg(feature = "cli")]
pub use tree::is_name;

/// The words that cannot be names.
pub const KEYWORDS: &[&str] = &[
    "and",
    "assert",
    "boxes",
    "check",
    "else",
    "exists",
    "false",
    "fn",
    "for",
    "forall",
    "hackenbush",
    "if",
    "implies",
    "in",
    "let",
    "not",
    "or",
    "prove",
    "rule",
    "then",
    "true",
    "use",
    "where",
    "why",
];

const MOST_WARNINGS: usize = 100;

#[derive(Debug)]
pub struct Parsed {
    pub statements: Vec<Statement>,
    pub warnings: Vec<Error>,
}

/// Parses text that has been through `files::normalize`.
pub fn parse(text: &str, source: SourceId, budget: &Budget) -> Result<Parsed> {
    let tree = Tree::read(text, source, budget)?;
    if let Some(fault) = SyntaxError::find(&tree)? {
        return Err(fault.explain());
    }
    let mut builder = Builder::new(text, budget);
    let mut before = None;
    let statements = tree.roots().map(|line| builder.line(line, before.replace(line))).collect::<Result<_>>()?;
    Ok(builder.finish(statements))
}

/// Whether the text is right so far, but stops in the middle of a statement.
pub fn is_incomplete(text: &str) -> bool {
    Tree::read(text, SourceId::DETACHED, &Budget::default())
        .is_ok_and(|tree| matches!(SyntaxError::find(&tree), Ok(Some(fault)) if fault.awaits_more()))
}

/// Makes statements from a tree that has no faults.
struct Builder<'a> {
    text: &'a str,
    budget: &'a Budget,
    warnings: Vec<Error>,
    /// The nesting that needs no brackets, as in `not not …`. [`SyntaxError::find`] has counted the brackets.
    depth: usize,
}

impl<'a> Builder<'a> {
    fn new(text: &'a str, budget: &'a Budget) -> Builder<'a> {
        Builder { text, budget, warnings: Vec::new(), depth: 0 }
    }

    fn finish(mut self, statements: Vec<Statement>) -> Parsed {
        self.warnings.sort_by_key(|warning| warning.labels.first().map(|(span, _)| span.start()));
        Parsed { statements, warnings: self.warnings }
    }

    fn nested<T>(&mut self, span: Span, build: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        Limit::Nesting.check(self.depth + 1).at(span)?;
        self.depth += 1;
        let built = with_stack(|| build(self));
        self.depth -= 1;
        built
    }

    fn warn(&mut self, warning: Error) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(warning);
        }
    }

    /// The text at a place, cut down to fit in a message.
    fn quote(&self, span: Span) -> String {
        excerpt(&self.text[span.range()])
    }
}

fn excerpt(text: &str) -> String {
    shorten(text, 40)
}
