//! Builtins that show trees of play.

use crate::error::Result;
use crate::eval::{Builtin, Call, Interpreter, Object, Value, builtin};
use crate::explain::{Tree, TreeKind};
use crate::notation::Printer;

pub const BUILTINS: &[Builtin] = &[
    builtin(
        "tree(G, player?)",
        "The game tree; or, given the player who starts, the tree of alternating play with each position's winner.",
        &[("tree(↑)", "↑\n├─ Left: move to 0\n└─ Right: move to *\n   ├─ Left: move to 0\n   └─ Right: move to 0")],
        |call| tree(call, call.optional(1, TreeKind::Whole, |call, at| call.player_at(at).map(TreeKind::Alternating))?),
    )
    .keeping_sums(),
    builtin(
        "pruned(G, player)",
        "The winner's strategy alone when that player starts: one move of the winner's, and all of the loser's.",
        &[(
            "pruned(*2, Right)",
            "*2  [Right to move: Right wins]\n└─ Right: move to 0  [Left cannot move: Right wins]",
        )],
        |call| tree(call, TreeKind::Pruned(call.player_at(1)?)),
    )
    .keeping_sums(),
];

fn tree(call: &Call, kind: TreeKind) -> Result<Value> {
    Tree::grow(call.printer(), call.form_at(0)?, kind).map(Value::object)
}

impl Object for Tree {
    fn kind(&self) -> &'static str {
        "tree"
    }

    fn text(&self, _: &Interpreter, printer: Printer) -> Result<String> {
        Tree::text(self, printer)
    }
}
