//! A digest of a value and of all the code that it can reach, which is the same from run to run.
//!
//! Journals hold these, so what goes into one must not change.

use cgt_base::budget::with_stack;
use cgt_base::error::Result;
use cgt_base::source::Span;
use cgt_engine::form::{Form, Kind};
use cgt_render::notation::Printer;
use rustc_hash::FxHashMap;
use sha2::{Digest as _, Sha256};

use super::Interpreter;
use super::call::{Callee, Mention};
use super::rule::{arguments_of, rule_of};
use crate::syntax::{Role, tokens};
use crate::value::{Cut, Detail, Value};

/// In hexadecimal.
pub type Digest = String;

pub fn digest_of_text(text: &str) -> Digest {
    finished(Sha256::new_with_prefix(text))
}

fn finished(hasher: Sha256) -> Digest {
    hasher.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Interpreter<'_> {
    pub fn digest(&self, value: &Value) -> Result<Digest> {
        let mut digester = Digester {
            interpreter: self,
            hasher: Sha256::new(),
            functions: FxHashMap::default(),
            forms: FxHashMap::default(),
        };
        digester.value(value)?;
        Ok(finished(digester.hasher))
    }
}

struct Digester<'a> {
    interpreter: &'a Interpreter<'a>,
    hasher: Sha256,
    /// The functions by their serial numbers and the forms by their spellings, each with the order in which it was met.
    functions: FxHashMap<u64, usize>,
    forms: FxHashMap<u32, usize>,
}

impl Digester<'_> {
    fn word(&mut self, text: &str) {
        self.hasher.update((text.len() as u64).to_le_bytes());
        self.hasher.update(text);
    }

    fn last_word(&mut self, text: &str) -> Result<()> {
        self.word(text);
        self.interpreter.budget.poll()
    }

    fn value(&mut self, value: &Value) -> Result<()> {
        let interpreter = self.interpreter;
        interpreter.budget.poll()?;
        self.word(value.kind());
        with_stack(|| match value {
            Value::Function(closure) => self.function(closure.callee()),
            Value::Builtin(builtin) => self.last_word(builtin.name),
            _ if let Some(form) = value.as_form() => self.form(&form),
            _ if let Some(cut) = value.as_object::<Cut>() => self.value(&cut.test),
            Value::List(list) if let Some((first, last)) = list.as_range().filter(|_| list.size() > 1 << 20) => {
                [first, last].into_iter().try_for_each(|end| self.value(&end.into()))
            }
            _ if let Some(list) = value.as_list() => {
                self.word(&list.size().to_string());
                list.iter(interpreter.budget).try_for_each(|item| self.value(&item?))
            }
            _ => self.last_word(&interpreter.show(value, Printer::plain(interpreter.forms), Detail::AsWritten)?),
        })
    }

    fn form(&mut self, form: &Form) -> Result<()> {
        let interpreter = self.interpreter;
        let Some(kind) = form.kind() else {
            let stored = interpreter.store(&form.clone().into())?;
            return self.last_word(&serde_json::to_string(&stored).unwrap_or_default());
        };
        let (spelling, count) = (interpreter.forms.spelling(form)?.0, self.forms.len());
        if let number = *self.forms.entry(spelling).or_insert(count)
            && number < count
        {
            return self.last_word(&format!("form {number}"));
        }
        if let Some((rule, arguments)) = rule_of(form).zip(arguments_of(form)) {
            self.function(rule)?;
            return arguments.iter().try_for_each(|argument| self.value(argument));
        }
        self.word(&match kind {
            Kind::Options(sides) => format!("options {} {}", sides[0].len(), sides[1].len()),
            Kind::Sum(terms) => format!("sum {}", terms.len()),
            Kind::Negative(_) => "negative".to_owned(),
            Kind::Copies(count, _) => format!("copies {}", count.to_text(interpreter.budget)?),
            Kind::OrdinalSum(_) => "ordinal sum".to_owned(),
            Kind::Product(_) => "product".to_owned(),
            Kind::Position(position) if let Some((name, inner)) = position.wrapped() => {
                format!("{name} {}", inner.len())
            }
            Kind::Position(_) if form.has_loops() => {
                cgt_render::notation::Printer::plain(interpreter.forms).describe(form)?
            }
            Kind::Position(position) => position.describe(interpreter.forms)?,
        });
        kind.inner().into_iter().flatten().try_for_each(|inner| with_stack(|| self.form(inner)))
    }

    fn function(&mut self, callee: Callee) -> Result<()> {
        let (interpreter, count) = (self.interpreter, self.functions.len());
        if let number = *self.functions.entry(callee.serial()).or_insert(count)
            && number < count
        {
            return self.last_word(&format!("function {number}"));
        }
        let (functions, captured) = callee.family();
        self.word(&callee.function.index.to_string());
        for function in functions {
            self.word(function.kind.keyword());
            self.word(function.name.as_deref().unwrap_or_default());
            [function.parameters_span, Some(function.body_span)].into_iter().flatten().for_each(|span| self.code(span));
            for mention in &function.mentions {
                match mention {
                    Mention::Global(slot) => {
                        self.value(interpreter.globals.get(*slot).and_then(Option::as_ref).unwrap_or(&Value::Nothing))?
                    }
                    Mention::Args => {
                        self.value(&Value::list_of(interpreter.settings.args.iter().map(String::as_str))?)?
                    }
                }
            }
        }
        captured.iter().try_for_each(|value| self.value(value))
    }

    /// Comments, indentation and empty lines do not count.
    fn code(&mut self, span: Span) {
        let text = format!("({})", self.interpreter.sources().read().text(span));
        let mut done = 0;
        let mut code = String::new();
        for token in tokens(&text).into_iter().filter(|token| matches!(token.role, Role::Comment | Role::Text)) {
            code += &text[done..token.range.start];
            if token.role == Role::Text {
                code += &format!("\"{}\"", digest_of_text(&text[token.range.clone()]));
            }
            done = token.range.end;
        }
        code += &text[done..];
        let lines = code.lines().map(|line| line.split_whitespace().collect::<Vec<&str>>().join(" "));
        self.word(&lines.filter(|line| !line.is_empty()).collect::<Vec<String>>().join("\n"));
    }
}
