//! An iterator of the library's, kept together with what it borrows from.

use std::any::Any;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use ungar::AnyElement;

use crate::failure::Result;
use crate::lattice::{Key, Lattice};

/// Elements, each with its value if the source has values, and otherwise 0.
pub type Items<'a> = Box<dyn Iterator<Item = (AnyElement, u64)> + Send + 'a>;

self_cell::self_cell! {
    struct Open {
        owner: Arc<dyn Any + Send + Sync>,
        #[covariant]
        dependent: Items,
    }
}

#[pyclass(frozen, module = "ungar._core")]
pub struct Cursor {
    lattice: Lattice,
    open: Mutex<Open>,
}

impl Cursor {
    pub fn new<S: Any + Send + Sync>(
        lattice: &Lattice,
        source: Arc<S>,
        items: impl FnOnce(&S) -> Result<Items<'_>>,
    ) -> Result<Self> {
        let open = Open::try_new(source, |source| {
            items(source.downcast_ref().expect("it has just been put there"))
        })?;
        let (lattice, open) = (lattice.clone(), Mutex::new(open));
        Ok(Self { lattice, open })
    }
}

pub fn bare<'a>(elements: impl Iterator<Item = AnyElement> + Send + 'a) -> Result<Items<'a>> {
    Ok(Box::new(elements.map(|x| (x, 0))))
}

#[pymethods]
impl Cursor {
    /// Returns the next `count` items, or all that are left.
    fn take(&self, py: Python<'_>, count: usize) -> Vec<(Key, u64)> {
        let keyed = |(x, value)| (self.lattice.key(&x, ""), value);
        py.detach(|| {
            let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
            open.with_dependent_mut(|_, items| items.take(count).map(keyed).collect())
        })
    }
}

impl fmt::Debug for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Cursor").field(&self.lattice).finish()
    }
}
