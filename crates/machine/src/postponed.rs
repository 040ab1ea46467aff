//! Calls whose results only a mex needs, and that wait until its end.
//!
//! Looking one up is mostly a wait for its hash and then for memory. The processor can wait for
//! many at once if they come together.

use cgt_base::fingerprint::Key;

use crate::short_list::ShortList;
use crate::table::View;

/// Past this many in all running calls, a call is made at once, so that memory stays small.
const MOST_POSTPONED: usize = 1 << 14;

#[derive(Clone, Copy)]
struct Call {
    /// Where on the stack the register that began its mex lies.
    mex: usize,
    argument: ShortList,
}

/// The calls of the running mex are the last, since a mex that is begun within another ends first.
#[derive(Default)]
pub struct Postponed {
    calls: Vec<Call>,
    /// Room for the keys of the calls that are being looked up.
    keys: Vec<Key>,
}

impl Postponed {
    /// Gives whether there was room.
    #[inline(always)]
    pub fn add(&mut self, mex: usize, argument: ShortList) -> bool {
        let has_room = self.calls.len() < MOST_POSTPONED;
        if has_room {
            self.calls.push(Call { mex, argument });
        }
        has_room
    }

    #[inline(always)]
    pub fn has_any(&self, mex: usize) -> bool {
        self.calls.last().is_some_and(|call| call.mex == mex)
    }

    /// Gives `take` the results that the table has, and readies the mex's other calls to come from
    /// `pop` in the order in which they were added. `None` if `take` fails.
    #[inline(always)]
    pub fn take_known(
        &mut self,
        mex: usize,
        table: &View,
        mut take: impl FnMut(i64) -> Option<()>,
    ) -> Option<()> {
        let Postponed { calls, keys } = self;
        let start = calls.iter().rposition(|call| call.mex != mex).map_or(0, |at| at + 1);
        keys.clear();
        keys.extend(calls[start..].iter().map(|call| {
            let key = call.argument.key();
            table.announce(key);
            key
        }));
        let mut end = start;
        for (at, &key) in (start..).zip(&*keys) {
            match table.at_once_by_key(key) {
                Some(result) => take(result)?,
                None => {
                    calls[end] = calls[at];
                    end += 1;
                }
            }
        }
        calls.truncate(end);
        calls[start..].reverse();
        Some(())
    }

    /// The argument of the running mex's next call.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<ShortList> {
        self.calls.pop().map(|call| call.argument)
    }

    pub fn clear(&mut self) {
        self.calls.clear();
    }
}
