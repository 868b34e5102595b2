//! Reading an equation in y and z.

use num_bigint::BigInt;
use ungar_internal::Cursor;

use super::polynomial::Polynomial;
use crate::error::{Error, at_most};

const MAX_LENGTH: usize = 100_000;
const MAX_NESTING: usize = 64;
const MAX_EXPONENT: usize = 1000;
const MAX_DEGREE_IN_Y: usize = 64;
const MAX_MONOMIALS: usize = 2000;
const MAX_BITS: usize = 4096;

/// Reads `left = right` as left − right. The right side may be left out.
pub(crate) fn equation(text: &str) -> Result<Polynomial, Error> {
    at_most("the length of the equation", text.len(), MAX_LENGTH)?;
    let mut parser = Parser(Cursor::new(text));
    let mut polynomial = parser.sum(0)?;
    if parser.eat("=") {
        polynomial = &polynomial - &parser.sum(0)?;
    }
    match parser.0.peek() {
        None => Ok(polynomial),
        Some(_) => Err(parser.expected("y, z, an operator or the end")),
    }
}

/// Passes on a polynomial that is within the limits on an equation.
fn bounded(polynomial: Polynomial) -> Result<Polynomial, Error> {
    at_most("the degree in y", polynomial.degree_in_y(), MAX_DEGREE_IN_Y)?;
    at_most("the degree in z", polynomial.degree_in_z(), MAX_EXPONENT)?;
    let monomials = polynomial.terms().count();
    at_most("the number of monomials", monomials, MAX_MONOMIALS)?;
    for (_, _, coefficient) in polynomial.terms() {
        let bits = coefficient.bits() as usize;
        at_most("the number of bits in a coefficient", bits, MAX_BITS)?;
    }
    Ok(polynomial)
}

struct Parser<'a>(Cursor<'a>);

impl Parser<'_> {
    /// Consumes the next character if it is one of `any`.
    fn eat(&mut self, any: &str) -> bool {
        any.chars().any(|symbol| self.0.eat(symbol))
    }

    fn expected(&self, expected: &'static str) -> Error {
        let column = self.0.column();
        Error::Syntax { column, expected }
    }

    fn number(&mut self) -> Option<BigInt> {
        self.0.peek()?;
        self.0.digits().parse().ok()
    }

    fn sum(&mut self, depth: usize) -> Result<Polynomial, Error> {
        at_most("the nesting of brackets", depth, MAX_NESTING)?;
        let mut sum = Polynomial::default();
        let mut first = true;
        loop {
            if self.eat("-−") {
                sum = bounded(&sum - &self.product(depth)?)?;
            } else if self.eat("+") || first {
                sum = bounded(&sum + &self.product(depth)?)?;
            } else {
                return Ok(sum);
            }
            first = false;
        }
    }

    fn product(&mut self, depth: usize) -> Result<Polynomial, Error> {
        let mut product = self.power(depth)?;
        while self.eat("*·") || matches!(self.0.peek(), Some('y' | 'z' | '(')) {
            product = bounded(&product * &self.power(depth)?)?;
        }
        Ok(product)
    }

    fn power(&mut self, depth: usize) -> Result<Polynomial, Error> {
        let base = self.atom(depth)?;
        if !self.0.eat_word("**") && !self.eat("^") {
            return Ok(base);
        }
        self.0.peek();
        let start = Self(self.0);
        let fault = || start.expected("an exponent from 0 to 1000");
        let exponent = self.number().and_then(|e| usize::try_from(e).ok());
        let exponent = exponent.filter(|&e| e <= MAX_EXPONENT).ok_or_else(fault)?;
        (0..exponent).try_fold(Polynomial::monomial(1, 0, 0), |power, _| {
            bounded(&power * &base)
        })
    }

    fn atom(&mut self, depth: usize) -> Result<Polynomial, Error> {
        if self.eat("y") {
            Ok(Polynomial::monomial(1, 1, 0))
        } else if self.eat("z") {
            Ok(Polynomial::monomial(1, 0, 1))
        } else if self.eat("(") {
            let inner = self.sum(depth + 1)?;
            let closed = self.eat(")").then_some(inner);
            closed.ok_or_else(|| self.expected("a closing bracket"))
        } else {
            let number = self.number();
            let number = number.ok_or_else(|| self.expected("an integer, y, z or a bracket"))?;
            bounded(Polynomial::monomial(number, 0, 0))
        }
    }
}
