//! Who wins a sum, found without its value: one winning move is enough, so most of the tree is never seen.

use cgt_base::error::Result;
use cgt_base::player::Player;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Contest, Piece, Pieces};
use crate::short::{Engine, Game};

/// The pieces in order, each with the index of its contest, and the value of everything else.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Sum {
    open: SmallVec<[(u32, Piece); 2]>,
    valued: Game,
}

/// It keeps what it has settled, so a search that was cut short goes on from there.
pub struct WinnerSearch<'a> {
    engine: &'a Engine,
    /// Each with whether it is subtracted.
    contests: Vec<(Box<dyn Contest + 'a>, bool)>,
    valued: Game,
    settled: FxHashMap<(Sum, Player), bool>,
}

impl<'a> WinnerSearch<'a> {
    pub fn new(engine: &'a Engine, contests: Vec<(Box<dyn Contest + 'a>, bool)>, valued: Game) -> WinnerSearch<'a> {
        WinnerSearch { engine, contests, valued, settled: FxHashMap::default() }
    }

    pub fn wins_moving_first(&mut self, player: Player) -> Result<bool> {
        let mut start = Sum { open: SmallVec::new(), valued: self.valued };
        for index in 0..self.contests.len() {
            let (contest, negated) = &mut self.contests[index];
            let (pieces, negated) = (contest.start(self.engine)?, *negated);
            start = self.joined(start, index as u32, pieces, negated)?;
        }
        self.wins(start, player)
    }

    fn joined(&self, mut sum: Sum, contest: u32, pieces: Pieces, negated: bool) -> Result<Sum> {
        sum.valued = self.engine.add(sum.valued, self.engine.negate_if(negated, pieces.valued)?)?;
        for piece in pieces.open {
            match sum.open.iter().position(|&other| other == (contest, piece.negated_if(!negated))) {
                Some(mirror) => drop(sum.open.remove(mirror)),
                None => sum.open.push((contest, piece.negated_if(negated))),
            }
        }
        sum.open.sort_unstable();
        Ok(sum)
    }

    fn known(&self, key: &(Sum, Player)) -> Result<Option<bool>> {
        if key.0.open.is_empty() {
            return Ok(Some(!self.engine.as_good_for(key.1, Game::ZERO, key.0.valued)?));
        }
        Ok(self.settled.get(key).copied())
    }

    fn wins(&mut self, sum: Sum, player: Player) -> Result<bool> {
        let (key, engine) = ((sum, player), self.engine);
        if let Some(known) = self.known(&key)? {
            return Ok(known);
        }
        let wins = engine.descend(|| {
            let mut unsettled = Vec::new();
            for option in self.options(&key.0, player)? {
                let reply = (option, player.opponent());
                match self.known(&reply)? {
                    Some(false) => return Ok(true),
                    Some(true) => {}
                    None => unsettled.push((-player.sign() * self.lead(&reply.0), reply.0)),
                }
            }
            unsettled.sort_by_key(|(rank, _)| *rank);
            for (_, option) in unsettled {
                if !self.wins(option, player.opponent())? {
                    return Ok(true);
                }
            }
            Ok(false)
        })?;
        engine.budget.reserve_to_grow::<((Sum, Player), bool)>(self.settled.len(), self.settled.capacity())?;
        engine.count_position();
        self.settled.insert(key, wins);
        Ok(wins)
    }

    fn options(&mut self, sum: &Sum, player: Player) -> Result<Vec<Sum>> {
        let mut options = Vec::new();
        for (index, &(contest, piece)) in
            sum.open.iter().enumerate().filter(|&(index, open)| index == 0 || sum.open[index - 1] != *open)
        {
            let mut others = sum.clone();
            others.open.remove(index);
            let mover = player.swapped_if(piece.negated);
            for pieces in self.contests[contest as usize].0.options(piece.number, mover, self.engine)? {
                options.push(self.joined(others.clone(), contest, pieces, piece.negated)?);
            }
        }
        options.extend(self.engine.options(sum.valued, player)?.map(|valued| Sum { open: sum.open.clone(), valued }));
        Ok(options)
    }

    /// In eighths of a move.
    fn lead(&self, sum: &Sum) -> i64 {
        self.engine.rough_middle(sum.valued, 3)
            + sum.open.iter().map(|(_, piece)| 4 * i64::from(piece.lead)).sum::<i64>()
    }
}
