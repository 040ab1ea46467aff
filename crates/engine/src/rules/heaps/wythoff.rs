//! Wythoff's game: take from one of two heaps, or equally from both.

use cgt_base::budget::{Budget, Limit};
use cgt_base::error::Result;
use cgt_base::player::Player;

use crate::form::{Form, Position};
use crate::impartial::WythoffTables;
use crate::num::Int;
use crate::short::{Engine, Game};

pub struct Wythoff(pub [Int; 2]);

impl Wythoff {
    fn sizes(&self) -> [usize; 2] {
        self.0.each_ref().map(Int::size)
    }

    /// What the move with this index takes from each heap.
    fn taken(&self, index: usize) -> [usize; 2] {
        let [a, b] = self.sizes();
        match index + 1 {
            count if count <= a => [count, 0],
            count if count - a <= b => [0, count - a],
            count => [count - a - b; 2],
        }
    }
}

impl Position for Wythoff {
    fn value(&self, engine: &Engine) -> Result<Game> {
        engine.nimber(match self.sizes() {
            [0, _] | [_, 0] => &self.0[0] + &self.0[1],
            [a, b] => engine.with_table(|tables: &mut WythoffTables| tables.value(a, b, &engine.budget))?.into(),
        })
    }

    fn options(&self, _: Player, engine: &Engine) -> Result<Vec<Form>> {
        let [a, b] = self.sizes();
        let count = a.saturating_add(b).saturating_add(a.min(b));
        Limit::Options.check(count)?;
        let after = |[from_a, from_b]: [usize; 2]| Form::of(Wythoff([a - from_a, b - from_b].map(Int::from)));
        (0..count).map(|index| engine.budget.poll().map(|()| after(self.taken(index)))).collect()
    }

    fn name_move(&self, _: Player, index: usize, _: &Budget) -> Result<String> {
        Ok(match self.taken(index) {
            [count, 0] => format!("take {count} from the first heap"),
            [0, count] => format!("take {count} from the second heap"),
            [count, _] => format!("take {count} from both heaps"),
        })
    }

    fn describe(&self, budget: &Budget) -> Result<String> {
        Ok(format!("wythoff({}, {})", self.0[0].to_text(budget)?, self.0[1].to_text(budget)?))
    }

    fn longest_play(&self, _: &Budget) -> Result<Option<usize>> {
        Ok((&self.0[0] + &self.0[1]).small().and_then(|counters| counters.try_into().ok()))
    }
}
