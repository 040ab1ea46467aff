//! Sharing a search among threads.
//!
//! Helpers run the very same search in another order, and all of them file their results in shared tables. The answer
//! is the first thread's own, so it cannot depend on the helpers.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use super::Engine;
use crate::error::Result;

/// Most searches end sooner than threads would repay their start.
const TIME_ALONE: Duration = Duration::from_millis(2);

/// Each helper keeps caches of its own, and more than these would only repeat each other's work.
const MOST_THREADS: usize = 32;

pub(super) struct Helper {
    /// Without one, the helper always takes the opposite order to the first thread's.
    coin: Option<fastrand::Rng>,
    dismissed: Arc<AtomicBool>,
}

impl Helper {
    pub fn is_dismissed(&self) -> bool {
        self.dismissed.load(Relaxed)
    }
}

impl Engine {
    /// `work` must keep what it finishes, because it is cut short and begun again.
    pub fn with_helpers<T>(&self, work: impl Fn(&Engine) -> Result<T> + Sync) -> Result<T> {
        let threads = self.threads.replace(Some(1));
        let result = if threads == Some(1) { work(self) } else { self.alone_and_then_helped(threads, work) };
        self.threads.set(threads);
        result
    }

    fn alone_and_then_helped<T>(
        &self,
        threads: Option<usize>,
        work: impl Fn(&Engine) -> Result<T> + Sync,
    ) -> Result<T> {
        if let Some(done) = self.for_at_most(TIME_ALONE, || work(self))? {
            return Ok(done);
        }
        self.check_turn()?;
        let threads = threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
        let (dismissed, work) = (Arc::new(AtomicBool::new(false)), &work);
        thread::scope(|scope| {
            for number in 1..threads.min(MOST_THREADS) {
                let coin = (number > 1).then(|| fastrand::Rng::with_seed(number as u64));
                let (store, budget, helper) =
                    (self.store.clone(), self.budget.clone(), Helper { coin, dismissed: dismissed.clone() });
                // A helper that fails, or cannot start, leaves its share to the others.
                let _ = thread::Builder::new().spawn_scoped(scope, move || {
                    let engine = Engine::over(store, budget, Some(1));
                    engine.helper.replace(Some(helper));
                    drop(work(&engine));
                });
            }
            let result = work(self);
            dismissed.store(true, Relaxed);
            result
        })
    }

    /// Whether to take the next choice of moves from its far end. This keeps threads out of each other's way.
    #[inline]
    pub fn goes_backwards(&self) -> bool {
        self.helper.borrow_mut().as_mut().is_some_and(|helper| helper.coin.as_mut().is_none_or(fastrand::Rng::bool))
    }
}
