//! A quotient by generators and relations.

use std::fmt;

use ungar_limits::{Limits, Meter};

use super::ordered::Monoid;
use crate::{Error, Outcome, Quotient};

/// A product of the generators of a [`Presentation`]. It prints as `ab^2`, or `1` if it is empty. The
/// generators are called a to z, and then a1 to z1, and so on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Monomial(Vec<usize>);

impl Monomial {
    /// Returns the exponent of each generator.
    pub fn exponents(&self) -> &[usize] {
        &self.0
    }
}

impl fmt::Display for Monomial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = |(place, &exponent): (usize, &usize)| match exponent {
            0 => String::new(),
            1 => name(place),
            _ => format!("{}^{exponent}", name(place)),
        };
        let product: String = self.0.iter().enumerate().map(power).collect();
        f.pad(if product.is_empty() { "1" } else { &product })
    }
}

fn name(place: usize) -> String {
    let letter = char::from(b'a' + (place % 26) as u8);
    match place / 26 {
        0 => letter.to_string(),
        round => format!("{letter}{round}"),
    }
}

/// A [`Quotient`] as a commutative monoid with generators and relations, written multiplicatively as
/// is the custom. It prints as `<a,b | a^2=1, b^3=b>`. See [`Quotient::presentation`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Presentation<G> {
    generators: Vec<G>,
    relations: Vec<[Monomial; 2]>,
    monomials: Vec<Monomial>,
    p_portion: Vec<Monomial>,
}

impl<G> Presentation<G> {
    /// Returns the games whose classes are a, b, …: those that are no sum of earlier generators.
    pub fn generators(&self) -> &[G] {
        &self.generators
    }

    /// Returns the relations. Replacing a left side by its right side, for as long as that is possible,
    /// turns any product into the [monomial](Self::monomial) of its class.
    pub fn relations(&self) -> &[[Monomial; 2]] {
        &self.relations
    }

    /// Returns the least product in a class: that with the fewest of the last generator, and so on.
    pub fn monomial(&self, class: usize) -> Option<&Monomial> {
        self.monomials.get(class)
    }

    /// Returns the monomials of the classes whose outcome is P.
    pub fn p_portion(&self) -> &[Monomial] {
        &self.p_portion
    }
}

impl<G> fmt::Display for Presentation<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = (0..self.generators.len()).map(name).collect();
        let relations: Vec<_> = self
            .relations
            .iter()
            .map(|[a, b]| format!("{a}={b}"))
            .collect();
        write!(f, "<{} | {}>", names.join(","), relations.join(", "))
    }
}

impl<G: Copy + PartialEq> Quotient<G> {
    /// Returns generators and relations for the monoid, and its P-portion. The time is about the
    /// order times the number of the quotient's generators.
    ///
    /// # Errors
    /// [`Error::Limit`].
    ///
    /// # Examples
    /// ```
    /// use ungar_misere::{Limits, Quotient};
    ///
    /// let limits = Limits::new();
    /// let nim = Quotient::of_heaps(2, |n| (0..n).map(|left| vec![left]), 100, &limits)?;
    /// let presentation = nim.presentation(&limits)?;
    /// assert_eq!(presentation.to_string(), "<a,b | a^2=1, b^3=b>");
    /// let p_portion = presentation.p_portion().iter().map(ToString::to_string);
    /// assert_eq!(p_portion.collect::<Vec<_>>(), ["a", "b^2"]);
    /// # Ok::<(), ungar_misere::Error>(())
    /// ```
    pub fn presentation(&self, limits: &Limits) -> Result<Presentation<G>, Error> {
        let step = |class, generator| self.table.step(class, generator);
        let (monoid, classes) =
            Monoid::generate(0, self.generators.len(), step, &mut Meter::new(limits))?;
        let mut needed: Vec<usize> = monoid.origins[1..]
            .iter()
            .map(|origin| origin.1 as usize)
            .collect();
        needed.dedup();
        let monomial = |word: &[usize]| {
            Monomial(
                needed
                    .iter()
                    .map(|generator| word.iter().filter(|&g| g == generator).count())
                    .collect(),
            )
        };
        let is_least = |word: &[usize]| monoid.word(monoid.walk(0, word)) == word;
        let (mut relations, mut p_portion) = (Vec::new(), Vec::new());
        let mut monomials = vec![monomial(&[]); self.order()];
        for &generator in &needed {
            // The left sides are the words that are not least, although all their parts are.
            for rest in (0..monoid.order()).map(|element| monoid.word(element)) {
                let word = [&[generator], &rest[..]].concat();
                let without = |place| [&word[..place], &word[place + 1..]].concat();
                if rest.first() <= Some(&generator)
                    && !is_least(&word)
                    && (1..word.len()).all(|place| is_least(&without(place)))
                {
                    relations.push([
                        monomial(&word),
                        monomial(&monoid.word(monoid.walk(0, &word))),
                    ]);
                }
            }
        }
        for (element, &class) in classes.iter().enumerate() {
            monomials[class] = monomial(&monoid.word(element));
            if self.outcome(class) == Some(Outcome::P) {
                p_portion.push(monomials[class].clone());
            }
        }
        let generators = needed.iter().map(|&place| self.generators[place]).collect();
        Ok(Presentation {
            generators,
            relations,
            monomials,
            p_portion,
        })
    }
}
