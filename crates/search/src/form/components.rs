//! Sums of positions of different rulesets, and of forms of any kind, as one more game to search.

use std::hash::{Hash, Hasher};

use cgt_base::error::Result;
use cgt_base::fingerprint::Key;
use cgt_base::player::Player;
use cgt_theory::short::Game;

use super::{Form, Forms};
use crate::solver::{
    Bounds, Margins, PackedPosition, PackedRules, Part, Rules, Searcher, SharedValues, State,
    Transpositions,
};

/// A term of such a sum. Like any position in the search, it goes by its key.
#[derive(Clone)]
pub struct Component {
    key: Key,
    game: Term,
}

#[derive(Clone)]
enum Term {
    Packed(PackedPosition),
    /// It is played by its moves.
    Form(Form),
}

impl Component {
    /// Packed, if the form is a position whose rules can do that.
    pub fn of(form: &Form, forms: &Forms) -> Result<Component> {
        forms
            .packed(form)?
            .map_or_else(|| Component::by_moves(form, forms), |packed| Ok(packed.into()))
    }

    fn by_moves(form: &Form, forms: &Forms) -> Result<Component> {
        Ok(Component { key: Key::of(&forms.identity(form)?), game: Term::Form(form.clone()) })
    }

    fn as_packed(&self) -> Option<&PackedPosition> {
        if let Term::Packed(packed) = &self.game { Some(packed) } else { None }
    }
}

impl From<PackedPosition> for Component {
    fn from(packed: PackedPosition) -> Component {
        Component { key: packed.key(), game: Term::Packed(packed) }
    }
}

impl PartialEq for Component {
    fn eq(&self, other: &Component) -> bool {
        self.key == other.key
    }
}

impl Eq for Component {}

impl Hash for Component {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key.hash(hasher);
    }
}

impl State for Component {
    type Context = Forms;
}

#[derive(PartialEq, Eq, Hash)]
struct TableForRules;

/// Whether the player, moving first, wins the sum of the components and the rest. Each component
/// says whether it is negated.
pub fn wins_sum(
    components: &[(Component, bool)],
    rest: Game,
    player: Player,
    forms: &Forms,
) -> Result<bool> {
    let engine = &forms.engine;
    // Positions of one ruleset are quickest to search under their own rules.
    if let Some(packed) = all_packed(components)
        && let Some(wins) = PackedPosition::wins_if_alike(&packed, rest, player, engine)?
    {
        return Ok(wins);
    }
    // A user's rule may print or fail, so one thread searches it, with a table that no other
    // writes.
    if components.iter().any(|(term, _)| matches!(&term.game, Term::Form(form) if form.has_rule()))
    {
        let rules = Rules::new(Mixed { has_bounds: false });
        let table = forms.memo(TableForRules, || Ok(Transpositions::new(&engine.budget)))?;
        return Searcher::sharing(&rules, forms, SharedValues::default(), table)
            .wins_states(components, rest, player);
    }
    let has_bounds = components
        .iter()
        .any(|(term, _)| term.as_packed().is_some_and(|packed| packed.margins(player).is_some()));
    Searcher::new(&Rules::new(Mixed { has_bounds }), forms)?
        .wins_with_helpers(components, rest, player)
}

/// As [`wins_sum`], under misère play. Each component must be canonical, or packed with true moves.
pub(super) fn wins_misere_sum(
    components: &[(Component, bool)],
    player: Player,
    forms: &Forms,
) -> Result<bool> {
    if let Some(packed) = all_packed(components)
        && let Some(wins) = PackedPosition::wins_misere_if_alike(&packed, player, &forms.engine)?
    {
        return Ok(wins);
    }
    Searcher::new(&Rules::new(AsWritten), forms)?.wins_misere(components, player)
}

fn all_packed(components: &[(Component, bool)]) -> Option<Vec<(&PackedPosition, bool)>> {
    components.iter().map(|(term, negated)| Some((term.as_packed()?, *negated))).collect()
}

/// As [`Mixed`], but no part is replaced by its value.
#[derive(Hash)]
struct AsWritten;

impl PackedRules<Component> for AsWritten {
    fn moves(
        &self,
        component: &Component,
        player: Player,
        forms: &Forms,
        emit: &mut dyn FnMut(Component) -> Result<()>,
    ) -> Result<()> {
        Mixed { has_bounds: false }.moves(component, player, forms, emit)
    }

    fn parts(
        &self,
        component: &Component,
        forms: &Forms,
        emit: &mut dyn FnMut(Part<Component>) -> Result<()>,
    ) -> Result<()> {
        match &component.game {
            Term::Packed(packed) => {
                packed.true_parts(&forms.engine, &mut |part| emit(part.map(Component::from)))
            }
            Term::Form(form) if form.is_plain_zero() => Ok(()),
            Term::Form(_) => emit(Part::plain(component.clone())),
        }
    }

    fn keeps_trees(&self) -> bool {
        true
    }
}

/// The rules under which each component plays by its own.
#[derive(Hash)]
struct Mixed {
    has_bounds: bool,
}

impl PackedRules<Component> for Mixed {
    fn moves(
        &self,
        component: &Component,
        player: Player,
        forms: &Forms,
        emit: &mut dyn FnMut(Component) -> Result<()>,
    ) -> Result<()> {
        match &component.game {
            Term::Packed(packed) => {
                packed.moves(player, &forms.engine, &mut |next| emit(next.into()))
            }
            Term::Form(form) => forms
                .moves(form, player)?
                .iter()
                .try_for_each(|option| emit(Component::by_moves(option, forms)?)),
        }
    }

    fn parts(
        &self,
        component: &Component,
        forms: &Forms,
        emit: &mut dyn FnMut(Part<Component>) -> Result<()>,
    ) -> Result<()> {
        let engine = &forms.engine;
        match &component.game {
            Term::Packed(packed) => {
                packed.parts(engine, &mut |part| emit(part.map(Component::from)))
            }
            Term::Form(form) => {
                engine.check_slice()?;
                engine.spend(1)?;
                forms.components(form)?.iter().try_for_each(|part| {
                    let (inner, negated) = part.without_sign();
                    let look_up =
                        || inner.as_rule()?.ready_capabilities().expansion?.look_up_value(forms);
                    emit(match forms.known_value(inner).or_else(look_up) {
                        Some(value) => Part::Value(engine.negate_if(negated, value)?),
                        None => Part::Open { state: Component::of(inner, forms)?, negated },
                    })
                })
            }
        }
    }

    fn lead(&self, component: &Component) -> Option<i32> {
        component.as_packed().map_or(Some(0), PackedPosition::lead)
    }

    fn has_inverse(&self, component: &Component) -> bool {
        !matches!(&component.game, Term::Form(form) if form.may_loop())
    }

    fn bounds(&self) -> Option<&dyn Bounds<Component>> {
        self.has_bounds.then_some(self)
    }
}

impl Bounds<Component> for Mixed {
    fn margins(&self, component: &Component, player: Player) -> Margins {
        component.as_packed().and_then(|packed| packed.margins(player)).unwrap_or(Margins::NONE)
    }

    fn parts_in_place(
        &self,
        component: &Component,
        _: Option<&Component>,
        forms: &Forms,
        emit: &mut dyn FnMut(Part<Component>) -> Result<()>,
    ) -> Result<()> {
        self.parts(component, forms, emit)
    }
}
