//! A list of up to 15 small numbers or characters, in two words.

use std::hash::Hasher;

use cgt_base::fingerprint::Key;

/// A byte for each item, with the last item lowest, and a 1 above the first.
#[derive(Clone, Copy)]
pub struct ShortList(u128);

impl ShortList {
    pub const MOST_ITEMS: usize = size_of::<u128>() - 1;

    /// The two lists joined, unless that is too long or an item is no byte.
    #[inline(always)]
    pub fn joining(first: &[i64], second: &[i64]) -> Option<ShortList> {
        if first.len() + second.len() > ShortList::MOST_ITEMS {
            return None;
        }
        let add = |(packed, all): (u128, i64), &word: &i64| {
            (packed << 8 | u128::from(word as u64), all | word)
        };
        let (packed, all) = second.iter().fold(first.iter().fold((1, 0), add), add);
        (all >> 8 == 0).then_some(ShortList(packed))
    }

    /// The key of a call whose one argument it is.
    #[inline(always)]
    pub fn key(self) -> Key {
        let mut key = Key::START;
        [self.0 as u64, (self.0 >> 64) as u64, 0].into_iter().for_each(|word| key.write_u64(word));
        key
    }

    pub fn items(self) -> impl Iterator<Item = i64> {
        (0..self.0.ilog2() / 8).rev().map(move |place| i64::from((self.0 >> (8 * place)) as u8))
    }
}
