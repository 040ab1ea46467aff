//! Runs every builtin's examples, and generates `docs/reference.md` from the records.

use super::TOPICS;
use crate::session::{Event, Options, Session};

const INTRODUCTION: &str = "\
# Function reference

Every predefined name. `:help name` shows the same entry in the REPL. A parameter marked `?` may be left out, and a
`player` is `Left` or `Right`.

This page is generated from the declarations in `src/library`: `CGT_WRITE_REFERENCE=1 cargo test reference` rewrites it.
";

fn page() -> String {
    let cell = |text: &str| text.replace('|', "\\|").replace('\n', " ⏎ ");
    let mut page = INTRODUCTION.to_owned();
    for topic in TOPICS {
        page += &format!("\n## {}\n\n| Name | Meaning | Examples |\n|---|---|---|\n", topic.title);
        for builtin in topic.builtins {
            let example = |(source, result): &(&str, &str)| match result.lines().count() {
                1 => format!("`{}` gives `{}`", cell(source), cell(result)),
                _ => format!("`{}`", cell(source)),
            };
            let examples: Vec<String> = builtin.examples.iter().map(example).collect();
            page += &format!("| `{}` | {} | {} |\n", builtin.signature, cell(builtin.summary), examples.join("<br>"));
        }
    }
    page
}

#[test]
fn the_reference_page_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/reference.md");
    if std::env::var_os("CGT_WRITE_REFERENCE").is_some() {
        std::fs::write(path, page()).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == page(), "run `CGT_WRITE_REFERENCE=1 cargo test reference`");
}

/// An example whose result is empty only has to run.
#[test]
fn every_example_prints_what_it_says() {
    let mut wrong = Vec::new();
    for (source, expected) in TOPICS.iter().flat_map(|topic| topic.builtins).flat_map(|builtin| builtin.examples) {
        let printed = match Session::new(Options::default()).run("example", source).map(|mut events| events.pop()) {
            Ok(Some(Event::Value(answer))) => Ok(answer.text),
            Ok(Some(Event::Text(text))) => Ok(text),
            other => Err(format!("{other:?}")),
        };
        if !printed.as_ref().is_ok_and(|printed| printed == expected || expected.is_empty()) {
            wrong.push(format!("{source} gave {printed:?}, not {expected}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn no_name_is_declared_twice() {
    let mut seen = std::collections::HashSet::new();
    for builtin in TOPICS.iter().flat_map(|topic| topic.builtins) {
        assert!(seen.insert(builtin.name), "{} is declared twice", builtin.name);
    }
}
