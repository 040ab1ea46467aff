//! The tree that the evaluator walks: the syntax tree with each name resolved to a slot.

use std::rc::Rc;

use cgt_base::budget::with_stack;
use cgt_base::source::Span;

use super::Value;
use crate::syntax::ast::{Arrows, Connective, Operator, Relation, Unary};

pub struct Code {
    pub op: Op,
    pub span: Span,
}

pub enum Op {
    Constant(Value),
    Local(usize),
    Captured(usize),
    /// A function defined together with the running one, or that one itself.
    Sibling(usize),
    Global(usize),
    Unbound(Box<Unbound>),
    /// Stands every few levels in a deep expression, and makes sure of the stack.
    Deep(Box<Code>),
    /// A closed form plus powers of up, which may be too costly to compute before they are reached.
    UpPowers(cgt_engine::short::Game, Box<Arrows>),
    List(Vec<Code>),
    Comprehension(Box<Code>, Vec<Clause>),
    Game(Box<[Side; 2]>),
    Block(Vec<Action>, Box<Code>),
    Lambda(Definitions),
    If(Box<[Code; 3]>),
    Quantified(Box<Quantified>),
    Prove(Box<Code>),
    Logic(Connective, Vec<Code>),
    Compare(Box<Code>, Vec<Link<Relation>>),
    Range(Box<[Code; 2]>),
    Chain(Box<Code>, Vec<Link<Operator>>),
    /// A sum in which numbers stay separate games.
    SumAsWritten(Box<Code>, Vec<Link<Operator>>),
    /// A sum in which numbers are added, with a warning, since the result depends on the form.
    DoubtfulSum(Box<Code>, Vec<Link<Operator>>),
    Unary(Unary, Box<Code>),
    Call(Box<Code>, Vec<Code>),
    Index(Box<[Code; 2]>),
}

/// A name with no binding where it was written. Inside a function, a later `fn` or `rule` may fill its slot.
pub struct Unbound {
    pub name: String,
    pub slot: Option<usize>,
    pub hint: String,
}

pub struct Link<T> {
    pub operator: T,
    pub operator_span: Span,
    pub operand: Code,
}

pub struct Side {
    pub options: Vec<Code>,
    pub ellipsis: Option<Span>,
}

pub enum Pattern {
    Name,
    List(Vec<Pattern>, Span),
}

pub enum Clause {
    For(Vec<Pattern>, Code),
    If(Code),
}

pub struct Quantified {
    pub is_forall: bool,
    pub clauses: Vec<Clause>,
    /// The names that the clauses bind, in order.
    pub names: Rc<[String]>,
    pub claim: Code,
}

/// Functions that may call each other, and how to get the values that they capture.
pub struct Definitions {
    pub functions: Rc<[Function]>,
    pub captures: Vec<Code>,
}

pub struct Function {
    pub name: Option<String>,
    pub is_rule: bool,
    pub arity: usize,
    /// The parameters that are lists to take apart, with their positions.
    pub patterns: Vec<(usize, Pattern)>,
    pub parameters_span: Option<Span>,
    pub body: Code,
}

pub enum Action {
    /// At the top level the value also goes to the slot of `_`.
    Show(Code, Option<LastValue>),
    Let(Pattern, Code),
    LetGlobal(Pattern, Code, Vec<usize>),
    Define(Definitions),
    /// The names are those that the clauses bind.
    For(Vec<Clause>, Rc<[String]>, Box<Action>),
    Assert(Code, Option<Code>),
    Check(Box<Check>),
    Why(Code),
    Muted(Vec<Action>),
}

pub struct LastValue {
    pub slot: usize,
    pub previous: Option<usize>,
}

pub struct Check {
    pub name: Option<String>,
    pub claim: Code,
    pub loop_variables: Vec<(String, Code)>,
}

impl Drop for Code {
    fn drop(&mut self) {
        with_stack(|| self.op = Op::Local(0));
    }
}
