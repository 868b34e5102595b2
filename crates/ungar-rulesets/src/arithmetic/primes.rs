//! Factors, divisors and counts of primes, for any `u64`.

use num_integer::gcd;
use ungar_game::{LimitError, Limits};

/// These bases decide the Miller–Rabin test for every number below 2⁶⁴.
const SMALL_PRIMES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

/// Returns the prime factors of `n`, with repeats, in rising order. 0 has none.
pub(crate) fn prime_factors(mut n: u64) -> Vec<u64> {
    let mut factors = Vec::new();
    for prime in SMALL_PRIMES {
        while n > 0 && n.is_multiple_of(prime) {
            factors.push(prime);
            n /= prime;
        }
    }
    let mut pending = Vec::from_iter((n > 1).then_some(n));
    while let Some(n) = pending.pop() {
        if is_prime(n) {
            factors.push(n);
        } else {
            let factor = proper_factor(n);
            pending.extend([factor, n / factor]);
        }
    }
    factors.sort_unstable();
    factors
}

/// Returns each prime factor of `n` with its exponent, in rising order.
pub(crate) fn prime_powers(n: u64) -> Vec<(u64, u32)> {
    let factors = prime_factors(n);
    let runs = factors.chunk_by(u64::eq);
    runs.map(|run| (run[0], run.len() as u32)).collect()
}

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

fn multiply(a: u64, b: u64, modulus: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64
}

/// The Miller–Rabin test, for `n` > 1 without a factor among [`SMALL_PRIMES`].
fn is_prime(n: u64) -> bool {
    let twos = (n - 1).trailing_zeros();
    let odd = (n - 1) >> twos;
    let passes = |base| {
        let mut power = (0..=odd.ilog2()).rev().fold(1, |power, bit| {
            let square = multiply(power, power, n);
            if odd >> bit & 1 == 1 {
                multiply(square, base, n)
            } else {
                square
            }
        });
        power == 1
            || (0..twos).any(|_| {
                let is_minus_one = power == n - 1;
                power = multiply(power, power, n);
                is_minus_one
            })
    };
    n < 41 * 41 || SMALL_PRIMES.into_iter().all(passes)
}

/// Pollard's rho method, for a composite `n`.
fn proper_factor(n: u64) -> u64 {
    let mut offset = 0;
    loop {
        offset += 1;
        let step = |x: u64| ((u128::from(x) * u128::from(x) + offset) % u128::from(n)) as u64;
        let (mut slow, mut fast, mut factor) = (2, 2, 1);
        while factor == 1 {
            (slow, fast) = (step(slow), step(step(fast)));
            factor = gcd(slow.abs_diff(fast), n);
        }
        if factor < n {
            return factor;
        }
    }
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
    fn hard_numbers_are_factored() {
        let prime = 4_294_967_291;
        assert_eq!(prime_factors(prime * prime), [prime, prime]);
        assert_eq!(
            prime_factors(u64::MAX),
            [3, 5, 17, 257, 641, 65_537, 6_700_417]
        );
        assert_eq!(prime_factors(u64::MAX - 58), [u64::MAX - 58]);
        // A strong pseudoprime to the first nine bases.
        assert_eq!(
            prime_factors(3_825_123_056_546_413_051),
            [149_491, 747_451, 34_233_211]
        );
        assert_eq!(prime_count(1_000_000_000, &Limits::new()), Ok(50_847_534));
    }
}
