//! What the searches have learnt about positions, in a table of bounded size that all threads share
//! without locks.
//!
//! A position goes by 92 bits of its hash. `docs/performance.md` gives the odds.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use cgt_base::budget::Budget;
use cgt_base::error::Result;
use cgt_base::fingerprint::Key;
use cgt_theory::short::Engine;
use parking_lot::Mutex;
use prefetch_index::prefetch_index;

/// An entry's second word has 28 bits of its key, 4 for the effort that it saves, and its data. The
/// first word is the rest of the key, mixed with the second so that an entry which two threads have
/// torn matches nothing.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([[AtomicU64; 2]; 4]);

const CHECK: u64 = !0 << 36;
const FIRST_BUCKETS: usize = 1 << 8;
const MOST_BUCKETS: usize = 1 << 26;

/// A table of this many buckets no longer grows for entries that save fewer positions than this.
/// They are most of all, and are found again about as quickly as a larger table would yield them.
const MANY_BUCKETS: usize = 1 << 17;
const LEAST_EFFORT_COUNTED: u64 = 3;

/// How many entries a thread adds before it looks whether the table is full, or has been replaced.
const BATCH: u32 = 256;

struct Slots {
    buckets: Box<[Bucket]>,
    added: AtomicU64,
    /// The count of shortages of memory when it was made.
    shortages: u32,
}

pub struct Transpositions {
    current: Mutex<Arc<Slots>>,
    /// The positions that threads are working on, so that others can turn to something else first.
    busy: Box<[AtomicU64]>,
}

/// One thread's way into the table.
pub struct Access<'a> {
    pub table: Arc<Transpositions>,
    slots: RefCell<Arc<Slots>>,
    unreported: Cell<u32>,
    budget: &'a Budget,
}

impl Slots {
    fn new(buckets: usize, budget: &Budget) -> Slots {
        Slots {
            buckets: (0..buckets).map(|_| Bucket::default()).collect(),
            added: 0.into(),
            shortages: budget.shortages(),
        }
    }

    #[inline(always)]
    fn bucket(&self, first_word: u64) -> &Bucket {
        &self.buckets[first_word as usize & (self.buckets.len() - 1)]
    }

    /// Gives whether the entry is new. It takes the place of one with its key whose data is
    /// outdated, or else of the one that saves the least.
    #[inline]
    fn put(&self, first_word: u64, second_word: u64, is_outdated: impl Fn(u32) -> bool) -> bool {
        let cost = |entry: &&[AtomicU64; 2]| match entry.each_ref().map(|word| word.load(Relaxed)) {
            [first, second]
                if first ^ second == first_word
                    && (second ^ second_word) & CHECK == 0
                    && is_outdated(second as u32) =>
            {
                0
            }
            [_, second] => 1 + (second >> 32 & 15),
        };
        let Some(entry) = self.bucket(first_word).0.iter().min_by_key(cost) else { return false };
        let is_new = cost(&entry) > 0;
        entry[0].store(first_word ^ second_word, Relaxed);
        // The data may be the address of a game, whose record other threads must then see.
        entry[1].store(second_word, Release);
        is_new
    }
}

/// The entry's data, if it has this key.
#[inline(always)]
fn data_for(key: Key, entry: &[AtomicU64; 2]) -> Option<u32> {
    let [first, second] = [entry[0].load(Relaxed), entry[1].load(Acquire)];
    (first ^ second == key.0 && (second ^ key.1) & CHECK == 0).then_some(second as u32)
}

impl Transpositions {
    /// The one that all of this engine's searches share, unless memory ran short since the last.
    pub fn of(engine: &Engine) -> Result<Arc<Transpositions>> {
        #[derive(PartialEq, Eq, Hash)]
        struct Shared;

        engine.memo(Shared, || Ok(Transpositions::new(&engine.budget)))
    }

    pub(crate) fn new(budget: &Budget) -> Arc<Transpositions> {
        let busy = (0..1 << 10).map(|_| AtomicU64::new(0)).collect();
        Arc::new(Transpositions {
            current: Arc::new(Slots::new(FIRST_BUCKETS, budget)).into(),
            busy,
        })
    }
}

impl<'a> Access<'a> {
    pub fn to(table: Arc<Transpositions>, budget: &'a Budget) -> Access<'a> {
        let slots = table.current.lock().clone().into();
        Access { table, slots, unreported: Cell::new(0), budget }
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<u32> {
        self.slots.borrow().bucket(key.0).0.iter().find_map(|entry| data_for(key, entry))
    }

    /// The data of each entry that has the key.
    #[inline(always)]
    pub(super) fn get_all(&self, key: Key) -> [Option<u32>; 4] {
        let slots = self.slots.borrow();
        let [a, b, c, d] = &slots.bucket(key.0).0;
        [data_for(key, a), data_for(key, b), data_for(key, c), data_for(key, d)]
    }

    /// Brings the key's bucket into the processor's cache, without waiting for it.
    #[inline(always)]
    pub fn touch(&self, key: Key) {
        let buckets = &self.slots.borrow().buckets;
        prefetch_index(buckets, key.0 as usize & (buckets.len() - 1));
    }

    /// `effort` is the number of positions that it took.
    #[inline]
    pub fn put(&self, key: Key, data: u32, effort: u64) {
        self.put_in_place_of(|_| true, key, data, effort);
    }

    /// As `put`, but the key keeps its other entries, unless their data is outdated.
    #[inline]
    pub(super) fn put_in_place_of(
        &self,
        is_outdated: impl Fn(u32) -> bool,
        key: Key,
        data: u32,
        effort: u64,
    ) {
        let grade = u64::from(1 + (effort | 1).ilog2().min(28) / 2);
        let is_counted = {
            let slots = self.slots.borrow();
            let is_new =
                slots.put(key.0, key.1 & CHECK | grade << 32 | u64::from(data), is_outdated);
            is_new && (effort >= LEAST_EFFORT_COUNTED || slots.buckets.len() < MANY_BUCKETS)
        };
        if is_counted && self.unreported.replace(self.unreported.get() + 1) == BATCH {
            self.refresh();
        }
    }

    /// The table grows while it is half full and there is room, and starts afresh when memory runs
    /// short.
    #[cold]
    fn refresh(&self) {
        let mut current = self.table.current.lock();
        let (added, size) = (
            current.added.fetch_add(self.unreported.take().into(), Relaxed),
            current.buckets.len(),
        );
        if current.shortages != self.budget.shortages() {
            *current = Arc::new(Slots::new(FIRST_BUCKETS, self.budget));
        } else if added > 2 * size as u64 && size < MOST_BUCKETS {
            // Values need memory too, so as much again must be left.
            let fits = |buckets: &usize| {
                *buckets < 1 << 12 || self.budget.has_room_for(2 * buckets * size_of::<Bucket>())
            };
            let wanted = if size < MANY_BUCKETS { 4 * size } else { 2 * size };
            let Some(larger) = [wanted, 2 * size].into_iter().find(fits) else {
                current.added.store(size as u64, Relaxed);
                return *self.slots.borrow_mut() = current.clone();
            };
            let larger = Slots { added: added.into(), ..Slots::new(larger, self.budget) };
            for entries in
                current.buckets.chunks(1 << 12).take_while(|_| self.budget.poll().is_ok())
            {
                let words = entries
                    .iter()
                    .flat_map(|bucket| &bucket.0)
                    .map(|entry| entry.each_ref().map(|word| word.load(Acquire)));
                words
                    .filter(|&[_, second]| second != 0)
                    .for_each(|[first, second]| _ = larger.put(first ^ second, second, |_| false));
            }
            *current = Arc::new(larger);
        }
        *self.slots.borrow_mut() = current.clone();
    }

    #[inline]
    fn busy_slot(&self, key: Key) -> &AtomicU64 {
        &self.table.busy[key.1 as usize % self.table.busy.len()]
    }

    #[inline]
    pub fn is_busy(&self, key: Key) -> bool {
        self.busy_slot(key).load(Relaxed) == key.0
    }

    #[inline]
    pub fn mark_busy(&self, key: Key) {
        self.busy_slot(key).store(key.0, Relaxed);
    }

    #[inline]
    pub fn mark_idle(&self, key: Key) {
        self.busy_slot(key).store(0, Relaxed);
    }

    #[inline]
    pub fn while_busy<T>(&self, key: Key, work: impl FnOnce() -> T) -> T {
        self.mark_busy(key);
        let result = work();
        self.mark_idle(key);
        result
    }
}
