//! Counts the Eeta wins in Sₙ with one bit for each permutation: the fastest method that we know
//! among those that visit them all. It uses none of our crates, so it also checks the diagram.
//!
//! A permutation's bit is at its Lehmer code, read as a number. Moves lower that number, so a code
//! that is unmarked when its turn comes is an Eeta win. It then marks all that can move to it.

use std::process::ExitCode;

struct Sieve {
    /// The value of a 1 at each digit.
    places: Vec<u64>,
    atniss: Vec<u64>,
}

impl Sieve {
    /// Marks each code that comes from `number` by reversing disjoint rising runs of `code`, none
    /// of which starts before `from`.
    fn mark(&mut self, code: &[u64], from: usize, number: u64) {
        self.atniss[(number / 64) as usize] |= 1 << (number % 64);
        for start in from..code.len() {
            let rises = code[start..]
                .windows(2)
                .take_while(|pair| pair[0] <= pair[1]);
            for end in (start + 1..).take(rises.count()) {
                // The letter at i now stands before the end − i smaller letters of its run.
                let reversed = (start..=end).fold(number, |number, i| {
                    let digit = code[start + end - i] + (end - i) as u64;
                    number + digit * self.places[i] - code[i] * self.places[i]
                });
                self.mark(code, end + 1, reversed);
            }
        }
    }
}

fn eeta_wins(n: u64) -> u64 {
    let factorial = |k: u64| (1..=k).product::<u64>();
    let mut sieve = Sieve {
        places: (0..n).rev().map(factorial).collect(),
        atniss: vec![0; factorial(n).div_ceil(64) as usize],
    };
    let (mut code, mut count) = (vec![0; n as usize], 0);
    for number in 0..factorial(n) {
        if sieve.atniss[(number / 64) as usize] >> (number % 64) & 1 == 0 {
            let mut rest = number;
            for (digit, place) in code.iter_mut().zip(&sieve.places) {
                (*digit, rest) = (rest / place, rest % place);
            }
            sieve.mark(&code, 0, number);
            count += 1;
        }
    }
    count
}

fn main() -> ExitCode {
    let Some(Ok(n @ 1..=14)) = std::env::args().nth(1).map(|n| n.parse()) else {
        eprintln!("usage: sieve N, for N from 1 to 14");
        return ExitCode::from(2);
    };
    println!("{}", eeta_wins(n));
    ExitCode::SUCCESS
}
