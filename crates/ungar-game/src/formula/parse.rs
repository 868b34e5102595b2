//! Reading a formula by the shunting-yard algorithm, which needs no recursion.

use hashbrown::HashMap;

use super::{Formula, FormulaError, Term};

/// What waits for the operand being read.
#[derive(Clone, Copy)]
enum Pending {
    Parenthesis { offset: usize },
    Connective(Term),
}

pub(super) fn parse(source: &str) -> Result<Formula, FormulaError> {
    let mut formula = Formula {
        terms: Vec::new(),
        variables: Vec::new(),
        text: String::new(),
    };
    let (mut pending, mut numbers) = (Vec::new(), HashMap::new());
    let mut wants_operand = true;
    for (offset, word) in words(source) {
        let symbol = symbol(word);
        let terms = &mut formula.terms;
        match (wants_operand, symbol) {
            (true, "(") => pending.push(Pending::Parenthesis { offset }),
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
                pending.pop().ok_or_else(|| unmatched(source, offset))?;
            }
            _ => return Err(unexpected(source, offset, Some(word), wants_operand)),
        }
        wants_operand = matches!(symbol, "(" | "!" | "&" | "|");
        formula.text.push_str(symbol);
    }
    if wants_operand {
        return Err(unexpected(source, source.trim_end().len(), None, true));
    }
    complete(&mut pending, &mut formula.terms, |_| true);
    match pending.pop() {
        Some(Pending::Parenthesis { offset }) => Err(unmatched(source, offset)),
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

/// Splits a text into names, numbers and single other characters, each with its byte offset.
fn words(source: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = source;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(ungar_lattice::io::is_blank);
        let offset = source.len() - rest.len();
        let after_name = rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let len = (rest.len() - after_name.len()).max(rest.chars().next()?.len_utf8());
        let word;
        (word, rest) = rest.split_at(len);
        Some((offset, word))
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

fn unexpected(
    source: &str,
    offset: usize,
    found: Option<&str>,
    wants_operand: bool,
) -> FormulaError {
    let (line, column) = locate(source, offset);
    FormulaError::Unexpected {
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

fn unmatched(source: &str, offset: usize) -> FormulaError {
    let (line, column) = locate(source, offset);
    FormulaError::Unmatched { line, column }
}

fn locate(source: &str, offset: usize) -> (usize, usize) {
    let advance = |(line, column), c| match c {
        '\n' => (line + 1, 1),
        _ => (line, column + 1),
    };
    source[..offset].chars().fold((1, 1), advance)
}
