use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use ungar_limits::{CancelToken, LimitError};
use ungar_symbolic::BigUint;

use super::*;

fn eeta_wins(n: usize, limits: &Limits) -> Result<Diagram, Error> {
    super::eeta_wins(n, None, limits)
}

/// Returns whether reversing some decreasing runs of `w[from..]` can give one of `wins`.
fn reaches(w: &mut [u8], from: usize, wins: &HashSet<Vec<u8>>) -> bool {
    if from == w.len() {
        return wins.contains(w);
    }
    let descents = w[from..].windows(2).take_while(|pair| pair[0] > pair[1]);
    (from + 1..=from + 1 + descents.count()).any(|end| {
        w[from..end].reverse();
        let found = reaches(w, end, wins);
        w[from..end].reverse();
        found
    })
}

#[test]
fn agrees_with_the_definition_on_every_permutation() {
    for n in 0..=9u8 {
        let diagram = eeta_wins(n.into(), &Limits::new()).unwrap();
        let mut wins = HashSet::new();
        let codes = Diagram::full(diagram.alphabets(), &Limits::new()).unwrap();
        for code in codes.words() {
            let mut unused = Vec::from_iter(0..n);
            let mut w = Vec::from_iter(code.iter().map(|&digit| unused.remove(digit as usize)));
            let eeta = !reaches(&mut w, 0, &wins);
            assert_eq!(diagram.contains(&code), eeta, "{w:?}");
            if eeta {
                wins.insert(w);
            }
        }
        assert_eq!(diagram.count(), BigUint::from(wins.len()));
    }
}

#[test]
fn agrees_with_the_reference() {
    for n in 0..=11 {
        assert_eq!(
            eeta_wins(n, &Limits::new()),
            Ok(reference::eeta_wins(n)),
            "n = {n}"
        );
    }
}

#[test]
#[ignore = "the reference is slow"]
fn agrees_with_the_reference_on_13_letters() {
    assert_eq!(eeta_wins(13, &Limits::new()), Ok(reference::eeta_wins(13)));
}

#[test]
fn the_diagram_does_not_depend_on_the_threads() {
    let with = |threads| eeta_wins(12, &Limits::new().with_threads(threads)).unwrap();
    let alone = with(1);
    assert_eq!(alone.count(), BigUint::from(11_536_584u32));
    for threads in [2, 7, usize::MAX] {
        assert_eq!(with(threads), alone, "{threads} threads");
    }
}

#[test]
fn the_diagram_does_not_depend_on_what_the_caches_keep() {
    let limits = Limits::new();
    let roomy = Budget::new(12, &limits).unwrap();
    let cramped = Budget {
        leaf_index: 1 << 10,
        block_index: 1 << 10,
        records: 1 << 13,
        record_index: 1 << 10,
        ..roomy
    };
    assert_eq!(
        build(12, &cramped, None, &limits).ok(),
        eeta_wins(12, &limits).ok()
    );
}

#[test]
fn what_cannot_fit_is_refused_before_any_work() {
    for (n, memory) in [
        (17, 1 << 30),
        (14, 1 << 20),
        (40, 1 << 40),
        (40, u64::MAX),
        (usize::MAX, 1 << 32),
    ] {
        let limits = Limits::new()
            .with_memory(memory)
            .with_progress(|_| panic!("it started"));
        let refusal = eeta_wins(n, &limits);
        let refusal = refusal.unwrap_err().to_string();
        let cause = match n > 18 {
            true => "only up to n = 18",
            false => "the memory limit",
        };
        assert!(refusal.contains(cause), "n = {n}: {refusal}");
    }
}

#[test]
fn the_least_memory_that_is_accepted_is_enough() {
    for n in 0..=12 {
        let mut limits = (1..).map(|steps| Limits::new().with_memory(steps << 15));
        let least = limits
            .find(|limits| Budget::new(padded(n), limits).is_ok())
            .unwrap();
        assert_eq!(
            eeta_wins(n, &least),
            eeta_wins(n, &Limits::new()),
            "n = {n}"
        );
    }
}

#[test]
fn the_forecasts_cover_the_nodes_of_the_long_counts() {
    // The nodes of five to ten letters in the checkpoints of finished counts. The longer ones are few.
    for (n, made) in [
        (14, [33_318, 110_841, 106_918, 57_554, 19_656, 5_240]),
        (15, [90_229, 426_295, 494_890, 302_093, 121_634, 34_570]),
        (
            16,
            [253_438, 1_694_185, 2_390_792, 1_678_790, 743_382, 235_501],
        ),
        (
            18,
            [
                1_975_943, 31_323_210, 62_962_730, 56_467_180, 30_522_643, 11_440_132,
            ],
        ),
    ] {
        for (letters, made) in (WORD..).zip(made) {
            let forecast = budget::forecast_nodes(n)[letters];
            assert!(made <= forecast, "n = {n}: {made} of {letters} letters");
        }
    }
}

#[test]
fn a_table_that_overflows_stops_the_job() {
    let limits = Limits::new();
    let budget = Budget {
        nodes: [1 << 10; bits::MAX_LETTERS + 1],
        ..Budget::new(12, &limits).unwrap()
    };
    assert!(matches!(build(12, &budget, None, &limits), Err(Stop::Full)));
}

#[test]
fn cancellation_and_deadlines_stop_the_job() {
    let token = CancelToken::new();
    let limits = Limits::new()
        .with_cancel(token.clone())
        .with_progress(move |progress| {
            assert!(
                progress.done() * 10 < progress.total().unwrap(),
                "it went on"
            );
            token.cancel();
        });
    assert_eq!(eeta_wins(14, &limits), Err(LimitError::Cancelled.into()));

    let late = eeta_wins(14, &Limits::new().with_timeout(Duration::from_millis(5)));
    assert!(matches!(
        late,
        Err(Error::Limit(LimitError::Timeout { .. }))
    ));
}

#[test]
fn progress_rises_to_its_total() {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&reports);
    let limits = Limits::new().with_progress(move |progress| log.lock().unwrap().push(progress));
    eeta_wins(12, &limits).unwrap();
    let reports = reports.lock().unwrap();
    assert!(reports.len() > 100 && reports.is_sorted_by_key(|progress| progress.done()));
    let last = reports[reports.len() - 1];
    assert_eq!(Some(last.done()), last.total());
}
