//! A job that is stopped and started again gives the same table, and a bad checkpoint is left alone.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Barrier, Once};

use ungar_families::{CoxeterWeakOrder, PlanePartitionBox, WeakOrder};
use ungar_game::{CheckpointFault, Error, LimitError, Limits, Scope, Table, Tabulate};
use ungar_lattice::Interval;

fn saved<L: Tabulate>(table: &Table<L>) -> Vec<u8> {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("table");
    table.save(&path).unwrap();
    fs::read(path).unwrap()
}

/// Returns limits that cancel a job at its report number `last` of solved prefixes, and their count.
fn stopping_at(last: u64) -> (Limits, Arc<AtomicU64>) {
    let reports = Arc::new(AtomicU64::new(0));
    let (written, read) = (Arc::clone(&reports), Arc::clone(&reports));
    let limits = Limits::new()
        .with_progress(move |progress| {
            written.fetch_add(u64::from(progress.stage() == "prefixes solved"), Relaxed);
        })
        .with_interrupt(move || read.load(Relaxed) >= last);
    (limits, reports)
}

/// Each job gets only a third of the way, so none would finish if the work were not kept.
#[track_caller]
fn assert_survives<L: Tabulate>(lattice: impl Into<Scope<L>> + Clone) {
    // The threads decide how the work is counted.
    let wholes = [1, 2, 3].map(|threads| {
        let (limits, reports) = stopping_at(u64::MAX);
        let whole = Table::new(lattice.clone(), &limits.with_threads(threads)).unwrap();
        (saved(&whole), reports.load(Relaxed).div_ceil(3))
    });
    let whole = &wholes[0].0;
    assert!(wholes.iter().all(|(bytes, _)| bytes == whole));

    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("checkpoint");
    let attempt = |limits| Table::new_with_checkpoint(lattice.clone(), &path, &limits);
    let mut stops = 0;
    let table = loop {
        match attempt(
            stopping_at(wholes[stops % 3].1)
                .0
                .with_threads(1 + stops % 3),
        ) {
            Ok(table) => break table,
            Err(error) => assert_eq!(error, LimitError::Cancelled.into()),
        }
        stops += 1;
        assert!(stops < 12, "it gets nowhere");
    };
    assert!(stops >= 2, "{stops} stops");
    assert!(saved(&table) == *whole);

    let (limits, reports) = stopping_at(u64::MAX);
    assert!(saved(&attempt(limits).unwrap()) == *whole);
    assert_eq!(reports.load(Relaxed), 0, "a finished job is done again");
}

fn group(name: &str) -> CoxeterWeakOrder {
    CoxeterWeakOrder::new(name.parse().unwrap()).unwrap()
}

#[test]
fn a_stopped_job_goes_on_to_the_same_table() {
    assert_survives(WeakOrder::new(12));
    assert_survives(group("B9"));
    assert_survives(group("D9"));
    let top = "13,11,12,9,10,8,6,7,5,3,4,2,1".parse().unwrap();
    assert_survives(Interval::below(WeakOrder::new(13), top).unwrap());
}

#[test]
fn the_smallest_lattices_take_a_checkpoint() {
    fn assert_same<L: Tabulate + Clone>(lattice: L) {
        let (limits, directory) = (Limits::new(), tempfile::tempdir().unwrap());
        let whole = saved(&Table::new(lattice.clone(), &limits).unwrap());
        for _ in 0..2 {
            let path = directory.path().join("checkpoint");
            let table = Table::new_with_checkpoint(lattice.clone(), path, &limits);
            assert_eq!(saved(&table.unwrap()), whole);
        }
    }
    (0..=9).map(WeakOrder::new).for_each(assert_same);
    (["A1", "A4", "B2", "C5", "D4"].into_iter().map(group)).for_each(assert_same);
}

/// Returns why `bytes` are refused as a checkpoint of `lattice`. They must be left as they are.
fn refusal<L: Tabulate>(
    lattice: impl Into<Scope<L>>,
    bytes: &[u8],
    path: &Path,
) -> CheckpointFault {
    fs::write(path, bytes).unwrap();
    let Err(Error::Checkpoint { fault, .. }) =
        Table::new_with_checkpoint(lattice, path, &Limits::new())
    else {
        panic!("it was accepted");
    };
    assert!(fs::read(path).unwrap() == bytes);
    fault
}

fn checkpoint_of<L: Tabulate>(lattice: impl Into<Scope<L>>, path: &Path) -> Vec<u8> {
    let _ = fs::remove_file(path);
    Table::new_with_checkpoint(lattice, path, &Limits::new()).unwrap();
    fs::read(path).unwrap()
}

#[test]
fn damage_anywhere_is_refused() {
    fn assert_noticed<L: Tabulate + Clone>(lattice: L) {
        let directory = tempfile::tempdir().unwrap();
        let path = &directory.path().join("checkpoint");
        let sound = checkpoint_of(lattice.clone(), path);
        for at in (1..100).chain((100..sound.len()).step_by(sound.len() / 50)) {
            let cut = refusal(lattice.clone(), &sound[..at], path);
            assert_eq!(cut, CheckpointFault::Truncated, "{at}");
            let mut bytes = sound.clone();
            bytes[at] ^= 1 << (at % 8);
            let fault = refusal(lattice.clone(), &bytes, path);
            match at < "UNGARCP\n".len() {
                true => assert_eq!(fault, CheckpointFault::Foreign),
                false => assert!(matches!(fault, CheckpointFault::Damaged(_)), "{at}"),
            }
        }
    }
    assert_noticed(WeakOrder::new(9));
    assert_noticed(group("B6"));
}

#[test]
fn half_an_update_is_ignored() {
    let directory = tempfile::tempdir().unwrap();
    let (lattice, path) = (WeakOrder::new(12), &directory.path().join("checkpoint"));
    assert!(Table::new_with_checkpoint(&lattice, path, &stopping_at(100).0).is_err());
    fs::write(path, [fs::read(path).unwrap(), vec![7; 999]].concat()).unwrap();
    for _ in 0..2 {
        let table = Table::new_with_checkpoint(&lattice, path, &Limits::new()).unwrap();
        assert_eq!(table.census().eeta(), &11_536_584u32.into());
    }
}

#[test]
fn the_checkpoint_of_another_job_is_refused_by_name() {
    let directory = tempfile::tempdir().unwrap();
    let path = &directory.path().join("checkpoint");
    let other = |name: &str| CheckpointFault::OtherLattice(name.into());
    let below = |top: &str| Interval::below(WeakOrder::new(5), top.parse().unwrap()).unwrap();

    let bytes = checkpoint_of(WeakOrder::new(5), path);
    assert_eq!(refusal(WeakOrder::new(6), &bytes, path), other("weak:5"));
    assert_eq!(refusal(below("35142"), &bytes, path), other("weak:5"));
    let bytes = checkpoint_of(group("B5"), path);
    assert_eq!(refusal(group("D5"), &bytes, path), other("weak:B5"));
    let mut bytes = checkpoint_of(below("35142"), path);
    let fault = refusal(below("35412"), &bytes, path);
    assert_eq!(fault, other("weak:5 below 3,5,1,4,2"));

    // The first entry follows a head of 20 bytes, and has its text between a size and a checksum.
    let end = 28 + usize::from(bytes[24]);
    bytes[end - 1] = b'9';
    let checksum = crc32fast::hash(&bytes[20..end]);
    bytes[end..end + 4].copy_from_slice(&checksum.to_le_bytes());
    let version = String::from_utf8(bytes[28..end].to_vec()).unwrap();
    let fault = refusal(below("35142"), &bytes, path);
    assert_eq!(fault, CheckpointFault::OtherVersion(version));

    let table = saved(&Table::new(WeakOrder::new(5), &Limits::new()).unwrap());
    for bytes in [&table[..], b"notes\n"] {
        let fault = refusal(WeakOrder::new(5), bytes, path);
        assert_eq!(fault, CheckpointFault::Foreign);
    }
}

#[test]
fn the_checkpoints_of_version_0_1_1_resume() {
    fn assert_resumes<L: Tabulate + Clone>(lattice: L, bytes: &[u8]) {
        let directory = tempfile::tempdir().unwrap();
        let path = &directory.path().join("checkpoint");
        fs::write(path, bytes).unwrap();
        let resumed = Table::new_with_checkpoint(lattice.clone(), path, &Limits::new()).unwrap();
        assert!(saved(&resumed) == saved(&Table::new(lattice, &Limits::new()).unwrap()));
        let now = fs::read(path).unwrap();
        assert!(now.len() > bytes.len() && now[20..bytes.len()] == bytes[20..]);
    }
    let weak = include_bytes!("../data/checkpoints/weak-11.checkpoint");
    assert_resumes(WeakOrder::new(11), weak);
    let signed = include_bytes!("../data/checkpoints/weak-B7.checkpoint");
    assert_resumes(group("B7"), signed);
}

#[test]
fn of_jobs_that_start_together_one_gets_the_checkpoint() {
    const JOBS: u64 = 4;
    for _ in 0..30 {
        let directory = tempfile::tempdir().unwrap();
        let path = &directory.path().join("checkpoint");
        let (start, settled) = (Barrier::new(JOBS as usize), Arc::new(AtomicU64::new(0)));
        let job = || {
            // A job that is under way waits until each other one is too, or has been refused.
            let (all, once) = (Arc::clone(&settled), Once::new());
            let limits = Limits::new().with_threads(1).with_progress(move |_| {
                once.call_once(|| _ = all.fetch_add(1, Relaxed));
                while all.load(Relaxed) < JOBS {
                    std::thread::yield_now();
                }
            });
            start.wait();
            let error = Table::new_with_checkpoint(WeakOrder::new(10), path, &limits).err();
            settled.fetch_add(1, Relaxed);
            error
        };
        let errors: Vec<Error> = std::thread::scope(|scope| {
            let jobs = Vec::from_iter((0..JOBS).map(|_| scope.spawn(job)));
            jobs.into_iter()
                .filter_map(|job| job.join().unwrap())
                .collect()
        });
        assert_eq!(
            errors,
            vec![CheckpointFault::InUse.at(path).into(); JOBS as usize - 1]
        );
    }
}

#[cfg(unix)]
#[test]
fn a_rival_that_takes_no_lock_is_noticed() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("checkpoint");
    let (shared, once) = (path.clone(), Once::new());
    let rival = move || fs::write(&shared, [fs::read(&shared).unwrap(), vec![7]].concat()).unwrap();
    let limits = Limits::new().with_progress(move |_| once.call_once(&rival));
    let error = Table::new_with_checkpoint(WeakOrder::new(10), &path, &limits).err();
    assert_eq!(error, Some(CheckpointFault::InUse.at(&path).into()));
}

#[test]
fn two_jobs_cannot_share_a_checkpoint() {
    let directory = tempfile::tempdir().unwrap();
    let path = &directory.path().join("checkpoint");
    let bytes = checkpoint_of(WeakOrder::new(5), path);
    let held = fs::File::open(path).unwrap();
    held.lock().unwrap();
    let error = Table::new_with_checkpoint(WeakOrder::new(5), path, &Limits::new()).err();
    assert_eq!(error, Some(CheckpointFault::InUse.at(path).into()));
    // On Windows no other handle can read a locked file.
    drop(held);
    assert!(fs::read(path).unwrap() == bytes);
}

#[test]
fn other_lattices_have_no_checkpoint() {
    let (limits, directory) = (Limits::new(), tempfile::tempdir().unwrap());
    let path = &directory.path().join("checkpoint");
    let cube = PlanePartitionBox::new(2, 2, 2).unwrap();
    let errors = [
        Table::new_with_checkpoint(cube, path, &limits).err(),
        Table::new_with_checkpoint(group("H3"), path, &limits).err(),
    ];
    assert_eq!(errors, [(); 2].map(|()| Some(Error::NoCheckpoint)));
    assert!(!path.exists());
}
