//! Young's lattice, rank by rank.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};
use ungar_limits::{Limits, Meter};

use crate::{Error, size};

/// Counts the partitions of 0, 1, …, `last_n` that are Eeta wins.
///
/// By Theorem 1.5 these are the partitions in which no part both occurs an odd number of times
/// and exceeds the next smaller part (or 0) by an odd amount. Call that amount its *gap*.
/// Parts are added in rising order.
pub(crate) fn eeta_wins_by_rank(last_n: usize, limits: &Limits) -> Result<Vec<BigUint>, Error> {
    let len = last_n + 1;
    // The wins so far by size, split by the parity of their largest part.
    let mut even = vec![BigUint::ZERO; len];
    let mut odd = even.clone();
    even[0] = BigUint::one();
    let mut before_pairs = BigUint::ZERO;
    for part in 1..len {
        let widest = even[last_n].bits().max(odd[last_n].bits());
        limits.report(size::terms(part, last_n));
        limits.check(2 * len as u64 * size::bytes(widest))?;
        let (same, other) = match part % 2 {
            0 => (&mut even, &odd),
            _ => (&mut odd, &even),
        };
        // After an even gap, any number of copies of the new part will do.
        for size in part..len {
            let (smaller, larger) = same.split_at_mut(size);
            larger[0] += &smaller[size - part];
        }
        // After an odd gap, they come in pairs.
        let pair = 2 * part;
        for least in pair..len.min(2 * pair) {
            before_pairs.set_zero();
            for size in (least..len).step_by(pair) {
                before_pairs += &other[size - pair];
                same[size] += &before_pairs;
            }
        }
    }
    Ok(even.into_iter().zip(odd).map(|(a, b)| a + b).collect())
}

/// Counts the partitions of 0, 1, …, `last_n`, by Euler's pentagonal number theorem.
pub(crate) fn partitions_by_rank(last_n: usize, limits: &Limits) -> Result<Vec<BigInt>, Error> {
    let mut counts = vec![BigInt::one()];
    let mut meter = Meter::new(limits);
    for n in 1..=last_n {
        meter.check_in(size::terms(n, last_n))?;
        let pentagonal = (1..).flat_map(|k| [k * (3 * k - 1) / 2, k * (3 * k + 1) / 2]);
        let mut count = BigInt::ZERO;
        for (index, step) in pentagonal.take_while(|&step| step <= n).enumerate() {
            if index % 4 < 2 {
                count += &counts[n - step];
            } else {
                count -= &counts[n - step];
            }
        }
        meter.charge(size::bytes(count.bits()));
        counts.push(count);
    }
    Ok(counts)
}
