//! Peeling: one piece is cut off at a player's cost, and the far smaller remainder is searched.
//!
//! On some boards that proves nearly every win at once, and on others it nearly always fails, at
//! great cost. So peels live on a credit of positions, which failures use up.

use std::cell::Cell;

use cgt_base::error::{Result, Signal};
use cgt_base::player::Player;

use super::sum::Sum;
use super::value::Searcher;
use super::winner::Expected;
use super::{Bounds, State};

/// In a part up to this size, a peel costs more than it saves.
const LARGEST_UNPEELED_PART: usize = 30;

/// A sum up to this size is peeled only within another peel.
const LARGEST_UNPEELED_SUM: usize = 47;

/// Sizes are grouped, and each group has its own credit. So the many small peels cannot starve the
/// few large ones.
const SIZES_PER_GROUP: usize = 8;
const GROUPS: usize = 16;

/// A group earns one position of credit whenever this many have been searched. It also earns all
/// the positions that its successes took.
const VISITS_PER_CREDIT: u64 = 256;

/// No peel starts with less credit than this.
const LEAST_CREDIT_USED: i64 = 16;

#[derive(Default)]
pub(super) struct Peeling {
    /// For each expectation and group, the positions of successes less those of failures.
    balances: [[Cell<i64>; GROUPS]; 2],
    /// The count of visited positions at which the outermost peel is given up.
    deadline: Cell<Option<u64>>,
}

/// A small share of what a hard position of this size takes without peels, which doubles with about
/// every two cells. On the largest boards the share is smaller still.
fn first_credit(size: usize) -> i64 {
    let size = size.min(SIZES_PER_GROUP * GROUPS);
    1 << (size / 2).saturating_sub(19).min(size / 4 - 1)
}

impl<S: State> Searcher<'_, S> {
    /// Fails once the running peel has used up its credit.
    #[inline]
    pub(super) fn check_credit(&self) -> Result<()> {
        if self.is_out_of_credit() { Err(Signal::Abandoned.raise()) } else { Ok(()) }
    }

    #[inline]
    fn is_out_of_credit(&self) -> bool {
        self.peeling.deadline.get().is_some_and(|deadline| self.visited.get() > deadline)
    }

    /// Whether the expected winner still wins with a piece cut off at their cost.
    pub(super) fn is_proved_by_a_peel(
        &self,
        sum: &Sum<S>,
        player: Player,
        expected: Expected,
        bounds: &dyn Bounds<S>,
    ) -> Result<bool> {
        let (should_win, total) = (expected == Expected::Win, self.size_of_open_parts(sum));
        let has_credit = || self.credit_for(total, expected) >= LEAST_CREDIT_USED;
        for (part, (state, negated)) in sum.open.iter().enumerate() {
            let size = self.rules.size(state);
            if size <= LARGEST_UNPEELED_PART || !has_credit() {
                continue;
            }
            let side = player.swapped_if(should_win == *negated);
            let cuts = bounds.peel(state, side, self.size_of_pieces(size), self.context)?;
            for [piece, others] in cuts.into_iter().take_while(|_| has_credit()) {
                let piece = self.engine.negate_if(*negated, self.value_of_piece(&piece)?)?;
                let relaxed = Sum { rest: self.engine.add(sum.rest, piece)?, ..sum.clone() };
                let relaxed = self.with_part_replaced(&relaxed, part, &others)?;
                let proves = || Ok(self.wins(&relaxed, player, expected)? == should_win);
                if self.on_credit(total, expected, proves)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn balance_for(&self, size: usize, expected: Expected) -> &Cell<i64> {
        &self.peeling.balances[expected as usize][(size / SIZES_PER_GROUP).min(GROUPS - 1)]
    }

    /// A peel within another is paid for by that one.
    fn credit_for(&self, size: usize, expected: Expected) -> i64 {
        if self.peeling.deadline.get().is_some() {
            return i64::MAX;
        } else if size <= LARGEST_UNPEELED_SUM {
            return 0;
        }
        let earned = (self.visited.get() / VISITS_PER_CREDIT) as i64;
        first_credit(size) + earned + self.balance_for(size, expected).get()
    }

    /// What the peel gives, or false if the credit runs out first.
    fn on_credit(
        &self,
        size: usize,
        expected: Expected,
        peel: impl FnOnce() -> Result<bool>,
    ) -> Result<bool> {
        if self.peeling.deadline.get().is_some() {
            return peel();
        }
        let (start, credit) = (self.visited.get(), self.credit_for(size, expected));
        self.peeling.deadline.set(Some(start.saturating_add_signed(credit)));
        let result = peel();
        let ran_out = self.is_out_of_credit();
        self.peeling.deadline.set(None);
        let succeeds = match result {
            Err(error) if ran_out && error.is_signal(Signal::Abandoned) => false,
            result => result?,
        };
        let work = (1 + self.visited.get() - start) as i64;
        let gain = if succeeds { work } else { -work };
        self.balance_for(size, expected).update(|balance| balance + gain);
        Ok(succeeds)
    }
}
