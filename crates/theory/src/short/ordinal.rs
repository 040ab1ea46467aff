//! Ordinal sums. The value of G : H depends on the value of H and on the values of G's options, not
//! on G's own.

use std::rc::Rc;

use cgt_base::budget::Limit;
use cgt_base::error::Result;
use cgt_base::player::Player;

use super::{Engine, Game, Games};

#[derive(PartialEq, Eq, Hash)]
struct OnCanonical(Game, Game);

#[derive(PartialEq, Eq, Hash)]
struct OnOptions(Rc<[Games; 2]>, Game);

impl Engine {
    /// G : H, where G is in canonical form.
    pub fn ordinal_sum(&self, base: Game, top: Game) -> Result<Game> {
        if base == Game::ZERO || top == Game::ZERO {
            return self.add(base, top);
        }
        self.memo(OnCanonical(base, top), || {
            if let (Some(base), Some(top)) = (self.as_number(base), self.as_number(top)) {
                return self.number(base.ordinal_sum(top)?);
            }
            if let (Some(base), Some(top)) = (self.as_nimber(base), self.as_nimber(top)) {
                return self.nimber(base + top);
            }
            self.stack(self.both_options(base)?, top, |option| self.ordinal_sum(base, option))
        })
    }

    /// 1 : H, -1 : H or, if the move is either player's, * : H. Hackenbush asks for these at every
    /// edge.
    #[inline]
    pub fn on_one_move(&self, owner: Option<Player>, top: Game) -> Result<Game> {
        // No value has an address as small as these tags but 0, so they cannot clash with a sum in
        // the cache.
        let tag = Game(owner.map_or(3, |owner| owner as u32 + 1));
        if let Some(known) = self.sum_cache.borrow().get(tag, top) {
            return Ok(known);
        }
        let base = owner.map_or_else(|| self.star(), |owner| self.integer(owner.sign()))?;
        let sum = self.ordinal_sum(base, top)?;
        self.sum_cache.borrow_mut().put(tag, top, sum, &self.budget);
        Ok(sum)
    }

    /// G : H, where G's options have these values.
    pub fn ordinal_sum_on(&self, base: &Rc<[Games; 2]>, top: Game) -> Result<Game> {
        self.memo(OnOptions(base.clone(), top), || {
            self.stack((**base).clone(), top, |option| self.ordinal_sum_on(base, option))
        })
    }

    fn stack(
        &self,
        mut options: [Games; 2],
        top: Game,
        on_base: impl Fn(Game) -> Result<Game>,
    ) -> Result<Game> {
        if let Some(closed) = self.as_number_up_star(top) {
            Limit::Depth.check(closed.birthday().size())?;
        }
        for player in Player::BOTH {
            for option in self.options(top, player)? {
                options[player].push(on_base(option)?);
            }
        }
        self.game(options)
    }
}
