//! The value of a form in which play may go round in circles.
//!
//! A form is first valued as a short game. Where that meets a cycle, the form's graph is walked instead.

use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use cgt_base::error::{Cause, Error, Result, error};
use cgt_base::player::Player;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Form, Forms, Identity, Kind};
use crate::loopy::{Loops, Loopy, NodeKind, StateGraph, Walk};
use crate::num::Int;
use crate::short::Game;

const SUPPORTED: &str = "loopy games have sums, multiples, comparisons, outcomes, sides, `why`, `advise` and `draw`; \
    stoppers also have stops, `left`, `right` and `degree`";

pub fn not_short() -> Error {
    Error::new(Cause::Loopy, "this is not defined for a loopy game").hint(SUPPORTED)
}

/// A cache of the values that walks have found, each with whether it is of the form's negative.
#[derive(Default)]
struct Values(FxHashMap<(Identity, bool), Loopy>);

/// The forms that need short parts, and whose parts are being valued.
#[derive(Default)]
struct Waiting(FxHashSet<Identity>);

#[derive(Clone)]
struct Signed {
    key: (Identity, bool),
    form: Form,
}

impl PartialEq for Signed {
    fn eq(&self, other: &Signed) -> bool {
        self.key == other.key
    }
}

impl Eq for Signed {}

impl Hash for Signed {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key.hash(hasher);
    }
}

struct FormWalk<'a> {
    forms: &'a Forms,
    /// If not, it is after the cycles, which a known value would hide.
    is_valuing: bool,
    once: Arc<Int>,
}

impl FormWalk<'_> {
    fn signed(&self, form: &Form, is_negated: bool) -> Result<Signed> {
        let (inner, has_sign) = form.without_sign();
        Ok(Signed { key: (self.forms.identity(inner)?, is_negated != has_sign), form: inner.clone() })
    }

    /// For the kinds of form that the walk does not look inside.
    fn value(&self, form: &Form, identity: Identity) -> Result<Loopy> {
        let (forms, engine) = (self.forms, &self.forms.engine);
        match form {
            _ if !self.is_valuing => {
                Ok(if form.has_loops() { crate::loopy::Stopper::best_for(Player::Left).into() } else { Loopy::ZERO })
            }
            _ if let Some(position) = form.as_position().filter(|position| position.is_loopy()) => {
                position.loopy_value(forms)
            }
            Form::Written(node) if form.may_loop() => {
                if !engine.with_table(|Waiting(waiting): &mut Waiting| waiting.insert(identity)) {
                    return Err(
                        error!("this game leads back to itself through a product or an ordinal sum"; "{SUPPORTED}"),
                    );
                }
                let is_on_a_short_base = matches!(&node.kind, Kind::OrdinalSum([base, _]) if !base.has_loops());
                let value =
                    if form.has_loops() && !is_on_a_short_base { Err(not_short()) } else { forms.short_value(node) };
                engine.with_table(|Waiting(waiting): &mut Waiting| waiting.remove(&identity));
                value.map(Loopy::from).map_err(|error| error.found_late(node.origin).without_fallback())
            }
            _ => forms.value(form).map(Loopy::from),
        }
    }
}

impl Walk for FormWalk<'_> {
    type State = Signed;

    const MOST_STATES: usize = 3_000_000;

    fn expand(
        &self,
        Signed { key: key @ (identity, is_negated), form }: &Signed,
        emit: &mut impl FnMut(Player, Signed),
    ) -> Result<NodeKind> {
        let forms = self.forms;
        let mut all = |player: Player, inner: &[Form]| {
            inner.iter().try_for_each(|form| self.signed(form, *is_negated).map(|next| emit(player, next)))
        };
        if self.is_valuing
            && let Some(known) = forms.walked(*key)
        {
            return Ok(NodeKind::Known(known));
        }
        let known = forms.known_value(form).filter(|_| self.is_valuing);
        match form.kind().filter(|_| form.may_loop() && known.is_none()) {
            Some(Kind::Options(sides)) => Player::BOTH
                .into_iter()
                .try_for_each(|player| all(player, &sides[player.swapped_if(*is_negated)]))
                .map(|()| NodeKind::Options),
            Some(Kind::Sum(terms)) => all(Player::Left, terms).map(|()| NodeKind::Sum(self.once.clone())),
            Some(Kind::Copies(count, copy)) => {
                all(Player::Left, std::slice::from_ref(copy)).map(|()| NodeKind::Sum(count.clone().into()))
            }
            Some(Kind::Position(position)) if position.unfolds() => {
                let expansion = position.visit(forms, |expansion| Ok(expansion.clone()))?;
                all(Player::Left, &[expansion]).map(|()| NodeKind::Sum(self.once.clone()))
            }
            _ => {
                let value = known.map_or_else(|| self.value(form, *identity), |known| Ok(known.into()))?;
                Ok(NodeKind::Known(if *is_negated { forms.loops().negate(&value)? } else { value }))
            }
        }
    }

    /// To list its moves is to unfold it without end, which shows the cycle.
    fn own_summand(&self, state: &Signed) -> Error {
        self.forms.both_moves(&state.form).err().unwrap_or_else(|| error!("this game is a term of itself"))
    }
}

impl Forms {
    pub fn loops(&self) -> Loops<'_> {
        Loops::new(self.shared.stoppers.lock(), &self.engine)
    }

    /// The value of any form, short or not.
    pub fn loopy_value(&self, form: &Form) -> Result<Loopy> {
        match self.value(form) {
            Err(error) if error.cause == Cause::Loopy => self.walk(form),
            short => short.map(Loopy::from),
        }
    }

    /// `S & T`.
    pub fn with_sides(&self, onside: &Form, offside: &Form) -> Result<Form> {
        let (onside, offside) = (self.loopy_value(onside)?, self.loopy_value(offside)?);
        let mut loops = self.loops();
        if loops.compare(&onside, &offside)?.wins_moving_first(Player::Right) {
            return Err(error!("`S & T` needs S ≥ T, and here that is false";
                "the onside comes first, as in `1 & 0`; for the bits of whole numbers, write `bit_and(a, b)`"));
        }
        loops.join(&onside, &offside).map(Form::from)
    }

    /// The value of tiny(G) for Left, and of miny(G) for Right.
    pub fn tiny(&self, threat: &Form, player: Player) -> Result<Form> {
        if let Some(short) = self.loopy_value(threat)?.as_short() {
            return self.engine.tiny(short, player).map(Form::Canonical);
        }
        let beside_zero = |game: Form| Form::with_options([vec![Form::ZERO], vec![game]], None);
        let tiny = beside_zero(beside_zero(self.negative(threat)?)?)?;
        self.loopy_value(&if player == Player::Left { tiny } else { self.negative(&tiny)? }).map(Form::from)
    }

    fn walked(&self, key: (Identity, bool)) -> Option<Loopy> {
        self.engine.with_table(|Values(values): &mut Values| values.get(&key).cloned())
    }

    pub(super) fn has_been_walked(&self, form: &Form) -> Result<bool> {
        Ok(self.shared.do_rules_loop.load(Relaxed) && self.walked((self.identity(form)?, false)).is_some())
    }

    pub(super) fn value_by_walk(&self, form: &Form) -> Result<Game> {
        self.walk(form)?.as_short().ok_or_else(not_short)
    }

    fn walk(&self, form: &Form) -> Result<Loopy> {
        self.shared.do_rules_loop.fetch_or(form.has_rule(), Relaxed);
        let walk = FormWalk { forms: self, is_valuing: true, once: Int::ONE.into() };
        let map = StateGraph::explore(&walk, walk.signed(form, false)?, self)?;
        let mut values = map.values(&walk, self)?;
        let found = map.states.iter().zip(&values).filter_map(|(state, value)| Some((state.key, value.clone()?)));
        self.engine.with_table(|Values(known): &mut Values| known.extend(found));
        Ok(values.swap_remove(0).expect("the first state is valued"))
    }

    /// Whether play can go round in circles. A rule is searched for that only once some rule has been seen to.
    pub fn has_cycles(&self, form: &Form) -> Result<bool> {
        if form.has_loops() || !form.has_rule() || !self.shared.do_rules_loop.load(Relaxed) {
            return Ok(form.has_loops());
        }
        let walk = FormWalk { forms: self, is_valuing: false, once: Int::ONE.into() };
        match StateGraph::explore(&walk, walk.signed(form, false)?, self) {
            // It is too large to have been walked, so what was found about it was found as for a short game.
            Err(error) if error.cause == Cause::Limit && self.engine.budget.poll().is_ok() => Ok(false),
            map => map?.has_cycles(self),
        }
    }

    /// Work that is meant for games whose play must end. `None` if this one turns out to be no such game.
    pub fn unless_cyclic<T>(&self, form: &Form, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        if form.has_loops() {
            return Ok(None);
        }
        match work() {
            Err(error) if error.has_fallback() && form.has_rule() => Ok(None),
            Ok(_) if self.has_cycles(form)? => Ok(None),
            result => result.map(Some),
        }
    }

    /// For what looks at a form's whole tree. Computing the value is what finds a rule's cycles.
    pub fn value_without_cycles(&self, form: &Form) -> Result<Game> {
        let value = self.value(form)?;
        self.refuse_cycles(form).map(|()| value)
    }

    pub fn refuse_cycles(&self, form: &Form) -> Result<()> {
        if !self.has_cycles(form)? {
            return Ok(());
        }
        Err(error!("this is not defined for a game in which play can go round in circles";
            "if it equals a short game, `canonical(G)` gives that; {SUPPORTED}"))
    }
}
