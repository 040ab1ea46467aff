//! Shorthands over the public API, and the naive engine that results are checked against.

pub mod naive;

use std::fmt::Display;

use cgt_lang::{Diagnostic, DiagnosticKind, Event, Options, Session};

pub fn session() -> Session {
    session_with(|_| {})
}

pub fn session_with(adjust: impl FnOnce(&mut Options)) -> Session {
    let mut options = Options::default();
    adjust(&mut options);
    Session::new(options)
}

/// What a script that must run without an error reports.
#[track_caller]
pub fn events(session: &mut Session, text: &str) -> Vec<Event> {
    match session.run("test", text) {
        Ok(events) => events,
        Err(error) => panic!("{}\nin: {text}", wording(&error)),
    }
}

/// The values and text among some events.
pub fn printed(events: Vec<Event>) -> Vec<String> {
    let text = |event| match event {
        Event::Value(answer) => Some(answer.text),
        Event::Text(text) => Some(text),
        _ => None,
    };
    events.into_iter().filter_map(text).collect()
}

/// All that a script prints, a line for each value.
#[track_caller]
pub fn output(session: &mut Session, text: &str) -> String {
    printed(events(session, text)).join("\n")
}

#[track_caller]
pub fn assert_prints(session: &mut Session, text: &str, expected: impl Display) {
    assert_eq!(output(session, text), expected.to_string(), "in: {text}");
}

#[track_caller]
pub fn assert_holds(session: &mut Session, claim: &str) {
    assert_prints(session, claim, true);
}

/// Checks that a script stops in the given way, with all the given phrases in what it says.
#[track_caller]
pub fn assert_stops(session: &mut Session, text: &str, kind: DiagnosticKind, phrases: &[&str]) {
    match session.run("test", text) {
        Ok(events) => panic!("no error, but {:?}\nin: {text}", printed(events)),
        Err(error) => {
            assert_eq!(error.kind, kind, "{}\nin: {text:.200}", wording(&error));
            assert_mentions(&error, phrases);
        }
    }
}

#[track_caller]
pub fn assert_mentions(diagnostic: &Diagnostic, phrases: &[&str]) {
    let wording = wording(diagnostic);
    for phrase in phrases {
        assert!(wording.contains(phrase), "`{phrase}` is missing from:\n{wording}");
    }
}

/// Everything that a diagnostic says, without the source that it quotes.
pub fn wording(diagnostic: &Diagnostic) -> String {
    let mut lines = vec![diagnostic.to_string()];
    lines.extend(diagnostic.places.iter().map(|place| place.label().to_string()));
    lines.extend(diagnostic.notes.iter().chain(&diagnostic.hints).cloned());
    lines.join("\n")
}
