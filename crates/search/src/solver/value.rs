//! The search for the value of a position: the value of each part, from the values of its options.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use cgt_base::error::Result;
use cgt_base::fingerprint::Key;
use cgt_base::player::Player;
use cgt_theory::short::{Engine, Game, Games};
use rustc_hash::FxHashMap;

use super::bounded::Killers;
use super::options::Lists;
use super::peels::Peeling;
use super::piece_values::PieceValues;
use super::stored::Shelf;
use super::sum::Allowance;
use super::transpositions::{Access, Transpositions};
use super::values::{SharedValues, Values};
use super::{Bounds, Context, Nature, PackedRules, Part, Rules, State};

/// Parts up to this size recur so often that their values repay the cost.
pub const LARGEST_VALUED: usize = 8;

#[derive(PartialEq, Eq, Hash)]
struct ValuesOf(Key);

/// One thread's part in the searches of one game.
pub struct Searcher<'a, S: State> {
    erased: &'a Rules<S>,
    pub(super) rules: &'a dyn PackedRules<S>,
    pub(super) nature: Nature,
    pub(super) bounds: Option<&'a dyn Bounds<S>>,
    pub(super) context: &'a S::Context,
    pub(super) engine: &'a Engine,
    pub(super) values: Values<S>,
    pub(super) lists: RefCell<Lists<S>>,
    pub(super) small_nimbers: PieceValues<S, u32>,
    pub(super) transpositions: Access<'a>,
    pub(super) shelf: Option<Shelf<'a>>,
    /// Tells this game's keys in the transposition table from those of others.
    pub(super) salt: Key,
    /// How many positions it has searched for a winner.
    pub(super) visited: Cell<u64>,
    pub(super) allowance: Allowance,
    /// The atomic weights of values.
    pub(super) weights: RefCell<FxHashMap<Game, Game>>,
    pub(super) piece_values: PieceValues<S, Game>,
    pub(super) peeling: Peeling,
    /// For each player and each number of a move, the positions that its wins have taken to prove.
    pub(super) history: [[Cell<u32>; 256]; 2],
    pub(super) killers: Killers,
}

impl<'a, S: State> Searcher<'a, S> {
    /// Picks up what the last search of these rules found, unless memory ran short since.
    pub fn new(rules: &'a Rules<S>, context: &'a S::Context) -> Result<Searcher<'a, S>> {
        let engine = context.engine();
        if let Some(store) = engine.budget.store() {
            store.load(&engine.budget)?;
        }
        let values = engine.memo(ValuesOf(rules.key), || Ok(SharedValues::default()))?;
        Ok(Searcher::sharing(rules, context, values, Transpositions::of(engine)?))
    }

    pub fn sharing(
        rules: &'a Rules<S>,
        context: &'a S::Context,
        values: SharedValues<S>,
        table: Arc<Transpositions>,
    ) -> Searcher<'a, S> {
        let (engine, nature, bounds) = (context.engine(), rules.play.nature(), rules.play.bounds());
        assert!(
            bounds.is_none() || nature == Nature::Partizan,
            "bounds need one value as the rest"
        );
        Searcher {
            erased: rules,
            rules: &*rules.play,
            nature,
            bounds,
            context,
            engine,
            values: Values::new(values),
            lists: RefCell::default(),
            small_nimbers: PieceValues::default(),
            transpositions: Access::to(table, &engine.budget),
            shelf: engine
                .budget
                .store()
                .and_then(|store| Some(Shelf::new(store, rules.play.title()?))),
            salt: rules.key,
            visited: Cell::new(0),
            allowance: Allowance::default(),
            weights: RefCell::default(),
            piece_values: PieceValues::default(),
            peeling: Peeling::default(),
            history: [const { [const { Cell::new(0) }; _] }; _],
            killers: Killers::default(),
        }
    }

    /// A helper that fails leaves its share to the others.
    pub(super) fn with_helpers<T>(
        &self,
        work: impl Fn(&Searcher<S>) -> Result<T> + Sync,
    ) -> Result<T> {
        // A browser has no threads, and its module is the smaller without their code.
        if cfg!(target_family = "wasm") {
            return work(self);
        }
        let (rules, values, table) =
            (self.erased, self.values.shared(), &self.transpositions.table);
        let help = |context: &S::Context| {
            drop(work(&Searcher::sharing(rules, context, values.clone(), table.clone())))
        };
        self.context.with_helpers(|| work(self), help)
    }

    /// The value of the sum of the states, on all threads.
    pub(super) fn total_with_helpers(&self, states: &[S]) -> Result<Game> {
        self.with_helpers(|searcher| {
            let add = |total, state| searcher.engine.add(total, searcher.value_by_parts(state)?);
            states.iter().try_fold(Game::ZERO, add)
        })
    }

    #[inline]
    pub(super) fn for_each_part(
        &self,
        state: &S,
        emit: &mut dyn FnMut(Part<S>) -> Result<()>,
    ) -> Result<()> {
        self.engine.budget.poll()?;
        self.rules.parts(state, self.context, emit)
    }

    #[inline]
    pub(super) fn part_value(&self, part: &Part<S>) -> Result<Game> {
        match part {
            Part::Open { state, negated } => self.engine.negate_if(*negated, self.solve(state)?),
            Part::Value(value) => Ok(*value),
        }
    }

    #[inline]
    pub(super) fn value_by_parts(&self, state: &S) -> Result<Game> {
        let mut total = Game::ZERO;
        self.for_each_part(state, &mut |part| {
            total = self.engine.add(total, self.part_value(&part)?)?;
            Ok(())
        })?;
        Ok(total)
    }

    /// The value of one part: from the table, or by a search.
    #[inline]
    pub(super) fn solve(&self, state: &S) -> Result<Game> {
        self.values.known(state).map_or_else(|| self.solve_anew(state), Ok)
    }

    #[inline(never)]
    pub(super) fn solve_anew(&self, state: &S) -> Result<Game> {
        self.values.compute(state, self.engine, || self.compute(state))
    }

    fn compute(&self, state: &S) -> Result<Game> {
        if self.nature == Nature::Impartial {
            return self.nimber(state);
        }
        if let Some(bounds) = self.bounds
            && self.rules.size(state) > self.largest_unpruned()
        {
            return self.value_by_pruning(state, bounds);
        }
        if S::WORDS > 0 {
            return self.value_by_options(state);
        }
        // A helper may start with the other player, so that it keeps out of the first thread's way.
        let first = Player::Left.swapped_if(self.engine.goes_backwards());
        let mut options = [Games::new(), Games::new()];
        for player in [first, first.opponent()] {
            self.add_options(state, player, &mut options[player])?;
        }
        self.engine.game(options)
    }

    /// Adds the value of each of the player's options.
    pub(super) fn add_options(&self, state: &S, player: Player, options: &mut Games) -> Result<()> {
        self.rules.moves(state, player, self.context, &mut |next| {
            options.push(self.value_by_parts(&next)?);
            Ok(())
        })
    }
}
