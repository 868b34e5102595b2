//! The product lemma (Lemma 2.2), and its companions for remoteness and misère play.

use num_bigint::BigUint;
use ungar_lattice::Product;

use crate::selective::{AnyPart, Part, misere, outcome, remoteness};
use crate::{
    Answer, Distribution, Error, Known, Limits, Method, Outcome, Solution, Solver, Statistic,
    Theory, UngarGame,
};

/// A move in a product is a move in any nonempty set of factors, so each is solved apart.
///
/// **Lemma 2.2.** An element is an Eeta win exactly when every coordinate is. Otherwise Atniss
/// wins by making a winning move in each coordinate that has one. A census is likewise the product
/// of those of the factors, when each factor's [`Theory`] gives one.
///
/// **Remoteness** is the sum of those of the coordinates, less k − 1 if k ≥ 1 of them are Atniss
/// wins. *Proof*, by induction. If k ≥ 1, a winning move wins in those k coordinates and leaves
/// the rest, so the quickest lowers the sum by k, and takes one turn. If k = 0, a move in j
/// coordinates makes each an Atniss win and lowers the formula by at least 2j − 1; stalling in one
/// coordinate lowers it by exactly 1. ∎
///
/// **Misère play.** Call a coordinate live unless it is the bottom. With none live the outcome is
/// N, with one it is that coordinate's, and with more it is the outcome of normal play. *Proof*,
/// by induction. A live Eeta win has no move to the bottom, so from two or more live Eeta wins
/// each move keeps them live and makes an Atniss win. From any other element with two live
/// coordinates, make the winning move of normal play if that keeps two live. If not, all live
/// coordinates but one can be sent to the bottom: do so, and in the last one stay if it is a
/// misère P-position, or else move to one. ∎
///
/// Grundy values obey no such rule, and are searched.
impl<L: Theory> Theory for Product<L> {
    fn known_solution(&self, x: &Self::Element, limits: &Limits) -> Known<Solution<Self::Element>> {
        let mut method = Method::Product;
        let target = (self.factors().iter().zip(x))
            .map(|(factor, x)| Coordinate(factor, x).eeta_win_in_reach(&mut method, limits))
            .collect::<Result<Vec<_>, _>>()?;
        Ok(Some(Solution::new(Some(target).filter(|y| y != x), method)))
    }

    fn known_outcome(&self, x: &Self::Element, limits: &Limits) -> Known<Answer<Outcome>> {
        outcome(&coordinates(self, x), limits).map(Some)
    }

    fn known_misere(&self, x: &Self::Element, limits: &Limits) -> Known<Answer<Outcome>> {
        misere(&coordinates(self, x), limits).map(Some)
    }

    fn known_remoteness(&self, x: &Self::Element, limits: &Limits) -> Known<Answer<u64>> {
        remoteness(&coordinates(self, x), limits).map(Some)
    }

    fn known_census(
        &self,
        top: Option<&Self::Element>,
        by: Option<Statistic>,
        limits: &Limits,
    ) -> Known<Distribution> {
        let factors = self.factors().iter().enumerate();
        census(
            factors.map(|(i, factor)| factor.known_census(top.map(|top| &top[i]), by, limits)),
            limits,
        )
    }
}

/// As for [`Product`].
impl<A: Theory, B: Theory> Theory for (A, B) {
    fn known_solution(&self, x: &Self::Element, limits: &Limits) -> Known<Solution<Self::Element>> {
        let mut method = Method::Product;
        let target = (
            Coordinate(&self.0, &x.0).eeta_win_in_reach(&mut method, limits)?,
            Coordinate(&self.1, &x.1).eeta_win_in_reach(&mut method, limits)?,
        );
        Ok(Some(Solution::new(Some(target).filter(|y| y != x), method)))
    }

    fn known_outcome(&self, x: &Self::Element, limits: &Limits) -> Known<Answer<Outcome>> {
        outcome(&both(self, x), limits).map(Some)
    }

    fn known_misere(&self, x: &Self::Element, limits: &Limits) -> Known<Answer<Outcome>> {
        misere(&both(self, x), limits).map(Some)
    }

    fn known_remoteness(&self, x: &Self::Element, limits: &Limits) -> Known<Answer<u64>> {
        remoteness(&both(self, x), limits).map(Some)
    }

    fn known_census(
        &self,
        top: Option<&Self::Element>,
        by: Option<Statistic>,
        limits: &Limits,
    ) -> Known<Distribution> {
        let first = self.0.known_census(top.map(|top| &top.0), by, limits);
        census(
            [
                first,
                self.1.known_census(top.map(|top| &top.1), by, limits),
            ],
            limits,
        )
    }
}

/// A factor, and an element of it.
struct Coordinate<'a, L: Theory>(&'a L, &'a L::Element);

impl<L: Theory> Coordinate<'_, L> {
    fn solver(&self, limits: &Limits) -> Solver<UngarGame<&L>> {
        Solver::for_lattice(self.0).with_limits(limits.clone())
    }

    /// Returns an Eeta win in Ung(x), which Lemma 2.1 provides.
    fn eeta_win_in_reach(&self, method: &mut Method, limits: &Limits) -> Result<L::Element, Error> {
        let solution = self.solver(limits).solve(self.1)?;
        *method = method.clone().leaning_on(solution.method());
        Ok(solution
            .into_winning_move()
            .unwrap_or_else(|| self.1.clone()))
    }
}

impl<L: Theory> Part for Coordinate<'_, L> {
    fn is_live(&self) -> bool {
        *self.1 != self.0.bottom()
    }

    fn outcome(&self, limits: &Limits) -> Result<Answer<Outcome>, Error> {
        self.solver(limits).outcome(self.1)
    }

    fn misere(&self, limits: &Limits) -> Result<Answer<Outcome>, Error> {
        self.solver(limits).misere(self.1)
    }

    fn remoteness(&self, limits: &Limits) -> Result<Answer<u64>, Error> {
        self.solver(limits).remoteness(self.1)
    }
}

fn coordinates<'a, L: Theory>(product: &'a Product<L>, x: &'a [L::Element]) -> Vec<AnyPart<'a>> {
    let coordinates = product.factors().iter().zip(x);
    coordinates
        .map(|(factor, x)| Box::new(Coordinate(factor, x)) as AnyPart)
        .collect()
}

fn both<'a, A: Theory, B: Theory>(
    pair: &'a (A, B),
    x: &'a (A::Element, B::Element),
) -> [AnyPart<'a>; 2] {
    [
        Box::new(Coordinate(&pair.0, &x.0)),
        Box::new(Coordinate(&pair.1, &x.1)),
    ]
}

/// Rank and descents both add over the factors.
fn census(
    factors: impl IntoIterator<Item = Known<Distribution>>,
    limits: &Limits,
) -> Known<Distribution> {
    let convolve = |a: &[BigUint], b: &[BigUint]| {
        let mut product = vec![BigUint::ZERO; a.len() + b.len()];
        for (i, a) in a.iter().enumerate() {
            limits.check(0)?;
            product[i..]
                .iter_mut()
                .zip(b)
                .for_each(|(sum, b)| *sum += a * b);
        }
        Ok::<_, Error>(product)
    };
    let mut total = Distribution::new(vec![1u32.into()], vec![1u32.into()], Method::Product);
    for factor in factors {
        let Some(factor) = factor? else {
            return Ok(None);
        };
        total = Distribution::new(
            convolve(total.elements(), factor.elements())?,
            convolve(total.eeta(), factor.eeta())?,
            total.method().clone().leaning_on(factor.method()),
        );
    }
    Ok(Some(total))
}
