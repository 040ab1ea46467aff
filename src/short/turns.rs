//! Giving a computation a turn of limited length. Its finished results stay cached, so its next turn goes further.

use std::time::{Duration, Instant};

use super::Engine;
use super::team::Helper;
use crate::error::{Cause, Error, Result};

/// Reading the clock at every step would cost more than the step.
const STEPS_BETWEEN_CHECKS: u32 = 512;

impl Engine {
    /// `None` if the turn ran out.
    pub fn for_at_most<T>(&self, length: Duration, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        match self.until(Some(Instant::now() + length), work) {
            Err(error) if error.cause == Cause::Preempted => Ok(None),
            result => result.map(Some),
        }
    }

    /// For work that cannot be taken up again where it stopped.
    pub fn in_one_go<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.until(None, work)
    }

    fn until<T>(&self, end: Option<Instant>, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let outer = self.turn_ends.replace(end);
        let result = work();
        self.turn_ends.set(outer);
        result
    }

    pub fn check_turn(&self) -> Result<()> {
        let is_over = self.turn_ends.get().is_some_and(|end| Instant::now() > end)
            || self.helper.borrow().as_ref().is_some_and(Helper::is_dismissed);
        if is_over { Err(Error::new(Cause::Preempted, "the turn ran out")) } else { Ok(()) }
    }

    #[cold]
    pub(super) fn take_stock(&self) -> Result<()> {
        self.steps_until_check.set(STEPS_BETWEEN_CHECKS);
        self.budget.count_positions(self.positions_unreported.take());
        if self.budget.shortages() != self.shortages_seen.get() {
            self.drop_caches();
        }
        self.check_turn()
    }
}
