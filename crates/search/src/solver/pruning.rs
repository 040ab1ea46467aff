//! Values of rules that give margins, where a search for a winner costs far less than a value.
//!
//! A large position often has a simple value, which a few such searches can find and confirm.
//! Failing that, nearly all options are proved dominated: X ≤ K just when Left, moving first, loses
//! X - K. Only the rest are valued.

use cgt_base::error::Result;
use cgt_base::player::Player;
use cgt_theory::num::Dyadic;
use cgt_theory::short::{Game, Games};

use super::sum::Sum;
use super::value::Searcher;
use super::winner::Expected;
use super::{Bounds, State};

/// Up to this size a value costs little more than the searches that would confirm a guess.
const LARGEST_UNGUESSED: usize = 24;

/// A stop that is finer than this is not looked for.
const FINEST_STOP: usize = 3;

impl<S: State> Searcher<'_, S> {
    pub(super) fn value_by_pruning(&self, state: &S, bounds: &dyn Bounds<S>) -> Result<Game> {
        // Step 1. Guess a simple value, and confirm it.
        if self.rules.size(state) > LARGEST_UNGUESSED
            && let Some(value) = self.simple_value(state, bounds)?
        {
            return Ok(value);
        }
        // Step 2. Value only the options that are not proved dominated.
        self.engine
            .game(Player::try_both(|player| self.undominated_options(state, player, bounds))?)
    }

    /// Whether the player, moving first, wins the sum minus `rival`. Most often they do not.
    fn beats(&self, sum: &Sum<S>, rival: Game, player: Player) -> Result<bool> {
        let difference = Sum { rest: self.engine.subtract(sum.rest, rival)?, ..sum.clone() };
        self.wins(&difference, player, Expected::Loss)
    }

    /// The values of the player's options, without most of the dominated ones.
    fn undominated_options(
        &self,
        state: &S,
        player: Player,
        bounds: &dyn Bounds<S>,
    ) -> Result<Games> {
        let engine = self.engine;
        let (mut kept, mut doubtful) = (Games::new(), Vec::new());
        let is_valued =
            |(part, _): &(S, bool)| self.values.known(&bounds.representative(part).0).is_some();
        self.rules.moves(state, player, self.context, &mut |next| {
            let mut option = Sum::of(Game::ZERO);
            self.add_parts(&mut option, &next, false)?;
            if option.open.iter().all(is_valued) {
                kept.push(self.value_of(&option, bounds)?);
            } else {
                doubtful.push((-bounds.promise(state, &next, player).score, option));
            }
            Ok(())
        })?;
        doubtful.sort_by_key(|(rank, _)| *rank);
        engine.drop_dominated(&mut kept, player)?;
        'options: for (_, option) in doubtful {
            for index in 0..kept.len() {
                if !self.beats(&option, kept[index], player)? {
                    // An option that dominates one is likely to dominate the next.
                    kept.swap(0, index);
                    continue 'options;
                }
            }
            kept.push(self.value_of(&option, bounds)?);
            engine.drop_dominated(&mut kept, player)?;
        }
        Ok(kept)
    }

    fn value_of(&self, sum: &Sum<S>, bounds: &dyn Bounds<S>) -> Result<Game> {
        let engine = self.engine;
        sum.open.iter().try_fold(sum.rest, |total, (state, negated)| {
            let (image, is_negative) = bounds.representative(state);
            engine.add(total, engine.negate_if(*negated != is_negative, self.solve(&image)?)?)
        })
    }

    /// The value, if it is a number, a number plus star, or a switch whose options are such. Each
    /// guess is confirmed by two losses, so a wrong one costs only time.
    fn simple_value(&self, state: &S, bounds: &dyn Bounds<S>) -> Result<Option<Game>> {
        let engine = self.engine;
        let mut sum = Sum::of(Game::ZERO);
        sum.open.push((state.clone(), false));
        let equals = |guess: Game| {
            Ok(!self.beats(&sum, guess, Player::Left)?
                && !self.beats(&sum, guess, Player::Right)?)
        };
        let Some(left) = self.likely_stop(&sum, Player::Left, bounds)? else { return Ok(None) };
        let Some(right) = self.likely_stop(&sum, Player::Right, bounds)? else { return Ok(None) };
        let option = |(number, wins_there): &(Dyadic, bool)| {
            let number = engine.number(number.clone())?;
            if *wins_there { Ok(number) } else { engine.add(number, engine.star()?) }
        };
        let guess = if left.0 == right.0 && !left.1 && !right.1 {
            engine.number(left.0)?
        } else {
            engine.pair(option(&left)?, option(&right)?)?
        };
        equals(guess).map(|is_right: bool| is_right.then_some(guess))
    }

    /// The simplest number near which the player, moving first, stops beating numbers, and whether
    /// they beat that one.
    fn likely_stop(
        &self,
        sum: &Sum<S>,
        player: Player,
        bounds: &dyn Bounds<S>,
    ) -> Result<Option<(Dyadic, bool)>> {
        let (state, unit) = (&sum.open[0].0, 1 << FINEST_STOP);
        let number = |eighths: i64| Dyadic::new((eighths * player.sign()).into(), FINEST_STOP);
        let beats = |eighths: i64| self.beats(sum, self.engine.number(number(eighths))?, player);
        let (own, theirs) =
            (bounds.margins(state, player), bounds.margins(state, player.opponent()));
        let mut low = (own.moving_first - theirs.moving_second).div_euclid(2) * unit;
        if beats(low)? {
            while beats(low + unit)? {
                low += unit;
            }
        } else {
            low -= unit;
            while !beats(low)? {
                low -= unit;
            }
        }
        // The player beats `low` and not `low + width`. The stop is most likely at one of these
        // ends.
        let mut width = unit;
        while width > 1 {
            if !beats(low + 1)? {
                return Ok(Some((number(low), true)));
            } else if beats(low + width - 1)? {
                return Ok(Some((number(low + width), false)));
            }
            width /= 2;
            low += if beats(low + width)? { width } else { 0 };
        }
        Ok(None)
    }
}
