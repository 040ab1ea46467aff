//! Results under 96 bits of a hash, in a table that threads share without locks.
//!
//! Unlike the table of the search for a winner, it loses nothing until it can grow no more. A value
//! needs all of its options, so each lost entry would cost many others.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use cgt_base::budget::Budget;
use cgt_base::fingerprint::Key;
use prefetch_index::prefetch_index;

/// The second word is half of one word of the key, and the cell, so it is 0 only when empty. The
/// first is the other word of the key, mixed with the second so that a torn entry matches nothing.
type Entry = [AtomicU64; 2];

const CHECK: u64 = !0 << 32;

/// No search goes further from its first place, so that a full table stays quick.
const MOST_PROBES: usize = 128;

pub struct Hashed(Box<[Entry]>);

impl Hashed {
    pub const BYTES_PER_ENTRY: usize = size_of::<Entry>();

    /// The size is a power of 2.
    pub fn new(size: usize) -> Hashed {
        Hashed(bytemuck::zeroed_slice_box(size))
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn entry(&self, key: Key, probe: usize) -> &Entry {
        &self.0[(key.0 as usize).wrapping_add(probe) & (self.0.len() - 1)]
    }

    #[inline(always)]
    pub fn announce(&self, key: Key) {
        prefetch_index(&self.0, key.0 as usize & (self.0.len() - 1));
    }

    /// The entry that has the key, or else the empty one that would, and its cell.
    #[inline(always)]
    fn find(&self, key: Key) -> Option<(&Entry, u32)> {
        (0..MOST_PROBES).find_map(|probe| {
            let entry = self.entry(key, probe);
            let [first, second] = [entry[0].load(Relaxed), entry[1].load(Relaxed)];
            (second == 0 || first ^ second == key.0 && (second ^ key.1) & CHECK == 0)
                .then_some((entry, second as u32))
        })
    }

    /// 0 if there is no entry.
    #[inline(always)]
    pub fn get(&self, key: Key) -> u32 {
        self.find(key).map_or(0, |(_, cell)| cell)
    }

    #[inline]
    pub fn put(&self, key: Key, cell: u32) {
        write(self.find(key).map_or(self.entry(key, 0), |(entry, _)| entry), key, cell);
    }

    /// For a table that must get no fuller: the entry takes the place of the one before the gap.
    pub fn replace(&self, key: Key, cell: u32) {
        let is_taken = |probe: &usize| self.entry(key, *probe)[1].load(Relaxed) != 0;
        if let Some(last) = (0..4).take_while(is_taken).last() {
            write(self.entry(key, last), key, cell);
        }
    }

    /// If the run is stopped meanwhile, the copy lacks some entries.
    pub fn doubled(&self, budget: &Budget) -> Hashed {
        let larger = Hashed::new(2 * self.size());
        for entry in self.0.chunks(1 << 14).take_while(|_| budget.poll().is_ok()).flatten() {
            let [first, second] = [entry[0].load(Relaxed), entry[1].load(Relaxed)];
            if second != 0 {
                larger.put(Key(first ^ second, second), second as u32);
            }
        }
        larger
    }
}

#[inline(always)]
fn write(entry: &Entry, key: Key, cell: u32) {
    let second = key.1 & CHECK | u64::from(cell);
    entry[0].store(key.0 ^ second, Relaxed);
    entry[1].store(second, Relaxed);
}
