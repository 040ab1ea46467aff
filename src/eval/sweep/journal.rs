//! A sweep's results on disk, one line of JSON for each. `docs/research.md` gives the format.
//!
//! Lines are only ever added, each by one write, so the worst that a crash leaves is a line that stops short.

use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use cgt_base::error::{Cause, Error, Result, error};
use cgt_base::files;
use cgt_base::host::FileKind;
use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::eval::{Digest, Interpreter, digest_of_text};
use crate::value::{Stored, Value};

const FORMAT: &str = "cgt-sweep";
const VERSION: u64 = 1;

/// Waiting for the disk after every result would cost more than most results do.
const BETWEEN_FLUSHES: Duration = Duration::from_secs(1);

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Line {
    Result {
        key: Digest,
        case: String,
        result: Stored,
    },
    File {
        file: String,
        digest: Digest,
    },
    Header {
        format: String,
        version: u64,
        #[serde(default)]
        function: Digest,
        #[serde(default)]
        source: String,
    },
}

pub type Known = FxHashMap<Digest, Value>;

pub struct Journal {
    path: PathBuf,
    function: Digest,
    source: String,
    /// The files that the function has read, as far as they have been found unchanged.
    files_checked: FxHashSet<(String, Digest)>,
    output: Mutex<Option<Output>>,
}

struct Output {
    path: PathBuf,
    file: Box<dyn Write + Send>,
    flushed_at: Duration,
    files_noted: FxHashSet<(String, Digest)>,
}

/// How a file ends.
#[derive(Default)]
struct Ending {
    has_header: bool,
    is_mid_line: bool,
}

impl Journal {
    /// Gives the results in the journal itself, without those of its shards.
    pub fn read(path: &Path, function: &Value, interpreter: &Interpreter) -> Result<(Journal, Known)> {
        let (function, source) = (interpreter.digest(function)?, interpreter.brief(function));
        let mut journal = Journal {
            path: path.to_owned(),
            function,
            source,
            files_checked: FxHashSet::default(),
            output: None.into(),
        };
        let mut known = Known::default();
        journal.read_file(path, interpreter, |line| remember(&line, &mut known, interpreter).map(drop))?;
        Ok((journal, known))
    }

    /// Opens the file to add to, and takes in the results of all shards. A run that is no shard copies them.
    pub fn begin(&mut self, shard: Option<(usize, usize)>, known: &mut Known, interpreter: &Interpreter) -> Result<()> {
        let (host, stem) = (
            interpreter.budget.host(),
            format!("{}.shard-", self.path.file_name().unwrap_or_default().to_string_lossy()),
        );
        let is_shard = |name: &String| {
            let numbers = name.strip_prefix(&stem).and_then(|numbers| numbers.split_once("-of-"));
            numbers.is_some_and(|(k, n)| k.parse::<usize>().is_ok() && n.parse::<usize>().is_ok())
        };
        let mut names: Vec<String> = host.names_in(files::folder_of(&self.path)).into_iter().filter(is_shard).collect();
        names.sort_unstable();
        let mut copies = Vec::new();
        for name in names {
            self.read_file(&self.path.with_file_name(name), interpreter, |line| {
                let is_new = remember(&line, known, interpreter)?;
                copies.extend((is_new && shard.is_none()).then_some(line));
                Ok(())
            })?;
        }
        let path = shard.map_or(self.path.clone(), |(k, n)| self.path.with_file_name(format!("{stem}{k}-of-{n}")));
        let Ending { has_header, is_mid_line } = self.read_file(&path, interpreter, |_| Ok(()))?;
        let file = host.append(&path).map_err(|cause| files::unwritable(&path, &cause))?;
        let mut output = Output { path, file, flushed_at: interpreter.budget.now(), files_noted: FxHashSet::default() };
        if is_mid_line {
            output.write(b"\n")?;
        }
        if !has_header {
            output.add(&Line::Header {
                format: FORMAT.to_owned(),
                version: VERSION,
                function: self.function.clone(),
                source: self.source.clone(),
            })?;
        }
        copies.iter().try_for_each(|line| output.add(line))?;
        self.output = Some(output).into();
        Ok(())
    }

    /// Gives the result as a later run will read it.
    pub fn add(&self, case: &Value, key: &Digest, result: &Value, interpreter: &Interpreter) -> Result<Value> {
        let result = interpreter.store(result)?;
        let restored = interpreter.restore(&result)?;
        let line = Line::Result { key: key.clone(), case: interpreter.brief(case), result };
        let files = interpreter.thread.files_read.borrow_mut().as_mut().map(std::mem::take).unwrap_or_default();
        let Some(output) = &mut *self.output.lock() else { return Ok(restored) };
        for (file, digest) in files {
            if output.files_noted.insert((file.clone(), digest.clone())) {
                output.add(&Line::File { file, digest })?;
            }
        }
        output.add(&line)?;
        if interpreter.budget.now() > output.flushed_at + BETWEEN_FLUSHES {
            output.flush()?;
            output.flushed_at = interpreter.budget.now();
        }
        Ok(restored)
    }

    pub fn flush(&self) -> Result<()> {
        self.output.lock().as_mut().map_or(Ok(()), Output::flush)
    }

    /// Checks that the file belongs to this function, and visits its lines after the header.
    fn read_file(
        &mut self,
        path: &Path,
        interpreter: &Interpreter,
        mut visit: impl FnMut(Line) -> Result<()>,
    ) -> Result<Ending> {
        let (host, mut ending) = (interpreter.budget.host(), Ending::default());
        let unreadable = |cause: io::Error| files::unreadable(&**host, path, &cause);
        let not_a_journal = || error!("`{}` is not a sweep's journal, and has been left as it is", path.display(); "give the sweep a file of its own");
        let mut reader = match host.file_kind(path) {
            None => return Ok(ending),
            Some(FileKind::Plain) => BufReader::new(host.open(path).map_err(unreadable)?),
            Some(_) => return Err(not_a_journal()),
        };
        for number in 1.. {
            let mut bytes = Vec::new();
            if reader.read_until(b'\n', &mut bytes).map_err(unreadable)? == 0 {
                break;
            }
            interpreter.budget.poll()?;
            ending.is_mid_line = !bytes.ends_with(b"\n");
            let text = String::from_utf8_lossy(&bytes);
            let text = text.trim_matches(['\u{feff}', '\0', '\r', '\n', ' ']);
            let damaged = |error: Error| match error.cause {
                Cause::Input => {
                    error!("line {number} of `{}` is damaged", path.display(); "delete that line, and its case will be run again")
                }
                _ => error,
            };
            let opening = format!("{{\"format\":\"{FORMAT}\"");
            match serde_json::from_str(text) {
                Err(cause)
                    if cause.is_eof()
                        && (ending.has_header || opening.starts_with(text) || text.starts_with(&opening)) => {}
                Ok(Line::Header { format, version, function, source }) if format == FORMAT => {
                    if version != VERSION {
                        return Err(
                            error!("`{}` is a journal of version {version}, and this cgt knows only version {VERSION}", path.display(); "use a newer cgt"),
                        );
                    }
                    if function != self.function {
                        return Err(self
                            .outdated(path, "the function, or something that it uses, has changed")
                            .notes([format!("the journal is of `{source}`")]));
                    }
                    ending.has_header = true;
                }
                _ if !ending.has_header => return Err(not_a_journal()),
                Ok(line) => {
                    if let Line::File { file, digest } = &line
                        && self.files_checked.insert((file.clone(), digest.clone()))
                    {
                        let text = files::read_text(host, Path::new(file), interpreter.budget);
                        interpreter.budget.poll()?;
                        if text.map(|text| digest_of_text(&text)).ok().as_ref() != Some(digest) {
                            return Err(
                                self.outdated(path, &format!("`{file}`, which the function reads, has changed"))
                            );
                        }
                    }
                    visit(line).map_err(damaged)?;
                }
                Err(cause) => return Err(damaged(error!("{cause}"))),
            }
        }
        Ok(ending)
    }

    fn outdated(&self, path: &Path, reason: &str) -> Error {
        error!("the results in `{}` cannot be used: {reason}", path.display();
            "to start afresh, name another journal, or delete `{0}` and any `{0}.shard-*`; to go on, undo the change", self.path.display())
    }
}

/// Whether the line says something new.
fn remember(line: &Line, known: &mut Known, interpreter: &Interpreter) -> Result<bool> {
    match line {
        Line::Result { key, .. } if known.contains_key(key) => Ok(false),
        Line::Result { key, result, .. } => Ok(known.insert(key.clone(), interpreter.restore(result)?).is_none()),
        _ => Ok(true),
    }
}

impl Output {
    fn add(&mut self, line: &Line) -> Result<()> {
        self.write((serde_json::to_string(line).expect("a line has no map to refuse") + "\n").as_bytes())
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).map_err(|cause| files::unwritable(&self.path, &cause))
    }

    fn flush(&mut self) -> Result<()> {
        self.file.flush().map_err(|cause| files::unwritable(&self.path, &cause))
    }
}
