//! The value of an impartial game whose options are all nimbers.
//!
//! An option that is a rule's position on two lists joined may be postponed, so that many are looked
//! up together. The interpreter also lists all the options before it values any. They are still
//! valued in order, so that a slow one cannot hide the error of one before it.

use cgt_machine::{Op, Register};

use super::operand::{Held, Operand};
use super::{Site, Translated, Translator, Type};

pub struct Mex {
    /// The register that stands for it.
    begun: Register,
    /// The index of its first instruction.
    start: usize,
    /// The routine whose calls it postpones.
    routine: Option<u16>,
    /// Whether it has an option that is never postponed, and that would overtake those that are.
    has_other_options: bool,
}

impl<'t> Translator<'t> {
    pub fn begin_mex(&mut self, site: Site) -> Translated<Mex> {
        let begun = self.compute(site, self.top(), Type::Int, Op::BeginMex)?.register;
        Ok(Mex { begun, start: self.code.ops.len(), routine: None, has_other_options: false })
    }

    pub fn add_to_mex(
        &mut self,
        site: Site,
        mex: &mut Mex,
        option: &Operand<'t>,
    ) -> Translated<()> {
        let value = self.valued(site, option)?;
        if value.kind == Type::Game {
            return self.distrust(site);
        }
        let exclude = Op::Exclude(mex.begun, value.register);
        if let Operand::Position(..) = option
            && let Some(&[Op::Join(joined, a, b), Op::Recall(first, routine)]) = self.last_ops()
            && [joined, first] == [value.register; 2]
            && !mex.has_other_options
            && *mex.routine.get_or_insert(routine) == routine
        {
            let (past, top) = (self.label(), self.top());
            self.write_before(2, |this| {
                this.emit(site, Op::Postpone(mex.begun, a, b, routine, past.0));
                // The two lists are still needed if this call must be made at once.
                this.free_from(top.max(a + 1).max(b + 1));
                this.make_postponed_calls(site, mex.begun, routine)
            })?;
            self.free_from(top);
            self.emit(site, exclude);
            self.place(past);
        } else {
            mex.has_other_options = true;
            self.emit(site, exclude);
        }
        Ok(())
    }

    pub fn finish_mex(&mut self, site: Site, mex: Mex) -> Translated<Held> {
        let Mex { begun, start, routine, has_other_options } = mex;
        if has_other_options {
            for op in &mut self.code.ops[start..] {
                if matches!(op, Op::Postpone(own, ..) if *own == begun) {
                    *op = Op::Move(begun, begun);
                }
            }
        } else if let Some(routine) = routine {
            self.make_postponed_calls(site, begun, routine)?;
        }
        self.compute(site, begun, Type::Nimber, |to| Op::FinishMex(to, begun))
    }

    fn make_postponed_calls(
        &mut self,
        site: Site,
        begun: Register,
        routine: u16,
    ) -> Translated<()> {
        let (again, done) = (self.label(), self.label());
        let (mark, argument) = (self.registers(site, 1)?, self.registers(site, 1)?);
        self.emit(site, Op::ExcludeKnown(mark, begun, routine, done.0));
        self.place(again);
        self.emit(site, Op::NextPostponed(argument, begun, done.0));
        self.emit(site, Op::Recall(argument, routine));
        self.emit(site, Op::Exclude(begun, argument));
        self.emit(site, Op::Release(mark));
        self.jump(site, again);
        self.place(done);
        Ok(())
    }
}
