//! Sharing the prefixes among threads.
//!
//! A move that alters a prefix lowers the sum of its digits. So the prefixes of one sum, a *wave*,
//! can be solved at once, when the earlier waves are done.

use std::sync::Mutex;

use ungar_internal::lock;
use ungar_limits::Progress;

use super::node::Node;
use super::prefixes::Prefixes;
use super::resume::Recorder;
use super::search::{Search, Stack};
use super::stop::Stop;

/// Fewer letters than this are not worth a second thread.
const PARALLEL: usize = 12;

/// What the threads note as they go.
struct Notes<'a> {
    /// With the number that are solved.
    prefixes: Mutex<(Prefixes, u64)>,
    recorder: Option<Mutex<Recorder<'a>>>,
}

impl Notes<'_> {
    fn add_answer(&self, index: usize, answer: Node, search: &Search) -> Result<(), Stop> {
        {
            let (prefixes, solved) = &mut *lock(&self.prefixes);
            prefixes.answers[index] = Some(answer);
            *solved += 1;
            let total = Some(prefixes.answers.len() as u64);
            (search.limits).report(Progress::new("prefixes solved", *solved, total));
        }
        // While one thread waits for the disk, the others go on.
        match self.recorder.as_ref().map(Mutex::try_lock) {
            Some(Ok(mut recorder)) if recorder.journal.is_due() => {
                self.update(&mut recorder, search)
            }
            _ => Ok(()),
        }
    }

    fn update(&self, recorder: &mut Recorder, search: &Search) -> Result<(), Stop> {
        let answers = lock(&self.prefixes).0.answers.clone();
        (recorder.update(search.store, answers)).map_err(Stop::Checkpoint)
    }
}

/// Solves the rest of `prefixes`, and returns the Eeta wins among all codes. However that ends, the
/// `recorder` is told what has been done.
pub(super) fn solve(
    mut search: Search,
    prefixes: Prefixes,
    recorder: Option<Recorder>,
) -> Result<Node, Stop> {
    let solved = prefixes.answers.iter().flatten().count() as u64;
    let notes = Notes {
        prefixes: Mutex::new((prefixes, solved)),
        recorder: recorder.map(Mutex::new),
    };
    let result = solve_waves(&mut search, &notes);
    if let Some(recorder) = &notes.recorder {
        notes.update(&mut lock(recorder), &search)?;
    }
    result?;
    Ok(lock(&notes.prefixes).0.root(search.store)?)
}

fn solve_waves(search: &mut Search, notes: &Notes) -> Result<(), Stop> {
    let mut tasks = lock(&notes.prefixes).0.unsolved();
    let wave = |(_, prefix): &(usize, Vec<usize>)| prefix.iter().sum::<usize>();
    tasks.sort_by_cached_key(wave);

    let letters = search.store.letters();
    let threads = if letters < PARALLEL {
        1
    } else {
        search.limits.threads()
    };
    let limits = search.limits.clone().with_threads(threads);
    // The working spaces that no thread is using.
    let stacks = Mutex::new(Vec::new());
    for wave in tasks.chunk_by(|a, b| wave(a) == wave(b)) {
        search.memo.begin_wave(search.limits)?;
        let root = lock(&notes.prefixes).0.root(search.store)?;
        limits.share_out(wave.len(), |task| {
            let (index, prefix) = &wave[task];
            let spare = lock(&stacks).pop();
            let mut stack = spare.unwrap_or_else(|| Stack::new(letters));
            let answer = search.solve_prefix(root, prefix, &mut stack)?;
            notes.add_answer(*index, answer, search)?;
            lock(&stacks).push(stack);
            Ok::<_, Stop>(())
        })?;
    }
    Ok(())
}
