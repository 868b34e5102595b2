//! An addition table, proved or not.

use crate::Outcome;

/// A sum, as a list of places in the list of generators.
pub(super) type Word = Vec<usize>;

/// Classes of sums, and the class reached by adding a generator to each. Class 0 holds the empty
/// sum.
#[derive(Clone, Debug)]
pub(super) struct Table {
    pub(super) classes: Vec<Class>,
}

#[derive(Clone, Debug)]
pub(super) struct Class {
    /// A sum that leads here from class 0.
    pub(super) word: Word,
    pub(super) outcome: Outcome,
    /// The class reached by adding each generator.
    pub(super) next: Vec<usize>,
}

impl Table {
    pub(super) fn step(&self, class: usize, generator: usize) -> usize {
        self.classes[class].next[generator]
    }

    pub(super) fn walk(&self, class: usize, word: &[usize]) -> usize {
        word.iter()
            .fold(class, |class, &generator| self.step(class, generator))
    }

    /// Renumbers the classes breadth first, which gives each a shortest word.
    pub(super) fn breadth_first(&self) -> Self {
        let mut numbers = vec![None; self.classes.len()];
        numbers[0] = Some(0);
        let mut queue = vec![(0, Word::new())];
        let mut classes = Vec::new();
        while let Some((old, word)) = queue.get(classes.len()).cloned() {
            let Class {
                outcome, ref next, ..
            } = self.classes[old];
            let renumber = |(generator, &target): (usize, &usize)| {
                *numbers[target].get_or_insert_with(|| {
                    queue.push((target, [&word[..], &[generator]].concat()));
                    queue.len() - 1
                })
            };
            let next = next.iter().enumerate().map(renumber).collect();
            classes.push(Class {
                word,
                outcome,
                next,
            });
        }
        Self { classes }
    }
}
