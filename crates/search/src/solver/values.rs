//! The values of states, which all threads share.

use std::sync::Arc;

use cgt_base::error::Result;
use cgt_theory::short::word_table::{Entry, WordTable, WordView, hash_of};
use cgt_theory::short::{Engine, Game};

use super::{State, Table};

#[derive(Clone)]
pub enum SharedValues<S> {
    OfWords(Arc<WordTable>),
    OfOthers(Arc<Table<S, Game>>),
}

/// One thread's way to them.
pub enum Values<S> {
    OfWords(WordView),
    OfOthers(Arc<Table<S, Game>>),
}

impl<S: State> Default for SharedValues<S> {
    fn default() -> SharedValues<S> {
        match S::WORDS {
            0 => SharedValues::OfOthers(Arc::default()),
            words => SharedValues::OfWords(WordTable::new(words)),
        }
    }
}

impl<S: State> Values<S> {
    pub fn new(shared: SharedValues<S>) -> Values<S> {
        match shared {
            SharedValues::OfWords(table) => Values::OfWords(WordView::of(table)),
            SharedValues::OfOthers(table) => Values::OfOthers(table),
        }
    }

    pub fn shared(&self) -> SharedValues<S> {
        match self {
            Values::OfWords(view) => SharedValues::OfWords(view.table.clone()),
            Values::OfOthers(table) => SharedValues::OfOthers(table.clone()),
        }
    }

    /// Gives the hash by which [`Values::entry`] finds the state, and starts to fetch that entry.
    #[inline(always)]
    pub fn announce(&self, state: &S) -> u64 {
        let hash = hash_of(state.words());
        if let Values::OfWords(view) = self {
            view.touch(state.words(), hash);
        }
        hash
    }

    #[inline(always)]
    pub fn entry(&self, state: &S, hash: u64) -> Entry {
        match self {
            Values::OfWords(view) if S::WORDS > 0 => view.get(state.words(), hash),
            Values::OfOthers(table) if S::WORDS == 0 => {
                table.known(state).map_or(Entry::Missing, Entry::Known)
            }
            _ => Entry::Missing,
        }
    }

    #[inline]
    pub fn known(&self, state: &S) -> Option<Game> {
        match self.entry(state, hash_of(state.words())) {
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
        let (key, hash) = (state.words(), hash_of(state.words()));
        if let Values::OfWords(view) = self
            && engine.has_company()
        {
            view.begin(key, hash, &engine.budget)?;
        }
        let value = engine.descend(compute)?;
        match self {
            Values::OfWords(view) => {
                view.put(key, hash, value, &engine.budget)?;
                engine.count_position();
            }
            Values::OfOthers(table) => table.record(state.clone(), value, engine),
        }
        Ok(value)
    }
}
