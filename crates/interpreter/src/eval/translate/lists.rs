//! The builtins on lists and strings that have instructions of their own.

use cgt_machine::{ListOp, Op, Order};

use super::builtins::{Call, reduction};
use super::loops::Sink;
use super::operand::{Held, Operand, Ownership, Scope};
use super::operators::sum_of;
use super::{Site, Translated, Translator, Type};
use crate::eval::compile::tree::{self, Node};

impl<'t> Translator<'t> {
    /// Gives the sink each item of a builtin's result, if it is one that can. Says whether it is.
    pub fn stream_builtin(
        &mut self,
        name: &str,
        arguments: &'t [Node],
        scope: &Scope<'t>,
        site: Site,
        order: Order,
        sink: &mut Sink<'_, 't>,
    ) -> Translated<bool> {
        let inner = scope.wanting(false);
        match (name, arguments) {
            _ if !self.trusts(site) => return Ok(false),
            ("map", [list, function]) => {
                let function = self.lazy(function, scope)?;
                self.each(list, scope, order, &mut |this, item| {
                    let item = [item.shared()];
                    let result = match this.apply(site, &function, &item, &inner)? {
                        // A function that recurs has given games that can be valued only by
                        // calling it again.
                        Operand::Held(held) if held.kind.is_unvalued() && scope.wants_values => {
                            this.apply(site, &function, &item, scope)?
                        }
                        result => result,
                    };
                    sink(this, result)
                })?
            }
            ("filter", [list, test]) => {
                let test = self.lazy(test, scope)?;
                self.each(list, scope, order, &mut |this, item| {
                    let (item, skip) = (item.shared(), this.label());
                    let passes = this.apply(site, &test, std::slice::from_ref(&item), &inner)?;
                    this.branch_on(site, &passes, false, skip)?;
                    this.conditionally(site, &mut |this| sink(this, item.clone()))?;
                    this.place(skip);
                    Ok(())
                })?
            }
            ("flatten", [lists]) => {
                self.each(lists, scope, order, &mut |this, item| match this.type_of(&item) {
                    Type::List(_) => this.each_of(site, &item, order, scope.wants_values, sink),
                    Type::Any => this.distrust(site),
                    _ => sink(this, item),
                })?
            }
            ("zip", [_, _]) => {
                let lists = self.lazies(arguments, scope)?;
                self.each_pair(site, [&lists[0], &lists[1]], order, sink)?
            }
            ("cells", [_, _]) => {
                let operands = self.lazies(arguments, scope)?;
                if self.type_of(&operands[0]) != Type::Grid || !self.type_of(&operands[1]).is_text()
                {
                    return self.distrust(site);
                }
                let grid = self.hold(site, &operands[0])?.register;
                let wanted = self.hold_as(site, &operands[1], &Type::Text)?.register;
                self.each_cell(site, [grid, wanted], order, sink)?
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn each_pair(
        &mut self,
        site: Site,
        lists: [&Operand<'t>; 2],
        order: Order,
        sink: &mut Sink<'_, 't>,
    ) -> Translated<()> {
        let (mut held, mut lengths) = (Vec::new(), Vec::new());
        for list in lists {
            let kind = self.type_of(list);
            if !(kind.is_text() || kind.item().is_some()) || matches!(list, Operand::Range(_)) {
                return self.distrust(site);
            }
            let list = Operand::Held(self.hold_sequence(site, list)?).shared();
            lengths.push(self.length(site, self.top(), &list)?);
            held.push(list);
        }
        let length = self.on_ints(site, self.top(), Op::Min, [&lengths[0], &lengths[1]])?.into();
        let last = self.on_ints(site, self.top(), Op::Subtract, [&length, &Operand::int(1)])?;
        let indices = Operand::Range([Operand::int(0), last.into()].into());
        self.each_of(site, &indices, order, false, &mut |this, index| {
            let mut item =
                |list: &Operand<'t>| this.index(site, this.top(), list.clone(), index.clone());
            let pair = [item(&held[0])?, item(&held[1])?];
            sink(this, Operand::Tuple(pair.into()))
        })
    }

    /// A builtin that makes one value of a list, if it is one that can take the items as they come.
    pub fn reduce(
        &mut self,
        name: &str,
        arguments: &'t [Node],
        scope: &Scope<'t>,
        site: Site,
    ) -> Translated<Option<Held>> {
        let inner = scope.wanting(false);
        let (register, kind, least) = match (name, arguments) {
            ("sum", [list]) => return self.sum(list, scope, site).map(Some),
            ("fold", [list, start, step]) => {
                return self.fold([list, start, step], scope, site).map(Some);
            }
            ("len", [list]) if matches!(list.op, tree::Op::Comprehension(_)) => {
                let (count, one) = (self.variable(site, 0)?, self.constant(1));
                self.each(list, &inner, Order::Any, &mut |this, _| {
                    this.emit(site, Op::Add(count, count, one));
                    Ok(())
                })?;
                (count, Type::Int, 0)
            }
            ("mex", [list]) => {
                let begun = self.compute(site, self.top(), Type::Int, Op::BeginMex)?.register;
                self.each_integer(list, &inner, site, &mut |number| Op::Exclude(begun, number))?;
                self.emit(site, Op::FinishMex(begun, begun));
                (begun, Type::Int, 0)
            }
            (_, [list]) if let Some((op, if_empty)) = reduction(name) => {
                // The run fails if this is still there at the end, as it is if the list is empty.
                let start = if_empty.unwrap_or(if name == "max" { i64::MIN } else { i64::MAX });
                let (total, start) = (self.variable(site, start)?, self.constant(start));
                self.each_integer(list, &inner, site, &mut |number| op(total, total, number))?;
                if if_empty.is_none() {
                    self.require(site, |past| Op::IfUnequal(total, start, past));
                }
                (total, Type::Int, if matches!(name, "min" | "max") { i64::MIN } else { 0 })
            }
            _ => return Ok(None),
        };
        Ok(Some(Held { register, kind, least, ownership: Ownership::Temporary }))
    }

    /// One instruction for each item of a list of integers.
    fn each_integer(
        &mut self,
        list: &'t Node,
        scope: &Scope<'t>,
        site: Site,
        op: &mut dyn FnMut(u8) -> Op,
    ) -> Translated<()> {
        self.note_risk();
        let mut take = |this: &mut Self, item: Operand<'t>| {
            if !this.type_of(&item).is_int() {
                return this.distrust(site);
            }
            let number = this.hold(site, &item)?.register;
            this.emit(site, op(number));
            Ok(())
        };
        self.each_unless_range(list, scope, site, &mut take)
    }

    /// The interpreter has a formula for what these builtins make of a range, however long.
    fn each_unless_range(
        &mut self,
        list: &'t Node,
        scope: &Scope<'t>,
        site: Site,
        sink: &mut Sink<'_, 't>,
    ) -> Translated<()> {
        if matches!(list.op, tree::Op::Comprehension(_) | tree::Op::Chain(..))
            || matches!(&list.op, tree::Op::Call(callee, _) if callee.as_builtin().is_some())
        {
            return self.each(list, scope, Order::Any, sink);
        }
        match self.lazy(list, scope)? {
            Operand::Range(_) => self.distrust(site),
            list if self.type_of(&list).item().is_none() => self.distrust(site),
            list => self.each_of(site, &list, Order::Any, scope.wants_values, sink),
        }
    }

    fn sum(&mut self, list: &'t Node, scope: &Scope<'t>, site: Site) -> Translated<Held> {
        let (total, key) = (self.variable(site, 0)?, scope.site_by_wish(site).key);
        self.widen(key, &Type::Zero);
        self.each_unless_range(list, scope, site, &mut |this, mut item| {
            if scope.wants_values {
                item = this.force(site, &item)?;
            }
            let own = this.type_of(&item);
            let kind = this.widen(key, &own);
            if kind == Type::Unvalued {
                return this.check_game(site, &item);
            }
            if !(kind.is_int() || kind.has_games()) || !own.is_word() && own != Type::Any {
                return this.distrust(site);
            }
            let term = this.hold_as(site, &item, &kind)?.register;
            this.emit(site, sum_of(&kind)(total, total, term));
            Ok(())
        })?;
        Ok(Held { ownership: Ownership::Temporary, ..Held::shared(total, self.guess(key)) })
    }

    fn fold(
        &mut self,
        [list, start, step]: [&'t Node; 3],
        scope: &Scope<'t>,
        site: Site,
    ) -> Translated<Held> {
        let (total, key) = (self.registers(site, 1)?, scope.site_by_wish(site).key);
        let set = |this: &mut Self, value: &Operand<'t>| {
            let own = this.type_of(value);
            let kind = this.widen(key, &own);
            // Only the interpreter can change a dictionary without copying it.
            if kind == Type::Any {
                return this.distrust(site);
            }
            let held = this.hold_as(site, value, &kind)?;
            this.note_kept(total, &kind);
            this.copy(site, total, held.register);
            Ok(())
        };
        let start = self.value(start, scope)?;
        set(self, &start)?;
        let step = self.lazy(step, scope)?;
        self.each(list, scope, Order::Given, &mut |this, item| {
            let so_far = Held::shared(total, this.guess(key)).into();
            let mut next = this.apply(site, &step, &[so_far, item], scope)?;
            if scope.wants_values {
                next = this.force(site, &next)?;
            }
            set(this, &next)
        })?;
        Ok(Held { ownership: Ownership::Temporary, ..Held::shared(total, self.guess(key)) })
    }

    fn length(&mut self, site: Site, mark: u8, list: &Operand<'t>) -> Translated<Operand<'t>> {
        if let Operand::Tuple(items) = list {
            return Ok(Operand::int(items.len() as i64));
        }
        let list = self.hold_sequence(site, list)?.register;
        Ok(self.compute(site, mark, Type::Int, |to| Op::Length(to, list))?.at_least(0).into())
    }

    /// A builtin whose first argument is a list or a string.
    pub fn on_list(&mut self, call: Call<'_, 't>) -> Translated<Option<Operand<'t>>> {
        let Call { name, arguments, kinds, site, mark } = call;
        let (list, is_text) = (&arguments[0], kinds[0].is_text());
        let item = kinds[0].item().unwrap_or(&Type::Character);
        let as_list = |item: &Type| Type::list_of(item.clone());
        let held = match (name, &kinds[1..]) {
            ("len", []) => return self.length(site, mark, list).map(Some),
            ("last", []) => {
                let list = Operand::Held(self.hold_sequence(site, list)?).shared();
                let length = self.length(site, self.top(), &list)?;
                let index =
                    self.on_ints(site, self.top(), Op::Subtract, [&length, &Operand::int(1)])?;
                return self.index(site, mark, list, index.into()).map(Some);
            }
            ("chars", []) if is_text => {
                Held { kind: as_list(item), ..self.hold_sequence(site, list)? }
            }
            ("join", []) if !is_text && *item == Type::Character => {
                Held { kind: Type::Text, ..self.hold(site, list)? }
            }
            ("reverse", []) => {
                let list = self.hold_sequence(site, list)?;
                self.list_op(site, mark, list.kind, ListOp::Reverse, [list.register; 2])?
            }
            ("sort" | "unique", [])
                if item.is_plain_data() && (name == "unique" || has_order(item)) =>
            {
                let list = self.hold_sequence(site, list)?.register;
                let shape = self.shape_of(item);
                let shape = self.constant(shape.into());
                let op = if name == "sort" { ListOp::Sort } else { ListOp::Unique };
                self.list_op(site, mark, as_list(item), op, [list, shape])?
            }
            ("slice", [from, to]) if from.is_int() && to.is_int() => {
                let list = self.hold_sequence(site, list)?;
                let from = self.hold_natural(site, &arguments[1])?;
                let to = self.hold_natural(site, &arguments[2])?;
                self.note_allocation();
                let slice = |result| Op::Slice(result, list.register, from, to);
                self.compute(site, mark, list.kind, slice)?
            }
            ("set", [index, new]) if index.is_int() && (!is_text || *new == Type::Character) => {
                let item = item.join(new);
                let kind = if is_text { Type::Text } else { as_list(&item) };
                if kind != Type::Text && kind.item().is_none() {
                    return Ok(None);
                }
                let index = self.hold(site, &arguments[1])?.register;
                let new = self.hold_as(site, &arguments[2], &item)?.register;
                let list = self.own_copy(site, list, &kind)?;
                self.note_risk();
                self.emit(site, Op::Set(list.register, index, new));
                list
            }
            _ => return Ok(None),
        };
        Ok(Some(held.into()))
    }
}

/// Whether `sort` can put values of this type in order.
fn has_order(kind: &Type) -> bool {
    !matches!(kind.innermost(), Type::Player | Type::Outcome | Type::Grid)
}
