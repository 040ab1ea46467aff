//! What a built-in ruleset's position offers to the rest of the program.

use std::any::Any;

use cgt_base::budget::Budget;
use cgt_base::error::Result;
use cgt_base::player::Player;

use super::Form;
use crate::short::{Engine, Game};
use crate::solver::Contest;

pub trait Position: Any {
    fn value(&self, engine: &Engine) -> Result<Game>;

    /// The position after each of the player's moves, in a fixed order.
    fn options(&self, player: Player, engine: &Engine) -> Result<Vec<Form>>;

    /// The move to the option with this index, as an order: `cut the blue edge a–b`.
    fn name_move(&self, player: Player, index: usize, budget: &Budget) -> Result<String>;

    /// The independent parts, if the rules can tell them.
    fn parts(&self, _engine: &Engine) -> Result<Option<Vec<Form>>> {
        Ok(None)
    }

    /// The indices of the options that win the sum with `rest`, if the rules can tell without valuing each one.
    fn winning_options(&self, _player: Player, _rest: Game, _engine: &Engine) -> Result<Option<Vec<usize>>> {
        Ok(None)
    }

    /// The position as the search for the winner plays it, if that is quicker than through `options`.
    fn contest(&self, _budget: &Budget) -> Option<Box<dyn Contest>> {
        None
    }

    /// The winner of this position alone, if the rules have a search of their own for it.
    fn wins_moving_first(&self, _player: Player, _engine: &Engine) -> Result<Option<bool>> {
        Ok(None)
    }

    /// Source text that makes this position.
    fn describe(&self, budget: &Budget) -> Result<String>;

    /// Two positions are the same when these texts are.
    fn fingerprint(&self, budget: &Budget) -> Result<String> {
        self.describe(budget)
    }

    /// The length of the longest run of moves, where the rules give it without a search.
    fn longest_play(&self, _budget: &Budget) -> Result<Option<usize>> {
        Ok(None)
    }
}
