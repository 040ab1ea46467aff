//! Proving an option dominated without finding its value.
//!
//! X ≤ K just when Left, moving first, loses X - K, and a search for that winner sees a tiny part of X's tree. Where the
//! rules bound a position's value, nearly all options fall to such a test, and only the rest are valued.

use cgt_base::error::Result;
use cgt_base::player::Player;

use super::value::ValueSearch;
use super::verdicts::{Verdict, implied};
use super::winner::{Ranked, SearchSpace, wins};
use crate::form::Forms;
use crate::ruleset::{After, Bounds, Part, Ruleset, Search};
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

/// Asks whether this player wins moving first. There is no answer if the rules give no bounds.
pub struct WinsWithinBounds(pub Player);

impl Search for WinsWithinBounds {
    type Output = Option<bool>;

    fn run<R: Ruleset>(self, rules: &R, state: &R::State, forms: &Forms) -> Result<Option<bool>> {
        if rules.bounds(state).is_none() {
            return Ok(None);
        }
        let mut pruner = Pruner(&ValueSearch::new(rules, forms)?);
        pruner.beats(&pruner.split(After::State(state.clone()))?, Game::ZERO, self.0).map(Some)
    }
}

pub(super) struct Pruner<'a, R: Ruleset>(pub &'a ValueSearch<'a, R>);

impl<R: Ruleset> Pruner<'_, R> {
    /// The values of the player's options, without most of the dominated ones.
    pub fn options(&mut self, state: &R::State, player: Player) -> Result<Games> {
        let ValueSearch { engine, rules, forms, .. } = *self.0;
        let (mut kept, mut doubtful) = (Games::new(), Vec::new());
        rules.moves(state, player, forms, &mut |after| {
            let rank = self.bounds(&after).map_or(0, |bounds| bounds.rank(player));
            match self.split(after)? {
                Split { open: None, valued } => kept.push(valued),
                split => doubtful.push((rank, split)),
            }
            Ok(())
        })?;
        doubtful.sort_by_key(|(rank, _)| *rank);
        engine.drop_dominated(&mut kept, player)?;
        'options: for (_, option) in doubtful {
            for index in 0..kept.len() {
                if !self.beats(&option, kept[index], player)? {
                    kept.swap(0, index);
                    continue 'options;
                }
            }
            kept.push(self.value(option)?);
            engine.drop_dominated(&mut kept, player)?;
        }
        Ok(kept)
    }

    #[inline]
    fn bounds(&self, after: &After<R::State>) -> Option<Bounds> {
        if let After::State(state) = after { self.0.rules.bounds(state) } else { None }
    }

    fn value(&self, split: Split<R::State>) -> Result<Game> {
        let Some((state, negated)) = split.open else { return Ok(split.valued) };
        self.0.engine.add(split.valued, self.0.part_value(&Part::Open { state, negated })?)
    }

    fn split(&self, after: After<R::State>) -> Result<Split<R::State>> {
        let ValueSearch { engine, rules, findings, .. } = self.0;
        let mut split = Split { open: None, valued: Game::ZERO };
        self.0.parts_after(after, &mut |mut part| {
            if let Part::Open { state, negated } = &mut part
                && rules.size(state) > LARGEST_VALUED
                && findings.values.known(state).is_none()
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
            split.valued = engine.add(split.valued, self.0.part_value(&part)?)?;
            Ok(())
        })?;
        Ok(split)
    }

    /// Whether the player, moving first, wins the position minus `rival`.
    fn beats(&mut self, position: &Split<R::State>, rival: Game, player: Player) -> Result<bool> {
        let (node, mover) = self.difference(position, rival, player)?;
        wins(self, node, mover, self.0.engine)
    }

    /// The position minus `rival`, turned so that its part is not negated, and who then moves in the player's place.
    #[inline]
    fn difference(
        &self,
        position: &Split<R::State>,
        rival: Game,
        player: Player,
    ) -> Result<(Difference<R::State>, Player)> {
        let engine = self.0.engine;
        let Some((state, negated)) = &position.open else {
            return Ok((Difference::Valued(position.valued, rival), player));
        };
        let rival = engine.negate_if(*negated, engine.subtract(rival, position.valued)?)?;
        Ok((Difference::Open(state.clone(), rival), player.swapped_if(*negated)))
    }
}

/// A part or a value, minus a rival.
pub(super) enum Difference<S> {
    Open(S, Game),
    Valued(Game, Game),
}

/// A move in a difference, with the other side as it was.
pub(super) enum Step<S> {
    InPart(After<S>, Game),
    InRival(S, Game),
}

impl<R: Ruleset> SearchSpace for Pruner<'_, R> {
    type Node = Difference<R::State>;
    type Option = Step<R::State>;

    #[inline]
    fn settled(&mut self, node: &Self::Node, player: Player) -> Result<Option<bool>> {
        let ValueSearch { engine, rules, findings, .. } = self.0;
        let (state, rival) = match node {
            Difference::Valued(value, rival) => return Ok(Some(!engine.as_good_for(player, *rival, *value)?)),
            Difference::Open(state, rival) => (state, *rival),
        };
        if let Some(wins) = rules.bounds(state).and_then(|bounds| bounds.verdict(rival, player, engine)) {
            return Ok(Some(wins));
        }
        let earlier = findings.verdicts.about(state);
        match implied(&earlier, rival, player, engine)? {
            None if earlier.len() > patience(rules.size(state)) => {
                Ok(Some(!engine.as_good_for(player, rival, self.0.solve(state)?)?))
            }
            verdict => Ok(verdict),
        }
    }

    #[inline]
    fn list_options(&mut self, node: &Self::Node, player: Player, options: &mut Ranked<Self::Option>) -> Result<bool> {
        let ValueSearch { engine, rules, forms, .. } = *self.0;
        let (Difference::Open(state, rival), mut is_won) = (node, false) else { return Ok(false) };
        rules.moves(state, player, forms, &mut |after| {
            let bounds = if is_won { None } else { self.bounds(&after) };
            match bounds.and_then(|bounds| bounds.verdict(*rival, player.opponent(), engine)) {
                Some(opponent_wins) => is_won = !opponent_wins,
                None if is_won => {}
                None => options.push((bounds.map_or(0, |bounds| bounds.rank(player)), Step::InPart(after, *rival))),
            }
            engine.budget.poll()
        })?;
        if !is_won {
            options.sort_unstable_by_key(|(rank, _)| *rank);
            // A move in a number is the last resort.
            let place = if engine.is_number(*rival) { options.len() } else { options.len().min(MOVES_TRIED_FIRST) };
            for (index, option) in engine.options(*rival, player.opponent())?.enumerate() {
                options.insert(place + index, (0, Step::InRival(state.clone(), option)));
            }
        }
        Ok(is_won)
    }

    #[inline]
    fn follow(&mut self, option: Self::Option, player: Player) -> Result<(Self::Node, Player)> {
        match option {
            Step::InPart(after, rival) => self.difference(&self.split(after)?, rival, player.opponent()),
            Step::InRival(state, rival) => Ok((Difference::Open(state, rival), player.opponent())),
        }
    }

    fn record(&mut self, node: Self::Node, player: Player, wins: bool) -> Result<()> {
        if let Difference::Open(state, rival) = node {
            self.0.findings.verdicts.record(&state, Verdict { rival, player, wins }, self.0.engine);
        }
        Ok(())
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
