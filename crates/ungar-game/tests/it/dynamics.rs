//! Pop and the Markov chains, against their definitions.

use std::collections::HashMap;
use std::fmt::Debug;

use num_traits::float::FloatCore;
use num_traits::{One, Signed, ToPrimitive, Zero};
use ungar_game::dynamics::{Fraction, MarkovChain, PopMap, Probability};
use ungar_game::{Error, LimitError, Limits, Theory};
use ungar_lattice::{
    ByDefinition, ExplicitLattice, ExplicitPoset, Finite, Ideals, MeetSemilattice,
};

use crate::random::{Semilattice, property};

/// The last time whose probability is compared.
const LAST: usize = 6;

fn probability(text: &str) -> Probability {
    text.parse().unwrap()
}

fn float(x: &Fraction) -> f64 {
    let millionths_of_millionths =
        (x * Fraction::from_integer(1_000_000_000_000u64.into())).round();
    millionths_of_millionths.numer().to_f64().unwrap() / 1e12
}

fn check_pop<L: Theory + Finite>(lattice: &L) {
    let (plain, limits) = (ByDefinition(lattice), Limits::new());
    let (pop, all) = (
        PopMap::new(lattice, &limits).unwrap(),
        lattice.elements(&limits).unwrap(),
    );
    let same = |found: Vec<L::Element>, is_wanted: &dyn Fn(&L::Element) -> bool| {
        assert_eq!(found.len(), all.iter().filter(|x| is_wanted(x)).count());
        assert!(all.iter().all(|x| found.contains(x) == is_wanted(x)));
        found.len() as u64
    };
    let is_image = |y: &L::Element| all.iter().any(|x| plain.pop(x) == *y);
    assert_eq!(same(pop.image().collect(), &is_image), pop.image_size());
    for y in &all {
        let preimages = same(pop.preimages(y).collect(), &|x| plain.pop(x) == *y);
        assert_eq!(pop.is_in_image(y), preimages > 0);
        assert_eq!(pop.iterations(y), Some(plain.pop_iterations(y)));
    }
    for t in [0, 1, 2, 3, u64::MAX] {
        let sortable = same(pop.sortable(t).collect(), &|x| plain.pop_iterations(x) <= t);
        assert_eq!(pop.count_sortable(t), sortable);
    }
}

/// Checks the chain from each element, by going through every set of its covers in exact fractions.
fn check_chain<L: Theory + Finite>(lattice: &L, p: Probability) {
    let chain = MarkovChain::new(lattice, p);
    let p = Fraction::new(p.numerator().into(), p.denominator().into());
    let (one, q) = (Fraction::one(), Fraction::one() - &p);
    // The mean, the mean of the square, and the distribution.
    let mut known = HashMap::<L::Element, (Fraction, Fraction, [f64; LAST + 1])>::new();
    for x in lattice.elements(&Limits::new()).unwrap() {
        let covers = lattice.lower_covers(&x);
        let stay = q.pow(covers.len() as i32);
        let (mut mean, mut square, mut chances) = (stay.clone(), Fraction::zero(), [0.0; LAST + 1]);
        for set in 1..1u32 << covers.len() {
            let chosen = (0..covers.len()).filter(|i| set >> i & 1 == 1);
            let y = &known[&chosen.fold(x.clone(), |y, i| lattice.meet(&y, &covers[i]))];
            let chance = p.pow(set.count_ones() as i32)
                * q.pow((covers.len() as u32 - set.count_ones()) as i32);
            mean += &chance * (&y.0 + &one);
            square += &chance * (&y.1 + &y.0 + &y.0 + &one);
            (1..=LAST).for_each(|t| chances[t] += float(&chance) * y.2[t - 1]);
        }
        if covers.is_empty() {
            (mean, chances[0]) = (Fraction::zero(), 1.0);
        } else {
            mean /= &one - &stay;
            square = (square + &stay * (&mean + &mean + &one)) / (&one - &stay);
            (1..=LAST).for_each(|t| chances[t] += float(&stay) * chances[t - 1]);
        }
        let variance = &square - &mean * &mean;
        let (exact, rough) = (chain.exact_time(&x).unwrap(), chain.time(&x).unwrap());
        assert_eq!(
            (exact.mean(), exact.variance()),
            (&mean, &variance),
            "{x:?}"
        );
        let found = [*rough.mean(), *rough.variance()]
            .into_iter()
            .chain(chain.time_distribution(&x, LAST).unwrap());
        let expected = [float(&mean), float(&variance)].into_iter().chain(chances);
        assert!(
            found.zip(expected).all(|(a, b)| (a - b).abs() < 1e-9),
            "{x:?}"
        );
        known.insert(x, (mean, square, chances));
    }
}

fn small_probability(choice: u8) -> Probability {
    probability(["1/2", "1/3", "3/4", "1", "2/7"][usize::from(choice % 5)])
}

#[test]
fn random_semilattices_follow_the_definitions() {
    fn law(Semilattice(lattice): Semilattice, p: u8) {
        check_pop(&lattice);
        check_pop(&ByDefinition(&lattice));
        check_chain(&lattice, small_probability(p));
        check_chain(&ByDefinition(&lattice), small_probability(p));
    }
    property(40, 10, law as fn(_, _));
}

#[test]
fn numbered_ideals_follow_the_definitions() {
    fn law(pairs: Vec<(u8, u8)>, p: u8) {
        let pairs = pairs
            .iter()
            .map(|(x, y)| (x % 6, y % 6))
            .filter(|(x, y)| x < y);
        let ideals = Ideals::new(ExplicitPoset::new(0..6, pairs).unwrap());
        check_pop(&ideals);
        check_chain(&ideals, small_probability(p));
    }
    property(12, 16, law as fn(_, _));
}

/// Holds the times in floating point, from every element, to the exact ones.
fn check_accuracy<L: Theory + Finite>(lattice: &L, p: Probability) {
    let chain = MarkovChain::new(lattice, p);
    for x in lattice.elements(&Limits::new()).unwrap() {
        let (exact, rough) = (chain.exact_time(&x).unwrap(), chain.time(&x).unwrap());
        for (exact, &rough) in [
            (exact.mean(), rough.mean()),
            (exact.variance(), rough.variance()),
        ] {
            let (mantissa, exponent, sign) = FloatCore::integer_decode(rough);
            let rough = Fraction::from_integer((i128::from(sign) * i128::from(mantissa)).into())
                * Fraction::from_integer(2.into()).pow(exponent.into());
            let error = (&rough - exact).abs() * Fraction::from_integer(1_000_000_000.into());
            assert!(error <= *exact, "at {x:?} with p = {p}");
        }
    }
}

/// Returns a p that is within 9·10⁻ᵏ of 0 or of 1, for some k from 1 to 12.
fn extreme_probability((digit, k, is_near_one): (u8, u8, bool)) -> Probability {
    let (digit, scale) = (u64::from(digit % 9 + 1), 10u64.pow(u32::from(k % 12 + 1)));
    Probability::new(if is_near_one { scale - digit } else { digit }, scale).unwrap()
}

#[test]
fn floating_point_keeps_nine_digits_for_every_p() {
    fn listed(Semilattice(lattice): Semilattice, p: (u8, u8, bool)) {
        check_accuracy(&lattice, extreme_probability(p));
    }
    property(150, 8, listed as fn(_, _));

    fn numbered(pairs: Vec<(u8, u8)>, p: (u8, u8, bool)) {
        let pairs = pairs.iter().map(|&(a, b)| (a % 6, b % 6));
        let poset = ExplicitPoset::new(0..6, pairs.filter(|(a, b)| a < b)).unwrap();
        check_accuracy(&Ideals::new(poset), extreme_probability(p));
    }
    property(25, 14, numbered as fn(_, _));
}

/// With k atoms the variance is about k·qᵏ⁻¹, far below the rounding of the means.
#[test]
fn a_tiny_variance_survives_a_stack_of_wide_lattices() {
    let rung = |level: u32| {
        (1..=6).flat_map(move |a| [(7 * level, 7 * level + a), (7 * level + a, 7 * level + 7)])
    };
    let lattice = ExplicitLattice::from_pairs((0..3).flat_map(rung)).unwrap();
    for k in 0..12 {
        check_accuracy(&lattice, extreme_probability((2, k, true)));
    }
}

#[test]
fn many_covers_with_few_meets_take_no_time() {
    // From the top, exactly one of the 200 coatoms is chosen, or the bottom is reached at once.
    let diamond = ExplicitLattice::from_pairs((1..=200).flat_map(|x| [(0, x), (x, 201)])).unwrap();
    let time = MarkovChain::new(&diamond, probability("1/2"))
        .exact_time(&201)
        .unwrap();
    let sets = num_bigint::BigInt::from(2).pow(200);
    assert_eq!(time.mean(), &Fraction::new(&sets + 400, sets - 1));
}

#[test]
fn simulation_is_seeded_and_agrees_within_its_standard_error() {
    let ideals = Ideals::new(ExplicitPoset::new(0..6, [(0, 2), (1, 2), (1, 3), (3, 4)]).unwrap());
    let top = ideals.top().unwrap();
    for p in ["1/2", "0.9", "1/1000000000000"] {
        let chain = MarkovChain::new(&ideals, probability(p));
        let (time, found) = (
            chain.time(&top).unwrap(),
            chain.simulate(&top, 20_000, 7).unwrap(),
        );
        assert!(
            (found.mean() - time.mean()).abs() < 4.0 * found.standard_error(),
            "{p}"
        );
        assert!(
            (found.variance() / time.variance() - 1.0).abs() < 0.1,
            "{p}"
        );
        assert_eq!(chain.simulate(&top, 50, 7), chain.simulate(&top, 50, 7));
        assert_ne!(chain.simulate(&top, 50, 7), chain.simulate(&top, 50, 8));
    }
    let popped = MarkovChain::new(&ideals, probability("1"))
        .simulate(&top, 2, 0)
        .unwrap();
    assert_eq!((popped.mean(), popped.standard_error()), (3.0, 0.0));
}

#[test]
fn bad_probabilities_are_typed_errors() {
    for text in ["0", "0.0", "3/2", "1.01", "1/0", "-1/2", "-0.5", "0/0"] {
        assert!(
            matches!(
                text.parse::<Probability>(),
                Err(Error::ProbabilityOutOfRange { .. })
            ),
            "{text}"
        );
    }
    for text in [
        "",
        ".",
        "half",
        "0,5",
        "1/2/3",
        "1e-3",
        "0.+5",
        "NaN",
        "0.00000000000000000001",
    ] {
        assert!(
            matches!(
                text.parse::<Probability>(),
                Err(Error::NotAProbability { .. })
            ),
            "{text}"
        );
    }
    assert_eq!(
        [" 1 / 2 ", ".5", "0.50"].map(probability),
        [Probability::new(3, 6).unwrap(); 3]
    );
}

#[test]
fn limits_and_strangers_are_refused() {
    fn is_memory<T: Debug>(result: Result<T, Error>) -> bool {
        matches!(result, Err(Error::Limit(LimitError::Memory { .. })))
    }
    let cube = Ideals::new(ExplicitPoset::new(0..50, []).unwrap());
    let (chain, top) = (
        MarkovChain::new(&cube, probability("1/2")),
        cube.top().unwrap(),
    );
    assert!(is_memory(PopMap::new(&cube, &Limits::new())));
    assert!(is_memory(chain.time(&top)) && is_memory(chain.exact_time(&top)));
    assert!(is_memory(
        chain.time_distribution(&cube.bottom(), usize::MAX)
    ));
    assert_eq!(chain.simulate(&top, 1, 0), Err(Error::TooFewRuns));

    // Each rung of a ladder brings another factor of about 2⁶⁴ into the denominator.
    let ladder = Ideals::new(ExplicitPoset::new(0..1200, (2..1200).map(|x| (x - 1, x))).unwrap());
    let chain = MarkovChain::new(&ladder, Probability::new(1, u64::MAX).unwrap());
    assert!(matches!(
        chain.exact_time(&ladder.top().unwrap()),
        Err(Error::FractionTooLarge { .. })
    ));

    let pair = ExplicitLattice::from_pairs([(0, 1)]).unwrap();
    let chain = MarkovChain::new(&pair, probability("1"));
    assert!(matches!(chain.time(&2), Err(Error::Lattice(_))));
    assert!(matches!(chain.simulate(&2, 9, 0), Err(Error::Lattice(_))));
    let pop = PopMap::new(&pair, &Limits::new()).unwrap();
    assert_eq!((pop.iterations(&2), pop.preimages(&2).count()), (None, 0));
}
