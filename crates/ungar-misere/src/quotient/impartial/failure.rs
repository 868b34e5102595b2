//! Proving that a candidate gives the outcome of every sum, or finding the least sum where it fails.
//!
//! By induction on play, it is right everywhere if no P-sum has a move to a P-sum, and every nonempty
//! N-sum has one. Both are finite checks, which take a few steps for each generator and each pair of
//! elements.

use bitvec::bitvec;
use ungar_limits::{LimitError, Meter};

use super::candidate::{Candidate, distinct};
use crate::quotient::table::Word;

/// A sum that is *stuck* beside some context: the two together are called N, and yet no move in the
/// sum makes them P. A sum that is stuck beside nothing is a failure.
///
/// A sum is stuck exactly if each of its generators is stuck beside all the others and the context.
/// So whether a longer sum is stuck depends only on these two elements.
#[derive(Clone, Copy, Default)]
struct Stuck {
    sum: u32,
    context: u32,
    /// The place in the list of the sum without its last generator, and that generator.
    origin: (u32, u32),
}

impl Candidate {
    /// Returns the least sum whose outcome this gets wrong, last generator first.
    pub(super) fn least_failure(
        &self,
        moves: &[Vec<Word>],
        meter: &Meter,
    ) -> Result<Option<Word>, LimitError> {
        let (monoid, order, mut meter) = (&self.monoid, self.monoid.order(), meter.clone());
        meter.hold(5 * (order as u64).pow(2))?;
        let mut products: Vec<Vec<u32>> = vec![(0..order as u32).collect()];
        for &(rest, last) in &monoid.origins[1..] {
            let steps = &monoid.steps[last as usize];
            products.push(
                products[rest as usize]
                    .iter()
                    .map(|&x| steps[x as usize])
                    .collect(),
            );
        }
        // For each generator, the contexts beside which it is stuck; and the least move from P to P.
        let (mut stuck_beside, mut p_to_p) = (Vec::new(), None::<Word>);
        for (generator, options) in moves.iter().enumerate() {
            let options = distinct(options.iter().map(|to| monoid.walk(0, to)));
            meter.hold(order as u64)?;
            meter.work((order * options.len()) as u64)?;
            let is_p = |context: usize| self.is_p[monoid.step(context, generator)];
            let has_move = |context: usize| {
                (options.iter()).any(|&to| self.is_p[products[context][to as usize] as usize])
            };
            if let Some(context) = (0..order).find(|&context| is_p(context) && has_move(context)) {
                let mut word = [monoid.word(context), vec![generator]].concat();
                word.sort_unstable();
                word.reverse();
                p_to_p = p_to_p.into_iter().chain([word]).min();
            }
            stuck_beside.push(Vec::from_iter(
                (0..order).map(|context| !is_p(context) && !has_move(context)),
            ));
        }
        let stuck = self.least_stuck_sum(&products, &stuck_beside, &mut meter)?;
        Ok(stuck.into_iter().chain(p_to_p).min())
    }

    /// Lists the [`Stuck`] pairs in order of their least sums, until one is stuck beside nothing.
    fn least_stuck_sum(
        &self,
        products: &[Vec<u32>],
        stuck_beside: &[Vec<bool>],
        meter: &mut Meter,
    ) -> Result<Option<Word>, LimitError> {
        let order = self.monoid.order();
        let (mut pairs, mut seen) = (Vec::new(), bitvec![0; order * order]);
        for context in (0..order).filter(|&context| !self.is_p[context]) {
            pairs.push(Stuck {
                context: context as u32,
                ..Stuck::default()
            });
            seen.set(context, true);
        }
        let empty_sums = pairs.len();
        for (generator, is_stuck) in stuck_beside.iter().enumerate() {
            let steps = &self.monoid.steps[generator];
            // A smaller sum that is stuck wherever this generator is can stand in for it.
            let is_old =
                |context: usize| !is_stuck[context] || seen[steps[0] as usize * order + context];
            if !is_stuck[0] && (0..order).all(is_old) {
                continue;
            }
            // The generator passes from the context into the sum.
            let mut without = vec![Vec::new(); order];
            (0..order).for_each(|context| without[steps[context] as usize].push(context));
            let mut place = 0;
            while let Some(&Stuck {
                sum: old, context, ..
            }) = pairs.get(place)
            {
                let (sum, contexts) = (steps[old as usize], &without[context as usize]);
                meter.work(1 + contexts.len() as u64)?;
                for &context in contexts {
                    if !is_stuck[products[old as usize][context] as usize] {
                        continue;
                    }
                    if context == 0 {
                        let mut word = vec![generator];
                        while place >= empty_sums {
                            word.push(pairs[place].origin.1 as usize);
                            place = pairs[place].origin.0 as usize;
                        }
                        return Ok(Some(word));
                    }
                    if !seen.replace(sum as usize * order + context, true) {
                        meter.hold(2 * size_of::<Stuck>() as u64)?;
                        let (context, origin) = (context as u32, (place as u32, generator as u32));
                        pairs.push(Stuck {
                            sum,
                            context,
                            origin,
                        });
                    }
                }
                place += 1;
            }
        }
        Ok(None)
    }
}
