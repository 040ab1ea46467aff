//! `cgt grade`. Each file is marked in a process of its own, so that nothing it does can cost another student.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{env, fs, thread};

use cgt_base::error::{Result, error};
use cgt_base::files;
use cgt_base::text::{printable, shorten};
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::style::Palette;
use super::{Context, diagnostic, test};
use crate::library::spreadsheet_text;
use crate::session::{DiagnosticKind, Marker, Marks, Options};

const USUAL_TIME: Duration = Duration::from_secs(5);
const USUAL_MEMORY: usize = 1 << 30;
/// The CSV names this many problems of a file, and the feedback all.
const MOST_PROBLEMS_LISTED: usize = 5;

/// Run each student's file in the sandbox, then the key's checks, and print the scores as CSV
#[derive(clap::Args)]
pub struct Grading {
    /// A script of checks, in which `student.a` is the student's `a`
    key: PathBuf,

    /// The students' files, or folders to search for .cgt files
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// Write each student's feedback into this folder
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,

    /// Mark the one file in this process, and print its report as JSON
    #[arg(long, hide = true)]
    report: bool,
}

#[derive(Default, Serialize, Deserialize)]
struct Report {
    /// Each with its column: the check's source and byte, and how often it had run before.
    checks: Vec<((String, usize, usize), String, bool)>,
    problems: Vec<String>,
    feedback: String,
}

pub fn run(context: &Context, grading: &Grading) {
    let (reporter, limit) = (&context.reporter, context.options.timeout.unwrap_or(USUAL_TIME));
    let marker =
        |args: Vec<String>| Marker::new(Options { args, ..context.options.clone() }, context.host.clone(), limit);
    if grading.report {
        let file = &grading.paths[0];
        let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        return match context.interrupts.reacting(super::Reaction::Exit, || marker(vec![name]).mark(&grading.key, file))
        {
            Ok(marks) => {
                reporter.console.line(&serde_json::to_string(&report(&marks)).expect("a report is plain data"))
            }
            Err(failure) => reporter.ending(Err(failure)),
        };
    }
    if let Err(failure) = marker(Vec::new()).read_key(&grading.key) {
        return reporter.ending(Err(failure));
    }
    let Some(mut files) = test::scripts_in(context, &grading.paths) else { return };
    files.retain(|file| context.host.full_path(file) != context.host.full_path(&grading.key));
    let reports = mark_all(context, &grading.key, &files, limit);
    if context.interrupts.is_pending() {
        return;
    }
    if reports.iter().all(|report| report.checks.is_empty()) {
        reporter
            .warning(&error!("no check of the key's was reached"; "write each as in `check \"1a\": student.a == 1/2`"));
    }
    reporter.console.line(scores(&files, &reports).trim_end());
    if let Some(Err(failure)) =
        grading.feedback.as_ref().map(|folder| write_feedback(context, folder, &files, &reports))
    {
        reporter.error(&failure);
    }
}

fn report(Marks { checks, problems }: &Marks) -> Report {
    let (mut report, mut rounds) = (Report::default(), BTreeMap::new());
    let (mut brief, mut in_full) = (IndexSet::new(), IndexSet::new());
    for problem in problems {
        let line = problem
            .places
            .first()
            .map(|place| format!("{}:{}: ", file_name(Path::new(place.source_name())), place.line_and_column().0));
        brief.extend((problem.kind != DiagnosticKind::Warning).then(|| line.unwrap_or_default() + &problem.message));
        in_full.insert(format!("\n{}\n", diagnostic::render(problem, Palette { is_coloured: false }, false)));
    }
    for check in checks {
        let place = (check.place.source_name().to_owned(), check.place.bytes.start);
        let round = *rounds.entry(place.clone()).and_modify(|round| *round += 1).or_insert(0);
        report.checks.push(((place.0, place.1, round), check.name.clone(), check.passed));
        report.feedback += &format!("{} {}\n", if check.passed { "ok" } else { "FAILED" }, check.name);
        check
            .evidence
            .iter()
            .flat_map(|lines| lines.lines())
            .for_each(|line| report.feedback += &format!("  {line}\n"));
        brief.extend(check.error.iter().map(|error| format!("{}: {error}", check.name)));
    }
    report.feedback.extend(in_full);
    Report { problems: brief.into_iter().collect(), ..report }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn mark_all(context: &Context, key: &Path, files: &[PathBuf], limit: Duration) -> Vec<Report> {
    let workers = context.options.threads.unwrap_or_else(|| context.host.cores()).clamp(1, files.len().max(1));
    let memory = context.options.memory.unwrap_or_else(|| USUAL_MEMORY.min(context.budget.memory_limit() / workers));
    let mut flags = vec![format!("--timeout={}", limit.as_secs_f64()), format!("--memory={memory}")];
    flags.extend(context.options.sandbox.then(|| "--sandbox".to_owned()));
    let mark = |file: &Path| -> std::io::Result<Report> {
        let mut command = Command::new(env::current_exe()?);
        command.args(["grade", "--report", "--threads=1"]).args(&flags).arg("--").args([key, file]);
        let output = command.stdin(Stdio::null()).output()?;
        serde_json::from_slice(&output.stdout).map_err(|_| std::io::Error::other(output.status.to_string()))
    };
    let (next, interrupts) = (AtomicUsize::new(0), &context.interrupts);
    let work = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let failed =
            |cause| Report { problems: vec![format!("the file could not be marked: {cause}")], ..Report::default() };
        let wanted = indices.take_while(|&index| index < files.len() && !interrupts.is_pending());
        wanted.map(|index| (index, mark(&files[index]).unwrap_or_else(failed))).collect::<Vec<_>>()
    };
    let reports: BTreeMap<usize, Report> = thread::scope(|scope| {
        let workers: Vec<_> = (0..workers).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("a worker does not panic")).collect()
    });
    reports.into_values().collect()
}

impl Report {
    fn score(&self) -> usize {
        self.checks.iter().filter(|(.., passed)| *passed).count()
    }
}

fn scores(files: &[PathBuf], reports: &[Report]) -> String {
    let mut columns = BTreeMap::new();
    for (column, name, _) in reports.iter().flat_map(|report| &report.checks) {
        let heading: &mut String = columns.entry(column).or_insert_with(|| name.clone());
        // A loop over a student's own positions names its checks differently for each.
        if heading != name {
            *heading = format!("{} ({})", name.split(" (").next().unwrap_or(name), column.2 + 1);
        }
    }
    let text = |cell: &str| spreadsheet_text(&printable(cell).replace('\n', " "));
    let headings = ["file", "score"].into_iter().chain(columns.values().map(String::as_str)).chain(["problems"]);
    let mut lines = vec![headings.map(text).collect::<Vec<_>>().join(",")];
    for (file, report) in files.iter().zip(reports) {
        let passed: BTreeMap<_, bool> = report.checks.iter().map(|(column, _, passed)| (column, *passed)).collect();
        let marks = columns.keys().map(|column| u8::from(passed.get(column) == Some(&true)).to_string());
        let problems: Vec<String> =
            report.problems.iter().take(MOST_PROBLEMS_LISTED).map(|problem| shorten(problem, 200)).collect();
        let cells = [text(&file.to_string_lossy()), report.score().to_string()].into_iter().chain(marks);
        let problems = if problems.is_empty() { String::new() } else { text(&problems.join("; ")) };
        lines.push(cells.chain([problems]).collect::<Vec<_>>().join(","));
    }
    lines.join("\n")
}

/// Where two files have one name, their folders become part of it.
fn write_feedback(context: &Context, folder: &Path, students: &[PathBuf], reports: &[Report]) -> Result<()> {
    fs::create_dir_all(folder).map_err(|cause| files::unwritable(folder, &cause))?;
    let mut taken = IndexSet::new();
    for (file, report) in students.iter().zip(reports) {
        let has_twin = students.iter().any(|other| other != file && other.file_stem() == file.file_stem());
        let stem = if has_twin { file.with_extension("") } else { file.file_stem().unwrap_or_default().into() };
        let mut name = stem.to_string_lossy().trim_start_matches(['.', '/']).replace(['/', '\\', ':'], "-");
        while !taken.insert(name.to_lowercase()) {
            name.push('+');
        }
        let body = if report.feedback.is_empty() { report.problems.join("\n") + "\n" } else { report.feedback.clone() };
        let text = format!("{}: {} of {}\n\n{body}", file_name(file), report.score(), report.checks.len());
        files::write_whole(&*context.host, &folder.join(name + ".txt"), &printable(&text))?;
    }
    Ok(())
}
