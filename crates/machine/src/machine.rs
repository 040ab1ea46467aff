//! One thread's means of running a program, and the slower steps of a run.

use std::hash::Hasher;
use std::sync::Arc;

use cgt_base::error::{Error, Result};
use cgt_base::fingerprint::Key;
use cgt_theory::short::Engine;

use crate::heap::EMPTY_LIST;
use crate::mex::Excluded;
use crate::postponed::Postponed;
use crate::registers::WINDOW;
use crate::short_list::ShortList;
use crate::strides::Strider;
use crate::table::View;
use crate::{Heap, Program, Register, Routine, Shape, Target};

/// The turns of loops and the calls between two looks at the budget, and about how many positions
/// of an interpreted rule take as long.
pub(crate) const STEPS_PER_TICK: i64 = 2048;
const POSITIONS_PER_TICK: u64 = 16;

/// What the machine leaves to its user.
pub trait Foreign {
    /// The arguments are the first of the words. `None` makes the instruction fail.
    fn call(&mut self, function: u32, words: &[i64], heap: &mut Heap) -> Result<Option<i64>>;

    fn hash(&self, value: i64, key: &mut Key) -> Result<()>;
}

/// Why a run gave no result.
pub enum Stop {
    /// The instruction with this index could not be carried out.
    Failed(usize),
    /// A call needed its own result.
    Cycle,
    TooDeep,
    /// The heap is full.
    Crowded,
    /// From the budget, the engine or the foreign side, at the instruction with this index.
    Error(Error, usize),
}

/// A call that is running.
pub(crate) struct Frame {
    pub return_to: Target,
    /// How far its registers lie past its caller's.
    pub shift: Register,
    /// What to free the heap back to, if anything.
    pub mark: i64,
}

pub(crate) const NO_MARK: i64 = -1;

pub struct Machine {
    program: Arc<Program>,
    stack: Vec<i64>,
    pub state: State,
}

/// All that a run changes but its registers.
pub struct State {
    pub heap: Heap,
    pub(crate) views: Box<[Option<View>]>,
    pub(crate) frames: Vec<Frame>,
    /// The running calls of routines that have tables.
    open: Vec<(u16, Key)>,
    pub(crate) excluded: Excluded,
    pub(crate) postponed: Postponed,
    pub(crate) strider: Strider,
    /// Where the running routine's registers begin.
    pub(crate) base: usize,
    pub(crate) most_depth: usize,
    pub(crate) is_helper: bool,
    /// Strides are tried while the fuel is at most this.
    pub(crate) strides_resume_at: i64,
    /// Why the instruction that has just failed did so, if it has more to say than that.
    stop: Option<Stop>,
    /// The steps of the last run.
    pub steps: u64,
    /// For each routine with a table, how often a look at the budget has found it at work.
    pub ticks: Box<[u64]>,
}

/// What a run does not change.
pub(crate) struct Setting<'a> {
    pub program: &'a Program,
    pub engine: &'a Engine,
    pub foreign: &'a mut dyn Foreign,
}

impl Machine {
    pub fn new(program: Arc<Program>, engine: &Engine) -> Machine {
        let view = |routine: &Routine| Some(View::new(routine.table.clone()?, &routine.parameters));
        let state = State {
            heap: Heap::of(&program, &engine.budget),
            views: program.routines.iter().map(view).collect(),
            frames: Vec::new(),
            open: Vec::new(),
            excluded: Excluded::default(),
            postponed: Postponed::default(),
            strider: Strider::default(),
            base: 0,
            most_depth: 0,
            is_helper: engine.is_helper(),
            strides_resume_at: i64::MAX,
            stop: None,
            steps: 0,
            ticks: vec![0; program.routines.len()].into(),
        };
        Machine { program, stack: vec![0; 2 * WINDOW], state }
    }

    /// Frees what the last run left. The arguments of the next may then be put in the heap.
    pub fn reset(&mut self) {
        const DEPTH_KEPT: usize = 1 << 10;
        let State { heap, excluded, postponed, frames, open, .. } = &mut self.state;
        heap.reset(&self.program);
        excluded.finish(0);
        postponed.clear();
        frames.clear();
        open.clear();
        if frames.capacity() > DEPTH_KEPT {
            (*frames, *open, self.stack) = (Vec::new(), Vec::new(), vec![0; 2 * WINDOW]);
        }
    }

    /// Runs the program from its first instruction, with the arguments in its first registers.
    pub fn run(
        &mut self,
        arguments: &[i64],
        most_depth: usize,
        engine: &Engine,
        foreign: &mut dyn Foreign,
    ) -> Result<i64, Stop> {
        let Machine { program, stack, state } = self;
        stack[..arguments.len()].copy_from_slice(arguments);
        (state.steps, state.base, state.most_depth) = (0, 0, most_depth);
        let result = state.execute(stack, &mut Setting { program, engine, foreign });
        state.views.iter_mut().flatten().for_each(|view| view.report(&engine.budget));
        result.map_err(|index| match state.stop.take() {
            Some(Stop::Error(error, _)) => Stop::Error(error, index),
            None if state.heap.is_crowded() => Stop::Crowded,
            stop => stop.unwrap_or(Stop::Failed(index)),
        })
    }
}

/// Each of these gives `None` if the run must stop. They are kept out of line, so that the loop of
/// `execute` can keep what it needs in the processor's registers.
impl State {
    #[cold]
    pub(crate) fn stop<T>(&mut self, stop: Stop) -> Option<T> {
        self.stop = Some(stop);
        None
    }

    #[inline(always)]
    pub(crate) fn unless_error<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_or_else(|error| self.stop(Stop::Error(error, 0)), Some)
    }

    /// Looks at the budget, when the fuel has run out.
    #[cold]
    #[inline(never)]
    pub(crate) fn tick(&mut self, fuel: i64, engine: &Engine) -> Option<()> {
        self.steps += (STEPS_PER_TICK - fuel) as u64;
        self.strides_resume_at = i64::MAX;
        self.open.last().inspect(|(routine, _)| self.ticks[usize::from(*routine)] += 1);
        self.unless_error(engine.budget.poll())?;
        self.unless_error(engine.spend(POSITIONS_PER_TICK))?;
        self.unless_error(engine.checkpoint())?;
        (!self.heap.is_crowded()).then_some(())
    }

    /// Makes room for one more call.
    #[cold]
    #[inline(never)]
    pub(crate) fn deepen(&mut self, stack: &mut Vec<i64>, engine: &Engine) -> Option<()> {
        if self.frames.len() > self.most_depth {
            return self.stop(Stop::TooDeep);
        }
        self.unless_error(engine.budget.reserve(2 * size_of_val(&stack[..])))?;
        stack.resize(2 * stack.len(), 0);
        Some(())
    }

    /// Puts the result of a call in place of its first argument, if its table has it, and otherwise
    /// opens the call. Gives whether it was there.
    #[inline(never)]
    pub(crate) fn recall(
        &mut self,
        index: u16,
        words: &mut [i64],
        setting: &Setting,
    ) -> Option<bool> {
        let routine = &setting.program.routines[usize::from(index)];
        let short = self.short_argument(index, [words[0], EMPTY_LIST]).map(|(_, list)| list.key());
        let key = short.or_else(|| self.key_of(&routine.parameters, words, setting))?;
        let view = self.views[usize::from(index)].as_mut()?;
        if let Some(result) = view.get(words, key, &routine.result, &mut self.heap) {
            words[0] = result;
            return Some(true);
        }
        self.open_call(index, key).map(|()| false)
    }

    /// The result of a call whose one argument is two lists joined, if it is at hand. The joined
    /// list is not made.
    #[inline(never)]
    pub(crate) fn recall_joined(&self, index: u16, lists: [i64; 2]) -> Option<i64> {
        let (view, argument) = self.short_argument(index, lists)?;
        view.at_once_by_key(argument.key())
    }

    /// Postpones a call whose one argument is two lists joined, and gives whether it could.
    #[inline(never)]
    pub(crate) fn postpone(&mut self, begun: Register, index: u16, lists: [i64; 2]) -> bool {
        let (mex, short) = (self.mex_at(begun), self.short_argument(index, lists));
        short.map(|(_, list)| list).is_some_and(|list| self.postponed.add(mex, list))
    }

    /// Excludes the results that the table has for the postponed calls of a mex. `row` is what the
    /// register `begun` holds.
    #[inline(never)]
    pub(crate) fn exclude_known(&mut self, begun: Register, row: i64, index: u16) -> Option<()> {
        let (mex, view) = (self.mex_at(begun), self.views[usize::from(index)].as_ref()?);
        self.postponed.take_known(mex, view, |known| self.excluded.add(row, known))
    }

    /// The argument of the next postponed call of a mex, as a list. One must be left.
    #[inline(never)]
    pub(crate) fn next_postponed(&mut self) -> Option<i64> {
        self.heap.list(self.postponed.pop()?.items())
    }

    #[inline(always)]
    pub(crate) fn has_postponed(&self, begun: Register) -> bool {
        self.postponed.has_any(self.mex_at(begun))
    }

    /// Tells a running mex from the others by the place of its register on the stack.
    #[inline(always)]
    fn mex_at(&self, begun: Register) -> usize {
        self.base + usize::from(begun)
    }

    /// The routine's table and the two lists joined, if the routine takes one list and the joined
    /// list is short.
    #[inline(always)]
    fn short_argument(&self, index: u16, lists: [i64; 2]) -> Option<(&View, ShortList)> {
        let view = self.views[usize::from(index)].as_ref().filter(|view| view.takes_one_list)?;
        Some((view, ShortList::joining(self.heap.items(lists[0]), self.heap.items(lists[1]))?))
    }

    #[inline(always)]
    fn key_of(&mut self, shapes: &[Shape], words: &[i64], setting: &Setting) -> Option<Key> {
        let mut key = Key::START;
        for (shape, &word) in shapes.iter().zip(words) {
            let hashed = shape.hash_into(&mut key, word, &self.heap, setting.foreign);
            self.unless_error(hashed)?;
        }
        key.write_u64(0);
        key.write_u64(0);
        Some(key)
    }

    #[inline(never)]
    fn open_call(&mut self, index: u16, key: Key) -> Option<()> {
        // Brent's test: calls that go round in a circle soon repeat the one whose depth was the
        // last power of 2.
        let earlier = self.open.len().checked_ilog2().map(|log| self.open[(1 << log) - 1]);
        if earlier == Some((index, key)) {
            return self.stop(Stop::Cycle);
        }
        self.open.push((index, key));
        Some(())
    }

    /// Closes the last call that was opened. Its arguments are the first of the words.
    #[inline(never)]
    pub(crate) fn record(&mut self, words: &[i64], result: i64, setting: &Setting) -> Option<()> {
        let (index, key) = self.open.pop()?;
        let shape = &setting.program.routines[usize::from(index)].result;
        let view = self.views[usize::from(index)].as_mut()?;
        view.put(words, key, (result, shape), &self.heap, &setting.engine.budget);
        setting.engine.count_position();
        Some(())
    }
}
