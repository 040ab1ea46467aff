//! One heap of an octal game, a subtraction game or Grundy's game.

use std::rc::Rc;

use cgt_base::budget::{Budget, Limit};
use cgt_base::error::Result;
use cgt_base::player::Player;

use crate::form::{Form, Position};
use crate::impartial::{Code, Sequences, Take};
use crate::num::Int;
use crate::short::{Engine, Game};

pub struct HeapGame {
    code: Code,
    /// The source text of a heap, up to its size.
    opening: String,
}

impl HeapGame {
    pub fn octal(text: &str) -> Result<HeapGame> {
        let code = Code::octal(text)?;
        Ok(HeapGame { code, opening: format!("octal(\"{}{text}\", ", if text.starts_with('.') { "0" } else { "" }) })
    }

    pub fn subtraction(code: Code) -> HeapGame {
        let counts: Vec<String> = code.takes.iter().map(|take| take.count.to_string()).collect();
        HeapGame { code, opening: format!("subtraction([{}], ", counts.join(", ")) }
    }

    pub fn kayles() -> Result<HeapGame> {
        Ok(HeapGame { code: Code::octal("0.77")?, opening: "kayles(".to_owned() })
    }

    pub fn grundys_game() -> HeapGame {
        HeapGame { code: Code::grundys_game(), opening: "grundys_game(".to_owned() }
    }

    pub fn heap(self, size: Int) -> Form {
        Form::of(Heap { game: Rc::new(self), size })
    }
}

pub struct Heap {
    game: Rc<HeapGame>,
    pub size: Int,
}

/// The moves that take the same number of counters, told apart by the smaller heap that they leave, 0 if none.
struct Moves {
    taken: usize,
    rest: Int,
    smaller: std::ops::Range<usize>,
}

impl Heap {
    fn moves(&self) -> impl Iterator<Item = Moves> {
        let taking = |take: &Take| {
            let rest = &self.size - &Int::from(take.count);
            let splits = if take.may_leave(2) { self.game.code.ways_to_split(rest.size()) } else { 0 };
            Moves { taken: take.count, smaller: usize::from(!take.may_leave(rest.size().min(1)))..splits + 1, rest }
        };
        self.game.code.takes.iter().take_while(|take| take.count <= self.size.size()).map(taking)
    }
}

impl Position for Heap {
    fn value(&self, engine: &Engine) -> Result<Game> {
        let value = engine.with_table(|all: &mut Sequences| all.of(&self.game.code).value(&self.size, &engine.budget));
        engine.nimber(value?.into())
    }

    fn options(&self, _: Player, engine: &Engine) -> Result<Vec<Form>> {
        Limit::Options.check(self.moves().map(|moves| moves.smaller.len()).fold(0, usize::saturating_add))?;
        let mut options = Vec::new();
        for moves in self.moves() {
            for smaller in moves.smaller.map(Int::from) {
                engine.budget.poll()?;
                let larger = &moves.rest - &smaller;
                let sizes = [smaller, larger].into_iter().filter(|size| !size.is_zero());
                options.push(Form::sum(sizes.map(|size| Form::of(Heap { game: self.game.clone(), size }))));
            }
        }
        Ok(options)
    }

    fn name_move(&self, _: Player, mut index: usize, budget: &Budget) -> Result<String> {
        for Moves { taken, rest, mut smaller } in self.moves() {
            let count = smaller.len();
            let Some(smaller) = smaller.nth(index) else {
                index -= count;
                continue;
            };
            let size = self.size.to_text(budget)?;
            let pieces =
                || (&rest - &Int::from(smaller)).to_text(budget).map(|larger| format!("{smaller} and {larger}"));
            return Ok(match (taken, smaller) {
                (_, 0) => format!("take {taken} from the heap of {size}"),
                (0, _) => format!("split the heap of {size} into {}", pieces()?),
                _ => format!("take {taken} from the heap of {size} and split it into {}", pieces()?),
            });
        }
        Ok(String::new())
    }

    fn describe(&self, budget: &Budget) -> Result<String> {
        Ok(format!("{}{})", self.game.opening, self.size.to_text(budget)?))
    }
}
