//! The value that bounds a job.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use crate::{CancelToken, LimitError, Progress};

/// The bounds on a long job, and who watches it. Cheap to clone.
///
/// By default a job may use 4 GiB and every core, for as long as it takes. Memory is counted by
/// the job, from the sizes of its own tables; what the rest of the process holds is not counted.
#[derive(Clone)]
pub struct Limits {
    memory: u64,
    /// The part of `memory` that an enclosing job holds.
    reserved: u64,
    /// When the clock started, and how long it may run.
    clock: Option<(Instant, Duration)>,
    threads: Option<usize>,
    cancel: Option<CancelToken>,
    interrupt: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
    progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Limits {
    /// Returns the default limits: 4 GiB, every core, no deadline.
    pub fn new() -> Self {
        Self {
            memory: 4 << 30,
            reserved: 0,
            clock: None,
            threads: None,
            cancel: None,
            interrupt: None,
            progress: None,
        }
    }

    /// Sets the memory limit, in bytes.
    #[must_use]
    pub fn with_memory(mut self, bytes: u64) -> Self {
        (self.memory, self.reserved) = (bytes, 0);
        self
    }

    /// Returns whether a [deadline](Self::with_timeout) has been set.
    pub fn has_deadline(&self) -> bool {
        self.clock.is_some()
    }

    /// Sets a deadline, `timeout` from **now**. All jobs given these limits share it.
    #[must_use]
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.clock = Some((Instant::now(), timeout));
        self
    }

    /// Sets the most threads that a job may use; 0 means one for each core.
    /// No result depends on this number. A job uses fewer if the system refuses some, or if they
    /// would crowd a limited address space: see [`share_out`](Self::share_out).
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = (threads > 0).then_some(threads);
        self
    }

    /// Lets `token` stop the job.
    #[must_use]
    pub fn with_cancel(mut self, token: CancelToken) -> Self {
        self.cancel = Some(token);
        self
    }

    /// Calls `watch` as the job advances: often, and from any of its threads, so keep it quick.
    #[must_use]
    pub fn with_progress(mut self, watch: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(watch));
        self
    }

    /// Adds a reason to stop, beside any that there are. Each [`check`](Self::check) calls
    /// `must_stop`, on the job's own thread, and fails as if cancelled when that returns `true`.
    /// To pause the job, it may wait before it returns.
    #[must_use]
    pub fn with_interrupt(mut self, must_stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        let earlier = self.interrupt.take();
        let either = move || earlier.as_ref().is_some_and(|stop| stop()) || must_stop();
        self.interrupt = Some(Arc::new(either));
        self
    }

    /// Returns the limits for a job within one that holds `bytes`: it may use the rest of the
    /// memory, and its errors name the whole limit.
    #[must_use]
    pub fn reserving(&self, bytes: u64) -> Self {
        Self {
            reserved: self.reserved.saturating_add(bytes),
            ..self.clone()
        }
    }

    /// Returns the memory limit, in bytes, less any that is [reserved](Self::reserving).
    #[inline]
    pub fn memory(&self) -> u64 {
        self.memory.saturating_sub(self.reserved)
    }

    /// Returns the number of threads that a job may use, at least 1.
    pub fn threads(&self) -> usize {
        self.threads
            .unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    /// Returns whether a job that holds, or is about to hold, `bytes` of memory may go on.
    /// Reads the clock if there is a deadline, so call it every thousand steps or so.
    ///
    /// # Errors
    /// The limit that has been reached.
    #[inline]
    pub fn check(&self, bytes: u64) -> Result<(), LimitError> {
        if self.cancel.as_ref().is_some_and(CancelToken::is_cancelled)
            || self.interrupt.as_ref().is_some_and(|must_stop| must_stop())
        {
            return Err(LimitError::Cancelled);
        }
        if bytes.saturating_add(self.reserved) > self.memory {
            return Err(self.refusal(bytes));
        }
        match self.clock {
            Some((start, timeout)) if start.elapsed() >= timeout => Err(LimitError::Timeout {
                timeout,
                finding: None,
            }),
            _ => Ok(()),
        }
    }

    /// Returns the error of a job that has outgrown the memory limit, by it knows not how much.
    pub fn out_of_memory(&self) -> LimitError {
        self.refusal(0)
    }

    #[cold]
    fn refusal(&self, bytes: u64) -> LimitError {
        /// No processor addresses more.
        const ADDRESSABLE: u64 = 1 << 57;
        LimitError::Memory {
            limit: self.memory,
            is_hopeless: bytes > ADDRESSABLE,
            finding: None,
        }
    }

    /// Passes `progress` to the callback, if there is one.
    #[inline]
    pub fn report(&self, progress: Progress) {
        if let Some(watch) = &self.progress {
            watch(progress);
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("memory", &self.memory())
            .field("timeout", &self.clock.map(|(_, timeout)| timeout))
            .field("threads", &self.threads)
            .field("cancel", &self.cancel)
            .finish_non_exhaustive()
    }
}
