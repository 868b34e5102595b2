//! The `key=value` parameters of a ruleset, and the lists of numbers in them and in positions.

use std::str::FromStr;

use ungar_game::Limits;

use crate::error::{Error, Result};

/// The parameters that the ruleset has not yet taken, and the limits on building it.
pub struct Parameters<'a> {
    pairs: Vec<(&'a str, &'a str)>,
    pub limits: &'a Limits,
}

impl<'a> Parameters<'a> {
    /// Reads items split by `;`, or `-` for none.
    pub fn new(text: &'a str, limits: &'a Limits) -> Result<Self> {
        let items = text.split(';');
        let mut pairs = Vec::new();
        for item in items
            .map(str::trim)
            .filter(|item| !["", "-"].contains(item))
        {
            let malformed =
                || Error::malformed(format!("expected KEY=VALUE, but found {item:.40}"));
            let (key, value) = item.split_once('=').ok_or_else(malformed)?;
            pairs.push((key.trim(), value.trim()));
        }
        Ok(Self { pairs, limits })
    }

    /// Takes the parameter `key`, if it was given, and reads it by `read`.
    pub fn optional<T>(
        &mut self,
        key: &str,
        read: impl FnOnce(&str) -> Result<T>,
    ) -> Result<Option<T>> {
        let values: Vec<_> = self.pairs.extract_if(.., |pair| pair.0 == key).collect();
        match values[..] {
            [] => Ok(None),
            [(_, value)] => read(value).map(Some).map_err(|error| error.about(key)),
            _ => Err(Error::malformed(format!(
                "the parameter {key} is given twice"
            ))),
        }
    }

    /// Takes the parameter that `example` shows, and reads it by `read`.
    pub fn required<T>(
        &mut self,
        example: &'static str,
        read: impl FnOnce(&str) -> Result<T>,
    ) -> Result<T> {
        let key = example.split('=').next().unwrap_or(example);
        (self.optional(key, read)?).ok_or(Error::NoParameter { key, example })
    }

    /// Confirms that every parameter has been taken.
    pub fn finish(&self) -> Result<()> {
        match self.pairs.first() {
            Some((key, _)) => Err(Error::malformed(format!(
                "this ruleset has no parameter {key:.40}"
            ))),
            None => Ok(()),
        }
    }
}

pub fn number<T: FromStr>(text: &str) -> Result<T> {
    let text = text.trim();
    let is_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    text.parse().map_err(|_| match is_digits {
        true => Error::malformed(format!("the number {text:.40} is too large")),
        false => Error::malformed(format!("expected a number, but found \"{text:.40}\"")),
    })
}

/// Reads items split by `separator`, or `-` for none.
pub fn list<T>(text: &str, separator: char, read: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    match text.trim() {
        "-" => Ok(Vec::new()),
        text => text.split(separator).map(read).collect(),
    }
}

pub fn numbers<T: FromStr>(text: &str) -> Result<Vec<T>> {
    list(text, ',', number)
}

/// Reads exactly `N` numbers split by `separator`.
pub fn tuple<T: FromStr, const N: usize>(text: &str, separator: char) -> Result<[T; N]> {
    list(text, separator, number)?
        .try_into()
        .map_err(|found: Vec<T>| {
            let count = found.len();
            Error::malformed(format!(
                "expected {N} numbers split by '{separator}', but found {count}"
            ))
        })
}
