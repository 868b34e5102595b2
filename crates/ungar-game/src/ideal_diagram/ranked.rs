//! The Eeta wins of J(P) for a ranked poset P, read off a local condition.
//!
//! In an ideal, call x a *child* of y if y is its only upper cover, and call y *good* if some child
//! of y is not good. If P is ranked, the ideal is an Eeta win exactly when all its maximal elements
//! are good (Paltrowitz, *The Ungar Games on Graded Posets*, Theorem 1.3, unrolled).
//!
//! So an automaton can recognize the Eeta wins. When it takes a maximal element m, the descendants
//! of m form a tree, which later maximal elements prune by claiming what lies below them. The
//! automaton's state is a node of the ideals' diagram and a formula in what stays unclaimed, which
//! says that the maximal elements so far are good.

use hashbrown::HashMap;
use smallvec::SmallVec;
use ungar_lattice::Hasse;
use ungar_symbolic::{Diagram, Error};

use super::breadth_first;
use super::budget::Budget;
use super::formula::{Formula, Formulas, Unclaimed};
use super::sweep::Sweep;

/// Below this width of the ideals' diagram, the general kernel is about as quick.
const MIN_WIDTH: usize = 256;

/// The automaton keeps a bit for each pair of elements.
const MAX_LEN: usize = 1 << 14;

/// Formulas are as deep as the poset is high, and are rewritten by recursion.
const MAX_HEIGHT: usize = 256;

/// Formulas are numbered in 31 bits, which this much memory cannot exhaust.
const MAX_FORMULA_BYTES: u64 = 1 << 35;

/// Returns whether [`eeta_wins`] applies to a connected poset, and is worth using.
pub(super) fn pays(sweep: &Sweep, ideals: &Diagram) -> bool {
    ideals.widths().any(|width| width >= MIN_WIDTH)
        && sweep.len() <= MAX_LEN
        && sweep
            .poset()
            .heights()
            .iter()
            .all(|&height| height <= MAX_HEIGHT)
        && is_ranked(sweep.poset())
}

/// Returns whether some function on a nonempty connected poset rises by one along every cover.
pub(super) fn is_ranked(poset: &Hasse) -> bool {
    let mut ranks = vec![None; poset.len()];
    breadth_first(poset, 0, &mut vec![false; poset.len()])
        .into_iter()
        .all(|x| {
            let rank = *ranks[x].get_or_insert(0);
            let mut agrees = |y: usize, rank: i64| *ranks[y].get_or_insert(rank) == rank;
            poset.down(x).all(|y| agrees(y, rank - 1)) && poset.up(x).all(|y| agrees(y, rank + 1))
        })
}

/// Returns the Eeta wins among `ideals`, the ideals of a ranked poset.
pub(super) fn eeta_wins(
    sweep: &Sweep,
    ideals: &Diagram,
    budget: &Budget,
) -> Result<Diagram, Error> {
    let widest = ideals.widths().max().unwrap_or(1);
    let bitsets = ((sweep.len() + 2 * widest) * sweep.len().div_ceil(64) * 8) as u64;
    budget.check(bitsets)?;
    let mut budget = *budget;
    budget.hold(bitsets);

    // The diagram under construction counts its own memory, and the formulas may add a quarter.
    let max_formula_bytes = (budget.free() / 4).min(MAX_FORMULA_BYTES);
    let mut automaton = Automaton::new(sweep, ideals);
    let mut overflowed = false;
    let step = |layer, &state: &(u32, Formula), letter| {
        if layer != automaton.layer {
            automaton.advance();
            budget.report_solved(layer);
        }
        overflowed |= automaton.formulas.bytes() + automaton.next.bytes() > max_formula_bytes;
        if overflowed {
            None
        } else {
            automaton.step(state, letter)
        }
    };
    let start = (0, Formula::TRUE);
    let eeta = budget
        .delegate(|limits| Diagram::from_automaton(ideals.alphabets(), start, step, limits))?;
    budget.report_solved(sweep.len());
    if overflowed {
        Err(budget.exhausted())
    } else {
        Ok(eeta)
    }
}

/// Sets of elements, in one block of memory.
struct Bitsets {
    stride: usize,
    words: Vec<u64>,
}

impl Bitsets {
    fn new(count: usize, elements: usize) -> Self {
        let stride = elements.div_ceil(64);
        Self {
            stride,
            words: vec![0; count * stride],
        }
    }

    fn get(&self, set: usize) -> &[u64] {
        &self.words[set * self.stride..][..self.stride]
    }

    fn contains(&self, set: usize, x: usize) -> bool {
        self.get(set)[x / 64] >> (x % 64) & 1 == 1
    }

    fn insert(&mut self, set: usize, x: usize) {
        self.words[set * self.stride + x / 64] |= 1 << (x % 64);
    }

    fn extend(&mut self, set: usize, members: &[u64]) {
        let words = &mut self.words[set * self.stride..];
        words
            .iter_mut()
            .zip(members)
            .for_each(|(word, members)| *word |= members);
    }
}

/// A descendant of a maximal element in the ideal that it generates.
struct Descendant {
    element: usize,
    /// The place of its parent in the list of descendants.
    parent: usize,
    /// The last layer that can claim it without claiming its parent, if that is still to come.
    until: Option<usize>,
}

struct Automaton<'a> {
    sweep: &'a Sweep<'a>,
    ideals: &'a Diagram,
    /// The principal ideal of each element.
    down_sets: Bitsets,
    layer: usize,
    /// For each node of `ideals` in this layer, the ideal generated by one of its prefixes.
    forced: Bitsets,
    /// The formulas of the states of this layer, and of the next.
    formulas: Formulas,
    next: Formulas,
    /// What each of `formulas` becomes if this layer's element is not maximal, and if it is.
    rewritten: Vec<[Option<Formula>; 2]>,
    /// This layer's element, then its descendants, parents first.
    tree: Vec<Descendant>,
    /// The formula "this layer's element is good", by node and by the forced part of `tree`.
    goodness_by_node: Vec<Option<Formula>>,
    goodness_by_claims: HashMap<Vec<bool>, Formula>,
}

impl<'a> Automaton<'a> {
    fn new(sweep: &'a Sweep<'a>, ideals: &'a Diagram) -> Self {
        let mut down_sets = Bitsets::new(sweep.len(), sweep.len());
        for x in (0..sweep.len()).rev() {
            down_sets.insert(x, x);
            for y in sweep.lower_covers(x) {
                let below = down_sets.get(y).to_vec();
                down_sets.extend(x, &below);
            }
        }
        Self {
            tree: descendants(sweep, &down_sets, 0),
            sweep,
            ideals,
            down_sets,
            layer: 0,
            forced: Bitsets::new(1, sweep.len()),
            formulas: Formulas::new(),
            next: Formulas::new(),
            rewritten: vec![[None; 2]],
            goodness_by_node: vec![None],
            goodness_by_claims: HashMap::new(),
        }
    }

    /// Moves on to the next layer.
    fn advance(&mut self) {
        let width = self.ideals.widths().nth(self.layer + 1).unwrap_or(1);
        let mut forced = Bitsets::new(width, self.sweep.len());
        let mut filled = 0;
        for node in 0..self.goodness_by_node.len() {
            for letter in 0..2 {
                // Nodes are numbered in the order in which they are first mentioned.
                if self.ideals.child(self.layer, node as u32, letter) == Some(filled as u32) {
                    forced.extend(filled, self.forced.get(node));
                    if letter == 1 {
                        forced.extend(filled, self.down_sets.get(self.layer));
                    }
                    filled += 1;
                }
            }
        }
        self.layer += 1;
        self.forced = forced;
        self.formulas = std::mem::replace(&mut self.next, Formulas::new());
        self.rewritten = vec![[None; 2]; self.formulas.len()];
        self.tree = descendants(self.sweep, &self.down_sets, self.layer);
        self.goodness_by_node = vec![None; width];
        self.goodness_by_claims.clear();
    }

    /// Every atom has expired by the last layer, so the states that get past it are `TRUE`.
    #[inline]
    fn step(&mut self, (node, formula): (u32, Formula), letter: u32) -> Option<(u32, Formula)> {
        let child = self.ideals.child(self.layer, node, letter)?;
        let maximal = letter == 1 && self.ideals.child(self.layer, node, 0).is_some();
        let mut formula = self.rewrite(formula, maximal);
        if maximal && formula != Formula::FALSE {
            formula = match self.goodness(node as usize) {
                Formula::TRUE => formula,
                good => self.next.and(None, &[formula, good]),
            };
        }
        (formula != Formula::FALSE).then_some((child, formula))
    }

    /// Carries `formula` into the next layer. Recurses at most [`MAX_HEIGHT`] + 2 deep.
    #[inline]
    fn rewrite(&mut self, formula: Formula, maximal: bool) -> Formula {
        let known = self.rewritten[formula.index()][usize::from(maximal)];
        let positive = known.unwrap_or_else(|| self.rewrite_conjunction(formula, maximal));
        if formula.is_negated() {
            !positive
        } else {
            positive
        }
    }

    fn rewrite_conjunction(&mut self, formula: Formula, maximal: bool) -> Formula {
        let (atom, parts) = self.formulas.get(formula);
        let claimed = |atom: Unclaimed| self.down_sets.contains(self.layer, atom.element as usize);
        let result = if maximal && atom.is_some_and(claimed) {
            Formula::FALSE
        } else {
            let mut parts = SmallVec::<[Formula; 16]>::from_slice(parts);
            parts
                .iter_mut()
                .for_each(|part| *part = self.rewrite(*part, maximal));
            self.next
                .and(atom.filter(|atom| atom.until as usize > self.layer), &parts)
        };
        self.rewritten[formula.index()][usize::from(maximal)] = Some(result);
        result
    }

    /// Returns the condition for this layer's element to be good, if it is maximal at `node`.
    fn goodness(&mut self, node: usize) -> Formula {
        if let Some(formula) = self.goodness_by_node[node] {
            return formula;
        }
        let claims = self
            .tree
            .iter()
            .map(|member| self.forced.contains(node, member.element));
        let entry = self.goodness_by_claims.entry(claims.collect());
        let formula =
            *entry.or_insert_with_key(|claims| goodness(&self.tree, claims, &mut self.next));
        *self.goodness_by_node[node].insert(formula)
    }
}

/// Returns `root`, then its descendants in its principal ideal, parents first.
fn descendants(sweep: &Sweep, down_sets: &Bitsets, root: usize) -> Vec<Descendant> {
    let mut tree = vec![Descendant {
        element: root,
        parent: 0,
        until: None,
    }];
    let mut parent = 0;
    while let Some(&Descendant { element: above, .. }) = tree.get(parent) {
        for element in sweep.lower_covers(above) {
            let rivals = || sweep.upper_covers(element).filter(|&rival| rival != above);
            if !rivals().any(|rival| down_sets.contains(root, rival)) {
                let until = rivals().max().filter(|&rival| rival > root);
                tree.push(Descendant {
                    element,
                    parent,
                    until,
                });
            }
        }
        parent += 1;
    }
    tree
}

/// Returns the formula "the root of `tree` is good", given which members are claimed already.
fn goodness(tree: &[Descendant], claims: &[bool], formulas: &mut Formulas) -> Formula {
    // For each member, the conditions that each of its children is claimed or good.
    let mut harmless = vec![Vec::new(); tree.len()];
    for (index, member) in tree
        .iter()
        .enumerate()
        .skip(1)
        .rev()
        .filter(|&(i, _)| !claims[i])
    {
        let element = member.element as u32;
        let atom = member.until.map(|until| Unclaimed {
            element,
            until: until as u32,
        });
        let bad_child = formulas.and(atom, &harmless[index]);
        harmless[member.parent].push(!bad_child);
    }
    !formulas.and(None, &harmless[0])
}
