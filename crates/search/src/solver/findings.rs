//! What the search for a winner keeps in the transposition table.
//!
//! A sum is filed under its parts, and the value of its rest is kept in the entry. If Left wins
//! beside the rest R, she wins beside any game that is at least R. If she loses, she loses beside
//! any that is at most R. One entry therefore answers many questions.

use cgt_base::error::Result;
use cgt_base::fingerprint::Key;
use cgt_base::player::Player;
use cgt_theory::short::Game;

use super::State;
use super::sum::Sum;
use super::value::Searcher;

/// The number of a move that has none.
pub(super) const NO_MOVE: u8 = u8::MAX;

/// A winning move is kept if it took this many positions to prove.
const LEAST_EFFORT_FOR_A_MOVE: u64 = 3;

/// A sum as the table knows it, turned so that Left is to move.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// Of all but the rest.
    key: Key,
    rest: Game,
}

/// The kinds of entry. Those of one sum lie in one bucket.
#[derive(Clone, Copy)]
enum Finding {
    /// A rest beside which Left wins.
    Win,
    Loss,
    /// The move that won last, which may well win beside another rest.
    Move,
}

impl Slot {
    #[inline(always)]
    fn key_of(self, finding: Finding) -> Key {
        Key(self.key.0, self.key.1 ^ (finding as u64) << 62)
    }

    /// Of the whole sum.
    #[inline]
    pub fn whole_key(self) -> Key {
        self.key.then(&u64::from(self.rest.address()))
    }

    /// For a move to this sum, in rules that do not number their moves.
    #[inline]
    pub fn number(self) -> u8 {
        self.key.1 as u8
    }
}

impl<S: State> Searcher<'_, S> {
    /// The same for a sum with Left to move and its negative with Right to move.
    pub(super) fn slot_of(&self, sum: &Sum<S>, player: Player) -> Result<Slot> {
        let engine = self.engine;
        let is_turned = player == Player::Right;
        let mut key = self.salt;
        for (state, negated) in &sum.open {
            let negated = *negated != is_turned;
            key = key.plus(match self.bounds.map(|bounds| bounds.representative(state)) {
                Some((image, is_negative)) => Key::of(&(&image, u64::from(negated != is_negative))),
                None => Key::of(&(state, u64::from(negated))),
            });
        }
        for &game in &sum.games {
            key = key.plus(Key::of(&u64::from(engine.negate_if(is_turned, game)?.address())));
        }
        self.transpositions.touch(key);
        Ok(Slot { key, rest: engine.negate_if(is_turned, sum.rest)? })
    }

    /// Whether the player to move wins, if that follows from what has been found.
    #[inline]
    pub(super) fn recall_winner(&self, slot: Slot) -> Result<Option<bool>> {
        for won in self.transpositions.get_all(slot.key_of(Finding::Win)) {
            if let Some(won) = won
                && self.engine.at_most(Game::at(won), slot.rest)?
            {
                return Ok(Some(true));
            }
        }
        for lost in self.transpositions.get_all(slot.key_of(Finding::Loss)) {
            if let Some(lost) = lost
                && self.engine.at_most(slot.rest, Game::at(lost))?
            {
                return Ok(Some(false));
            }
        }
        Ok(None)
    }

    #[inline]
    pub(super) fn recall_move(&self, slot: Slot) -> u8 {
        self.transpositions.get(slot.key_of(Finding::Move)).map_or(NO_MOVE, |number| number as u8)
    }

    /// Files whether the player to move wins, in place of an entry that follows from that.
    #[inline]
    pub(super) fn record_winner(&self, slot: Slot, wins: bool, effort: u64) -> Result<()> {
        let key = slot.key_of(if wins { Finding::Win } else { Finding::Loss });
        let (winner, mut outdated) = (Player::Right.swapped_if(wins), None);
        for other in self.transpositions.get_all(key).into_iter().flatten() {
            if self.engine.as_good_for(winner, Game::at(other), slot.rest)? {
                outdated = Some(other);
            }
        }
        let is_outdated = |other| Some(other) == outdated;
        self.transpositions.put_in_place_of(is_outdated, key, slot.rest.address(), effort);
        Ok(())
    }

    #[inline]
    pub(super) fn record_move(&self, slot: Slot, number: u8, effort: u64) {
        if number != NO_MOVE && effort >= LEAST_EFFORT_FOR_A_MOVE {
            self.transpositions.put(slot.key_of(Finding::Move), number.into(), effort);
        }
    }

    /// Gives the move that the table has, and otherwise leaves this one there.
    pub(super) fn agree_on_move(&self, slot: Slot, number: u8) -> u8 {
        match self.recall_move(slot) {
            NO_MOVE => self.transpositions.put(slot.key_of(Finding::Move), number.into(), 1),
            known => return known,
        }
        number
    }
}
