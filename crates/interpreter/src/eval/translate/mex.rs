//! The least number that is missing from some, which are excluded as they come.

use cgt_machine::{Op, Register};

use super::operand::{Held, Ownership};
use super::{Site, Translated, Translator, Type};

impl Translator<'_> {
    /// Gives the register that stands for the mex.
    pub fn begin_mex(&mut self, site: Site) -> Translated<Register> {
        Ok(self.compute(site, self.top(), Type::Int, Op::BeginMex)?.register)
    }

    /// If the number is the result of a call on two lists joined, and nothing else needs it, the call
    /// may wait until the end of the mex.
    pub fn exclude(&mut self, site: Site, begun: Register, number: &Held) {
        if let Some(&[Op::Join(joined, a, b), Op::Recall(first, routine)]) = self.last_ops()
            && [joined, first] == [number.register; 2]
            && number.ownership != Ownership::Shared
            && self.postponed_routine(begun).is_none_or(|other| other == routine)
        {
            self.emit_before(2, site, Op::Postpone(begun, a, b, routine));
        }
        self.emit(site, Op::Exclude(begun, number.register));
    }

    /// Makes the calls that have waited, and gives the mex.
    pub fn finish_mex(&mut self, site: Site, begun: Register, kind: Type) -> Translated<Held> {
        if let Some(routine) = self.postponed_routine(begun) {
            let (again, done, argument) = (self.label(), self.label(), self.registers(site, 1)?);
            self.emit(site, Op::ExcludeKnown(begun, routine));
            self.place(again);
            self.emit(site, Op::NextPostponed(argument, begun, done.0));
            self.emit(site, Op::Recall(argument, routine));
            self.emit(site, Op::Exclude(begun, argument));
            self.jump(site, again);
            self.place(done);
        }
        self.compute(site, begun, kind, |to| Op::FinishMex(to, begun))
    }

    /// The routine whose calls this mex postpones, if there is one so far.
    fn postponed_routine(&self, begun: Register) -> Option<u16> {
        let is_within = |op: &&Op| !matches!(op, Op::BeginMex(to) if *to == begun);
        self.code.ops.iter().rev().take_while(is_within).find_map(|op| match *op {
            Op::Postpone(mex, .., routine) if mex == begun => Some(routine),
            _ => None,
        })
    }
}
