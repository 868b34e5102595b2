//! What the threads of a job share, and what each keeps to itself.
//!
//! A thread holds the stores for reading while it works. It lets go of them to check its limits, and
//! whenever one of the threads must make them grow.

use std::ops::Deref;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock, PoisonError, RwLock, RwLockReadGuard};

use ungar_internal::lock;
use ungar_limits::{LimitError, Limits, Meter};

use super::automaton::Dfa;
use super::plan::Plan;
use super::resume::{Recorder, Trail};
use super::store::{Room, Set, WordStore};
use super::unions::Agenda;
use crate::atomics::OwnCacheLine;

pub(super) struct Stores {
    /// Sets of Eeta wins. A node X links to up(X).
    pub(super) wins: WordStore,
    /// Sets of Atniss wins. A node links to the Eeta wins that it leaves.
    pub(super) threats: WordStore,
    /// The account of all that the job holds.
    pub(super) meter: Meter,
}

/// All that the threads share.
pub(super) struct Job<'a> {
    pub(super) dfa: &'a Dfa,
    pub(super) plan: Plan,
    pub(super) stores: RwLock<Stores>,
    /// How many threads are waiting to make the stores grow.
    pub(super) waiting: OwnCacheLine<AtomicUsize>,
    /// For each state, the Eeta wins that no threats leave.
    pub(super) unthreatened: Vec<OnceLock<Set>>,
    /// A thread that has this never waits for the stores.
    pub(super) recorder: Option<Mutex<Recorder<'a>>>,
    pub(super) limits: Limits,
}

/// What a thread keeps from one task to the next.
#[derive(Default)]
pub(super) struct Desk {
    pub(super) wins: Room,
    pub(super) threats: Room,
    pub(super) agenda: Agenda,
    /// A stack of arrays of landings, one for each set whose runs are being followed.
    pub(super) landings: Vec<Set>,
    pub(super) trail: Trail,
    /// How many sets of threats it has solved.
    pub(super) solved: u64,
    /// The bytes by which it has made the recorder grow.
    recorded: u64,
    /// The bytes of all this that are on the account.
    held: u64,
}

/// A thread's hold on the stores.
pub(super) struct Hold<'a>(Option<RwLockReadGuard<'a, Stores>>);

impl<'a> Hold<'a> {
    fn new(stores: &'a RwLock<Stores>) -> Self {
        Self(Some(stores.read().unwrap_or_else(PoisonError::into_inner)))
    }
}

impl Deref for Hold<'_> {
    type Target = Stores;

    #[inline]
    fn deref(&self) -> &Stores {
        self.0.as_ref().expect("the stores are held")
    }
}

/// A thread at work. After an error its desk must not be used again.
pub(super) struct Worker<'a, 'b> {
    pub(super) job: &'a Job<'b>,
    pub(super) plan: &'a Plan,
    pub(super) stores: Hold<'a>,
    pub(super) desk: Desk,
    /// Counts the work since the last pause.
    clock: Meter,
}

impl<'a, 'b> Worker<'a, 'b> {
    pub(super) fn new(job: &'a Job<'b>, desk: Desk) -> Self {
        Self {
            job,
            plan: &job.plan,
            stores: Hold::new(&job.stores),
            desk,
            clock: Meter::default(),
        }
    }

    /// Does `work`, which may take any time, without holding the stores.
    fn letting_go<T>(&mut self, work: impl FnOnce() -> T) -> T {
        self.stores.0 = None;
        let result = work();
        self.stores = Hold::new(&self.job.stores);
        result
    }

    /// Makes sure of room for a batch in each store, and counts the work on so many `sets`.
    #[inline]
    pub(super) fn make_room(&mut self, sets: usize) -> Result<(), LimitError> {
        let is_low = self.desk.wins.is_low() | self.desk.threats.is_low();
        let is_in_the_way = self.job.waiting.0.load(Relaxed) > 0;
        match is_low | is_in_the_way | self.clock.is_due(16 * sets as u64) {
            true => self.pause(),
            false => Ok(()),
        }
    }

    #[cold]
    fn pause(&mut self) -> Result<(), LimitError> {
        let job = self.job;
        if let Some(Ok(mut recorder)) = job.recorder.as_ref().map(Mutex::try_lock)
            && recorder.journal.is_due()
        {
            self.desk.recorded += recorder.record(job.dfa, &self.stores.wins, &self.desk.trail);
            // A failure is reported by the last update, which repeats it.
            (recorder.journal.update()).map_err(|_| LimitError::Cancelled)?;
        }
        let desk = &mut self.desk;
        let landings = (size_of::<Set>() * desk.landings.capacity()) as u64;
        let bytes = desk.agenda.bytes() + landings + desk.recorded;
        let more = bytes - std::mem::replace(&mut desk.held, bytes);
        let must_grow = self.stores.wins.claim(&mut desk.wins)
            | self.stores.threats.claim(&mut desk.threats)
            | (more > 0);
        self.letting_go(|| {
            if must_grow {
                job.waiting.0.fetch_add(1, Relaxed);
                let stores = &mut *job.stores.write().unwrap_or_else(PoisonError::into_inner);
                job.waiting.0.fetch_sub(1, Relaxed);
                stores.meter.hold(more)?;
                stores.wins.grow(&mut stores.meter)?;
                stores.threats.grow(&mut stores.meter)?;
            }
            job.limits.check(0)
        })
    }

    /// Adds what this thread has solved of its task to any checkpoint's next update.
    pub(super) fn record(&mut self) {
        if let Some(recorder) = &self.job.recorder {
            let (wins, trail) = (&self.stores.wins, &self.desk.trail);
            self.desk.recorded += lock(recorder).record(self.job.dfa, wins, trail);
        }
    }
}
