//! Misuse and limits end in errors.

use ungar_limits::CancelToken;
use ungar_symbolic::{Builder, Diagram, Error, LimitError, Limits, Node};

use crate::large::sparse;

#[test]
fn a_builder_refuses_nodes_that_do_not_fit() {
    assert!(matches!(
        Builder::new([2, 0]),
        Err(Error::EmptyAlphabet { layer: 1, .. })
    ));
    let mut builder = Builder::new([40, 2]).unwrap();
    let last = builder.node(1, &[Node::END; 2]).unwrap();
    assert!(matches!(
        builder.node(2, &[]),
        Err(Error::NoSuchLayer { layer: 2, .. })
    ));
    assert!(matches!(
        builder.node(0, &[last]),
        Err(Error::ChildCount { expected: 40, .. })
    ));
    assert!(matches!(
        builder.node(1, &[last; 2]),
        Err(Error::MisplacedNode { layer: 2, .. })
    ));
    assert!(matches!(
        builder.node_from_bits(0, &[1]),
        Err(Error::Bitset { layer: 0, .. })
    ));
    assert!(matches!(
        builder.finish(last),
        Err(Error::MisplacedNode { layer: 0, .. })
    ));
    let mut thin = Builder::new(vec![1; 100]).unwrap();
    assert!(matches!(
        thin.node_from_bits(0, &[1]),
        Err(Error::Bitset { .. })
    ));
}

#[test]
fn sizes_that_cannot_work_are_refused() {
    let limits = Limits::new().with_memory(1 << 20);
    let out_of_memory = |error| matches!(error, Error::Limit(LimitError::Memory { .. }));
    assert_eq!(
        sparse(3).union(&sparse(4), &limits),
        Err(Error::DifferentAlphabets)
    );
    assert!(out_of_memory(
        Diagram::full([u32::MAX], &limits).unwrap_err()
    ));
    assert!(out_of_memory(
        Diagram::full(std::iter::repeat(2), &limits).unwrap_err()
    ));
    let tree = |_, &prefix: &u64, letter| Some(2 * prefix + u64::from(letter));
    assert!(out_of_memory(
        Diagram::from_automaton([2; 60], 0, tree, &limits).unwrap_err()
    ));
    let spread = |_, _, letter| (0, letter << 28);
    assert!(out_of_memory(
        sparse(3).distribution(spread, &limits).unwrap_err()
    ));
    assert_eq!(
        sparse(3).distribution(|_, _, _| (0, 1 << 31), &limits),
        Err(Error::TooLarge)
    );
    assert!(matches!(
        sparse(5000).sample(0, &limits),
        Err(LimitError::Memory { .. })
    ));
}

#[test]
fn cancellation_is_noticed() {
    let token = CancelToken::new();
    token.cancel();
    let limits = Limits::new().with_cancel(token);
    let cancelled = Error::Limit(LimitError::Cancelled);
    assert_eq!(
        sparse(9)
            .distribution(|_, _, a| (0, a), &limits)
            .unwrap_err(),
        cancelled
    );
    assert_eq!(
        sparse(9)
            .words_with(|_, _, a| (0, a), 1, &limits)
            .unwrap_err(),
        cancelled
    );
    let mut builder = Builder::new([1]).unwrap().with_limits(limits);
    assert_eq!(builder.node(0, &[Node::END]), Err(cancelled));
}
