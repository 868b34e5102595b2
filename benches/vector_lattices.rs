//! Lattices as a user would write them, with vectors for elements and nothing but the basic traits.
//!
//!     vector_lattices tamari|weak|box|set-partitions census|grundy

use std::ops::ControlFlow::{self, Continue};

use ungar_game::{Solver, Theory};
use ungar_lattice::{Finite, MeetSemilattice, Poset};

type Word = Vec<u8>;

struct Own {
    top: Word,
    bottom: Word,
    covers: fn(&Word) -> Vec<Word>,
    meet: fn(&Word, &Word) -> Word,
}

impl Poset for Own {
    type Element = Word;

    fn contains(&self, x: &Word) -> bool {
        x.len() == self.top.len()
    }

    fn leq(&self, x: &Word, y: &Word) -> bool {
        self.meet(x, y) == *x
    }

    fn for_each_lower_cover<B>(
        &self,
        x: &Word,
        mut visit: impl FnMut(&Word) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        for y in (self.covers)(x) {
            visit(&y)?;
        }
        Continue(())
    }
}

impl MeetSemilattice for Own {
    fn bottom(&self) -> Word {
        self.bottom.clone()
    }

    fn meet(&self, x: &Word, y: &Word) -> Word {
        (self.meet)(x, y)
    }
}

impl Finite for Own {
    fn maximal_elements(&self) -> Vec<Word> {
        vec![self.top.clone()]
    }
}

impl Theory for Own {}

fn with(x: &Word, index: usize, entry: u8) -> Word {
    let mut y = x.clone();
    y[index] = entry;
    y
}

fn least(x: &Word, y: &Word) -> Word {
    x.iter().zip(y).map(|(a, b)| *a.min(b)).collect()
}

/// Tam₁₃, by bracket vectors: entry i is where the subtree of node i ends. 742,900 elements.
fn tamari() -> Own {
    let covers = |x: &Word| {
        let last_child = |i: usize| (i + 1..usize::from(x[i])).find(|&j| x[j] == x[i]);
        (0..x.len())
            .filter_map(|i| Some(with(x, i, last_child(i)? as u8)))
            .collect()
    };
    Own {
        top: vec![13; 13],
        bottom: (1..=13).collect(),
        covers,
        meet: least,
    }
}

/// S₉, whose signatures take eight words. 362,880 elements.
fn weak() -> Own {
    let covers = |x: &Word| {
        let descents = (1..x.len()).filter(|&i| x[i - 1] > x[i]);
        descents
            .map(|i| with(&with(x, i, x[i - 1]), i - 1, x[i]))
            .collect()
    };
    // Take off the first letters that reduced words for the two have in common.
    let meet = |x: &Word, y: &Word| {
        let places = |w: &Word| {
            (0..9)
                .map(|a| w.iter().position(|&b| b == a))
                .collect::<Vec<_>>()
        };
        let (mut x, mut y, mut meet) = (places(x), places(y), Word::from_iter(0..9));
        while let Some(a) = (1..9).find(|&a| x[a - 1] > x[a] && y[a - 1] > y[a]) {
            x.swap(a - 1, a);
            y.swap(a - 1, a);
            meet.swap(a - 1, a);
        }
        meet
    };
    Own {
        top: (0..9).rev().collect(),
        bottom: (0..9).collect(),
        covers,
        meet,
    }
}

/// The plane partitions in a 4×4×4 box. 232,848 elements.
fn plane_partitions() -> Own {
    let covers = |x: &Word| {
        let after = |i: usize| {
            x.get(i + 4)
                .max(x.get(i + 1).filter(|_| i % 4 < 3))
                .map_or(0, |&a| a)
        };
        (0..16)
            .filter(|&i| x[i] > after(i))
            .map(|i| with(x, i, x[i] - 1))
            .collect()
    };
    Own {
        top: vec![4; 16],
        bottom: vec![0; 16],
        covers,
        meet: least,
    }
}

/// The partitions of a 10-set, each point named by the least in its block. 115,975 elements.
/// Many sets of covers have the same meet.
fn set_partitions() -> Own {
    let covers = |x: &Word| {
        let mut covers = Vec::new();
        for block in 0..x.len() {
            let others: Vec<_> = (block + 1..x.len())
                .filter(|&i| usize::from(x[i]) == block)
                .collect();
            for set in 1..1usize << others.len() {
                let (mut y, first) = (x.clone(), others[set.trailing_zeros() as usize]);
                (0..others.len())
                    .filter(|i| set >> i & 1 == 1)
                    .for_each(|i| y[others[i]] = first as u8);
                covers.push(y);
            }
        }
        covers
    };
    let meet = |x: &Word, y: &Word| {
        let first = |i: usize| (0..i).find(|&j| (x[j], y[j]) == (x[i], y[i])).unwrap_or(i) as u8;
        (0..x.len()).map(first).collect()
    };
    Own {
        top: vec![0; 10],
        bottom: (0..10).collect(),
        covers,
        meet,
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let lattice = match arguments.first().map(String::as_str) {
        Some("tamari") => tamari(),
        Some("weak") => weak(),
        Some("box") => plane_partitions(),
        Some("set-partitions") => set_partitions(),
        _ => return Err("expected tamari, weak, box or set-partitions".into()),
    };
    let mut solver = Solver::for_lattice(&lattice);
    match arguments.get(1).map(String::as_str) {
        Some("grundy") => println!("{}", solver.grundy(&lattice.top)?),
        _ => println!("{}", solver.census()?),
    }
    Ok(())
}
