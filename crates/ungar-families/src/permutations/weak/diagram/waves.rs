//! Sharing the prefixes among threads.
//!
//! A move that alters a prefix lowers the sum of its digits. So the prefixes of one sum, a *wave*,
//! can be solved at once, when the earlier waves are done.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use ungar_limits::Progress;

use super::atomics::Full;
use super::last_eight::SHORTEST;
use super::search::{Search, Stack};
use super::stop::Stop;
use super::store::{EMPTY, Node, Store};

/// The length of the prefixes, where the codes are long enough.
const PREFIX: usize = 3;

/// Fewer letters than this are not worth starting a thread for.
const PARALLEL: usize = 12;

/// The prefixes of one length, in lexicographic order, and the answers that they have so far.
pub(super) struct Prefixes {
    /// The number of values of each digit.
    alphabets: Vec<usize>,
    pub(super) answers: Vec<Option<Node>>,
}

impl Prefixes {
    /// Returns those of the codes of `letters` > [`SHORTEST`] letters.
    pub(super) fn new(letters: usize) -> Self {
        let alphabets = Vec::from_iter((SHORTEST + 1..=letters).rev().take(PREFIX));
        let answers = vec![None; alphabets.iter().product()];
        Self { alphabets, answers }
    }

    fn digits(&self, mut index: usize) -> Vec<usize> {
        let mut digits = self.alphabets.clone();
        for digit in digits.iter_mut().rev() {
            (index, *digit) = (index / *digit, index % *digit);
        }
        digits
    }

    /// Returns the node of the Eeta wins whose prefixes are solved.
    fn root(&self, store: &Store) -> Result<Node, Full> {
        let mut nodes = Vec::from_iter(self.answers.iter().map(|node| node.unwrap_or(EMPTY)));
        for &alphabet in self.alphabets.iter().rev() {
            let parents = nodes.chunks(alphabet).map(|children| store.node(children));
            nodes = parents.collect::<Result<_, _>>()?;
        }
        Ok(nodes[0])
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Returns the Eeta wins among the codes of `letters` > [`SHORTEST`] letters.
pub(super) fn solve(search: &mut Search, letters: usize) -> Result<Node, Stop> {
    let prefixes = Prefixes::new(letters);
    let total = prefixes.answers.len();
    let unsolved = (0..total).filter(|&index| prefixes.answers[index].is_none());
    let mut tasks = Vec::from_iter(unsolved.map(|index| (index, prefixes.digits(index))));
    let wave = |(_, prefix): &(usize, Vec<usize>)| prefix.iter().sum::<usize>();
    tasks.sort_by_key(wave);

    let threads = if letters < PARALLEL {
        1
    } else {
        search.limits.threads()
    };
    let mut stacks = Vec::new();
    let state = Mutex::new((prefixes, total - tasks.len()));
    for wave in tasks.chunk_by(|a, b| wave(a) == wave(b)) {
        search.memo.begin_wave(search.limits)?;
        let root = lock(&state).0.root(search.store)?;
        let search = &*search;
        let next = AtomicUsize::new(0);
        let work = |stack: &mut Stack| -> Result<(), Stop> {
            while let Some((index, prefix)) = wave.get(next.fetch_add(1, Relaxed)) {
                let answer = search.solve_prefix(root, prefix, stack);
                let answer = answer.inspect_err(|_| next.store(wave.len(), Relaxed))?;
                let (prefixes, done) = &mut *lock(&state);
                prefixes.answers[*index] = Some(answer);
                *done += 1;
                let progress = Progress::new("prefixes solved", *done as u64, Some(total as u64));
                search.limits.report(progress);
            }
            Ok(())
        };
        stacks.resize_with(threads.min(wave.len()), || Stack::new(letters));
        let (own, others) = stacks.split_at_mut(1);
        thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let spawn = |stack| {
                thread::Builder::new()
                    .spawn_scoped(scope, || work(stack))
                    .ok()
            };
            let helpers: Vec<_> = others.iter_mut().filter_map(spawn).collect();
            let result = work(&mut own[0]);
            let results = helpers.into_iter().map(|helper| helper.join());
            let results = results
                .map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            results.fold(result, Result::and)
        })?;
    }
    Ok(lock(&state).0.root(search.store)?)
}
