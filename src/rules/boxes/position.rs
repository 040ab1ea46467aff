//! A pile of boxes as a position.

use std::cell::LazyCell;
use std::rc::Rc;

use super::colours::word;
use super::pile::{Piece, Pile};
use super::value::value;
use crate::budget::{Budget, Limit};
use crate::error::Result;
use crate::form::{Form, Position};
use crate::player::Player;
use crate::rules::Deferred;
use crate::rules::hackenbush::Vertex;
use crate::short::{Engine, Game};

pub struct Boxes(Deferred<Rc<Pile>>);

impl Boxes {
    pub fn new(pile: Pile) -> Boxes {
        Boxes::made_by(|| pile)
    }

    fn made_by(make: impl FnOnce() -> Pile + 'static) -> Boxes {
        Boxes(LazyCell::new(Box::new(|| Rc::new(make()))))
    }

    pub fn pile(&self) -> &Rc<Pile> {
        &self.0
    }

    fn removable(&self, player: Player) -> impl Iterator<Item = (Vertex, &Piece)> {
        self.pile().numbered().filter(move |(_, piece)| piece.colour.allows(player))
    }
}

impl Position for Boxes {
    fn value(&self, engine: &Engine) -> Result<Game> {
        value(self.pile(), engine)
    }

    fn options(&self, player: Player, _: &Engine) -> Result<Vec<Form>> {
        Limit::Options.check(self.removable(player).count())?;
        let after = |(vertex, _)| {
            let before = self.pile().clone();
            Form::of(Boxes::made_by(move || before.after_removing(vertex)))
        };
        Ok(self.removable(player).map(after).collect())
    }

    fn name_move(&self, player: Player, index: usize, _: &Budget) -> Result<String> {
        let name = |(_, piece): (_, &Piece)| format!("remove the {} box {}", word(piece.colour), piece.name);
        Ok(self.removable(player).nth(index).map(name).unwrap_or_default())
    }

    fn parts(&self, engine: &Engine) -> Result<Option<Vec<Form>>> {
        Ok(Some(self.pile().parts(&engine.budget)?.into_iter().map(Boxes::new).map(Form::of).collect()))
    }

    fn describe(&self, _: &Budget) -> Result<String> {
        Ok(self.pile().as_tower().unwrap_or_else(|| self.pile().source()))
    }

    /// The box furthest from the ground can always go with nothing else falling.
    fn longest_play(&self) -> Option<usize> {
        Some(self.pile().pieces.len())
    }
}
