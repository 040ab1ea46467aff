//! From the syntax tree to code. Names are resolved here.

mod blocks;
mod expression;
mod guesses;
mod scope;
mod statement;
mod used_files;

use std::path::{Path, PathBuf};

use cgt_base::error::{At, Result, error};
use cgt_base::source::{SourceId, Span};
use cgt_engine::form::Form;
use rustc_hash::FxHashMap;
use scope::Scope;
pub use used_files::UsedFiles;

use super::builtin::Sums;
use super::code::Action;
use super::expression::Frame;
use super::{Builtin, Interpreter, Namespace};
use crate::syntax::ast::{Statement, StatementKind};
use crate::syntax::parse;

pub struct Program {
    pub(super) actions: Vec<Action>,
    pub outline: Outline,
}

/// What it takes to join a script to others without changing its meaning.
#[derive(Default)]
pub struct Outline {
    pub statements: Vec<Span>,
    /// Each `use` in the script itself, the file that it found, and that file's text.
    pub uses: Vec<(Span, PathBuf, SourceId)>,
    /// The builtins that functions mention, which a `fn` or a `rule` further down a script would replace.
    pub builtins: Vec<(Span, &'static Builtin)>,
    /// The names of the top-level functions and rules.
    pub defined: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Main,
    /// Read by `use`, for its definitions alone.
    Used,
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
    role: Role,
    sums: Sums,
    /// The slots before this one belong to earlier scripts.
    first_slot: usize,
    outline: Outline,
}

pub fn compile(
    interpreter: &Interpreter,
    namespace: &mut Namespace,
    source: SourceId,
    file: Option<&Path>,
) -> Result<Program> {
    let files: Vec<PathBuf> = file.map(|file| interpreter.budget.host().full_path(file)).into_iter().collect();
    namespace.used.start_run();
    compile_source(interpreter, namespace, source, &files, Role::Main)
}

fn compile_source(
    interpreter: &Interpreter,
    namespace: &mut Namespace,
    source: SourceId,
    files: &[PathBuf],
    role: Role,
) -> Result<Program> {
    let text = interpreter.sources.borrow().get(source);
    let mut parsed = parse(&text.text, source, &interpreter.budget)?;
    parsed.warnings.iter().try_for_each(|warning| interpreter.report_warning(warning))?;
    if role == Role::Used {
        let defines = |kind: &StatementKind| {
            matches!(kind, StatementKind::Let(..) | StatementKind::Define(_) | StatementKind::Use(_))
        };
        parsed.statements.retain(|statement| defines(&statement.kind));
    }
    let mut compiler = Compiler { role, ..Compiler::new(interpreter, namespace, files) };
    let actions = compiler.top_level(&parsed.statements)?;
    Ok(Program { actions, outline: compiler.outline })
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
            role: Role::Main,
            sums: Sums::Added,
            first_slot: interpreter.slot_count(),
            outline: Outline::default(),
        }
    }
}
