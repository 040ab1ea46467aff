//! Finds a stored value by a hash. Threads read it without a lock, and add to it under one.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use cgt_base::error::Result;
use parking_lot::Mutex;

use super::Game;

const SHARDS: usize = 64;
const FIRST_SLOTS: usize = 1 << 4;

/// Any other slot holds 32 bits of a hash above the address of a game, so a shard grows without
/// reading the records.
const EMPTY: u64 = 0;

/// Their number is a power of 2, and some are always empty.
type Slots = Arc<[AtomicU64]>;

struct Shard {
    slots: Slots,
    filled: usize,
}

#[derive(Clone)]
pub struct SharedIndex(Arc<[Mutex<Shard>; SHARDS]>);

/// One thread's way into the index.
pub struct Index {
    pub shared: SharedIndex,
    /// Each shard's slots as they were when this thread last added to it.
    seen: RefCell<[Slots; SHARDS]>,
}

fn empty_slots(count: usize) -> Slots {
    (0..count).map(|_| AtomicU64::new(EMPTY)).collect()
}

#[inline(always)]
fn shard_of(hash: u64) -> usize {
    (hash >> 26) as usize % SHARDS
}

/// The top bit keeps it from being [`EMPTY`].
#[inline(always)]
fn slot_for(hash: u64, game: Game) -> u64 {
    (hash | 1 << 63) & !0 << 32 | u64::from(game.0)
}

/// The game with this hash that passes the test, or else the empty slot where it belongs.
#[inline(always)]
fn probe(slots: &[AtomicU64], hash: u64, is_it: impl Fn(Game) -> bool) -> Result<Game, &AtomicU64> {
    let wanted = slot_for(hash, Game::ZERO) >> 32;
    let mut place = wanted as usize;
    loop {
        let slot = &slots[place & (slots.len() - 1)];
        match slot.load(Acquire) {
            EMPTY => return Err(slot),
            word if word >> 32 == wanted && is_it(Game(word as u32)) => {
                return Ok(Game(word as u32));
            }
            _ => place = place.wrapping_add(1),
        }
    }
}

impl Shard {
    #[cold]
    fn grow(&mut self) {
        let larger = empty_slots(2 * self.slots.len());
        for word in self.slots.iter().map(|slot| slot.load(Relaxed)).filter(|&word| word != EMPTY) {
            if let Err(slot) = probe(&larger, word, |_| false) {
                slot.store(word, Relaxed);
            }
        }
        self.slots = larger;
    }
}

impl Default for SharedIndex {
    fn default() -> SharedIndex {
        let shard = |_| Mutex::new(Shard { slots: empty_slots(FIRST_SLOTS), filled: 0 });
        SharedIndex(Arc::new(std::array::from_fn(shard)))
    }
}

impl Index {
    pub fn of(shared: SharedIndex) -> Index {
        let seen = shared.0.each_ref().map(|shard| shard.lock().slots.clone());
        Index { shared, seen: RefCell::new(seen) }
    }

    /// It may miss a game that another thread has added.
    #[inline(always)]
    pub fn find(&self, hash: u64, is_it: impl Fn(Game) -> bool) -> Option<Game> {
        probe(&self.seen.borrow()[shard_of(hash)], hash, is_it).ok()
    }

    /// As `add`, but it takes no lock for a game that `find` gives.
    #[inline(always)]
    pub fn find_or_add(
        &self,
        hash: u64,
        is_it: impl Fn(Game) -> bool + Copy,
        make: impl FnOnce() -> Result<Game>,
    ) -> Result<Game> {
        self.find(hash, is_it).map_or_else(|| self.add(hash, is_it, make), Ok)
    }

    /// Adds what `make` gives, unless some thread has added the game. Neither function may use the
    /// index.
    #[inline]
    pub fn add(
        &self,
        hash: u64,
        is_it: impl Fn(Game) -> bool,
        make: impl FnOnce() -> Result<Game>,
    ) -> Result<Game> {
        let mut shard = self.shared.0[shard_of(hash)].lock();
        if 8 * shard.filled >= 5 * shard.slots.len() {
            shard.grow();
        }
        let seen = &mut self.seen.borrow_mut()[shard_of(hash)];
        if !Arc::ptr_eq(seen, &shard.slots) {
            *seen = shard.slots.clone();
        }
        probe(seen, hash, is_it).or_else(|slot| {
            let game = make()?;
            slot.store(slot_for(hash, game), Release);
            shard.filled += 1;
            Ok(game)
        })
    }
}
