//! Lists, strings and grids, as runs of words. They are freed as a stack is, back to a mark.
//!
//! A list's word has its start in the upper half and its length in the lower.

use std::ops::Range;

use cgt_base::budget::Budget;

use crate::{ListOp, Program, Shape};

/// A grid is a list of its two sides and then its cells, row by row.
pub const GRID_HEADER: usize = 2;

pub(crate) const EMPTY_LIST: i64 = 0;

/// Code that needs more leaves garbage that only the general path can free.
const MOST_WORDS: usize = 1 << 24;

/// A longer list that is searched twice running is turned into a set of bits.
const LONGEST_SCANNED: usize = 6;

#[derive(Default)]
pub struct Heap {
    words: Vec<i64>,
    /// The items of the lists that have been begun and not finished.
    pub(crate) pending: Vec<i64>,
    /// How many foreign values are in use. The foreign side keeps them, and may drop any others.
    pub foreign_values: usize,
    most_words: usize,
    members: Members,
}

/// The small numbers in the list that was searched last.
#[derive(Default)]
struct Members {
    list: i64,
    are_known: bool,
    bits: [u64; 16],
}

#[inline(always)]
pub(crate) fn length(list: i64) -> usize {
    list as u32 as usize
}

#[inline(always)]
pub(crate) fn span(list: i64) -> Range<usize> {
    let start = (list >> 32) as usize;
    start..start + length(list)
}

#[inline(always)]
fn list_at(span: Range<usize>) -> i64 {
    (span.start as i64) << 32 | span.len() as i64
}

/// A part of the list, which shares its words. `None` if an index is negative.
#[inline(always)]
pub(crate) fn slice(list: i64, from: i64, to: i64) -> Option<i64> {
    let end = to.min(length(list) as i64);
    let start = from.min(end);
    (start >= 0).then(|| ((list >> 32) + start) << 32 | (end - start))
}

impl Heap {
    pub fn new(budget: &Budget) -> Heap {
        // Growing takes three times the room, and the tables need most of the memory.
        let most_words = MOST_WORDS.min(budget.memory_limit() / 8 / size_of::<i64>());
        Heap { most_words, ..Heap::default() }
    }

    pub(crate) fn of(program: &Program, budget: &Budget) -> Heap {
        let (words, foreign_values) = (program.words.clone(), program.foreign_values);
        Heap { words, foreign_values, ..Heap::new(budget) }
    }

    /// Frees all but the program's constants.
    pub(crate) fn reset(&mut self, program: &Program) {
        const WORDS_KEPT: usize = 1 << 12;
        self.release((program.foreign_values as i64) << 32 | program.words.len() as i64);
        self.pending.clear();
        self.words.shrink_to(program.words.len() + WORDS_KEPT);
        self.pending.shrink_to(WORDS_KEPT);
    }

    pub fn words(&self) -> &[i64] {
        &self.words
    }

    #[inline(always)]
    pub fn items(&self, list: i64) -> &[i64] {
        &self.words[span(list)]
    }

    /// `None` if the heap is full, as for all that makes a list.
    #[inline]
    pub fn list(&mut self, items: impl Iterator<Item = i64>) -> Option<i64> {
        let start = self.room_for(items.size_hint().0)?;
        self.words.extend(items);
        Some(list_at(start..self.words.len()))
    }

    /// A new list of one word repeated, with the words of an older list and then its own.
    #[inline]
    pub fn list_beside(
        &mut self,
        older: i64,
        length: usize,
        word: i64,
    ) -> Option<(i64, [&mut [i64]; 2])> {
        let list = self.list(std::iter::repeat_n(word, length))?;
        Some((list, self.words.get_disjoint_mut([span(older), span(list)]).ok()?))
    }

    #[inline(always)]
    fn room_for(&self, length: usize) -> Option<usize> {
        (self.words.len().saturating_add(length) <= self.most_words).then_some(self.words.len())
    }

    /// Whether a failure to make a list may be for want of room.
    pub(crate) fn is_crowded(&self) -> bool {
        self.words.len() + self.pending.len() + self.foreign_values > self.most_words / 2
    }

    #[inline(always)]
    pub(crate) fn mark(&self) -> i64 {
        (self.foreign_values as i64) << 32 | self.words.len() as i64
    }

    #[inline(always)]
    pub(crate) fn release(&mut self, mark: i64) {
        self.words.truncate(length(mark));
        self.foreign_values = (mark >> 32) as usize;
        if span(self.members.list).end > length(mark) {
            (self.members.list, self.members.are_known) = (0, false);
        }
    }

    #[inline(always)]
    pub(crate) fn word(&self, place: i64) -> i64 {
        self.words[place as usize]
    }

    #[inline(always)]
    pub(crate) fn item(&self, list: i64, index: i64) -> Option<i64> {
        ((index as u64) < length(list) as u64).then(|| self.word((list >> 32) + index))
    }

    #[inline(never)]
    pub(crate) fn finish(&mut self, begun: i64) -> Option<i64> {
        let start = self.room_for(self.pending.len() - begun as usize)?;
        self.words.extend_from_slice(&self.pending[begun as usize..]);
        self.pending.truncate(begun as usize);
        Some(list_at(start..self.words.len()))
    }

    /// Pushes what `map` makes of each item, and gives the last. If that fails for any, it pushes
    /// none.
    #[inline(always)]
    pub(crate) fn push_each(&mut self, list: i64, map: impl Fn(i64) -> Option<i64>) -> Option<i64> {
        let (items, start, mut has_failed) = (&self.words[span(list)], self.pending.len(), false);
        self.pending.extend(items.iter().map(|&item| {
            let result = map(item);
            has_failed |= result.is_none();
            result.unwrap_or(0)
        }));
        if has_failed {
            self.pending.truncate(start);
        }
        self.pending[start..].last().copied()
    }

    #[inline(never)]
    pub(crate) fn copy(&mut self, list: i64) -> Option<i64> {
        let start = self.room_for(length(list))?;
        self.words.extend_from_within(span(list));
        Some(list_at(start..self.words.len()))
    }

    #[inline(never)]
    pub(crate) fn pack(&mut self, items: &[i64]) -> Option<i64> {
        self.list(items.iter().copied())
    }

    /// The list must be one that has not been searched.
    #[inline(always)]
    pub(crate) fn set(&mut self, list: i64, index: i64, item: i64) -> Option<()> {
        *self.words[span(list)].get_mut(usize::try_from(index).ok()?)? = item;
        Some(())
    }

    /// The index of a cell among the words of its grid.
    #[inline(always)]
    pub(crate) fn cell_index(&self, grid: i64, row: i64, column: i64) -> Option<i64> {
        let (rows, columns) = (self.word(grid >> 32), self.word((grid >> 32) + 1));
        ((row as u64) < rows as u64 && (column as u64) < columns as u64)
            .then(|| GRID_HEADER as i64 + row * columns + column)
    }

    #[inline(always)]
    pub(crate) fn contains(&mut self, list: i64, item: i64) -> bool {
        if self.members.list == list
            && self.members.are_known
            && let Some(bits) = self.members.bits.get((item as u64 / 64).min(64) as usize)
        {
            return bits >> (item & 63) & 1 == 1;
        }
        self.scan(list, item)
    }

    #[inline(never)]
    fn scan(&mut self, list: i64, item: i64) -> bool {
        let (items, members) = (&self.words[span(list)], &mut self.members);
        if items.len() > LONGEST_SCANNED && members.list != list {
            (members.list, members.are_known) = (list, false);
        } else if items.len() > LONGEST_SCANNED && !members.are_known {
            (members.bits, members.are_known) = (Default::default(), true);
            for &member in items {
                if let Some(bits) = members.bits.get_mut((member as u64 / 64).min(64) as usize) {
                    *bits |= 1 << (member & 63);
                }
            }
        }
        items.contains(&item)
    }

    #[inline(never)]
    pub(crate) fn join(&mut self, first: i64, second: i64) -> Option<i64> {
        if length(second) == 0 {
            return Some(first);
        }
        let start = self.room_for(length(first) + length(second))?;
        self.words.extend_from_within(span(first));
        self.words.extend_from_within(span(second));
        Some(list_at(start..self.words.len()))
    }

    #[inline(never)]
    pub(crate) fn apply(
        &mut self,
        op: ListOp,
        [list, b]: [i64; 2],
        shapes: &[Shape],
    ) -> Option<i64> {
        let start = self.words.len();
        match op {
            ListOp::Repeat => {
                let total = length(list).checked_mul(usize::try_from(b).ok()?)?;
                self.room_for(total)?;
                while self.words.len() < start + total {
                    self.copy(list)?;
                }
            }
            ListOp::Reverse => {
                self.copy(list)?;
                self.words[start..].reverse();
            }
            ListOp::Sort => return self.sorted(list, &shapes[b as usize]),
            ListOp::Unique => return self.unique(list, &shapes[b as usize]),
            ListOp::Places => {
                let (first, mut place) = (span(list).start, span(list).start + GRID_HEADER);
                self.room_for(length(list))?;
                for row in 0..self.words[first] {
                    for column in 0..self.words[first + 1] {
                        if self.items(b).iter().any(|&wanted| wanted == self.words[place]) {
                            self.words.push(row << 32 | column);
                        }
                        place += 1;
                    }
                }
            }
        }
        Some(list_at(start..self.words.len()))
    }

    fn sorted(&mut self, list: i64, shape: &Shape) -> Option<i64> {
        // A longer list is left to code that can be interrupted.
        const LONGEST_SORTED: usize = 1 << 20;
        let copy = self.copy(list).filter(|_| length(list) <= LONGEST_SORTED)?;
        let (older, items) = self.words.split_at_mut(span(copy).start);
        match shape {
            Shape::Word => items.sort_unstable(),
            _ => items.sort_unstable_by(|&a, &b| shape.compare(a, b, older)),
        }
        Some(copy)
    }

    fn unique(&mut self, list: i64, shape: &Shape) -> Option<i64> {
        let sorted = self.sorted(list, shape)?;
        let mut is_taken = vec![false; length(list)];
        let start = self.room_for(length(list))?;
        for place in span(list) {
            let item = self.words[place];
            let is_before = |&other: &i64| shape.compare(other, item, &self.words).is_lt();
            let rank = self.items(sorted).partition_point(is_before);
            if !std::mem::replace(&mut is_taken[rank], true) {
                self.words.push(item);
            }
        }
        Some(list_at(start..self.words.len()))
    }
}
