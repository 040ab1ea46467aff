//! What the threads of a search have found.

use std::borrow::Borrow;
use std::hash::Hash;

use cgt_base::error::Result;
use cgt_theory::short::Engine;
use dashmap::DashMap;
use rustc_hash::FxBuildHasher;

pub struct Table<K, V>(pub(super) DashMap<K, V, FxBuildHasher>);

impl<K: Eq + Hash, V> Default for Table<K, V> {
    /// Shards grow one at a time, so that memory grows smoothly enough for the budget to watch it.
    fn default() -> Table<K, V> {
        Table(DashMap::with_hasher_and_shard_amount(FxBuildHasher, 128))
    }
}

impl<K: Clone + Eq + Hash, V: Clone> Table<K, V> {
    #[inline]
    pub fn known<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        self.0.get(key).map(|value| value.clone())
    }

    /// One level of a recursion, which is computed only if no thread has finished it yet.
    #[inline]
    pub fn solve(
        &self,
        key: &K,
        engine: &Engine,
        compute: impl FnOnce() -> Result<V>,
    ) -> Result<V> {
        self.known(key).map_or_else(|| self.solve_anew(key, engine, compute), Ok)
    }

    #[inline(never)]
    fn solve_anew(
        &self,
        key: &K,
        engine: &Engine,
        compute: impl FnOnce() -> Result<V>,
    ) -> Result<V> {
        let value = engine.descend(compute)?;
        self.record(key.clone(), value.clone(), engine);
        Ok(value)
    }

    #[inline]
    pub fn record(&self, key: K, value: V, engine: &Engine) {
        if self.0.insert(key, value).is_none() {
            engine.count_position();
        }
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    pub fn forget(&self, key: &K) {
        self.0.remove(key);
    }

    /// It also frees the memory of the entries that it drops.
    pub fn retain(&self, mut is_wanted: impl FnMut(&K) -> bool) {
        self.0.retain(|key, _| is_wanted(key));
        self.0.shrink_to_fit();
    }

    pub fn clear(&self) {
        self.0.clear();
        self.0.shrink_to_fit();
    }
}
