//! Drawing words that have one value of a statistic.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use num_bigint::BigUint;
use ungar_limits::{Limits, Meter};

use crate::sample::{descend, uniform_below};
use crate::{Diagram, Error};

// These two bounds choose the method, and so the stream: no release may change them.
/// Up to this many words are drawn by [`random_ranks`].
const FEW: u32 = 1 << 20;
/// More are drawn from all the words, by rejection, if at least one in 2 to this power is kept.
const RARITY: u32 = 30;

/// Returns an endless stream of uniform numbers below `len`, or none if that is 0. It depends only
/// on `len` and the seed, on every platform and in every release. The bias is below `len` / 2⁶⁴.
///
/// ```
/// assert!(ungar_symbolic::random_ranks(6, 2024).take(100).all(|rank| rank < 6));
/// ```
pub fn random_ranks(len: u32, seed: u64) -> impl Iterator<Item = u32> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut scaled = move || u64::from(random.next_u32()) * u64::from(len);
    // The whole part of len × a random fraction. The fraction gets 32 more bits if they can matter.
    std::iter::from_fn(move || {
        let mut product = scaled();
        if product as u32 > len.wrapping_neg() {
            product += scaled() >> 32;
        }
        (len > 0).then_some((product >> 32) as u32)
    })
}

impl Diagram {
    /// Returns an endless stream of independent, uniform words on which a
    /// [statistic](Self#statistics) has this value; none if there is no such word.
    ///
    /// As for [`sample`](Self::sample), the stream is the same in every release. Preparing it
    /// costs a [`distribution`](Self::distribution) and a listing's first pass; no word is listed.
    /// Where more than 2²⁰ words qualify and they are more than 2⁻³⁰ of all, the others are drawn
    /// and passed over. The stream then ends early if the deadline passes or the job is cancelled.
    ///
    /// # Errors
    /// [`Error::Limit`] or [`Error::TooLarge`].
    pub fn sample_with<'a>(
        &'a self,
        statistic: impl Fn(usize, u32, u32) -> (u32, u32) + Send + Sync + 'a,
        value: u32,
        seed: u64,
        limits: &Limits,
    ) -> Result<impl Iterator<Item = Vec<u32>> + 'a, Error> {
        self.sample_with_boxed(Box::new(statistic), value, seed, limits)
    }

    fn sample_with_boxed<'a>(
        &'a self,
        statistic: crate::words::BoxedStatistic<'a>,
        value: u32,
        seed: u64,
        limits: &Limits,
    ) -> Result<Box<dyn Iterator<Item = Vec<u32>> + 'a>, Error> {
        let counts = self.distribution(&*statistic, limits)?;
        let Some(count) = counts
            .get(value as usize)
            .filter(|&count| *count != BigUint::ZERO)
        else {
            return Ok(Box::new(std::iter::empty()));
        };
        let few = u32::try_from(count).ok().filter(|&count| count <= FEW);
        if few.is_none() && count << RARITY >= counts.iter().sum() {
            let has_value = move |word: &Vec<u32>| {
                let step = |(state, total): (u32, u32), (layer, &letter): (usize, &u32)| {
                    let (state, gain) = statistic(layer, state, letter);
                    (state, total + gain)
                };
                word.iter().enumerate().fold((0, 0), step).1 == value
            };
            let (words, limits) = (self.sample(seed, limits)?, limits.clone());
            return Ok(Box::new(
                words
                    .take_while(move |_| limits.check(0).is_ok())
                    .filter(has_value),
            ));
        }
        let limits = limits.reserving(self.memory());
        let wanted = self
            .words_with_boxed(statistic, value, &limits)?
            .into_diagram(&limits)?;
        let word_at = wanted.into_unranking(&limits)?;
        Ok(match few {
            Some(len) => Box::new(random_ranks(len, seed).map(move |rank| word_at(rank.into()))),
            None => {
                let (count, mut random) = (count.clone(), ChaCha8Rng::seed_from_u64(seed));
                Box::new(std::iter::repeat_with(move || {
                    word_at(uniform_below(&count, &mut random))
                }))
            }
        })
    }

    /// Returns a function from a place in lexicographic order to the word there.
    fn into_unranking(
        self,
        limits: &Limits,
    ) -> Result<impl Fn(BigUint) -> Vec<u32> + use<>, Error> {
        let mut meter = Meter::holding(limits, self.memory());
        // For each layer but the first, from the end back, how many endings each node has.
        let mut counts = vec![vec![BigUint::from(1u8)]];
        for layer in self.layers.iter().skip(1).rev() {
            let below = &counts[counts.len() - 1];
            let bits = below.iter().map(BigUint::bits).max().unwrap_or(0);
            meter.hold(layer.width() as u64 * (64 + bits / 8))?;
            let endings = |node| {
                layer
                    .branches(node)
                    .map(|(_, child)| &below[child as usize])
                    .sum()
            };
            counts.push((0..layer.width() as u32).map(endings).collect());
        }
        Ok(move |mut rank: BigUint| {
            let mut node = 0;
            let letters = self
                .layers
                .iter()
                .zip(counts.iter().rev())
                .map(|(layer, below)| {
                    let letter;
                    (letter, node) = descend(layer, node, &mut rank, |child| &below[child]);
                    letter
                });
            letters.collect()
        })
    }
}
