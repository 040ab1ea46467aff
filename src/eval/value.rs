//! What an expression gives.

use std::any::Any;
use std::rc::Rc;

use cgt_base::error::Result;
use cgt_base::player::{Outcome, Player};
use cgt_engine::form::Form;
use cgt_engine::num::{Dyadic, Int, Rational};
use cgt_engine::short::Game;
use cgt_render::notation::Printer;

use super::call::Closure;
use super::{Builtin, Interpreter, List, Long};

#[derive(Clone)]
pub enum Value {
    /// What `print` and its like give. It is not printed.
    Nothing,
    Bool(bool),
    Int(i64),
    /// Never a number that fits `Int`.
    Number(Rc<Rational>),
    Game(Form),
    Long(Rc<Long>),
    Text(Rc<String>),
    List(Rc<List>),
    Player(Player),
    Outcome(Outcome),
    Function(Rc<Closure>),
    Builtin(&'static Builtin),
    Object(Rc<Box<dyn Object>>),
}

/// A value that only the library looks inside, such as a table.
pub trait Object: Any {
    fn kind(&self) -> &'static str;

    fn text(&self, interpreter: &Interpreter, printer: Printer) -> Result<String>;

    /// Its text with the escape codes of a terminal, if it has colours. Nothing else in it may drive a terminal.
    fn in_colour(&self, _printer: Printer) -> Option<String> {
        None
    }

    /// Whether its text is short source text that says all there is to it, so that equal texts mean equal values.
    fn is_data(&self) -> bool {
        false
    }
}

impl Value {
    pub fn object(object: impl Object) -> Value {
        Value::Object(Rc::new(Box::new(object)))
    }

    pub fn as_object<T: Object>(&self) -> Option<&T> {
        let Value::Object(object) = self else { return None };
        let object: &dyn Any = &***object;
        object.downcast_ref()
    }

    pub fn list(items: Vec<Value>) -> Result<Value> {
        Ok(List::of(items)?.into())
    }

    pub fn list_of<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Result<Value> {
        Value::list(items.into_iter().map(Into::into).collect())
    }

    /// A plain number, as opposed to a game that may equal one.
    pub fn as_plain(&self) -> Option<Rational> {
        match self {
            Value::Int(whole) => Some((*whole).into()),
            Value::Number(number) => Some((**number).clone()),
            _ => None,
        }
    }

    pub fn is_plain(&self) -> bool {
        matches!(self, Value::Int(_) | Value::Number(_))
    }

    pub fn is_numeric(&self) -> bool {
        self.is_plain() || matches!(self, Value::Game(_) | Value::Long(_))
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Value::Nothing => "nothing",
            Value::Bool(_) => "boolean",
            Value::Int(_) | Value::Number(_) => "number",
            Value::Long(long) if long.value.as_surreal().is_some() => "number",
            Value::Game(_) | Value::Long(_) => "game",
            Value::Text(_) => "string",
            Value::List(_) => "list",
            Value::Player(_) => "player",
            Value::Outcome(_) => "outcome",
            Value::Function(_) | Value::Builtin(_) => "function",
            Value::Object(object) => object.kind(),
        }
    }

    /// The kind with its article.
    pub fn a_kind(&self) -> String {
        match self.kind() {
            "nothing" => "nothing".to_owned(),
            kind if kind.starts_with(['a', 'e', 'i', 'o', 'u']) => format!("an {kind}"),
            kind => format!("a {kind}"),
        }
    }
}

macro_rules! value_from {
    ($($source:ty => $convert:expr;)*) => {$(
        impl From<$source> for Value {
            #[inline]
            fn from(source: $source) -> Value {
                let convert: fn($source) -> Value = $convert;
                convert(source)
            }
        }
    )*};
}

value_from! {
    bool => Value::Bool;
    i64 => Value::Int;
    usize => |count| Int::from(count).into();
    Int => |whole| whole.small().map_or_else(|| Value::Number(Rc::new(whole.into())), Value::Int);
    Rational => |number| number.to_int().and_then(|whole| whole.small()).map_or_else(|| Value::Number(Rc::new(number)), Value::Int);
    &Dyadic => |number| Rational::from(number).into();
    Form => Value::Game;
    Game => |game| Value::Game(Form::Canonical(game));
    String => |text| Value::Text(Rc::new(text));
    &str => |text| text.to_owned().into();
    List => |list| Value::List(Rc::new(list));
    Player => Value::Player;
    Outcome => Value::Outcome;
}
