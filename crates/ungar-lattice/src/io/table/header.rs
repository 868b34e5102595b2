//! The row that names the columns, and what it says of them.

use std::cmp::Ordering;

use super::{Sheet, Source};
use crate::io::Format;
use crate::io::cells::{Cell, Kind};
use crate::io::labels::has_word;
use crate::io::text::{is_among, words};

/// How many rows may come before the data.
pub(in crate::io) const MAX_ROWS: usize = 16;

/// Whether `row` is a line such as Markdown has under a header.
pub(super) fn is_rule(row: &[Cell]) -> bool {
    (row.iter()).all(|x| x.kind != Kind::Quoted && x.text.chars().all(|c| "-=:".contains(c)))
}

/// Names for the lower end and for the upper end, which show that their row is a header.
const LOWER: &str = "lower low smaller lesser below from source src tail predecessor predecessors";
const UPPER: &str = "upper high higher larger bigger greater above to target dst destination head \
                     successor successors";
/// Such names that could as well be labels.
pub const BOTTOM: &str = "bottom small less min inf sub subset subgroup divisor down start";
pub const TOP: &str = "top big large more max sup super superset supergroup multiple up end";
/// Names that speak of the order, but leave its direction open.
const VAGUE: &str = "cover covers covered covering parent parents child children ancestor \
                     descendant contains contained depends requires under over";

/// Returns `Less` if `name` is a heading for lower ends, `Greater` if for upper ends, else `Equal`.
pub(in crate::io) fn side(name: &str) -> Ordering {
    let words = words(name);
    let has = |list| words.iter().any(|word| is_among(word, list));
    has(UPPER).cmp(&has(LOWER))
}

/// Whether `name` is over a column that pandas or R has added, to name the rows.
pub(super) fn is_index(name: &Cell) -> bool {
    name.text.is_empty() || name.text.starts_with("Unnamed") || name.text == "index"
}

pub(super) struct Header {
    pub row: usize,
    /// 1 if the rows start with a name that has no cell in the header, and otherwise 0.
    pub shift: usize,
    /// The column that the others are read against.
    pub first: usize,
    /// The columns of related elements, each with whether those are above.
    pub others: Vec<(usize, bool)>,
    pub meaning: Meaning,
}

/// What the names say, from the most to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Meaning {
    /// An element and its covers, as in `element,upper_covers`.
    Covers,
    /// The ends of a pair, as in `source,target`.
    Ends,
    /// Something that can be read both ways, as in `element,below`.
    Vague,
    /// Nothing that shows the row to be a header.
    Unknown,
}

impl Header {
    /// Returns the header, if its words, its layout or the caller say that there is one.
    pub fn find(sheet: &Sheet, named: Option<Format>) -> Option<Self> {
        let (head, is_text) = (&sheet.head, sheet.source == Source::Text);
        let is_given = named == Some(Format::Table) || sheet.source == Source::Named;
        let below = |i: usize| head.get(i + 1).map_or(&[][..], Vec::as_slice);
        let could_be = |&i: &usize| {
            // A sentence is a header only if the next row has a cell for each word.
            let (row, width) = (&head[i], below(i).len());
            let is_sentence = i < sheet.titles && row.len() != width && row.len() + 1 != width;
            let has_data = row.iter().any(|x| x.is_bare() && x.text.starts_with('{'));
            row.len() > 1 && !is_rule(row) && !has_data && !is_sentence
        };
        let rows = 0..head.len().min(if is_text { MAX_ROWS } else { 1 });
        let new = |i| Self::new(i, &head[i], below(i));
        let mut headers = rows.filter(could_be).map(new).peekable();
        // In a list, `low` and `high` are data unless they stand apart.
        let recurs = |x: &Cell| head[0].iter().any(|y| x.text == y.text);
        let is_apart = head.len() > 1 && !head[1..].iter().flatten().any(recurs);
        let is_sure = |x: &Self| x.meaning <= Meaning::Ends && (is_text || is_given || is_apart);
        let has_words = |row: &[Cell]| row.iter().any(|x| has_word(&x.text));
        let is_laid_out = |x: &Self| match (&head[x.row][..], below(x.row)) {
            _ if is_given && x.row == 0 || !is_text => is_given,
            (row, _)
                if is_given
                    && has_words(row)
                    && !head[x.row + 1..].iter().any(|x| has_words(x)) =>
            {
                x.row + 1 < head.len()
            }
            ([corner, _, _], [index, ..]) if is_index(corner) && !index.is_blank() => true,
            ([a, ..], [b, ..]) if x.shift == 1 && !b.is_bare() => a.text != b.text,
            (_, below) => below.len() > 1 && is_rule(below),
        };
        let first = headers.peek().map(|x| new(x.row)).filter(is_laid_out);
        (headers.find(is_sure).or(first)).filter(|_| is_given || named.is_none())
    }

    fn new(row: usize, names: &[Cell], below: &[Cell]) -> Self {
        let words = Vec::from_iter(names.iter().take(64).map(|x| words(&x.text)));
        let has = |i: usize, list: &str| words[i].iter().any(|word| is_among(word, list));
        let len = words.len();
        let columns = |test: &dyn Fn(usize) -> bool| Vec::from_iter((0..len).filter(|&i| test(i)));
        let only =
            |list, other| <[_; 1]>::try_from(columns(&|i| has(i, list) && !has(i, other))).ok();
        let ends = |lower, upper| only(lower, upper).zip(only(upper, lower));
        let is_covers = |i| has(i, "lower upper") && has(i, "cover covers");
        let covers = columns(&|i| is_covers(i) || has(i, "predecessors successors"));
        let start = usize::from(names.len() > 2 && is_index(&names[0]));
        let subjects = columns(&|i| has(i, "element elements node vertex")).into_iter();
        let mut subjects = subjects.chain(start..names.len()).chain([0]);
        let subject = subjects.find(|i| !covers.contains(i));
        let is_vague = |i| [LOWER, UPPER, BOTTOM, TOP, VAGUE].iter().any(|x| has(i, x));
        let (meaning, first, others) = match (subject, ends(LOWER, UPPER), ends(BOTTOM, TOP)) {
            (Some(first), ..) if !covers.is_empty() => (Meaning::Covers, first, covers),
            (_, Some(([lower], [upper])), _) => (Meaning::Ends, lower, vec![upper]),
            (.., Some(([lower], [upper]))) => (Meaning::Unknown, lower, vec![upper]),
            _ if (0..len).any(is_vague) => (Meaning::Vague, start, vec![start + 1]),
            _ => (Meaning::Unknown, start, vec![start + 1]),
        };
        let is_above = |i| meaning != Meaning::Covers || !has(i, LOWER);
        let others = others.into_iter().map(|i| (i, is_above(i))).collect();
        let shift = usize::from(below.len() == names.len() + 1 && below[0].number().is_some());
        Self {
            row,
            shift,
            first,
            others,
            meaning,
        }
    }
}
