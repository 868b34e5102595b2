//! Reading a formula by the shunting-yard algorithm, which needs no recursion.

use std::str::FromStr;

use hashbrown::HashMap;
use ungar_internal::Cursor;

use super::Formula;
use super::term::Term;
use crate::Error;

/// What waits for the operand being read.
#[derive(Clone, Copy)]
enum Pending<'a> {
    Parenthesis(Cursor<'a>),
    Connective(Term),
}

impl FromStr for Formula {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse(text)
    }
}

fn parse(source: &str) -> Result<Formula, Error> {
    let mut formula = Formula {
        terms: Vec::new(),
        variables: Vec::new(),
        text: String::new(),
    };
    let (mut pending, mut numbers) = (Vec::new(), HashMap::new());
    let mut wants_operand = true;
    for (place, word) in words(source) {
        let symbol = symbol(word);
        let terms = &mut formula.terms;
        match (wants_operand, symbol) {
            (true, "(") => pending.push(Pending::Parenthesis(place)),
            (true, "!") => pending.push(Pending::Connective(Term::Not)),
            (true, "0" | "1") => terms.push(Term::Constant(symbol == "1")),
            (true, name) if name.starts_with(|c: char| c.is_alphabetic() || c == '_') => {
                terms.push(Term::Variable(*numbers.entry(name).or_insert_with(|| {
                    formula.variables.push(name.to_owned());
                    formula.variables.len() - 1
                })));
            }
            (false, "&") => {
                complete(&mut pending, terms, |term| !matches!(term, Term::Or { .. }));
                let left = terms.len() - 1;
                pending.push(Pending::Connective(Term::And { left }));
            }
            (false, "|") => {
                complete(&mut pending, terms, |_| true);
                let left = terms.len() - 1;
                pending.push(Pending::Connective(Term::Or { left }));
            }
            (false, ")") => {
                complete(&mut pending, terms, |_| true);
                pending.pop().ok_or_else(|| unmatched(place))?;
            }
            _ => return Err(unexpected(place, Some(word), wants_operand)),
        }
        wants_operand = matches!(symbol, "(" | "!" | "&" | "|");
        formula.text.push_str(symbol);
    }
    if wants_operand {
        let mut end = Cursor::new(source.trim_end());
        end.take_while(|_| true);
        return Err(unexpected(end, None, true));
    }
    complete(&mut pending, &mut formula.terms, |_| true);
    match pending.pop() {
        Some(Pending::Parenthesis(place)) => Err(unmatched(place)),
        _ => Ok(formula),
    }
}

/// Applies the waiting connectives, for as long as they `bind` more tightly than what comes next.
fn complete(pending: &mut Vec<Pending>, terms: &mut Vec<Term>, bind: impl Fn(Term) -> bool) {
    while let Some(&Pending::Connective(term)) = pending.last()
        && bind(term)
    {
        pending.pop();
        terms.push(term);
    }
}

/// Splits a text into names, numbers and single other characters, each with its place.
fn words(source: &str) -> impl Iterator<Item = (Cursor<'_>, &str)> {
    let mut cursor = Cursor::new(source);
    std::iter::from_fn(move || {
        let (first, place) = (cursor.peek()?, cursor);
        let mut word = cursor.take_while(|c| c.is_alphanumeric() || c == '_');
        if word.is_empty() && cursor.eat(first) {
            word = &place.rest()[..first.len_utf8()];
        }
        Some((place, word))
    })
}

/// Returns the usual spelling of a word.
fn symbol(word: &str) -> &str {
    match word {
        "false" => "0",
        "true" => "1",
        "~" | "¬" | "not" => "!",
        "∧" | "and" => "&",
        "∨" | "or" => "|",
        _ => word,
    }
}

fn unexpected(place: Cursor, found: Option<&str>, wants_operand: bool) -> Error {
    let (line, column) = place.line_and_column();
    Error::NotAFormula {
        expected: if wants_operand {
            "0, 1, a variable, `!` or `(`"
        } else {
            "`&`, `|`, `)` or the end"
        },
        found: found.map(str::to_owned),
        line,
        column,
    }
}

fn unmatched(place: Cursor) -> Error {
    let (line, column) = place.line_and_column();
    Error::UnmatchedParenthesis { line, column }
}
