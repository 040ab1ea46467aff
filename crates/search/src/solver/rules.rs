//! What the solver needs to know about a game.

use std::any::TypeId;
use std::hash::Hash;
use std::sync::Arc;

use cgt_base::error::Result;
use cgt_base::fingerprint::Key;
use cgt_base::player::Player;
use cgt_theory::short::Game;
use smallvec::SmallVec;

use super::State;

/// The rules of a short game on packed states. Moves may come in any order.
pub trait PackedRules<S: State>: Send + Sync + 'static {
    fn moves(
        &self,
        state: &S,
        player: Player,
        context: &S::Context,
        emit: &mut dyn FnMut(S) -> Result<()>,
    ) -> Result<()>;

    /// The independent parts. Parts in which nobody can move may be left out.
    fn parts(
        &self,
        state: &S,
        context: &S::Context,
        emit: &mut dyn FnMut(Part<S>) -> Result<()>,
    ) -> Result<()>;

    /// Whether each move is made in two steps. Many moves then share their first step's result,
    /// whose best ends are found once. The states between steps must differ from all others.
    fn has_two_steps(&self) -> bool {
        false
    }

    /// The states halfway through the player's moves. Right's are negated, so that it is always
    /// Left who takes the second step.
    fn first_steps(
        &self,
        _state: &S,
        _player: Player,
        _context: &S::Context,
        _emit: &mut dyn FnMut(S) -> Result<()>,
    ) -> Result<()> {
        Ok(())
    }

    fn second_steps(
        &self,
        _halfway: &S,
        _context: &S::Context,
        _emit: &mut dyn FnMut(S) -> Result<()>,
    ) -> Result<()> {
        Ok(())
    }

    fn nature(&self) -> Nature {
        Nature::Partizan
    }

    /// About the logarithm of the number of states that play can reach. The search for a winner
    /// values small parts.
    fn size(&self, _state: &S) -> usize {
        usize::MAX
    }

    /// A guess at how much the state favours Left, in eighths of a move or of an up. Without one,
    /// moves are counted.
    fn lead(&self, _state: &S) -> Option<i32> {
        None
    }

    /// In an impartial game, adds the parts that a move from one part leaves. They need not be the
    /// images that `parts` would give, as long as [`PackedRules::nim_key`] knows them.
    fn add_pieces(
        &self,
        _before: &S,
        after: &S,
        context: &S::Context,
        pieces: &mut Vec<Piece<S>>,
    ) -> Result<()> {
        add_parts_as_pieces(self, after, context, pieces, |_| 0)
    }

    /// In an impartial game, a hash that only parts with one nim value share.
    fn nim_key(&self, part: &S) -> Key {
        Key::of(part)
    }

    /// In an impartial game, whether the second player is sure to win a part by answering each
    /// move with its mirror image.
    fn has_mirror_strategy(&self, _state: &S) -> bool {
        false
    }

    /// One line, without tabs, that spells out the rules and how states are packed. Answers are
    /// kept on disk under it, so it must change whenever either does.
    fn title(&self) -> Option<String> {
        None
    }

    /// Whether the state and its negative are sure to add up to 0, which fails where play may go
    /// round in circles.
    fn has_inverse(&self, _state: &S) -> bool {
        true
    }

    /// Whether every part is a state, and the parts have the very moves of the whole and not just
    /// its value.
    fn keeps_trees(&self) -> bool {
        false
    }

    /// Whether `moves` gives the very moves of the game as it is written, and leaves out none that
    /// normal play could do without. Misère play needs that.
    fn has_true_moves(&self) -> bool {
        self.keeps_trees()
    }

    /// Only for rules whose nature is [`Nature::Partizan`].
    fn bounds(&self) -> Option<&dyn Bounds<S>> {
        None
    }
}

/// What holds in every state of a game. It decides which search is used.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Nature {
    Partizan,
    /// Both players can move or neither can, so atomic weights guide the search for a winner.
    AllSmall,
    /// Both players have the same moves, and every part is a state.
    Impartial,
}

/// One of the independent parts of a position.
pub enum Part<S> {
    /// Parts that are each other's images or negatives share their value if they are given as one
    /// state.
    Open {
        state: S,
        negated: bool,
    },
    Value(Game),
}

impl<S> Part<S> {
    #[inline]
    pub fn plain(state: S) -> Part<S> {
        Part::Open { state, negated: false }
    }

    #[inline]
    pub fn map<T>(self, convert: impl FnOnce(S) -> T) -> Part<T> {
        match self {
            Part::Open { state, negated } => Part::Open { state: convert(state), negated },
            Part::Value(value) => Part::Value(value),
        }
    }
}

/// A part of an option in an impartial game.
pub struct Piece<S> {
    pub state: S,
    pub size: u32,
    /// How long it may take to search, in any unit. Easy options are searched first.
    pub difficulty: u32,
}

/// The usual way to [`PackedRules::add_pieces`]. `mobility` says about how many moves a part has.
#[inline]
pub fn add_parts_as_pieces<S: State>(
    rules: &(impl PackedRules<S> + ?Sized),
    state: &S,
    context: &S::Context,
    pieces: &mut Vec<Piece<S>>,
    mobility: impl Fn(&S) -> usize,
) -> Result<()> {
    rules.parts(state, context, &mut |part| {
        let Part::Open { state, .. } = part else {
            unreachable!("the parts of an impartial game are states")
        };
        let size = rules.size(&state).min(1 << 24) as u32;
        pieces.push(Piece { difficulty: 2 * size + mobility(&state) as u32, size, state });
        Ok(())
    })
}

/// What can be said about a state without searching it. Options are then pruned before they are
/// valued.
pub trait Bounds<S: State>: Send + Sync {
    /// How far ahead the player is sure to be.
    fn margins(&self, state: &S, player: Player) -> Margins;

    /// Adds games of at most this size whose sum is no better for the player than the state. Gives
    /// false if it has none to offer.
    fn relax(
        &self,
        _state: &S,
        _player: Player,
        _size: usize,
        _context: &S::Context,
        _fragments: &mut Fragments<S>,
    ) -> Result<bool> {
        Ok(false)
    }

    /// Takes what `relax` gave for a state, and the other player's move from it. Gives the index of
    /// a fragment and what to put in its place, so that they bound the state after the move.
    fn move_among(&self, _: &[Fragment<S>], _before: &S, _after: &S) -> Option<(usize, S)> {
        None
    }

    /// Pairs of games whose sum is no better for the player than the state. The first is at most
    /// this size.
    fn peel(
        &self,
        _state: &S,
        _player: Player,
        _size: usize,
        _context: &S::Context,
    ) -> Result<Vec<[S; 2]>> {
        Ok(Vec::new())
    }

    /// How the player's move from one state to the other looks.
    fn promise(&self, _before: &S, _after: &S, _player: Player) -> Promise {
        Promise { score: 0, number: 0 }
    }

    /// The state after the player's move with this [`Promise::number`], if there is such a move.
    fn numbered_move(&self, _state: &S, _number: u8, _player: Player) -> Option<S> {
        None
    }

    /// As [`PackedRules::parts`], but left where they lie, so that a move keeps its number from one
    /// position to the next. `before` is a part from which one move leads to the state.
    fn parts_in_place(
        &self,
        state: &S,
        before: Option<&S>,
        context: &S::Context,
        emit: &mut dyn FnMut(Part<S>) -> Result<()>,
    ) -> Result<()>;

    /// What `parts` would give for one of the `parts_in_place`, with whether that is its negative.
    fn representative(&self, part: &S) -> (S, bool) {
        (part.clone(), false)
    }
}

/// A piece that is cut from a state.
pub struct Fragment<S> {
    /// Moved to where equal pieces from other places lie too.
    pub state: S,
    /// How far it was moved, in the rules' own terms.
    pub offset: usize,
}

pub type Fragments<S> = SmallVec<[Fragment<S>; 8]>;

/// The most free moves that a player can give the opponent beside a game, and still be sure to win.
#[derive(Clone, Copy)]
pub struct Margins {
    pub moving_second: i64,
    pub moving_first: i64,
}

impl Margins {
    /// Far below any real margin, and safe to add up.
    pub const NONE: Margins = Margins { moving_second: -(1 << 36), moving_first: -(1 << 36) };
}

/// For move ordering.
#[derive(Clone, Copy)]
pub struct Promise {
    /// Higher for a move that is likelier to win.
    pub score: i32,
    /// Like moves in different positions share this, for the history heuristic.
    pub number: u8,
}

/// Some rules with their type hidden. Rules that hash alike share their values from call to call.
#[derive(Clone)]
pub struct Rules<S> {
    pub(super) play: Arc<dyn PackedRules<S>>,
    pub(super) key: Key,
}

impl<S: State> Rules<S> {
    pub fn new<R: PackedRules<S> + Hash>(rules: R) -> Rules<S> {
        Rules { key: Key::of(&(TypeId::of::<R>(), &rules)), play: Arc::new(rules) }
    }
}
