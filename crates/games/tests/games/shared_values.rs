//! Threads that make the same values at once, while the index of values grows.

use std::sync::{Barrier, Mutex};

use cgt_theory::short::{Engine, Game, Games};
use rustc_hash::FxHashSet;

use crate::engine_with_threads;

const THREADS: usize = 4;
const GAMES: i64 = 5000;

/// {{n+2|-1}, {n+1|0} | -9} for each n. Neither of Left's options is better or reversible.
fn hot_games(engine: &Engine, swaps_options: bool) -> Vec<Game> {
    let integer = |whole| engine.integer(whole).unwrap();
    let switch = |left, right| engine.pair(integer(left), integer(right)).unwrap();
    let game = |n: i64| {
        let mut left = Games::from_slice(&[switch(n + 2, -1), switch(n + 1, 0)]);
        left.swap(0, usize::from(swaps_options));
        engine.game([left, Games::from_slice(&[integer(-9)])]).unwrap()
    };
    (0..GAMES).map(game).collect()
}

#[test]
fn a_value_has_one_handle_on_every_thread_and_in_every_order() {
    let (engine, found) = (engine_with_threads(THREADS), Mutex::new(Vec::new()));
    // Helpers are dismissed when the first thread ends, so it waits for them.
    let together = Barrier::new(THREADS);
    let make = |engine: &Engine| {
        together.wait();
        let games = hot_games(engine, engine.is_helper());
        found.lock().unwrap().push(games);
        together.wait();
    };
    engine.alongside(|| make(&engine), |helper| make(&helper));
    let found = found.into_inner().unwrap();
    assert_eq!(found.len(), THREADS);
    assert!(found.iter().all(|games| *games == found[0]));
    assert_eq!(FxHashSet::from_iter(&found[0]).len(), GAMES as usize);
}
