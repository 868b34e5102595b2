//! Factoring 64-bit integers.

use num_integer::Integer;

/// The Miller–Rabin test with these bases is exact below 2⁶⁴.
const SMALL_PRIMES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

/// Returns the distinct primes that divide `n` ≥ 1, in rising order.
pub(super) fn prime_factors(n: u64) -> Vec<u64> {
    let (mut primes, mut pending) = (Vec::new(), vec![n]);
    while let Some(n) = pending.pop() {
        match proper_factor(n) {
            Some(factor) => pending.extend([factor, n / factor]),
            None if n > 1 => primes.push(n),
            None => {}
        }
    }
    primes.sort_unstable();
    primes.dedup();
    primes
}

fn proper_factor(n: u64) -> Option<u64> {
    if let Some(p) = SMALL_PRIMES.into_iter().find(|&p| n.is_multiple_of(p)) {
        return (p < n).then_some(p);
    }
    if n == 1
        || SMALL_PRIMES
            .into_iter()
            .all(|base| is_strong_probable_prime(n, base))
    {
        return None;
    }
    (1..).find_map(|increment| pollard_rho(n, increment))
}

/// Returns ab + c modulo n.
fn multiply_add(a: u64, b: u64, c: u64, n: u64) -> u64 {
    ((u128::from(a) * u128::from(b) + u128::from(c)) % u128::from(n)) as u64
}

fn is_strong_probable_prime(n: u64, base: u64) -> bool {
    let twos = (n - 1).trailing_zeros();
    let odd = (n - 1) >> twos;
    let square = |x| multiply_add(x, x, 0, n);
    let power = (0..=odd.ilog2()).rev().fold(1, |power, bit| {
        let factor = if odd >> bit & 1 == 1 { base } else { 1 };
        multiply_add(square(power), factor, 0, n)
    });
    let squares = std::iter::successors(Some(power), |&x| Some(square(x)));
    power == 1 || squares.take(twos as usize).any(|x| x == n - 1)
}

fn pollard_rho(n: u64, increment: u64) -> Option<u64> {
    let step = |x| multiply_add(x, x, increment, n);
    let (mut slow, mut fast) = (2, 2);
    loop {
        (slow, fast) = (step(slow), step(step(fast)));
        let factor = slow.abs_diff(fast).gcd(&n);
        if factor > 1 {
            return (factor < n).then_some(factor);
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
            let primes = (2..=n).filter(|&p| n.is_multiple_of(p) && is_prime(p));
            assert_eq!(prime_factors(n), primes.collect::<Vec<_>>());
        }
    }

    #[test]
    fn hard_numbers_are_factored() {
        let (p, q) = (4_294_967_279, 4_294_967_291);
        assert_eq!(prime_factors(p * q), [p, q]);
        assert_eq!(prime_factors(q * q), [q]);
        assert_eq!(prime_factors(u64::MAX - 58), [u64::MAX - 58]);
        // This one passes the test for every base up to 31.
        assert_eq!(
            prime_factors(3_825_123_056_546_413_051),
            [149_491, 747_451, 34_233_211]
        );
    }
}
