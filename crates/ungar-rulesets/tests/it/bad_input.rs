//! Bad parameters, foreign positions, overflow and limits.

use std::fmt::{Debug, Display};
use std::ops::ControlFlow;
use std::time::Duration;

use ungar_rulesets::*;

#[track_caller]
fn fails(result: Result<impl Debug, impl Display>, message: &str) {
    assert_eq!(result.unwrap_err().to_string(), message);
}

#[test]
fn bad_parameters() {
    fails(MooreNim::new(0), "k must be at least 1, but is 0");
    fails(ExactNim::new(0), "k must be at least 1, but is 0");
    fails(SlowExactNim::new(0), "k must be at least 1, but is 0");
    fails(SlowMooreNim::new(0), "k must be at least 1, but is 0");
    fails(Wythoff::new(1, 0), "b must be at least 1, but is 0");
    fails(
        IMark::new([1, 0], [2]),
        "each subtrahend must be at least 1, but is 0",
    );
    fails(
        IMark::new([1], [2, 1]),
        "each divisor must be at least 2, but is 1",
    );
    fails(Base::new([]), "the list of radices must not be empty");
    fails(Base::new([2, 1]), "each radix must be at least 2, but is 1");
    fails(
        HypergraphNim::new([[0; 0]; 0]),
        "the list of edges must not be empty",
    );
    fails(
        HypergraphNim::new([vec![0], vec![]]),
        "an edge must not be empty",
    );
    fails(
        HypergraphNim::new([[0, 64]]),
        "a heap's number must be at most 63, but is 64",
    );
    fails(
        HypergraphNim::new([[0, 2]]),
        "heap 1 lies in no edge; number the heaps from 0 without gaps",
    );
    let wide = HypergraphNim::new([Vec::from_iter(0..40)]).unwrap();
    fails(
        wide.selective(&wide),
        "the number of heaps must be at most 64, but is 80",
    );
    fails(
        Bar::new([2, 3]),
        "a row of 3 follows one of 2; list the rows longest first",
    );
    fails(Bar::rectangle(0, 3), "the bar must not be empty");
    fails(
        Bar::rectangle(1 << 40, 3),
        "the number of rows must be at most 65535, but is 1099511627776",
    );
    fails(
        AsmPoset::new(1 << 16),
        "n must be at most 65535, but is 65536",
    );
    fails(AsmPoset::new(1), "n must be at least 2, but is 1");
    assert!(matches!(
        Welter::from_partition(&[u64::MAX, 0]),
        Err(InputError::TooLarge { .. })
    ));
}

#[test]
fn bad_text() {
    fails(
        "".parse::<Heaps>(),
        "expected a number at column 1, but found \"\"",
    );
    fails(
        "1, -2".parse::<Heaps>(),
        "expected a number at column 4, but found \"-2\"",
    );
    fails(
        "1|2,é".parse::<Strips>(),
        "expected a number at column 5, but found \"é\"",
    );
    fails(
        "1,18446744073709551616".parse::<Heaps>(),
        "the number at column 3 is too large",
    );
    fails(
        "18446744073709551615x2,2".parse::<Piles>(),
        "the number at column 24 is too large",
    );
    fails(
        "3x".parse::<Bar>(),
        "expected a number at column 3, but found \"\"",
    );
    assert_eq!("[]".parse(), Ok(Heaps::default()));
}

#[track_caller]
fn is_refused<G: Ruleset>(game: G, position: G::Position, reason: &str) {
    let error = Solver::new(game).solve(&position).unwrap_err();
    assert!(
        matches!(error, Error::NotAPosition { .. }) && error.to_string().contains(reason),
        "{error}"
    );
}

#[test]
fn foreign_positions() {
    let base = || Base::new([3]).unwrap();
    is_refused(Welter, [1, 4, 4].into(), "two coins are on cell 4");
    is_refused(
        SaturatedWelter::new(base()),
        [2, 2].into(),
        "two coins are on cell 2",
    );
    is_refused(
        SaturatedWelterSum::new(base()),
        "1|2,2".parse().unwrap(),
        "two coins are on cell 2",
    );
    is_refused(
        StarSilverDollar,
        "0,1|0".parse().unwrap(),
        "two coins are on cell 0",
    );
    is_refused(MisereNim, [0, 0].into(), "needs a token");
    is_refused(SaturatedMisereNim::new(base()), [0].into(), "needs a token");
    is_refused(
        Disjunctive::new(NimHeap, Euclid),
        (1, [0, 3]),
        "must be positive",
    );
    is_refused(Arithmetic::Totient, 0, "at least 1");
    is_refused(Splitting::Dividing, [u64::MAX, 2].into(), "tokens or more");
    is_refused(
        HypergraphNim::new([[0, 1]]).unwrap(),
        vec![1],
        "has 2 heaps, not 1",
    );
    let coins = CoinTurning::on_divisors(Turning::Ruler, 12, &Limits::new()).unwrap();
    is_refused(&coins, vec![2, 5], "the coin 5 is not in the poset");
    is_refused(&coins, vec![2, 2], "the coin 2 is listed twice");
}

#[test]
fn a_cycle_in_a_component_is_reported() {
    struct Clock;
    impl Ruleset for Clock {
        type Position = u8;
        fn for_each_option<B>(
            &self,
            hour: &u8,
            mut visit: impl FnMut(&u8) -> ControlFlow<B>,
        ) -> ControlFlow<B> {
            visit(&((hour + 1) % 12))
        }
    }
    for result in [
        Solver::new(Disjunctive::new(NimHeap, Clock)).solve(&(3, 0)),
        Solver::new(Conjunctive::new(NimHeap, Clock)).solve(&(3, 0)),
        Solver::new(Selective::new(NimHeap, Clock)).solve(&(3, 0)),
    ] {
        assert!(matches!(result, Err(Error::Cycle { .. })));
    }
}

#[test]
fn values_never_wrap() {
    let (big, overflow) = (u64::MAX, Err(Error::Overflow));
    assert_eq!(Solver::new(Nim).remoteness(&[big, big].into()), overflow);
    assert_eq!(
        Solver::new(MooreNim::new(2).unwrap()).grundy(&[big, 1].into()),
        overflow
    );
    assert_eq!(
        Solver::new(ExactNim::new(2).unwrap()).grundy(&[big; 3].into()),
        overflow
    );
    assert_eq!(
        Solver::new(SlowExactNim::new(2).unwrap()).remoteness(&[big; 3].into()),
        overflow
    );
    assert_eq!(
        Solver::new(AuxiliaryNim::new()).grundy(&[big, 1, 2]),
        overflow
    );
    assert_eq!(
        Solver::new(AuxiliaryNim::new())
            .remoteness(&[1, big / 2, big / 2])
            .map(|r| r.value()),
        Ok(big)
    );

    // The outcome does not depend on the value that overflows.
    let mut decimal = Solver::new(SaturatedNim::new(Base::new([10]).unwrap()));
    assert_eq!(decimal.grundy(&[big, big].into()), overflow);
    assert_eq!(
        decimal.solve(&[big, big].into()).unwrap().outcome(),
        Outcome::N
    );
}

#[test]
fn large_jobs_stop_at_their_limits() {
    let (small, huge) = (|| Limits::new().with_memory(1 << 20), 10u64.pow(18));
    for result in [
        Solver::new(Wythoff::default())
            .with_limits(small())
            .grundy(&[huge, huge]),
        Solver::new(Wythoff::new(1, 1 << 30).unwrap())
            .with_limits(small())
            .remoteness(&[huge, huge]),
        Solver::new(IMark::new([1], [2, 3]).unwrap())
            .with_limits(small())
            .remoteness(&huge),
        Solver::new(MooreNim::new(2).unwrap())
            .with_limits(small())
            .grundy(&[huge; 4].into()),
        Solver::new(Arithmetic::Saliquant)
            .with_limits(small())
            .grundy(&huge),
        Solver::new(Arithmetic::Totative).grundy(&(u64::MAX - 58)),
        Solver::new(Chomp::new()).grundy(&Bar::rectangle(100, 100).unwrap()),
        Solver::new(Chomp::new())
            .with_limits(small())
            .grundy(&Bar::rectangle(1000, 1000).unwrap()),
    ] {
        assert!(
            matches!(result, Err(Error::Limit(LimitError::Memory { .. }))),
            "{result:?}"
        );
    }
    let hurried = Limits::new().with_timeout(Duration::from_millis(20));
    let moves = Solver::new(Nim)
        .with_limits(hurried)
        .winning_moves(&[1, huge].into());
    assert!(matches!(
        moves,
        Err(Error::Limit(LimitError::Timeout { .. }))
    ));

    let limits = Limits::new();
    assert!(matches!(
        GrundySequence::new(&mut Solver::new(NimHeap), 0..huge),
        Err(Error::Limit(_))
    ));
    assert!(matches!(
        Welter::degree(&[huge].into(), &limits),
        Err(Error::Limit(_))
    ));
    assert!(matches!(
        IMark::new([1, huge], []).unwrap().period(&limits),
        Err(Error::Limit(_))
    ));
    assert!(matches!(
        CoinTurning::on_chain(Turning::Ruler, 1 << 30, &limits),
        Err(InputError::Limit(_))
    ));
    assert!(CoinTurning::on_asm(Turning::Ideal, u16::MAX.into(), &limits).is_err());
}
