//! Running search against a diagram, so that the quicker one answers.

use std::cell::Cell;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::Duration;

use web_time::Instant;

use ungar_internal::lock;

use crate::{Error, LimitError, Limits};

/// How often search may look at its limits before the diagram is begun: some milliseconds' work.
const HEAD_START: u32 = 2;

/// How long search runs at a time, while the diagram has a use for every thread.
const TURN: Duration = Duration::from_millis(10);

/// How many times as long search then rests, if the diagram has several threads.
const REST: u32 = 7;

/// The diagram recurses on the length of a word.
const STACK_BYTES: usize = 8 << 20;

type Build<'a> = Box<dyn FnOnce(&Limits) -> Result<(), Error> + Send + 'a>;

/// Runs `search` and `diagram` until one of them succeeds, and fails with the error of `search` if
/// neither does.
///
/// `search` must take up where it stopped. It holds `held` bytes already, and gets a quarter of the
/// rest for as long as the diagram is being built. `is_begun` is set unless search ends within its
/// head start, which is counted in steps and so does not depend on the clock or the threads.
pub(super) fn race(
    limits: &Limits,
    held: u64,
    is_begun: &Cell<bool>,
    search: &mut dyn FnMut(&Limits) -> Result<(), Error>,
    diagram: Build,
) -> Result<(), Error> {
    let free = limits.memory().saturating_sub(held);
    let share = limits.reserving(free - free / 4);
    let looks = AtomicU32::new(0);
    let head_start = move || looks.fetch_add(1, Ordering::Relaxed) >= HEAD_START;
    match search(&share.clone().with_interrupt(head_start)) {
        Err(Error::Limit(LimitError::Cancelled | LimitError::Memory { .. })) => {}
        result => return result,
    }

    is_begun.set(true);
    let threads = limits.threads();
    let track = Arc::new(Track::new(threads));
    let watched = |limits: Limits, side| {
        let track = Arc::clone(&track);
        limits.with_interrupt(move || track.must_stop(side))
    };
    let share = share.with_threads(threads.max(2) - 1);
    let for_search = watched(share.with_progress(|_| {}), Side::Search);
    let for_diagram = watched(limits.reserving(held + free / 4), Side::Diagram);
    let (searched, is_built) = thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let finish = Finish::new(&track, false);
        // If the system refuses a thread, search runs alone.
        let rival = builder.spawn_scoped(scope, move || {
            let mut finish = finish;
            finish.ends_race = diagram(&for_diagram).is_ok();
            finish.ends_race
        });
        let mut finish = Finish::new(&track, true);
        let searched = search(&for_search);
        finish.ends_race = !is_out_of_memory(&searched);
        drop(finish);
        let join = |rival: thread::ScopedJoinHandle<_>| rival.join();
        let is_built = rival.map_or(Ok(false), join);
        let is_built = is_built.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        (searched, is_built)
    });
    if is_built {
        Ok(())
    } else if is_out_of_memory(&searched) {
        search(limits)
    } else {
        searched
    }
}

fn is_out_of_memory(result: &Result<(), Error>) -> bool {
    matches!(result, Err(Error::Limit(LimitError::Memory { .. })))
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Search,
    Diagram,
}

/// What the two sides share. On one thread they take equal turns. On more, search rests whenever the
/// diagram has its turn and a use for every thread. The diagram then never waits, since one thread of
/// it would hold up the others; search runs in the gaps that they leave.
struct Track {
    threads: usize,
    state: Mutex<State>,
    changed: Condvar,
}

struct State {
    /// While both sides are in the race: whose turn it is, and when that ends.
    turn: Option<(Side, Instant)>,
    /// The threads that have worked on the diagram since its last turn ended.
    builders: Vec<ThreadId>,
    is_over: bool,
}

impl Track {
    fn new(threads: usize) -> Self {
        let turns = if threads == 1 { 1 } else { REST };
        let state = State {
            turn: Some((Side::Diagram, Instant::now() + turns * TURN)),
            builders: Vec::new(),
            is_over: false,
        };
        Self {
            threads,
            state: Mutex::new(state),
            changed: Condvar::new(),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    /// Waits until this thread of `side` may run, and returns whether the race is over.
    fn must_stop(&self, side: Side) -> bool {
        let (mut state, now) = (self.state(), Instant::now());
        if let Some((runner, end)) = state.turn
            && runner == side
            && now > end
        {
            state.turn = Some(match side {
                Side::Diagram => {
                    state.builders.clear();
                    (Side::Search, now + TURN)
                }
                Side::Search if self.threads == 1 => (Side::Diagram, now + TURN),
                // Search may overrun its turn, but not by the time for which a job is suspended.
                Side::Search => (
                    Side::Diagram,
                    now + REST * (now - end + TURN).min(100 * TURN),
                ),
            });
            self.changed.notify_all();
        }
        let id = thread::current().id();
        if side == Side::Diagram && !state.builders.contains(&id) {
            state.builders.push(id);
        }
        let is_crowded = side == Side::Search && state.builders.len() >= self.threads;
        if self.threads == 1 || is_crowded {
            let must_wait =
                |state: &mut State| state.turn.is_some_and(|(runner, _)| runner != side);
            state =
                (self.changed.wait_while(state, must_wait)).unwrap_or_else(PoisonError::into_inner);
        }
        state.is_over
    }
}

/// Releases the other side when this one leaves the race, even by a panic.
struct Finish<'a> {
    track: &'a Track,
    ends_race: bool,
}

impl<'a> Finish<'a> {
    fn new(track: &'a Track, ends_race: bool) -> Self {
        Self { track, ends_race }
    }
}

impl Drop for Finish<'_> {
    fn drop(&mut self) {
        let mut state = self.track.state();
        state.turn = None;
        state.is_over |= self.ends_race || thread::panicking();
        self.track.changed.notify_all();
    }
}
