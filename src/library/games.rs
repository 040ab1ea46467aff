//! Builtins that look at a game's value alone.

use cgt_base::error::Result;
use cgt_base::player::{Outcome, Player};
use cgt_engine::form::Form;
use cgt_engine::short::{Engine, Game};

use super::numbers::naturals;
use crate::eval::{Builtin, Call, LongValue, Value, builtin};

pub const BUILTINS: &[Builtin] = &[
    builtin("star", "The game `*` = {0|0}.", &[("star + star", "0")], |call| Ok(call.star()?.into())),
    builtin("up", "The game ↑ = {0|*}.", &[("up + up", "⇑")], |call| Ok(call.ups(1i64.into())?.into())),
    builtin("down", "The game ↓ = {*|0}.", &[("down + *", "↓*")], |call| Ok(call.ups((-1i64).into())?.into())),
    builtin("Left", "The player who likes positive values.", &[("wins(1, Left)", "true")], |_| Ok(Player::Left.into())),
    builtin("Right", "The player who likes negative values.", &[("wins(1, Right)", "false")], |_| {
        Ok(Player::Right.into())
    }),
    builtin("L", "The outcome where Left wins, whoever starts.", &[("outcome(1)", "L")], |_| Ok(Outcome::Left.into())),
    builtin("R", "The outcome where Right wins, whoever starts.", &[("outcome(↓)", "R")], |_| {
        Ok(Outcome::Right.into())
    }),
    builtin("N", "The outcome where the first player wins.", &[("outcome(*)", "N")], |_| Ok(Outcome::Next.into())),
    builtin("P", "The outcome where the second player wins.", &[("outcome(0)", "P")], |_| Ok(Outcome::Previous.into())),
    builtin("nim(a, …)", "The sum of Nim heaps of these sizes.", &[("nim(3, 5)", "*6"), ("nim([1, 2, 3])", "0")], nim),
    builtin(
        "tiny(G)",
        "{0||0|-G}, also written `⧾G`.",
        &[("tiny(0)", "↑"), ("0 < tiny(2) < ↑", "true")],
        |call| tiny(call, Player::Left),
    ),
    builtin("miny(G)", "The negative of `tiny(G)`, also written `⧿G`.", &[("{2|0||0}", "miny(2)")], |call| {
        tiny(call, Player::Right)
    }),
    builtin(
        "outcome(G)",
        "Who wins: `L`, `R`, `N` (the first player) or `P` (the second).",
        &[("outcome(↑*)", "N")],
        |call| call.arg(0, |game| call.outcome_of(game)).map(Value::from),
    ),
    builtin("wins(G, player)", "Whether the player wins moving first.", &[("wins(*, Right)", "true")], |call| {
        let player = call.player_at(1)?;
        match &call.args[0] {
            Value::Game(form) => call.wins_moving_first(form, player).map(Value::from),
            _ => Ok(call.arg(0, |game| call.outcome_of(game))?.wins_moving_first(player).into()),
        }
    }),
    builtin(
        "compare(G, H)",
        "How G compares with H: `\"<\"`, `\">\"`, `\"=\"` or `\"||\"`.",
        &[("compare(↑, *)", "\"||\"")],
        |call| Ok(call.difference(&call.args[0], &call.args[1])?.relation().into()),
    ),
    builtin(
        "canonical(G)",
        "G with its canonical form as its form.",
        &[("form(canonical({0, 1|}))", "\"{1|}\"")],
        |call| {
            if call.args[0].is_long() {
                call.long(call.to_long(&call.args[0])?, None)
            } else {
                call.game_at(0).map(Value::from)
            }
        },
    ),
    builtin("left(G)", "Left's options in the canonical form.", &[("left(↑*)", "[0, *]")], |call| {
        options(call, Player::Left)
    }),
    builtin("right(G)", "Right's options in the canonical form.", &[("right(3/4)", "[1]")], |call| {
        options(call, Player::Right)
    }),
    builtin(
        "followers(G)",
        "G and every subgame of its canonical form, oldest first.",
        &[("followers(↑)", "[0, *, ↑]")],
        |call| Value::list_of(call.followers(call.game_at(0)?)?),
    ),
    builtin(
        "birthday(G)",
        "The depth of the canonical form; for a number, the length of its sign expansion.",
        &[("birthday(3/4)", "3"), ("birthday(1/3)", "ω")],
        |call| match &call.args[0] {
            value if value.is_long() => call.arg(0, |_| super::signs::long_birthday(call, value)),
            _ => call.birthday(call.game_at(0)?).map(Value::from),
        },
    ),
    builtin("is_number(G)", "Whether G equals a number.", &[("is_number({*|*})", "true")], |call| {
        is(call, |_, value| Ok(value.as_surreal().is_some()), |engine, game| Ok(engine.is_number(game)))
    }),
    builtin(
        "is_integer(G)",
        "Whether G equals a whole number, or an omnific integer such as ω/2.",
        &[("is_integer({0|3})", "true")],
        |call| is(call, is_omnific, |engine, game| Ok(engine.as_integer(game).is_some())),
    ),
    builtin("is_nimber(G)", "Whether G equals some `*n`, 0 included.", &[("is_nimber({0, *|0, *})", "true")], |call| {
        is(call, is_long_nimber, |engine, game| Ok(engine.as_nimber(game).is_some()))
    }),
    builtin(
        "is_switch(G)",
        "Whether G equals {x|y} for numbers x > y.",
        &[("is_switch(3 ± 1)", "true"), ("is_switch(*)", "false")],
        |call| is(call, is_long_switch, Engine::is_switch),
    ),
    builtin(
        "is_numberish(G)",
        "Whether G is a number plus an infinitesimal.",
        &[("is_numberish(1↑)", "true")],
        |call| is(call, is_long_numberish, Engine::is_numberish),
    ),
    builtin(
        "is_infinitesimal(G)",
        "Whether G lies between every negative real number and every positive one.",
        &[("is_infinitesimal(tiny(1))", "true")],
        |call| is(call, is_long_infinitesimal, Engine::is_infinitesimal),
    ),
    builtin(
        "is_all_small(G)",
        "Whether, throughout the canonical form, both players can move or neither can.",
        &[("is_all_small(tiny(1))", "false")],
        |call| is(call, is_long_nimber, Engine::is_all_small),
    ),
];

fn nim(call: &Call) -> Result<Value> {
    let heap = |size| call.nimber(size).map(Form::Canonical);
    let heaps: Vec<Form> = naturals(call)?.into_iter().map(heap).collect::<Result<_>>()?;
    Ok(Form::sum(heaps).into())
}

fn tiny(call: &Call, player: Player) -> Result<Value> {
    call.tiny(call.game_at(0)?, player).map(Value::from)
}

fn options(call: &Call, player: Player) -> Result<Value> {
    Value::list_of(call.listed_options(call.game_at(0)?, player)?.iter().copied())
}

/// `long_test` answers for a value that equals no short game.
fn is(
    call: &Call,
    long_test: fn(&Call, &LongValue) -> Result<bool>,
    test: fn(&Engine, Game) -> Result<bool>,
) -> Result<Value> {
    if call.args[0].is_long() {
        let value = call.to_long(&call.args[0])?;
        if call.as_short(&value)?.is_none() {
            return long_test(call, &value).map(Value::from);
        }
    }
    test(call, call.game_at(0)?).map(Value::from)
}

fn is_long_nimber(_: &Call, value: &LongValue) -> Result<bool> {
    Ok(matches!(value, LongValue::Nimber(_)))
}

fn is_omnific(call: &Call, value: &LongValue) -> Result<bool> {
    let Some(number) = value.as_surreal() else { return Ok(false) };
    Ok(number.floor(&call.budget)?.compare(number, &call.budget)?.is_eq())
}

fn is_long_switch(call: &Call, value: &LongValue) -> Result<bool> {
    if let LongValue::Sum { rest, .. } = value { call.is_switch(*rest) } else { Ok(false) }
}

fn is_long_numberish(call: &Call, value: &LongValue) -> Result<bool> {
    if let LongValue::Sum { rest, .. } = value { call.is_infinitesimal(*rest) } else { Ok(true) }
}

fn is_long_infinitesimal(call: &Call, value: &LongValue) -> Result<bool> {
    let LongValue::Sum { number, rest } = value else { return Ok(true) };
    let is_small = number.leading_term(&call.budget)?.is_none_or(|term| term.exponent.signum() < 0);
    Ok(is_small && call.is_infinitesimal(*rest)?)
}
