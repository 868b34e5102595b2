//! Hypergraphs on at most 64 vertices, and the properties that decide whether one is JM.

use std::iter::successors;

use ungar_game::{LimitError, Limits};

use crate::InputError;

/// A set of vertices, one bit for each.
pub(super) type Set = u64;

pub(super) fn members(set: Set) -> impl Iterator<Item = usize> + Clone {
    let rests = successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    (rests.take_while(|&rest| rest != 0)).map(|rest| rest.trailing_zeros() as usize)
}

/// Distinct nonempty edges, in rising order, that cover the vertices 0..n for some n ≥ 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Hypergraph {
    pub edges: Vec<Set>,
    pub vertices: Set,
}

impl Hypergraph {
    pub fn new(mut edges: Vec<Set>) -> Result<Self, InputError> {
        edges.sort_unstable();
        edges.dedup();
        let vertices = edges.iter().fold(0, |all, edge| all | edge);
        let heap = vertices.trailing_ones() as usize;
        match edges.first() {
            None => Err(InputError::Empty {
                name: "the list of edges",
            }),
            Some(0) => Err(InputError::Empty { name: "an edge" }),
            _ if heap < vertices.count_ones() as usize => Err(InputError::UnusedHeap { heap }),
            _ => Ok(Self { edges, vertices }),
        }
    }

    /// Returns the number of vertices.
    pub fn order(&self) -> usize {
        self.vertices.count_ones() as usize
    }

    /// Returns the edges inside `set`.
    pub fn within(&self, set: Set) -> impl Iterator<Item = Set> + Clone {
        (self.edges.iter().copied()).filter(move |edge| edge & !set == 0)
    }

    /// Returns an edge inside `set` that meets all the edges inside `set`.
    pub fn transversal(&self, set: Set) -> Option<Set> {
        (self.within(set)).find(|edge| self.within(set & !edge).next().is_none())
    }

    /// Returns the vertices of `set` that edges inside it connect to its least vertex.
    pub fn first_component(&self, set: Set) -> Set {
        let mut component = set & set.wrapping_neg();
        while let Some(edge) =
            (self.within(set)).find(|edge| edge & component != 0 && edge & !component != 0)
        {
            component |= edge;
        }
        component
    }

    pub fn is_uniform(&self, size: usize) -> bool {
        (self.edges.iter()).all(|edge| edge.count_ones() as usize == size)
    }

    /// Returns the sizes of the edges, in rising order, if every set of such a size is an edge.
    pub fn spectrum(&self) -> Option<Vec<usize>> {
        let (n, mut counts) = (self.order(), [0u128; 65]);
        (self.edges.iter()).for_each(|edge| counts[edge.count_ones() as usize] += 1);
        let binomial = |k| (0..k).fold(1, |c, i| c * (n - i) as u128 / (i + 1) as u128);
        let sizes = (1..=n).filter(|&size| counts[size] > 0);
        sizes
            .map(|size| (counts[size] == binomial(size)).then_some(size))
            .collect()
    }

    /// Returns whether the complement of each edge is an edge.
    pub fn is_self_dual(&self) -> bool {
        (self.edges.iter()).all(|edge| self.edges.binary_search(&(edge ^ self.vertices)).is_ok())
    }

    /// Tries the sets of vertices from the smallest, where a counterexample is likely to be.
    pub fn is_minimal_transversal_free(&self, limits: &Limits) -> Result<bool, LimitError> {
        if self.transversal(self.vertices).is_some() {
            return Ok(false);
        }
        for size in 1..self.order() {
            for set in sets_of_size(size, self.vertices) {
                limits.check(0)?;
                if self.within(set).next().is_some() && self.transversal(set).is_none() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

/// Returns the sets of `size` ≥ 1 vertices up to `last`, in rising order, by Gosper's rule.
fn sets_of_size(size: usize, last: Set) -> impl Iterator<Item = Set> {
    let next = |&set: &u128| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | ((set ^ carried) >> (set.trailing_zeros() + 2)))
    };
    successors(Some((1 << size) - 1), next)
        .map_while(move |set| Set::try_from(set).ok().filter(|&set| set <= last))
}
