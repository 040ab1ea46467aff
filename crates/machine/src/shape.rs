//! How a value lies in the heap, which is all that comparing, hashing and storing it need to know.

use std::cmp::Ordering;
use std::hash::Hasher;

use cgt_base::error::Result;
use cgt_base::fingerprint::Key;

use crate::heap::span;
use crate::{Foreign, Heap};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Word,
    List(Box<Shape>),
    /// It can be hashed, but not compared or stored.
    Foreign,
}

impl Shape {
    /// Lists go by their items, from the first.
    #[inline(never)]
    pub(crate) fn compare(&self, a: i64, b: i64, words: &[i64]) -> Ordering {
        let Shape::List(item) = self else { return a.cmp(&b) };
        let (a, b) = (&words[span(a)], &words[span(b)]);
        let mut orders = a.iter().zip(b).map(|(&a, &b)| match **item {
            Shape::Word => a.cmp(&b),
            _ => item.compare(a, b, words),
        });
        orders.find(|order| order.is_ne()).unwrap_or(a.len().cmp(&b.len()))
    }

    #[inline(always)]
    pub(crate) fn hash_into(
        &self,
        key: &mut Key,
        value: i64,
        heap: &Heap,
        foreign: &dyn Foreign,
    ) -> Result<()> {
        match self {
            Shape::Word => key.write_u64(value as u64),
            Shape::List(item) if matches!(**item, Shape::Word) => {
                hash_words(key, heap.items(value))
            }
            Shape::List(item) => item.hash_items(key, heap.items(value), heap, foreign)?,
            Shape::Foreign => foreign.hash(value, key)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn hash_items(
        &self,
        key: &mut Key,
        items: &[i64],
        heap: &Heap,
        foreign: &dyn Foreign,
    ) -> Result<()> {
        key.write_usize(items.len());
        items.iter().try_for_each(|&item| self.hash_into(key, item, heap, foreign))
    }

    /// Writes the value as words that refer to nothing.
    pub(crate) fn write(&self, value: i64, heap: &Heap, words: &mut Vec<i64>) {
        let Shape::List(item) = self else { return words.push(value) };
        words.push(heap.items(value).len() as i64);
        heap.items(value).iter().for_each(|&value| item.write(value, heap, words));
    }

    /// Takes one value from the front of what `write` wrote.
    pub(crate) fn read(&self, words: &mut &[i64], heap: &mut Heap) -> Option<i64> {
        let first = *words.split_off_first()?;
        let Shape::List(item) = self else { return Some(first) };
        let begun = heap.pending.len() as i64;
        for _ in 0..first {
            let value = item.read(words, heap)?;
            heap.pending.push(value);
        }
        heap.finish(begun)
    }
}

/// Most lists are short and hold only small numbers or characters, and those are mixed in eight at
/// a time. The lowest byte of the first word tells the two ways apart, and gives such a list's
/// length.
#[inline(always)]
fn hash_words(key: &mut Key, words: &[i64]) {
    let (header, mut mixed) = (words.len() as u64 + 1, *key);
    let (mut packed, mut all) = (header, header);
    let (first, later) = words.split_at(words.len().min(7));
    for (place, &word) in first.iter().enumerate() {
        (packed, all) = (packed | (word as u64) << (8 * place + 8), all | word as u64);
    }
    mixed.write_u64(packed);
    for eight in later.chunks(8) {
        packed = 0;
        for (place, &word) in eight.iter().enumerate().take(8) {
            (packed, all) = (packed | (word as u64) << (8 * place), all | word as u64);
        }
        mixed.write_u64(packed);
    }
    *key = if all >> 8 == 0 { mixed } else { with_large_words(*key, words) };
}

#[inline(never)]
fn with_large_words(mut key: Key, words: &[i64]) -> Key {
    key.write_usize(words.len() << 8);
    words.iter().for_each(|&word| key.write_u64(word as u64));
    key
}
