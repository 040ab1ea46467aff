//! Sums of positions of different rulesets, and of forms of any kind, as one more ruleset to search.

use std::any::{Any, TypeId};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use cgt_base::error::Result;
use cgt_base::player::Player;

use super::sum::Sum;
use super::transpositions::{Key, Transpositions};
use super::value::{LARGEST_VALUED, Searcher};
use crate::form::{Form, Forms, Kind};
use crate::ruleset::{After, Margins, Part, Ruleset, Search};
use crate::short::Game;

/// A game with its type hidden. Like any position in the search, it goes by its key.
#[derive(Clone)]
pub struct Piece {
    key: Key,
    game: Arc<dyn AnyGame>,
}

trait AnyGame: Any + Send + Sync {
    fn moves(&self, player: Player, forms: &Forms, emit: &mut dyn FnMut(After<Piece>) -> Result<()>) -> Result<()>;
    fn parts(&self, forms: &Forms, emit: &mut dyn FnMut(Part<Piece>) -> Result<()>) -> Result<()>;
    fn size(&self) -> Option<usize>;
    fn margins(&self, player: Player) -> Option<Margins>;
    fn lead(&self) -> Option<i32>;

    /// Searches the sum under this game's own rules, if all the pieces have them.
    fn wins_if_alike(
        &self,
        pieces: &[(Piece, bool)],
        rest: Game,
        player: Player,
        forms: &Forms,
    ) -> Result<Option<bool>>;
}

impl Piece {
    /// Plays any form by its moves.
    pub fn of_form(form: &Form, forms: &Forms) -> Result<Piece> {
        Ok(Piece { key: Key::of(&forms.identity(form)?), game: Arc::new(form.clone()) })
    }

    fn of_state<R: Ruleset>(rules: &R, state: R::State) -> Piece {
        Piece { key: Key::of(&(TypeId::of::<R>(), rules, &state)), game: Arc::new((rules.clone(), state)) }
    }

    /// See [`Ruleset::size`]. A form has none.
    pub fn size(&self) -> Option<usize> {
        self.game.size()
    }
}

impl PartialEq for Piece {
    fn eq(&self, other: &Piece) -> bool {
        self.key == other.key
    }
}

impl Eq for Piece {}

impl Hash for Piece {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key.hash(hasher);
    }
}

pub struct AsPiece;

impl Search for AsPiece {
    type Output = Piece;

    fn run<R: Ruleset>(self, rules: &R, state: &R::State, _: &Forms) -> Result<Piece> {
        Ok(Piece::of_state(rules, state.clone()))
    }
}

#[derive(PartialEq, Eq, Hash)]
struct TableForRules;

/// Whether the player, moving first, wins the sum of the pieces and the rest. Each piece says whether it is negated.
///
/// A user's rule may print or fail, so a sum that `has_rule` is searched by one thread, with a table that no other writes.
pub fn wins_sum(pieces: &[(Piece, bool)], rest: Game, player: Player, has_rule: bool, forms: &Forms) -> Result<bool> {
    if let Some((first, _)) = pieces.first()
        && let Some(wins) = first.game.wins_if_alike(pieces, rest, player, forms)?
    {
        return Ok(wins);
    }
    if pieces.iter().any(|(piece, _)| piece.game.margins(player).is_some()) && !has_rule {
        return Searcher::new(&Mixed::<true>, forms)?
            .with_helpers(|searcher| searcher.wins_states(pieces, rest, player));
    }
    if has_rule {
        let table = forms.engine.memo(TableForRules, || Ok(Transpositions::new(&forms.engine.budget)))?;
        return Searcher::sharing(&Mixed::<false>, forms, Arc::default(), table).wins_states(pieces, rest, player);
    }
    Searcher::new(&Mixed::<false>, forms)?.with_helpers(|searcher| searcher.wins_states(pieces, rest, player))
}

impl<R: Ruleset> Searcher<'_, R> {
    fn wins_states(&self, states: &[(R::State, bool)], rest: Game, player: Player) -> Result<bool> {
        let mut sum = Sum::of(Game::ZERO);
        self.add_value(&mut sum, rest)?;
        states
            .iter()
            .try_for_each(|(state, negated)| self.add_after(&mut sum, After::State(state.clone()), *negated))?;
        self.wins(&sum, player)
    }
}

impl<R: Ruleset> AnyGame for (R, R::State) {
    fn moves(&self, player: Player, forms: &Forms, emit: &mut dyn FnMut(After<Piece>) -> Result<()>) -> Result<()> {
        self.0.moves(&self.1, player, forms, &mut |after| {
            emit(After::State(match after {
                After::State(state) => Piece::of_state(&self.0, state),
                After::Later(make) => Piece::of_state(&self.0, make(&forms.engine.budget)?),
                After::Form(form) => Piece::of_form(&form, forms)?,
            }))
        })
    }

    fn parts(&self, forms: &Forms, emit: &mut dyn FnMut(Part<Piece>) -> Result<()>) -> Result<()> {
        self.0.parts(&self.1, forms, &mut |part| {
            emit(match part {
                Part::Open { state, negated } if self.0.size(&state) > LARGEST_VALUED => {
                    Part::Open { state: Piece::of_state(&self.0, state), negated }
                }
                part => Part::Form(Form::Canonical(Searcher::new(&self.0, forms)?.part_value(&part)?)),
            })
        })
    }

    fn size(&self) -> Option<usize> {
        Some(self.0.size(&self.1))
    }

    fn margins(&self, player: Player) -> Option<Margins> {
        R::HAS_MARGINS.then(|| self.0.margins(&self.1, player))
    }

    fn lead(&self) -> Option<i32> {
        self.0.lead(&self.1)
    }

    fn wins_if_alike(
        &self,
        pieces: &[(Piece, bool)],
        rest: Game,
        player: Player,
        forms: &Forms,
    ) -> Result<Option<bool>> {
        let own = |(piece, negated): &(Piece, bool)| {
            let (rules, state) = (&*piece.game as &dyn Any).downcast_ref::<Self>()?;
            (*rules == self.0).then(|| (state.clone(), *negated))
        };
        let (engine, searcher) = (&forms.engine, Searcher::new(&self.0, forms)?);
        let Some(states) = pieces.iter().map(own).collect::<Option<Vec<_>>>() else { return Ok(None) };
        if R::IS_IMPARTIAL {
            let total = searcher.with_helpers(|searcher| {
                states.iter().try_fold(Game::ZERO, |total, (state, _)| {
                    searcher.engine.add(total, searcher.value_after(After::State(state.clone()))?)
                })
            })?;
            return Ok(Some(!engine.as_good_for(player, total, rest)?));
        }
        // Atomic weights mean nothing beside a game that is not all small.
        if R::IS_ALL_SMALL && !engine.is_all_small(rest)? {
            return Ok(match engine.stop(rest, player)?.number.signum() * player.sign() {
                0 => None,
                sign => Some(sign > 0),
            });
        }
        searcher.with_helpers(|searcher| searcher.wins_states(&states, rest, player)).map(Some)
    }
}

impl AnyGame for Form {
    fn moves(&self, player: Player, forms: &Forms, emit: &mut dyn FnMut(After<Piece>) -> Result<()>) -> Result<()> {
        forms.moves(self, player)?.iter().try_for_each(|option| emit(After::State(Piece::of_form(option, forms)?)))
    }

    fn parts(&self, forms: &Forms, emit: &mut dyn FnMut(Part<Piece>) -> Result<()>) -> Result<()> {
        forms.engine.check_slice().and_then(|()| forms.engine.spend(1))?;
        forms.components(self)?.iter().try_for_each(|part| {
            let (inner, negated) = part.without_sign();
            emit(match (forms.known_value(inner), inner.kind()) {
                (Some(value), _) => Part::Form(Form::Canonical(forms.engine.negate_if(negated, value)?)),
                (_, Some(Kind::Position(position))) if let Some(state) = position.piece(forms)? => {
                    Part::Open { state, negated }
                }
                _ => Part::Open { state: Piece::of_form(inner, forms)?, negated },
            })
        })
    }

    fn size(&self) -> Option<usize> {
        None
    }

    fn margins(&self, _: Player) -> Option<Margins> {
        None
    }

    fn lead(&self) -> Option<i32> {
        Some(0)
    }

    fn wins_if_alike(&self, _: &[(Piece, bool)], _: Game, _: Player, _: &Forms) -> Result<Option<bool>> {
        Ok(None)
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Mixed<const HAS_MARGINS: bool>;

impl<const HAS_MARGINS: bool> Ruleset for Mixed<HAS_MARGINS> {
    type State = Piece;

    const HAS_MARGINS: bool = HAS_MARGINS;

    fn moves(
        &self,
        piece: &Piece,
        player: Player,
        forms: &Forms,
        emit: &mut impl FnMut(After<Piece>) -> Result<()>,
    ) -> Result<()> {
        piece.game.moves(player, forms, emit)
    }

    fn parts(&self, piece: &Piece, forms: &Forms, emit: &mut impl FnMut(Part<Piece>) -> Result<()>) -> Result<()> {
        piece.game.parts(forms, emit)
    }

    fn margins(&self, piece: &Piece, player: Player) -> Margins {
        piece.game.margins(player).unwrap_or(Margins::NONE)
    }

    fn has_inverse(&self, piece: &Piece) -> bool {
        (&*piece.game as &dyn Any).downcast_ref::<Form>().is_none_or(|form| !form.may_loop())
    }

    fn lead(&self, piece: &Piece) -> Option<i32> {
        piece.game.lead()
    }
}
