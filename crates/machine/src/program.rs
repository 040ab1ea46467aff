//! The machine's instructions.

use std::sync::Arc;

use crate::{Shape, Table};

/// Counted from the start of the running routine's registers.
pub type Register = u8;

/// The index of an instruction.
pub type Target = u16;

/// A loop has this many registers in a row. The first holds its number or item.
pub const LOOP_REGISTERS: u8 = 5;
pub(crate) const LOOP_LAST: u8 = 1;
pub(crate) const LOOP_STEP: u8 = 2;
/// Holds the mark of the heap from before the loop.
pub const LOOP_MARK: u8 = 3;
pub(crate) const LOOP_PLACE: u8 = 4;

pub struct Program {
    /// Its length is a power of 2.
    pub code: Vec<Op>,
    pub routines: Vec<Routine>,
    /// The shapes that instructions name.
    pub shapes: Vec<Shape>,
    /// The constant lists, with which the heap begins.
    pub words: Vec<i64>,
    /// How many foreign values are constants.
    pub foreign_values: usize,
}

/// Its registers are its parameters, which it never changes, then its constants, and then the rest.
pub struct Routine {
    pub start: Target,
    pub parameters: Box<[Shape]>,
    /// In pairs, which are quicker to load.
    pub constants: Box<[[i64; 2]]>,
    pub result: Shape,
    /// Whether it makes lists, none of which are part of its result.
    pub frees_heap: bool,
    /// Where its results are kept, if they are.
    pub table: Option<Arc<Table>>,
}

/// Whether a loop's cases must come in order. Where they need not, helpers go backwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Given,
    Any,
}

/// Where an instruction has a result, that goes to its first register.
#[derive(Clone, Copy, Debug)]
pub enum Op {
    Move(Register, Register),
    Add(Register, Register, Register),
    Subtract(Register, Register, Register),
    Multiply(Register, Register, Register),
    /// Rounded down. It and the remainder need a positive divisor.
    Quotient(Register, Register, Register),
    Remainder(Register, Register, Register),
    Min(Register, Register, Register),
    Max(Register, Register, Register),
    /// The operations on bits take no negative numbers.
    And(Register, Register, Register),
    Or(Register, Register, Register),
    Xor(Register, Register, Register),
    BitCount(Register, Register),
    ShiftLeft(Register, Register, Register),
    ShiftRight(Register, Register, Register),
    Arithmetic(Arithmetic, Register, Register, Register),

    Jump(Target),
    IfLess(Register, Register, Target),
    IfAtMost(Register, Register, Target),
    IfEqual(Register, Register, Target),
    IfUnequal(Register, Register, Target),
    /// Jumps if it is as the flag says whether a word is in a list.
    IfAmong(bool, Register, Register, Target),
    /// As `And`, and it jumps if it is as the flag says whether the result is 0.
    IfDisjoint(bool, Register, Register, Target),
    /// As `Index`, and it jumps if it is as the flag says whether the item is the third operand.
    IfItem(bool, Register, Register, Register, Target),

    /// Takes the loop's first register and the two ends. It jumps if there are no cases.
    StartRange(Order, Register, Register, Register, Target),
    /// Jumps back if there is another case.
    NextNumber(Register, Target),
    /// These two are the same, but they do what they can of the cases in strides.
    StartStrides(Order, Register, Register, Register, Target),
    NextStride(Register, Target),
    StartItems(Order, Register, Register, Target),
    NextItem(Register, Target),
    /// Frees what has been put in the heap since a mark.
    Release(Register),

    Length(Register, Register),
    Index(Register, Register, Register),
    /// A list of so many registers in a row.
    Pack(Register, Register, u8),
    /// A list of just so many items, into registers in a row.
    Unpack(Register, Register, u8),
    /// Begins a list, or a side of a game, whose items are then pushed.
    Begin(Register),
    Push(Register),
    /// The list of what has been pushed since it was begun.
    Finish(Register, Register),
    /// A copy of a list.
    Copy(Register, Register),
    /// Changes a list that nothing else refers to, given an index and an item.
    Set(Register, Register, Register),
    /// Two lists, one after the other.
    Join(Register, Register, Register),
    /// Takes a list and two indices.
    Slice(Register, Register, Register, Register),
    List(ListOp, Register, Register, Register),
    /// -1, 0 or 1, for two values of a shape.
    Compare(Register, Register, Register, u16),

    /// A cell, given a grid, a row, a column and a default.
    Cell(Register, Register, Register, Register, Register),
    /// Changes a grid that nothing else refers to, given a row, a column and a character.
    Put(Register, Register, Register, Register),
    /// One of the `ListOp::Places`, as its row and its column, into two registers in a row.
    Split(Register, Register),

    BeginMex(Register),
    /// Takes the register that began the mex, and a number.
    Exclude(Register, Register),
    /// Jumps if it can leave for later a call on two lists joined, whose result is to be excluded.
    /// Takes the register that began the mex, the two lists and the routine, which must be the same
    /// throughout the mex.
    Postpone(Register, Register, Register, u16, Target),
    /// Excludes the results that the routine's table has for a mex's postponed calls, and gives the
    /// mark of the heap. It jumps if no call was postponed.
    ExcludeKnown(Register, Register, u16, Target),
    /// The argument of the next postponed call that the table lacked, given the register that began
    /// the mex. It jumps if none is left.
    NextPostponed(Register, Register, Target),
    FinishMex(Register, Register),
    Game(GameOp, Register, Register, Register),

    /// The arguments lie in a row from the register, and no later register is in use.
    Call(Register, u16),
    /// As `Call`, for a routine that has a table.
    Recall(Register, u16),
    /// As `Call`, for one of the foreign side's functions.
    Foreign(Register, u32),
    Return(Register),
    /// Returns from a routine that has a table.
    Record(Register),
    /// Ends the run, whose result is in the first register.
    Halt,
    Fail,
}

const _: () = assert!(size_of::<Op>() == 8);

/// The rarer operations on integers. Some do not use their second operand.
#[derive(Clone, Copy, Debug)]
pub enum Arithmetic {
    /// It fails unless the quotient is whole.
    Divide,
    Power,
    Gcd,
    SquareRoot,
    BitLength,
}

/// The rarer operations on lists, with the operands that they use.
#[derive(Clone, Copy, Debug)]
pub enum ListOp {
    /// A list and a count.
    Repeat,
    /// A list.
    Reverse,
    /// A list, and the index of the shape of its items.
    Sort,
    /// A list, and the index of the shape of its items.
    Unique,
    /// A grid and a list of characters. It gives a word for each cell that holds one of them.
    Places,
}

#[derive(Clone, Copy, Debug)]
pub enum GameOp {
    FromInteger,
    FromNimber,
    /// It fails for a game that is no nimber.
    ToNimber,
    Add,
    Negate,
    /// An integer and a game.
    Multiply,
    /// 1 if the first is at most the second, and otherwise 0.
    AtMost,
    /// Takes the registers that began Left's side and Right's.
    FromSides,
    /// Takes the register that began the one side. It fails if an option is a positive integer.
    Impartial,
}

impl Op {
    /// Where it may jump to.
    pub fn target(&mut self) -> Option<&mut Target> {
        match self {
            Op::Jump(target)
            | Op::IfLess(.., target)
            | Op::IfAtMost(.., target)
            | Op::IfEqual(.., target)
            | Op::IfUnequal(.., target)
            | Op::IfAmong(.., target)
            | Op::IfDisjoint(.., target)
            | Op::IfItem(.., target)
            | Op::StartStrides(.., target)
            | Op::StartRange(.., target)
            | Op::NextNumber(_, target)
            | Op::NextStride(_, target)
            | Op::StartItems(.., target)
            | Op::Postpone(.., target)
            | Op::ExcludeKnown(.., target)
            | Op::NextPostponed(.., target)
            | Op::NextItem(_, target) => Some(target),
            _ => None,
        }
    }
}
