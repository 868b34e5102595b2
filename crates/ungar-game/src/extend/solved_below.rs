//! A second method for one position: solving everything below it at once.

use crate::{Error, Known, Limits, Outcome};

/// Work that solves a position and all that can be reached from it. It owns its data, so that a
/// [`Solver`](crate::Solver) can run it on another thread. See [`Theory::diagram_job`](crate::Theory::diagram_job).
pub type DiagramJob<P> = Box<dyn FnOnce(&Limits) -> Result<Box<dyn SolvedBelow<P>>, Error> + Send>;

/// The result of a [`DiagramJob`]. With each position it must cover all the options, or else give
/// the winning move itself.
pub trait SolvedBelow<P>: Send + Sync {
    /// Returns the outcome at `position`, or `None` if that is not covered.
    fn lookup(&self, position: &P) -> Option<Outcome>;

    /// Gives the first winning move, in the game's order, from a covered N-position. If it
    /// declines, the options are looked up in turn.
    ///
    /// # Errors
    /// [`Error::Limit`].
    #[allow(unused_variables, reason = "the arguments need names in the docs")]
    fn first_winning_move(&self, position: &P, limits: &Limits) -> Known<P> {
        Ok(None)
    }

    /// Returns about how many bytes this holds.
    fn bytes(&self) -> u64;
}
