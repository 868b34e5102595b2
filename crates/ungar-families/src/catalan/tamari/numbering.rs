//! Numbering a Tamari lattice by the depths of the nodes of its forests.
//!
//! The depths, in preorder, start at 0 and rise by at most 1 at a step. They are numbered in
//! lexicographic order, so a number is a sum of one term for each node. Releasing a last child raises
//! its whole subtree by one level.

use std::ops::Range;

use ungar_game::Numbering;

use super::element::TamariElement;
use crate::permutations::Permutation;

/// The next Catalan number does not fit in 64 bits.
const MAX_NODES: usize = 36;

type Depths = [u8; MAX_NODES];

pub(super) struct DepthSequences {
    n: usize,
    /// For each node and depth, how many sequences with a given start put the node higher than that.
    terms: Vec<[u64; MAX_NODES + 2]>,
}

impl DepthSequences {
    pub fn new(n: usize) -> Option<Self> {
        let mut terms = vec![[0u64; MAX_NODES + 2]; (n <= MAX_NODES).then_some(n)?];
        for node in (0..n).rev() {
            for depth in 0..=node {
                let endings = terms.get(node + 1).map_or(1, |next| next[depth + 2]);
                terms[node][depth + 1] = terms[node][depth] + endings;
            }
        }
        Some(Self { n, terms })
    }

    #[inline]
    fn depths(&self, mut number: u64) -> Depths {
        let (mut depths, mut deepest) = ([0; MAX_NODES], 0);
        for (depth, terms) in depths.iter_mut().zip(&self.terms) {
            let own = (0..=deepest)
                .rev()
                .find(|&d| terms[d] <= number)
                .unwrap_or(0);
            (*depth, deepest, number) = (own as u8, own + 1, number - terms[own]);
        }
        depths
    }

    /// Visits the numbers that come of raising each nonempty set of the last children.
    fn release(&self, mut number: u64, visit: &mut dyn FnMut(&[u64]) -> bool) {
        let (n, mut depths) = (self.n, self.depths(number));
        // The subtree of each last child, and the way that it will next be shifted.
        let mut subtrees = smallvec::SmallVec::<[(Range<usize>, i8); MAX_NODES]>::new();
        let mut ends = [n; MAX_NODES];
        for node in (1..n).rev() {
            let mut end = node + 1;
            while end < n && depths[end] > depths[node] {
                end = ends[end];
            }
            ends[node] = end;
            if depths[node] > depths[end..n].first().map_or(0, |&next| next) {
                subtrees.push((node..end, -1));
            }
        }
        // In a Gray code each step shifts one subtree, and the first ones most often.
        subtrees.sort_unstable_by_key(|(nodes, _)| nodes.len());
        let (mut found, mut count) = ([0; 8], 0);
        for set in 1..1u64 << subtrees.len() {
            let (nodes, step) = &mut subtrees[set.trailing_zeros() as usize];
            for (depth, terms) in depths[nodes.clone()]
                .iter_mut()
                .zip(&self.terms[nodes.clone()])
            {
                number = number.wrapping_sub(terms[usize::from(*depth)]);
                *depth = depth.wrapping_add_signed(*step);
                number = number.wrapping_add(terms[usize::from(*depth)]);
            }
            *step = -*step;
            found[count] = number;
            count += 1;
            if count == found.len() && !visit(&found[..std::mem::take(&mut count)]) {
                return;
            }
        }
        visit(&found[..count]);
    }
}

impl Numbering for DepthSequences {
    type Element = TamariElement;

    fn count(&self) -> u64 {
        self.terms.first().map_or(1, |terms| terms[1])
    }

    /// The depth of a letter is the number of smaller ones after it, which are its ancestors.
    fn number(&self, x: &TamariElement) -> Option<u64> {
        let depths = (x.0.len() == self.n).then(|| x.0.lehmer_code())?;
        Some(
            (x.0.letters()
                .zip(depths)
                .map(|(a, depth)| self.terms[a - 1][depth]))
            .sum(),
        )
    }

    fn element(&self, number: u64) -> TamariElement {
        let (mut word, mut ancestors) = (Vec::new(), Vec::new());
        for (node, &depth) in (0..).zip(&self.depths(number)[..self.n]) {
            word.extend(ancestors.drain(usize::from(depth)..).rev());
            ancestors.push(node);
        }
        TamariElement(Permutation::from_word(
            word.into_iter().chain(ancestors.into_iter().rev()),
        ))
    }

    fn moves_from(&self, numbers: Range<u64>, visit: &mut dyn FnMut(u64, &[u64]) -> bool) {
        numbers.for_each(|number| self.release(number, &mut |targets| visit(number, targets)));
    }
}
