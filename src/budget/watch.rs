//! The thread that reads the clock and the memory use while a computation runs.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::{Budget, OUT_OF_MEMORY, OUT_OF_TIME, memory};

const TICK: Duration = Duration::from_millis(5);

/// How long the engine gets to drop its caches before memory that is still short stops it.
const TIME_TO_DROP_CACHES: Duration = Duration::from_millis(250);

pub struct Progress {
    pub elapsed: Duration,
    pub positions: u64,
    pub memory: usize,
    /// The cases done and the cases in all, while a quantifier runs.
    pub cases: Option<(u64, u64)>,
}

/// Called at each tick, and with `None` when the run is over.
pub type ProgressListener = Arc<dyn Fn(Option<&Progress>) + Send + Sync>;

/// Enforces a budget's time and memory until it is dropped.
pub struct Watch {
    finish: mpsc::Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Watch {
    pub fn start(budget: &Budget, listener: Option<ProgressListener>) -> Watch {
        budget.0.positions.store(0, Relaxed);
        budget.show_cases(0, 0);
        if let Some(&limit) = budget.0.memory_limit.get() {
            let grace = (memory::in_use() + limit / 20).saturating_sub(limit).min(limit / 5);
            budget.0.memory_grace.store(grace, Relaxed);
        }
        let (finish, finished) = mpsc::channel();
        let mut watcher = Watcher { budget: budget.clone(), started: Instant::now(), short_since: None, listener };
        let thread = thread::Builder::new().spawn(move || {
            while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                watcher.tick();
            }
            watcher.listener.inspect(|listener| listener(None));
        });
        Watch { finish, thread: thread.ok() }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.finish.send(());
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

struct Watcher {
    budget: Budget,
    started: Instant,
    short_since: Option<Instant>,
    listener: Option<ProgressListener>,
}

impl Watcher {
    fn tick(&mut self) {
        let (elapsed, memory) = (self.started.elapsed(), memory::in_use());
        if self.budget.0.timeout.is_some_and(|timeout| elapsed >= timeout) {
            self.stop(OUT_OF_TIME);
        }
        self.check_memory(memory);
        if let Some(listener) = &self.listener {
            let shared = &self.budget.0;
            let [done, total] = shared.cases.each_ref().map(|count| count.load(Relaxed));
            let cases = (total > 0).then_some((done, total));
            listener(Some(&Progress { elapsed, positions: shared.positions.load(Relaxed), memory, cases }));
        }
    }

    fn check_memory(&mut self, memory: usize) {
        let ceiling = self.budget.memory_ceiling();
        if memory <= ceiling {
            self.short_since = None;
            return;
        }
        let since = *self.short_since.get_or_insert_with(|| {
            self.budget.0.shortages.fetch_add(1, Relaxed);
            Instant::now()
        });
        if since.elapsed() > TIME_TO_DROP_CACHES || memory - ceiling > ceiling / 20 {
            self.stop(OUT_OF_MEMORY);
        }
    }

    fn stop(&self, reason: u8) {
        let _ = self.budget.0.stop.compare_exchange(0, reason, Relaxed, Relaxed);
    }
}
