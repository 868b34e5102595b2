//! Reading brace notation into a program that builds the form.
//!
//! The whole text is read before anything is built, so a mistake is reported at once even if what
//! comes before it is costly.

use hashbrown::HashMap;
use ungar_internal::{Cursor, quoted};

use super::named::{Dyadic, MAX_NIMBER};
use crate::Error;

/// A step of a program that works on a stack of forms.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Instruction {
    Number(Dyadic),
    Nimber(u64),
    /// Copy the form at this height: definitions stay at the bottom of the stack.
    Defined(usize),
    /// Make a form of the top `left` + `right` forms.
    Braces {
        left: usize,
        right: usize,
    },
    Apply(Operator),
}

/// The operators, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Operator {
    Sum,
    /// Taking the conjugate of a whole ordinal sum, after the minus of a difference.
    Subtrahend,
    OrdinalSum,
    Conjugate,
}

/// Something that has begun and is not finished.
#[derive(Clone, Copy)]
enum Open<'a> {
    Operator(Operator),
    Parenthesis,
    /// A brace, with the number of Left options read.
    LeftOptions(usize),
    /// A brace and a bar, with the numbers of Left and Right options read.
    RightOptions(usize, usize),
    Definition(&'a str),
}

/// Returns a program that leaves the form of `text` on top of the stack.
pub(crate) fn compile(text: &str) -> Result<Vec<Instruction>, Error> {
    let mut reader = Reader {
        cursor: Cursor::new(text),
        open: Vec::new(),
        definitions: HashMap::new(),
        program: Vec::new(),
    };
    loop {
        reader.operand()?;
        if reader.continuation()? == Next::Finished {
            return Ok(reader.program);
        }
    }
}

#[derive(PartialEq)]
enum Next {
    Operand,
    Finished,
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    open: Vec<Open<'a>>,
    definitions: HashMap<&'a str, usize>,
    program: Vec<Instruction>,
}

impl<'a> Reader<'a> {
    /// Reads whatever opens, up to and including the first complete game.
    fn operand(&mut self) -> Result<(), Error> {
        loop {
            let open = if self.eat('-') || self.eat('~') || self.eat('−') {
                Open::Operator(Operator::Conjugate)
            } else if self.eat('(') {
                Open::Parenthesis
            } else if self.eat('{') {
                if !self.eat_empty_side('|')? {
                    Open::LeftOptions(0)
                } else if self.eat_empty_side('}')? {
                    self.program.push(Instruction::Braces { left: 0, right: 0 });
                    return Ok(());
                } else {
                    Open::RightOptions(0, 0)
                }
            } else if let Some(name) = self.eat_definition()? {
                Open::Definition(name)
            } else {
                let atom = self.atom()?;
                self.program.push(atom);
                return Ok(());
            };
            self.open.push(open);
        }
    }

    /// Reads whatever closes after a game, up to the place where another must begin.
    fn continuation(&mut self) -> Result<Next, Error> {
        loop {
            if self.eat_operator() {
                return Ok(Next::Operand);
            }
            self.apply_operators(Operator::Sum);
            let (left, right) = match self.open.pop() {
                None if self.cursor.rest().is_empty() => return Ok(Next::Finished),
                None | Some(Open::Operator(_)) => {
                    return Err(self.expected("an operator or the end of the text"));
                }
                Some(Open::Parenthesis) => {
                    self.require(')', "`)`")?;
                    continue;
                }
                Some(Open::Definition(name)) => {
                    self.require(';', "`;`")?;
                    self.definitions.insert(name, self.definitions.len());
                    return Ok(Next::Operand);
                }
                Some(Open::LeftOptions(left)) => {
                    if self.eat(',') {
                        return Ok(self.reopen(Open::LeftOptions(left + 1)));
                    }
                    self.require('|', "`,` or `|`")?;
                    if !self.eat_empty_side('}')? {
                        return Ok(self.reopen(Open::RightOptions(left + 1, 0)));
                    }
                    (left + 1, 0)
                }
                Some(Open::RightOptions(left, right)) => {
                    if self.eat(',') {
                        return Ok(self.reopen(Open::RightOptions(left, right + 1)));
                    }
                    self.require('}', "`,` or `}`")?;
                    (left, right + 1)
                }
            };
            self.program.push(Instruction::Braces { left, right });
        }
    }

    fn reopen(&mut self, open: Open<'a>) -> Next {
        self.open.push(open);
        Next::Operand
    }

    fn eat_operator(&mut self) -> bool {
        let operators: &[Operator] = if self.eat('+') {
            &[Operator::Sum]
        } else if self.eat('-') || self.eat('−') {
            &[Operator::Sum, Operator::Subtrahend]
        } else if self.eat(':') {
            &[Operator::OrdinalSum]
        } else {
            return false;
        };
        self.apply_operators(operators[0]);
        self.open
            .extend(operators.iter().copied().map(Open::Operator));
        true
    }

    /// Emits the waiting operators that bind at least as tightly as `loosest`.
    fn apply_operators(&mut self, loosest: Operator) {
        while let Some(&Open::Operator(operator)) = self.open.last()
            && operator >= loosest
        {
            self.open.pop();
            self.program.push(Instruction::Apply(operator));
        }
    }

    /// Reads `name =`, which may stand only at the start of the text or after a `;`.
    fn eat_definition(&mut self) -> Result<Option<&'a str>, Error> {
        let start = self.cursor;
        if self.open.is_empty()
            && let Some(name) = self.name()
            && self.eat('=')
        {
            if self.definitions.contains_key(name) {
                return Err(Error::at(
                    start,
                    format!("{} is defined twice", quoted(name)),
                ));
            }
            return Ok(Some(name));
        }
        self.cursor = start;
        Ok(None)
    }

    fn atom(&mut self) -> Result<Instruction, Error> {
        let start = self.cursor;
        let refused = |error: Error| Error::at(start, error.to_string());
        if self.eat('*') || self.eat('∗') {
            let size = self.digits()?.unwrap_or(1);
            Error::check_size("a nimber", size, MAX_NIMBER).map_err(refused)?;
            Ok(Instruction::Nimber(size))
        } else if let Some(numerator) = self.digits()? {
            let mut denominator = 1;
            if self.eat('/') {
                self.cursor.peek();
                denominator = self
                    .digits()?
                    .ok_or_else(|| self.expected("a denominator"))?;
            }
            let number = Dyadic::new(numerator, denominator).map_err(refused)?;
            Ok(Instruction::Number(number))
        } else if let Some(name) = self.name() {
            let height = self.definitions.get(name);
            let undefined = || Error::at(start, format!("{} is not defined", quoted(name)));
            Ok(Instruction::Defined(*height.ok_or_else(undefined)?))
        } else {
            Err(self.expected("a game"))
        }
    }

    fn digits<T: std::str::FromStr>(&mut self) -> Result<Option<T>, Error> {
        let start = self.cursor;
        let digits = self.cursor.digits();
        if digits.is_empty() {
            return Ok(None);
        }
        let too_large = |_| Error::at(start, format!("{} is too large", quoted(digits)));
        digits.parse().map(Some).map_err(too_large)
    }

    fn name(&mut self) -> Option<&'a str> {
        let begins = self
            .cursor
            .rest()
            .starts_with(|c: char| c.is_ascii_alphabetic());
        begins.then(|| {
            self.cursor
                .take_while(|c| c.is_ascii_alphanumeric() || c == '_')
        })
    }

    /// Reads the `closer` of a side that has no options, which may be marked with a dot.
    fn eat_empty_side(&mut self, closer: char) -> Result<bool, Error> {
        if self.eat('.') || self.eat('·') {
            self.require(closer, &format!("`{closer}`"))?;
            return Ok(true);
        }
        Ok(self.eat(closer))
    }

    fn eat(&mut self, symbol: char) -> bool {
        self.cursor.eat(symbol)
    }

    fn require(&mut self, symbol: char, wanted: &str) -> Result<(), Error> {
        if self.eat(symbol) {
            Ok(())
        } else {
            Err(self.expected(wanted))
        }
    }

    fn expected(&self, wanted: &str) -> Error {
        let found = match self.cursor.rest().chars().next() {
            Some(symbol) => quoted(&symbol.to_string()),
            None => "the end of the text".to_owned(),
        };
        Error::at(self.cursor, format!("expected {wanted}, found {found}"))
    }
}
