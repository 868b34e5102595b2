//! The subspaces of a vector space over a small finite field, each known by its reduced echelon basis.

use ungar_internal::prime_powers;

use crate::InputError;

/// The field with q = pᵉ ≤ 9 elements. The polynomial Σ cᵢxⁱ is the number Σ cᵢpⁱ.
pub(super) struct Field {
    p: u8,
    q: u8,
}

impl Field {
    pub fn new(size: u64) -> Result<Self, InputError> {
        InputError::at_most(9, "the size of the field", size)?;
        match prime_powers(size)[..] {
            [(p, _)] => Ok(Self {
                p: p as u8,
                q: size as u8,
            }),
            _ => Err(InputError::NoSuchField { size }),
        }
    }

    /// Returns a + cb, for an integer c.
    fn add_multiple(&self, a: u8, c: u8, b: u8) -> u8 {
        let units = [1, self.p, self.p * self.p]
            .into_iter()
            .filter(|&unit| unit < self.q);
        units
            .map(|unit| (a / unit + c * (b / unit)) % self.p * unit)
            .sum()
    }

    /// Returns a + cb. The rule xᵉ = x + 1 defines each of the fields of 4, 8 and 9 elements.
    fn add_product(&self, mut a: u8, mut c: u8, mut b: u8) -> u8 {
        while c > 0 {
            a = self.add_multiple(a, c % self.p, b);
            let shifted = b * self.p;
            b = self.add_multiple(shifted % self.q, shifted / self.q, self.p + 1);
            c /= self.p;
        }
        a
    }

    /// Returns the subspaces of one dimension less. Each drops a row of the `basis`, after adding any
    /// multiple of it to each earlier row, which leaves the rows in reduced echelon form.
    pub fn hyperplanes(&self, basis: &[Vec<u8>]) -> Vec<Vec<Vec<u8>>> {
        let q = usize::from(self.q);
        let dropping = |dropped: usize| {
            (0..q.pow(dropped as u32)).map(move |mut multiples| {
                let mut rows = basis.to_vec();
                let added = rows.remove(dropped);
                for row in &mut rows[..dropped] {
                    for (entry, &other) in row.iter_mut().zip(&added) {
                        *entry = self.add_product(*entry, (multiples % q) as u8, other);
                    }
                    multiples /= q;
                }
                rows
            })
        };
        (0..basis.len()).flat_map(dropping).collect()
    }
}
