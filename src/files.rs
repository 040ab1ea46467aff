//! Reading text as people save it, and writing files whole or not at all.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use unicode_normalization::UnicodeNormalization;

use crate::budget::{Budget, Limit};
use crate::error::{Error, Result, bail, error};
use crate::text::closest;

pub fn read_text(path: &Path, budget: &Budget) -> Result<String> {
    let stored = as_stored(path);
    let (path, own_budget, is_plain) = (path.to_owned(), budget.clone(), stored.is_file() || !stored.exists());
    let read = move || {
        let file = fs::File::open(&stored).map_err(|cause| unreadable(&path, &cause))?;
        read_stream(file, &own_budget).map_err(|error| error.prefixed(&format!("cannot read `{}`", path.display())))
    };
    // A pipe or a device may keep its reader waiting for ever.
    if is_plain { read() } else { budget.aside(read)? }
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
pub fn as_stored(path: &Path) -> PathBuf {
    let decomposed = path.to_str().filter(|_| !path.exists()).map(|name| PathBuf::from(name.nfd().collect::<String>()));
    decomposed.filter(|other| other.exists()).unwrap_or_else(|| path.to_owned())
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

/// Writes beside the target and renames, so that a failure never leaves half a file.
pub fn write_whole(path: &Path, contents: &str) -> Result<()> {
    let write = || -> io::Result<()> {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let existing = fs::metadata(&target).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Err(io::Error::other("it is not a plain file"));
        }
        let mut draft = tempfile::Builder::new().make_in(folder_of(&target), |draft| fs::File::create_new(draft))?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        draft.write_all(contents.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(&target)?;
        Ok(())
    };
    write().map_err(|cause| {
        error!("cannot write `{}`: {}", path.display(), reason(&cause); "check that the folder exists and is writable")
    })
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn unreadable(path: &Path, cause: &io::Error) -> Error {
    let error = error!("cannot read `{}`: {}", path.display(), reason(cause));
    let neighbours = fs::read_dir(folder_of(path)).into_iter().flatten().flatten().take(10_000);
    let names: Vec<String> = neighbours.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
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
