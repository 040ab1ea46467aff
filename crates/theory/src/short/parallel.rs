//! Sharing a search among threads.
//!
//! Helpers run the very same search in another order, and all of them file their results in shared
//! tables. The answer is the first thread's own, so it cannot depend on the helpers.

use std::time::Duration;

use cgt_base::error::Result;

use super::Engine;
use super::store::Store;
use super::word_table::{WordTable, WordView};

/// Most searches end sooner than threads would repay their start.
const TIME_ALONE: Duration = Duration::from_millis(2);

/// Each helper keeps caches of its own, and more than these would only repeat each other's work.
const MOST_THREADS: usize = 32;

pub(super) struct Helper {
    /// Without one, the helper always takes the opposite order to the first thread's.
    coin: Option<fastrand::Rng>,
}

impl Engine {
    /// Does the `work`. If that takes long, other threads run `help` meanwhile, each with an engine
    /// of its own.
    ///
    /// The work must keep what it finishes, because it is cut short and begun again.
    pub fn with_helpers<T>(
        &self,
        work: impl Fn() -> Result<T>,
        help: impl Fn(Engine) + Sync,
    ) -> Result<T> {
        let threads = self.threads.replace(Some(1));
        let is_alone = threads == Some(1) || self.is_counting();
        let result =
            if is_alone { work() } else { self.alone_and_then_helped(threads, work, &help) };
        self.threads.set(threads);
        result
    }

    fn alone_and_then_helped<T>(
        &self,
        threads: Option<usize>,
        work: impl Fn() -> Result<T>,
        help: &(dyn Fn(Engine) + Sync),
    ) -> Result<T> {
        if let Some(done) = self.within(self.timed_slice(TIME_ALONE), &work)? {
            return Ok(done);
        }
        self.check_slice()?;
        self.helped_by(self.threads_for_a_search(threads), work, help)
    }

    /// As `with_helpers`, but they start at once, and the work is never cut short.
    pub fn alongside<T>(&self, work: impl FnOnce() -> T, help: impl Fn(Engine) + Sync) -> T {
        self.helped_by(self.threads_for_a_search(self.threads.get()), work, &help)
    }

    /// As `alongside`, for work that mostly waits for its helpers, so that they get all the cores.
    pub fn alongside_all<T>(&self, work: impl FnOnce() -> T, help: impl Fn(Engine) + Sync) -> T {
        let threads = self.threads.get().unwrap_or_else(|| self.budget.host().cores());
        self.helped_by(
            if threads > 1 { threads.min(MOST_THREADS * MOST_THREADS) + 1 } else { 1 },
            work,
            &help,
        )
    }

    fn threads_for_a_search(&self, threads: Option<usize>) -> usize {
        threads.unwrap_or_else(|| self.budget.host().cores()).min(MOST_THREADS)
    }

    fn helped_by<T>(
        &self,
        threads: usize,
        work: impl FnOnce() -> T,
        help: &(dyn Fn(Engine) + Sync),
    ) -> T {
        let (store, sums) = (self.store.shared(), (threads > 1).then(|| WordTable::new(1)));
        let helper = |number: usize, budget| {
            let engine = Engine::over(Store::of(store.clone()), budget, Some(1));
            engine.helper.replace(Some(Helper {
                coin: (number > 1).then(|| fastrand::Rng::with_seed(number as u64)),
            }));
            engine.shared_sums.replace(sums.clone().map(WordView::of));
            help(engine);
        };
        let outer = sums.clone().map(|sums| self.shared_sums.replace(Some(WordView::of(sums))));
        let result = self.budget.with_helpers(threads.max(1) - 1, helper, work);
        if let Some(outer) = outer {
            self.shared_sums.replace(outer);
        }
        result
    }

    /// Whether other threads work beside this one.
    #[inline]
    pub fn has_company(&self) -> bool {
        self.shared_sums.borrow().is_some()
    }

    pub fn is_helper(&self) -> bool {
        self.helper.borrow().is_some()
    }

    /// Whether to take the next choice of moves from its far end. This keeps threads out of each
    /// other's way.
    #[inline]
    pub fn goes_backwards(&self) -> bool {
        self.helper
            .borrow_mut()
            .as_mut()
            .is_some_and(|helper| helper.coin.as_mut().is_none_or(fastrand::Rng::bool))
    }
}
