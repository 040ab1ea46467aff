//! The one budget: interrupts, time, memory and the fixed limits.
//!
//! Long loops call [`Budget::poll`], which is one relaxed load. A [`Watch`] thread reads the clock and the memory use.

mod limits;
mod memory;
mod watch;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU32, AtomicU64, AtomicUsize};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

pub use limits::{Depth, Limit, NEEDS_A_BASE_CASE, with_stack};
pub use memory::address_space;
pub use watch::{Progress, ProgressListener, Watch};

use crate::error::{Cause, Error, Result};

const INTERRUPTED: u8 = 1;
const OUT_OF_TIME: u8 = 2;
const OUT_OF_MEMORY: u8 = 3;

#[derive(Clone, Default)]
pub struct Budget(Arc<Shared>);

#[derive(Default)]
struct Shared {
    stop: AtomicU8,
    timeout: Option<Duration>,
    memory_limit: OnceLock<usize>,
    /// Room above the limit for a run that starts with memory already full of earlier results.
    memory_grace: AtomicUsize,
    shortages: AtomicU32,
    positions: AtomicU64,
    cases: [AtomicU64; 2],
}

impl Budget {
    pub fn new(timeout: Option<Duration>, memory: Option<usize>) -> Budget {
        let memory_limit = memory.map(|bytes| bytes.min(memory::within_address_space()).into()).unwrap_or_default();
        Budget(Arc::new(Shared { timeout, memory_limit, ..Shared::default() }))
    }

    #[inline]
    pub fn poll(&self) -> Result<()> {
        match self.0.stop.load(Relaxed) {
            0 => Ok(()),
            reason => Err(self.stopped(reason)),
        }
    }

    /// Call before one large allocation, which the watch would notice too late.
    #[inline]
    pub fn reserve(&self, bytes: usize) -> Result<()> {
        if bytes >= 1 << 20 && !self.has_room_for(bytes) {
            return Err(self.stopped(OUT_OF_MEMORY));
        }
        self.poll()
    }

    /// Call before adding to a collection of `T`, which doubles in one allocation when it is full.
    #[inline]
    pub fn reserve_to_grow<T>(&self, length: usize, capacity: usize) -> Result<()> {
        self.reserve(if length == capacity { capacity * 2 * size_of::<T>() } else { 0 })
    }

    pub fn has_room_for(&self, bytes: usize) -> bool {
        memory::in_use().saturating_add(bytes) <= self.memory_ceiling()
    }

    /// Does work that cannot poll on a thread of its own, which is left behind if the budget runs out.
    pub fn aside<T: Send + 'static>(&self, work: impl Fn() -> T + Send + Sync + 'static) -> Result<T> {
        let ((sender, receiver), work) = (mpsc::channel(), Arc::new(work));
        let copy = work.clone();
        // If no thread starts, the channel closes and the work is done here.
        let _ = thread::Builder::new().spawn(move || sender.send(copy()).is_ok());
        loop {
            self.poll()?;
            match receiver.recv_timeout(Duration::from_millis(20)) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Disconnected) => return Ok(work()),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    pub fn interrupt(&self) {
        self.0.stop.store(INTERRUPTED, Relaxed);
    }

    /// Forgets a stop that has been reported.
    pub fn resume(&self) {
        self.0.stop.store(0, Relaxed);
    }

    /// Counts the times that memory ran short. Whoever owns a cache drops it when this changes.
    #[inline]
    pub fn shortages(&self) -> u32 {
        self.0.shortages.load(Relaxed)
    }

    pub fn count_positions(&self, solved: u64) {
        self.0.positions.fetch_add(solved, Relaxed);
    }

    /// Records how far the outermost quantifier has come; a total of 0 means that none is running.
    pub fn show_cases(&self, done: u64, total: u64) {
        self.0.cases[0].store(done, Relaxed);
        self.0.cases[1].store(total, Relaxed);
    }

    fn memory_limit(&self) -> usize {
        *self.0.memory_limit.get_or_init(|| (memory::available() / 4 * 3).min(memory::within_address_space()))
    }

    fn memory_ceiling(&self) -> usize {
        self.memory_limit().saturating_add(self.0.memory_grace.load(Relaxed))
    }

    #[cold]
    fn stopped(&self, reason: u8) -> Error {
        match reason {
            INTERRUPTED => Error::new(Cause::Interrupted, "interrupted"),
            OUT_OF_TIME => {
                let seconds = self.0.timeout.unwrap_or_default().as_secs_f64();
                Error::new(Cause::Limit, format!("the time limit of {seconds} s was reached"))
                    .hint("allow more with `--timeout SECONDS`")
            }
            _ => Error::new(Cause::Limit, format!("the memory limit of {} MB was reached", self.memory_limit() >> 20))
                .hint(match self.memory_limit() == memory::within_address_space() {
                    true => "try a smaller case, or allow more with `ulimit -v` and `ulimit -d`",
                    false => "try a smaller case, or allow more with `--memory SIZE`",
                }),
        }
    }
}
