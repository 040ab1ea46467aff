//! The search for a winner. One winning move is enough, so most of the tree is never seen.

use cgt_base::error::Result;
use cgt_base::player::Player;
use smallvec::SmallVec;

use crate::short::Engine;

/// The options still to be tried, each after its rank. The lowest rank is the likeliest to win.
pub type Ranked<T> = SmallVec<[(i64, T); 32]>;

/// The positions that the search runs over, and what is known of them.
pub trait SearchSpace {
    type Node;
    /// An option, before the work is done that only trying it needs.
    type Option;

    /// Whether the player wins moving first, if that needs no search.
    fn settled(&mut self, node: &Self::Node, player: Player) -> Result<Option<bool>>;

    /// Lists, in order, the options that may win. It gives true at once if one is seen to.
    fn list_options(&mut self, node: &Self::Node, player: Player, options: &mut Ranked<Self::Option>) -> Result<bool>;

    /// The node that an option of the player's leads to, and who is to move there.
    fn follow(&mut self, option: Self::Option, player: Player) -> Result<(Self::Node, Player)>;

    fn record(&mut self, node: Self::Node, player: Player, wins: bool) -> Result<()>;
}

/// Whether the player wins moving first.
pub fn wins<S: SearchSpace>(space: &mut S, node: S::Node, player: Player, engine: &Engine) -> Result<bool> {
    if let Some(wins) = space.settled(&node, player)? {
        return Ok(wins);
    }
    let wins = engine.descend(|| {
        let mut options = Ranked::new();
        if space.list_options(&node, player, &mut options)? {
            return Ok(true);
        }
        for (_, option) in options.drain(..) {
            let (next, mover) = space.follow(option, player)?;
            if !wins(space, next, mover, engine)? {
                return Ok(true);
            }
        }
        Ok(false)
    })?;
    engine.count_position();
    space.record(node, player, wins).map(|()| wins)
}
