//! One way to bound and watch every long job of the `ungar` crates.
//!
//! A [`Limits`] value carries a memory limit, a deadline, a [`CancelToken`], a progress callback
//! and a thread count. A value that works for long, such as a solver, takes it through
//! `with_limits`; a long function takes `&Limits` as its last argument. A job that reaches a
//! limit returns a [`LimitError`] that names it. The job keeps its account in a [`Meter`], and
//! shares its work among threads with [`Limits::share_out`].
//! The other crates re-export the types that a caller needs.
//!
//! ```
//! use std::time::Duration;
//! use ungar_limits::{CancelToken, LimitError, Limits};
//!
//! let stop = CancelToken::new();
//! let limits = Limits::new()
//!     .with_memory(8 << 30)
//!     .with_timeout(Duration::from_secs(600))
//!     .with_cancel(stop.clone())
//!     .with_progress(|progress| eprintln!("{}: {}", progress.stage(), progress.done()));
//!
//! // A job of your own checks in from time to time, with the bytes that it holds.
//! assert_eq!(limits.check(1 << 30), Ok(()));
//! assert!(matches!(limits.check(9 << 30), Err(LimitError::Memory { .. })));
//! stop.cancel();
//! assert_eq!(limits.check(0), Err(LimitError::Cancelled));
//! ```

mod address_space;
mod cancel;
mod error;
mod footprint;
mod limits;
mod meter;
mod pool;
mod progress;
mod slurm;
mod tasks;

pub use cancel::CancelToken;
pub use error::{Finding, LimitError};
pub use footprint::heap_bytes;
pub use limits::Limits;
pub use meter::Meter;
pub use progress::Progress;
pub use slurm::SlurmJob;
