//! The weak orders of types A to D as lattices that a [`Table`](ungar_game::Table) can hold.

use std::path::Path;

use ungar_game::{
    DiagramJob, Error, Limits, Outcome, SolvedBelow, Tabulate, Tabulation, WordMoves, WordRules,
};
use ungar_lattice::Poset;
use ungar_symbolic::Diagram;

use super::element::CoxeterElement;
use super::lattice::CoxeterWeakOrder;
use super::signed::Signed;
use crate::permutations::code_moves::{CodeMoves, Type};
use crate::permutations::permutation::Permutation;
use crate::permutations::weak::diagram::general::Wins;
use crate::permutations::weak::interval;
use crate::permutations::weak::lattice::WeakOrder;
use crate::permutations::weak::tabulate::tabulate_by_reference;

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
            'A' => Ok(Model::Permutations(WeakOrder::new(rank as usize + 1))),
            'B' | 'C' | 'D' => Ok(Model::Signed(Signed { rank, is_type_d })),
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
                Model::Signed(signed) => signed.wins(None, limits),
            };
            Ok(Box::new(Solved(lattice, wins?)))
        }))
    }
}

fn tabulation(
    signed: Signed,
    checkpoint: Option<&Path>,
    limits: &Limits,
) -> Result<Tabulation, Error> {
    let [elements, eeta] =
        (signed.wins(checkpoint, limits)?).diagrams(&signed.alphabets(), limits)?;
    Ok(Tabulation::new(elements, eeta))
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
/// times the memory. B₁₁ and D₁₂ fit the default memory limit, and B₁₂ needs 4.2 GiB. A job that
/// cannot fit is refused at once.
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

    /// The rule of type A. The others are in [`word_rules`](Self::word_rules).
    fn descent_step(all: &Diagram, layer: usize, state: u32, digit: u32) -> (u32, u32) {
        WeakOrder::descent_step(all, layer, state, digit)
    }

    fn word_rules(&self) -> WordRules {
        match self.model() {
            Ok(Model::Permutations(weak)) => weak.word_rules(),
            Ok(Model::Signed(signed)) => signed.word_rules(),
            Err(_) => WordRules::default(),
        }
    }

    /// Outside type A a principal ideal has none, since its table was made by listing it.
    fn word_moves(
        &self,
        top: Option<&CoxeterElement>,
        limits: &Limits,
    ) -> Result<Option<Box<dyn WordMoves>>, Error> {
        top.map(|top| self.check(top)).transpose()?;
        match (self.model()?, top) {
            (Model::Permutations(weak), _) => {
                weak.word_moves(top.map(|top| permutation(&weak, top)).as_ref(), limits)
            }
            (Model::Signed(Signed { rank, is_type_d }), None) => {
                let kind = if is_type_d { Type::D } else { Type::B };
                Ok(Some(Box::new(CodeMoves::whole(kind, rank as usize))))
            }
            (Model::Signed(_), Some(_)) => Ok(None),
        }
    }

    fn tabulate(&self, limits: &Limits) -> Result<Tabulation, Error> {
        match self.model()? {
            Model::Permutations(weak) => weak.tabulate(limits),
            Model::Signed(signed) => tabulation(signed, None, limits),
        }
    }

    fn tabulate_with_checkpoint(
        &self,
        top: Option<&CoxeterElement>,
        checkpoint: &Path,
        limits: &Limits,
    ) -> Result<Tabulation, Error> {
        top.map(|top| self.check(top)).transpose()?;
        match (self.model(), top) {
            (Ok(Model::Permutations(weak)), _) => {
                let top = top.map(|top| permutation(&weak, top));
                weak.tabulate_with_checkpoint(top.as_ref(), checkpoint, limits)
            }
            (Ok(Model::Signed(signed)), None) => tabulation(signed, Some(checkpoint), limits),
            _ => Err(Error::NoCheckpoint),
        }
    }

    /// Outside type A the elements are listed.
    fn tabulate_below(&self, top: &CoxeterElement, limits: &Limits) -> Result<Tabulation, Error> {
        self.check(top)?;
        match self.model()? {
            Model::Permutations(weak) => weak.tabulate_below(&permutation(&weak, top), limits),
            Model::Signed(_) => Tabulation::by_listing(self, top, limits),
        }
    }
}

tabulate_by_reference!(CoxeterWeakOrder);
