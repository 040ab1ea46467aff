//! Sums, negatives and whole multiples.

use std::hint::select_unpredictable;

use cgt_base::budget::Limit;
use cgt_base::error::Result;
use cgt_base::player::Player;

use super::word_table::Entry;
use super::{Engine, Game, Games, NumberUpStar};
use crate::num::{Dyadic, Int};

impl Engine {
    #[inline(always)]
    pub fn add(&self, g: Game, h: Game) -> Result<Game> {
        if g == Game::ZERO {
            return Ok(h);
        } else if h == Game::ZERO {
            return Ok(g);
        }
        let (g, h) = (Game(g.0.min(h.0)), Game(g.0.max(h.0)));
        if let Some(known) = self.sum_cache.borrow().get(g, h) {
            return Ok(known);
        }
        self.add_anew(g, h)
    }

    #[inline(never)]
    fn add_anew(&self, g: Game, h: Game) -> Result<Game> {
        let sum = self.descend(|| {
            if let (Some(g), Some(h)) = (self.as_number_up_star(g), self.as_number_up_star(h)) {
                return self.number_up_star(g.plus(h));
            }
            for (number, game) in [(g, h), (h, g)] {
                if self.is_number(number) {
                    // Translating by a number keeps a form canonical.
                    return self
                        .intern(&self.map_options(game, |_, option| self.add(option, number))?);
                }
            }
            if self.node(g).known_negative() == h {
                return Ok(Game::ZERO);
            }
            for closed in [g, h].into_iter().filter_map(|game| self.as_number_up_star(game)) {
                Limit::Depth.check(closed.ups.size())?;
            }
            self.add_by_play(g, h)
        })?;
        self.sum_cache.borrow_mut().put(g, h, sum, &self.budget);
        Ok(sum)
    }

    /// The sum from its options, unless another thread has found it.
    fn add_by_play(&self, g: Game, h: Game) -> Result<Game> {
        let key = [u64::from(g.0) << 32 | u64::from(h.0)];
        if let Some(shared) = &*self.shared_sums.borrow()
            && let Entry::Known(sum) = shared.get(&key)
        {
            return Ok(sum);
        }
        let is_backwards = self.goes_backwards();
        let (g, h) = if is_backwards { (h, g) } else { (g, h) };
        let first = Player::Left.swapped_if(is_backwards);
        let mut options = [Games::new(), Games::new()];
        for (moved, other) in [(g, h), (h, g)] {
            for player in [first, first.opponent()] {
                for option in self.options(moved, player)? {
                    options[player].push(self.add(option, other)?);
                }
            }
        }
        let sum = self.game(options)?;
        if let Some(shared) = &*self.shared_sums.borrow() {
            shared.put(&key, Entry::Known(sum), &self.budget)?;
        }
        Ok(sum)
    }

    #[inline]
    pub fn negate(&self, game: Game) -> Result<Game> {
        self.negate_if(true, game)
    }

    fn negate_anew(&self, game: Game) -> Result<Game> {
        let negative = self.descend(|| match self.as_number_up_star(game) {
            Some(closed) => self.number_up_star(closed.negative()),
            None => {
                let [left, right] = self.map_options(game, |_, option| self.negate(option))?;
                self.intern(&[right, left])
            }
        })?;
        self.node(game).remember_negative(negative);
        self.node(negative).remember_negative(game);
        Ok(negative)
    }

    /// It does not branch on `negated`, which the processor could not foresee.
    #[inline(always)]
    pub fn negate_if(&self, negated: bool, game: Game) -> Result<Game> {
        let known = select_unpredictable(negated, self.node(game).known_negative(), game);
        if (known == Game::ZERO) == (game == Game::ZERO) {
            Ok(known)
        } else {
            self.negate_anew(game)
        }
    }

    pub fn subtract(&self, g: Game, h: Game) -> Result<Game> {
        self.add(g, self.negate(h)?)
    }

    /// For each part, the sum of `rest` and all the other parts.
    pub fn sums_without_each(&self, parts: &[Game], rest: Game) -> Result<Vec<Game>> {
        let (mut sums, mut after) = (vec![rest; parts.len()], Game::ZERO);
        for index in 1..parts.len() {
            sums[index] = self.add(sums[index - 1], parts[index - 1])?;
        }
        for index in (1..parts.len()).rev() {
            after = self.add(after, parts[index])?;
            sums[index - 1] = self.add(sums[index - 1], after)?;
        }
        Ok(sums)
    }

    /// The sum of `count` copies, by doubling.
    pub fn multiple(&self, count: &Int, game: Game) -> Result<Game> {
        let mut doubled = self.negate_if(count.is_negative(), game)?;
        let (mut left_over, mut total) = (count.abs(), Game::ZERO);
        while !left_over.is_zero() {
            if let Some(closed) = self.as_number_up_star(doubled) {
                let times = |part: &Int| part.times(&left_over, &self.budget);
                let rest = NumberUpStar {
                    number: Dyadic::new(
                        times(closed.number.numerator())?,
                        closed.number.exponent(),
                    ),
                    ups: times(&closed.ups)?,
                    nimber: if left_over.is_odd() { closed.nimber.clone() } else { Int::ZERO },
                };
                return self.add(total, self.number_up_star(rest)?);
            }
            if left_over.is_odd() {
                total = self.add(total, doubled)?;
            }
            left_over = &left_over >> 1;
            if !left_over.is_zero() {
                doubled = self.add(doubled, doubled)?;
            }
        }
        Ok(total)
    }
}
