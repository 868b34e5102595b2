//! The parts of a formula in postfix order.

/// The root of a subformula. Its last operand comes just before it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Term {
    Constant(bool),
    Variable(usize),
    Not,
    And { left: usize },
    Or { left: usize },
}
