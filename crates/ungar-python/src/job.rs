//! Running the library without the GIL, while the caller's thread minds Ctrl-C and progress.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};
use std::{panic, thread};

use pyo3::prelude::*;
use ungar::game::{CancelToken, Limits, Progress, Ruleset, SlurmJob, Solver};

use crate::failure::{Failure, Result};

/// How long a job may try on the caller's thread, which spares a small one the cost of another.
const HEAD_START: Duration = Duration::from_millis(2);
/// The most items or letters in an input that is worth that try.
const SHORT: usize = 2000;
/// The time between two looks at the signals, and between two reports.
const TICK: Duration = Duration::from_millis(50);
/// How long a job has to stop, after Ctrl-C or its deadline, before it is left to end by itself.
const GRACE: Duration = Duration::from_secs(1);
/// As much as the program's main thread has.
const STACK_BYTES: usize = 8 << 20;

/// Asking the system takes longer than solving a small position.
static CORES: LazyLock<usize> = LazyLock::new(|| Limits::new().threads());

/// The limits of one call from Python, which all its steps share, and who watches them.
#[pyclass(frozen, module = "ungar._core")]
#[derive(Debug)]
pub struct Job {
    limits: Limits,
    start: Instant,
    timeout: Option<Duration>,
    watcher: Option<Py<PyAny>>,
}

#[pymethods]
impl Job {
    #[new]
    fn new(
        memory: Option<u64>,
        timeout: Option<f64>,
        threads: Option<usize>,
        watcher: Option<Py<PyAny>>,
    ) -> Self {
        let mut limits = SlurmJob::current().bound(Limits::new().with_threads(*CORES));
        if let Some(threads) = threads {
            limits = limits.with_threads(threads);
        }
        if let Some(bytes) = memory {
            limits = limits.with_memory(bytes);
        }
        // A time too long to hold is no deadline.
        let timeout = timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        if let Some(timeout) = timeout {
            limits = limits.with_timeout(timeout);
        }
        Self {
            limits,
            start: Instant::now(),
            timeout,
            watcher,
        }
    }

    /// Raises if a loop in Python that holds `held` bytes must stop.
    fn check(&self, held: u64) -> Result<()> {
        Ok(self.limits.check(held)?)
    }

    #[getter]
    fn seconds(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }

    #[getter]
    fn watcher(&self) -> Option<&Py<PyAny>> {
        self.watcher.as_ref()
    }
}

impl Job {
    /// As [`run`](Self::run), for work that is often tiny and may be begun twice.
    pub fn quickly<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl Fn(&Limits) -> Result<T> + Send + Sync + 'static,
    ) -> PyResult<T> {
        let brief = self.limits.clone().with_timeout(HEAD_START);
        match py.detach(|| self.check(0).and_then(|()| work(&brief))) {
            Err(failure) if failure.is_timeout() => self.run(py, work),
            result => Ok(result?),
        }
    }

    /// As [`quickly`](Self::quickly) if the input is short. Putting a long one in order may take a
    /// while before the first look at the limits.
    pub fn sized<T: Send + 'static>(
        &self,
        py: Python<'_>,
        len: usize,
        work: impl Fn(&Limits) -> Result<T> + Send + Sync + 'static,
    ) -> PyResult<T> {
        match len < SHORT {
            true => self.quickly(py, work),
            false => self.run(py, work),
        }
    }

    /// Does `work` on a thread of its own. Python handles signals only on its main thread, which
    /// therefore must not be the one that waits for the library's helpers.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Limits) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (sender, receiver) = mpsc::channel();
        let deliver = move |limits: &Limits| {
            // Nobody listens to a job that has been left.
            let _ = sender.send(
                limits
                    .check(0)
                    .map_or_else(|e| Err(e.into()), |()| work(limits)),
            );
        };
        self.supervise(py, Box::new(deliver))?;
        Ok(receiver.recv().expect("a job that ends gives its result")?)
    }

    fn supervise(&self, py: Python<'_>, work: Box<dyn FnOnce(&Limits) + Send>) -> PyResult<()> {
        let (cancel, latest) = (CancelToken::new(), Arc::new(Mutex::new(None)));
        let reports = Arc::clone(&latest);
        let limits = (self.limits.clone().with_cancel(cancel.clone())).with_progress(move |now| {
            if let Ok(mut latest) = reports.try_lock() {
                *latest = Some(now);
            }
        });
        let (alive, mut end) = mpsc::channel::<()>();
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let worker = builder.spawn(move || {
            work(&limits);
            drop(alive);
        })?;
        let mut ends_within = |time| {
            let end = &mut end;
            py.detach(move || end.recv_timeout(time) != Err(RecvTimeoutError::Timeout))
        };
        let (mut status, mut is_slow) = (Ok(()), false);
        while status.is_ok() && !ends_within(TICK) {
            is_slow = true;
            status = self.tick(py, latest.lock().map_or(None, |latest| *latest));
        }
        if status.is_err() {
            cancel.cancel();
            ends_within(GRACE);
        } else if let Err(payload) = worker.join() {
            panic::resume_unwind(payload);
        }
        match &self.watcher {
            Some(watcher) if is_slow => status.and(
                watcher
                    .call_method1(py, "clear", (self.seconds(),))
                    .map(drop),
            ),
            _ => status,
        }
    }

    fn tick(&self, py: Python<'_>, progress: Option<Progress>) -> PyResult<()> {
        py.check_signals()?;
        if (self.timeout)
            .is_some_and(|timeout| self.start.elapsed() > timeout.saturating_add(GRACE))
        {
            self.limits.check(0).map_err(Failure::from)?;
        }
        if let Some(watcher) = &self.watcher {
            let now = progress.unwrap_or(Progress::new("working", 0, None));
            let report = (self.seconds(), now.stage(), now.done(), now.total());
            watcher.call_method1(py, "show", report)?;
        }
        Ok(())
    }
}

/// Returns a solver under `limits`; if `search`, one that uses no shortcut.
pub fn solver<G: Ruleset>(game: G, search: bool, limits: &Limits) -> Solver<G> {
    let solver = Solver::new(game).with_limits(limits.clone());
    match search {
        true => solver.without_shortcuts(),
        false => solver,
    }
}
