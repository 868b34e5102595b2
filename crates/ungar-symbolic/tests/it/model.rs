//! Small sets of words, listed in full.

use std::collections::BTreeSet;

use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};
use ungar_symbolic::{Builder, Diagram, Limits, Node};

pub fn check(property: impl Testable) {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, 2302))
        .tests(300)
        .quickcheck(property);
}

/// Returns all words in lexicographic order.
pub fn all_words(alphabets: &[u32]) -> Vec<Vec<u32>> {
    alphabets.iter().fold(vec![vec![]], |words, &size| {
        let extend = |word: &Vec<u32>| Vec::from_iter((0..size).map(|a| [word, &[a][..]].concat()));
        words.iter().flat_map(extend).collect()
    })
}

#[derive(Clone, Debug)]
pub struct Model {
    pub alphabets: Vec<u32>,
    pub words: BTreeSet<Vec<u32>>,
}

impl Arbitrary for Model {
    fn arbitrary(g: &mut Gen) -> Self {
        let length = *g.choose(&[0, 1, 2, 3, 4, 5, 5, 6]).unwrap();
        let alphabets = Vec::from_iter((0..length).map(|_| *g.choose(&[1, 2, 2, 3, 5]).unwrap()));
        let density = *g.choose(&[0, 5, 30, 128, 250, 256]).unwrap();
        let keep = |_: &Vec<u32>| u32::from(u8::arbitrary(g)) < density;
        let words = all_words(&alphabets).into_iter().filter(keep).collect();
        Self { alphabets, words }
    }
}

impl Model {
    /// Builds the diagram from the top, as a tree of prefixes.
    pub fn diagram(&self) -> Diagram {
        if self.words.is_empty() {
            return Builder::new(self.alphabets.clone())
                .unwrap()
                .finish(Node::EMPTY)
                .unwrap();
        }
        let step = |layer: usize, prefix: &Vec<u32>, letter| {
            let prefix = [prefix, &[letter][..]].concat();
            (layer + 1 < self.alphabets.len() || self.words.contains(&prefix)).then_some(prefix)
        };
        Diagram::from_automaton(self.alphabets.clone(), vec![], step, &Limits::new()).unwrap()
    }
}
