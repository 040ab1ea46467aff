//! Maundy Cake: cut one piece into any number of equal pieces. Left splits its first side, and Right its second.

use cgt_base::budget::{Budget, Limit};
use cgt_base::error::Result;
use cgt_base::player::Player;
use num_bigint::BigInt;
use num_traits::Pow;

use super::cutcake::dimensions;
use crate::form::{Form, Kind, Position};
use crate::num::Int;
use crate::short::{Engine, Game};

/// Primes in rising order, each with its exponent.
type Factors = Vec<(Int, usize)>;

pub struct MaundyCake([Factors; 2]);

impl MaundyCake {
    /// Both sides are at least 1.
    pub fn new(sides: &[Int; 2], budget: &Budget) -> Result<MaundyCake> {
        Player::try_both(|player| factorise(sides[player].clone(), budget)).map(MaundyCake)
    }

    pub fn sides(&self) -> [Int; 2] {
        self.0.each_ref().map(product)
    }

    /// How many pieces a move makes, and one of them. The digits of the move's number are the exponents of the count.
    fn cut(&self, player: Player, index: usize) -> (Int, MaundyCake) {
        let (mut piece, mut count, mut digits) = (self.0.clone(), Factors::new(), index + 1);
        for (prime, exponent) in &mut piece[player] {
            let taken = digits % (*exponent + 1);
            digits /= *exponent + 1;
            *exponent -= taken;
            count.push((prime.clone(), taken));
        }
        (product(&count), MaundyCake(piece))
    }
}

impl Position for MaundyCake {
    /// Winning Ways, chapter 2: the side with d more prime factors is worth the first d terms of 1 + p + pq + …,
    /// where p, q, … are its primes from the largest down.
    fn value(&self, engine: &Engine) -> Result<Game> {
        let [left, right] = self.0.each_ref().map(|side| side.iter().map(|(_, exponent)| exponent).sum::<usize>());
        let leader = Player::Left.swapped_if(left < right);
        let primes = self.0[leader].iter().rev().flat_map(|(prime, exponent)| std::iter::repeat_n(prime, *exponent));
        let (mut total, mut term) = (Int::from(0_i64), Int::from(leader.sign()));
        for prime in primes.take(left.abs_diff(right)) {
            engine.budget.poll()?;
            total = &total + &term;
            term = term.times(prime, &engine.budget)?;
        }
        engine.number(total.into())
    }

    fn options(&self, player: Player, engine: &Engine) -> Result<Vec<Form>> {
        let divisors = self.0[player].iter().fold(1_usize, |count, (_, exponent)| count.saturating_mul(exponent + 1));
        Limit::Options.check(divisors - 1)?;
        let after = |index| {
            engine.budget.poll()?;
            let (count, piece) = self.cut(player, index);
            Ok(Form::new(Kind::Copies(count, Form::of(piece)), None))
        };
        (0..divisors - 1).map(after).collect()
    }

    fn name_move(&self, player: Player, index: usize, budget: &Budget) -> Result<String> {
        let (count, piece) = self.cut(player, index);
        Ok(format!(
            "cut the {} cake into {} pieces, each {}",
            dimensions(&self.sides(), budget)?,
            count.to_text(budget)?,
            dimensions(&piece.sides(), budget)?
        ))
    }

    fn describe(&self, budget: &Budget) -> Result<String> {
        let [m, n] = self.sides();
        Ok(format!("maundy_cake({}, {})", m.to_text(budget)?, n.to_text(budget)?))
    }
}

fn product(factors: &Factors) -> Int {
    factors.iter().map(|(prime, exponent)| Pow::pow(&*prime.big(), *exponent)).product::<BigInt>().into()
}

fn factorise(mut rest: Int, budget: &Budget) -> Result<Factors> {
    let mut factors = Factors::new();
    for trial in std::iter::once(2).chain((3_i64..).step_by(2)).map(Int::from) {
        let mut exponent = 0;
        let is_past_the_root = loop {
            budget.poll()?;
            let (quotient, remainder) = rest.divide(&trial, budget)?;
            if !remainder.is_zero() {
                break quotient < trial;
            }
            (rest, exponent) = (quotient, exponent + 1);
        };
        factors.extend((exponent > 0).then_some((trial, exponent)));
        if is_past_the_root {
            break;
        }
    }
    factors.extend((rest.bits() > 1).then_some((rest, 1)));
    Ok(factors)
}
