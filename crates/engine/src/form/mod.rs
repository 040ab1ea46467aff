//! Games as they were written. A form has moves, perhaps parts, and a value that is computed when first needed.

mod identity;
mod misere;
mod moves;
mod outcome;
mod position;
mod rule;
mod shape;
mod spelling;
mod undo;
mod value;
mod winning;

use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::rc::Rc;

use cgt_base::budget::{Depth, Limit, with_stack};
use cgt_base::error::Result;
use cgt_base::source::Span;
pub use identity::Identity;
pub use position::Position;
pub use rule::{Expansion, RuleBody, RuleCall};
use smallvec::SmallVec;
pub use spelling::Spelling;
pub use winning::Move;

use crate::num::Int;
use crate::short::{Engine, Game};

#[derive(Clone)]
pub enum Form {
    Canonical(Game),
    Written(Rc<Node>),
}

pub struct Node {
    pub kind: Kind,
    origin: Option<Span>,
    /// How deep options nest in the written part of the form.
    depth: u32,
    value: Cell<Option<Game>>,
    identity: Cell<Option<Identity>>,
    spelling: Cell<Option<Spelling>>,
}

pub type Terms = SmallVec<[Form; 2]>;

pub enum Kind {
    Options(Box<[Vec<Form>; 2]>),
    Sum(Terms),
    Negative(Form),
    /// A sum of two or more copies.
    Copies(Int, Form),
    OrdinalSum([Form; 2]),
    Product([Form; 2]),
    Position(Rc<dyn Position>),
    Rule(Box<RuleCall>),
}

/// An engine, with the tables that only forms need.
pub struct Forms {
    engine: Engine,
    /// Shared by function calls and rules, which may call each other.
    pub calls: Depth,
    identities: RefCell<identity::Table>,
    spellings: RefCell<spelling::Table>,
    shapes: RefCell<shape::Table>,
    journal: undo::Journal,
}

impl Forms {
    pub fn new(engine: Engine) -> Forms {
        Forms {
            calls: Depth::new(&engine.budget, 1),
            engine,
            identities: RefCell::default(),
            spellings: RefCell::default(),
            journal: undo::Journal::default(),
            shapes: RefCell::default(),
        }
    }

    pub fn negative(&self, form: &Form) -> Result<Form> {
        Ok(match (form, form.kind()) {
            (Form::Canonical(game), _) => Form::Canonical(self.negate(*game)?),
            (_, Some(Kind::Negative(inner))) => inner.clone(),
            _ => Form::new(Kind::Negative(form.clone()), None),
        })
    }

    /// The sum of `count` copies, of the negative if the count is.
    pub fn copies(&self, count: &Int, form: &Form, origin: Option<Span>) -> Result<Form> {
        let copy = if count.is_negative() { self.negative(form)? } else { form.clone() };
        Ok(match count.size() {
            0 => Form::ZERO,
            1 => copy,
            _ => Form::new(Kind::Copies(count.abs(), copy), origin),
        })
    }
}

impl Deref for Forms {
    type Target = Engine;

    fn deref(&self) -> &Engine {
        &self.engine
    }
}

impl Form {
    pub const ZERO: Form = Form::Canonical(Game::ZERO);

    /// `origin` is where to point if computing the value fails later.
    #[inline(always)]
    pub fn new(kind: Kind, origin: Option<Span>) -> Form {
        let deepest = |forms: &[Form]| forms.iter().map(Form::depth).max().unwrap_or(0);
        let depth = match &kind {
            Kind::Options(sides) => 1 + deepest(&sides[0]).max(deepest(&sides[1])),
            Kind::Sum(terms) => deepest(terms),
            Kind::OrdinalSum(pair) | Kind::Product(pair) => deepest(pair),
            Kind::Negative(inner) | Kind::Copies(_, inner) => inner.depth(),
            Kind::Position(_) | Kind::Rule(_) => 0,
        };
        Form::Written(Rc::new(Node {
            kind,
            origin,
            depth,
            value: Cell::new(None),
            identity: Cell::new(None),
            spelling: Cell::new(None),
        }))
    }

    pub fn with_options(options: [Vec<Form>; 2], origin: Option<Span>) -> Result<Form> {
        let form = Form::new(Kind::Options(Box::new(options)), origin);
        Limit::Depth.check(form.depth() as usize)?;
        Ok(form)
    }

    pub fn sum(terms: impl IntoIterator<Item = Form>) -> Form {
        let mut terms: Terms = terms.into_iter().collect();
        if terms.len() > 1 { Form::new(Kind::Sum(terms), None) } else { terms.pop().unwrap_or(Form::ZERO) }
    }

    pub fn of(position: impl Position) -> Form {
        Form::new(Kind::Position(Rc::new(position)), None)
    }

    /// Gives a newly made form the place where it was written.
    pub fn written_at(mut self, origin: Span) -> Form {
        if let Form::Written(node) = &mut self
            && let Some(node) = Rc::get_mut(node)
        {
            node.origin.get_or_insert(origin);
        }
        self
    }

    pub fn kind(&self) -> Option<&Kind> {
        match self {
            Form::Canonical(_) => None,
            Form::Written(node) => Some(&node.kind),
        }
    }

    pub fn is_plain_zero(&self) -> bool {
        matches!(self, Form::Canonical(Game::ZERO))
    }

    /// The value, if no work is needed to get it.
    #[inline]
    pub fn known_value(&self) -> Option<Game> {
        match self {
            Form::Canonical(game) => Some(*game),
            Form::Written(node) => node.value.get(),
        }
    }

    fn depth(&self) -> u32 {
        match self {
            Form::Canonical(_) => 0,
            Form::Written(node) => node.depth,
        }
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        // Terms that are not sums make sure of the stack for themselves.
        let is_sum = |term: &Form| matches!(term.kind(), Some(Kind::Sum(_)));
        if !matches!(&self.kind, Kind::Sum(terms) if !terms.iter().any(is_sum)) {
            with_stack(|| self.kind = Kind::Negative(Form::ZERO));
        }
    }
}
