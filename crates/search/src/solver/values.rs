//! The values of states, which all threads share.

use std::sync::Arc;

use cgt_base::error::Result;
use cgt_theory::short::word_table::{Entry, WordReader, WordTable, WordView};
use cgt_theory::short::{Engine, Game};

use super::{State, Table};

#[derive(Clone)]
pub enum SharedValues<S> {
    /// The states whose words all fit into one have the narrow table, whose entries are smaller.
    OfWords {
        narrow: Arc<WordTable>,
        wide: Arc<WordTable>,
    },
    OfOthers(Arc<Table<S, Game>>),
}

/// One thread's way to them.
#[expect(clippy::large_enum_variant, reason = "a thread has one, and reads it all the time")]
pub enum Values<S> {
    OfWords { narrow: WordView, wide: WordView },
    OfOthers(Arc<Table<S, Game>>),
}

/// For reading the values of many states that are a few words.
pub struct Reader<'a> {
    narrow: WordReader<'a>,
    wide: WordReader<'a>,
}

impl<S: State> Default for SharedValues<S> {
    fn default() -> SharedValues<S> {
        match S::WORDS {
            0 => SharedValues::OfOthers(Arc::default()),
            words => {
                SharedValues::OfWords { narrow: WordTable::new(1), wide: WordTable::new(words) }
            }
        }
    }
}

/// The words side by side in one, if each fits its share.
#[inline(always)]
fn in_one_word(words: &[u64]) -> Option<[u64; 1]> {
    let share = u64::BITS.checked_div(words.len() as u32)?;
    let fits = words.iter().fold(0, |all, word| all | word).unbounded_shr(share) == 0;
    fits.then(|| [words.iter().fold(0, |all: u64, word| all.unbounded_shl(share) | word)])
}

impl Reader<'_> {
    /// Gives the hash by which [`Reader::known`] finds the state, and starts to fetch its entry.
    #[inline(always)]
    pub fn announce(&self, state: &impl State) -> u64 {
        match in_one_word(state.words()) {
            Some(key) => self.narrow.announce(&key),
            None => self.wide.announce(state.words()),
        }
    }

    #[inline(always)]
    pub fn known(&self, state: &impl State, hash: u64) -> Option<Game> {
        match in_one_word(state.words()) {
            Some(key) => self.narrow.known(&key, hash),
            None => self.wide.known(state.words(), hash),
        }
    }
}

impl<S: State> Values<S> {
    pub fn new(shared: SharedValues<S>) -> Values<S> {
        match shared {
            SharedValues::OfWords { narrow, wide } => {
                Values::OfWords { narrow: WordView::of(narrow), wide: WordView::of(wide) }
            }
            SharedValues::OfOthers(table) => Values::OfOthers(table),
        }
    }

    pub fn shared(&self) -> SharedValues<S> {
        match self {
            Values::OfWords { narrow, wide } => {
                SharedValues::OfWords { narrow: narrow.table.clone(), wide: wide.table.clone() }
            }
            Values::OfOthers(table) => SharedValues::OfOthers(table.clone()),
        }
    }

    /// Nothing may be filed until the reader is dropped.
    #[inline(always)]
    pub fn reader(&self) -> Reader<'_> {
        let Values::OfWords { narrow, wide } = self else {
            unreachable!("only states that are a few words are read in batches")
        };
        Reader { narrow: narrow.reader(), wide: wide.reader() }
    }

    #[inline(always)]
    pub fn entry(&self, state: &S) -> Entry {
        match (self, in_one_word(state.words())) {
            (Values::OfWords { narrow, .. }, Some(key)) => narrow.get(&key),
            (Values::OfWords { wide, .. }, None) => wide.get(state.words()),
            (Values::OfOthers(table), _) if S::WORDS == 0 => {
                table.known(state).map_or(Entry::Missing, Entry::Known)
            }
            (Values::OfOthers(_), _) => Entry::Missing,
        }
    }

    #[inline]
    pub fn known(&self, state: &S) -> Option<Game> {
        match self.entry(state) {
            Entry::Known(value) => Some(value),
            _ => None,
        }
    }

    /// One level of a recursion, whose result is filed.
    #[inline]
    pub fn compute(
        &self,
        state: &S,
        engine: &Engine,
        compute: impl FnOnce() -> Result<Game>,
    ) -> Result<Game> {
        if engine.has_company() {
            self.write(state, Entry::Begun, engine)?;
        }
        let value = engine.descend(compute)?;
        match self {
            Values::OfWords { .. } => {
                self.write(state, Entry::Known(value), engine)?;
                engine.count_position();
            }
            Values::OfOthers(table) => table.record(state.clone(), value, engine),
        }
        Ok(value)
    }

    #[inline(always)]
    fn write(&self, state: &S, entry: Entry, engine: &Engine) -> Result<()> {
        let (words, budget) = (state.words(), &engine.budget);
        match (self, in_one_word(words)) {
            (Values::OfWords { narrow, .. }, Some(key)) => narrow.put(&key, entry, budget),
            (Values::OfWords { wide, .. }, None) => wide.put(words, entry, budget),
            (Values::OfOthers(_), _) => Ok(()),
        }
    }
}
