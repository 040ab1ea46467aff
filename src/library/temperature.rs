//! Stops, walls, cooling and heating.

use cgt_base::error::Result;
use cgt_base::player::{Outcome, Player};
use cgt_engine::num::Dyadic;
use cgt_engine::short::Game;
use cgt_engine::surreal::Surreal;
use cgt_engine::thermo::Floor;

use crate::eval::{Builtin, Call, LongValue, Value, builtin};

pub const BUILTINS: &[Builtin] = &[
    builtin(
        "left_stop(G)",
        "The number that best play reaches when Left starts.",
        &[("left_stop({3||2|0})", "3")],
        |call| stop(call, Player::Left),
    ),
    builtin(
        "right_stop(G)",
        "The number that best play reaches when Right starts.",
        &[("right_stop({3||2|0})", "2")],
        |call| stop(call, Player::Right),
    ),
    builtin("mean(G)", "What each of many copies of G is worth.", &[("mean({3|0})", "3/2")], |call| {
        if call.args[0].is_long() {
            return Ok(number_and_rest(call)?.0.into());
        }
        Ok((&call.mean(call.game_at(0)?)?).into())
    }),
    builtin(
        "temperature(G)",
        "How urgent it is to move in G. For an integer it is -1, and for m/2^k in lowest terms -1/2^k.",
        &[("temperature({3|0})", "3/2"), ("temperature(3/8)", "-1/8")],
        |call| Ok((&call.temperature(call.game_at(0)?)?).into()),
    ),
    builtin(
        "walls(G, t)",
        "The stops of G cooled by t > -1, as `[left, right]`.",
        &[("walls(±2, 1/2)", "[3/2, -3/2]")],
        walls,
    ),
    builtin(
        "cool(G, t)",
        "G with a tax of t > -1 on each move, or its mean once t passes its temperature.",
        &[("cool(±1, 1)", "*"), ("cool(±1, 2)", "0")],
        |call| call.cool(call.game_at(0)?, &tax_at(call, 1)?).map(Value::from),
    ),
    builtin("freeze(G)", "G cooled by its temperature. A number stays as it is.", &[("freeze(±3)", "*")], |call| {
        call.freeze(call.game_at(0)?).map(Value::from)
    }),
    builtin(
        "heat(G, t)",
        "G with a bonus of the game t for each move, until it is a number.",
        &[("heat(*, 2)", "±2")],
        |call| call.heat(call.game_at(0)?, call.game_at(1)?).map(Value::from),
    ),
    builtin(
        "overheat(G, s, t)",
        "G with a bonus of t for each move, until it is an integer n, which becomes n copies of s.",
        &[("overheat(1/2, 1*, 1)", "{1|*}")],
        |call| call.overheat(call.game_at(0)?, call.game_at(1)?, call.game_at(2)?).map(Value::from),
    ),
    builtin(
        "norton(G, U)",
        "The Norton product: G copies of the positive game U.",
        &[("2 * norton(1/2, ↑)", "↑")],
        norton,
    ),
    builtin(
        "incentives(G, player)",
        "The maximal gains that the player can make by a move in G.",
        &[("incentives(↑, Right)", "[↑*]")],
        |call| Value::list_of(call.in_listing_order(call.incentives(call.game_at(0)?, call.player_at(1)?)?)?),
    ),
];

fn stop(call: &Call, player: Player) -> Result<Value> {
    if !call.args[0].is_long() {
        return Ok((&call.stop(call.game_at(0)?, player)?.number).into());
    }
    let (number, rest) = number_and_rest(call)?;
    call.shifted_stop(&number, rest, player).map(Value::from)
}

/// The mean of a long game, and a short game with the stops of what is left.
fn number_and_rest(call: &Call) -> Result<(Surreal, Game)> {
    Ok(match call.to_long(&call.args[0])? {
        LongValue::Sum { number, rest } => (number, rest),
        LongValue::Nimber(_) => (Surreal::default(), Game::ZERO),
    })
}

fn tax_at(call: &Call, index: usize) -> Result<Dyadic> {
    let tax = call.rational_at(index)?.to_dyadic().filter(|tax| *tax > Dyadic::from(-1i64));
    tax.ok_or_else(|| call.wrong(index, "a temperature above -1 whose denominator is a power of 2"))
}

fn walls(call: &Call) -> Result<Value> {
    let (game, tax) = (call.game_at(0)?, tax_at(call, 1)?);
    let thermograph = call.thermograph(game, if tax.signum() < 0 { Floor::MinusOne } else { Floor::Zero })?;
    Value::list_of(&thermograph.walls.each_ref().map(|wall| wall.at(&tax)))
}

fn norton(call: &Call) -> Result<Value> {
    let (game, unit) = (call.game_at(0)?, call.game_at(1)?);
    if call.outcome(unit)? != Outcome::Left {
        return Err(call.wrong(1, "a positive game"));
    }
    call.norton(game, unit).map(Value::from)
}
