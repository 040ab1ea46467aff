//! The hash-consed store: each value is one record in the arena, and its address is its handle.
//!
//! A record is the two stop keys, the bearings, the negative once it is known, and a shape word.
//! For most games the shape holds the two option counts, and the options follow. For a
//! number-up-star it is a marker, followed by the index of its parts and the address of its options
//! once someone has asked for them.

use std::cell::Cell;
use std::hash::{BuildHasher, Hash};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use cgt_base::error::{Cause, Error, Result};
use cgt_base::player::Player;
use hashbrown::HashTable;
use parking_lot::Mutex;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::arena::Arena;
use super::landmarks::Bearings;
use super::order::Summary;
use super::stops::StopKey;
use super::{Engine, Game, Games, NumberUpStar};

const BEARINGS: usize = 2;
const NEGATIVE: usize = 4;
const SHAPE: usize = 5;
const PARTS: usize = 6;
const EXPANSION: usize = 7;

const NUMBER_UP_STAR_SHAPE: u32 = u32::MAX - 1;
const NUMBER_SHAPE: u32 = u32::MAX;
const MOST_OPTIONS: usize = 0xfffe;

/// A larger nimber lists its options anew each time, because keeping them all would take quadratic
/// space.
const LARGEST_KEPT_NIMBER: usize = 256;

const SHARDS: usize = 64;

/// A shape word and the options after it.
type Body = SmallVec<[u32; 16]>;

pub struct Store {
    arena: Arena,
    closed: boxcar::Vec<NumberUpStar>,
    /// Each value beside its hash, so that a table grows without reading the records.
    index: [Mutex<HashTable<(u32, Game)>>; SHARDS],
}

/// The records that one thread has lately found, each with a part of its hash.
pub(super) struct RecentGames(Box<[Cell<(u32, Game)>; 1 << 12]>);

impl Default for RecentGames {
    fn default() -> RecentGames {
        RecentGames(Box::new([const { Cell::new((0, Game::ZERO)) }; _]))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node<'a>(&'a [AtomicU32]);

pub enum Options<'a> {
    Stored(std::slice::Iter<'a, AtomicU32>),
    Listed(std::vec::IntoIter<AtomicU32>),
}

impl Store {
    pub fn new() -> Store {
        let index = std::array::from_fn(|_| Mutex::default());
        let store = Store { arena: Arena::new(), closed: boxcar::Vec::new(), index };
        assert!(matches!(store.intern_number_up_star(NumberUpStar::ZERO), Ok(Game::ZERO)));
        store
    }

    #[inline]
    fn node(&self, game: Game) -> Node<'_> {
        Node(self.arena.at(game.0))
    }

    #[inline(always)]
    fn parts(&self, game: Game) -> Option<&NumberUpStar> {
        let node = self.node(game);
        node.is_number_up_star().then(|| &self.closed[node.word(PARTS) as usize])
    }

    /// Looks a value up, and otherwise stores whatever `make` gives, all under one lock.
    fn find_or(
        &self,
        key: &impl Hash,
        is_it: impl Fn(Game) -> bool,
        make: impl FnOnce() -> Result<Option<u32>>,
    ) -> Result<Option<Game>> {
        // Where a word has 32 bits so has the hash, and it must be spread.
        let full_hash = FxBuildHasher.hash_one(key).wrapping_mul(if usize::BITS < 64 {
            0x9e37_79b9_7f4a_7c15
        } else {
            1
        });
        let hash = (full_hash >> 32) as u32;
        let spread = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let mut shard = self.index[(full_hash >> 20) as usize % SHARDS].lock();
        if let Some(&(_, game)) =
            shard.find(spread(hash), |&(other, game)| other == hash && is_it(game))
        {
            return Ok(Some(game));
        }
        let made = make()?.map(Game);
        if let Some(game) = made {
            shard.insert_unique(spread(hash), (hash, game), |&(hash, _)| spread(hash));
        }
        Ok(made)
    }

    fn intern_number_up_star(&self, closed: NumberUpStar) -> Result<Game> {
        let make = || {
            let [left, right] =
                Player::BOTH.map(|player| StopKey::of(&closed.stop(player)).0 as u32);
            let shape = if closed.is_number() { NUMBER_SHAPE } else { NUMBER_UP_STAR_SHAPE };
            let Bearings { at_least, at_most } = Bearings::of(&closed);
            self.arena
                .push(
                    &[left, right, at_least, at_most, 0, shape],
                    &[self.closed.push(closed.clone()) as u32, 0],
                )
                .map(Some)
        };
        Ok(self
            .find_or(&closed, |game| self.parts(game) == Some(&closed), make)?
            .expect("it was just stored"))
    }

    /// `recent` is looked at first, since that takes no lock.
    #[inline]
    fn find_body(
        &self,
        body: &[u32],
        recent: &RecentGames,
        make: impl FnOnce() -> Result<Option<u32>>,
    ) -> Result<Option<Game>> {
        let is_it = |game: Game| {
            self.node(game).0[SHAPE..].iter().zip(body).all(|(a, &b)| a.load(Relaxed) == b)
        };
        let hash = body.iter().fold(0, |hash: u64, &word| {
            (hash.rotate_left(26) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        });
        let (check, place) = ((hash >> 20) as u32, &recent.0[(hash >> 52) as usize]);
        if let (known, game) = place.get()
            && known == check
            && is_it(game)
        {
            return Ok(Some(game));
        }
        Ok(self.find_or(&hash, is_it, make)?.inspect(|&game| place.set((check, game))))
    }
}

impl Node<'_> {
    #[inline]
    fn word(self, index: usize) -> u32 {
        self.0[index].load(Relaxed)
    }

    #[inline]
    pub fn stop_keys(self) -> [StopKey; 2] {
        [StopKey(self.word(0) as i32), StopKey(self.word(1) as i32)]
    }

    #[inline]
    pub fn bearings(self) -> Bearings {
        Bearings { at_least: self.word(BEARINGS), at_most: self.word(BEARINGS + 1) }
    }

    #[inline(always)]
    pub fn summary(self) -> Summary {
        let header = Node(&self.0[..NEGATIVE]);
        Summary { stops: header.stop_keys(), bearings: header.bearings() }
    }

    #[inline]
    pub fn is_number_up_star(self) -> bool {
        self.word(SHAPE) >= NUMBER_UP_STAR_SHAPE
    }

    #[inline]
    pub fn is_number(self) -> bool {
        self.word(SHAPE) == NUMBER_SHAPE
    }

    #[inline]
    pub fn known_negative(self) -> Option<Game> {
        Some(Game(self.0[NEGATIVE].load(Acquire))).filter(|&negative| negative != Game::ZERO)
    }

    pub fn remember_negative(self, negative: Game) {
        self.0[NEGATIVE].store(negative.0, Release);
    }
}

impl Engine {
    #[inline]
    pub(super) fn node(&self, game: Game) -> Node<'_> {
        self.store.node(game)
    }

    #[inline]
    pub fn is_number(&self, game: Game) -> bool {
        self.node(game).is_number()
    }

    #[inline]
    pub fn is_number_up_star(&self, game: Game) -> bool {
        self.node(game).is_number_up_star()
    }

    pub fn number_up_star(&self, closed: NumberUpStar) -> Result<Game> {
        closed.check_size()?;
        self.store.intern_number_up_star(closed)
    }

    #[inline]
    pub fn as_number_up_star(&self, game: Game) -> Option<&NumberUpStar> {
        self.store.parts(game)
    }

    /// The canonical options, in an order that depends on what was computed before.
    #[inline(always)]
    pub fn options(&self, game: Game, player: Player) -> Result<Options<'_>> {
        let node = self.node(game);
        if !node.is_number_up_star() {
            return Ok(Options::of_body(&node.0[SHAPE..], player));
        }
        match node.0[EXPANSION].load(Acquire) {
            0 => self.expand(node, player),
            address => Ok(Options::of_body(self.store.arena.at(address), player)),
        }
    }

    pub fn both_options(&self, game: Game) -> Result<[Games; 2]> {
        Player::try_both(|player| Ok(self.options(game, player)?.collect()))
    }

    /// Each player's options, passed through a function.
    #[inline]
    pub fn map_options(
        &self,
        game: Game,
        mut map: impl FnMut(Player, Game) -> Result<Game>,
    ) -> Result<[Games; 2]> {
        Player::try_both(|player| {
            self.options(game, player)?.map(|option| map(player, option)).collect()
        })
    }

    #[cold]
    fn expand(&self, node: Node, player: Player) -> Result<Options<'_>> {
        let closed = &self.store.closed[node.word(PARTS) as usize];
        let listed = |player: Player| -> Result<Games> {
            closed
                .options(player)?
                .map(|option| self.budget.poll().and_then(|()| self.number_up_star(option)))
                .collect()
        };
        if closed.ups.is_zero() && closed.nimber.size() > LARGEST_KEPT_NIMBER {
            let words = Vec::from_iter(listed(player)?.iter().map(|game| AtomicU32::new(game.0)));
            return Ok(Options::Listed(words.into_iter()));
        }
        let ([left, right], mut body) = (Player::try_both(listed)?, Body::new());
        write_body(&left, &right, &mut body)?;
        let address = self.store.arena.push(&[], &body)?;
        node.0[EXPANSION].store(address, Release);
        Ok(Options::of_body(self.store.arena.at(address), player))
    }

    /// The stored game whose canonical options are exactly these, numbers with ups and a nimber
    /// aside.
    pub(super) fn find(&self, [left, right]: &[Games; 2]) -> Result<Option<Game>> {
        let mut body = Body::new();
        write_body(left, right, &mut body)?;
        self.store.find_body(&body, &self.recent_games, || Ok(None))
    }

    /// A handle for a set of games, which a table of values can hold in place of one. It is good
    /// only for [`Engine::listed`].
    pub fn list(&self, games: &Games) -> Result<Game> {
        let mut body = Body::new();
        write_body(games, &[], &mut body)?;
        // It is stored as Left's options, and Right gets one that is the address of no game.
        body[0] |= 1 << 16;
        body.push(u32::MAX);
        let make = || self.store.arena.push(&[0; SHAPE], &body).map(Some);
        Ok(self.store.find_body(&body, &self.recent_games, make)?.expect("it was just stored"))
    }

    #[inline]
    pub fn listed(&self, list: Game) -> Options<'_> {
        Options::of_body(&self.node(list).0[SHAPE..], Player::Left)
    }

    pub(super) fn bearings_from(&self, [left, right]: &[Games; 2]) -> Bearings {
        let bearings = |option: &Game| self.node(*option).bearings();
        self.recent_bearings.get([
            left.iter().map(bearings).fold(0, |all, own| all | own.at_least),
            right.iter().map(bearings).fold(0, |all, own| all | own.at_most),
        ])
    }

    /// Stores a game whose options are canonical and make no number-up-star.
    pub(super) fn intern(&self, options: &[Games; 2]) -> Result<Game> {
        let mut body = Body::new();
        write_body(&options[0], &options[1], &mut body)?;
        let make = || {
            let [left, right] = self.stop_keys_from(options).map(|key| key.0 as u32);
            let Bearings { at_least, at_most } = self.bearings_from(options);
            self.store.arena.push(&[left, right, at_least, at_most, 0], &body).map(Some)
        };
        Ok(self.store.find_body(&body, &self.recent_games, make)?.expect("it was just stored"))
    }
}

fn write_body(left: &[Game], right: &[Game], body: &mut Body) -> Result<()> {
    if left.len().max(right.len()) > MOST_OPTIONS {
        return Err(Error::new(
            Cause::Limit,
            "the limit of 65,534 canonical options for one player was passed",
        ));
    }
    body.push((left.len() | right.len() << 16) as u32);
    for side in [left, right] {
        side.iter().for_each(|option| body.push(option.0));
    }
    let (left, right) = body[1..].split_at_mut(left.len());
    left.sort_unstable();
    right.sort_unstable();
    Ok(())
}

impl<'a> Options<'a> {
    #[inline(always)]
    pub(super) fn as_words(&self) -> &[AtomicU32] {
        match self {
            Options::Stored(words) => words.as_slice(),
            Options::Listed(words) => words.as_slice(),
        }
    }

    #[inline]
    fn of_body(body: &'a [AtomicU32], player: Player) -> Options<'a> {
        let shape = body[0].load(Relaxed) as usize;
        let middle = 1 + (shape & 0xffff);
        Options::Stored(body[player.pick(1..middle, middle..middle + (shape >> 16))].iter())
    }
}

impl Iterator for Options<'_> {
    type Item = Game;

    #[inline]
    fn next(&mut self) -> Option<Game> {
        match self {
            Options::Stored(words) => words.next().map(|word| Game(word.load(Relaxed))),
            Options::Listed(words) => words.next().map(|word| Game(word.into_inner())),
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        match self {
            Options::Stored(words) => words.size_hint(),
            Options::Listed(words) => words.size_hint(),
        }
    }
}

impl ExactSizeIterator for Options<'_> {}
