//! What Tab offers.

use rustyline::completion::{Completer, FilenameCompleter, Pair};

use super::commands::{self, COMMANDS};
use super::help;
use super::input::Assistant;
use crate::syntax::KEYWORDS;

pub const SYMBOLS: &[(&str, &str)] = &[
    ("\\up", "↑"),
    ("\\down", "↓"),
    ("\\Up", "⇑"),
    ("\\Down", "⇓"),
    ("\\uparrow", "↑"),
    ("\\downarrow", "↓"),
    ("\\Uparrow", "⇑"),
    ("\\Downarrow", "⇓"),
    ("\\star", "*"),
    ("\\pm", "±"),
    ("\\tiny", "⧾"),
    ("\\miny", "⧿"),
    ("\\half", "½"),
    ("\\le", "≤"),
    ("\\ge", "≥"),
    ("\\leq", "≤"),
    ("\\geq", "≥"),
    ("\\ne", "≠"),
    ("\\neq", "≠"),
    ("\\fuzzy", "‖"),
    ("\\parallel", "∥"),
    ("\\lhd", "⧏"),
    ("\\rhd", "⧐"),
    ("\\cong", "≅"),
    ("\\in", "∈"),
    ("\\forall", "∀"),
    ("\\exists", "∃"),
    ("\\cdot", "·"),
    ("\\times", "×"),
    ("\\emptyset", "∅"),
    ("\\langle", "⟨"),
    ("\\rangle", "⟩"),
    ("\\omega", "ω"),
];

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(&self, entry: &str, cursor: usize, _: &rustyline::Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        let typed = &entry[..cursor];
        let stem = typed.trim_end_matches(|c: char| c.is_alphanumeric() || matches!(c, '_' | '\''));
        let word = &typed[stem.len()..];
        let names = self.names.iter().map(String::as_str).chain(KEYWORDS.iter().copied());
        let command = commands::split(typed).map(|(name, _)| name);
        Ok(match command.and_then(commands::find).map(|command| command.argument) {
            _ if stem.trim_start() == ":" => {
                let start = stem.len() - 1;
                (start, starting_with(&typed[start..], COMMANDS.iter().map(|command| command.name)))
            }
            Some("FILE") if self.is_sandboxed => (cursor, Vec::new()),
            Some("FILE") => return FilenameCompleter::new().complete_path(entry, cursor),
            _ if stem.ends_with('\\') => (stem.len() - 1, symbols(&typed[stem.len() - 1..])),
            Some("[NAME]") => (stem.len(), starting_with(word, names.chain(help::subjects()))),
            // Pasted text may be indented with tabs, which must not open a list of every name.
            _ if word.is_empty() => (cursor, vec![plain("  ")]),
            _ => (stem.len(), starting_with(word, names)),
        })
    }
}

fn starting_with<'a>(prefix: &str, words: impl Iterator<Item = &'a str>) -> Vec<Pair> {
    let words: std::collections::BTreeSet<&str> = words.filter(|word| word.starts_with(prefix)).collect();
    words.into_iter().map(plain).collect()
}

/// The symbol once the name settles it, and until then the names.
fn symbols(prefix: &str) -> Vec<Pair> {
    let matches: Vec<_> = SYMBOLS.iter().filter(|(name, _)| name.starts_with(prefix)).collect();
    let agreed = matches.first().filter(|first| matches.iter().all(|other| other.1 == first.1));
    match matches.iter().find(|(name, _)| *name == prefix).or(agreed) {
        Some((_, symbol)) => vec![plain(symbol)],
        None => {
            matches.iter().map(|(name, symbol)| Pair { display: format!("{name} {symbol}"), ..plain(name) }).collect()
        }
    }
}

fn plain(word: &str) -> Pair {
    Pair { display: word.to_owned(), replacement: word.to_owned() }
}
