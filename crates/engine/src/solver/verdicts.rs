//! What comparisons have shown about states that have no value yet.

use std::hash::Hash;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use cgt_base::error::Result;
use cgt_base::player::Player;
use smallvec::SmallVec;

use super::Table;
use crate::short::{Engine, Game};

/// Whether the player, moving first, wins a state minus `rival`.
#[derive(Clone, Copy)]
pub struct Verdict {
    pub rival: Game,
    pub player: Player,
    pub wins: bool,
}

pub struct Verdicts<S> {
    table: Table<S, SmallVec<[Verdict; 2]>>,
    shortages_seen: AtomicU32,
}

impl<S: Clone + Eq + Hash> Verdicts<S> {
    pub fn new(engine: &Engine) -> Verdicts<S> {
        Verdicts { table: Table::default(), shortages_seen: engine.budget.shortages().into() }
    }

    /// A copy, since comparing games while the table is locked could keep other threads waiting.
    pub fn about(&self, state: &S) -> SmallVec<[Verdict; 32]> {
        self.table.0.get(state).map(|verdicts| SmallVec::from_slice(&verdicts)).unwrap_or_default()
    }

    pub fn record(&self, state: &S, verdict: Verdict, engine: &Engine) {
        let shortages = engine.budget.shortages();
        if self.shortages_seen.load(Relaxed) != shortages {
            self.shortages_seen.store(shortages, Relaxed);
            self.table.clear();
        }
        self.table.0.entry(state.clone()).or_default().push(verdict);
    }
}

/// A win against one rival is a win against any that is worse for the player, and a loss likewise.
pub fn implied(earlier: &[Verdict], rival: Game, player: Player, engine: &Engine) -> Result<Option<bool>> {
    let relevant = || earlier.iter().filter(|verdict| verdict.player == player);
    if let Some(same) = relevant().find(|verdict| verdict.rival == rival) {
        return Ok(Some(same.wins));
    }
    for verdict in relevant() {
        if engine.as_good_for(player.swapped_if(!verdict.wins), verdict.rival, rival)? {
            return Ok(Some(verdict.wins));
        }
    }
    Ok(None)
}
