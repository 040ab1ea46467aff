//! `sweep`: a `map` whose cases are shared among threads, and perhaps among runs and machines.
//!
//! Helpers take the cases in order, and give up any that has an effect or fails. The first thread goes through them in
//! order too: it reports what each has printed, and runs those that were given up. So nothing depends on the threads.

mod journal;

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::Duration;

use cgt_base::error::{Cause, Error, Result, error};
use cgt_base::source::Span;
use journal::Journal;
use parking_lot::{Condvar, Mutex};
use rustc_hash::FxHashMap;

use super::{Digest, Interpreter};
use crate::events::Event;
use crate::value::{List, Value};

/// How long the first thread waits for a helper before it looks at the budget again.
const PATIENCE: Duration = Duration::from_millis(5);

struct Sweep<'a> {
    cases: &'a [Value],
    function: &'a Value,
    span: Span,
    /// The journal, and the digest of each case.
    journal: Option<(&'a Journal, &'a [Digest])>,
    /// The indices of the cases to run, and how many of those have been taken.
    wanted: &'a [usize],
    taken: AtomicUsize,
    /// What helpers have finished and the first thread has not yet seen. `None` for a case that was given up.
    finished: Mutex<FxHashMap<usize, Option<Finished>>>,
    has_news: Condvar,
    done: AtomicU64,
    total: u64,
}

struct Finished {
    result: Value,
    events: Vec<Event>,
}

impl Interpreter<'_> {
    pub fn sweep(&self, cases: &List, function: &Value, span: Span) -> Result<Vec<Value>> {
        let cases = cases.items(self.budget)?;
        self.run_cases(Sweep::new(&cases, function, span, &Vec::from_iter(0..cases.len()), cases.len()))
    }

    pub fn sweep_with_journal(&self, cases: &List, function: &Value, span: Span, path: &Path) -> Result<Vec<Value>> {
        let cases = cases.items(self.budget)?;
        let digests: Vec<Digest> = cases.iter().map(|case| self.digest(case)).collect::<Result<_>>()?;
        let (mut journal, mut known) = Journal::read(path, function, self)?;
        if !digests.iter().all(|digest| known.contains_key(digest)) {
            let shard = self.settings.shard;
            journal.begin(shard, &mut known, self)?;
            let share = shard
                .map_or((0..cases.len()).step_by(1), |(k, n)| (k.saturating_sub(1)..cases.len()).step_by(n.max(1)));
            let (total, wanted) =
                (share.len(), Vec::from_iter(share.filter(|&index| !known.contains_key(&digests[index]))));
            let sweep =
                Sweep { journal: Some((&journal, &digests)), ..Sweep::new(&cases, function, span, &wanted, total) };
            let outer = self.thread.files_read.replace(Some(Vec::new()));
            let results = self.run_cases(sweep);
            self.thread.files_read.replace(outer);
            let results = journal.flush().and(results)?;
            if shard.is_some() {
                return Err(Error::new(Cause::Finished, "this shard is done"));
            }
            known.extend(wanted.iter().map(|&index| digests[index].clone()).zip(results));
        }
        Ok(digests.iter().map(|digest| known[digest].clone()).collect())
    }

    pub fn warn_of_idle_shard(&self) -> Result<()> {
        let warning = || error!("`--shard` found no unfinished sweep with a journal, so the whole script ran"; "a sweep is shared only if it names a journal: `sweep(cases, f, \"results.jsonl\")`");
        self.settings.shard.map_or(Ok(()), |_| self.report_warning(&warning()))
    }

    fn run_cases(&self, sweep: Sweep) -> Result<Vec<Value>> {
        if self.thread.rules.is_quick() {
            return sweep.wanted.iter().map(|&index| sweep.run(index, self)).collect();
        }
        let open = &self.thread.open_quantifiers;
        open.set(open.get() + 1);
        sweep.show_progress(0, self);
        let results = self.forms.alongside_all(|| sweep.lead(self), self.as_helper(|helper| sweep.help(helper)));
        open.set(open.get() - 1);
        self.budget.show_cases(0, 0);
        results
    }
}

impl<'a> Sweep<'a> {
    fn new(cases: &'a [Value], function: &'a Value, span: Span, wanted: &'a [usize], total: usize) -> Sweep<'a> {
        let (taken, finished, has_news) = Default::default();
        let done = AtomicU64::new((total - wanted.len()) as u64);
        Sweep { cases, function, span, journal: None, wanted, taken, finished, has_news, done, total: total as u64 }
    }

    fn run(&self, index: usize, interpreter: &Interpreter) -> Result<Value> {
        let case = &self.cases[index];
        let in_case = |error: Error| error.notes([format!("in the case {}", interpreter.brief(case))]);
        let mut result = interpreter.apply(self.function, [case.clone()], self.span, false)?;
        interpreter.force(&result).map_err(in_case)?;
        if let Some((journal, digests)) = self.journal {
            result = journal.add(case, &digests[index], &result, interpreter).map_err(in_case)?;
        }
        Ok(result)
    }

    fn show_progress(&self, more: u64, interpreter: &Interpreter) {
        interpreter.budget.show_cases(self.done.fetch_add(more, Relaxed) + more, self.total);
    }

    fn help(&self, helper: &Interpreter) {
        while helper.budget.poll().is_ok()
            && let Some(&index) = self.wanted.get(self.taken.fetch_add(1, Relaxed))
        {
            helper.thread.held_back.replace(Some(Vec::new()));
            let result = self.run(index, helper).ok();
            self.show_progress(result.is_some().into(), helper);
            let events = helper.thread.held_back.take().unwrap_or_default();
            self.finished.lock().insert(index, result.map(|result| Finished { result, events }));
            self.has_news.notify_one();
        }
    }

    fn lead(&self, interpreter: &Interpreter) -> Result<Vec<Value>> {
        let mut results = List::room_for(self.wanted.len(), interpreter.budget)?;
        for (place, &index) in self.wanted.iter().enumerate() {
            let is_own = self.taken.compare_exchange(place, place + 1, Relaxed, Relaxed).is_ok();
            match if is_own { None } else { self.wait_for(index, interpreter)? } {
                Some(Finished { result, events }) => {
                    events.into_iter().try_for_each(|event| interpreter.emit(event))?;
                    results.push(result);
                }
                None => {
                    results.push(self.run(index, interpreter)?);
                    self.show_progress(1, interpreter);
                }
            }
        }
        Ok(results)
    }

    fn wait_for(&self, index: usize, interpreter: &Interpreter) -> Result<Option<Finished>> {
        let mut finished = self.finished.lock();
        loop {
            interpreter.budget.poll()?;
            if let Some(outcome) = finished.remove(&index) {
                return Ok(outcome);
            }
            self.has_news.wait_for(&mut finished, PATIENCE);
        }
    }
}
