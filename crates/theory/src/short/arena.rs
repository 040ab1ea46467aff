//! Append-only words that threads read without a lock.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use cgt_base::error::{Cause, Error, Result};
use parking_lot::Mutex;

const CHUNK_WORDS: usize = 1 << 19;
const CHUNKS: usize = ((1u64 << 32) / CHUNK_WORDS as u64) as usize;

/// A chunk has this many spare words at its end, so a record's header is read without a check.
const LONGEST_HEADER: usize = 8;

type Chunk = Box<[AtomicU32; CHUNK_WORDS + LONGEST_HEADER]>;

/// An address must reach another thread through a lock or a release store, which makes its words
/// visible.
pub struct Arena {
    chunks: Box<[OnceLock<Chunk>; CHUNKS]>,
    used: Mutex<usize>,
}

impl Arena {
    pub fn new() -> Arena {
        let chunks = Box::from_iter((0..CHUNKS).map(|_| OnceLock::new())).try_into();
        Arena { chunks: chunks.expect("there are as many as were asked for"), used: Mutex::new(0) }
    }

    /// Stores a record inside one chunk, and gives its address.
    pub fn push(&self, header: &[u32], body: &[u32]) -> Result<u32> {
        let length = header.len() + body.len();
        let start = {
            let mut used = self.used.lock();
            let fits = *used % CHUNK_WORDS + length <= CHUNK_WORDS;
            let start = if fits { *used } else { used.next_multiple_of(CHUNK_WORDS) };
            *used = start + length;
            start
        };
        let chunk = self.chunks.get(start / CHUNK_WORDS).ok_or_else(|| {
            Error::new(Cause::Limit, "the limit of 16 GB of stored values was reached")
                .hint("try a smaller case")
        })?;
        let words = &chunk.get_or_init(bytemuck::zeroed_box)[start % CHUNK_WORDS..];
        for (word, &value) in words.iter().zip(header.iter().chain(body)) {
            word.store(value, Relaxed);
        }
        Ok(start as u32)
    }

    /// The words from an address to the end of its chunk.
    #[inline(always)]
    pub fn at(&self, address: u32) -> &[AtomicU32] {
        let chunk =
            self.chunks[address as usize / CHUNK_WORDS].get().expect("addresses come from `push`");
        &chunk[address as usize % CHUNK_WORDS..]
    }
}
