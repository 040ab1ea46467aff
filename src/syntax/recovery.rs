//! Reading on after an error, to find the others.

use cgt_base::budget::Budget;
use cgt_base::error::{Cause, Error};
use cgt_base::source::SourceId;

use super::errors::is_fault;
use super::tree::{Rule, Tree};
use super::{Parsed, parse};

/// Each costs one more reading of the text.
const MOST_ERRORS: usize = 100;

/// The statements that are right, and an error for each that is not. With `keeps_names`, a definition whose body is
/// wrong defines its name as 0.
pub fn parse_all(text: &str, source: SourceId, budget: &Budget, keeps_names: bool) -> (Parsed, Vec<Error>) {
    let (mut text, mut errors) = (text.to_owned(), Vec::new());
    loop {
        let error = match parse(&text, source, budget) {
            Ok(parsed) => return (parsed, errors),
            Err(error) => error,
        };
        let place = error.labels.first().filter(|_| error.cause == Cause::Input && errors.len() + 1 < MOST_ERRORS);
        let mended = place.and_then(|(span, _)| {
            without_statement(&Tree::read(&text, source, budget).ok()?, span.start(), keeps_names)
        });
        errors.push(error);
        match mended.filter(|mended| *mended != text) {
            Some(mended) => text = mended,
            None => return (Parsed { statements: Vec::new(), warnings: Vec::new() }, errors),
        }
    }
}

/// The text with spaces for the statement that went wrong at a byte, so that all else keeps its place.
fn without_statement(tree: &Tree, place: usize, keeps_name: bool) -> Option<String> {
    let text = tree.text;
    let line_start = text[..place].rfind('\n').map_or(0, |at| at + 1);
    let statement =
        tree.roots().filter(|root| root.is(Rule::line) && root.start() <= place && root.end() > line_start).last();
    let head = statement.and_then(|line| line.children().next()).filter(|head| {
        keeps_name
            && matches!(head.rule(), Rule::let_head | Rule::fn_head | Rule::rule_head)
            && head.end() <= place
            && !head.with_descendants().any(|part| is_fault(part.rule()))
    });
    let start = head.map_or(statement.map_or(place, |line| line.start()), |head| head.end());
    // The statement is taken to go on for as long as its lines are indented, or start with a closing bracket.
    let goes_on = |line: &&str| line.starts_with([' ', '\t', '\n', ')', ']', '}', '>', '|']);
    let mut lines = text[place..].split_inclusive('\n');
    let mut end = place + lines.next().map_or(0, str::len) + lines.take_while(goes_on).map(str::len).sum::<usize>();
    // A statement that was left unfinished goes wrong only at the next, which may be right.
    let starts_anew =
        ["let ", "fn ", "rule ", "check ", "assert ", "use "].iter().any(|word| text[line_start..].starts_with(word));
    if starts_anew && start < line_start {
        end = line_start;
    }
    let mut blank: Vec<u8> = text[start..end].bytes().map(|byte| if byte == b'\n' { byte } else { b' ' }).collect();
    if head.is_some() {
        *blank.first_mut()? = b'0';
    }
    Some([&text[..start], str::from_utf8(&blank).ok()?, &text[end..]].concat())
}
