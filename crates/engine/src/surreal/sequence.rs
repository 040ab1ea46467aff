//! Sequences that end in `...`, and where they lead.

use cgt_base::budget::Budget;
use cgt_base::error::{Result, bail};
use cgt_base::player::Player;

use super::{Gap, Series, Surreal, Term};
use crate::num::Rational;

impl Gap {
    /// The gap just past all the terms of an endless sequence, given its first terms, and the player whom it favours more
    /// and more.
    pub fn beyond(terms: &[Surreal], budget: &Budget) -> Result<(Gap, Player)> {
        let (step, ratio) = pattern(terms, budget)?;
        let (start, side) = (&terms[0], step.signum());
        let heading = Player::Left.swapped_if(side < 0);
        let leading = |number: &Surreal| number.leading_term(budget).map(|term| term.expect("no step is zero"));
        let (Term { exponent: size, .. }, Term { exponent: growth, coefficient }) = (leading(&step)?, leading(&ratio)?);
        let (diverges, radius) = match growth.signum() {
            0 if coefficient.compare(&Rational::ONE, budget)?.is_ge() => (true, Gap::above(size)),
            0 => (false, Gap::below(size)),
            sign => (sign > 0, Gap::past_multiples(&size, &growth)),
        };
        if diverges {
            return Ok((Gap::edge(start.clone(), side, radius), heading));
        }
        let distance = step.over(&Surreal::from(Series::from(1)).minus(&ratio, budget)?, budget)?;
        Ok((Gap::edge(start.plus(&distance, budget)?, -side, radius), heading))
    }
}

/// The first difference, and the constant ratio of the differences.
fn pattern(terms: &[Surreal], budget: &Budget) -> Result<(Surreal, Surreal)> {
    const PATTERNS: &str = "`...` continues three terms with a constant difference or ratio, or four whose differences have a constant ratio";
    if terms.len() < 3 {
        bail!("`...` needs at least three terms before it"; "{PATTERNS}");
    }
    let steps = terms.windows(2).map(|pair| pair[1].minus(&pair[0], budget)).collect::<Result<Vec<Surreal>>>()?;
    if steps.iter().any(|step| step.signum() == 0 || step.signum() != steps[0].signum()) {
        bail!("the terms before `...` must rise strictly or fall strictly"; "{PATTERNS}");
    }
    let ratio = steps[1].over(&steps[0], budget)?;
    let follows = |pair: &[Surreal]| Ok(pair[0].times(&ratio, budget)?.compare(&pair[1], budget)?.is_eq());
    let fits = match terms.len() {
        3 => ratio.as_rational() == Some(Rational::ONE) || follows(terms)?,
        _ => steps.windows(2).map(follows).collect::<Result<Vec<bool>>>()?.into_iter().all(|fits| fits),
    };
    if !fits {
        bail!("the terms before `...` follow no pattern that is supported"; "{PATTERNS}");
    }
    Ok((steps[0].clone(), ratio))
}
