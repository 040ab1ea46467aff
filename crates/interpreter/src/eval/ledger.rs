//! A cache that forgets the finished cases of a job, where they turn out to have nothing in common.
//!
//! Entries stand in the order in which they were made. A *case* begins whenever the script asks for
//! something new, and a case that uses an entry of an earlier one joins that case and all between.
//! If several cases stay apart, the next are not likely to need them either. Only counts decide, so
//! the same script always forgets the same entries.

use cgt_base::budget::Budget;
use cgt_base::error::Result;
use cgt_base::fingerprint::Key;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::SmallVec;

pub type EntryKey = SmallVec<[u8; 24]>;

/// So many cases must have stayed apart before any is forgotten.
const FEWEST_CASES: usize = 4;

/// Forgetting waits until at most one in so many of the new entries had been forgotten before.
const ENTRIES_PER_REGRET: usize = 8;

/// The sample of forgotten keys starts with one in 2^6, and thins out to keep to its size.
const FIRST_RARITY: u32 = 6;
const LARGEST_SAMPLE: usize = 1 << 18;

/// It forgets no fewer than `BATCH` entries at a time.
pub struct Ledger<V, const BATCH: usize> {
    entries: IndexMap<EntryKey, (V, Use), FxBuildHasher>,
    /// So many of the first entries are not to be forgotten with any case.
    settled: usize,
    /// How often those have been used since the last forgetting.
    uses_of_settled: usize,
    /// How many entries outlived the last forgetting.
    survivors: usize,
    cases: Vec<Case>,
    /// The hashes of some forgotten keys: those that end in `rarity` zero bits.
    sample: FxHashSet<u64>,
    rarity: u32,
    /// About how many forgotten entries have been made again since the last forgetting.
    regrets: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    /// By the case that made it.
    Own,
    /// By one later case.
    Borrowed,
    /// Again and again, as a constant is. It joins no more cases, and outlives them.
    Common,
}

struct Case {
    first_entry: usize,
    /// How many later cases have joined it.
    joined: usize,
}

impl<V, const BATCH: usize> Default for Ledger<V, BATCH> {
    fn default() -> Self {
        Ledger {
            entries: IndexMap::default(),
            settled: 0,
            uses_of_settled: 0,
            survivors: 0,
            cases: Vec::new(),
            sample: FxHashSet::default(),
            rarity: FIRST_RARITY,
            regrets: 0,
        }
    }
}

impl<V, const BATCH: usize> Ledger<V, BATCH> {
    pub fn size(&self) -> usize {
        self.entries.len()
    }

    /// Unlike [`Ledger::get`], this does not count as a use.
    pub fn peek(&mut self, key: &[u8]) -> Option<&mut V> {
        self.entries.get_mut(key).map(|(value, _)| value)
    }

    #[inline]
    pub fn get(&mut self, key: &[u8]) -> Option<&mut V> {
        let (index, _, (value, usage)) = self.entries.get_full_mut(key)?;
        if index < self.settled {
            self.uses_of_settled = self.uses_of_settled.saturating_add(1);
        } else if self.cases.last().is_some_and(|case| index < case.first_entry) {
            if *usage == Use::Own {
                join_cases_since(index, &mut self.cases);
            }
            *usage = if *usage == Use::Own { Use::Borrowed } else { Use::Common };
        }
        Some(value)
    }

    pub fn insert(&mut self, key: &[u8], value: V, budget: &Budget) -> Result<()> {
        let (size, capacity) = (self.size(), self.entries.capacity());
        budget.reserve_to_grow::<(EntryKey, V, Use)>(size, capacity)?;
        if !self.sample.is_empty() && self.sampled(key).is_some_and(|it| self.sample.remove(&it)) {
            self.regrets = self.regrets.saturating_add(1 << self.rarity);
        }
        self.entries.insert(key.into(), (value, Use::Own));
        Ok(())
    }

    /// For when a case has used what another thread found, which shows that cases do share.
    pub fn join_all_cases(&mut self) {
        join_cases_since(0, &mut self.cases);
    }

    /// No case that has been so far will be forgotten.
    pub fn settle(&mut self) {
        (self.settled, self.survivors) = (self.size(), 0);
        self.cases.clear();
    }

    /// Comes before the script asks for something that has no entry. Gives whether the finished
    /// cases were forgotten, each entry of which is handed to `discard`.
    pub fn begin_case(&mut self, budget: &Budget, discard: impl FnMut(EntryKey, V)) -> bool {
        // A script may work upwards in order to keep its recursion within the depth limit.
        if self.cases.last().is_some_and(|case| case.joined > budget.host().depth_limit() / 4) {
            self.settle();
        }
        // What remains may have to be analysed again, so forgetting must not come too often.
        let enough = BATCH
            .max(self.survivors)
            .max(self.uses_of_settled.min(self.settled))
            .max(self.regrets.saturating_mul(ENTRIES_PER_REGRET));
        let forgets = self.cases.len() >= FEWEST_CASES
            && self.size() - self.settled - self.survivors >= enough;
        if forgets {
            self.forget_cases(discard);
        }
        if self.cases.last().is_none_or(|case| case.first_entry < self.size()) {
            self.cases.push(Case { first_entry: self.size(), joined: 0 });
        }
        forgets
    }

    #[cold]
    fn forget_cases(&mut self, mut discard: impl FnMut(EntryKey, V)) {
        let finished: Vec<_> = self.entries.drain(self.settled..).collect();
        for (key, (value, usage)) in finished {
            if usage == Use::Common {
                self.entries.insert(key, (value, Use::Borrowed));
            } else {
                self.sample.extend(self.sampled(&key));
                discard(key, value);
            }
        }
        while self.sample.len() > LARGEST_SAMPLE {
            self.rarity += 1;
            self.sample.retain(|hash| hash.trailing_zeros() >= self.rarity);
        }
        (self.survivors, self.uses_of_settled, self.regrets) = (self.size() - self.settled, 0, 0);
        self.cases.clear();
    }

    fn sampled(&self, key: &[u8]) -> Option<u64> {
        Some(Key::of(&key).0).filter(|hash| hash.trailing_zeros() >= self.rarity)
    }

    /// It also frees memory, and keeps room for twice `count` entries.
    pub fn keep_newest(&mut self, count: usize) {
        let dropped = self.size().saturating_sub(count);
        self.entries.drain(..dropped);
        self.entries.shrink_to(2 * count);
        (self.settled, self.survivors) = (self.settled.saturating_sub(dropped), 0);
        self.cases.clear();
    }

    pub fn retain(&mut self, mut is_wanted: impl FnMut(&[u8]) -> bool) {
        self.entries.retain(|key, _| is_wanted(key));
        self.settle();
    }
}

/// Makes one case of the one that has this entry and all later ones.
fn join_cases_since(index: usize, cases: &mut Vec<Case>) {
    while let [.., earlier, last] = &mut cases[..]
        && last.first_entry > index
    {
        earlier.joined += last.joined + 1;
        cases.pop();
    }
}
