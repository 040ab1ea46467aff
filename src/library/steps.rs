//! The builtin that shows the way to a value.

use cgt_render::explain::misere;
use cgt_render::explain::steps::steps;

use crate::eval::{Builtin, Call, builtin};
use crate::value::Value;

pub const BUILTINS: &[Builtin] = &[builtin!(
    "steps(G)",
    "Prints the way to the value: dominated and reversible options, the simplicity and mex rules, how the parts of a \
     sum add, and for Hackenbush each split, fusion and colon step.",
    &[(
        "steps({0, *|*})",
        "G = {0, *|*}\n  \
         Left's * is reversible through 0, because 0 ≤ G. It is replaced by nothing, as Left has no move from 0.\n    \
         G = {0|*}\n  \
         No option is dominated or reversible, so this is the canonical form.\n    \
         G = ↑\n\
         So the value of G is ↑.",
    )],
    |call: &Call, game: &Value| call.print(match game.as_misere() {
        Some(game) => misere::steps(call.interpreter.printer(), game)?,
        None => steps(call.interpreter.printer(), &call.get(0)?)?,
    }),
)
.keeping_sums()];
