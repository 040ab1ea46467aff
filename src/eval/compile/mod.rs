//! From the syntax tree to code. Names are resolved here.

mod blocks;
mod expression;
mod guesses;
mod scope;
mod statement;
mod used_files;

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::code::Action;
use super::expression::Frame;
use super::{Interpreter, Namespace};
use crate::error::{At, Result, error};
use crate::form::Form;
use crate::source::{SourceId, Span};
use crate::syntax::ast::{Statement, StatementKind};
use crate::syntax::parse;
use scope::Scope;

pub struct Program {
    pub(super) actions: Vec<Action>,
    /// Each `use` in the script itself, and the file that it found.
    pub uses: Vec<(Span, PathBuf)>,
}

struct Compiler<'a> {
    interpreter: &'a Interpreter,
    namespace: &'a mut Namespace,
    /// The files being read, outermost first, ending with this one if it is a file.
    files: &'a [PathBuf],
    /// For each name, how many top-level statements further on define it, as a function and with `let`.
    functions_ahead: FxHashMap<String, usize>,
    lets_ahead: FxHashMap<String, usize>,
    /// One scope for the top level and one for each function being compiled.
    scopes: Vec<Scope>,
    loop_variables: Vec<String>,
    hints: FxHashMap<String, String>,
    depth: usize,
    /// Whether a sum of numbers here stays a sum.
    keeps_sums: bool,
    uses: Vec<(Span, PathBuf)>,
}

pub fn compile(
    interpreter: &Interpreter,
    namespace: &mut Namespace,
    source: SourceId,
    file: Option<&Path>,
) -> Result<Program> {
    let files: Vec<PathBuf> =
        file.map(|file| file.canonicalize().unwrap_or_else(|_| file.to_owned())).into_iter().collect();
    compile_source(interpreter, namespace, source, &files, |_| true)
}

fn compile_source(
    interpreter: &Interpreter,
    namespace: &mut Namespace,
    source: SourceId,
    files: &[PathBuf],
    is_wanted: fn(&Statement) -> bool,
) -> Result<Program> {
    let text = interpreter.sources.borrow().get(source);
    let mut parsed = parse(&text.text, source, &interpreter.budget)?;
    parsed.warnings.iter().try_for_each(|warning| interpreter.report_warning(warning))?;
    parsed.statements.retain(is_wanted);
    let mut compiler = Compiler::new(interpreter, namespace, files);
    let actions = compiler.top_level(&parsed.statements)?;
    Ok(Program { actions, uses: compiler.uses })
}

/// Evaluates one expression as a game to be played, so that `1/2 + 1/2` stays two parts. It binds nothing.
pub fn game_as_written(interpreter: &Interpreter, namespace: &Namespace, source: SourceId) -> Result<Form> {
    let parsed = parse(&interpreter.sources.borrow().get(source).text, source, &interpreter.budget)?;
    parsed.warnings.iter().try_for_each(|warning| interpreter.report_warning(warning))?;
    let [Statement { kind: StatementKind::Expression(expression), span }] = &parsed.statements[..] else {
        let error = error!("expected one game"; "make any definitions first, then give the game alone");
        return Err(if let Some(last) = parsed.statements.last() { error.at(last.span) } else { error });
    };
    let code = Compiler::new(interpreter, &mut namespace.clone(), &[]).as_written(expression)?;
    interpreter.to_form(&interpreter.evaluate(&code, &mut Frame::default())?).at(*span)
}

impl<'a> Compiler<'a> {
    fn new(interpreter: &'a Interpreter, namespace: &'a mut Namespace, files: &'a [PathBuf]) -> Compiler<'a> {
        Compiler {
            interpreter,
            namespace,
            files,
            functions_ahead: FxHashMap::default(),
            lets_ahead: FxHashMap::default(),
            scopes: vec![Scope::default()],
            loop_variables: Vec::new(),
            hints: FxHashMap::default(),
            depth: 0,
            keeps_sums: false,
            uses: Vec::new(),
        }
    }
}
