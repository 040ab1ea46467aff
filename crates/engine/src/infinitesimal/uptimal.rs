//! Uptimals: sums of multiples of ↑, ↑², ↑³, … and perhaps a star, written as digits after a point.

use cgt_base::budget::{Budget, Limit};
use cgt_base::error::{Result, error};
use cgt_base::player::Outcome;

use crate::num::Int;
use crate::short::{Engine, Game};

pub struct Uptimal {
    /// The multiples of ↑, ↑², ↑³, …
    digits: Vec<Int>,
    has_star: bool,
}

impl Uptimal {
    pub fn parse(text: &str, budget: &Budget) -> Result<Uptimal> {
        let expected = |wanted: &str, rest: &str| {
            let at = text.len() - rest.len();
            error!("expected {wanted} in this uptimal"; "\"0.21-(12)*\" is 2·↑ - ↑² + 12·↑³ + *")
                .within(at..at + rest.chars().next().map_or(0, char::len_utf8))
        };
        let mut rest = text.strip_prefix("0.").or(text.strip_prefix('.')).ok_or_else(|| expected("`0.`", text))?;
        let mut digits = Vec::new();
        while digits.is_empty() || !matches!(rest, "" | "*") {
            budget.poll()?;
            let (figures, after) = match rest.strip_prefix('(') {
                Some(inside) => inside.split_once(')'),
                None => rest.split_at_checked(1),
            }
            .filter(|(figures, _)| !figures.is_empty() && figures.bytes().all(|byte| byte.is_ascii_digit()))
            .ok_or_else(|| expected("a digit, or a whole number in brackets,", rest))?;
            let size = Int::from_digits(figures, budget)?;
            digits.push(if after.starts_with('-') { -&size } else { size });
            rest = after.strip_prefix('-').unwrap_or(after);
        }
        Ok(Uptimal { digits, has_star: rest == "*" })
    }

    pub fn to_text(&self, budget: &Budget) -> Result<String> {
        let mut text = "0.".to_owned();
        for digit in &self.digits {
            let figures = digit.abs().to_text(budget)?;
            text += &if figures.len() == 1 { figures } else { format!("({figures})") };
            text.extend(digit.is_negative().then_some('-'));
        }
        text.extend(self.has_star.then_some('*'));
        Ok(text)
    }
}

impl Engine {
    pub fn uptimal(&self, uptimal: &Uptimal) -> Result<Game> {
        let mut sum = if uptimal.has_star { self.star()? } else { Game::ZERO };
        for (place, digit) in uptimal.digits.iter().enumerate().filter(|(_, digit)| !digit.is_zero()) {
            if place > 0 {
                Limit::Depth.check(digit.size())?;
            }
            sum = self.add(sum, self.multiple(digit, self.up_power(&(place + 1).into())?)?)?;
        }
        Ok(sum)
    }

    pub fn as_uptimal(&self, game: Game) -> Result<Option<Uptimal>> {
        let weight = if self.is_all_small(game)? { self.atomic_weight(game)? } else { None };
        let Some(ups) = weight.and_then(|weight| self.as_integer(weight)) else { return Ok(None) };
        let rest = self.subtract(game, self.ups(ups.clone())?)?;
        // Doubling drops the star, and leaves an odd multiple of each power between any two of its digits.
        let (mut doubled, mut digits) = (self.add(rest, rest)?, vec![ups.clone()]);
        // A move changes a digit by one at most, so the depth bounds both the digits and their number.
        let most = self.birthday(rest)?.size().saturating_add(2).saturating_mul(2);
        while doubled != Game::ZERO {
            if digits.len() > most {
                return Ok(None);
            }
            let power = self.up_power(&(digits.len() + 1).into())?;
            let Some((digit, remainder)) = self.split_digit(doubled, power, most)? else { return Ok(None) };
            digits.push(digit);
            doubled = remainder;
        }
        let starless = Uptimal { digits, has_star: false };
        let (sum, star) = (self.uptimal(&starless)?, self.star()?);
        let has_star = sum != game;
        Ok((!has_star || self.add(sum, star)? == game).then_some(Uptimal { has_star, ..starless }))
    }

    /// Takes twice the power away until what remains lies between the power and its negative.
    fn split_digit(&self, mut doubled: Game, power: Game, most: usize) -> Result<Option<(Int, Game)>> {
        let is_negative = self.outcome(doubled)? == Outcome::Right;
        doubled = self.negate_if(is_negative, doubled)?;
        let step = self.add(power, power)?;
        for count in 0..=most {
            match self.compare(doubled, power)? {
                Outcome::Left => doubled = self.subtract(doubled, step)?,
                Outcome::Right => {
                    let size = Int::from(count);
                    return Ok(Some((if is_negative { -&size } else { size }, self.negate_if(is_negative, doubled)?)));
                }
                _ => break,
            }
        }
        Ok(None)
    }
}
