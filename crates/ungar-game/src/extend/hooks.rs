//! The hooks about one position, which [`Ruleset`](crate::Ruleset) and [`Theory`](crate::Theory) share.
//!
//! They are listed here and nowhere else. The traits, the trait object and every wrapper are written
//! from this list, so a new hook reaches them all.

/// Writes each hook for positions of type `$P`, in one of the ways that [`__hook`] knows. An entry gives
/// the arguments after the position, the answer, how to decline, and how to translate the answer.
#[doc(hidden)]
#[macro_export]
macro_rules! __hooks {
    ($P:ty, $how:tt) => {
        $crate::__hook! { $P, $how,
            /// Gives the winner and a winning move. Asked only about the position in a caller's
            /// question, so it may be costly.
            known_solution(limits: &$crate::Limits)
                -> $crate::Known<$crate::Solution<$P>>, Ok(None), solution
        }
        $crate::__hook! { $P, $how,
            /// Gives the outcome under normal play. Asked once about each position that search meets.
            /// If it declines, [`known_grundy`](Self::known_grundy) is asked.
            known_outcome(limits: &$crate::Limits)
                -> $crate::Known<$crate::Answer<$crate::Outcome>>, Ok(None), value
        }
        $crate::__hook! { $P, $how,
            /// Gives the Grundy value.
            known_grundy(limits: &$crate::Limits)
                -> $crate::Known<$crate::Answer<u64>>, Ok(None), value
        }
        $crate::__hook! { $P, $how,
            /// Gives an option with the Grundy value `grundy`, which is less than that of `position`.
            /// It must be as well proved as [`known_grundy`](Self::known_grundy).
            known_move_to_grundy(grundy: u64, limits: &$crate::Limits)
                -> $crate::Known<$P>, Ok(None), position
        }
        $crate::__hook! { $P, $how,
            /// Gives the outcome under misère play.
            known_misere(limits: &$crate::Limits)
                -> $crate::Known<$crate::Answer<$crate::Outcome>>, Ok(None), value
        }
        $crate::__hook! { $P, $how,
            /// Gives the misère Grundy value: the same recursion, from the value 1 where there is no move.
            known_misere_grundy(limits: &$crate::Limits)
                -> $crate::Known<$crate::Answer<u64>>, Ok(None), value
        }
        $crate::__hook! { $P, $how,
            /// Gives the remoteness.
            known_remoteness(limits: &$crate::Limits)
                -> $crate::Known<$crate::Answer<u64>>, Ok(None), value
        }
        $crate::__hook! { $P, $how,
            /// Offers a way to solve all that is below `position` at once, which may or may not beat
            /// search. It must be cheap to make: the work is in running it.
            ///
            /// If a short search does not settle a caller's question, the solver runs both until one is
            /// done. The move that it finds is then always the first winning one in the game's order.
            diagram_job() -> Option<$crate::extend::DiagramJob<$P>>, None, job
        }
        $crate::__hook! { $P, $how,
            /// Breaks `position` into smaller ones that are played side by side, if it falls apart.
            /// In a lattice they are [selective](crate::Split::Selective): the interval below
            /// `position` is the product of the intervals below them.
            split() -> Option<$crate::Split<$P>>, None, split
        }
    };
}

/// Writes one hook: with its default, as a required method, or as a call of an inner game's.
#[doc(hidden)]
#[macro_export]
macro_rules! __hook {
    ($P:ty, (default), $(#[$doc:meta])* $name:ident($($a:ident: $A:ty),*) -> $R:ty, $declined:expr, $outward:ident) => {
        $(#[$doc])*
        fn $name(&self, position: &$P, $($a: $A),*) -> $R {
            $declined
        }
    };
    ($P:ty, (required), $(#[$doc:meta])* $name:ident($($a:ident: $A:ty),*) -> $R:ty, $declined:expr, $outward:ident) => {
        $(#[$doc])*
        fn $name(&self, position: &$P, $($a: $A),*) -> $R;
    };
    ($P:ty, (forwarded $this:ident $inner:expr), $(#[$doc:meta])* $name:ident($($a:ident: $A:ty),*) -> $R:ty, $declined:expr, $outward:ident) => {
        #[inline]
        fn $name(&$this, position: &$P, $($a: $A),*) -> $R {
            $inner.map_or($declined, |inner| inner.$name(position, $($a),*))
        }
    };
    ($P:ty, (translated $outwards:ident), $(#[$doc:meta])* $name:ident($($a:ident: $A:ty),*) -> $R:ty, $declined:expr, $outward:ident) => {
        fn $name(&self, position: &$P, $($a: $A),*) -> $R {
            self.translation.inward(position).map_or($declined, |position| {
                $outwards::$outward(self.game.$name(position, $($a),*), &self.translation)
            })
        }
    };
}

/// Writes all the hooks that [`Ruleset`](crate::Ruleset) and [`Theory`](crate::Theory) share, as calls of
/// an inner game's or lattice's. They decline where the inner one is `None`.
///
/// ```
/// use std::ops::ControlFlow;
/// use ungar_game::extend::forward_hooks;
/// use ungar_game::{Method, Ruleset, Solver, UngarGame};
/// use ungar_lattice::{ExplicitPoset, Finite, Ideals};
///
/// struct Wrapper<G>(G);
///
/// impl<G: Ruleset> Ruleset for Wrapper<G> {
///     type Position = G::Position;
///
///     fn for_each_option<B>(&self, x: &G::Position, visit: impl FnMut(&G::Position) -> ControlFlow<B>) -> ControlFlow<B> {
///         self.0.for_each_option(x, visit)
///     }
///
///     forward_hooks!(G::Position, |self| Some(&self.0));
/// }
///
/// let ideals = Ideals::new(ExplicitPoset::from_pairs([(1, 2), (1, 3)])?);
/// let solution = Solver::new(Wrapper(UngarGame::new(&ideals))).solve(&ideals.top().unwrap())?;
/// assert!(matches!(solution.method(), Method::Theorem(_)));
/// # Ok::<(), ungar_game::Error>(())
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! __forward_hooks {
    ($P:ty, |$this:ident| $inner:expr) => {
        $crate::__hooks!($P, (forwarded $this $inner));

        #[inline]
        fn own_solver(&$this) -> Option<$crate::extend::OwnSolver<$P>> {
            $inner?.own_solver()
        }
    };
}
