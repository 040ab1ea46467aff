//! How values add.

use cgt_base::error::Result;
use cgt_base::player::Player;
use cgt_engine::short::{Game, Games, NumberUpStar};

use super::LARGEST_WORKED;
use super::sheet::Sheet;

/// Picks the number, the ups or the nimber out of a value.
type Component = fn(&NumberUpStar) -> NumberUpStar;

const ARITHMETIC: [(&str, Component); 3] = [
    ("Numbers add as usual.", |part| NumberUpStar { number: part.number.clone(), ..NumberUpStar::ZERO }),
    ("Count the ups. A down cancels an up.", |part| NumberUpStar { ups: part.ups.clone(), ..NumberUpStar::ZERO }),
    ("Nimbers add in binary without carrying.", |part| NumberUpStar {
        nimber: part.nimber.clone(),
        ..NumberUpStar::ZERO
    }),
];

impl Sheet<'_> {
    /// `name` is the name of the whole sum, if it has one.
    pub(super) fn add_up(&mut self, name: Option<&str>, parts: &[Game]) -> Result<()> {
        let forms = self.forms;
        let (closed, mut others): (Vec<Game>, Vec<Game>) =
            parts.iter().partition(|&&part| forms.engine.as_number_up_star(part).is_some());
        let plain = self.by_arithmetic(&closed)?;
        others.extend((plain != Game::ZERO).then_some(plain));
        let mut total = others.first().copied().unwrap_or(Game::ZERO);
        for &part in others.iter().skip(1) {
            total = self.add_pair(name.filter(|_| parts.len() == 2), total, part)?;
        }
        let text = self.value(total)?;
        let is_said = self.last_result() == Some(&text);
        match name {
            Some(_) if parts.len() == 2 && others.len() == 2 => Ok(()),
            None if is_said => Ok(()),
            Some(name) => self.concludes("That gives the whole sum.", name, total),
            None => {
                let sum = self.sum_text(parts)?;
                self.concludes("That gives the whole sum.", &sum, total)
            }
        }
    }

    fn by_arithmetic(&mut self, parts: &[Game]) -> Result<Game> {
        let (forms, mut total) = (self.forms, Game::ZERO);
        for (reason, component) in ARITHMETIC {
            let terms = parts.iter().filter_map(|&part| forms.engine.as_number_up_star(part)).map(component);
            let terms: Vec<Game> = terms
                .filter(|term| *term != NumberUpStar::ZERO)
                .map(|term| forms.engine.number_up_star(term))
                .collect::<Result<_>>()?;
            let sum = terms.iter().try_fold(Game::ZERO, |sum, &term| forms.engine.add(sum, term))?;
            if terms.len() > 1 {
                let terms = self.sum_text(&terms)?;
                self.concludes(reason, &terms, sum)?;
            }
            total = forms.engine.add(total, sum)?;
        }
        Ok(total)
    }

    fn add_pair(&mut self, name: Option<&str>, g: Game, h: Game) -> Result<Game> {
        let (forms, sum) = (self.forms, self.forms.engine.add(g, h)?);
        let (g, h) = if forms.engine.is_number(g) { (h, g) } else { (g, h) };
        if g == Game::ZERO || h == Game::ZERO {
            return Ok(sum);
        }
        let text = self.sum_text(&[g, h])?;
        if forms.engine.as_number_up_star(g).is_some() && forms.engine.as_number_up_star(h).is_some() {
            self.concludes("Numbers, ups and nimbers add separately.", &text, sum)?;
        } else if forms.engine.is_number(h) {
            let reason = format!("By number translation, {} is added to each option.", self.value(h)?);
            let options = self.options_of(g)?;
            let moved = Player::try_both(|player| options[player].iter().map(|&to| self.sum_text(&[to, h])).collect())?;
            self.concludes(&reason, &format!("{text} = {}", self.in_brackets(moved)), sum)?;
        } else if sum == Game::ZERO {
            self.concludes("A game and its negative cancel.", &text, sum)?;
        } else {
            let name = name.map_or_else(|| self.name_for(&text), str::to_owned);
            self.by_options(&name, g, h)?;
        }
        Ok(sum)
    }

    fn name_for(&mut self, text: &str) -> String {
        let name = self.fresh_name();
        self.reason(format!("Write {name} for {text}."));
        name
    }

    fn by_options(&mut self, name: &str, g: Game, h: Game) -> Result<()> {
        let (forms, sum, mut options) = (self.forms, self.forms.engine.add(g, h)?, [Games::new(), Games::new()]);
        let (in_g, in_h) = (self.options_of(g)?, self.options_of(h)?);
        for player in Player::BOTH {
            self.reason(format!("{player} moves in one part, and leaves the other as it is."));
            let moves = in_g[player].iter().map(|&to| [to, h]).chain(in_h[player].iter().map(|&to| [g, to]));
            for [g, h] in moves {
                let value = forms.engine.add(g, h)?;
                options[player].push(value);
                if options[player].len() > LARGEST_WORKED {
                    self.unworked += 1;
                    return self.concludes("The other moves are too many to show.", name, sum);
                }
                let (after, value) = (self.sum_text(&[g, h])?, self.value(value)?);
                self.equation(&after, &value);
            }
        }
        self.leaves("These values are the options.", name, &options)?;
        self.simplify(name, options, sum)
    }
}
