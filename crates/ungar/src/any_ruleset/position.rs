//! A position of any ruleset that has a name.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};

use ungar_rulesets::{Bar, Heaps, Piles, Strips};

use crate::variant::variants;

variants! {
    /// The position itself, in the type of its ruleset.
    enum Value {
        Number(u64),
        Pair([u64; 2]),
        Triple([u64; 3]),
        Numbers(Vec<u64>),
        Triples(Vec<[u16; 3]>),
        DigitLists(Vec<Vec<Vec<u8>>>),
        Heaps(Heaps),
        Strips(Strips),
        Piles(Piles),
        Bar(Bar),
    }
}

/// A position of an [`AnyRuleset`](crate::AnyRuleset).
///
/// Read one with [`parse_position`](crate::AnyRuleset::parse_position). It prints as it is read.
pub struct AnyPosition(pub(super) Value);

// Games on one or two numbers have the cheapest moves, so for them these three must be cheap too.
// The other cases stay out of line, which keeps a search's loop small.
impl Clone for AnyPosition {
    #[inline(always)]
    fn clone(&self) -> Self {
        fn any(value: &Value) -> Value {
            value.clone()
        }
        Self(match self.0 {
            Value::Number(n) => Value::Number(n),
            Value::Pair(numbers) => Value::Pair(numbers),
            _ => any(&self.0),
        })
    }
}

impl PartialEq for AnyPosition {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        fn any(a: &Value, b: &Value) -> bool {
            a == b
        }
        match (&self.0, &other.0) {
            (Value::Number(a), Value::Number(b)) => a == b,
            (Value::Pair(a), Value::Pair(b)) => a[0] == b[0] && a[1] == b[1],
            (a, b) => any(a, b),
        }
    }
}

impl Eq for AnyPosition {}

impl Hash for AnyPosition {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        fn any(value: &Value, state: &mut impl Hasher) {
            value.hash(state);
        }
        match &self.0 {
            Value::Number(n) => state.write_u64(*n),
            Value::Pair(numbers) => numbers.iter().for_each(|&n| state.write_u64(n)),
            other => any(other, state),
        }
    }
}

impl AnyPosition {
    /// Returns the position in the type of its ruleset, if that is `T`.
    pub fn downcast_ref<T: Any>(&self) -> Option<&T> {
        self.0.as_any().downcast_ref()
    }
}

impl fmt::Display for AnyPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Value::Number(n) => n.fmt(f),
            Value::Pair(numbers) => f.write_str(&joined(numbers, ",")),
            Value::Triple(numbers) => f.write_str(&joined(numbers, ",")),
            Value::Numbers(numbers) => f.write_str(&joined(numbers, ",")),
            Value::Triples(coins) => {
                f.write_str(&joined(coins.iter().map(|c| joined(c, ".")), ","))
            }
            Value::DigitLists(coins) => {
                let coin = |lists: &Vec<Vec<u8>>| match lists.len() {
                    0 => "0".to_owned(),
                    _ => joined(lists.iter().map(|digits| joined(digits, "")), "|"),
                };
                f.write_str(&joined(coins.iter().map(coin), ","))
            }
            Value::Heaps(heaps) => heaps.fmt(f),
            Value::Strips(strips) => strips.fmt(f),
            Value::Piles(piles) => piles.fmt(f),
            Value::Bar(bar) => bar.fmt(f),
        }
    }
}

impl fmt::Debug for AnyPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Writes items with `separator` between them, or `-` for none.
fn joined(items: impl IntoIterator<Item: fmt::Display>, separator: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    if items.is_empty() {
        "-".to_owned()
    } else {
        items.join(separator)
    }
}
