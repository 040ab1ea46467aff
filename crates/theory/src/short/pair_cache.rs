//! A cache of what is known about pairs of games.

use cgt_base::budget::Budget;

use super::Game;

const FIRST_SLOTS: usize = 1 << 10;

/// A lossy map from two games to a small value. It grows with the work done through it. The pair
/// (0, 0) must not be used, since an empty slot looks like it.
pub struct PairCache<S> {
    slots: Vec<S>,
    writes: usize,
    writes_per_slot: usize,
}

/// How a cache keeps a value beside the hash of its pair. No two pairs have one hash, and its top
/// bits choose the slot.
pub trait Slot: Copy + Default {
    type Value: Copy;

    fn new(hash: u64, value: Self::Value) -> Self;

    /// The value, if it is for this hash.
    fn value_for(self, hash: u64) -> Option<Self::Value>;

    /// The hash that it was made with, given one that has the same top bits.
    fn hash(self, top_bits: u64) -> u64;
}

/// The two halves of the hash, and a game.
#[derive(Clone, Copy, Default)]
pub struct GameSlot([u32; 3]);

/// The hash without its top two bits, which the place of the slot gives. Below it a bit says that
/// the slot is in use, and the last is the answer. Comparisons mostly wait for memory, so their
/// slots are as small as can be.
#[derive(Clone, Copy, Default)]
pub struct AnswerSlot(u64);

impl Slot for GameSlot {
    type Value = Game;

    #[inline(always)]
    fn new(hash: u64, game: Game) -> GameSlot {
        GameSlot([hash as u32, (hash >> 32) as u32, game.0])
    }

    #[inline(always)]
    fn value_for(self, hash: u64) -> Option<Game> {
        (self.hash(hash) == hash).then_some(Game(self.0[2]))
    }

    #[inline(always)]
    fn hash(self, _: u64) -> u64 {
        u64::from(self.0[0]) | u64::from(self.0[1]) << 32
    }
}

impl Slot for AnswerSlot {
    type Value = bool;

    #[inline(always)]
    fn new(hash: u64, answer: bool) -> AnswerSlot {
        AnswerSlot(hash << 2 | 0b10 | u64::from(answer))
    }

    #[inline(always)]
    fn value_for(self, hash: u64) -> Option<bool> {
        let difference = self.0 ^ AnswerSlot::new(hash, false).0;
        (difference <= 1).then_some(difference == 1)
    }

    #[inline(always)]
    fn hash(self, top_bits: u64) -> u64 {
        top_bits & 0b11 << 62 | self.0 >> 2
    }
}

/// The factor is odd, so no two pairs have one hash.
#[inline(always)]
fn hash_of(a: Game, b: Game) -> u64 {
    (u64::from(a.0) << 32 | u64::from(b.0)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl<S: Slot> PairCache<S> {
    pub fn new(writes_per_slot: usize) -> PairCache<S> {
        PairCache { slots: vec![S::default(); FIRST_SLOTS], writes: 0, writes_per_slot }
    }

    /// How many low bits of a hash have no part in choosing its slot.
    #[inline(always)]
    fn spare_bits(&self) -> u32 {
        u64::BITS - self.slots.len().trailing_zeros()
    }

    #[inline(always)]
    pub fn get(&self, a: Game, b: Game) -> Option<S::Value> {
        let hash = hash_of(a, b);
        self.slots[(hash >> self.spare_bits()) as usize].value_for(hash)
    }

    #[inline]
    pub fn put(&mut self, a: Game, b: Game, value: S::Value, budget: &Budget) {
        self.writes += 1;
        if self.writes > self.slots.len() * self.writes_per_slot {
            self.grow(budget);
        }
        self.file(hash_of(a, b), value);
    }

    #[inline(always)]
    fn file(&mut self, hash: u64, value: S::Value) {
        let place = (hash >> self.spare_bits()) as usize;
        self.slots[place] = S::new(hash, value);
    }

    #[cold]
    fn grow(&mut self, budget: &Budget) {
        self.writes = 0;
        let (larger, spare_bits) = (self.slots.len() * 4, self.spare_bits());
        // The room asked for is generous, because memory is better spent on values than on a cache.
        if larger > 1 << 16 && !budget.has_room_for(larger * size_of::<S>() * 4) {
            return;
        }
        let old = std::mem::replace(&mut self.slots, vec![S::default(); larger]);
        for (place, slot) in (0..).zip(old) {
            let hash = slot.hash(place << spare_bits);
            if let Some(value) = slot.value_for(hash) {
                self.file(hash, value);
            }
        }
    }

    pub fn clear(&mut self) {
        *self = PairCache::new(self.writes_per_slot);
    }
}
