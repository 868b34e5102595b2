//! Integers of any size, to and from Python. They go in hexadecimal, whose length has no limit there.

use num_bigint::{BigInt, BigUint};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyInt;
use ungar::game::{Census, Distribution};

#[derive(Debug)]
pub struct Int(pub BigInt);

impl From<&BigUint> for Int {
    fn from(count: &BigUint) -> Self {
        Self(count.clone().into())
    }
}

impl<'py> IntoPyObject<'py> for Int {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match i64::try_from(&self.0) {
            Ok(small) => Ok(PyInt::new(py, small).into_any()),
            Err(_) => py.get_type::<PyInt>().call1((self.0.to_str_radix(16), 16)),
        }
    }
}

impl FromPyObject<'_, '_> for Int {
    type Error = PyErr;

    fn extract(number: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let digits: String = number.call_method1("__format__", ("x",))?.extract()?;
        let number = BigInt::parse_bytes(digits.as_bytes(), 16).map(Self);
        number.ok_or_else(|| PyTypeError::new_err("expected an int"))
    }
}

/// The elements, the Eeta wins and the method.
pub type Counts = (Int, Int, String);

pub fn counts(census: &Census) -> Counts {
    let method = census.method().to_string();
    (census.elements().into(), census.eeta().into(), method)
}

pub fn counts_by(split: &Distribution) -> Vec<Counts> {
    let pairs = split.elements().iter().zip(split.eeta());
    (pairs.map(|(all, eeta)| (all.into(), eeta.into(), split.method().to_string()))).collect()
}
