use std::path::Path;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use ungar_limits::{LimitError, Limits};
use ungar_symbolic::Diagram;

use super::*;

/// The state of the last five letters is small, so a prefix has up to four.
const LETTERS: u32 = 10;

fn decreasing_runs(left: u32, run: &mut Vec<u32>, visit: &mut VisitRun) -> Result<(), LimitError> {
    for digit in 0..run.last().map_or(left, |&last| last.min(left)) {
        run.push(digit);
        if run.len() > 1 {
            let reversed = run.iter().rev().zip(0..).map(|(digit, i)| digit - i);
            visit(run, &Vec::from_iter(reversed))?;
        }
        decreasing_runs(left - 1, run, visit)?;
        run.pop();
    }
    Ok(())
}

fn codes(letters: u32) -> Dfa {
    let mut dfa = Dfa::new();
    for left in 1..=letters {
        dfa.add((0..left).map(|digit| (digit, left - 1)));
    }
    dfa
}

/// Returns the Eeta wins of the symmetric group, found by the prefixes of this `length`.
fn solved(length: usize, path: Option<&Path>, limits: &Limits) -> Result<Diagram, Error> {
    let runs = |_: &Dfa, left, visit: &mut VisitRun| decreasing_runs(left, &mut Vec::new(), visit);
    let checkpoint = path.map(|path| Checkpoint {
        path,
        lattice: "codes".into(),
    });
    let meter = Meter::new(limits);
    let wins = build(codes(LETTERS), &runs, length, checkpoint, meter)?;
    let [_, eeta] = wins.diagrams(&Vec::from_iter((1..=LETTERS).rev()), &Limits::new())?;
    Ok(eeta)
}

fn expected() -> Diagram {
    crate::symmetric::eeta_wins(LETTERS as usize, None, &Limits::new()).unwrap()
}

#[test]
fn the_answer_depends_on_neither_the_prefixes_nor_the_threads() {
    let expected = expected();
    for (length, threads) in (0..=4).flat_map(|length| [(length, 1), (length, 5)]) {
        let limits = Limits::new().with_threads(threads);
        let found = solved(length, None, &limits).unwrap();
        assert!(found == expected, "length {length}, {threads} threads");
    }
}

#[test]
fn a_checkpoint_serves_prefixes_of_any_length() {
    let directory = tempfile::tempdir().unwrap();
    for first in 0..5 {
        let (path, mut stops) = (directory.path().join(first.to_string()), 0);
        let found = loop {
            // Each job may look at its limits a little more often than the last.
            let (looks, most) = (AtomicU32::new(0), 10 + 3 * stops as u32);
            let limits = Limits::new().with_interrupt(move || looks.fetch_add(1, Relaxed) > most);
            let limits = limits.with_threads(1 + stops % 3);
            match solved((first + 2 * stops) % 5, Some(&path), &limits) {
                Ok(found) => break found,
                Err(error) => assert_eq!(error, LimitError::Cancelled.into()),
            }
            stops += 1;
        };
        assert!(stops >= 2 && found == expected(), "{stops} stops");
    }
}

#[test]
fn entries_that_no_job_would_write_are_refused() {
    const CALL: u32 = u32::MAX;
    let directory = tempfile::tempdir().unwrap();
    let entries: [(u32, &[u32]); 9] = [
        (1, &[1, 2, 3]),
        (2, &[LETTERS + 1]),
        (2, &[2, 0, 0]),
        (2, &[6, 0, 0, 0, 0, 0, 2]),
        (3, &[0, 0]),
        (3, &[CALL, 77]),
        (4, &[1, LETTERS, 1, 0]),
        (4, &[0, 2, CALL]),
        (5, &[0]),
    ];
    for (number, (kind, numbers)) in entries.into_iter().enumerate() {
        let path = &directory.path().join(number.to_string());
        let lattice = "codes".into();
        let mut journal = Checkpoint { path, lattice }
            .open(&mut |_, _| Ok(()))
            .unwrap();
        journal.record(kind, numbers);
        journal.update().unwrap();
        drop(journal);
        let refusal = solved(0, Some(path), &Limits::new()).err();
        assert_eq!(refusal, Some(crate::journal::NONSENSE.at(path)), "{number}");
    }
}

#[test]
fn only_a_large_job_is_shared() {
    let length = |letters, threads| {
        prefixes::prefix_length(&codes(letters), &Limits::new().with_threads(threads))
    };
    assert_eq!([length(11, 8), length(14, 1)], [0, 0]);
    assert_eq!([length(12, 8), length(14, 2), length(14, 8)], [3, 3, 4]);
    assert_eq!(length(14, usize::MAX), 5);
}
