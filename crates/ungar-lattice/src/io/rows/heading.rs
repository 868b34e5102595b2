//! Checks, once the labels are known, that a grammar took the first rows for what they are.

use super::grammar::{is_prose, side};
use super::labels::{has_word, is_plain, one_or_several, shape};
use crate::io::cells::{Cell, Kind, Separator};
use crate::io::relation::Relation;
use crate::io::text::line_end;
use crate::io::{FileError, Format};
use crate::label::quoted;

/// The data of a file, to judge its first rows by.
pub(super) struct Data<'a> {
    pub text: &'a str,
    pub relation: &'a Relation,
    pub separator: Separator,
}

impl Data<'_> {
    fn whole(&self, row: &[Cell]) -> &str {
        &self.text[row[0].span.start..row[row.len() - 1].span.end]
    }

    fn has(&self, label: &str) -> bool {
        self.relation.find(label).is_some()
    }

    /// Asks whether `row` is a heading, or data in the format `as_data`.
    pub fn ask(&self, row: &[Cell], as_data: Format) -> FileError {
        let whole = quoted(self.whole(row));
        let cause = format!("{whole} could be a title or a header, or else data");
        let formats = [Format::Table, as_data];
        FileError::ambiguous(self.text, row[0].span.start, cause, formats)
    }

    /// Returns why a row of prose, with no header below it, could be labels like the others.
    pub fn doubt_title(&self, row: &[Cell]) -> Option<FileError> {
        let (labels, whole) = (self.relation.labels(), self.whole(row));
        let words: Vec<&str> = whole.split_whitespace().take(3).collect();
        if self.separator == Separator::Spaces {
            let could_be_labels = labels.is_empty() || labels.iter().any(|x| has_word(x));
            could_be_labels.then(|| self.ask(row, Format::AdjacencyList))
        } else if words.len() == 2 && words.iter().any(|x| self.has(x)) {
            Some(one_or_several(self.text, row[0].span.start, whole))
        } else {
            let has_phrases = labels.iter().any(|x| x.contains(' ') && has_word(x));
            (has_phrases && !self.has(whole)).then(|| self.ask(row, Format::Pairs))
        }
    }

    /// Whether a row above `header` has the shape of data, and is not words set off by a blank line.
    pub fn is_data_above(&self, row: &[Cell], header: &[Cell]) -> bool {
        let labels = self.relation.labels();
        let is_like = |x: &str| is_plain(x) || labels.iter().any(|y| shape(x).eq(shape(y)));
        let gap = line_end(self.text, row[row.len() - 1].span.end)..header[0].span.start;
        let gap = self.text[gap].replace("\r\n", "\n");
        let between = gap.split(['\n', '\r']).skip(1);
        let is_set_off = between
            .filter(|x| !x.contains(char::is_alphanumeric))
            .count()
            > 1;
        self.separator.splits(row)
            && !is_prose(row, self.separator)
            && row.iter().all(|x| x.is_void() || is_like(&x.text))
            && !(is_set_off && has_word(self.whole(row)))
    }

    /// Whether a cell of `row` that passes `test` is a label too.
    pub fn recurs(&self, row: &[Cell], test: impl Fn(&str) -> bool) -> bool {
        row.iter().any(|x| test(&x.text) && self.has(&x.text))
    }

    /// Whether the first row of data, whose labels were numbered first, could be a heading.
    #[inline(never)]
    pub fn stands_apart(&self, row: &[Cell]) -> bool {
        let cells = row.iter().filter(|x| x.is_label() && !x.is_void());
        let own: Vec<&str> = cells.map(|x| &*x.text).collect();
        let (pairs, len) = (self.relation.pairs(), own.len());
        let others = self.relation.labels().get(len..).unwrap_or_default();
        if !(1..=2).contains(&len) || others.is_empty() || pairs.is_empty() {
            return false;
        }
        let later = &pairs[len - 1..];
        let recurs =
            [0, 1].map(|x| (x as usize) < len && later.iter().any(|p| p.0 == x || p.1 == x));
        let is_apart = recurs == [false; 2];
        let is_like = |x: &str| others.iter().any(|y| shape(x).eq(shape(y)));
        let is_odd = |x: &&str| has_word(x) || x.contains(char::is_alphabetic) && !is_like(x);
        let is_name = |x: &str| has_word(x) && !x.starts_with(char::is_lowercase);
        // A first line may give the numbers of elements and pairs. Those of a tree are also the
        // pair with which a falling chain starts.
        let elements = others.len() + recurs.iter().filter(|&&x| x).count();
        let are_counts = own == [elements, later.len()].map(|count| count.to_string())[..len];
        match own[..] {
            _ if Separator::Signs.splits(row) => {
                let is_bare = row.iter().all(|x| x.kind != Kind::Quoted);
                is_apart && is_bare && len == 2 && own.iter().all(|x| side(x).is_ne())
            }
            [only] => is_apart && (are_counts || only.chars().count() > 1 && is_odd(&only)),
            _ if are_counts && elements != later.len() + 1 => true,
            ["x", "y"] | ["u", "v"] | ["i", "j"] => is_apart,
            ["0", "1"] => is_apart && others.iter().all(|x| x.parse::<f64>().is_err()),
            // In a title such as `Tamari 4`, the number is no sign of data.
            [name, _] if self.separator == Separator::Spaces && is_name(name) => {
                is_apart || !recurs[0] && !others.iter().any(|x| has_word(x))
            }
            _ => is_apart && own.iter().any(is_odd),
        }
    }
}
