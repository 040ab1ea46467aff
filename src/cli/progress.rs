//! The line on standard error that shows a long computation's progress. Only a terminal gets it.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use cgt_base::budget::Progress;
use cgt_base::text::count;
use parking_lot::Mutex;
use terminal_size::terminal_size_of;

/// The line appears only when nothing has been printed for this long.
const PATIENCE: Duration = Duration::from_secs(1);
const BETWEEN_DRAWINGS: Duration = Duration::from_millis(100);

/// The terminal echoes Ctrl-C after the line. A line that filled its row would wrap then, and could not be erased.
const ROOM_FOR_ECHO: usize = 5;
const BAR_LENGTH: usize = 24;

#[derive(Default)]
pub struct ProgressLine(Mutex<State>);

#[derive(Default)]
struct State {
    /// The columns that the line takes; none when it is not shown.
    shown: usize,
    elapsed: Duration,
    last_output: Duration,
}

impl ProgressLine {
    pub fn is_wanted() -> bool {
        io::stderr().is_terminal()
    }

    /// `None` says that the run is over.
    pub fn update(&self, progress: Option<&Progress>) {
        let mut state = self.0.lock();
        let Some(progress) = progress else {
            state.erase();
            *state = State::default();
            return;
        };
        state.elapsed = progress.elapsed;
        if state.elapsed >= state.last_output + if state.shown > 0 { BETWEEN_DRAWINGS } else { PATIENCE } {
            state.draw(line(progress));
        }
    }

    /// Keeps the line out of the way while something else is printed.
    pub fn aside(&self, print: impl FnOnce()) {
        let mut state = self.0.lock();
        state.erase();
        state.last_output = state.elapsed;
        print();
    }
}

fn line(progress: &Progress) -> String {
    let lead = progress.cases.map_or("working:".to_owned(), |(done, total)| {
        let share = done as f64 / total as f64;
        format!("[{:BAR_LENGTH$}] {}%", "=".repeat((share * BAR_LENGTH as f64) as usize), (share * 100.0).floor())
    });
    let positions = count(progress.positions as usize, "position");
    format!("{lead} {positions}, {} MB, {} s", progress.memory >> 20, progress.elapsed.as_secs())
}

impl State {
    fn draw(&mut self, mut line: String) {
        let columns = terminal_size_of(io::stderr()).map_or(80, |(width, _)| usize::from(width.0));
        line.truncate(columns.saturating_sub(ROOM_FOR_ECHO));
        (self.shown, self.last_output) = (self.shown.max(line.len()), self.elapsed);
        let _ = io::stderr().write_all(format!("\r{line:0$}", self.shown).as_bytes());
    }

    fn erase(&mut self) {
        if self.shown > 0 {
            let _ = io::stderr().write_all(format!("\r{}\r", " ".repeat(self.shown + ROOM_FOR_ECHO - 1)).as_bytes());
        }
        self.shown = 0;
    }
}
