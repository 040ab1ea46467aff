//! Forms as the nodes of a certificate.

use std::sync::Arc;

use cgt_base::error::Result;
use cgt_base::player::Player;
use cgt_base::text::shorten;
use cgt_checker::format::{Node, Trust, WrittenLeaf};
use cgt_checker::leaf::check_bits;
use cgt_engine::form::{self, Form, Identity, Kind};
use cgt_engine::num::Int;

use super::Prover;

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Key {
    /// For what is written out, whose identity would forget the order of a sum.
    Address(*const form::Node),
    Identity(Identity),
}

impl Prover<'_> {
    pub(super) fn node(&mut self, form: &Form) -> Result<usize> {
        self.node_within(form, false)
    }

    /// `is_trusted` says that the form lies inside one whose moves are already declared as taken on trust.
    fn node_within(&mut self, form: &Form, is_trusted: bool) -> Result<usize> {
        let forms = self.forms;
        let key = match (form, form.kind()) {
            (Form::Written(node), Some(Kind::Options(_) | Kind::Sum(_) | Kind::Negative(_) | Kind::Copies(..))) => {
                Key::Address(Arc::as_ptr(node))
            }
            _ => Key::Identity(forms.identity(form)?),
        };
        if let Some((known, _)) = self.seen.get(&key) {
            return Ok(*known);
        }
        forms.engine.budget.poll()?;
        let index = forms.engine.descend(|| self.new_node(form, is_trusted))?;
        self.seen.insert(key, (index, form.clone()));
        Ok(index)
    }

    fn new_node(&mut self, form: &Form, is_trusted: bool) -> Result<usize> {
        let forms = self.forms;
        let trust = match form.kind() {
            Some(Kind::Position(position)) if !is_trusted && let Some((name, _)) = position.wrapped() => {
                Some((Trust::Operation, name.replace('_', " ")))
            }
            Some(Kind::Position(position)) if !is_trusted => Some((Trust::Ruleset, position.describe(forms)?)),
            Some(Kind::OrdinalSum(_)) if !is_trusted => Some((Trust::Operation, "ordinal sum".to_owned())),
            Some(Kind::Product(_)) if !is_trusted => Some((Trust::Operation, "product".to_owned())),
            _ => None,
        };
        let is_trusted = is_trusted || trust.is_some();
        if let Some((kind, label)) = trust {
            self.trust(kind, shorten(&label, 70));
        }
        let decimal = |whole: &Int| check_bits(whole.bits() as u64).and_then(|()| whole.to_text(&forms.engine.budget));
        let node = match (form, form.kind()) {
            (Form::Canonical(game), _) if let Some(closed) = forms.engine.as_number_up_star(*game) => {
                Node::Leaf(WrittenLeaf(
                    decimal(closed.number.numerator())?,
                    closed.number.exponent() as u64,
                    decimal(&closed.ups)?,
                    decimal(&closed.nimber)?,
                ))
            }
            (_, Some(Kind::Sum(terms))) => Node::Sum(self.all(terms, is_trusted)?),
            (_, Some(Kind::Negative(inner))) => Node::Negative(self.node_within(inner, is_trusted)?),
            (_, Some(Kind::Copies(count, copy))) => Node::Copies(decimal(count)?, self.node_within(copy, is_trusted)?),
            (_, Some(Kind::Position(position))) if position.unfolds() => {
                return position.visit(forms, |body| self.node_within(body, is_trusted));
            }
            (_, Some(Kind::Position(position)))
                if let Some(parts) = Some(position.parts(forms)?).filter(|parts| parts.len() > 1) =>
            {
                Node::Sum(self.all(&parts, is_trusted)?)
            }
            _ => Node::Options(Player::try_both(|player| self.all(&forms.moves(form, player)?, is_trusted))?),
        };
        if let Some(index) = self.written.get_index_of(&node) {
            return Ok(index);
        }
        self.nodes.push(&node, &forms.engine.budget)?;
        Ok(self.written.insert_full(node, form.clone()).0)
    }

    fn all(&mut self, forms: &[Form], is_trusted: bool) -> Result<Vec<usize>> {
        forms.iter().map(|form| self.node_within(form, is_trusted)).collect()
    }
}
