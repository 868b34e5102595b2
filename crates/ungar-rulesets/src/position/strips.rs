//! Coins on several strips.

use std::fmt;
use std::str::FromStr;

use ungar_internal::Cursor;

use super::text::{Joined, debug_by_display, numbers};
use crate::{Heaps, InputError};

/// The cells of the coins on each of several strips. The strips keep their order.
///
/// The text is that of [`Heaps`] for each strip, with `|` between strips.
///
/// # Examples
/// ```
/// use ungar_rulesets::{Heaps, Strips};
///
/// let strips: Strips = "3,0|2".parse()?;
/// assert_eq!(strips.strips(), [Heaps::from([0, 3]), Heaps::from([2])]);
/// assert_eq!(strips.to_string(), "0,3|2");
/// # Ok::<(), ungar_rulesets::InputError>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Strips(Vec<Heaps>);

impl Strips {
    /// Returns the cells of the coins on each strip. There is at least one strip.
    pub fn strips(&self) -> &[Heaps] {
        &self.0
    }

    /// Returns these strips with coin number `coin` of `strip` moved down to `cell`.
    pub(crate) fn lowered(&self, strip: usize, coin: usize, cell: u64) -> Self {
        let mut strips = self.0.clone();
        strips[strip] = strips[strip].lowered(coin, cell);
        Self(strips)
    }
}

/// No strip at all counts as one strip without coins.
impl<S: Into<Heaps>> FromIterator<S> for Strips {
    fn from_iter<I: IntoIterator<Item = S>>(strips: I) -> Self {
        let mut strips: Vec<Heaps> = strips.into_iter().map(S::into).collect();
        if strips.is_empty() {
            strips.push(Heaps::default());
        }
        Self(strips)
    }
}

impl FromStr for Strips {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let strips = Cursor::new(text).split('|');
        strips.map(numbers::<Heaps>).collect()
    }
}

impl fmt::Display for Strips {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Joined(&self.0, "|").fmt(f)
    }
}

debug_by_display!(Strips);
