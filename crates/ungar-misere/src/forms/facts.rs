//! What is known of a form from the moment it is made.

use super::outcome::Sides;
use crate::universe::Named;
use crate::{Outcome, Player};

/// The properties of a form that follow from the same properties of its options.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facts {
    pub(crate) rank: u32,
    pub(crate) alternating: bool,
    dicot: bool,
    dead_ending: bool,
    blocking: bool,
    pub(crate) of: Sides<PlayerFacts>,
}

/// How one player stands in a form. The comments speak of Left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlayerFacts {
    /// Left has no option.
    pub(crate) end: bool,
    /// Left has no option in any follower.
    pub(crate) dead_end: bool,
    /// Left wins starting, in misère play.
    pub(crate) wins: bool,
    /// Left wins starting, in normal play.
    wins_normal: bool,
    /// Left wins starting when a long perfect murder is added, in which Right may wait or finish.
    survives_murder: bool,
    /// The same holds after each of Right's moves.
    replies_survive_murder: bool,
    /// This is a blocked Left end.
    blocked_end: bool,
    /// Left has an option that is a blocked Left end.
    can_block: bool,
    /// Left wins starting when any blocked Left end is added.
    survives_blocked: bool,
    /// The same holds after each of Right's moves.
    replies_survive_blocked: bool,
}

impl Facts {
    /// Derives the facts of a form from those of its options.
    pub(crate) fn new<'a, I>(options: impl Fn(Player) -> I) -> Self
    where
        I: ExactSizeIterator<Item = &'a Self>,
    {
        let all_options = || options(Player::Left).chain(options(Player::Right));
        let of = Sides::from_fn(|player| {
            let opponent = player.opponent();
            let end = options(player).len() == 0;
            // After Left's move Right may finish the murder, wait in it, or move in the form.
            let is_safe = |option: &Self| {
                let after = option.of[player];
                after.wins && after.survives_murder && after.replies_survive_murder
            };
            // Beside a blocked end, Right may also let Left take that end away, and then start.
            let is_safe_from_blocked = |option: &Self| {
                let after = option.of[player];
                !option.of[opponent].wins && after.survives_blocked && after.replies_survive_blocked
            };
            let stays_blocked =
                |reply: &Self| reply.of[player].blocked_end || reply.of[player].can_block;
            PlayerFacts {
                end,
                dead_end: end && options(opponent).all(|reply| reply.of[player].dead_end),
                wins: end || options(player).any(|option| !option.of[opponent].wins),
                wins_normal: options(player).any(|option| !option.of[opponent].wins_normal),
                survives_murder: end || options(player).any(is_safe),
                replies_survive_murder: options(opponent)
                    .all(|reply| reply.of[player].survives_murder),
                blocked_end: end && options(opponent).all(stays_blocked),
                can_block: options(player).any(|option| option.of[player].blocked_end),
                survives_blocked: end || options(player).any(is_safe_from_blocked),
                replies_survive_blocked: options(opponent)
                    .all(|reply| reply.of[player].survives_blocked),
            }
        });
        let never_moves_twice = |player| options(player).all(|option| option.of[player].end);
        Self {
            rank: all_options().fold(0, |rank, option| rank.max(option.rank + 1)),
            alternating: Player::BOTH.into_iter().all(never_moves_twice)
                && all_options().all(|option| option.alternating),
            dicot: of[Player::Left].end == of[Player::Right].end
                && all_options().all(|option| option.dicot),
            dead_ending: of.0.iter().all(|side| side.end == side.dead_end)
                && all_options().all(|option| option.dead_ending),
            blocking: of.0.iter().all(|side| side.end == side.blocked_end)
                && all_options().all(|option| option.blocking),
            of,
        }
    }

    pub(crate) fn outcome(&self) -> Outcome {
        Outcome::from_starts(Sides::from_fn(|player| self.of[player].wins))
    }

    pub(crate) fn normal_outcome(&self) -> Outcome {
        Outcome::from_starts(Sides::from_fn(|player| self.of[player].wins_normal))
    }

    #[inline]
    pub(crate) fn strong_outcome(&self, universe: Named) -> Outcome {
        Outcome::from_starts(Sides::from_fn(|player| self.is_strong(player, universe)))
    }

    /// Returns whether `player` wins starting when any of their ends in `universe` is added.
    pub(crate) fn is_strong(&self, player: Player, universe: Named) -> bool {
        let side = self.of[player];
        match universe {
            Named::All => side.end,
            Named::Dicot => side.wins,
            Named::DeadEnding => side.wins && side.survives_murder,
            Named::Blocking => side.survives_blocked,
        }
    }

    pub(crate) fn is_in(&self, universe: Named) -> bool {
        match universe {
            Named::All => true,
            Named::Dicot => self.dicot,
            Named::DeadEnding => self.dead_ending,
            Named::Blocking => self.blocking,
        }
    }

    pub(crate) fn is_dead_end(&self) -> bool {
        self.of.0.iter().any(|side| side.dead_end)
    }
}
