//! Reading and writing lists of numbers.

use std::fmt::{self, Display};

use ungar_internal::{Cursor, abridged};

use crate::InputError;

/// Returns the items between commas, perhaps inside `[ ]` or `( )`. The empty list is `-`.
pub(crate) fn items(text: Cursor<'_>) -> impl Iterator<Item = Cursor<'_>> {
    let text = text.trimmed();
    let bracketed = text.inside('[', ']').or_else(|| text.inside('(', ')'));
    let is_empty = text.rest() == "-" || bracketed.is_some_and(|list| list.rest().is_empty());
    (bracketed.unwrap_or(text).split(',')).filter(move |_| !is_empty)
}

/// Reads [`items`] that are numbers.
pub(crate) fn numbers<C: FromIterator<u64>>(text: Cursor) -> Result<C, InputError> {
    items(text).map(number).collect()
}

/// Reads the whole of `text` as a number in decimal digits.
pub(crate) fn number(text: Cursor) -> Result<u64, InputError> {
    let digits = text.rest();
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        let (found, column) = (abridged(digits), text.column());
        return Err(InputError::NotANumber { found, column });
    }
    digits.parse().map_err(|_| too_large(text))
}

pub(crate) fn too_large(number: Cursor) -> InputError {
    let column = number.column();
    InputError::NumberTooLarge { column }
}

/// Prints its items with a separator between them, or `-` if there are none.
pub(crate) struct Joined<I>(pub I, pub &'static str);

impl<I: IntoIterator<Item: Display> + Clone> Display for Joined<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut items = self.0.clone().into_iter();
        let Some(first) = items.next() else {
            return f.write_str("-");
        };
        write!(f, "{first}")?;
        items.try_for_each(|item| write!(f, "{}{item}", self.1))
    }
}

/// Implements `Debug` for a position as its own text in angle brackets.
macro_rules! debug_by_display {
    ($position:ty) => {
        impl std::fmt::Debug for $position {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "⟨{self}⟩")
            }
        }
    };
}
pub(crate) use debug_by_display;
