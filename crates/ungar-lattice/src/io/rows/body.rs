//! Reading a whole file by one grammar.

use bitvec::vec::BitVec;

use super::chains;
use super::grammar::{Columns, Grammar, Header, side};
use super::heading::Data;
use super::labels::{Compounds, outside_brackets};
use crate::Limits;
use crate::io::cells::{Cell, Kind, Rows, Separator, sign};
use crate::io::relation::Relation;
use crate::io::text::{line_end, skip_comments};
use crate::io::{Edges, FileError, Format};
use crate::label::quoted;

const IN_QUOTES: &str = "a label that holds the separator goes in quotes";

/// What one grammar has made of a file so far.
pub(super) struct Body<'a> {
    text: &'a str,
    grammar: Grammar,
    /// The format that the caller named.
    named: Option<Format>,
    /// The rows of the heading, and then the first row of data.
    head: Vec<Vec<Cell<'a>>>,
    compounds: Compounds,
    /// The elements that have started a row of an adjacency list.
    listed: BitVec,
    pub relation: Relation,
    pub format: Format,
    /// The offsets of the rows that were not taken as data.
    pub skipped: Vec<usize>,
    /// How many rows the separator has split. It is 0 if this grammar has nothing to say.
    pub split_rows: usize,
    /// Whether every row fitted, and yet the first ones have another reading.
    pub is_in_doubt: bool,
}

impl<'a> Body<'a> {
    pub fn new(text: &'a str, grammar: Grammar, named: Option<Format>, relation: Relation) -> Self {
        let format = match grammar.2 {
            Columns::Table(_) => Format::Table,
            Columns::Adjacency => Format::AdjacencyList,
            Columns::Pair | Columns::Edge => Format::Pairs,
        };
        Self {
            text,
            grammar,
            named,
            head: Vec::new(),
            compounds: Compounds::default(),
            listed: BitVec::new(),
            relation,
            format,
            skipped: Vec::new(),
            split_rows: usize::from(format == Format::Table),
            is_in_doubt: false,
        }
    }

    pub fn read(&mut self, limits: &'a Limits) -> Result<(), FileError> {
        let Grammar(separator, heading, columns) = self.grammar;
        let (mut rows, mut row) = (Rows::new(self.text, separator, limits), Vec::new());
        while self.head.len() < heading && rows.next(&mut row)? {
            self.skipped.push(row[0].span.start);
            self.head.push(row.clone());
        }
        if let Columns::Table(header) = columns {
            rows.has_end_comments = separator == Separator::Spaces;
            let is_up = header.lower < header.upper;
            (self.relation).suggest_edges(if is_up { Edges::Up } else { Edges::Down });
        }
        while rows.next(&mut row)? {
            self.head
                .extend((self.head.len() == heading).then(|| row.clone()));
            self.split_rows += usize::from(separator.splits(&row));
            match (separator, columns) {
                (Separator::Signs, _) => {
                    chains::read(self.text, &row, &mut self.relation, &mut self.compounds)?
                }
                (_, Columns::Table(header)) => self.table_row(&mut row, header)?,
                _ => self.plain_row(&mut row)?,
            }
        }
        if self.listed.count_ones() < self.relation.labels().len() {
            self.give_up_adjacency_list()?;
        }
        self.compounds.check(self.text, &self.relation)?;
        self.check_heading()
    }

    /// NetworkX starts just one row with each element. Other rows are an adjacency list only if
    /// the caller says so.
    fn give_up_adjacency_list(&mut self) -> Result<(), FileError> {
        if self.format == Format::AdjacencyList && self.named.is_none() {
            self.split_rows = 0;
            return Err(FileError::Empty);
        }
        Ok(())
    }

    fn error(&self, cell: &Cell, cause: &str) -> FileError {
        FileError::syntax(self.text, cell.span.start, cause)
    }

    fn check_no_sign(&self, row: &[Cell], is_text: bool) -> Result<(), FileError> {
        let odd = row
            .iter()
            .find(|x| !x.is_label() || !is_text && is_relation(x));
        odd.map_or(Ok(()), |cell| {
            let line = FileError::line_of(self.text, self.head[0][0].span.start);
            let cause = format!(
                "the file is in columns from line {line} on, but here is a sign or another \
                 separator; if it is part of a label, put the label in quotes"
            );
            Err(self.error(cell, &cause))
        })
    }

    fn table_row(&mut self, row: &mut Vec<Cell>, header: Header) -> Result<(), FileError> {
        // Files that were joined repeat their header.
        let names = &self.head[self.grammar.1 - 1];
        let is_same = |(x, y): (&Cell, &Cell)| x.text == y.text && x.kind == y.kind;
        let is_repeat = row.len() == names.len() && row.iter().zip(names).all(is_same);
        if is_repeat && row.iter().any(|x| side(&x.text).is_ne()) {
            self.skipped.push(row[0].span.start);
            return Ok(());
        }
        self.check_no_sign(row, row.len() > 1)?;
        let is_filled = |i: usize| row.get(i).is_some_and(|x| !x.is_void());
        let (has_lower, has_upper) = (is_filled(header.lower), is_filled(header.upper));
        if row.len() > header.width || !has_lower && !has_upper {
            return Err(self.error(
                &row[0],
                &format!("this row does not fit the header; {IN_QUOTES}"),
            ));
        }
        let mut is_end = (0..).map(|i| i == header.lower || i == header.upper);
        row.retain(|cell| is_end.next() == Some(true) && !cell.is_void());
        self.relate(row, !has_lower)
    }

    fn plain_row(&mut self, row: &mut Vec<Cell>) -> Result<(), FileError> {
        self.check_no_sign(row, false)?;
        let starts_blank = row[0].is_void();
        row.retain(|cell| !cell.is_void());
        let ends_in_data = row[row.len() - 1].is_dictionary();
        match (row.len(), self.grammar.2) {
            (_, Columns::Adjacency) => {}
            (3, _) if ends_in_data && self.named != Some(Format::Pairs) => {
                self.format = Format::EdgeList;
                row.pop();
            }
            (2, _) if ends_in_data && self.named.is_none() && !row[0].text.starts_with('{') => {
                let cause = "this looks like the data of an edge, with one label before it; if it \
                             is a label, put it in quotes";
                return Err(self.error(&row[1], cause));
            }
            (..3, _) => {}
            (_, Columns::Edge) if !ends_in_data => row.truncate(2),
            _ => return Err(self.too_wide(row)),
        }
        self.relate(row, starts_blank)
    }

    /// Puts the first of `cells` below the others.
    #[inline(never)]
    fn relate(&mut self, cells: &[Cell], lacks_lower: bool) -> Result<(), FileError> {
        let x = self.relation.element(&cells[0].text)?;
        if self.format == Format::AdjacencyList {
            self.listed.resize(self.relation.labels().len(), false);
            if self.listed.replace(x as usize, true) {
                self.give_up_adjacency_list()?;
            }
        }
        if let [only] = cells {
            self.compounds.lone(only, lacks_lower);
        }
        for cell in &cells[1..] {
            let known = self.relation.labels().len();
            let y = self.relation.element(&cell.text)?;
            // In `0 1,2` the second label could be a list.
            if self.grammar.0 == Separator::Spaces && y as usize == known {
                self.compounds.label(cell);
            }
            self.relation.pair(x, y)?;
        }
        Ok(())
    }

    /// Explains a row with more than a pair in it.
    fn too_wide(&self, row: &[Cell]) -> FileError {
        let (first, last) = (&row[0], &row[row.len() - 1]);
        let is_mark = |c: char| !c.is_alphanumeric() && !"{[(".contains(c);
        if self.named.is_some() || last.is_dictionary() {
            let cause = format!("a pair has two labels, and this is a third; {IN_QUOTES}");
            return self.error(&row[2], &cause);
        } else if row[1].kind == Kind::Bare
            && row[1].text.len() <= 3
            && row[1].text.chars().all(is_mark)
        {
            let cause = "this is not a known sign; write `<`, or put a label in quotes";
            return self.error(&row[1], cause);
        } else if first.kind == Kind::Bare && first.text.ends_with(':') {
            let cause = "an adjacency list has no colons; remove them, and choose the format \
                         `adjlist`";
            return self.error(first, cause);
        } else if self.grammar.1 > 0 {
            let cause = "this seems to be a title above wide rows; start it with `#`";
            return self.error(&self.head[0][0], cause);
        }
        // A header has a word where the next row has a number.
        let below = skip_comments(self.text, line_end(self.text, last.span.end));
        let below = self.text[below..line_end(self.text, below)].rsplit([',', ';', '\t', ' ']);
        let is_number = |text: &str| text.parse::<f64>().is_ok();
        let is_header =
            self.split_rows == 1 && !is_number(&last.text) && below.take(1).any(is_number);
        let (other, formats) = match is_header {
            true => (
                "a header, or a pair with data after it",
                [Format::Table, Format::EdgeList],
            ),
            false => (
                "a pair with data after it, or an element with several above it",
                [Format::EdgeList, Format::AdjacencyList],
            ),
        };
        let whole = quoted(&self.text[first.span.start..last.span.end]);
        let cause =
            format!("{whole} has more than two columns ({IN_QUOTES}), and could be {other}");
        FileError::ambiguous(self.text, first.span.start, cause, formats)
    }

    #[inline(never)]
    fn check_heading(&mut self) -> Result<(), FileError> {
        let (Grammar(separator, heading, _), relation) = (self.grammar, &self.relation);
        let data = Data {
            text: self.text,
            relation,
            separator,
        };
        let (heading, first) = self.head.split_at(heading.min(self.head.len()));
        let apart = || first.first().filter(|row| data.stands_apart(row));
        let ask = |row: &Vec<Cell>| data.ask(row, Format::Pairs);
        let doubt = match (self.named, self.format, heading) {
            // Under a title, a row that stands apart is the header, which the next grammar skips.
            (Some(Format::Table), Format::Pairs, [title, ..])
                if separator != Separator::Signs
                    && (title.len() > 2 || !separator.splits(title)) =>
            {
                return apart().map(ask).map_or(Ok(()), Err);
            }
            (Some(_), ..) => None,
            (None, Format::Table, [titles @ .., header]) => {
                let above = titles.iter().find(|row| data.is_data_above(row, header));
                // A pair above the header that shares a label with the data makes it no header.
                if let Some(row) = above.filter(|row| row.len() == 2 && data.recurs(row, |_| true))
                {
                    return Err(ask(row));
                }
                let is_data = data.recurs(header, |name| side(name).is_ne());
                above.or(is_data.then_some(header)).map(ask)
            }
            (None, format, titles) => {
                let cause = format!(
                    "this could be a title or an element; start a title with `#`, or else choose \
                     the format `{format}`"
                );
                let ask = |row| match format {
                    Format::Pairs => ask(row),
                    _ => self.error(&row[0], &cause),
                };
                let title = titles.iter().find_map(|row| data.doubt_title(row));
                title.or_else(|| apart().map(ask))
            }
        };
        self.is_in_doubt = doubt.is_some();
        doubt.map_or(Ok(()), Err)
    }
}

/// Whether a cell without quotes has a sign between two labels, as in `a<b` but not in `<a>`.
fn is_relation(cell: &Cell) -> bool {
    let inner = cell.text.trim_matches(|c: char| !c.is_alphanumeric());
    cell.kind == Kind::Bare
        && (!inner.is_ascii() || inner.contains(['<', '>']))
        && outside_brackets(inner).any(|(at, _)| sign(&inner[at..]).is_some())
}
