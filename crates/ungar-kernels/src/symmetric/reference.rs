//! The same recursion without any shortcut: every set is built, as a tree with shared subtrees.

use std::collections::HashMap;

use ungar_symbolic::{Builder, Diagram, Node};

/// Returns the Lehmer codes of the Eeta wins in Sₙ.
pub(super) fn eeta_wins(n: usize) -> Diagram {
    let mut sets = Sets::default();
    sets.children.extend([vec![], vec![]]);
    let root = sets.solve(n, NOTHING);
    let mut builder = Builder::new((1..=n as u32).rev()).unwrap();
    let mut built = vec![Node::EMPTY, Node::END];
    for children in &sets.children[2..] {
        let children: Vec<Node> = children.iter().map(|&child| built[child]).collect();
        built.push(builder.node(n - children.len(), &children).unwrap());
    }
    builder.finish(built[root]).unwrap()
}

type Set = usize;
const NOTHING: Set = 0;
const EMPTY_CODE: Set = 1;

#[derive(Default)]
struct Sets {
    children: Vec<Vec<Set>>,
    numbers: HashMap<Vec<Set>, Set>,
    unions: HashMap<(Set, Set), Set>,
    ups: HashMap<Set, Set>,
    answers: HashMap<(usize, Set), Set>,
}

impl Sets {
    fn make(&mut self, children: Vec<Set>) -> Set {
        if children.iter().all(|&child| child == NOTHING) {
            return NOTHING;
        }
        *self.numbers.entry(children).or_insert_with_key(|children| {
            self.children.push(children.clone());
            self.children.len() - 1
        })
    }

    fn child(&self, set: Set, digit: usize) -> Set {
        self.children[set].get(digit).copied().unwrap_or(NOTHING)
    }

    fn union(&mut self, a: Set, b: Set) -> Set {
        if a == b || a == NOTHING || b == NOTHING {
            return a.max(b);
        }
        if let Some(&union) = self.unions.get(&(a, b)) {
            return union;
        }
        let digits = 0..self.children[a].len();
        let children = digits
            .map(|c| self.union(self.child(a, c), self.child(b, c)))
            .collect();
        let union = self.make(children);
        self.unions.insert((a, b), union);
        union
    }

    /// Returns the endings of `run` with a move that first reverses it, or a longer run, and lands
    /// in the set with the children `target`.
    fn reaching(&mut self, target: &[Set], run: &[usize]) -> Set {
        let mut reversed = run.iter().rev().enumerate().map(|(i, digit)| digit - i);
        let first = target[reversed.next().unwrap()];
        let landing = reversed.fold(first, |set, digit| self.child(set, digit));
        let ends_here = self.up(landing);
        let mut children = vec![NOTHING; target.len() - run.len()];
        for (digit, child) in children.iter_mut().enumerate().take(run[run.len() - 1]) {
            *child = self.reaching(target, &[run, &[digit]].concat());
        }
        let goes_on = self.make(children);
        self.union(ends_here, goes_on)
    }

    /// Returns the codes with a move, possibly trivial, into `set`.
    fn up(&mut self, set: Set) -> Set {
        if set == NOTHING || set == EMPTY_CODE {
            return set;
        }
        if let Some(&up) = self.ups.get(&set) {
            return up;
        }
        let target = self.children[set].clone();
        let children = (0..target.len())
            .map(|c| self.reaching(&target, &[c]))
            .collect();
        let up = self.make(children);
        self.ups.insert(set, up);
        up
    }

    /// Returns the Eeta wins among the codes of `letters` letters, if `threats` are Atniss wins.
    fn solve(&mut self, letters: usize, threats: Set) -> Set {
        if letters == 0 {
            return if threats == NOTHING {
                EMPTY_CODE
            } else {
                NOTHING
            };
        }
        if let Some(&wins) = self.answers.get(&(letters, threats)) {
            return wins;
        }
        let mut children = vec![NOTHING; letters];
        for digit in 0..letters {
            let own = self.reaching(&children, &[digit]);
            let all = self.union(self.child(threats, digit), own);
            children[digit] = self.solve(letters - 1, all);
        }
        let wins = self.make(children);
        self.answers.insert((letters, threats), wins);
        wins
    }
}
