//! Best play where there are cycles. To keep a won position is not enough there: the winner must also draw nearer to the end.

use cgt_base::error::Result;
use cgt_base::player::Player;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Form, Forms, Identity, Move};
use crate::loopy::too_many_positions;

const MOST_TURNS: usize = 5_000_000;

/// What awaits a player, with the number of moves to the end when the winner hurries and the loser delays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prospect {
    Wins(u32),
    Draws,
    Loses(u32),
}

impl Prospect {
    /// For the player who moves to a position with this prospect.
    fn before(self) -> Prospect {
        match self {
            Prospect::Wins(moves) => Prospect::Loses(moves + 1),
            Prospect::Draws => Prospect::Draws,
            Prospect::Loses(moves) => Prospect::Wins(moves + 1),
        }
    }

    /// Lower is better.
    fn rank(self) -> (u8, i64) {
        match self {
            Prospect::Wins(moves) => (0, moves.into()),
            Prospect::Draws => (1, 0),
            Prospect::Loses(moves) => (2, -i64::from(moves)),
        }
    }
}

#[derive(Default)]
struct Prospects(FxHashMap<(Identity, Player), Prospect>);

impl Forms {
    /// Each of the player's moves with what it brings them, the best first.
    pub fn ranked_moves(&self, terms: &[Form], player: Player) -> Result<Vec<(Move, Prospect)>> {
        self.prospect(&Form::sum(terms.iter().cloned()), player)?;
        let judged = |chosen: Move| {
            self.prospect(&chosen.result(terms), player.opponent()).map(|after| (chosen, after.before()))
        };
        let mut moves = self.moves_by_part(terms, player)?.into_iter().map(judged).collect::<Result<Vec<_>>>()?;
        moves.sort_by_key(|(_, prospect)| prospect.rank());
        Ok(moves)
    }

    /// For the player to move, by retrograde analysis.
    pub fn prospect(&self, form: &Form, player: Player) -> Result<Prospect> {
        let (engine, key) = (&self.engine, (self.identity(form)?, player));
        if let Some(known) = engine.with_table(|Prospects(known): &mut Prospects| known.get(&key).copied()) {
            return Ok(known);
        }
        let mut turns = IndexMap::<_, (Form, Vec<u32>), FxBuildHasher>::from_iter([(key, (form.clone(), Vec::new()))]);
        // For each turn, how many of its moves are not yet known to lose.
        let mut hopes = Vec::new();
        while let Some((&(_, mover), (form, _))) = turns.get_index_mut(hopes.len()) {
            let options = self.moves(&std::mem::replace(form, Form::ZERO), mover)?;
            if turns.len() > MOST_TURNS {
                return Err(too_many_positions(MOST_TURNS));
            }
            engine.count_position();
            hopes.push(options.len());
            for option in options {
                engine.budget.poll()?;
                let entry = turns.entry((self.identity(&option)?, mover.opponent())).or_insert((option, Vec::new()));
                entry.1.push(hopes.len() as u32 - 1);
            }
        }
        let mut prospects: Vec<Prospect> =
            hopes.iter().map(|&moves| if moves == 0 { Prospect::Loses(0) } else { Prospect::Draws }).collect();
        let mut settled: std::collections::VecDeque<usize> =
            (0..hopes.len()).filter(|&turn| hopes[turn] == 0).collect();
        while let Some(turn) = settled.pop_front() {
            engine.budget.poll()?;
            for earlier in turns[turn].1.iter().map(|&earlier| earlier as usize) {
                hopes[earlier] -= 1;
                if prospects[earlier] == Prospect::Draws
                    && (hopes[earlier] == 0 || matches!(prospects[turn], Prospect::Loses(_)))
                {
                    prospects[earlier] = prospects[turn].before();
                    settled.push_back(earlier);
                }
            }
        }
        engine.with_table(|Prospects(known): &mut Prospects| {
            known.extend(turns.into_keys().zip(prospects.iter().copied()))
        });
        Ok(prospects[0])
    }
}
