//! One side of a compound, with a solver that remembers what it has searched there.

use std::fmt;
use std::ops::ControlFlow::Break;
use std::sync::{Arc, Mutex, MutexGuard};

use ungar_game::selective::Part;
use ungar_game::{Answer, Error, Known, Limits, Method, Outcome, Ruleset, Solver};

/// A position of a compound.
pub(super) type Pair<A, B> = (<A as Ruleset>::Position, <B as Ruleset>::Position);

/// One game of a compound. The rules stand outside the lock, because the compound's solver asks
/// about options while they are being listed.
pub(super) struct Component<G: Ruleset> {
    rules: Arc<G>,
    solver: Mutex<Solver<Arc<G>>>,
}

impl<G: Ruleset> Component<G> {
    pub fn new(rules: G) -> Self {
        let rules = Arc::new(rules);
        let solver = Mutex::new(Solver::new(Arc::clone(&rules)));
        Self { rules, solver }
    }

    pub fn rules(&self) -> &G {
        &self.rules
    }

    pub fn solver(&self, limits: &Limits) -> MutexGuard<'_, Solver<Arc<G>>> {
        let mut solver = self.lock();
        solver.set_limits(limits.clone());
        solver
    }

    /// Returns `method`, unless this game has used an unproved formula. A move comes with no method of
    /// its own, so it may rest on that formula.
    pub fn or_unproved(&self, method: Method) -> Method {
        self.lock().unproved().cloned().unwrap_or(method)
    }

    pub fn at<'a>(&'a self, position: &'a G::Position) -> ComponentAt<'a, G> {
        ComponentAt(self, position)
    }

    fn lock(&self) -> MutexGuard<'_, Solver<Arc<G>>> {
        ungar_internal::lock(&self.solver)
    }
}

/// A copy starts afresh.
impl<G: Ruleset + Clone> Clone for Component<G> {
    fn clone(&self) -> Self {
        Self::new(self.rules().clone())
    }
}

impl<G: Ruleset + fmt::Debug> fmt::Debug for Component<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rules.fmt(f)
    }
}

/// A component and a position of it.
pub(super) struct ComponentAt<'a, G: Ruleset>(&'a Component<G>, &'a G::Position);

impl<G: Ruleset> ComponentAt<'_, G> {
    /// Returns an option with this Grundy value. For 0 that is a winning move, for which more games
    /// have a formula.
    pub fn move_to_grundy(&self, grundy: u64, limits: &Limits) -> Known<G::Position> {
        let mut solver = self.0.solver(limits);
        match grundy {
            0 => Ok(solver.solve(self.1)?.into_winning_move()),
            _ => solver.move_to_grundy(self.1, grundy),
        }
    }

    /// Returns an option whose remoteness is less by one. A winning move by formula often is, and
    /// spares a walk through the options.
    pub fn best_move(&self, limits: &Limits) -> Known<G::Position> {
        let mut solver = self.0.solver(limits);
        if let Some(target) = solver.solve(self.1)?.into_winning_move()
            && solver.remoteness(&target)?.value() < solver.remoteness(self.1)?.value()
        {
            return Ok(Some(target));
        }
        solver.best_move(self.1)
    }
}

impl<G: Ruleset> Part for ComponentAt<'_, G> {
    fn is_live(&self) -> bool {
        (self.0.rules.for_each_option(self.1, |_| Break(()))).is_break()
    }

    fn outcome(&self, limits: &Limits) -> Result<Answer<Outcome>, Error> {
        self.0.solver(limits).outcome(self.1)
    }

    fn misere(&self, limits: &Limits) -> Result<Answer<Outcome>, Error> {
        self.0.solver(limits).misere(self.1)
    }

    fn remoteness(&self, limits: &Limits) -> Result<Answer<u64>, Error> {
        self.0.solver(limits).remoteness(self.1)
    }
}

/// Writes the constructor and the getters of a compound.
macro_rules! pair_of_games {
    ($compound:ident) => {
        impl<A: Ruleset, B: Ruleset> $compound<A, B> {
            /// Returns the compound of two games, either of which may be a reference.
            pub fn new(first: A, second: B) -> Self {
                Self(Component::new(first), Component::new(second))
            }

            /// Returns the first game.
            pub fn first(&self) -> &A {
                self.0.rules()
            }

            /// Returns the second game.
            pub fn second(&self) -> &B {
                self.1.rules()
            }
        }
    };
}
pub(super) use pair_of_games;

/// Writes the methods of `Ruleset` that treat each component on its own.
macro_rules! check_and_label {
    () => {
        fn check(&self, (a, b): &Self::Position) -> Result<(), ungar_game::Error> {
            self.first().check(a)?;
            self.second().check(b)
        }

        fn label(&self, (a, b): &Self::Position) -> String {
            format!("({}; {})", self.first().label(a), self.second().label(b))
        }
    };
}
pub(super) use check_and_label;
