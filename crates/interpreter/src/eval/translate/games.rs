//! Translating what makes games, for their values.

use cgt_base::budget::with_stack;
use cgt_machine::{GameOp, Op as Instruction, Order};

use super::conversions::LOOKS_AT_A_FORM;
use super::foreign::Action;
use super::loops::Sink;
use super::operand::{Held, Operand, Scope};
use super::{Goal, Site, Translated, Translator, Type};
use crate::eval::compile::tree::{Node, Op, Side};
use crate::value::Value;

impl<'t> Translator<'t> {
    /// The operand, with a value for each game in it.
    pub fn force(&mut self, site: Site, operand: &Operand<'t>) -> Translated<Operand<'t>> {
        match operand {
            Operand::Position(rule, arguments, site) => {
                self.code.routine.rule_calls += 1;
                self.call_routine(*site, rule, arguments, Goal::Value).map(Operand::Held)
            }
            Operand::Deferred(deferred) => {
                self.note_use(deferred);
                self.value(deferred.node, &deferred.scope.wanting(true))
            }
            Operand::Tuple(items) if self.type_of(operand).is_unvalued() => {
                let items =
                    items.iter().map(|item| with_stack(|| self.force(site, &item.shared())));
                Ok(Operand::Tuple(items.collect::<Translated<_>>()?))
            }
            Operand::Held(held) if held.kind.is_unvalued() => {
                self.refuse(site, "this picks a game from a list that was made before")
            }
            _ => Ok(operand.clone()),
        }
    }

    /// A game in a register, as a nimber if it is known to be one.
    pub fn as_game(&mut self, site: Site, game: &Operand<'t>) -> Translated<Held> {
        if let Operand::Constant(Value::Canonical(value)) = game
            && let Some(size) =
                self.interpreter.engine.as_nimber(value.get()).and_then(|size| size.small())
        {
            return Ok(Held::shared(self.constant(size), Type::Nimber));
        }
        match self.type_of(game) {
            Type::Zero | Type::Nimber | Type::Unvalued => self.hold(site, game),
            _ => self.hold_as(site, game, &Type::Game),
        }
    }

    /// The value of a game, as `as_game` gives it.
    pub fn valued(&mut self, site: Site, game: &Operand<'t>) -> Translated<Held> {
        let value = self.force(site, game)?;
        self.as_game(site, &value)
    }

    /// For a term or an option that is not to be valued. The run fails unless it is a short game.
    pub fn check_game(&mut self, site: Site, game: &Operand<'t>) -> Translated<()> {
        if !self.type_of(game).is_int() {
            self.hold_as(site, game, &Type::Unvalued)?;
        }
        Ok(())
    }

    /// Gives the sink each game that an option stands for. Lists are flattened.
    pub fn each_option(
        &mut self,
        node: &'t Node,
        scope: &Scope<'t>,
        order: Order,
        sink: &mut Sink<'_, 't>,
    ) -> Translated<()> {
        let mark = self.top();
        let options = self.lazy(node, scope)?;
        self.flatten_options(scope.site(node), options, order, scope.wants_values, sink)?;
        self.free_from(mark);
        Ok(())
    }

    fn flatten_options(
        &mut self,
        site: Site,
        options: Operand<'t>,
        order: Order,
        wants_values: bool,
        sink: &mut Sink<'_, 't>,
    ) -> Translated<()> {
        self.each_branch(options, &mut |this, options| {
            let is_one_game = matches!(options, Operand::Constant(ref game) if game.is_game());
            let kind = this.type_of(&options);
            let list = match options {
                Operand::Tuple(items) => {
                    let mark = this.top();
                    return items.iter().try_for_each(|item| {
                        this.flatten_options(site, item.shared(), order, wants_values, sink)?;
                        this.free_from(mark);
                        Ok(())
                    });
                }
                _ if kind == Type::Any && !is_one_game && wants_values => {
                    let (action, games) = (Action::ValuesOfOptions, Type::list_of(Type::Game));
                    this.code.routine.rule_calls += 1;
                    this.call_interpreter(site, action, &[options], Some(games))?.into()
                }
                _ if kind.item().is_some() => options,
                _ => return sink(this, options),
            };
            this.each_of(site, &list, order, wants_values, &mut |this, item| {
                with_stack(|| this.flatten_options(site, item, order, wants_values, sink))
            })
        })
    }

    /// Gives the sink the operand, or if that is a deferred `if`, each of its branches in its
    /// place.
    pub fn each_branch(&mut self, operand: Operand<'t>, sink: &mut Sink<'_, 't>) -> Translated<()> {
        let Operand::Deferred(deferred) = &operand else { return sink(self, operand) };
        let Op::If(parts) = &deferred.node.op else { return sink(self, operand) };
        self.note_use(deferred);
        self.either(parts, &deferred.scope, deferred.site, &mut |this, branch, scope| {
            let operand = this.lazy(branch, scope)?;
            with_stack(|| this.each_branch(operand, sink))
        })
    }

    /// Runs through options only to find the errors that the interpreter would.
    pub fn check_options(
        &mut self,
        node: &'t Node,
        scope: &Scope<'t>,
        is_impartial: bool,
    ) -> Translated<()> {
        let site = scope.site(node);
        self.each_option(node, &scope.wanting(false), Order::Given, &mut |this, option| {
            this.check_game(site, &option)?;
            if is_impartial { this.refuse_count(site, &option) } else { Ok(()) }
        })
    }

    /// A positive number is no option for `impartial`.
    pub fn refuse_count(&mut self, site: Site, option: &Operand<'t>) -> Translated<()> {
        if self.type_of(option) == Type::Int {
            let (number, zero) = (self.hold(site, option)?.register, self.constant(0));
            self.note_risk();
            self.require(site, |past| Instruction::IfAtMost(number, zero, past));
        }
        Ok(())
    }

    pub fn brackets(
        &mut self,
        sides: &'t [Side; 2],
        scope: &Scope<'t>,
        site: Site,
    ) -> Translated<Held> {
        if sides.iter().any(|side| side.ellipsis.is_some()) {
            return self.refuse(site, LOOKS_AT_A_FORM);
        }
        if !scope.wants_values {
            let mut options = sides.iter().flat_map(|side| &side.options);
            options.try_for_each(|option| self.check_options(option, scope, false))?;
            return Ok(self.unvalued());
        }
        let left = self.push_options(&sides[0].options, scope, site)?;
        let right = self.push_options(&sides[1].options, scope, site)?;
        self.compute(site, left, Type::Game, |to| {
            Instruction::Game(GameOp::FromSides, to, left, right)
        })
    }

    /// Gives the register that began the side.
    fn push_options(
        &mut self,
        options: &'t [Node],
        scope: &Scope<'t>,
        site: Site,
    ) -> Translated<u8> {
        let begun = self.compute(site, self.top(), Type::Int, Instruction::Begin)?.register;
        for option in options {
            let site = scope.site(option);
            self.each_option(option, scope, Order::Any, &mut |this, option| {
                let value = this.force(site, &option)?;
                let value = this.hold_as(site, &value, &Type::Game)?;
                this.emit(site, Instruction::Push(value.register));
                Ok(())
            })?;
        }
        Ok(begun)
    }

    /// `impartial(options)`. It is a mex for as long as all its options are known to be nimbers.
    pub fn impartial(
        &mut self,
        options: &'t Node,
        scope: &Scope<'t>,
        site: Site,
    ) -> Translated<Held> {
        if !scope.wants_values {
            self.check_options(options, scope, true)?;
            return Ok(self.unvalued());
        }
        if !self.trusts(site) {
            let begun = self.push_options(std::slice::from_ref(options), scope, site)?;
            let op = |to| Instruction::Game(GameOp::Impartial, to, begun, begun);
            return self.compute(site, begun, Type::Game, op);
        }
        let mut mex = self.begin_mex(site)?;
        self.each_option(options, scope, Order::Any, &mut |this, option| {
            this.add_to_mex(site, &mut mex, &option)
        })?;
        self.finish_mex(site, mex)
    }

    /// `grundy(game)`.
    pub fn nim_value(&mut self, site: Site, game: &Operand<'t>) -> Translated<Held> {
        let value = self.valued(site, game)?;
        self.note_risk();
        let (from, mark) = (value.register, self.top());
        let size = match value.kind {
            Type::Game => self.compute(site, mark, Type::Int, |to| {
                Instruction::Game(GameOp::ToNimber, to, from, from)
            })?,
            _ => Held { kind: Type::Int, ..value },
        };
        Ok(size.at_least(0))
    }
}
