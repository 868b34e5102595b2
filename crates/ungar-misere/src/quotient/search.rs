//! Finding the table of a quotient, one test at a time.
//!
//! This is Angluin's way of learning an automaton, with Rivest and Schapire's use of a
//! counterexample. Any two classes differ beside some test, so their number is always a lower
//! bound on the order of the quotient.

use hashbrown::HashMap;

use super::table::{Class, Table, Word};
use super::verify::find_suspects;
use crate::form::Id;
use crate::forms::summands::Summands;
use crate::{Error, Outcome, Store};

/// The outcomes of a sum beside each test. The first test is the empty sum.
type Signature = Vec<Outcome>;

/// Returns the proved table, or `None` once there are more than `max_order` classes.
pub(super) fn find_table(
    store: &mut Store,
    generators: &[Id],
    max_order: usize,
) -> Result<Option<Table>, Error> {
    let mut search = Search {
        store,
        generators,
        tests: vec![Word::new()],
        rows: vec![Row::new(Word::new(), generators.len())],
    };
    while let Some(table) = search.suggest_table(max_order)? {
        let mut suspects = search.order_dependence(&table);
        if suspects.is_empty() {
            suspects = find_suspects(search.store, generators, &table)?;
        }
        if suspects.is_empty() {
            return Ok(Some(table.breadth_first()));
        }
        search.add_test(&table, &suspects)?;
    }
    Ok(None)
}

/// What has been played out for one class.
struct Row {
    word: Word,
    signature: Signature,
    /// The signature of the word with each generator added.
    successors: Vec<Signature>,
}

impl Row {
    fn new(word: Word, generators: usize) -> Self {
        Self {
            word,
            signature: Vec::new(),
            successors: vec![Vec::new(); generators],
        }
    }
}

struct Search<'a> {
    store: &'a mut Store,
    generators: &'a [Id],
    tests: Vec<Word>,
    rows: Vec<Row>,
}

impl Search<'_> {
    /// Plays out the sum of all the `words`.
    fn play(&mut self, words: &[&[usize]]) -> Result<Outcome, Error> {
        let sum = self.summands(words);
        self.store.play(&sum)
    }

    fn summands(&self, words: &[&[usize]]) -> Summands {
        let letters = words.iter().copied().flatten();
        letters.map(|&place| self.generators[place]).collect()
    }

    /// Extends the signatures of a class and its successors to the latest tests.
    fn update(&mut self, class: usize) -> Result<(), Error> {
        let member = self.summands(&[&self.rows[class].word]);
        for test in self.rows[class].signature.len()..self.tests.len() {
            let sum = member.plus(&self.summands(&[&self.tests[test]]));
            let row = &mut self.rows[class];
            row.signature.push(self.store.play(&sum)?);
            for (successor, &generator) in row.successors.iter_mut().zip(self.generators) {
                successor.push(self.store.play(&sum.with(generator))?);
            }
        }
        let signatures = self.rows.len() * (self.generators.len() + 2);
        let bytes = signatures as u64 * (2 * self.tests.len() + size_of::<Signature>()) as u64;
        Ok(self.store.afford(bytes)?)
    }

    /// Adds a class for each new signature, and returns the table that the signatures suggest.
    fn suggest_table(&mut self, max_order: usize) -> Result<Option<Table>, Error> {
        let mut numbers = HashMap::new();
        for class in 0..self.rows.len() {
            self.update(class)?;
            numbers.insert(self.rows[class].signature.clone(), class);
        }
        let mut classes = Vec::new();
        while classes.len() < self.rows.len() {
            if self.rows.len() > max_order {
                return Ok(None);
            }
            let class = classes.len();
            self.update(class)?;
            let word = self.rows[class].word.clone();
            let mut next = Vec::new();
            for generator in 0..self.generators.len() {
                let unused = self.rows.len();
                let signature = &self.rows[class].successors[generator];
                let target = *numbers.entry_ref(signature).or_insert(unused);
                if target == unused {
                    let longer = [&word[..], &[generator]].concat();
                    self.rows.push(Row::new(longer, self.generators.len()));
                }
                next.push(target);
            }
            classes.push(Class {
                word,
                outcome: self.rows[class].signature[0],
                next,
            });
        }
        Ok(Some(Table { classes }))
    }

    /// If the order of two generators matters in the table, returns suspects as
    /// [`find_suspects`] does. Otherwise returns none.
    fn order_dependence(&self, table: &Table) -> Vec<Word> {
        let pairs = (0..self.generators.len()).flat_map(|g| (0..g).map(move |h| [[g, h], [h, g]]));
        for orders in pairs {
            for (class, row) in self.rows.iter().enumerate() {
                let [one, other] = orders.map(|order| table.walk(class, &order));
                if one == other {
                    continue;
                }
                // A test tells the two classes apart. Either the table errs on a class beside that
                // test, or it gives two outcomes to one sum.
                let outcomes = (self.rows[one].signature.iter()).zip(&self.rows[other].signature);
                let test = &self.tests[outcomes.take_while(|(a, b)| a == b).count()];
                let sums = (orders.iter()).map(|order| [&row.word[..], order, test].concat());
                let members = [one, other].map(|end| [&self.rows[end].word[..], test].concat());
                return sums.chain(members).collect();
            }
        }
        Vec::new()
    }

    /// Adds a test that splits a class, given that the table errs on one of the `suspects`.
    fn add_test(&mut self, table: &Table, suspects: &[Word]) -> Result<(), Error> {
        for word in suspects {
            let truth = self.play(&[word])?;
            if truth == table.classes[table.walk(0, word)].outcome {
                continue;
            }
            // Replace ever more of the word by the member of its class. At some step the outcome
            // changes, so the rest of the word separates two sums that the table identifies.
            let mut class = 0;
            for (index, &generator) in word.iter().enumerate() {
                class = table.step(class, generator);
                let rest = &word[index + 1..];
                if self.play(&[&table.classes[class].word, rest])? != truth {
                    self.tests.push(rest.to_vec());
                    return Ok(());
                }
            }
        }
        unreachable!("a table that fails its check gives some suspect the wrong outcome")
    }
}
