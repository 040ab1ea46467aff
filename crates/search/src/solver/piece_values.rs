//! One thread's cache of the values of small pieces as they lie, which then need not be split and
//! turned again. Each piece has one place, and a newer one takes it over.

use std::cell::{Cell, RefCell};
use std::hash::BuildHasher;

use cgt_base::error::Result;
use cgt_theory::short::Game;
use prefetch_index::prefetch_index;
use rustc_hash::FxBuildHasher;

use super::State;
use super::value::Searcher;

/// The places that it starts with, that it has when memory is short, and that it may grow to.
const FIRST_PLACES: usize = 1 << 8;
const FEW_PLACES: usize = 1 << 14;
const MOST_PLACES: usize = 1 << 20;

pub(super) struct PieceValues<S, V> {
    /// Its length is 0 or a power of 2.
    places: RefCell<Vec<Option<(S, V)>>>,
    /// The pieces that have been put in since it last grew.
    added: Cell<usize>,
}

impl<S, V> Default for PieceValues<S, V> {
    fn default() -> PieceValues<S, V> {
        PieceValues { places: RefCell::default(), added: Cell::new(0) }
    }
}

#[inline(always)]
fn place_of<S: State>(piece: &S, places: usize) -> usize {
    FxBuildHasher.hash_one(piece) as usize & places.saturating_sub(1)
}

impl<S: State, V: Copy> PieceValues<S, V> {
    /// Brings the piece's place into the processor's cache, without waiting for it.
    #[inline(always)]
    pub fn touch(&self, piece: &S) {
        let places = self.places.borrow();
        prefetch_index(&places[..], place_of(piece, places.len()));
    }

    #[inline(always)]
    pub fn get(&self, piece: &S) -> Option<V> {
        let places = self.places.borrow();
        let (known, value) = places.get(place_of(piece, places.len()))?.as_ref()?;
        (known == piece).then_some(*value)
    }

    pub fn put(&self, piece: &S, value: V, most_places: usize) {
        let mut places = self.places.borrow_mut();
        let is_crowded = self.added.replace(self.added.get() + 1) >= places.len() / 2;
        let wanted = if is_crowded { 4 * places.len() } else { places.len() };
        let size = wanted.clamp(FIRST_PLACES, most_places);
        if size != places.len() {
            self.added.set(0);
            for entry in std::mem::replace(&mut *places, vec![None; size]).into_iter().flatten() {
                let place = place_of(&entry.0, size);
                places[place] = Some(entry);
            }
        }
        places[place_of(piece, size)] = Some((piece.clone(), value));
    }
}

impl<S: State> Searcher<'_, S> {
    #[inline]
    pub(super) fn value_of_piece(&self, piece: &S) -> Result<Game> {
        self.piece_values.get(piece).map_or_else(|| self.value_of_new_piece(piece), Ok)
    }

    #[inline(never)]
    fn value_of_new_piece(&self, piece: &S) -> Result<Game> {
        let value = self.value_by_parts(piece)?;
        let most_places = if self.allowance.is_cramped.get() { FEW_PLACES } else { MOST_PLACES };
        self.piece_values.put(piece, value, most_places);
        Ok(value)
    }
}
