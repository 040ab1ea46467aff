//! Writing instructions: registers, labels and constants.

use cgt_machine::{Op, Register, Target};

use super::operand::{Held, Ownership};
use super::{Halt, Note, Obstacle, Site, Translated, Translator, Type};

/// Inlining may double the code at each level of calls.
const MOST_EFFORT: usize = 1 << 19;

/// This leaves room for those that are written between two looks at the size.
const MOST_INSTRUCTIONS: usize = Target::MAX as usize / 2;

/// A jump holds its label's number until its routine is finished.
#[derive(Clone, Copy)]
pub struct Label(pub Target);

/// What one pass has written.
#[derive(Default)]
pub struct Code {
    pub ops: Vec<Op>,
    pub notes: Vec<Note>,
    labels: Vec<Option<Target>>,
    /// The last instruction that a jump may lead to.
    last_target: usize,
    /// The deferred expressions that may fail, and are not sure to run later.
    pub unchecked: Vec<u64>,
    pub routine: Routine,
}

/// What is known about the routine that is being written.
#[derive(Default)]
pub struct Routine {
    /// The first free register.
    pub top: Register,
    pub first_constant: usize,
    pub room_for_constants: usize,
    pub constants: Vec<i64>,
    /// The most constants that it has had at once.
    pub most_constants: usize,
    /// How many conditions and loops stand around the present step.
    pub branches: usize,
    /// The steps so far at which the interpreter might report an error.
    pub risks: usize,
    pub allocations: usize,
    pub rule_calls: usize,
    /// The lowest register that has been given a part of the heap to keep.
    pub lowest_keeper: Option<Register>,
    /// Whether it looks for a winning move, and so may never reach the end of a loop.
    pub stops_early: bool,
    pub has_table: bool,
}

/// A point to take the code back to.
pub struct Checkpoint {
    ops: usize,
    unchecked: usize,
    constants: usize,
    top: Register,
    risks: usize,
}

impl Translator<'_> {
    pub fn emit(&mut self, site: Site, op: Op) {
        self.effort += 1;
        self.code.ops.push(op);
        self.code.notes.push(Note { site, reason: None });
    }

    /// The run gives way to the general path if it gets here.
    pub fn emit_failure(&mut self, site: Site, reason: &'static str) {
        self.code.ops.push(Op::Fail);
        self.code.notes.push(Note { site, reason: Some(reason) });
        self.note_risk();
    }

    pub fn emit_return(&mut self, site: Site, result: Register) {
        let op = if self.code.routine.has_table { Op::Record } else { Op::Return };
        self.emit(site, op(result));
    }

    /// For a step that cannot be translated.
    pub fn refuse<T>(&mut self, site: Site, reason: &'static str) -> Translated<T> {
        self.emit_failure(site, reason);
        Err(Halt::Unreachable)
    }

    /// The run fails unless the jump that `jump` makes is taken.
    pub fn require(&mut self, site: Site, jump: impl FnOnce(Target) -> Op) {
        let past = self.label();
        self.emit(site, jump(past.0));
        self.emit(site, Op::Fail);
        self.place(past);
    }

    pub fn note_risk(&mut self) {
        self.code.routine.risks += 1;
    }

    pub fn note_allocation(&mut self) {
        self.code.routine.allocations += 1;
    }

    /// The register has been given a value that must outlast the turn of the loop that made it.
    pub fn note_kept(&mut self, keeper: Register, kind: &Type) {
        if !kind.is_word() {
            let lowest = &mut self.code.routine.lowest_keeper;
            *lowest = Some(lowest.map_or(keeper, |lowest| lowest.min(keeper)));
        }
    }

    pub fn check_size(&mut self, site: Site) -> Translated<()> {
        self.effort += 1;
        let size = self.code.ops.len().max(self.code.labels.len());
        if self.effort > MOST_EFFORT
            || size > MOST_INSTRUCTIONS
            || self.interpreter.budget.poll().is_err()
        {
            return Err(Halt::Refused(Obstacle { span: site.span, reason: "it is too long" }));
        }
        Ok(())
    }

    pub fn label(&mut self) -> Label {
        self.code.labels.push(None);
        Label((self.code.labels.len() - 1) as Target)
    }

    pub fn place(&mut self, label: Label) {
        self.code.last_target = self.code.ops.len();
        self.code.labels[label.0 as usize] = Some(self.code.ops.len() as Target);
    }

    /// The last instructions, if no jump leads past the first of them.
    pub fn last_ops<const N: usize>(&self) -> Option<&[Op; N]> {
        self.code.ops.get(self.code.last_target..)?.last_chunk()
    }

    /// Puts what `write` writes before so many of the [`Translator::last_ops`].
    pub fn write_before(
        &mut self,
        count: usize,
        write: impl FnOnce(&mut Self) -> Translated<()>,
    ) -> Translated<()> {
        let start = self.code.ops.len() - count;
        let (ops, notes) = (self.code.ops.split_off(start), self.code.notes.split_off(start));
        let result = write(self);
        self.code.ops.extend(ops);
        self.code.notes.extend(notes);
        result
    }

    /// The last instruction, if the next can be reached only from it.
    pub fn last_op(&mut self) -> Option<&mut Op> {
        let Code { ops, last_target, .. } = &mut self.code;
        (*last_target < ops.len()).then(|| ops.last_mut())?
    }

    pub fn jump(&mut self, site: Site, label: Label) {
        self.emit(site, Op::Jump(label.0));
    }

    /// Gives the jumps from this instruction on their targets. A label that was never placed lies
    /// past something unreachable.
    pub fn resolve_labels(&mut self, site: Site, start: usize) {
        let last = self.code.ops.len() as Target;
        self.emit(site, Op::Fail);
        for target in self.code.ops[start..].iter_mut().filter_map(Op::target) {
            *target = self.code.labels[*target as usize].unwrap_or(last);
        }
    }

    pub fn top(&self) -> Register {
        self.code.routine.top
    }

    /// Frees the registers from this one on.
    pub fn free_from(&mut self, register: Register) {
        self.code.routine.top = register;
    }

    /// The first of so many new registers in a row.
    pub fn registers(&mut self, site: Site, count: usize) -> Translated<Register> {
        let first = self.top();
        let too_many = Obstacle { span: site.span, reason: "it holds too many values at once" };
        let top = Register::try_from(usize::from(first) + count);
        self.code.routine.top = top.map_err(|_| Halt::Refused(too_many))?;
        Ok(first)
    }

    /// A register that holds this word throughout the routine.
    pub fn constant(&mut self, word: i64) -> Register {
        let routine = &mut self.code.routine;
        let index =
            routine.constants.iter().position(|&known| known == word).unwrap_or_else(|| {
                routine.constants.push(word);
                routine.constants.len() - 1
            });
        routine.most_constants = routine.most_constants.max(index + 1);
        // If there is no room for it, the next pass will make some.
        (routine.first_constant + index.min(routine.room_for_constants.saturating_sub(1)))
            as Register
    }

    /// One instruction, whose result takes the place of the registers from `mark` on.
    pub fn compute(
        &mut self,
        site: Site,
        mark: Register,
        kind: Type,
        op: impl FnOnce(Register) -> Op,
    ) -> Translated<Held> {
        self.free_from(mark);
        let register = self.registers(site, 1)?;
        self.emit(site, op(register));
        Ok(Held { register, kind, least: i64::MIN, ownership: Ownership::Temporary })
    }

    /// As `compute`, for an instruction that makes a list which nothing else refers to.
    pub fn make(
        &mut self,
        site: Site,
        mark: Register,
        kind: Type,
        op: impl FnOnce(Register) -> Op,
    ) -> Translated<Held> {
        self.note_allocation();
        Ok(Held { ownership: Ownership::New, ..self.compute(site, mark, kind, op)? })
    }

    /// A new register that starts with this word.
    pub fn variable(&mut self, site: Site, word: i64) -> Translated<Register> {
        let first = self.constant(word);
        Ok(self.compute(site, self.top(), Type::Int, |to| Op::Move(to, first))?.register)
    }

    pub fn copy(&mut self, site: Site, to: Register, from: Register) {
        if to != from {
            self.emit(site, Op::Move(to, from));
        }
    }

    /// Code that may not run. What follows it can be reached even if its end cannot.
    pub fn conditionally(
        &mut self,
        site: Site,
        write: &mut dyn FnMut(&mut Self) -> Translated<()>,
    ) -> Translated<()> {
        let top = self.top();
        self.code.routine.branches += 1;
        let result = write(self);
        self.code.routine.branches -= 1;
        self.free_from(top);
        if let Err(Halt::Unreachable) = result {
            self.emit(site, Op::Fail);
            return Ok(());
        }
        result
    }

    pub fn checkpoint(&self) -> Checkpoint {
        let Code { ops, unchecked, routine, .. } = &self.code;
        Checkpoint {
            ops: ops.len(),
            unchecked: unchecked.len(),
            constants: routine.constants.len(),
            top: routine.top,
            risks: routine.risks,
        }
    }

    pub fn has_risks_since(&self, checkpoint: &Checkpoint) -> bool {
        self.code.routine.risks != checkpoint.risks
    }

    /// Drops what has been written since.
    pub fn roll_back(&mut self, checkpoint: &Checkpoint) {
        let Code { ops, notes, unchecked, routine, .. } = &mut self.code;
        ops.truncate(checkpoint.ops);
        notes.truncate(checkpoint.ops);
        unchecked.truncate(checkpoint.unchecked.min(unchecked.len()));
        routine.constants.truncate(checkpoint.constants);
        (routine.top, routine.risks) = (checkpoint.top, checkpoint.risks);
    }
}
