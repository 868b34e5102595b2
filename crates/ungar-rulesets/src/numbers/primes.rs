//! Divisors and counts of primes, for any `u64`.

use ungar_game::{LimitError, Limits};
use ungar_internal::prime_powers;

/// Returns the divisors of `n`, in rising order. 0 is given none.
pub(crate) fn divisors(n: u64) -> Vec<u64> {
    let mut divisors = Vec::from_iter((n > 0).then_some(1));
    for (prime, exponent) in prime_powers(n) {
        for index in 0..divisors.len() * exponent as usize {
            divisors.push(divisors[index] * prime);
        }
    }
    divisors.sort_unstable();
    divisors
}

pub(super) fn totient(n: u64) -> u64 {
    (prime_powers(n).iter()).fold(n, |count, (prime, _)| count - count / prime)
}

/// Counts the primes up to `n` ≥ 1 by a sieve on the values ⌊n/i⌋, in time n^(3/4) and space √n.
pub(super) fn prime_count(n: u64, limits: &Limits) -> Result<u64, LimitError> {
    let root = n.isqrt();
    let bytes = 2 * (root + 1) * size_of::<u64>() as u64;
    limits.check(bytes)?;
    // How many numbers from 2 to v have survived the sieve, for v = i and for v = ⌊n/i⌋.
    let mut small: Vec<u64> = (0..=root).map(|i| i.saturating_sub(1)).collect();
    let mut large: Vec<u64> = (0..=root).map(|i| n / i.max(1) - 1).collect();
    for prime in 2..=root {
        let below = small[prime as usize - 1];
        if small[prime as usize] == below {
            continue;
        }
        limits.check(bytes)?;
        for i in 1..=root.min(n / (prime * prime)) {
            let survivors = match large.get((i * prime) as usize) {
                Some(&count) => count,
                None => small[(n / (i * prime)) as usize],
            };
            large[i as usize] -= survivors - below;
        }
        for v in (prime * prime..=root).rev() {
            small[v as usize] -= small[(v / prime) as usize] - below;
        }
    }
    Ok(large[1])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn factors_and_counts_agree_with_trial_division() {
        let mut primes = 0;
        for n in 1..6000u64 {
            let by_trial: Vec<u64> = (1..=n).filter(|d| n % d == 0).collect();
            assert_eq!(divisors(n), by_trial);
            primes += u64::from(by_trial.len() == 2);
            assert_eq!(prime_count(n, &Limits::new()), Ok(primes));
        }
    }

    #[test]
    fn primes_are_counted_to_a_billion() {
        assert_eq!(prime_count(1_000_000_000, &Limits::new()), Ok(50_847_534));
    }
}
