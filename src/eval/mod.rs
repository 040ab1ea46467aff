//! The evaluator: the syntax tree is compiled to a tree with its names resolved, and that tree is walked.

mod arithmetic;
mod builtin;
mod call;
mod claim;
mod code;
mod compile;
mod convert;
mod cut;
mod display;
mod evidence;
mod expression;
mod games;
mod key;
mod list;
mod long;
mod long_arithmetic;
mod long_literal;
mod loops;
mod names;
mod prove;
mod relation;
mod report;
mod rule;
mod small_int;
mod statement;
mod value;
mod why;

use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::rc::{Rc, Weak};

pub use builtin::{Builtin, Call, Topic, builtin};
use cgt_base::error::Result;
use cgt_base::source::{Sources, Span};
use cgt_engine::form::Forms;
use cgt_render::notation::{Printer, Style};
pub use compile::{Outline, Program, compile, game_as_written};
pub use cut::Cut;
pub use display::Detail;
pub use list::{List, Sequence};
pub use long::{Long, LongValue};
pub use names::Namespace;
pub use rule::arguments_of;
use rustc_hash::FxHashSet;
pub use value::{Object, Value};

use crate::events::Event;

pub type Sink = Box<dyn FnMut(Event) -> Result<()>>;

pub struct Settings {
    pub style: Style,
    pub detail: Detail,
    pub args: Vec<String>,
    pub library: &'static [Topic],
}

/// Everything that a running script can reach. It is shared, because a rule's position calls back into it later.
pub struct Interpreter {
    pub forms: Forms,
    pub settings: Settings,
    pub sources: RefCell<Sources>,
    pub sink: RefCell<Sink>,
    /// One slot for each top-level binding ever made. A slot is empty until its definition has run.
    globals: RefCell<Vec<Option<Value>>>,
    positions: rule::Positions,
    surreals_keyed: RefCell<key::SurrealTable>,
    functions_made: Cell<u64>,
    effects: Cell<u64>,
    warned: RefCell<FxHashSet<Span>>,
    muted: Cell<bool>,
    open_quantifiers: Cell<usize>,
    /// What the running `for` statements have bound.
    open_cases: RefCell<Vec<(String, Value)>>,
    itself: Weak<Interpreter>,
}

impl Interpreter {
    pub fn new(forms: Forms, settings: Settings) -> Rc<Interpreter> {
        Rc::new_cyclic(|itself| Interpreter {
            forms,
            settings,
            sources: RefCell::default(),
            sink: RefCell::new(Box::new(|_| Ok(()))),
            globals: RefCell::default(),
            positions: rule::Positions::default(),
            surreals_keyed: RefCell::default(),
            functions_made: Cell::new(0),
            effects: Cell::new(0),
            warned: RefCell::default(),
            muted: Cell::new(false),
            open_quantifiers: Cell::new(0),
            open_cases: RefCell::default(),
            itself: itself.clone(),
        })
    }

    pub fn printer(&self) -> Printer<'_> {
        Printer { forms: &self.forms, style: self.settings.style }
    }

    pub fn check_file_access(&self) -> Result<()> {
        cgt_base::files::check_access(&**self.budget.host())
    }

    /// Marks a step that must not be taken twice, or might go otherwise if it were.
    #[inline]
    pub fn note_effect(&self) {
        self.effects.set(self.effects.get() + 1);
    }
}

impl Deref for Interpreter {
    type Target = Forms;

    fn deref(&self) -> &Forms {
        &self.forms
    }
}
