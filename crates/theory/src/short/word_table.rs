//! A table from keys of a few words to games, which threads share without locks. Its keys are
//! exact.
//!
//! It is a cache: an entry that is made while its shard grows may be lost, and is then found again.

use std::cell::{Ref, RefCell};
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use cgt_base::budget::Budget;
use cgt_base::error::Result;
use parking_lot::Mutex;
use prefetch_index::prefetch_index;

use super::Game;

/// Shards grow one at a time, so that memory grows smoothly enough for the budget to watch it.
const SHARDS: usize = 16;
const FIRST_ENTRIES: usize = 1 << 4;

/// A shard with fewer entries than this grows fourfold, and a larger one doubles.
const MANY_ENTRIES: usize = 1 << 12;
const ENTRIES_PER_SAMPLE: usize = 16;

/// An entry is a head and then the words of its key. The head is one of these two, or else 32 bits
/// of the hash above the address of a game.
const EMPTY: u64 = 0;
const BEING_WRITTEN: u64 = 1;

/// In place of an address, while a thread works on the entry. No game has this one.
const BEGUN: u32 = u32::MAX;

pub struct WordTable(Mutex<[Arc<Shard>; SHARDS]>);

struct Shard {
    words: Box<[AtomicU64]>,
    entries: usize,
    /// Whether a thread has begun to copy it into a larger shard, and whether that has taken its
    /// place. Meanwhile the other threads go on with this one.
    is_growing: AtomicBool,
    is_replaced: AtomicBool,
    filled: Count,
}

/// It has a cache line to itself, since it is written while its neighbours are read.
#[derive(Default)]
#[repr(align(64))]
struct Count(AtomicUsize);

/// One thread's way into a table. All keys must have one length.
pub struct WordView {
    pub table: Arc<WordTable>,
    shards: RefCell<[Arc<Shard>; SHARDS]>,
}

/// A view that is held still, for reading many entries. It may miss the latest.
pub struct WordReader<'a>(Ref<'a, [Arc<Shard>; SHARDS]>);

#[derive(Clone, Copy)]
pub enum Entry {
    Missing,
    /// A thread has started on it. It may have given up since.
    Begun,
    Known(Game),
}

#[inline(always)]
fn hash_of(key: &[u64]) -> u64 {
    let mixed = |hash: u64, word: &u64| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    key.iter().fold(0x243f_6a88_85a3_08d3, mixed).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

#[inline(always)]
fn head_of(hash: u64, address: u32) -> u64 {
    (hash | 1 << 63) & !0 << 32 | u64::from(address)
}

#[inline(always)]
fn shard_of(hash: u64) -> usize {
    (hash >> 28) as usize % SHARDS
}

/// Where the search for an entry starts. It follows from the head, so a shard grows without
/// hashing its keys again.
#[inline(always)]
fn first_place(hash_or_head: u64) -> usize {
    (hash_or_head >> 32) as usize & i32::MAX as usize
}

impl Shard {
    fn new(entries: usize, key_words: usize) -> Shard {
        Shard {
            words: bytemuck::zeroed_slice_box(entries * (key_words + 1)),
            entries,
            is_growing: false.into(),
            is_replaced: false.into(),
            filled: Count::default(),
        }
    }

    #[inline(always)]
    fn entry(&self, index: usize, key_words: usize) -> &[AtomicU64] {
        &self.words[(index & (self.entries - 1)) * (key_words + 1)..][..key_words + 1]
    }

    /// The entry that has the key, or else the empty one that would, with its head.
    #[inline(always)]
    fn find(&self, key: &[u64], hash: u64) -> Option<(&[AtomicU64], u64)> {
        // They are read just once, which the compiler may not do for itself across an `Acquire`.
        let (words, entries, length) = (&*self.words, self.entries, key.len() + 1);
        for place in (0..entries).map(|probe| (first_place(hash) + probe) & (entries - 1)) {
            let entry = &words[place * length..(place + 1) * length];
            let head = entry[0].load(Acquire);
            let has_key =
                || entry[1..].iter().zip(key).all(|(own, &word)| own.load(Relaxed) == word);
            if head == EMPTY || (head ^ head_of(hash, 0)) >> 32 == 0 && has_key() {
                return Some((entry, head));
            }
        }
        None
    }

    /// Gives whether it needs to grow.
    #[inline(always)]
    fn put(&self, key: &[u64], hash: u64, address: u32) -> bool {
        while let Some((entry, head)) = self.find(key, hash) {
            if head != EMPTY {
                if address != BEGUN {
                    entry[0].store(head_of(hash, address), Release);
                }
                return false;
            }
            if entry[0].compare_exchange(EMPTY, BEING_WRITTEN, Relaxed, Relaxed).is_ok() {
                entry[1..].iter().zip(key).for_each(|(own, &word)| own.store(word, Relaxed));
                entry[0].store(head_of(hash, address), Release);
                // In a large shard a sample is counted, since threads share the count.
                let sample = if self.entries < MANY_ENTRIES { 1 } else { ENTRIES_PER_SAMPLE };
                return hash as usize >> 20 & (sample - 1) == 0
                    && 8 * self.filled.0.fetch_add(sample, Relaxed) >= 5 * self.entries;
            }
        }
        true
    }

    fn copied_into(&self, larger: Shard, key_words: usize) -> Shard {
        let mut filled = 0;
        for old in self.words.chunks_exact(key_words + 1) {
            let head = old[0].load(Acquire);
            if head <= BEING_WRITTEN {
                continue;
            }
            let mut place = first_place(head);
            while larger.entry(place, key_words)[0].load(Relaxed) != EMPTY {
                place += 1;
            }
            let new = larger.entry(place, key_words);
            new[0].store(head, Relaxed);
            for word in 1..=key_words {
                new[word].store(old[word].load(Relaxed), Relaxed);
            }
            filled += 1;
        }
        Shard { filled: Count(filled.into()), ..larger }
    }
}

impl WordTable {
    pub fn new(key_words: usize) -> Arc<WordTable> {
        let shards = std::array::from_fn(|_| Shard::new(FIRST_ENTRIES, key_words).into());
        Arc::new(WordTable(Mutex::new(shards)))
    }
}

impl WordReader<'_> {
    /// Gives the hash that `known` needs, and starts to bring the entry into the processor's cache.
    #[inline(always)]
    pub fn announce(&self, key: &[u64]) -> u64 {
        let hash = hash_of(key);
        let shard = &self.0[shard_of(hash)];
        prefetch_index(&shard.words, (first_place(hash) & (shard.entries - 1)) * (key.len() + 1));
        hash
    }

    #[inline(always)]
    pub fn known(&self, key: &[u64], hash: u64) -> Option<Game> {
        let (_, head) = self.0[shard_of(hash)].find(key, hash)?;
        (head != EMPTY && head as u32 != BEGUN).then(|| Game::at(head as u32))
    }
}

impl WordView {
    pub fn of(table: Arc<WordTable>) -> WordView {
        let shards = RefCell::new(table.0.lock().clone());
        WordView { table, shards }
    }

    /// The view must not be used in any other way until the reader is dropped.
    #[inline(always)]
    pub fn reader(&self) -> WordReader<'_> {
        WordReader(self.shards.borrow())
    }

    #[inline(always)]
    pub fn get(&self, key: &[u64]) -> Entry {
        let hash = hash_of(key);
        loop {
            let shards = self.shards.borrow();
            let shard = &shards[shard_of(hash)];
            let head = shard.find(key, hash).map_or(EMPTY, |(_, head)| head);
            if head != EMPTY && head as u32 != BEGUN {
                return Entry::Known(Game::at(head as u32));
            } else if !shard.is_replaced.load(Relaxed) {
                return if head == EMPTY { Entry::Missing } else { Entry::Begun };
            }
            drop(shards);
            self.catch_up();
        }
    }

    /// Files a known game. Any other entry tells the other threads that this one is working on the
    /// key, and never overwrites a game.
    #[inline(always)]
    pub fn put(&self, key: &[u64], entry: Entry, budget: &Budget) -> Result<()> {
        let hash = hash_of(key);
        let address = if let Entry::Known(game) = entry { game.address() } else { BEGUN };
        let index = shard_of(hash);
        if self.shards.borrow()[index].is_replaced.load(Relaxed) {
            self.catch_up();
        }
        let is_crowded = self.shards.borrow()[index].put(key, hash, address);
        if is_crowded { self.grow(index, key.len(), budget) } else { Ok(()) }
    }

    #[cold]
    fn catch_up(&self) {
        self.shards.borrow_mut().clone_from(&self.table.0.lock());
    }

    #[cold]
    fn grow(&self, index: usize, key_words: usize, budget: &Budget) -> Result<()> {
        let old = self.shards.borrow()[index].clone();
        if old.is_growing.swap(true, Relaxed) {
            return Ok(());
        }
        let entries = old.entries * if old.entries < MANY_ENTRIES { 4 } else { 2 };
        budget
            .reserve(entries * (key_words + 1) * size_of::<u64>())
            .inspect_err(|_| old.is_growing.store(false, Relaxed))?;
        let larger = old.copied_into(Shard::new(entries, key_words), key_words);
        self.table.0.lock()[index] = larger.into();
        old.is_replaced.store(true, Relaxed);
        self.catch_up();
        Ok(())
    }
}
