//! Writing values to files.

use std::path::Path;

use super::pictures::Picture;
use crate::checker::format::Certificate;
use crate::error::{Result, error};
use crate::eval::{Builtin, Call, Value, builtin};
use crate::picture::Scene;
use crate::{files, proof};

pub const BUILTINS: &[Builtin] = &[builtin(
    "save(path, x)",
    "Writes a certificate from `prove` as `.json`. It replaces a file whole or not at all.",
    &[],
    save,
)];

/// One kind of value, in one kind of file.
struct Writer {
    /// As `Value::kind` gives it.
    kind: &'static str,
    extension: &'static str,
    write: fn(&Call, &Value) -> Result<String>,
}

const WRITERS: &[Writer] = &[
    Writer { kind: "certificate", extension: "json", write: certificate },
    Writer { kind: "picture", extension: "svg", write: |call, value| scene(call, value).map(Scene::svg) },
    Writer { kind: "picture", extension: "tex", write: |call, value| scene(call, value).map(Scene::tikz) },
];

fn save(call: &Call) -> Result<Value> {
    let (path, value) = (Path::new(call.text_at(0)?), &call.args[1]);
    let writers = || WRITERS.iter().filter(|writer| writer.kind == value.kind());
    let extension = path.extension().unwrap_or_default();
    let Some(writer) = writers().find(|writer| extension.eq_ignore_ascii_case(writer.extension)) else {
        let endings: Vec<String> = writers().map(|writer| format!("`.{}`", writer.extension)).collect();
        return Err(if endings.is_empty() {
            error!("cannot save {}", value.a_kind(); "save a certificate, as in `save(\"up.json\", prove ↑ > 0)`")
                .at(call.span_of(1))
        } else {
            error!("cannot save {} as `{}`", value.a_kind(), path.display(); "end the name with {}", endings.join(" or ")).at(call.span_of(0))
        });
    };
    let contents = (writer.write)(call, value)?;
    call.arg(0, |_| files::write_whole(path, &contents)).map(|()| Value::Nothing)
}

fn certificate(call: &Call, value: &Value) -> Result<String> {
    proof::to_json(value.as_object::<Certificate>().ok_or_else(|| call.wrong(1, "a certificate"))?, &call.budget)
}

fn scene<'a>(call: &Call, value: &'a Value) -> Result<&'a Scene> {
    value.as_object().map(|Picture(scene)| scene).ok_or_else(|| call.wrong(1, "a picture"))
}
