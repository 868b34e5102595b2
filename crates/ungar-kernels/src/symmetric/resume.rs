//! What a checkpoint of Sₙ holds: the nodes in the order in which they were made, and the answers to
//! the prefixes. All else is a cache, and fills again.

use ungar_symbolic::Limits;

use super::bits::{LEAF, MAX_LETTERS, WORD, Word};
use super::node::Node;
use super::prefixes::Prefixes;
use super::stop::Stop;
use super::store::CodeStore;
use crate::error::Error;
use crate::journal::{Checkpoint, Journal, NONSENSE};

/// The kind of the entries that pair prefixes with answers. That of nodes is their letters.
const ANSWERS: u32 = 1;

/// Keeps a checkpoint up to date.
pub(super) struct Recorder<'a> {
    pub(super) journal: Journal<'a>,
    /// How many nodes of each length it has, and which answers.
    widths: [usize; MAX_LETTERS + 1],
    answers: Vec<Option<Node>>,
}

impl<'a> Recorder<'a> {
    /// Opens `checkpoint`, and puts what it holds into a new `store` and new `prefixes`.
    pub(super) fn resume(
        checkpoint: &Checkpoint<'a>,
        store: &CodeStore,
        prefixes: &mut Prefixes,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let journal = checkpoint.open(&mut |kind, numbers| {
            limits.check(store.bytes())?;
            match replay(kind, numbers, store, prefixes) {
                Ok(true) => Ok(()),
                Ok(false) => Err(NONSENSE.at(checkpoint.path)),
                Err(stop) => Err(stop.into_error(limits)),
            }
        })?;
        Ok(Self {
            journal,
            widths: widths(store),
            answers: prefixes.answers.clone(),
        })
    }

    /// Brings the checkpoint up to these `answers`. Other threads may go on making nodes.
    pub(super) fn update(
        &mut self,
        store: &CodeStore,
        answers: Vec<Option<Node>>,
    ) -> Result<(), Error> {
        let widths = widths(store);
        for (letters, (&old, &new)) in self.widths.iter().zip(&widths).enumerate() {
            for node in old..new {
                let mut record = |numbers: &[u32]| self.journal.record(letters as u32, numbers);
                match letters {
                    WORD => {
                        record(&[0, 32, 64, 96].map(|i| (store.members()[node].bits() >> i) as u32))
                    }
                    LEAF => record(&store.leaves()[node].children),
                    _ => record(store.layer(letters).children(node as Node)),
                }
            }
        }
        for (prefix, (old, new)) in (0..).zip(self.answers.iter().zip(&answers)) {
            if let (None, &Some(answer)) = (old, new) {
                self.journal.record(ANSWERS, &[prefix, answer]);
            }
        }
        (self.widths, self.answers) = (widths, answers);
        self.journal.update()
    }
}

/// Counts the nodes of each length. The longest are counted first, so their children are counted too.
fn widths(store: &CodeStore) -> [usize; MAX_LETTERS + 1] {
    let mut widths = [0; MAX_LETTERS + 1];
    for letters in (WORD..=store.letters()).rev() {
        widths[letters] = store.width(letters);
    }
    widths
}

/// Takes in an entry, or returns `false` if it makes no sense.
fn replay(
    kind: u32,
    numbers: &[u32],
    store: &CodeStore,
    prefixes: &mut Prefixes,
) -> Result<bool, Stop> {
    let letters = kind as usize;
    let size = match letters {
        _ if kind == ANSWERS => 2,
        WORD => 4,
        LEAF.. if letters <= store.letters() => letters,
        _ => return Ok(false),
    };
    let exists = |letters: usize, node: Node| (node as usize) < store.width(letters);
    for item in numbers.chunks_exact(size) {
        if kind == ANSWERS {
            let is_node = exists(prefixes.letters_left(), item[1]);
            match prefixes.answers.get_mut(item[0] as usize) {
                Some(answer @ None) if is_node => *answer = Some(item[1]),
                _ => return Ok(false),
            }
        } else if letters == WORD {
            let members = Word::new(
                item.iter()
                    .rfold(0, |all, &one| all << 32 | u128::from(one)),
            );
            if members & Word::ALL != members {
                return Ok(false);
            }
            store.add_word(members)?;
        } else if item
            .iter()
            .max()
            .is_some_and(|&last| exists(letters - 1, last))
        {
            store.add(item)?;
        } else {
            return Ok(false);
        }
    }
    Ok(numbers.len().is_multiple_of(size))
}
