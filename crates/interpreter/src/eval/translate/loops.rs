//! Running through lists, which are made only where they must be.

use cgt_base::budget::{Limit, with_stack};
use cgt_machine::{
    LOOP_MARK, LOOP_REGISTERS, ListOp, Op as Instruction, Order, Register, may_go_in_strides,
};
use cgt_syntax::ast::Operator;

use super::conditions::assuming;
use super::foreign::Action;
use super::operand::{Held, Operand, Scope};
use super::{Site, Translated, Translator, Type};
use crate::eval::builtin::Sums;
use crate::eval::compile::tree::{Clause, Loop, Node, Op, Pattern};

/// Writes the code that takes one item. It is called once for each place that items come from.
pub type Sink<'a, 't> = dyn FnMut(&mut Translator<'t>, Operand<'t>) -> Translated<()> + 'a;

/// Gives items to a sink.
type Source<'a, 't> = dyn FnMut(&mut Translator<'t>, &mut Sink<'_, 't>) -> Translated<()> + 'a;

type Body<'a, 't> = dyn FnMut(&mut Translator<'t>, &Scope<'t>) -> Translated<()> + 'a;

/// A longer tuple is made and looped over, and a shorter has its sink written out for each item.
const LONGEST_UNROLLED: usize = 2;

#[derive(Clone, Copy)]
pub struct Cases {
    pub order: Order,
    /// Whether the loop may be left early. Its lists are then made first, for their errors.
    pub may_stop: bool,
    /// Whether each item of the first list makes one of the result.
    pub fills_a_list: bool,
}

impl Cases {
    pub fn of_comprehension(cases: &Loop, order: Order) -> Cases {
        Cases { order, may_stop: false, fills_a_list: cases.clauses.len() == 1 }
    }
}

#[derive(Clone, Copy)]
enum Domain {
    List(Register),
    Range(Register, Register),
}

impl<'t> Translator<'t> {
    /// Gives the sink each item of a list or a string. The games among them are not yet valued.
    pub fn each(
        &mut self,
        node: &'t Node,
        scope: &Scope<'t>,
        order: Order,
        sink: &mut Sink<'_, 't>,
    ) -> Translated<()> {
        let (site, mark) = (scope.site(node), self.top());
        if !with_stack(|| self.stream(node, scope, order, sink))? {
            let list = self.lazy(node, scope)?;
            self.each_of(site, &list, order, scope.wants_values, sink)?;
        }
        self.free_from(mark);
        Ok(())
    }

    /// As `each`, if the expression can give its items one at a time. Gives whether it can.
    fn stream(
        &mut self,
        node: &'t Node,
        scope: &Scope<'t>,
        order: Order,
        sink: &mut Sink<'_, 't>,
    ) -> Translated<bool> {
        let site = scope.site(node);
        let is_written_out = |node: &Node| matches!(node.op, Op::Comprehension(_) | Op::List(_));
        match &node.op {
            Op::Comprehension(list) => {
                let cases = Cases::of_comprehension(&list.cases, order);
                self.clauses(&list.cases.clauses, scope, cases, &mut |this, scope| {
                    let item = this.lazy(&list.item, scope)?;
                    sink(this, item)
                })?
            }
            Op::Chain(..) if joined(node).is_some_and(|mut parts| parts.all(is_written_out)) => {
                self.each_joined(node, scope, order, sink)?
            }
            Op::Block(block, result) => {
                let inner = self.block(block, scope, site)?;
                self.each(result, &inner, order, sink)?
            }
            Op::Call(callee, arguments) => match callee.as_builtin() {
                Some(builtin) => {
                    return self.stream_builtin(builtin.name, arguments, scope, site, order, sink);
                }
                None => {
                    let function = self.lazy(callee, scope)?;
                    let arguments = self.lazies(arguments, scope)?;
                    if let Some((body, inner)) = self.inline(site, &function, &arguments, scope)? {
                        self.each(body, &inner, order, sink)?;
                    } else {
                        let list = self.apply(site, &function, &arguments, scope)?;
                        self.each_of(site, &list, order, scope.wants_values, sink)?;
                    }
                }
            },
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn each_joined(
        &mut self,
        chain: &'t Node,
        scope: &Scope<'t>,
        order: Order,
        sink: &mut Sink<'_, 't>,
    ) -> Translated<()> {
        joined(chain).into_iter().flatten().try_for_each(|part| self.each(part, scope, order, sink))
    }

    /// As `each`. Games that cannot be given one at a time are valued at once if `wants_values`.
    pub fn each_of(
        &mut self,
        site: Site,
        list: &Operand<'t>,
        order: Order,
        wants_values: bool,
        sink: &mut Sink<'_, 't>,
    ) -> Translated<()> {
        let (kind, mark) = (self.type_of(list), self.top());
        match list {
            Operand::Tuple(items) if items.len() <= LONGEST_UNROLLED || kind.has_games() => {
                for item in items.iter() {
                    sink(self, item.shared())?;
                    self.free_from(mark);
                }
            }
            Operand::Range(ends) => {
                let first = self.hold_as(site, &ends[0], &Type::Int)?.register;
                let last = self.hold_as(site, &ends[1], &Type::Int)?.register;
                let counter = self.registers(site, LOOP_REGISTERS.into())?;
                let number = Held::shared(counter, Type::Int).at_least(ends[0].least());
                self.repeat(site, number, Domain::Range(first, last), order, sink)?;
            }
            Operand::Deferred(deferred) if kind.item().is_some() => {
                self.note_use(deferred);
                let (node, scope) = (deferred.node, deferred.scope.wanting(wants_values));
                match &node.op {
                    Op::If(parts) => {
                        self.either(parts, &scope, site, &mut |this, branch, scope| {
                            this.each(branch, scope, order, sink)
                        })?
                    }
                    _ if joined(node).is_some() => self.each_joined(node, &scope, order, sink)?,
                    _ if self.stream(node, &scope, order, sink)? => {}
                    _ => {
                        let list = self.value(node, &scope)?;
                        let list = self.hold(site, &list)?.into();
                        self.each_of(site, &list, order, wants_values, sink)?;
                    }
                }
            }
            _ => {
                let (list, item) = if kind.is_text() {
                    (self.hold_as(site, list, &Type::Text)?, Type::Character)
                } else {
                    let list = self.hold_list(site, list, Action::Items)?;
                    let item = list.kind.item().cloned().unwrap_or(Type::Never);
                    (list, item)
                };
                if item != Type::Never {
                    let item = Held::shared(self.registers(site, LOOP_REGISTERS.into())?, item);
                    self.repeat(site, item, Domain::List(list.register), order, sink)?;
                }
            }
        }
        self.free_from(mark);
        Ok(())
    }

    /// `item` is the first of the loop's registers.
    fn repeat(
        &mut self,
        site: Site,
        item: Held,
        domain: Domain,
        order: Order,
        sink: &mut Sink<'_, 't>,
    ) -> Translated<()> {
        let (first, again, exit) = (item.register, self.label(), self.label());
        let start = match domain {
            Domain::List(list) => Instruction::StartItems(order, first, list, exit.0),
            Domain::Range(from, to) => Instruction::StartRange(order, first, from, to, exit.0),
        };
        self.emit(site, start);
        self.place(again);
        let (body, allocations) = (self.code.ops.len(), self.code.routine.allocations);
        let outer_keeper = self.code.routine.lowest_keeper.take();
        self.conditionally(site, &mut |this| sink(this, item.clone().into()))?;
        let routine = &mut self.code.routine;
        let is_kept = routine.lowest_keeper.is_some_and(|keeper| keeper < first);
        routine.lowest_keeper = routine.lowest_keeper.into_iter().chain(outer_keeper).min();
        if routine.allocations != allocations && !is_kept {
            self.emit(site, Instruction::Release(first + LOOP_MARK));
        }
        let next = match domain {
            Domain::List(_) => Instruction::NextItem(first, again.0),
            Domain::Range(from, to) if may_go_in_strides(&self.code.ops[body..], first) => {
                self.code.ops[body - 1] = Instruction::StartStrides(order, first, from, to, exit.0);
                Instruction::NextStride(first, again.0)
            }
            Domain::Range(..) => Instruction::NextNumber(first, again.0),
        };
        self.emit(site, next);
        self.place(exit);
        Ok(())
    }

    /// The clauses of a comprehension or a quantifier.
    pub fn clauses(
        &mut self,
        clauses: &'t [Clause],
        scope: &Scope<'t>,
        cases: Cases,
        body: &mut Body<'_, 't>,
    ) -> Translated<()> {
        let [clause, rest @ ..] = clauses else { return body(self, scope) };
        let mut go_on = |this: &mut Self, scope: &Scope<'t>| {
            with_stack(|| this.clauses(rest, scope, cases, body))
        };
        match clause {
            Clause::If(condition) => {
                let skip = self.label();
                self.branch(condition, scope, false, skip)?;
                let inner = assuming(condition, scope);
                self.conditionally(scope.site(condition), &mut |this| go_on(this, &inner))?;
                self.place(skip);
                Ok(())
            }
            Clause::Let(pattern, value) => {
                let (operand, mut inner) = (self.lazy(value, scope)?, scope.clone());
                self.bind(pattern, &operand, scope.site(value), &mut inner)?;
                go_on(self, &inner)
            }
            Clause::For(patterns, domain) => {
                let site = scope.site(domain);
                let is_range = matches!(domain.op, Op::Range(_));
                if let ([pattern], false) = (&patterns[..], cases.may_stop || is_range) {
                    return self.each(domain, scope, cases.order, &mut |this, item| {
                        let mut inner = scope.clone();
                        this.bind(pattern, &item, site, &mut inner)?;
                        go_on(this, &inner)
                    });
                }
                let mut list = self.lazy(domain, scope)?.shared();
                match &list {
                    Operand::Range(ends) if cases.fills_a_list => self.limit_length(site, ends)?,
                    Operand::Deferred(_) if cases.may_stop => {
                        let valued = self.force(site, &list)?;
                        list = Operand::Held(self.hold(site, &valued)?).shared();
                    }
                    _ => {}
                }
                self.each_for_all(patterns, &list, site, scope, cases.order, &mut go_on)
            }
        }
    }

    /// Each pattern runs through the whole list.
    fn each_for_all(
        &mut self,
        patterns: &[Pattern],
        list: &Operand<'t>,
        site: Site,
        scope: &Scope<'t>,
        order: Order,
        body: &mut Body<'_, 't>,
    ) -> Translated<()> {
        let [pattern, rest @ ..] = patterns else { return body(self, scope) };
        self.each_of(site, list, order, scope.wants_values, &mut |this, item| {
            let mut inner = scope.clone();
            this.bind(pattern, &item, site, &mut inner)?;
            with_stack(|| this.each_for_all(rest, list, site, &inner, order, body))
        })
    }

    /// The interpreter refuses at once a list that would be too long, and the machine must not
    /// spend hours on it first.
    fn limit_length(&mut self, site: Site, ends: &[Operand<'t>; 2]) -> Translated<()> {
        if self.code.routine.stops_early {
            return Ok(());
        }
        let mark = self.top();
        let last = self.hold_as(site, &ends[1], &Type::Int)?.register;
        let (gap, offset) = match ends[0].as_int() {
            Some(first) => (last, first),
            None => {
                let first = self.hold_as(site, &ends[0], &Type::Int)?.register;
                let subtract = |to| Instruction::Subtract(to, last, first);
                (self.compute(site, self.top(), Type::Int, subtract)?.register, 0)
            }
        };
        let most = self.constant(offset.saturating_add(Limit::Items.bound() as i64));
        self.require(site, |past| Instruction::IfLess(gap, most, past));
        self.free_from(mark);
        Ok(())
    }

    /// The list of what a source gives. The type of its items is guessed, unless it is given.
    pub fn collect(
        &mut self,
        site: Site,
        given: Option<&Type>,
        source: &mut Source<'_, 't>,
    ) -> Translated<Held> {
        let begun = self.compute(site, self.top(), Type::Int, Instruction::Begin)?.register;
        source(self, &mut |this, item| {
            let own = this.type_of(&item);
            let kind = given.cloned().unwrap_or_else(|| this.widen(site.key, &own));
            let held = this.hold_as(site, &item, &kind)?;
            this.note_kept(begun, &kind);
            this.emit(site, Instruction::Push(held.register));
            Ok(())
        })?;
        let item = given.cloned().unwrap_or_else(|| self.guess(site.key));
        match Type::list_of(item) {
            kind @ Type::List(_) => {
                self.make(site, begun, kind, |to| Instruction::Finish(to, begun))
            }
            _ => self.refuse(site, "this list is too deep"),
        }
    }

    /// The `[row, column]` of each cell of a grid that holds one of some characters.
    pub fn each_cell(
        &mut self,
        site: Site,
        [grid, wanted]: [Register; 2],
        order: Order,
        sink: &mut Sink<'_, 't>,
    ) -> Translated<()> {
        let op = |to| Instruction::List(ListOp::Places, to, grid, wanted);
        let places = self.make(site, self.top(), Type::list_of(Type::Int), op)?.into();
        self.each_of(site, &places, order, false, &mut |this, place| {
            let (place, row) = (this.hold(site, &place)?.register, this.registers(site, 2)?);
            this.emit(site, Instruction::Split(row, place));
            let both = [row, row + 1].map(|part| Held::shared(part, Type::Int).at_least(0).into());
            sink(this, Operand::Tuple(both.into()))
        })
    }
}

/// The operands of a chain that has only `+`.
fn joined(node: &Node) -> Option<impl Iterator<Item = &Node>> {
    let Op::Chain(first, links, Sums::Added) = &node.op else { return None };
    let operands = std::iter::once(&**first).chain(links.iter().map(|link| &link.operand));
    links.iter().all(|link| link.operator == Operator::Add).then_some(operands)
}
