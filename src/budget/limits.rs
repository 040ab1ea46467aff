//! The fixed limits, and recursion that cannot overflow the stack.

use std::cell::Cell;

use crate::error::{Cause, Error, Result};

pub const NEEDS_A_BASE_CASE: &str = "a function or rule that calls itself needs a case where it stops";

#[derive(Clone, Copy, Debug)]
pub enum Limit {
    Nesting,
    Depth,
    NumberBits,
    Items,
    Options,
    Cells,
    Terms,
    NestedTerms,
    ExponentDepth,
}

impl Limit {
    pub const fn bound(self) -> usize {
        match self {
            Limit::Nesting => 10_000,
            Limit::Depth => 1_000_000,
            Limit::NumberBits => 1 << 26,
            Limit::Items => 100_000_000,
            Limit::Options | Limit::NestedTerms => 10_000_000,
            Limit::Cells => 4_000_000,
            Limit::Terms => 10_000,
            Limit::ExponentDepth => 100,
        }
    }

    #[inline]
    pub fn check(self, amount: usize) -> Result<()> {
        if amount > self.bound() { Err(self.exceeded()) } else { Ok(()) }
    }

    #[cold]
    pub fn exceeded(self) -> Error {
        let (message, hint) = match self {
            Limit::Nesting => ("the nesting limit of 10,000 levels was passed", "name the inner parts with `let`"),
            Limit::Depth => ("the depth limit of 1,000,000 calls, rules or values was passed", NEEDS_A_BASE_CASE),
            Limit::NumberBits => {
                ("this number would pass the limit of 2^26 bits", "numbers may have about 20 million digits")
            }
            Limit::Items => (
                "this would pass the limit of 10^8 items in one list or string",
                "`forall`, `exists` and `for` walk a range without building it",
            ),
            Limit::Options => (
                "this would pass the limit of 10^7 options or followers listed",
                "large numbers, ups and nimbers can be added and compared, but not taken apart",
            ),
            Limit::Cells => (
                "this would pass the limit of 4,000,000 cells in a board or a row",
                "give its independent parts as a sum",
            ),
            Limit::Terms => (
                "this surreal number would pass the limit of 10,000 terms",
                "a surreal must be a finite sum of terms r·ω^x, or a quotient of two such sums",
            ),
            Limit::NestedTerms => (
                "this surreal number would pass the limit of 10^7 terms, counting those in its exponents",
                "use shorter exponents",
            ),
            Limit::ExponentDepth => {
                ("this surreal number would pass the limit of exponents 100 deep", "use a lower tower of powers of ω")
            }
        };
        Error::new(Cause::Limit, message).hint(hint)
    }
}

/// Runs one level of a recursion, moving to a new piece of stack when this one runs low.
#[inline]
pub fn with_stack<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 8 << 20, level)
}

/// Counts the levels of a recursion against [`Limit::Depth`].
pub struct Depth {
    levels_left: Cell<usize>,
}

impl Depth {
    /// For a recursion that takes up to `steps_per_level` steps to go one level down.
    pub fn new(steps_per_level: usize) -> Depth {
        // The few extra levels let f(1000000) reach f(0).
        Depth { levels_left: Cell::new(Limit::Depth.bound() * steps_per_level + 8) }
    }

    #[inline]
    pub fn descend<T>(&self, level: impl FnOnce() -> Result<T>) -> Result<T> {
        let left = self.levels_left.get();
        if left == 0 {
            return Err(Limit::Depth.exceeded());
        }
        self.levels_left.set(left - 1);
        let result = with_stack(level);
        self.levels_left.set(left);
        result
    }
}
