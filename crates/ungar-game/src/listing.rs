//! The census by search: every element is listed and solved from the bottom up.

use std::ops::ControlFlow::{Break, Continue};

use bitvec::vec::BitVec;
use num_bigint::BigUint;
use ungar_lattice::{Hasse, MeetSemilattice};

use crate::{Census, Distribution, Error, Limits, Method, Progress, Statistic};

/// Which elements of a listed lattice are Eeta wins, by their numbers.
pub(crate) struct EetaWins(BitVec);

impl EetaWins {
    /// Solves `elements`, which run along a linear extension; `number` gives their indices.
    pub fn search<L: MeetSemilattice>(
        lattice: &L,
        elements: impl ExactSizeIterator<Item = impl std::borrow::Borrow<L::Element>>,
        number: impl Fn(&L::Element) -> Option<usize>,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let total = elements.len();
        let mut wins = BitVec::with_capacity(total);
        let mut steps = 0u64;
        for x in elements {
            let flow = lattice.for_each_ungar_move(x.borrow(), |y| {
                steps += 1;
                if steps.is_multiple_of(4096) {
                    let done = wins.len() as u64;
                    limits.report(Progress::new("elements solved", done, Some(total as u64)));
                    if let Err(limit) = limits.check(0) {
                        return Break(Err(limit.into()));
                    }
                }
                match number(y).and_then(|y| wins.get(y)) {
                    Some(win) if *win => Break(Ok(())),
                    Some(_) => Continue(()),
                    None => Break(Err(Error::not_a_position(
                        lattice.label(y),
                        "a move leads to it, but no chain of lower covers does",
                    ))),
                }
            });
            wins.push(flow.break_value().transpose()?.is_none());
        }
        Ok(Self(wins))
    }

    pub fn contains(&self, x: usize) -> bool {
        self.0[x]
    }

    pub fn census(&self) -> Census {
        Census::new(self.0.len(), self.0.count_ones(), Method::Search)
    }

    pub fn census_by(&self, statistic: Statistic, hasse: &Hasse) -> Distribution {
        let values = match statistic {
            Statistic::Rank => hasse.heights(),
            Statistic::Descents => (0..hasse.len()).map(|x| hasse.down(x).len()).collect(),
        };
        let mut elements = vec![BigUint::ZERO; values.iter().max().map_or(0, |max| max + 1)];
        let mut eeta = elements.clone();
        for (x, value) in values.into_iter().enumerate() {
            elements[value] += 1u32;
            eeta[value] += u32::from(self.contains(x));
        }
        Distribution::new(elements, eeta, Method::Search)
    }
}
