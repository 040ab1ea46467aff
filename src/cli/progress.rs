//! The line on standard error that shows a long computation's progress. Only a terminal gets it.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{HumanBytes, HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};
use parking_lot::Mutex;

use crate::budget::Progress;

/// The line appears only when nothing has been printed for this long.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct ProgressLine(Mutex<State>);

#[derive(Default)]
struct State {
    bar: Option<ProgressBar>,
    elapsed: Duration,
    quiet_since: Duration,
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
        if progress.elapsed < state.quiet_since + PATIENCE {
            return;
        }
        let bar = state
            .bar
            .get_or_insert_with(|| ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr_with_hz(10)));
        let template =
            if progress.cases.is_some() { "[{bar:24}] {percent}% {wide_msg}" } else { "working: {wide_msg}" };
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style.progress_chars("=> "));
        }
        let (done, total) = progress.cases.unwrap_or((0, 1));
        bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
        let (positions, memory) = (HumanCount(progress.positions), HumanBytes(progress.memory as u64));
        bar.set_message(format!("{positions} positions, {memory}, {} s", progress.elapsed.as_secs()));
    }

    /// Keeps the line out of the way while something else is printed.
    pub fn aside(&self, print: impl FnOnce()) {
        let mut state = self.0.lock();
        state.erase();
        state.quiet_since = state.elapsed;
        print();
    }
}

impl State {
    fn erase(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}
