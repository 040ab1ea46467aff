//! Every bound on Domineering, against values found by trying every move.

use cgt_base::budget::Budget;
use cgt_base::player::Player;
use cgt_search::form::{Component, Form, Forms, Kind};
use cgt_theory::bits::Bits;
use cgt_theory::short::{Engine, Game, Games};
use fastrand::Rng;
use rustc_hash::FxHashMap;

use cgt_games::boards::{domino_bounds, domino_strips};
use cgt_games::catalogue;
use cgt_games::grid::Grid;
use cgt_games::grid::layout::{EightByEight, Layout, RowByRow};

use crate::rests::check_winners;

use crate::engine_with_threads;

/// A board is a bit for each empty cell, with a spare column between its rows.
struct Exact {
    forms: Forms,
    known: FxHashMap<(u128, usize), Game>,
}

impl Exact {
    fn new() -> Exact {
        Exact { forms: Forms::new(engine_with_threads(2)), known: FxHashMap::default() }
    }

    fn value(&mut self, mut cells: u128, stride: usize) -> Game {
        let mut total = Game::ZERO;
        while cells != 0 {
            let grown = |region: &u128| {
                (region | region << 1 | region >> 1 | region << stride | region >> stride) & cells
            };
            let mut region = 1 << cells.trailing_zeros();
            while grown(&region) != region {
                region = grown(&region);
            }
            cells ^= region;
            let value = self.value_of_region(region >> region.trailing_zeros(), stride);
            total = self.forms.engine.add(total, value).unwrap();
        }
        total
    }

    fn value_of_region(&mut self, cells: u128, stride: usize) -> Game {
        if let Some(&value) = self.known.get(&(cells, stride)) {
            return value;
        }
        let options = [stride, 1].map(|step| {
            let places = cells & cells >> step;
            places
                .members()
                .map(|cell| self.value(cells ^ (1 << cell) ^ (1 << (cell + step)), stride))
                .collect::<Games>()
        });
        let value = self.forms.engine.game(options).unwrap();
        self.known.insert((cells, stride), value);
        value
    }

    fn value_in<L: Layout>(&mut self, layout: &L, cells: &L::Cells) -> Game {
        let stride = layout.stride();
        self.value(u128::collect(cells.members().map(|cell| cell + cell / stride)), stride + 1)
    }

    /// The board that has these cells empty, and its value.
    fn board(&mut self, cells: &[(usize, usize)], [rows, columns]: [usize; 2]) -> (Form, Game) {
        let cell = |row, column| if cells.contains(&(row, column)) { '.' } else { '#' };
        let (grid, stride) = (Grid::from_fn(rows, columns, cell), columns + 1);
        let constructor = catalogue::named("domineering").unwrap().constructor;
        let bits = u128::collect(cells.iter().map(|(row, column)| row * stride + column));
        (constructor.position(grid, &Budget::default()).unwrap(), self.value(bits, stride))
    }

    fn check_bounds<L: Layout>(&mut self, layout: &L, cells: &L::Cells, size: usize) {
        let (value, members) = (self.value_in(layout, cells), cells.members().collect::<Vec<_>>());
        for player in Player::BOTH {
            let mut bounds = Vec::new();
            let mut strips = Vec::new();
            let add = |strip: L::Cells, offset| strips.push(strip.shifted(offset as isize));
            if domino_strips::cut_into_strips(layout, cells, player, size, &Budget::default(), add)
                .unwrap()
            {
                let all = strips.iter().fold(L::Cells::default(), |all, strip| all.xor(strip));
                assert!(all == *cells, "{members:?}");
                bounds.push(strips);
            }
            let outer =
                domino_strips::outer_strips(layout, cells, player, size, &Budget::default())
                    .unwrap();
            bounds.extend(outer.into_iter().flatten().map(|strip| vec![cells.xor(&strip), strip]));
            for pieces in bounds {
                let values: Vec<Game> =
                    pieces.iter().map(|piece| self.value_in(layout, piece)).collect();
                let engine = &self.forms.engine;
                let bound = values
                    .into_iter()
                    .fold(Game::ZERO, |total, value| engine.add(total, value).unwrap());
                assert!(
                    engine.as_good_for(player, value, bound).unwrap(),
                    "{player:?} in {members:?}"
                );
            }
            let (engine, margins) =
                (&self.forms.engine, domino_bounds::margins_for(player, layout, cells));
            let lead = |moves: i64| engine.integer(moves * player.sign()).unwrap();
            assert!(
                engine.as_good_for(player, value, lead(margins.moving_second)).unwrap(),
                "{player:?} in {members:?}"
            );
            assert!(
                !engine.as_good_for(player, lead(margins.moving_first), value).unwrap(),
                "{player:?} in {members:?}"
            );
        }
    }
}

/// Some of the cells of a rectangle, as rows and columns.
fn random_cells(rng: &mut Rng, [rows, columns]: [usize; 2], count: usize) -> Vec<(usize, usize)> {
    let mut cells: Vec<_> =
        (0..rows * columns).map(|cell| (cell / columns, cell % columns)).collect();
    rng.shuffle(&mut cells);
    cells.truncate(count);
    cells
}

/// One region, large enough to be peeled, and thin enough to be valued move by move.
fn corridors(rng: &mut Rng, side: usize, count: usize) -> Vec<(usize, usize)> {
    let mut cells = vec![(side / 2, side / 2)];
    while cells.len() < count {
        let cell = (rng.usize(..side), rng.usize(..side));
        let beside = cells
            .iter()
            .filter(|other| other.0.abs_diff(cell.0) + other.1.abs_diff(cell.1) == 1)
            .count();
        if !cells.contains(&cell) && (beside == 1 || beside == 2 && rng.usize(..8) == 0) {
            cells.push(cell);
        }
    }
    cells
}

#[test]
fn margins_and_strips_never_promise_too_much() {
    let (mut exact, mut rng) = (Exact::new(), Rng::with_seed(1));
    for _ in 0..3000 {
        let [rows, columns] = [rng.usize(2..=8), rng.usize(2..=8)];
        let count = if rows * columns > 30 {
            rng.usize(16..=rows * columns / 2 + 2)
        } else {
            rng.usize(6..=15)
        };
        let (cells, size) = (random_cells(&mut rng, [rows, columns], count), rng.usize(4..=12));
        let at = |stride: usize| cells.iter().map(move |(row, column)| row * stride + column);
        match rng.bool() {
            true => exact.check_bounds(&EightByEight, &u64::collect(at(8)), size),
            false => exact.check_bounds(
                &RowByRow::<u128>::new(rows, columns),
                &u128::collect(at(columns)),
                size,
            ),
        }
    }
}

#[test]
fn searches_in_sums_agree_with_exact_values() {
    let (mut exact, mut rng) = (Exact::new(), Rng::with_seed(2));
    for case in 0..1000 {
        // A search of its own cannot look up the answer.
        let forms = Forms::new(engine_with_threads(1 + case % 2));
        let (mut terms, mut total) = (Vec::new(), Game::ZERO);
        for index in 0..rng.usize(1..=3) {
            let (sides, cells) = match (index, case % 250) {
                (0, 0) => ([10, 10], corridors(&mut rng, 10, 32)),
                (0, _) => ([5, 6], random_cells(&mut rng, [5, 6], 19)),
                _ => ([4, 4], random_cells(&mut rng, [4, 4], 6 + case % 7)),
            };
            let (board, value) = exact.board(&cells, sides);
            let is_negated = rng.bool();
            terms.push(if is_negated { forms.negative(&board).unwrap() } else { board });
            total = exact
                .forms
                .engine
                .add(total, exact.forms.engine.negate_if(is_negated, value).unwrap())
                .unwrap();
        }
        // A sum is hardest to call when it is nearly level.
        let level =
            -(exact.forms.engine.rough_middle(total, 3) + rng.i64(..).rem_euclid(8)).div_euclid(8);
        terms.push(Form::Canonical(forms.engine.integer(level).unwrap()));
        let total =
            exact.forms.engine.add(total, exact.forms.engine.integer(level).unwrap()).unwrap();
        let (expected, sum) =
            (exact.forms.engine.outcome(total).unwrap(), Form::new(Kind::Sum(terms.into()), None));
        for player in Player::BOTH {
            let pieces = forms.terms(&sum).unwrap();
            let (mut boards, mut rest) = (Vec::new(), Game::ZERO);
            for term in &pieces {
                let (inner, is_negated) = term.without_sign();
                match inner.as_position() {
                    Some(_) => boards.push((Component::of(inner, &forms).unwrap(), is_negated)),
                    None => rest = forms.engine.add(rest, forms.value(term).unwrap()).unwrap(),
                }
            }
            let wins = cgt_search::form::wins_sum(&boards, rest, player, &forms).unwrap();
            assert_eq!(wins, expected.wins_moving_first(player), "case {case}");
        }
        let value = forms.value(&sum).unwrap();
        assert_eq!(shape(&forms.engine, value), shape(&exact.forms.engine, total), "case {case}");
    }
}

/// These boards are larger than pieces, so they are cut, and the pairs are peeled too.
#[test]
fn searches_beside_any_rest_agree_with_exact_values() {
    let (mut exact, mut rng) = (Exact::new(), Rng::with_seed(4));
    for case in 0..24 {
        let (mut boards, mut total) = (Vec::new(), Game::ZERO);
        for index in 0..if case % 4 < 2 { 1 } else { 2 } {
            let (cells, sides) = match (case % 4, index) {
                (0, _) => (random_cells(&mut rng, [5, 6], 23), [5, 6]),
                (1, _) => (random_cells(&mut rng, [3, 11], 25), [3, 11]),
                (_, 0) => (corridors(&mut rng, 10, 31), [10, 10]),
                _ => (corridors(&mut rng, 10, 19), [10, 10]),
            };
            let ((board, value), is_negated) = (exact.board(&cells, sides), rng.bool());
            let engine = &exact.forms.engine;
            total = engine.add(total, engine.negate_if(is_negated, value).unwrap()).unwrap();
            boards.push((board, is_negated));
        }
        check_winners(&boards, total, &exact.forms, &mut rng);
    }
}

/// The same in any engine for the same canonical form.
fn shape(engine: &Engine, game: Game) -> u64 {
    fn hash(engine: &Engine, game: Game, known: &mut FxHashMap<Game, u64>) -> u64 {
        if let Some(&found) = known.get(&game) {
            return found;
        }
        let side = |player| {
            engine
                .options(game, player)
                .unwrap()
                .fold(1, |sum: u64, option| sum.wrapping_add(hash(engine, option, known)))
        };
        let [left, right] = Player::BOTH.map(side);
        let found = Rng::with_seed(Rng::with_seed(left).u64(..) ^ right).u64(..);
        known.insert(game, found);
        found
    }
    hash(engine, game, &mut FxHashMap::default())
}
