//! Calls whose results only a mex needs, and that wait until its end.
//!
//! Looking one up is mostly a wait for its hash and then for memory. The processor can wait for
//! many at once if they come together.

use cgt_base::fingerprint::Key;

use crate::short_list::ShortList;
use crate::table::View;

/// Past this many in all running calls, a call is made at once, so that memory stays small.
const MOST_POSTPONED: usize = 1 << 14;

/// So many calls are looked up together.
const BATCH: usize = 64;

#[derive(Clone, Copy)]
struct Call {
    /// Where on the stack the register that began its mex lies.
    mex: usize,
    argument: ShortList,
}

/// The calls of the running mex are the last, since a mex that is begun within another ends first.
#[derive(Default)]
pub struct Postponed(Vec<Call>);

impl Postponed {
    /// Gives whether there was room.
    #[inline(always)]
    pub fn add(&mut self, mex: usize, argument: ShortList) -> bool {
        let has_room = self.0.len() < MOST_POSTPONED;
        if has_room {
            self.0.push(Call { mex, argument });
        }
        has_room
    }

    /// Gives `take` the results that the table has, and readies the mex's other calls to come from
    /// `next` in the order in which they were added. `None` if `take` fails.
    #[inline(never)]
    pub fn take_known(
        &mut self,
        mex: usize,
        table: &View,
        mut take: impl FnMut(i64) -> Option<()>,
    ) -> Option<()> {
        let calls = &mut self.0;
        let start = calls.iter().rposition(|call| call.mex != mex).map_or(0, |at| at + 1);
        let (mut end, mut keys) = (start, [Key::default(); BATCH]);
        for first in (start..calls.len()).step_by(BATCH) {
            let batch = first..calls.len().min(first + BATCH);
            for (key, call) in keys.iter_mut().zip(&calls[batch.clone()]) {
                *key = call.argument.key();
                table.announce(*key);
            }
            for (&key, at) in keys.iter().zip(batch) {
                match table.at_once_by_key(key) {
                    Some(result) => take(result)?,
                    None => {
                        calls[end] = calls[at];
                        end += 1;
                    }
                }
            }
        }
        calls.truncate(end);
        calls[start..].reverse();
        Some(())
    }

    /// The argument of the mex's next call, if one is left.
    #[inline(always)]
    pub fn next(&mut self, mex: usize) -> Option<ShortList> {
        self.0.pop_if(|call| call.mex == mex).map(|call| call.argument)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
