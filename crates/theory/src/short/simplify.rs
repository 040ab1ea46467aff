//! From options to a canonical form: drop the dominated ones and bypass the reversible ones.

use cgt_base::error::Result;
use cgt_base::player::Player;
use rustc_hash::FxHashMap;

use super::order::Summary;
use super::stops::{StopKey, at_most_by_stops};
use super::{Engine, Game, Games};

/// Past this many options the mex rule is tried first, since it spares comparing each pair.
const MANY_OPTIONS: usize = 16;

/// A larger table of answers takes longer to empty than a new one takes to make.
const MOST_SPARE_ANSWERS: usize = 64;

/// Whether a player likes a draft at least as much as a game.
pub(super) type Answers = FxHashMap<(Player, Game), bool>;

impl Engine {
    /// The value of the game with these options.
    #[inline(always)]
    pub fn game(&self, mut options: [Games; 2]) -> Result<Game> {
        self.simplify(&mut options)
    }

    /// As `game`, but it borrows the options to save a copy, and may drop some of them.
    pub fn simplify(&self, options: &mut [Games; 2]) -> Result<Game> {
        let keys = self.stop_keys_from(options);
        // A side with no options has an inexact key that says all there is to say.
        let are_exact = Player::BOTH
            .iter()
            .all(|&player| keys[player].is_exact() || options[player].is_empty());
        if are_exact && keys[0] < keys[1] {
            let find =
                || Ok(self.by_simplicity_rule(options)?.expect("a number fits between the stops"));
            return self.between(Some(keys), find);
        }
        if !are_exact && let Some(number) = self.by_simplicity_rule(options)? {
            return Ok(number);
        }
        // Only a game whose stops are one number can be that number plus a nimber.
        let may_be_tepid = !are_exact || StopKey::are_level(keys);
        if may_be_tepid
            && options[0].len().max(options[1].len()) > MANY_OPTIONS
            && let Some(game) = self.by_mex_rule(options)?
        {
            return Ok(game);
        }
        self.drop_dominated(&mut options[0], Player::Left)?;
        self.drop_dominated(&mut options[1], Player::Right)?;
        match self.find(options) {
            Some(game) => Ok(game),
            None => self.simplify_undominated(options, keys, may_be_tepid),
        }
    }

    /// For a game that is no number, and that is not stored with these options.
    #[inline(never)]
    fn simplify_undominated(
        &self,
        options: &[Games; 2],
        stops: [StopKey; 2],
        may_be_tepid: bool,
    ) -> Result<Game> {
        // This comes first, since a nimber may have too many options to look for a reversal among.
        if may_be_tepid && let Some(game) = self.by_mex_rule(options)? {
            return self.file_under_its_options(game);
        }
        let summary = Summary { stops, bearings: self.bearings_from(options) };
        let mut draft = Draft { engine: self, options, summary, known: self.spare_answers.take() };
        let mut canonical = [Games::new(), Games::new()];
        let is_changed = draft.bypass_reversible(Player::Left, &mut canonical[0])?
            | draft.bypass_reversible(Player::Right, &mut canonical[1])?;
        if draft.known.capacity() <= MOST_SPARE_ANSWERS {
            draft.known.clear();
            self.spare_answers.set(draft.known);
        }
        if is_changed && let Some(game) = self.find(&canonical) {
            return Ok(game);
        }
        if may_be_tepid && let Some(game) = self.recognise_number_up_star(&canonical)? {
            return self.file_under_its_options(game);
        }
        self.intern_new(&canonical, summary)
    }

    /// The value of a game with one option for each player.
    pub fn pair(&self, left: Game, right: Game) -> Result<Game> {
        self.game([Games::from_slice(&[left]), Games::from_slice(&[right])])
    }
}

/// A game that is no number and has no handle yet.
struct Draft<'a> {
    engine: &'a Engine,
    options: &'a [Games; 2],
    summary: Summary,
    known: Answers,
}

impl Draft<'_> {
    /// Puts the player's canonical options in `kept`, and gives whether any was reversible.
    #[inline(always)]
    fn bypass_reversible(&mut self, player: Player, kept: &mut Games) -> Result<bool> {
        let (mut bypassed, mut is_changed) = (rustc_hash::FxHashSet::default(), false);
        let (mut given, mut uncovered) = (self.options[player].iter().copied(), Games::new());
        while let Some(option) = uncovered.pop().or_else(|| given.next()) {
            match self.reversing_reply(player, option)? {
                Some(reply) => {
                    // Only replies with several options could multiply the work if met again.
                    let options = self.engine.options(reply, player)?;
                    if options.len() < 2 || bypassed.insert(reply) {
                        options.for_each(|option| uncovered.push(option));
                    }
                    is_changed = true;
                }
                None => kept.push(option),
            }
        }
        if is_changed {
            self.engine.drop_dominated(kept, player)?;
        }
        Ok(is_changed)
    }

    #[inline(always)]
    fn reversing_reply(&mut self, player: Player, option: Game) -> Result<Option<Game>> {
        self.engine.budget.poll()?;
        for reply in self.engine.options(option, player.opponent())? {
            if self.is_as_good_for(player, reply)? {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    /// Whether the player likes the draft at least as much as `rival`.
    #[inline(always)]
    fn is_as_good_for(&mut self, player: Player, rival: Game) -> Result<bool> {
        let other = self.engine.node(rival).summary();
        let (low, high) = player.pick((other, self.summary), (self.summary, other));
        match low.is_at_most(high) {
            Some(holds) if StopKey::all_exact(low.stops, high.stops) => Ok(holds),
            _ => self.is_as_good_by_play(player, rival),
        }
    }

    fn is_as_good_by_play(&mut self, player: Player, rival: Game) -> Result<bool> {
        let engine = self.engine;
        if !StopKey::all_exact(self.summary.stops, engine.node(rival).stop_keys())
            && let Some(holds) = self.by_stops(player, rival)?
        {
            return Ok(holds);
        }
        if let Some(&holds) = self.known.get(&(player, rival)) {
            return Ok(holds);
        }
        let holds = engine.descend(|| {
            for &option in &self.options[player.opponent()] {
                if engine.as_good_for(player, rival, option)? {
                    return Ok(false);
                }
            }
            for option in engine.options(rival, player)? {
                if self.is_as_good_for(player.opponent(), option)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })?;
        self.known.insert((player, rival), holds);
        Ok(holds)
    }

    #[cold]
    fn by_stops(&self, player: Player, rival: Game) -> Result<Option<bool>> {
        let own = Player::try_both(|side| self.engine.stop_from(&self.options[side], side))?;
        let other = self.engine.stops(rival)?.map(Some);
        let (low, high) = player.pick((&other, &own), (&own, &other));
        Ok(at_most_by_stops(low, high))
    }
}
