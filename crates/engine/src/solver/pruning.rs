//! Proving an option dominated without finding its value.
//!
//! X ≤ K just when Left, moving first, loses X - K, and a search for that winner sees a tiny part of X's tree. Where the
//! rules bound a position's value, nearly all options fall to such a test, and only the rest are valued.

use cgt_base::error::Result;
use cgt_base::player::Player;
use smallvec::SmallVec;

use super::ruleset::Valuing;
use super::verdicts::{Verdict, implied};
use super::{Bounds, Part, Ruleset, Solver};
use crate::short::{Engine, Game, Games};

/// Parts up to this size recur so often that their values repay the cost.
pub const LARGEST_VALUED: usize = 8;

/// The likeliest moves in the position are tried before any move in the game that it is compared with.
const MOVES_TRIED_FIRST: usize = 3;

/// How often a state of this size is compared before it is valued, which answers every later question.
fn patience(size: usize) -> usize {
    size.saturating_pow(3) / 512
}

/// A position: its largest part if that has no value yet, with whether it is negated, and the value of the rest.
struct Split<S> {
    open: Option<(S, bool)>,
    valued: Game,
}

/// `None` if the rules give no bounds.
pub fn wins_moving_first<R: Ruleset>(
    engine: &Engine,
    rules: &R,
    state: &R::State,
    player: Player,
) -> Result<Option<bool>> {
    if rules.bounds(state).is_none() {
        return Ok(None);
    }
    let valuing = Valuing::new(rules, engine)?;
    let pruner = Pruner(&valuing.solver(engine)?);
    pruner.wins(&pruner.split(state)?, Game::ZERO, player).map(Some)
}

pub struct Pruner<'a, R: Ruleset>(pub &'a Solver<'a, Valuing<R>>);

impl<R: Ruleset> Pruner<'_, R> {
    /// The values of the player's options, without most of the dominated ones.
    pub fn options(&self, state: &R::State, player: Player) -> Result<Games> {
        let (engine, rules) = (self.0.engine, &self.0.problem.rules);
        let (mut kept, mut doubtful) = (Games::new(), Vec::new());
        rules.options(state, player, &mut |option| {
            match self.split(&option)? {
                Split { open: None, valued } => kept.push(valued),
                split => doubtful.push((rules.bounds(&option).map_or(0, |bounds| bounds.rank(player)), split)),
            }
            Ok(())
        })?;
        doubtful.sort_by_key(|(rank, _)| *rank);
        engine.drop_dominated(&mut kept, player)?;
        'options: for (_, option) in doubtful {
            for index in 0..kept.len() {
                if !self.wins(&option, kept[index], player)? {
                    kept.swap(0, index);
                    continue 'options;
                }
            }
            kept.push(self.value(option)?);
            engine.drop_dominated(&mut kept, player)?;
        }
        Ok(kept)
    }

    fn value(&self, split: Split<R::State>) -> Result<Game> {
        let Some((state, negated)) = split.open else { return Ok(split.valued) };
        self.0.engine.add(split.valued, Valuing::part_value(self.0, &Part::Open { state, negated })?)
    }

    fn split(&self, state: &R::State) -> Result<Split<R::State>> {
        let (engine, rules) = (self.0.engine, &self.0.problem.rules);
        let mut split = Split { open: None, valued: Game::ZERO };
        engine.budget.poll()?;
        rules.parts(state, &mut |mut part| {
            if let Part::Open { state, negated } = &mut part
                && rules.size(state) > LARGEST_VALUED
                && self.0.known(state).is_none()
            {
                match &mut split.open {
                    None => {
                        split.open = Some((state.clone(), *negated));
                        return Ok(());
                    }
                    Some((largest, _)) if rules.size(largest) >= rules.size(state) => {}
                    Some(smaller) => (*state, *negated) = std::mem::replace(smaller, (state.clone(), *negated)),
                }
            }
            split.valued = engine.add(split.valued, Valuing::part_value(self.0, &part)?)?;
            Ok(())
        })?;
        Ok(split)
    }

    /// Whether the player, moving first, wins the position minus `rival`.
    fn wins(&self, position: &Split<R::State>, rival: Game, player: Player) -> Result<bool> {
        let engine = self.0.engine;
        let Some((state, negated)) = &position.open else {
            return Ok(!engine.as_good_for(player, rival, position.valued)?);
        };
        let rival = engine.negate_if(*negated, engine.subtract(rival, position.valued)?)?;
        self.part_wins(state, rival, player.swapped_if(*negated))
    }

    fn part_wins(&self, state: &R::State, rival: Game, player: Player) -> Result<bool> {
        let (engine, Valuing { rules, verdicts }) = (self.0.engine, self.0.problem);
        if let Some(wins) = rules.bounds(state).and_then(|bounds| bounds.verdict(rival, player, engine)) {
            return Ok(wins);
        }
        let earlier = verdicts.about(state);
        if let Some(wins) = implied(&earlier, rival, player, engine)? {
            return Ok(wins);
        }
        if earlier.len() > patience(rules.size(state)) {
            return Ok(!engine.as_good_for(player, rival, self.0.solve(state)?)?);
        }
        let wins = engine.descend(|| self.search(state, rival, player))?;
        verdicts.record(state, Verdict { rival, player, wins }, engine);
        Ok(wins)
    }

    fn search(&self, state: &R::State, rival: Game, player: Player) -> Result<bool> {
        let (engine, rules, opponent) = (self.0.engine, &self.0.problem.rules, player.opponent());
        let (mut doubtful, mut is_won) = (SmallVec::<[(i64, R::State); 32]>::new(), false);
        rules.options(state, player, &mut |option| {
            let bounds = if is_won { None } else { rules.bounds(&option) };
            match bounds.and_then(|bounds| bounds.verdict(rival, opponent, engine)) {
                Some(opponent_wins) => is_won = !opponent_wins,
                None if is_won => {}
                None => doubtful.push((bounds.map_or(0, |bounds| bounds.rank(player)), option)),
            }
            engine.budget.poll()
        })?;
        if is_won {
            return Ok(true);
        }
        doubtful.sort_unstable_by_key(|(rank, _)| *rank);
        let any_wins = |options: &[(i64, R::State)]| -> Result<bool> {
            for (_, option) in options {
                if !self.wins(&self.split(option)?, rival, opponent)? {
                    return Ok(true);
                }
            }
            Ok(false)
        };
        let (likely, unlikely) = doubtful.split_at(doubtful.len().min(MOVES_TRIED_FIRST));
        if any_wins(likely)? {
            return Ok(true);
        }
        // A move in a number is the last resort.
        let is_number = engine.is_number(rival);
        if is_number && any_wins(unlikely)? {
            return Ok(true);
        }
        for option in engine.options(rival, opponent)? {
            if !self.part_wins(state, option, opponent)? {
                return Ok(true);
            }
        }
        Ok(!is_number && any_wins(unlikely)?)
    }
}

impl Bounds {
    /// Lower for positions that the player likes better.
    fn rank(self, player: Player) -> i64 {
        -player.sign() * (self.low + self.high)
    }

    /// Whether the player, moving first, wins a game within these bounds minus `rival`, if that is certain.
    #[inline]
    fn verdict(self, rival: Game, player: Player, engine: &Engine) -> Option<bool> {
        let (worst, best) = player.pick((self.low, self.high), (self.high, self.low));
        if !engine.as_good_as_integer_for(player, rival, worst)? {
            return Some(true);
        }
        engine.as_good_as_integer_for(player, rival, best)?.then_some(false)
    }
}
