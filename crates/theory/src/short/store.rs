//! The hash-consed store: each value is one record in the arena, and its address is its handle.
//!
//! A record is the two stop keys, the bearings, the negative once it is known, and a shape word.
//! For most games the shape holds the two option counts, and the options follow. For a
//! number-up-star it is a marker, followed by the index of its parts and the address of its options
//! once someone has asked for them.

use std::hash::BuildHasher;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use cgt_base::error::{Cause, Error, Result};
use cgt_base::player::Player;
use prefetch_index::prefetch_index;
use rustc_hash::FxBuildHasher;

use super::arena::{Arena, SharedArena};
use super::index::{Index, SharedIndex};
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

/// Multiplying by this spreads the bits of a word upwards.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

/// Left's options and Right's, in any order and without repeats.
type Sides<'a> = [&'a [Game]; 2];

#[derive(Clone)]
pub struct SharedStore {
    arena: SharedArena,
    closed: Arc<boxcar::Vec<NumberUpStar>>,
    index: SharedIndex,
}

/// One thread's way into the store.
pub struct Store {
    arena: Arena,
    closed: Arc<boxcar::Vec<NumberUpStar>>,
    index: Index,
}

#[derive(Clone, Copy)]
pub(super) struct Node<'a>(&'a [AtomicU32]);

pub enum Options<'a> {
    Stored(std::slice::Iter<'a, AtomicU32>),
    Listed(std::vec::IntoIter<AtomicU32>),
}

impl Store {
    pub fn new() -> Store {
        let (arena, index) = (SharedArena::default(), SharedIndex::default());
        let store = Store::of(SharedStore { arena, closed: Arc::default(), index });
        assert!(matches!(store.intern_number_up_star(NumberUpStar::ZERO), Ok(Game::ZERO)));
        store
    }

    pub fn of(SharedStore { arena, closed, index }: SharedStore) -> Store {
        Store { arena: Arena::of(arena), closed, index: Index::of(index) }
    }

    pub fn shared(&self) -> SharedStore {
        let (arena, index) = (self.arena.shared.clone(), self.index.shared.clone());
        SharedStore { arena, closed: self.closed.clone(), index }
    }

    #[inline(always)]
    fn node(&self, game: Game) -> Node<'_> {
        Node(self.arena.at(game.0))
    }

    #[inline(always)]
    fn parts(&self, game: Game) -> Option<&NumberUpStar> {
        let node = self.node(game);
        node.is_number_up_star().then(|| &self.closed[node.word(PARTS) as usize])
    }

    /// The shape and the options after it, unless a number-up-star's have not been stored.
    #[inline(always)]
    fn body(&self, game: Game) -> Option<&[AtomicU32]> {
        let node = self.node(game);
        if !node.is_number_up_star() {
            return Some(&node.0[SHAPE..]);
        }
        let address = node.0[EXPANSION].load(Acquire);
        (address != 0).then(|| self.arena.at(address))
    }

    /// Stores the header, and then the options under their shape.
    #[inline]
    fn push<const N: usize>(&self, header: [u32; N], [left, right]: Sides) -> Result<u32> {
        if left.len().max(right.len()) > MOST_OPTIONS {
            return Err(Error::new(
                Cause::Limit,
                "the limit of 65,534 canonical options for one player was passed",
            ));
        }
        let address = self.arena.allocate(N + 1 + left.len() + right.len())?;
        let words = self.arena.at(address);
        words.iter().zip(header).for_each(|(word, value)| word.store(value, Relaxed));
        words[N].store((left.len() | right.len() << 16) as u32, Relaxed);
        for (words, side) in [(&words[N + 1..], left), (&words[N + 1 + left.len()..], right)] {
            words.iter().zip(side).for_each(|(word, option)| word.store(option.0, Relaxed));
        }
        Ok(address)
    }

    fn intern_number_up_star(&self, closed: NumberUpStar) -> Result<Game> {
        // Where a word has 32 bits so has the hash, and it must be spread.
        let hash = FxBuildHasher.hash_one(&closed).wrapping_mul(SPREAD);
        let is_it = |game| self.parts(game) == Some(&closed);
        let make = || {
            let [left, right] =
                Player::BOTH.map(|player| StopKey::of(&closed.stop(player)).0 as u32);
            let shape = if closed.is_number() { NUMBER_SHAPE } else { NUMBER_UP_STAR_SHAPE };
            let Bearings { at_least, at_most } = Bearings::of(&closed);
            let parts = self.closed.push(closed.clone()) as u32;
            let record = [left, right, at_least, at_most, 0, shape, parts, 0];
            let address = self.arena.allocate(record.len())?;
            let words = self.arena.at(address).iter().zip(record);
            words.for_each(|(word, value)| word.store(value, Relaxed));
            Ok(Game(address))
        };
        self.index.find_or_add(hash, is_it, make)
    }

    #[inline(always)]
    fn has_options(&self, game: Game, sides: Sides) -> bool {
        let is_side = |body, player: Player| {
            let (stored, side) = (side_of(body, player), sides[player]);
            // The same game is mostly met with its options in the same order.
            let is_among = |(word, option): (&AtomicU32, &Game)| {
                let own = Game(word.load(Relaxed));
                own == *option || side.contains(&own)
            };
            stored.len() == side.len() && stored.iter().zip(side).all(is_among)
        };
        self.body(game)
            .is_some_and(|body| is_side(body, Player::Left) && is_side(body, Player::Right))
    }

    /// The game that is filed under these options, or else what `make` gives.
    #[inline(always)]
    fn find_or(&self, sides: Sides, make: impl FnOnce() -> Result<Game>) -> Result<Game> {
        let (hash, is_it) = (hash_of(sides), |game| self.has_options(game, sides));
        self.index.find_or_add(hash, is_it, make)
    }
}

/// It is a sum, so the options need no sorting.
#[inline(always)]
fn hash_of([left, right]: Sides) -> u64 {
    let sum = |side: &[Game], salt: u64| {
        let products = side.iter().map(|option| (u64::from(option.0) + salt).wrapping_mul(SPREAD));
        products.fold(0, |sum: u64, product| sum.wrapping_add(product ^ product >> 29))
    };
    sum(left, 1).wrapping_add(sum(right, 1 << 32)).wrapping_mul(SPREAD)
}

#[inline(always)]
fn side_of(body: &[AtomicU32], player: Player) -> &[AtomicU32] {
    let shape = body[0].load(Relaxed) as usize;
    let middle = 1 + (shape & 0xffff);
    &body[player.pick(1..middle, middle..middle + (shape >> 16))]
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

    /// Zero until it is known.
    #[inline]
    pub fn known_negative(self) -> Game {
        Game(self.0[NEGATIVE].load(Acquire))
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
        match self.store.body(game) {
            Some(body) => Ok(Options::Stored(side_of(body, player).iter())),
            None => self.expand(self.node(game), player),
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
        let [left, right] = Player::try_both(listed)?;
        let address = self.store.push([], [&left, &right])?;
        node.0[EXPANSION].store(address, Release);
        Ok(Options::Stored(side_of(self.store.arena.at(address), player).iter()))
    }

    /// A stored game whose canonical options are exactly these, if this thread knows of one.
    #[inline]
    pub(super) fn find(&self, [left, right]: &[Games; 2]) -> Option<Game> {
        let sides = [&left[..], &right[..]];
        self.store.index.find(hash_of(sides), |game| self.store.has_options(game, sides))
    }

    /// Lets `find` give a number-up-star, unless its options are too many to keep.
    pub(super) fn file_under_its_options(&self, game: Game) -> Result<Game> {
        let [left, right] = self.both_options(game)?;
        match self.store.body(game) {
            Some(_) => self.store.find_or([&left, &right], || Ok(game)),
            None => Ok(game),
        }
    }

    /// A handle for a set of games, which a table of values can hold in place of one. It is good
    /// only for [`Engine::listed_in`].
    pub fn list(&self, games: &Games) -> Result<Game> {
        // It is stored as Left's options, and Right gets one that is the address of no game.
        let sides = [&games[..], &[Game(u32::MAX)]];
        self.store.find_or(sides, || self.store.push([0; SHAPE], sides).map(Game))
    }

    /// The games in all of these lists, without most of the repeats.
    pub fn listed_in(&self, lists: &[Game]) -> Games {
        let (mut games, mut seen) = (Games::new(), [Game(u32::MAX); 1 << 5]);
        // The records are fetched side by side.
        lists.iter().for_each(|&list| prefetch_index(self.node(list).0, SHAPE));
        for &list in lists {
            for word in side_of(&self.node(list).0[SHAPE..], Player::Left) {
                let game = Game(word.load(Relaxed));
                let place = u64::from(game.0).wrapping_mul(SPREAD) >> (64 - seen.len().ilog2());
                if std::mem::replace(&mut seen[place as usize], game) != game {
                    games.push(game);
                }
            }
        }
        games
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
        let sides = [&options[0][..], &options[1][..]];
        self.store.find_or(sides, || {
            let summary = Summary {
                stops: self.stop_keys_from(options),
                bearings: self.bearings_from(options),
            };
            self.push_game(sides, summary)
        })
    }

    /// As `intern`, for a game that `find` has not given and whose summary is at hand.
    pub(super) fn intern_new(&self, [left, right]: &[Games; 2], summary: Summary) -> Result<Game> {
        let sides = [&left[..], &right[..]];
        let is_it = |game| self.store.has_options(game, sides);
        self.store.index.add(hash_of(sides), is_it, || self.push_game(sides, summary))
    }

    fn push_game(&self, sides: Sides, Summary { stops, bearings }: Summary) -> Result<Game> {
        let [left, right] = stops.map(|key| key.0 as u32);
        self.store.push([left, right, bearings.at_least, bearings.at_most, 0], sides).map(Game)
    }
}

impl Options<'_> {
    #[inline(always)]
    pub(super) fn as_words(&self) -> &[AtomicU32] {
        match self {
            Options::Stored(words) => words.as_slice(),
            Options::Listed(words) => words.as_slice(),
        }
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
