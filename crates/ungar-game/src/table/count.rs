//! Counting the elements and the Eeta wins, with a table or without.

use ungar_kernels::ideals::{IdealStatistic, count_or_solve};
use ungar_lattice::{Hasse, Ideal};
use ungar_limits::Meter;
use ungar_symbolic::Diagram;

use super::{Tabulation, WordRules};
use crate::ideals::below;
use crate::{BigUint, Distribution, Error, Limits, Method, Statistic};

impl Tabulation {
    pub(super) fn method(&self) -> Method {
        let theorem = |name: &String| Method::Theorem(name.clone().into());
        self.theorem.as_ref().map_or(Method::Diagram, theorem)
    }

    pub(super) fn automaton(
        &self,
        statistic: Statistic,
        rules: WordRules,
    ) -> impl Fn(usize, u32, u32) -> (u32, u32) + Send + Sync {
        move |layer, state, letter| match statistic {
            Statistic::Rank => (0, (rules.rank_step)(&self.elements, layer, letter)),
            Statistic::Descents => (rules.descent_step)(&self.elements, layer, state, letter),
        }
    }

    /// Counts the elements, and the Eeta wins, with each value. Without a statistic that is 0.
    pub(super) fn distribution(
        &self,
        by: Option<Statistic>,
        rules: WordRules,
        limits: &Limits,
    ) -> Result<Distribution, Error> {
        let count = |words: &Diagram| match by {
            Some(statistic) => words.distribution(self.automaton(statistic, rules), limits),
            None => Ok(vec![words.count()]),
        };
        let (elements, eeta) = (count(&self.elements)?, count(&self.eeta)?);
        Ok(Distribution::new(elements, eeta, self.method()))
    }
}

/// Counts in J(`poset`), or in its part below `top`. The counts of the components multiply.
pub(super) fn ideals(
    poset: &Hasse,
    top: Option<&Ideal>,
    by: Option<Statistic>,
    rules: WordRules,
    limits: &Limits,
) -> Result<Distribution, Error> {
    let part = top.map(|top| below::as_poset(poset, top)).transpose()?;
    let of_ideals = by.map(|statistic| match statistic {
        Statistic::Rank => IdealStatistic::Members,
        Statistic::Descents => IdealStatistic::MaximalElements,
    });
    let (counted, others) = count_or_solve(part.as_ref().unwrap_or(poset), of_ideals, limits)?;
    let mut whole = Tabulation::of_ideals(others).distribution(by, rules, limits)?;
    let meter = &mut Meter::new(limits);
    for [elements, eeta] in counted {
        whole = Distribution::new(
            product(whole.elements(), &elements, meter)?,
            product(whole.eeta(), &eeta, meter)?,
            whole.method().clone(),
        );
    }
    Ok(whole)
}

/// Multiplies two polynomials.
fn product(a: &[BigUint], b: &[BigUint], meter: &mut Meter) -> Result<Vec<BigUint>, Error> {
    let mut product = vec![BigUint::ZERO; a.len() + b.len()];
    for (i, a) in a.iter().enumerate() {
        meter.work(b.len() as u64 * (16 + a.bits() / 64))?;
        for (sum, b) in product[i..].iter_mut().zip(b) {
            *sum += a * b;
        }
    }
    Ok(product)
}
