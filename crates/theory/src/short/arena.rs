//! Append-only words that threads read and write without a lock.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use cgt_base::error::{Cause, Error, Result};
use once_cell::race::OnceBox;

const CHUNK_WORDS: usize = 1 << 19;
const CHUNKS: usize = ((1u64 << 32) / CHUNK_WORDS as u64) as usize;

/// A thread takes at least this many words at a time, so that it seldom meets another.
const BLOCK_WORDS: usize = 1 << 8;

/// A chunk has this many spare words at its end, so a record's header is read without a check.
const LONGEST_HEADER: usize = 8;

type Chunk = [AtomicU32; CHUNK_WORDS + LONGEST_HEADER];

/// An address must reach another thread through a lock or a release store, which makes its words
/// visible.
#[derive(Clone)]
pub struct SharedArena {
    chunks: Arc<[OnceBox<Chunk>; CHUNKS]>,
    /// The words that threads have taken.
    taken: Arc<AtomicU64>,
}

/// One thread's way into the arena.
pub struct Arena {
    pub shared: SharedArena,
    /// The address and the length of what is left of its block.
    free: Cell<(u32, usize)>,
}

impl Default for SharedArena {
    fn default() -> SharedArena {
        let chunks = Arc::<[_]>::from_iter((0..CHUNKS).map(|_| OnceBox::new())).try_into();
        let chunks = chunks.expect("there are as many as were asked for");
        SharedArena { chunks, taken: Arc::default() }
    }
}

impl SharedArena {
    /// Takes so many words inside one chunk, and gives their address.
    #[cold]
    fn take(&self, length: usize) -> Result<u32> {
        let (length, chunk_words) = (length as u64, CHUNK_WORDS as u64);
        let start_after = |taken: u64| match taken % chunk_words + length <= chunk_words {
            true => taken,
            false => taken.next_multiple_of(chunk_words),
        };
        let (Ok(taken) | Err(taken)) =
            self.taken.fetch_update(Relaxed, Relaxed, |taken| Some(start_after(taken) + length));
        let start = u32::try_from(start_after(taken)).map_err(|_| {
            Error::new(Cause::Limit, "the limit of 16 GB of stored values was reached")
                .hint("try a smaller case")
        })?;
        self.chunks[start as usize / CHUNK_WORDS].get_or_init(bytemuck::zeroed_box);
        Ok(start)
    }
}

impl Arena {
    pub fn of(shared: SharedArena) -> Arena {
        Arena { shared, free: Cell::new((0, 0)) }
    }

    /// Gives the address of so many words, which are zero and are the caller's to fill.
    #[inline]
    pub fn allocate(&self, length: usize) -> Result<u32> {
        let (mut start, mut left_over) = self.free.get();
        if length > left_over {
            // A long record gets words of its own, so that little of a block is ever wasted.
            if length > BLOCK_WORDS / 8 {
                return self.shared.take(length);
            }
            (start, left_over) = (self.shared.take(BLOCK_WORDS)?, BLOCK_WORDS);
        }
        self.free.set((start.wrapping_add(length as u32), left_over - length));
        Ok(start)
    }

    /// The words from an address to the end of its chunk.
    #[inline(always)]
    pub fn at(&self, address: u32) -> &[AtomicU32] {
        let chunk = self.shared.chunks[address as usize / CHUNK_WORDS].get();
        &chunk.expect("addresses come from `allocate`")[address as usize % CHUNK_WORDS..]
    }
}
