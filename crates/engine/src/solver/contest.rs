//! What the search for the winner plays on: large parts by number, and all the small ones as one value.

use cgt_base::error::Result;
use cgt_base::player::Player;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::pruning::LARGEST_VALUED;
use super::ruleset::Valuing;
use super::{Part, Ruleset, Solver};
use crate::short::{Engine, Game};

/// A part that is too large to value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    pub number: u32,
    pub negated: bool,
    /// A guess at how much it favours Left, in half moves, for trying likely moves first.
    pub lead: i16,
}

/// A position: its large parts, and the value of the others.
#[derive(Clone)]
pub struct Pieces {
    pub open: SmallVec<[Piece; 2]>,
    pub valued: Game,
}

/// One term of the sum being searched. It numbers its own pieces.
pub trait Contest {
    fn start(&mut self, engine: &Engine) -> Result<Pieces>;
    fn options(&mut self, piece: u32, player: Player, engine: &Engine) -> Result<Vec<Pieces>>;
}

pub fn contest<R: Ruleset>(rules: R, start: R::State) -> Box<dyn Contest> {
    Box::new(RulesetContest { rules, start, known: Known { states: IndexSet::default(), leads: Vec::new() } })
}

struct RulesetContest<R: Ruleset> {
    rules: R,
    start: R::State,
    known: Known<R>,
}

struct Known<R: Ruleset> {
    states: IndexSet<R::State, FxBuildHasher>,
    leads: Vec<i16>,
}

impl<R: Ruleset> Known<R> {
    fn split(&mut self, rules: &R, solver: &Solver<Valuing<R>>, state: &R::State) -> Result<Pieces> {
        let mut pieces = Pieces { open: SmallVec::new(), valued: Game::ZERO };
        rules.parts(state, &mut |part| {
            match part {
                Part::Open { state, negated } if rules.size(&state) > LARGEST_VALUED => {
                    let piece = self.piece(rules, state, solver.engine)?;
                    pieces.open.push(piece.negated_if(negated));
                }
                part => pieces.valued = solver.engine.add(pieces.valued, Valuing::part_value(solver, &part)?)?,
            }
            Ok(())
        })?;
        Ok(pieces)
    }

    fn piece(&mut self, rules: &R, state: R::State, engine: &Engine) -> Result<Piece> {
        engine.budget.reserve_to_grow::<R::State>(self.states.len(), self.states.capacity())?;
        let number = self.states.get_index_of(&state).unwrap_or(self.states.len());
        if number == self.states.len() {
            self.leads.push(lead(rules, &state, engine)?.clamp(i16::MIN.into(), i16::MAX.into()) as i16);
            self.states.insert(state);
        }
        Ok(Piece { number: number as u32, negated: false, lead: self.leads[number] })
    }
}

/// From the rules' bounds, or else from who has more moves.
fn lead<R: Ruleset>(rules: &R, state: &R::State, engine: &Engine) -> Result<i64> {
    if let Some(bounds) = rules.bounds(state) {
        return Ok(bounds.low + bounds.high);
    }
    let mut lead = 0;
    for player in Player::BOTH {
        rules.options(state, player, &mut |_| engine.budget.poll().map(|()| lead += player.sign()))?;
    }
    Ok(lead)
}

impl Piece {
    pub fn negated_if(self, negate: bool) -> Piece {
        if negate { Piece { negated: !self.negated, lead: self.lead.saturating_neg(), ..self } } else { self }
    }
}

impl<R: Ruleset> Contest for RulesetContest<R> {
    fn start(&mut self, engine: &Engine) -> Result<Pieces> {
        self.known.split(&self.rules, &Valuing::new(&self.rules, engine)?.solver(engine)?, &self.start)
    }

    fn options(&mut self, piece: u32, player: Player, engine: &Engine) -> Result<Vec<Pieces>> {
        let valuing = Valuing::new(&self.rules, engine)?;
        let (rules, solver) = (&self.rules, valuing.solver(engine)?);
        let (state, mut options) = (self.known.states[piece as usize].clone(), Vec::new());
        rules.options(&state, player, &mut |option| {
            engine.descend(|| self.known.split(rules, &solver, &option)).map(|pieces| options.push(pieces))
        })?;
        Ok(options)
    }
}
