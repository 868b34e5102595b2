//! Plain search of one position by a typed `Solver`, to time beside `ungar solve … --search`.
//!
//! The arguments are a family, its size and a position: `weak 4 2413`, `chain 9 8` or `young 0 5,3`.

use std::error::Error;
use std::fmt::Display;

use ungar_families::{Chain, Tamari, WeakOrder, Young};
use ungar_game::{Solver, Theory};

fn search<L: Theory<Element: Display>>(lattice: L, x: L::Element) -> Result<(), Box<dyn Error>> {
    let solution = Solver::for_lattice(lattice).without_shortcuts().solve(&x)?;
    println!("{solution}");
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Vec::from_iter(std::env::args().skip(1));
    match Vec::from_iter(args.iter().map(String::as_str))[..] {
        ["weak", n, x] => search(WeakOrder::new(n.parse()?), x.parse()?),
        ["tamari", n, x] => search(Tamari::new(n.parse()?), x.parse()?),
        ["chain", n, x] => search(Chain::new(n.parse()?)?, x.parse()?),
        ["young", _, x] => search(Young, x.parse()?),
        _ => Err("give weak, tamari, chain or young, a size and a position".into()),
    }
}
