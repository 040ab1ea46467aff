//! Caches of finished results. Dropping any of them at any moment costs time and nothing else.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::hash::Hash;

use cgt_base::error::Result;
use rustc_hash::FxHashMap;

use super::Engine;

/// One table for each type, so that a cached function needs only a key type of its own.
#[derive(Default)]
pub struct Memos(RefCell<FxHashMap<TypeId, Box<dyn Any>>>);

/// Where a cache is kept.
#[derive(Clone, Copy)]
pub enum Shelf {
    /// Until memory runs short.
    Lasting,
    /// Or until [`Engine::drop_passing_caches`].
    Passing,
}

impl Engine {
    /// One level of a recursive function of values, computed once for each key.
    #[inline(always)]
    pub fn memo<K: Hash + Eq + 'static, V: Clone + 'static>(
        &self,
        key: K,
        compute: impl FnOnce() -> Result<V>,
    ) -> Result<V> {
        self.memo_on(Shelf::Lasting, key, compute)
    }

    pub fn memo_on<K: Hash + Eq + 'static, V: Clone + 'static>(
        &self,
        shelf: Shelf,
        key: K,
        compute: impl FnOnce() -> Result<V>,
    ) -> Result<V> {
        if let Some(known) =
            self.with_table_on(shelf, |table: &mut FxHashMap<K, V>| table.get(&key).cloned())
        {
            return Ok(known);
        }
        let value = self.descend(compute)?;
        self.with_table_on(shelf, |table: &mut FxHashMap<K, V>| {
            self.budget.reserve_to_grow::<(K, V)>(table.len(), table.capacity())?;
            table.insert(key, value.clone());
            Ok(value)
        })
    }

    /// Lends the cache of type `T`. The visit must not call back into a cached function.
    pub fn with_table<T: Default + 'static, R>(&self, visit: impl FnOnce(&mut T) -> R) -> R {
        self.with_table_on(Shelf::Lasting, visit)
    }

    pub fn with_table_on<T: Default + 'static, R>(
        &self,
        shelf: Shelf,
        visit: impl FnOnce(&mut T) -> R,
    ) -> R {
        let mut tables = self.memos[shelf as usize].0.borrow_mut();
        let table = tables.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        visit(table.downcast_mut().expect("tables are filed under their own type"))
    }

    #[cold]
    pub fn drop_caches(&self) {
        self.shortages_seen.set(self.budget.shortages());
        self.order_cache.borrow_mut().clear();
        self.sum_cache.borrow_mut().clear();
        self.number_cache.borrow_mut().clear();
        self.shared_sums.take();
        self.memos[Shelf::Lasting as usize].0.take();
        self.drop_passing_caches();
    }

    pub fn drop_passing_caches(&self) {
        self.memos[Shelf::Passing as usize].0.take();
    }
}
