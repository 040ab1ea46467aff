//! From the syntax tree to code. Names are resolved here, and the files that a script uses are read.

mod blocks;
mod expression;
mod guesses;
mod scope;
mod statement;

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::code::Action;
use super::expression::Frame;
use super::{Interpreter, Namespace};
use crate::error::{At, Result, error};
use crate::files;
use crate::form::Form;
use crate::source::{SourceId, Span};
use crate::syntax::ast::{Statement, StatementKind, Word};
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

    /// A used file sees none of this one's names, and runs only the first time.
    fn use_file(&mut self, written: &Word) -> Result<Action> {
        let folder = self.files.last().map_or(Path::new(""), |file| files::folder_of(file));
        let path = files::as_stored(&folder.join(&written.text));
        let file = path.canonicalize().unwrap_or_else(|_| path.clone());
        if let Some(first) = self.files.iter().position(|open| *open == file) {
            let name = |file: &PathBuf| file.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let chain: Vec<String> = self.files[first..].iter().chain([&file]).map(name).collect();
            return Err(error!("these files use each other in a cycle: {}", chain.join(" → ");
                "move what they share into a file of its own")
            .at(written.span));
        }
        let mut actions = Vec::new();
        if !self.namespace.used.contains_key(&file) {
            let text = files::read_text(&path, &self.interpreter.budget).at(written.span)?;
            let shown = std::env::current_dir().ok().and_then(|here| Some(path.strip_prefix(here).ok()?.to_owned()));
            let source = self.interpreter.sources.borrow_mut().add(&shown.unwrap_or(path).to_string_lossy(), text);
            let mut own = Namespace { used: std::mem::take(&mut self.namespace.used), ..Namespace::default() };
            let files = [self.files, std::slice::from_ref(&file)].concat();
            let is_definition = |statement: &Statement| {
                matches!(statement.kind, StatementKind::Let(..) | StatementKind::Define(_) | StatementKind::Use(_))
            };
            actions = crate::budget::with_stack(|| {
                compile_source(self.interpreter, &mut own, source, &files, is_definition)
            })?
            .actions;
            self.namespace.used = own.used;
            self.namespace.used.insert(file.clone(), own.bindings);
        }
        self.namespace.bindings.extend(self.namespace.used[&file].clone());
        self.uses.push((written.span, file));
        Ok(Action::Muted(actions))
    }
}
