//! Builtins on rock-paper-scissors for n players.

use cgt_base::error::{At, Result};
use cgt_engine::num::{Int, Rational};
use cgt_engine::rps::Round;

use crate::eval::{Builtin, Call, Value, builtin};

pub const BUILTINS: &[Builtin] = &[
    builtin(
        "rps_round(n)",
        "The chance that a round is decisive: that exactly two hands appear when n players throw at random.",
        &[("rps_round(4)", "14/27")],
        |call| Ok(round(call)?.decisive.into()),
    ),
    builtin(
        "rps_decided(n, r)",
        "The exact chance of a decision within r rounds.",
        &[("rps_decided(3, 2)", "8/9")],
        |call| round(call)?.decided_within(&call.natural_at(1)?).map(Value::from),
    ),
    builtin(
        "rps_rounds(n, p?)",
        "The fewest rounds that give a decision with a chance of at least p, by default 99/100.",
        &[("rps_rounds(100)", "624094471188461528"), ("rps_rounds(3, 8/9)", "2")],
        |call| round(call)?.rounds_for(&call.optional(1, usual_chance(), chance_at)?).map(Value::from),
    ),
    builtin(
        "rps(n, r)",
        "Prints the chance of a decision in one round and within r rounds, and the rounds needed for 99%.",
        &[("rps(3, 2)", "A round is decisive: 2/3 (66.67%)\nDecided within 2 rounds: 8/9 (88.89%)\nRounds for 99%: 5")],
        report,
    ),
];

/// A fraction is shown while its denominator is at most 3 to this power, which has 20 digits.
const MOST_THREES_SHOWN: usize = 40;

fn usual_chance() -> Rational {
    Rational::in_lowest_terms(Int::Small(99), Int::Small(100))
}

fn round<'a>(call: &'a Call) -> Result<Round<'a>> {
    let players = call.int_at(0)?;
    if players < Int::Small(2) {
        return Err(call.wrong(0, "2 or more players"));
    }
    Round::of(&players, &call.budget).at(call.span_of(0))
}

fn chance_at(call: &Call, index: usize) -> Result<Rational> {
    let chance = call.rational_at(index)?;
    if chance.signum() <= 0 || chance.numerator() >= chance.denominator() {
        return Err(call
            .wrong(index, "a chance strictly between 0 and 1")
            .hint("write 95% as `95/100`; no number of rounds makes a decision certain"));
    }
    Ok(chance)
}

fn report(call: &Call) -> Result<Value> {
    let (round, rounds, budget) = (round(call)?, call.natural_at(1)?, &call.budget);
    let within = |rounds: &Int| -> Result<String> {
        let percentage = round.percentage_within(rounds)?;
        Ok(match round.threes_within(rounds) {
            1..=MOST_THREES_SHOWN => format!("{} ({percentage})", round.decided_within(rounds)?.to_text(budget)?),
            _ => percentage,
        })
    };
    call.print(format!(
        "A round is decisive: {}\nDecided within {} {}: {}\nRounds for 99%: {}",
        within(&Int::ONE)?,
        rounds.to_text(budget)?,
        if rounds == Int::ONE { "round" } else { "rounds" },
        within(&rounds)?,
        round.rounds_for(&usual_chance())?.to_text(budget)?
    ))
}
