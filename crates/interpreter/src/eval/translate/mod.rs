//! From the resolved tree to a program for the machine.
//!
//! Functions that do not recur are inlined, lambdas and short tuples exist only here, and a list
//! that is merely run through is never made. Types are *guesses*, which begin as narrow as they can
//! be. The whole program is translated again and again until none has had to be widened.
//!
//! Each instruction does just what the interpreter would, or fails. When one fails, its step is
//! translated again as a call of the interpreter. If that fails too, the general path takes over
//! from the start, so it alone reports errors.

mod builtins;
mod calls;
mod code;
mod conditions;
mod conversions;
mod expressions;
mod foreign;
mod games;
mod lists;
mod loops;
mod mex;
mod operand;
mod operators;
mod routines;
mod scores;
mod types;
mod winners;
mod words;

use std::sync::Arc;

use cgt_base::player::Player;
use cgt_base::source::Span;
use cgt_machine::{Heap, Op, Program, Shape, Table};
use cgt_search::form::Convention;
pub use foreign::Exchange;
use foreign::ForeignCall;
use indexmap::IndexMap;
pub use operand::Site;
use operand::mix;
pub use routines::argument_key;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
pub use types::Type;
pub use words::Boxes;

use super::Interpreter;
use super::call::{Callee, Family, Function};
use super::compile::tree::Comprehension;
use crate::value::Value;

/// Types only widen, so this is reached only by code that wraps functions in ever more functions.
const MOST_PASSES: usize = 40;

/// What a program is asked to find.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Goal {
    /// The result, with the values of any games in it.
    Value,
    /// The result, with any games in it left unvalued.
    Result,
    /// Whether the player wins a rule's position, moving first.
    Wins(Player, Convention),
    /// The final score of a rule's position under scoring play, when the player moves first.
    Score(Player),
}

/// The code that a program starts from.
#[derive(Clone, Copy)]
pub enum Root<'a> {
    Call(Callee<'a>),
    /// One that stands outside all functions. Its arguments are the locals around it.
    Comprehension(&'a Arc<Comprehension>),
}

/// What has been learnt about one root, by translating it and by running it.
#[derive(Default)]
pub struct Guesses {
    types: FxHashMap<u64, Type>,
    facts: FxHashSet<(u64, Fact)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fact {
    /// The step must be left to the interpreter.
    Distrusted,
    /// The parameter is not the same constant in every call.
    Varies,
    /// The function calls itself, so it cannot be inlined.
    Recurs,
    /// The function passes on a value such as a dictionary, which only the interpreter can change
    /// without copying it.
    Interpreted,
    /// Left and Right may not have the same moves.
    Partizan,
}

/// What to say if an instruction fails.
#[derive(Clone, Copy)]
pub struct Note {
    pub site: Site,
    /// Given if translating the step again cannot help.
    pub reason: Option<&'static str>,
}

/// What keeps some code on the general path.
#[derive(Clone, Copy)]
pub struct Obstacle {
    pub span: Span,
    pub reason: &'static str,
}

pub struct Compiled {
    pub program: Arc<Program>,
    /// One for each instruction.
    pub notes: Vec<Note>,
    pub calls: Vec<ForeignCall>,
    /// The values of the type `Any` that are constants.
    pub constants: Vec<Value>,
    /// For each of the root's arguments, its type, or `None` if it has been made a constant.
    pub parameters: Vec<Option<Type>>,
    pub result: Type,
    pub tables: Vec<Tabled>,
    /// The instructions that were made in all passes, and the words of the constants.
    pub effort: usize,
}

/// A routine that keeps its results.
#[derive(Clone)]
pub struct Tabled {
    pub routine: usize,
    /// Holding the code keeps its address, by which the table is known, from being used again.
    pub function: (Family, usize),
    pub table: Arc<Table>,
}

/// Why translating some code did not go on.
enum Halt {
    /// The program cannot get past this point, so far as is known.
    Unreachable,
    Refused(Obstacle),
}

type Translated<T> = Result<T, Halt>;

struct Translator<'t> {
    interpreter: &'t Interpreter<'t>,
    /// Lends out the code of the closures that are met.
    families: &'t boxcar::Vec<Family>,
    guesses: &'t mut Guesses,
    /// Whether every guess has held so far in this pass.
    is_settled: bool,
    /// A plain function has nothing to gain from a program that calls the interpreter.
    may_call_interpreter: bool,
    instances: IndexMap<*const Function, Vec<calls::Template<'t>>, FxBuildHasher>,
    routines: IndexMap<(usize, Goal), routines::Facts, FxBuildHasher>,
    /// The deferred expressions that must also run where they stand, for the sake of their errors.
    checked_early: FxHashSet<u64>,
    constants: conversions::Constants,
    shapes: Vec<Shape>,
    calls: Vec<ForeignCall>,
    code: code::Code,
    effort: usize,
}

impl Goal {
    pub fn all_of_winners() -> impl Iterator<Item = Goal> {
        let both = |convention| Player::BOTH.map(|player| Goal::Wins(player, convention));
        [Convention::Normal, Convention::Misere].into_iter().flat_map(both)
    }
}

impl Root<'_> {
    pub fn address(self) -> usize {
        match self {
            Root::Call(callee) => std::ptr::from_ref(callee.function).addr(),
            Root::Comprehension(comprehension) => Arc::as_ptr(comprehension).addr(),
        }
    }

    pub fn code(self) -> Arc<dyn std::any::Any + Send + Sync> {
        match self {
            Root::Call(callee) => callee.to_closure().family.clone(),
            Root::Comprehension(comprehension) => comprehension.clone(),
        }
    }

    pub fn span(self) -> Span {
        match self {
            Root::Call(callee) => callee.function.body_span,
            Root::Comprehension(comprehension) => comprehension.item.span,
        }
    }

    /// Whether it is a rule or a `memo fn`.
    pub fn has_table(self) -> bool {
        matches!(self, Root::Call(callee) if callee.function.has_table())
    }

    /// The key of the guesses at a parameter. The callee itself is number 0.
    fn parameter_key(self, index: usize) -> u64 {
        mix(self.address() as u64, index + 1)
    }
}

impl Guesses {
    /// Whether a program for this root has the argument as a constant, and so serves for no other.
    pub fn is_constant(&self, root: Root, index: usize, argument: &Value) -> bool {
        let may_be = match argument {
            Value::Function(_) | Value::Builtin(_) => true,
            _ => root.has_table() && !calls::is_small(argument),
        };
        may_be && !self.facts.contains(&(root.parameter_key(index), Fact::Varies))
    }

    /// Gives whether the type was not wide enough for the other.
    pub fn widen(&mut self, key: u64, kind: &Type) -> bool {
        let guess = self.types.entry(key).or_insert(Type::Never);
        let wider = guess.join(kind);
        std::mem::replace(guess, wider) != *guess
    }

    /// Gives whether the step was trusted until now.
    pub fn distrust(&mut self, site: Site) -> bool {
        self.facts.insert((site.key, Fact::Distrusted))
    }
}

impl Interpreter<'_> {
    /// A program that serves for these arguments, and for others of their types.
    pub(super) fn translate(
        &self,
        root: Root,
        goal: Goal,
        arguments: &[Value],
        guesses: &mut Guesses,
    ) -> Result<Compiled, Obstacle> {
        let families = boxcar::Vec::new();
        let mut translator = Translator {
            interpreter: self,
            families: &families,
            guesses,
            is_settled: false,
            may_call_interpreter: root.has_table(),
            instances: IndexMap::default(),
            routines: IndexMap::default(),
            checked_early: FxHashSet::default(),
            constants: conversions::Constants::new(Heap::new(self.budget)),
            shapes: Vec::new(),
            calls: Vec::new(),
            code: code::Code::default(),
            effort: 0,
        };
        for _ in 0..MOST_PASSES {
            if let Some(compiled) = translator.pass(root, goal, arguments)? {
                return Ok(compiled);
            }
        }
        Err(Obstacle { span: root.span(), reason: "the types of its values do not settle" })
    }
}

impl<'t> Translator<'t> {
    /// `None` if a guess had to be changed.
    fn pass(
        &mut self,
        root: Root<'t>,
        goal: Goal,
        arguments: &[Value],
    ) -> Result<Option<Compiled>, Obstacle> {
        (self.is_settled, self.code) = (true, code::Code::default());
        self.calls.clear();
        let site = Site { key: 0, span: root.span() };
        self.emit(site, Op::Call(0, 0));
        self.emit(site, Op::Halt);
        let (entry, parameters) = self.entry(root, goal, arguments)?;
        let mut routines = vec![entry];
        while routines.len() <= self.routines.len() {
            routines.push(self.routine(routines.len() - 1)?);
        }
        if self.is_settled {
            self.check_deferred_early();
        }
        if !self.is_settled {
            return Ok(None);
        }
        let tables = self.give_tables(&mut routines, root)?;
        let (words, constants) = self.constants.take();
        let mut code = std::mem::take(&mut self.code);
        code.ops.resize(code.ops.len().next_power_of_two(), Op::Fail);
        Ok(Some(Compiled {
            effort: self.effort + words.len() / 8,
            program: Arc::new(Program {
                code: code.ops,
                routines,
                shapes: std::mem::take(&mut self.shapes),
                words,
                foreign_values: constants.len(),
            }),
            notes: code.notes,
            calls: std::mem::take(&mut self.calls),
            constants,
            parameters,
            result: self.guess(routines::ENTRY_RESULT),
            tables,
        }))
    }

    fn guess(&self, key: u64) -> Type {
        self.guesses.types.get(&key).cloned().unwrap_or(Type::Never)
    }

    /// Gives the guess, after making it take in this type.
    fn widen(&mut self, key: u64, kind: &Type) -> Type {
        self.is_settled &= !self.guesses.widen(key, kind);
        self.guess(key)
    }

    fn knows(&self, key: u64, fact: Fact) -> bool {
        self.guesses.facts.contains(&(key, fact))
    }

    fn learn(&mut self, key: u64, fact: Fact) {
        self.is_settled &= !self.guesses.facts.insert((key, fact));
    }

    fn trusts(&self, site: Site) -> bool {
        !self.knows(site.key, Fact::Distrusted)
    }

    /// For a step that turns out, halfway through its translation, to be one for the interpreter.
    fn distrust<T>(&mut self, site: Site) -> Translated<T> {
        self.learn(site.key, Fact::Distrusted);
        Err(Halt::Unreachable)
    }
}
