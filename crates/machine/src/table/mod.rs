//! The results of one routine, which all threads share. It is a cache, and forgets when memory is
//! short.
//!
//! A result is kept as a *cell* of 32 bits, in an array while the arguments are small integers that
//! lie close together, and otherwise under a hash of them.

mod dense;
mod hashed;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

use cgt_base::budget::Budget;
use cgt_base::fingerprint::Key;
pub(crate) use dense::Dense;
use dense::{MOST_DIMENSIONS, Sizes, volume};
use hashed::Hashed;
use parking_lot::Mutex;

use crate::{Heap, Shape};

/// A small integer's cell is itself with this bit flipped. So the bit is set just for those from 0.
pub(crate) const SIGN: u32 = 1 << 31;

/// The cells from 1 up to this number the results that are no small integers. 0 is no result.
const FIRST_SMALL: u32 = 1 << 30;

const FIRST_ENTRIES: usize = 1 << 8;

/// How many results a thread adds between its looks at how full the table is.
const BATCH: u64 = 32;

/// The array may have this many cells, and so many more for each result. Up to a bound, each look
/// under a hash that the array would have spared earns it one more.
const FREE_CELLS: u64 = 1 << 14;
const CELLS_PER_RESULT: u64 = 8;
const MOST_CELLS_EARNED: u64 = 1 << 22;

pub struct Table {
    current: Mutex<Current>,
    /// Changes before any part of the store is replaced.
    version: AtomicU32,
    results: AtomicU64,
    large_bytes: AtomicUsize,
}

struct Current {
    store: Store,
    hashed_results: u64,
    /// The count of shortages of memory when the store was begun.
    shortages: u32,
}

#[derive(Clone)]
struct Store {
    dense: Arc<Dense>,
    hashed: Arc<Hashed>,
    large: Arc<boxcar::Vec<Box<[i64]>>>,
    is_full: bool,
}

/// One thread's way into a table.
pub(crate) struct View {
    table: Arc<Table>,
    store: Store,
    version: u32,
    /// The number of the arguments, if they may index the array.
    dimensions: Option<usize>,
    /// Whether the only argument is a list of words.
    pub takes_one_list: bool,
    /// The sizes that would hold every result so far.
    needed: Sizes,
    hashed_hits: u64,
    unreported: u64,
    unreported_hashed: u64,
}

impl Store {
    fn new() -> Store {
        Store {
            dense: Dense::new([1; MOST_DIMENSIONS]).into(),
            hashed: Hashed::new(FIRST_ENTRIES).into(),
            large: Arc::default(),
            is_full: false,
        }
    }
}

impl Table {
    pub fn new(budget: &Budget) -> Table {
        let current =
            Current { store: Store::new(), hashed_results: 0, shortages: budget.shortages() };
        let (version, results, large_bytes) = Default::default();
        Table { current: current.into(), version, results, large_bytes }
    }

    /// How many results have been put in it. One that two threads found at once may count twice.
    pub fn results(&self) -> u64 {
        self.results.load(Relaxed)
    }

    pub fn bytes(&self) -> usize {
        let store = &self.current.lock().store;
        size_of_val(&*store.dense.cells)
            + store.hashed.size() * Hashed::BYTES_PER_ENTRY
            + self.large_bytes.load(Relaxed)
    }
}

impl View {
    pub fn new(table: Arc<Table>, parameters: &[Shape]) -> View {
        let are_words = parameters.iter().all(|shape| *shape == Shape::Word);
        let current = table.current.lock();
        let (store, version) = (current.store.clone(), table.version.load(Relaxed));
        drop(current);
        View {
            table,
            store,
            version,
            dimensions: Some(parameters.len())
                .filter(|&count| are_words && count <= MOST_DIMENSIONS),
            takes_one_list: matches!(parameters, [Shape::List(item)] if **item == Shape::Word),
            needed: [1; MOST_DIMENSIONS],
            hashed_hits: 0,
            unreported: 0,
            unreported_hashed: 0,
        }
    }

    /// The array, with its number of dimensions.
    #[inline(always)]
    pub fn dense(&self) -> Option<(&Dense, usize)> {
        Some((&self.store.dense, self.dimensions?))
    }

    /// The arguments are the first of these words, here and below.
    #[inline(always)]
    fn dense_cell(&self, words: &[i64]) -> Option<&AtomicU32> {
        self.store.dense.cell(&words[..self.dimensions?])
    }

    /// A result that is in the array and is a small integer.
    #[inline(always)]
    pub fn at_once(&self, words: &[i64]) -> Option<i64> {
        small_integer(self.dense_cell(words)?.load(Relaxed))
    }

    /// Starts to bring the entry with this hash into the processor's cache.
    #[inline(always)]
    pub fn announce(&self, key: Key) {
        self.store.hashed.announce(key);
    }

    /// A result that is under this hash and is a small integer.
    #[inline(always)]
    pub fn at_once_by_key(&self, key: Key) -> Option<i64> {
        small_integer(self.store.hashed.get(key))
    }

    #[inline]
    pub fn get(&mut self, words: &[i64], key: Key, shape: &Shape, heap: &mut Heap) -> Option<i64> {
        self.catch_up();
        let dense = self.dense_cell(words);
        let mut cell = dense.map_or(0, |cell| cell.load(Relaxed));
        if cell == 0 {
            cell = Some(self.store.hashed.get(key)).filter(|&cell| cell != 0)?;
            dense.inspect(|place| place.store(cell, Relaxed));
            self.hashed_hits += 1;
        }
        // Another thread's large result may not be in sight yet.
        small_integer(cell)
            .or_else(|| shape.read(&mut &**self.store.large.get(cell as usize - 1)?, heap))
    }

    #[inline]
    pub fn put(
        &mut self,
        words: &[i64],
        key: Key,
        (result, shape): (i64, &Shape),
        heap: &Heap,
        budget: &Budget,
    ) {
        self.catch_up();
        let cell = match (shape, i32::try_from(result)) {
            (Shape::Word, Ok(small)) if small as u32 ^ SIGN >= FIRST_SMALL => small as u32 ^ SIGN,
            _ if let Some(cell) = self.keep_large(result, shape, heap) => cell,
            _ => return,
        };
        if self.dimensions.is_some() && self.dense_cell(words).is_none() {
            self.try_to_cover(words, budget);
        }
        if let Some(place) = self.dense_cell(words) {
            place.store(cell, Relaxed);
        } else if self.store.is_full {
            self.store.hashed.replace(key, cell);
        } else {
            self.store.hashed.put(key, cell);
            self.unreported_hashed += 1;
        }
        self.unreported += 1;
        if self.unreported == BATCH {
            self.report(budget);
        }
    }

    fn keep_large(&self, result: i64, shape: &Shape, heap: &Heap) -> Option<u32> {
        let mut words = Vec::new();
        shape.write(result, heap, &mut words);
        self.table.large_bytes.fetch_add(size_of_val(&*words) + size_of::<&[i64]>(), Relaxed);
        let number = self.store.large.push(words.into()) + 1;
        u32::try_from(number).ok().filter(|&cell| cell < FIRST_SMALL)
    }

    #[inline(always)]
    fn catch_up(&mut self) {
        if self.table.version.load(Relaxed) != self.version {
            self.change(|_, _| {});
        }
    }

    /// Other threads wait from when the work calls its second argument until it ends, so that they
    /// do not write to a part that is being copied.
    #[cold]
    fn change(&mut self, work: impl FnOnce(&mut Current, &dyn Fn())) {
        let (mut current, version) = (self.table.current.lock(), &self.table.version);
        work(&mut current, &|| _ = version.fetch_add(1, Relaxed));
        (self.store, self.version) = (current.store.clone(), version.load(Relaxed));
    }

    /// Grows the array to hold these arguments and all the earlier ones, unless it would be sparse.
    fn try_to_cover(&mut self, words: &[i64], budget: &Budget) {
        let arguments = &words[..self.dimensions.unwrap_or(0)];
        if arguments.iter().any(|&argument| argument < 0) {
            return;
        }
        for (needed, &argument) in self.needed.iter_mut().zip(arguments) {
            *needed = (*needed).max(argument as u64 + 1);
        }
        let allowed = FREE_CELLS
            + CELLS_PER_RESULT * self.table.results()
            + self.hashed_hits.min(MOST_CELLS_EARNED);
        let needed = self.needed;
        let larger = |old: &Sizes| -> Sizes {
            std::array::from_fn(|at| match old[at] {
                size if size < needed[at] => needed[at].max(size + size / 2),
                size => size,
            })
        };
        if volume(&needed) > allowed || volume(&larger(&self.store.dense.sizes)) > allowed {
            return;
        }
        let mut is_refused = false;
        self.change(|Current { store, .. }, hold_others| {
            let sizes = larger(&store.dense.sizes);
            is_refused = !has_room_for(volume(&sizes), size_of::<u32>(), budget);
            if sizes != store.dense.sizes && !is_refused {
                hold_others();
                store.dense = store.dense.grown(sizes, arguments.len()).into();
            }
        });
        if is_refused {
            self.needed[0] = u64::MAX;
        }
    }

    /// Adds this thread's results to the counts. The hashed part doubles when it is three quarters
    /// full, if there is room, and the whole starts afresh when memory has run short.
    #[cold]
    pub fn report(&mut self, budget: &Budget) {
        if self.unreported == 0 {
            return;
        }
        self.table.results.fetch_add(std::mem::take(&mut self.unreported), Relaxed);
        let (hashed, mut is_emptied) = (std::mem::take(&mut self.unreported_hashed), false);
        self.change(|current, hold_others| {
            current.hashed_results += hashed;
            let store = &mut current.store;
            let size = 2 * store.hashed.size() as u64;
            is_emptied = current.shortages != budget.shortages();
            if is_emptied {
                hold_others();
                let shortages = budget.shortages();
                *current = Current { store: Store::new(), hashed_results: 0, shortages };
            } else if !store.is_full && 8 * current.hashed_results > 3 * size {
                hold_others();
                store.is_full = !has_room_for(size, Hashed::BYTES_PER_ENTRY, budget);
                if !store.is_full {
                    store.hashed = store.hashed.doubled(budget).into();
                }
            }
        });
        if is_emptied {
            self.table.large_bytes.store(0, Relaxed);
        }
    }
}

/// Small parts are always allowed, since asking for the memory in use costs more than they do.
fn has_room_for(count: u64, bytes_each: usize, budget: &Budget) -> bool {
    usize::try_from(count.saturating_mul(bytes_each as u64))
        .is_ok_and(|bytes| bytes < 1 << 20 || budget.has_room_for(bytes.saturating_add(bytes / 2)))
}

#[inline(always)]
fn small_integer(cell: u32) -> Option<i64> {
    (cell >= FIRST_SMALL).then_some(((cell ^ SIGN) as i32).into())
}
