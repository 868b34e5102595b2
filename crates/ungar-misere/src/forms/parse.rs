//! Reading a form or a universe.

use std::str::FromStr;

use ungar_internal::{Cursor, quoted};

use super::syntax::{Instruction, Operator, compile};
use crate::{Error, Form, Store, Universe};

/// # Reading
impl Store {
    /// Returns the form that `text` describes. Nothing is simplified: `{*|*}` and `{-1|1}` are not
    /// the form 0.
    ///
    /// | Text | Meaning |
    /// |---|---|
    /// | `{A,B\|C}` | Left options A and B, Right option C. A side may be empty, or a dot |
    /// | `3`, `5/8` | An [integer](Self::integer) or a [dyadic fraction](Self::fraction) |
    /// | `*`, `*4` | A [nimber](Self::nimber) |
    /// | `-G`, `~G` | The [conjugate](Self::conjugate); binds most tightly |
    /// | `G:H` | The [ordinal sum](Self::ordinal_sum) |
    /// | `G+H`, `G-H` | The [sum](Self::sum) with H, or with its conjugate; binds most loosely |
    /// | `(G)` | Grouping |
    /// | `a=G; b=H; K` | K, in which the names `a` and `b` may be used |
    ///
    /// White space between items is ignored. Apart from sums and large names, the time is linear
    /// in the text, however deeply it nests.
    ///
    /// # Errors
    /// [`Error::Parse`], with the line and column, if the text is not in this notation or holds a
    /// number above 1,000,000 or a nimber above 4096; and [`Error::Limit`].
    ///
    /// # Examples
    /// ```
    /// let mut store = ungar_misere::Store::new();
    /// assert_eq!(store.parse("1 - 1")?, store.parse("{-1|1}")?);
    /// assert_eq!(store.parse("*:1")?, store.parse("{0,*|0}")?);
    /// assert_eq!(store.parse("up={0|*}; {up|-up}")?, store.parse("{{0|*}|{*|0}}")?);
    ///
    /// let error = store.parse("{0|1/3}").unwrap_err();
    /// assert!(error.to_string().starts_with("line 1, column 4: 1/3 is not"));
    /// # Ok::<(), ungar_misere::Error>(())
    /// ```
    pub fn parse(&mut self, text: &str) -> Result<Form, Error> {
        let mut stack: Vec<Form> = Vec::new();
        for instruction in compile(text)? {
            let height = stack.len();
            let top = |count: usize| &stack[height - count..];
            let (used, form) = match instruction {
                Instruction::Number(value) => (0, self.number(value).map(|id| self.handle(id))?),
                Instruction::Nimber(size) => (0, self.nimber(size)?),
                Instruction::Defined(place) => (0, stack[place]),
                Instruction::Braces { left, right } => {
                    let sides = top(left + right).split_at(left);
                    (left + right, self.form(sides.0, sides.1)?)
                }
                Instruction::Apply(Operator::Conjugate | Operator::Subtrahend) => {
                    (1, self.conjugate(top(1)[0])?)
                }
                Instruction::Apply(Operator::Sum) => (2, self.sum(top(2)[0], top(2)[1])?),
                Instruction::Apply(Operator::OrdinalSum) => {
                    (2, self.ordinal_sum(top(2)[0], top(2)[1])?)
                }
            };
            stack.truncate(height - used);
            stack.push(form);
        }
        Ok(stack[stack.len() - 1])
    }
}

/// Reads the name of a universe, or its letter.
impl FromStr for Universe {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text {
            "all" | "M" => Ok(Self::All),
            "blocking" | "B" => Ok(Self::Blocking),
            "dead-ending" | "E" => Ok(Self::DeadEnding),
            "dicot" | "D" => Ok(Self::Dicot),
            _ => {
                let found = quoted(text);
                let problem =
                    format!("expected all, blocking, dead-ending or dicot, found {found}");
                Err(Error::at(Cursor::new(text), problem))
            }
        }
    }
}
