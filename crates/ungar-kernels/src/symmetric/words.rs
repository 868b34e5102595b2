//! Hash-consed sets of five-letter codes. Few distinct ones occur, so a record of the memo stores a
//! 32-bit number in place of a 128-bit [`Word`].

use super::bits::Word;
use super::index::LossyIndex;
use crate::atomics::{AppendOnly, Full};
use crate::hash::hash;

/// Words by number. Number 0 is the empty word.
pub(super) struct UniqueWords {
    words: AppendOnly<Word>,
    index: LossyIndex,
}

impl UniqueWords {
    pub(super) fn new(room: usize, index_slots: usize) -> Result<Self, Full> {
        Ok(Self {
            words: AppendOnly::new(&[Word::NONE], room)?,
            index: LossyIndex::new(index_slots, room)?,
        })
    }

    pub(super) fn bytes(&self) -> u64 {
        self.words.bytes() + self.index.bytes()
    }

    #[inline]
    pub(super) fn by_number(&self) -> &[Word] {
        self.words.items()
    }

    /// Appends the number of each of `words` to `numbers`.
    pub(super) fn number(&self, words: &[Word], numbers: &mut Vec<u32>) -> Result<(), Full> {
        let hash = |word: Word| hash(0, [word.bits()]);
        for &word in words {
            self.index.prefetch(hash(word));
        }
        for &word in words {
            let same = |number| self.by_number()[number as usize] == word;
            let known = match word {
                Word::NONE => Some(0),
                _ => self.index.find(hash(word), same),
            };
            numbers.push(match known {
                Some(number) => number,
                None => {
                    let number = self.words.append(&[word])? as u32;
                    self.index.insert(hash(word), number);
                    number
                }
            });
        }
        Ok(())
    }
}
