//! From options to a canonical form: drop the dominated ones and bypass the reversible ones.

use cgt_base::error::Result;
use cgt_base::player::Player;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::order::Summary;
use super::stops::{StopKey, at_most_by_stops};
use super::{Engine, Game, Games};

/// Up to this many options, ranking them costs more than it saves.
const FEW_OPTIONS: usize = 4;

/// An option, and a number that is never less for one that its player likes better.
#[derive(Clone, Copy)]
struct Ranked {
    game: Game,
    summary: Summary,
    rank: i64,
}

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
        if may_be_tepid && let Some(game) = self.by_mex_rule(options)? {
            return Ok(game);
        }
        for player in Player::BOTH {
            self.drop_dominated(&mut options[player], player)?;
        }
        if let Some(game) = self.find(options)? {
            return Ok(game);
        }
        let summary = Summary { stops: keys, bearings: self.bearings_from(options) };
        let mut draft = Draft { engine: self, options, summary, known: FxHashMap::default() };
        let mut canonical = [Games::new(), Games::new()];
        for player in Player::BOTH {
            draft.bypass_reversible(player, &mut canonical[player])?;
        }
        if may_be_tepid && let Some(game) = self.recognise_number_up_star(&canonical)? {
            return Ok(game);
        }
        self.intern(&canonical)
    }

    /// The value of a game with one option for each player.
    pub fn pair(&self, left: Game, right: Game) -> Result<Game> {
        self.game([Games::from_slice(&[left]), Games::from_slice(&[right])])
    }

    /// Keeps the options that no other option beats or equals for the player.
    #[inline]
    pub fn drop_dominated(&self, options: &mut Games, player: Player) -> Result<()> {
        match (options.len(), player) {
            (0 | 1, _) => Ok(()),
            (2..=FEW_OPTIONS, _) => self.keep_the_best_of_few(options, player),
            (_, Player::Left) => self.keep_the_best::<true>(options),
            (_, Player::Right) => self.keep_the_best::<false>(options),
        }
    }

    #[inline(never)]
    fn keep_the_best_of_few(&self, options: &mut Games, player: Player) -> Result<()> {
        let (slots, mut kept) = (&mut options[..], 1);
        for next in 1..slots.len() {
            let option = slots[next];
            if self.has_one_as_good(&slots[..kept], option, player)? {
                continue;
            }
            for slot in 0..std::mem::take(&mut kept) {
                if !self.as_good_for(player, option, slots[slot])? {
                    slots[kept] = slots[slot];
                    kept += 1;
                }
            }
            slots[kept] = option;
            kept += 1;
        }
        options.truncate(kept);
        Ok(())
    }

    /// It takes the options from the highest rank down, and each strikes out those that it is seen
    /// at a glance to dominate. That is most of them, so they need no sorting.
    #[inline(never)]
    fn keep_the_best<const IS_FOR_LEFT: bool>(&self, options: &mut Games) -> Result<()> {
        let player = Player::Right.swapped_if(IS_FOR_LEFT);
        let mut waiting = SmallVec::<[Ranked; 32]>::with_capacity(options.len());
        // Many options are equal, and a small table finds most of the repeats.
        let mut seen = [u32::MAX; 32];
        for &game in &options[..] {
            if std::mem::replace(
                &mut seen[(game.0.wrapping_mul(0x9e37_79b9) >> 27) as usize],
                game.0,
            ) == game.0
            {
                continue;
            }
            let summary = self.node(game).summary();
            waiting.push(Ranked { game, summary, rank: summary.rank() * player.sign() });
        }
        let (mut waiting, slots) = (&mut waiting[..], &mut options[..]);
        // The kept options from `tied` on have the rank `lowest`.
        let (mut kept, mut tied, mut lowest) = (0, 0, i64::MAX);
        while !waiting.is_empty() {
            self.budget.poll()?;
            let highest = (1..waiting.len()).fold((0, waiting[0].rank), |(best, rank), at| {
                std::hint::select_unpredictable(
                    waiting[at].rank > rank,
                    (at, waiting[at].rank),
                    (best, rank),
                )
            });
            let (best, mut left_over) = (waiting[highest.0], 0);
            for at in 0..waiting.len() {
                let other = waiting[at];
                let (low, high) = player.pick((other, best), (best, other));
                waiting[left_over] = other;
                left_over += usize::from(
                    (other.game != best.game) & !low.summary.proves_at_most(high.summary),
                );
            }
            waiting = &mut waiting[..left_over];
            if self.has_one_as_good(&slots[..kept], best.game, player)? {
                continue;
            }
            // It can dominate only an option of its own rank.
            if best.rank < lowest {
                (tied, lowest) = (kept, best.rank);
            }
            for slot in tied..std::mem::replace(&mut kept, tied) {
                if !self.as_good_for(player, best.game, slots[slot])? {
                    slots[kept] = slots[slot];
                    kept += 1;
                }
            }
            slots[kept] = best.game;
            kept += 1;
        }
        options.truncate(kept);
        Ok(())
    }

    #[inline(always)]
    fn has_one_as_good(&self, rivals: &[Game], option: Game, player: Player) -> Result<bool> {
        for &rival in rivals {
            if self.as_good_for(player, rival, option)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// A game that is no number and has no handle yet.
struct Draft<'a> {
    engine: &'a Engine,
    options: &'a [Games; 2],
    summary: Summary,
    known: FxHashMap<(Player, Game), bool>,
}

impl Draft<'_> {
    /// Puts the player's canonical options in `kept`.
    fn bypass_reversible(&mut self, player: Player, kept: &mut Games) -> Result<()> {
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
        Ok(())
    }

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
    fn is_as_good_for(&mut self, player: Player, rival: Game) -> Result<bool> {
        let other = self.engine.node(rival).summary();
        let (low, high) = player.pick((other, self.summary), (self.summary, other));
        if !StopKey::all_exact(low.stops, high.stops) {
            if let Some(holds) = self.by_stops(player, rival)? {
                return Ok(holds);
            }
        } else if let Some(holds) = low.is_at_most(high) {
            return Ok(holds);
        }
        if let Some(&holds) = self.known.get(&(player, rival)) {
            return Ok(holds);
        }
        let engine = self.engine;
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
