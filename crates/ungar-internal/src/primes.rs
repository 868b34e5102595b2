//! Testing and factoring any `u64`.

use num_integer::gcd;

/// These bases decide the Miller–Rabin test for every number below 2⁶⁴.
const SMALL_PRIMES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

/// Returns the prime factors of `n`, with repeats, in rising order. 0 has none.
///
/// The result is exact. Pollard's rho method takes about ⁴√n steps.
///
/// ```
/// assert_eq!(ungar_internal::prime_factors(360), [2, 2, 2, 3, 3, 5]);
/// ```
pub fn prime_factors(mut n: u64) -> Vec<u64> {
    let mut factors = Vec::new();
    for prime in SMALL_PRIMES {
        while n > 0 && n.is_multiple_of(prime) {
            factors.push(prime);
            n /= prime;
        }
    }
    let mut pending = Vec::from_iter((n > 1).then_some(n));
    while let Some(n) = pending.pop() {
        if passes_miller_rabin(n) {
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
pub fn prime_powers(n: u64) -> Vec<(u64, u32)> {
    let factors = prime_factors(n);
    let runs = factors.chunk_by(u64::eq);
    runs.map(|run| (run[0], run.len() as u32)).collect()
}

/// Returns whether `n` is prime, exactly.
pub fn is_prime(n: u64) -> bool {
    match SMALL_PRIMES.into_iter().find(|&p| n.is_multiple_of(p)) {
        Some(prime) => n == prime,
        None => n > 1 && passes_miller_rabin(n),
    }
}

fn multiply(a: u64, b: u64, modulus: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64
}

/// The Miller–Rabin test, for `n` > 1 without a factor among [`SMALL_PRIMES`].
fn passes_miller_rabin(n: u64) -> bool {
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
    use super::prime_factors;

    #[test]
    fn small_numbers_agree_with_trial_division() {
        let is_prime = |p: u64| (2..=p.isqrt()).all(|d| !p.is_multiple_of(d));
        for n in 1..5000u64 {
            let mut factors = prime_factors(n);
            assert_eq!(factors.iter().product::<u64>(), n);
            assert_eq!(super::is_prime(n), factors.len() == 1);
            factors.dedup();
            let primes = (2..=n).filter(|&p| n.is_multiple_of(p) && is_prime(p));
            assert_eq!(factors, primes.collect::<Vec<_>>());
        }
    }

    #[test]
    fn hard_numbers_are_factored() {
        let (p, q) = (4_294_967_279, 4_294_967_291);
        assert_eq!(prime_factors(p * q), [p, q]);
        assert_eq!(prime_factors(q * q), [q, q]);
        assert_eq!(
            prime_factors(u64::MAX),
            [3, 5, 17, 257, 641, 65_537, 6_700_417]
        );
        assert_eq!(prime_factors(u64::MAX - 58), [u64::MAX - 58]);
        // This one passes the test for every base up to 31.
        assert_eq!(
            prime_factors(3_825_123_056_546_413_051),
            [149_491, 747_451, 34_233_211]
        );
    }
}
