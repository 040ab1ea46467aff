//! Reading text as people save it, and writing files whole or not at all.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use unicode_normalization::UnicodeNormalization;

use crate::budget::{Budget, Limit};
use crate::error::{Error, Result, bail, error};
use crate::host::{FileKind, Host};
use crate::text::closest;

pub fn check_access(host: &dyn Host) -> Result<()> {
    if !host.has_files() {
        bail!("files cannot be read or written in the sandbox"; "if you trust the script, run it without `--sandbox`");
    }
    Ok(())
}

pub fn read_text(host: &Arc<dyn Host>, path: &Path, budget: &Budget) -> Result<String> {
    check_access(&**host)?;
    let stored = as_stored(&**host, path);
    let may_wait = host.file_kind(&stored) == Some(FileKind::Other);
    let (host, path, own_budget) = (host.clone(), path.to_owned(), budget.clone());
    let read = move || {
        let file = host.open(&stored).map_err(|cause| unreadable(&*host, &path, &cause))?;
        read_stream(file, &own_budget).map_err(|error| error.prefixed(&format!("cannot read `{}`", path.display())))
    };
    if may_wait { budget.aside(read)? } else { read() }
}

pub fn read_stream(mut stream: impl Read, budget: &Budget) -> Result<String> {
    const BLOCK: u64 = 1 << 20;
    let mut bytes = Vec::new();
    while stream.by_ref().take(BLOCK).read_to_end(&mut bytes).map_err(|cause| error!("{}", reason(&cause)))? > 0 {
        budget.reserve(if bytes.capacity() - bytes.len() < BLOCK as usize { bytes.len() } else { 0 })?;
        Limit::Items.check(bytes.len() / 4)?;
    }
    decode(&bytes).map(normalize)
}

/// Text is composed when it is read, but a file's name may be stored with its accents decomposed.
pub fn as_stored(host: &dyn Host, path: &Path) -> PathBuf {
    let exists = |path: &Path| host.file_kind(path).is_some();
    let decomposed = path.to_str().filter(|_| !exists(path)).map(|name| PathBuf::from(name.nfd().collect::<String>()));
    decomposed.filter(|other| exists(other)).unwrap_or_else(|| path.to_owned())
}

/// Removes the differences that an editor makes and a reader cannot see.
pub fn normalize(text: String) -> String {
    let mut text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text };
    if !text.is_ascii() {
        let visible = |c: char| match c {
            '\u{feff}' | '\u{200b}' | '\u{2060}' => None,
            '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
            _ if c.is_whitespace() && !c.is_ascii() => Some(' '),
            _ => Some(c),
        };
        text = text.chars().filter_map(visible).nfc().collect();
    }
    // Old Windows tools end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\u{1a}').len());
    text
}

fn decode(bytes: &[u8]) -> Result<String> {
    const HINT: &str = "save the file as UTF-8";
    // A byte-order mark overrules this choice.
    let expected = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, ..] | [_, 0, 0, 0, ..] => {
            bail!("line 1 is in UTF-32, or is not text"; "{HINT}")
        }
        [_, 0, ..] => UTF_16LE,
        [0, ..] => UTF_16BE,
        _ => UTF_8,
    };
    let (text, encoding, is_malformed) = expected.decode(bytes);
    if let Some((before, _)) = text.split_once(char::REPLACEMENT_CHARACTER).filter(|_| is_malformed) {
        let line = normalize(before.to_owned()).matches('\n').count() + 1;
        bail!("line {line} is not {} text", encoding.name();
            "it may be in an older encoding such as Latin-1 or Windows-1252; {HINT}")
    }
    Ok(text.into_owned())
}

pub fn write_whole(host: &dyn Host, path: &Path, contents: &str) -> Result<()> {
    check_access(host)?;
    host.write(path, contents.as_bytes()).map_err(|cause| unwritable(path, &cause))
}

pub fn unwritable(path: &Path, cause: &io::Error) -> Error {
    error!("cannot write `{}`: {}", path.display(), reason(cause); "check that the folder exists and is writable")
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn unreadable(host: &dyn Host, path: &Path, cause: &io::Error) -> Error {
    let error = error!("cannot read `{}`: {}", path.display(), reason(cause));
    let names = host.names_in(folder_of(path));
    let wanted = path.file_name().unwrap_or_default().to_string_lossy();
    match closest(&wanted, names.iter().map(String::as_str)) {
        Some(name) => error.hint(format!("did you mean `{}`?", path.with_file_name(name).display())),
        None => error.hint("check the name and the folder"),
    }
}

fn reason(cause: &io::Error) -> String {
    match cause.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        io::ErrorKind::PermissionDenied => "permission denied".to_owned(),
        _ => cause.to_string(),
    }
}
