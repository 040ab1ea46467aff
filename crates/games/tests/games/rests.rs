//! One sum beside many other games in turn, so that the table answers from what it has found before.

use cgt_base::player::Player;
use cgt_games::catalogue;
use cgt_games::grid::Grid;
use cgt_search::form::{Component, Form, Forms, Identity, wins_sum};
use cgt_theory::num::Dyadic;
use cgt_theory::short::{Engine, Game};
use fastrand::Rng;
use rustc_hash::FxHashMap;

use crate::engine_with_threads;

/// A small number, star or ups, or a switch between two such games.
fn small_game(engine: &Engine, rng: &mut Rng, may_be_hot: bool) -> Game {
    let game = match rng.usize(..if may_be_hot { 5 } else { 4 }) {
        0 => Ok(Game::ZERO),
        1 => engine.star(),
        2 => engine.ups(rng.i64(-2..=2).into()),
        3 => engine.number(Dyadic::new(rng.i64(-6..=6).into(), 2)),
        _ => engine.pair(small_game(engine, rng, false), small_game(engine, rng, false)),
    };
    game.unwrap()
}

/// The boards have this value in all. Each says whether it is negated. The other games nearly cancel
/// that value, since such sums are the hardest to call.
pub fn check_winners(boards: &[(Form, bool)], value: Game, forms: &Forms, rng: &mut Rng) {
    let engine = &forms.engine;
    let component =
        |(board, negated): &(Form, bool)| (Component::of(board, forms).unwrap(), *negated);
    let components = Vec::from_iter(boards.iter().map(component));
    let mean = engine.number(Dyadic::new(engine.rough_middle(value, 2).into(), 2)).unwrap();
    for question in 0..24 {
        let level = if rng.usize(..4) == 0 { value } else { mean };
        let rest = engine.subtract(small_game(engine, rng, true), level).unwrap();
        let expected = engine.compare(value, engine.negate(rest).unwrap()).unwrap();
        for player in Player::BOTH {
            let wins = wins_sum(&components, rest, player, forms).unwrap();
            assert_eq!(wins, expected.wins_moving_first(player), "question {question}, {player:?}");
        }
    }
}

fn value_by_every_move(form: &Form, forms: &Forms, known: &mut FxHashMap<Identity, Game>) -> Game {
    let identity = forms.identity(form).unwrap();
    if let Some(&value) = known.get(&identity) {
        return value;
    }
    let options = forms
        .both_moves(form)
        .unwrap()
        .map(|side| side.iter().map(|option| value_by_every_move(option, forms, known)).collect());
    let value = forms.engine.game(options).unwrap();
    known.insert(identity, value);
    value
}

#[test]
fn the_winner_beside_any_rest_agrees_with_the_value() {
    let mut rng = Rng::with_seed(3);
    let games = [
        ("clobber", "xo", [2, 6]),
        ("konane", "xxoo.", [4, 5]),
        ("amazons", "xo.....#", [2, 4]),
        ("nogo", ".....#", [3, 3]),
        ("toads_and_frogs", "TTFF.", [1, 16]),
    ];
    for (case, (game, letters, [rows, columns])) in games.repeat(6).into_iter().enumerate() {
        let forms = Forms::new(engine_with_threads(1 + case % 2));
        let constructor = catalogue::named(game).unwrap().constructor;
        let letters = Vec::from_iter(letters.chars());
        let cells = Vec::from_iter((0..rows * columns).map(|_| *rng.choice(&letters).unwrap()));
        let grid = Grid::from_fn(rows, columns, |row, column| cells[row * columns + column]);
        let board = constructor.position(grid, &forms.engine.budget).unwrap();
        let value = value_by_every_move(&board, &forms, &mut FxHashMap::default());
        check_winners(&[(board, false)], value, &forms, &mut rng);
    }
}
