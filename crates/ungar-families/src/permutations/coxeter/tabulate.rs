//! The weak orders of types A to D as lattices that a [`Table`](ungar_game::Table) can hold.

use std::path::Path;

use ungar_game::extend::{
    DiagramJob, Encoding, SolvedBelow, Tabulation, WordMoves, WordRules, Words,
};
use ungar_game::{Error, Limits, Outcome, Tabulate};
use ungar_kernels::automata::Wins;

use super::element::CoxeterElement;
use super::lattice::CoxeterWeakOrder;
use super::signed::Signed;
use crate::permutations::code_moves::{CodeMoves, Type};
use crate::permutations::permutation::Permutation;
use crate::permutations::weak::interval;
use crate::permutations::weak::lattice::WeakOrder;

/// The group as words of letters.
enum Model {
    Permutations(WeakOrder),
    Signed(Signed),
}

impl CoxeterWeakOrder {
    /// Returns whether a [`Table`](ungar_game::Table) can be made: in the types A, B, C and D.
    pub fn has_table(&self) -> bool {
        self.model().is_ok()
    }

    fn model(&self) -> Result<Model, Error> {
        let (letter, rank) = (self.coxeter_type().letter(), self.coxeter_type().rank());
        let is_type_d = letter == 'D';
        match letter {
            'A' => Ok(Model::Permutations(WeakOrder::new(rank + 1))),
            'B' | 'C' | 'D' => Ok(Model::Signed(Signed {
                rank: rank as u32,
                is_type_d,
            })),
            _ => Err(Error::NoTable),
        }
    }

    /// Returns the job that solves the interval below `x` in type A, and the whole group otherwise.
    pub(super) fn job(&self, x: &CoxeterElement) -> Option<DiagramJob<CoxeterElement>> {
        let (lattice, model, x) = (self.clone(), self.model().ok()?, x.clone());
        Some(Box::new(move |limits| {
            let wins = match model {
                Model::Permutations(weak) => {
                    interval::wins_below(&permutation(&weak, &x), None, limits)
                }
                // The whole group may be far harder than this element, so search keeps a thread.
                Model::Signed(signed) => {
                    let threads = limits.threads().max(2) - 1;
                    signed.wins(None, &limits.clone().with_threads(threads))
                }
            };
            Ok(Box::new(Solved(lattice, wins?)))
        }))
    }
}

fn permutation(weak: &WeakOrder, x: &CoxeterElement) -> Permutation {
    let mut word = Vec::from_iter(0..weak.n() as u32);
    for &s in x.word() {
        word.swap(usize::from(s) - 1, s.into());
    }
    Permutation::from_word(word)
}

/// Returns a reduced word for `w`, by sorting it.
fn reduced_word(w: &Permutation) -> Vec<u8> {
    let code = w.lehmer_code().into_iter().zip(0..);
    code.flat_map(|(digit, i)| (i + 1..=i + digit as u8).rev())
        .collect()
}

struct Solved(CoxeterWeakOrder, Wins);

impl SolvedBelow<CoxeterElement> for Solved {
    fn lookup(&self, x: &CoxeterElement) -> Option<Outcome> {
        let mut code = vec![0; self.0.alphabets(&Limits::new()).ok()?.len()];
        self.0.encode(x, &mut code);
        self.1.contains(code).map(Outcome::p_if)
    }

    fn bytes(&self) -> u64 {
        self.1.bytes()
    }
}

/// Outside the types A to D, making or loading a table fails with [`Error::NoTable`].
///
/// In type A the word of an element is the Lehmer code of its permutation. In the others it is the
/// like code of its signed permutation. Each further rank takes about twelve times the time and six
/// times the memory. B₁₂ and D₁₂ fit the default memory limit. A job that cannot fit is refused
/// at once.
///
/// # Examples
/// ```
/// use ungar_families::CoxeterWeakOrder;
/// use ungar_game::{Limits, Table};
///
/// let table = Table::new(CoxeterWeakOrder::new("D4".parse()?)?, &Limits::new())?;
/// assert_eq!(table.census().to_string(), "26 Eeta wins among 192 elements");
/// table.verify(100, 1)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Tabulate for CoxeterWeakOrder {
    fn words(&self) -> Result<Words<'_, CoxeterElement>, Error> {
        self.model().map(|_| Words::new(self, None))
    }
}

impl Tabulate for &CoxeterWeakOrder {
    fn words(&self) -> Result<Words<'_, CoxeterElement>, Error> {
        CoxeterWeakOrder::words(self)
    }
}

impl Encoding for CoxeterWeakOrder {
    type Element = CoxeterElement;

    fn alphabets(&self, limits: &Limits) -> Result<Vec<u32>, Error> {
        match self.model()? {
            Model::Permutations(weak) => weak.alphabets(limits),
            Model::Signed(signed) => Ok(signed.alphabets()),
        }
    }

    /// `coxeter`, then the name of the type.
    fn identity(&self, _: &Limits) -> Result<Vec<u8>, Error> {
        self.model()?;
        Ok(format!("coxeter{}", self.coxeter_type()).into_bytes())
    }

    fn encode(&self, x: &CoxeterElement, word: &mut [u32]) {
        let generators = 1..=self.group.rank();
        match self.model() {
            _ if !x.word().iter().all(|s| generators.contains(s)) => {}
            Ok(Model::Permutations(weak)) => weak.encode(&permutation(&weak, x), word),
            Ok(Model::Signed(signed)) => signed.encode(x.word(), word),
            Err(_) => {}
        }
    }

    fn decode(&self, word: &[u32]) -> CoxeterElement {
        let generators = match self.model() {
            Ok(Model::Permutations(weak)) => reduced_word(&weak.decode(word)),
            Ok(Model::Signed(signed)) => signed.decode(word),
            Err(_) => Vec::new(),
        };
        self.spell(&self.group.product(&generators))
    }

    fn rules(&self) -> WordRules {
        match self.model() {
            Ok(Model::Signed(signed)) => signed.word_rules(),
            _ => WeakOrder::new(0).rules(),
        }
    }

    fn moves(
        &self,
        top: Option<&CoxeterElement>,
        limits: &Limits,
    ) -> Result<Option<Box<dyn WordMoves>>, Error> {
        match (self.model()?, top) {
            (Model::Permutations(weak), _) => {
                weak.moves(top.map(|top| permutation(&weak, top)).as_ref(), limits)
            }
            (Model::Signed(Signed { rank, is_type_d }), None) => {
                let kind = if is_type_d { Type::D } else { Type::B };
                Ok(Some(Box::new(CodeMoves::whole(kind, rank as usize))))
            }
            (Model::Signed(_), Some(_)) => Ok(None),
        }
    }

    fn tabulate(
        &self,
        top: Option<&CoxeterElement>,
        checkpoint: Option<&Path>,
        limits: &Limits,
    ) -> Result<Tabulation, Error> {
        match (self.model()?, top) {
            (Model::Permutations(weak), _) => {
                let top = top.map(|top| permutation(&weak, top));
                weak.tabulate(top.as_ref(), checkpoint, limits)
            }
            (Model::Signed(signed), None) => {
                let wins = signed.wins(checkpoint, limits)?;
                let [elements, eeta] = wins.diagrams(&signed.alphabets(), limits)?;
                Ok(Tabulation::new(elements, eeta))
            }
            (Model::Signed(_), Some(_)) if checkpoint.is_some() => Err(Error::NoCheckpoint),
            (Model::Signed(_), Some(top)) => Tabulation::by_listing(self, top, limits),
        }
    }
}
