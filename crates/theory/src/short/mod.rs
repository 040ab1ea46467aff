//! The values of short games: canonical forms in a hash-consed store, and the mathematics on them.

mod arena;
mod caches;
mod covers;
mod days;
mod dominance;
mod index;
mod kinds;
mod landmarks;
mod listing;
mod named;
mod number_up_star;
mod order;
mod ordinal;
mod pair_cache;
mod parallel;
mod simplify;
mod stops;
mod store;
mod sum;
mod time_slice;
pub mod word_table;

use std::cell::{Cell, RefCell};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Release};

use caches::Memos;
pub use caches::Shelf;
use cgt_base::budget::{Budget, Depth};
use cgt_base::error::Result;
use dominance::Ranked;
use landmarks::RecentBearings;
pub use number_up_star::NumberUpStar;
use pair_cache::{AnswerSlot, GameSlot, PairCache};
use parallel::Helper;
use simplify::Answers;
use smallvec::SmallVec;
use stops::StopKey;
pub use stops::{MovesNeeded, Stop};
use store::Store;
pub use time_slice::Slice;

use crate::num::{Dyadic, Int};
use word_table::WordView;

/// A value. Equal values have equal handles. The order of handles means nothing, so there is no
/// `Ord`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Game(u32);

impl Game {
    pub const ZERO: Game = Game(0);

    /// The address must be a game's.
    #[inline(always)]
    pub fn at(address: u32) -> Game {
        Game(address)
    }

    /// For sorting games into some fixed order that nobody sees.
    #[inline(always)]
    pub fn address(self) -> u32 {
        self.0
    }
}

/// A value in a whole machine word, for enums that should pass in registers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct GameWord(u64);

impl GameWord {
    #[inline(always)]
    pub fn of(game: Game) -> GameWord {
        GameWord(game.0.into())
    }

    #[inline(always)]
    pub fn get(self) -> Game {
        Game(self.0 as u32)
    }
}

/// A value that may not be known yet, and that any thread may fill in.
pub struct GameCell(AtomicU32);

impl GameCell {
    /// No record starts at the store's last word.
    const EMPTY: u32 = u32::MAX;

    #[inline]
    pub fn get(&self) -> Option<Game> {
        Some(self.0.load(Acquire)).filter(|&address| address != GameCell::EMPTY).map(Game)
    }

    #[inline]
    pub fn set(&self, value: Option<Game>) {
        self.0.store(value.map_or(GameCell::EMPTY, |game| game.0), Release);
    }
}

impl Default for GameCell {
    fn default() -> GameCell {
        GameCell(GameCell::EMPTY.into())
    }
}

/// One player's options while a game is being built.
pub type Games = SmallVec<[Game; 16]>;

/// One thread's view of the store: the values are shared, and the caches are its own.
pub struct Engine {
    store: Store,
    pub budget: Budget,
    depth: Depth,
    order_cache: RefCell<PairCache<AnswerSlot>>,
    sum_cache: RefCell<PairCache<GameSlot>>,
    /// Numbers by the stop keys that they lie between.
    number_cache: RefCell<PairCache<GameSlot>>,
    recent_bearings: RecentBearings,
    /// Room to work in, which is lent out so that simplifying a game allocates nothing.
    spare_ranks: Cell<Vec<Ranked>>,
    spare_answers: Cell<Answers>,
    /// One for each shelf.
    memos: [Memos; 2],
    shortages_seen: Cell<u32>,
    steps_until_check: Cell<u32>,
    checkpoints_passed: Cell<u64>,
    positions_counted: Cell<u64>,
    positions_reported: Cell<u64>,
    slice: Cell<Slice>,
    /// `None` for one on each core.
    threads: Cell<Option<usize>>,
    helper: RefCell<Option<Helper>>,
    /// While other threads work beside this one, the sums that any of them has found hard.
    shared_sums: RefCell<Option<WordView>>,
}

impl Engine {
    pub fn new(budget: Budget, threads: Option<usize>) -> Engine {
        Engine::over(Store::new(), budget, threads)
    }

    fn over(store: Store, budget: Budget, threads: Option<usize>) -> Engine {
        Engine {
            store,
            shortages_seen: Cell::new(budget.shortages()),
            // A comparison steps into its two games in turn, and may itself be called from deep in
            // a sum.
            depth: Depth::new(&budget, 4),
            budget,
            order_cache: RefCell::new(PairCache::new(4)),
            sum_cache: RefCell::new(PairCache::new(1)),
            number_cache: RefCell::new(PairCache::new(1)),
            recent_bearings: RecentBearings::default(),
            spare_ranks: Cell::default(),
            spare_answers: Cell::default(),
            memos: Default::default(),
            steps_until_check: Cell::new(0),
            checkpoints_passed: Cell::new(0),
            positions_counted: Cell::new(0),
            positions_reported: Cell::new(0),
            slice: Cell::new(Slice::Endless),
            threads: Cell::new(threads),
            helper: RefCell::new(None),
            shared_sums: RefCell::new(None),
        }
    }

    /// Runs one level of a recursion over games, within the budget.
    #[inline]
    pub fn descend<T>(&self, level: impl FnOnce() -> Result<T>) -> Result<T> {
        self.budget.poll()?;
        match self.steps_until_check.get() {
            0 => self.checkpoint()?,
            steps => self.steps_until_check.set(steps - 1),
        }
        self.depth.descend(level)
    }

    /// For the progress line. Threads report in batches, since each report takes a shared word from
    /// the others.
    #[inline]
    pub fn count_position(&self) {
        self.positions_counted.update(|count| count + 1);
    }

    /// All that this thread has counted.
    pub fn positions_counted(&self) -> u64 {
        self.positions_counted.get()
    }

    pub fn number(&self, number: Dyadic) -> Result<Game> {
        self.number_up_star(NumberUpStar { number, ups: Int::ZERO, nimber: Int::ZERO })
    }

    pub fn integer(&self, whole: i64) -> Result<Game> {
        self.between(StopKey::of_integer(whole), || self.number(whole.into()))
    }

    pub fn nimber(&self, nimber: Int) -> Result<Game> {
        self.number_up_star(NumberUpStar { number: Dyadic::ZERO, ups: Int::ZERO, nimber })
    }

    pub fn star(&self) -> Result<Game> {
        self.nimber(Int::ONE)
    }

    pub fn ups(&self, ups: Int) -> Result<Game> {
        self.number_up_star(NumberUpStar { number: Dyadic::ZERO, ups, nimber: Int::ZERO })
    }

    pub fn as_number(&self, game: Game) -> Option<&Dyadic> {
        self.as_number_up_star(game)
            .filter(|closed| closed.is_number())
            .map(|closed| &closed.number)
    }

    pub fn as_integer(&self, game: Game) -> Option<&Int> {
        self.as_number(game).filter(|number| number.is_integer()).map(Dyadic::numerator)
    }

    pub fn as_nimber(&self, game: Game) -> Option<&Int> {
        let closed = self.as_number_up_star(game)?;
        (closed.number.is_zero() && closed.ups.is_zero()).then_some(&closed.nimber)
    }
}
