//! The independent check catches wrong tables.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::Path;

use ungar_game::extend::{Encoding, Tabulation, WordRules, Words};
use ungar_game::{Error, Limits, Table, Tabulate};
use ungar_lattice::{Finite, MeetSemilattice, Poset};
use ungar_symbolic::Diagram;

/// The product of `factors` chains 0 < 1 < 2, with a table that is wrong at the words in `flipped`.
/// Its true Eeta wins are the words without a 1.
#[derive(Clone, Debug)]
struct Chains<const LETTERWISE: bool> {
    factors: usize,
    flipped: BTreeSet<Vec<u32>>,
    /// The least letter that is missing from the table's list of elements.
    listed_letters: u32,
}

impl<const LETTERWISE: bool> Poset for Chains<LETTERWISE> {
    type Element = Vec<u32>;

    fn contains(&self, x: &Vec<u32>) -> bool {
        x.len() == self.factors && x.iter().all(|&letter| letter < 3)
    }

    fn leq(&self, x: &Vec<u32>, y: &Vec<u32>) -> bool {
        self.meet(x, y) == *x
    }

    fn for_each_lower_cover<B>(
        &self,
        x: &Vec<u32>,
        mut visit: impl FnMut(&Vec<u32>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let lowered = |i| (0..x.len()).map(|j| x[j] - u32::from(i == j)).collect();
        (0..x.len())
            .filter(|&i| x[i] > 0)
            .try_for_each(|i| visit(&lowered(i)))
    }
}

impl<const LETTERWISE: bool> MeetSemilattice for Chains<LETTERWISE> {
    fn bottom(&self) -> Vec<u32> {
        vec![0; self.factors]
    }

    fn meet(&self, x: &Vec<u32>, y: &Vec<u32>) -> Vec<u32> {
        x.iter().zip(y).map(|(&x, &y)| x.min(y)).collect()
    }
}

impl<const LETTERWISE: bool> Finite for Chains<LETTERWISE> {
    fn maximal_elements(&self) -> Vec<Vec<u32>> {
        vec![vec![2; self.factors]]
    }
}

impl<const LETTERWISE: bool> Tabulate for Chains<LETTERWISE> {
    fn words(&self) -> Result<Words<'_, Vec<u32>>, Error> {
        Ok(Words::new(self, None))
    }
}

impl<const LETTERWISE: bool> Encoding for Chains<LETTERWISE> {
    type Element = Vec<u32>;

    fn alphabets(&self, _: &Limits) -> Result<Vec<u32>, Error> {
        Ok(vec![4; self.factors])
    }

    fn identity(&self, _: &Limits) -> Result<Vec<u8>, Error> {
        Ok(format!("{} chains", self.factors).into_bytes())
    }

    fn encode(&self, x: &Vec<u32>, word: &mut [u32]) {
        word.copy_from_slice(x);
    }

    fn decode(&self, word: &[u32]) -> Vec<u32> {
        word.to_vec()
    }

    fn rules(&self) -> WordRules {
        let rules = WordRules::new(
            |_, _, _, letter| (0, u32::from(letter > 0)),
            |_, _, letter| letter,
        );
        if LETTERWISE {
            rules.moved_letterwise()
        } else {
            rules
        }
    }

    fn tabulate(
        &self,
        _: Option<&Vec<u32>>,
        _: Option<&Path>,
        limits: &Limits,
    ) -> Result<Tabulation, Error> {
        let listed = |_, (): &(), letter| (letter < self.listed_letters).then_some(());
        let eeta = |layer: usize, prefix: &Vec<u32>, letter| {
            let word = [prefix, &[letter][..]].concat();
            let wins = || word.contains(&1) == self.flipped.contains(&word);
            (letter < 3 && (layer + 1 < self.factors || wins())).then_some(word)
        };
        Ok(Tabulation::new(
            Diagram::from_automaton(self.alphabets(limits)?, (), listed, limits)?,
            Diagram::from_automaton(self.alphabets(limits)?, vec![], eeta, limits)?,
        ))
    }
}

fn chains<const LETTERWISE: bool>(factors: usize, flipped: &[Vec<u32>]) -> Chains<LETTERWISE> {
    Chains {
        factors,
        flipped: flipped.iter().cloned().collect(),
        listed_letters: 3,
    }
}

fn verify(lattice: impl Tabulate + Sync, samples: u64, threads: usize) -> Result<(), Error> {
    let limits = Limits::new().with_threads(threads);
    Table::new(lattice, &limits)?.verify(samples, 7)
}

#[test]
fn any_single_wrong_entry_is_caught_whatever_the_threads() {
    assert_eq!(verify(chains::<false>(3, &[]), 400, 2), Ok(()));
    for x in chains::<false>(3, &[]).elements(&Limits::new()).unwrap() {
        let fault = verify(chains::<false>(3, std::slice::from_ref(&x)), 400, 1);
        assert!(matches!(fault, Err(Error::WrongTable { .. })), "{x:?}");
        assert_eq!(verify(chains::<true>(3, &[x]), 400, 3), fault);
    }
}

#[test]
fn a_lattice_that_does_not_describe_its_moves_is_checked_element_by_element() {
    let check = |lattice| Table::new(lattice, &Limits::new())?.verify_exactly();
    let right = chains::<false>(3, &[]);
    assert_eq!(check(right.clone()), Ok(()));
    for x in right.elements(&Limits::new()).unwrap() {
        let fault = check(chains(3, std::slice::from_ref(&x))).unwrap_err();
        assert!(fault.to_string().contains(&format!("`{x:?}`")), "{fault}");
    }
    for (listed_letters, complaint) in [(2, "it is not listed"), (4, "it is not an element")] {
        let fault = check(Chains {
            listed_letters,
            ..right.clone()
        });
        assert!(fault.unwrap_err().to_string().ends_with(complaint));
    }
}

#[test]
fn moves_beyond_those_listed_are_covered() {
    // The top has 255 moves. Its only supposed winning one is the last to be generated.
    assert_eq!(verify(chains::<true>(8, &[]), 200, 1), Ok(()));
    let fault = verify(chains::<true>(8, &[vec![1; 8]]), 0, 1).unwrap_err();
    assert_eq!(
        fault.to_string(),
        "the table is wrong at `[2, 2, 2, 2, 2, 2, 2, 2]`: it is an Eeta win, yet a move leads to another"
    );
}

#[test]
fn a_wrong_list_of_elements_is_caught() {
    for (listed_letters, complaint) in [(2, "it is not listed"), (4, "it is not an element")] {
        let fault = verify(
            Chains {
                listed_letters,
                ..chains::<false>(3, &[])
            },
            50,
            1,
        );
        assert!(fault.unwrap_err().to_string().ends_with(complaint));
    }
}

#[test]
fn solving_does_not_hide_a_missing_move() {
    let table = Table::new(chains::<false>(2, &[vec![0, 2]]), &Limits::new()).unwrap();
    assert_eq!(
        table.solve(&vec![1, 1]).unwrap().winning_move(),
        Some(&vec![0, 0])
    );
    assert!(matches!(
        table.solve(&vec![0, 2]),
        Err(Error::WrongTable { .. })
    ));
}
