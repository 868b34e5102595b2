//! What a game remembers from one question to the next.

use std::fmt;
use std::sync::{Mutex, MutexGuard};

/// A value that can be changed through a shared reference. A copy starts empty.
#[derive(Default)]
pub(crate) struct Cache<T>(Mutex<T>);

impl<T> Cache<T> {
    pub fn lock(&self) -> MutexGuard<'_, T> {
        ungar_internal::lock(&self.0)
    }
}

impl<T: Default> Clone for Cache<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> fmt::Debug for Cache<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
