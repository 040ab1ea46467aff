//! A register machine for pure code whose types are known, with tables of the results of its calls.
//!
//! Every value is one word: an integer, a character, a truth value, a nimber, the address of a
//! game, a list in the [`Heap`], or the number of a value that only the [`Foreign`] side
//! understands. The machine words no errors. It stops at the first step that it cannot take, and
//! says which.
//!
//! This crate is internal. Only the API of `cgt_lang` is kept stable.

mod arithmetic;
mod games;
mod heap;
mod machine;
mod mapping;
mod mex;
mod postponed;
mod program;
mod registers;
mod run;
mod shape;
mod short_list;
mod strides;
mod table;

pub use heap::{GRID_HEADER, Heap};
pub use machine::{Foreign, Machine, Stop};
pub use program::{
    Arithmetic, GameOp, LOOP_MARK, LOOP_REGISTERS, ListOp, Op, Order, Program, Register, Routine,
    Target,
};
pub use shape::Shape;
pub use strides::may_go_in_strides;
pub use table::Table;
