//! Boolean formulas as Ungar games (Theorem 6.3).

mod lattice;
mod parse;
mod term;

use std::fmt;

use hashbrown::HashMap;

use crate::Error;

pub use self::lattice::FormulaLattice;
use self::term::Term;

/// A Boolean formula, from which Theorem 6.3 makes a lattice that Eeta wins exactly when the
/// formula is true.
///
/// | Part | Written |
/// |---|---|
/// | Constants | `0`, `1`, `false`, `true` |
/// | Variables | a letter or `_`, then letters, digits and `_` |
/// | Negation, which binds tightest | `!`, `~`, `¬`, `not` |
/// | Conjunction | `&`, `∧`, `and` |
/// | Disjunction, which binds loosest | `\|`, `∨`, `or` |
///
/// Parentheses may nest to any depth, and everything takes linear time and space. A formula prints
/// with the first spelling of each part and the parentheses that it was given, and two are equal
/// when they print alike.
///
/// # Examples
/// ```
/// use ungar_game::{Formula, Player, solve};
/// use ungar_lattice::Finite;
///
/// let formula: Formula = "(x | 0) & !y".parse()?;
/// let assignment = [("x", true), ("y", false)];
/// assert!(formula.evaluate(&assignment)?);
///
/// let lattice = formula.lattice(&assignment)?;
/// assert_eq!(lattice.size(), 15);
/// assert_eq!(solve(&lattice, &lattice.top().unwrap())?.winner(), Player::Eeta);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Formula {
    /// The formula in postfix order.
    terms: Vec<Term>,
    variables: Vec<String>,
    text: String,
}

impl Formula {
    /// Returns the variables, in order of first appearance.
    pub fn variables(&self) -> impl ExactSizeIterator<Item = &str> {
        self.variables.iter().map(String::as_str)
    }

    /// Returns the truth value under `assignment`, which may name other variables too.
    ///
    /// # Errors
    /// [`Error::Unassigned`] if a variable is given no value, and
    /// [`Error::ConflictingValues`] if one is given both.
    pub fn evaluate(&self, assignment: &[(&str, bool)]) -> Result<bool, Error> {
        let inputs = self.inputs(assignment)?;
        let mut values: Vec<bool> = Vec::with_capacity(self.terms.len());
        for (index, &term) in self.terms.iter().enumerate() {
            values.push(match term {
                Term::Constant(value) => value,
                Term::Variable(variable) => inputs[variable],
                Term::Not => !values[index - 1],
                Term::And { left } => values[left] && values[index - 1],
                Term::Or { left } => values[left] || values[index - 1],
            });
        }
        Ok(values[values.len() - 1])
    }

    /// Returns a lattice that is an Eeta win exactly when the formula is true under `assignment`.
    /// Building it evaluates no connective.
    ///
    /// # Errors
    /// As for [`evaluate`](Self::evaluate).
    pub fn lattice(&self, assignment: &[(&str, bool)]) -> Result<FormulaLattice, Error> {
        Ok(FormulaLattice::new(&self.terms, &self.inputs(assignment)?))
    }

    /// Returns the value of each variable.
    fn inputs(&self, assignment: &[(&str, bool)]) -> Result<Vec<bool>, Error> {
        let mut given = HashMap::with_capacity(assignment.len());
        for &(variable, value) in assignment {
            if given.insert(variable, value) == Some(!value) {
                let variable = variable.to_owned();
                return Err(Error::ConflictingValues { variable });
            }
        }
        let value = |variable: &str| {
            let unassigned = || Error::Unassigned {
                variable: variable.to_owned(),
            };
            given.get(variable).copied().ok_or_else(unassigned)
        };
        self.variables().map(value).collect()
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl fmt::Debug for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Formula").field(&self.text).finish()
    }
}
