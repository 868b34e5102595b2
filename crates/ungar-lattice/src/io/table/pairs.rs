//! Tables whose cells are elements: pairs, and lists of covers.

use super::header::{Meaning, is_index, is_rule};
use super::heading::{self, whole};
use super::{Header, Sheet, Source, doubts};
use crate::io::cells::{Cell, sign};
use crate::io::lists::{check_edge_data, is_edge_data};
use crate::io::relation::Relation;
use crate::io::{FileError, Format, Result, attributes, labels};
use crate::label::{first_repeat, outside_brackets};

/// Reads the pairs of a table without a header.
pub(super) fn read_plain(sheet: &Sheet, found: &mut Relation) -> Result<Format> {
    let (source, named, mut format) = (sheet.source, found.named, Format::Pairs);
    // Under the format `table`, a heading need not name any columns.
    let has_title = named == Some(Format::Table) && !sheet.head.is_empty();
    let (titles, is_text) = (sheet.titles.max(has_title.into()), source == Source::Text);
    let may_have_data = named != Some(Format::Pairs) || !is_text;
    sheet.each(titles, false, &mut |cells| {
        // A spreadsheet may leave blank columns on the left.
        let margin = cells.iter().take_while(|x| x.is_blank() && is_text).count();
        let row = &cells[margin.min(cells.len().saturating_sub(2))..];
        let has_data = row.len() > 2 && is_edge_data(&row[row.len() - 1], source);
        match row.len() {
            1 if source != Source::Brackets => {}
            2 => {}
            3 if has_data && may_have_data => {
                check_edge_data(&row[2], found)?;
                format = Format::EdgeList;
            }
            3.. if named == Some(Format::EdgeList) && !has_data => {
                (row[2..].iter()).try_for_each(|x| attributes::check("", &x.text, x.at, found))?;
            }
            _ => return Err(doubts::misfit(cells, sheet, found)),
        }
        check_no_sign(if is_text { row } else { &[] }, found)?;
        relate([row.first(), row.get(1)], found)
    })?;
    if is_text && (format == Format::Pairs || titles > 0) {
        heading::skip_titles(&sheet.head, titles, found)?;
    }
    doubts::check_pairs(sheet, found).map(|()| format)
}

/// Takes in a lower and an upper end, or else the one that is not blank.
fn relate(ends: [Option<&Cell>; 2], found: &mut Relation) -> Result<bool> {
    match ends.map(|end| end.filter(|x| !x.is_blank())) {
        [Some(lower), Some(upper)] => {
            let (x, y) = (found.cell(lower)?, found.cell(upper)?);
            found.order(x, y)?;
        }
        [Some(only), None] => drop(found.cell(only)?),
        [None, Some(only)] => {
            let x = found.cell(only)?;
            found.above_blanks.push((x, only.at));
        }
        [None, None] => {}
    }
    Ok(true)
}

/// Fails if a cell without quotes has a sign outside brackets, as in `a<b` but not in `<a>`.
fn check_no_sign(row: &[Cell], found: &Relation) -> Result {
    const CAUSE: &str = "the file is in columns, but here is a sign; write every line as a chain, \
                         or put a label that holds a sign in quotes";
    let has_sign = |cell: &&Cell| {
        let is_enclosed = matches!(cell.text.as_bytes(), [b'<', b'0'..=b'9' | b'A'.., .., b'>']);
        let text = &cell.text[is_enclosed.into()..cell.text.len() - usize::from(is_enclosed)];
        let may_have = cell.is_bare() && text.bytes().any(|x| matches!(x, b'<' | b'>' | 0xe2));
        may_have && outside_brackets(text).any(|(at, _)| sign(&text[at..]).is_some())
    };
    (row.iter().find(has_sign)).map_or(Ok(()), |cell| Err(found.error(cell.at, CAUSE)))
}

/// Reads the columns that `header` names.
pub(super) fn read_under(sheet: &Sheet, header: &Header, found: &mut Relation) -> Result<Format> {
    let (names, (second, is_above)) = (&sheet.head[header.row], header.others[0]);
    let (first, shift, has_covers) = (
        header.first,
        header.shift,
        header.meaning == Meaning::Covers,
    );
    if header.meaning == Meaning::Vague {
        found.require_edges(&format!("{} can be read both ways", whole(names)))?;
    } else if is_index(&names[first]) && !has_covers {
        return Err(found.error(names[0].at, "name two columns `lower` and `upper`"));
    }
    found.is_down = (first < second) != is_above;
    if has_covers {
        sheet.each(header.row + 1, true, &mut |row| {
            let element = row.get(first + shift).filter(|_| !is_rule(row));
            relate([element, None], found)
        })?;
    }
    let is_used = |i| i == first || header.others.iter().any(|x| x.0 == i);
    let unused = Vec::from_iter((is_index(&names[0]).into()..names.len()).filter(|&i| !is_used(i)));
    let (has_sides, mut next) = (header.meaning <= Meaning::Ends, 0..2);
    sheet.each(header.row + 1, true, &mut |row| {
        // Files that were joined repeat their header.
        let is_same = |(x, y): (&Cell, &Cell)| x.text == y.text && x.kind == y.kind;
        let is_header = has_sides && row.len() == names.len() && row.iter().zip(names).all(is_same);
        if is_header || row.len() > 1 && is_rule(row) {
            found.skipped.push(row[0].at);
            return found.charge(16).map(|()| true);
        }
        // The names of rows must be numbers, and must count up unless the layout shows what they are.
        let has_index = shift == 1 || !has_sides && is_index(&names[0]) && !row[0].is_blank();
        let is_next = |i: &usize| shift == 0 || !row[0].is_bare() || next.contains(i);
        let index = has_index.then(|| row[0].number().filter(is_next));
        next = index
            .flatten()
            .map_or(0..0, |i| i.saturating_add(1)..i.saturating_add(2));
        let cell = |i: usize| row.get(i + shift).filter(|x| !x.is_blank());
        let lacks_ends = cell(first).is_none() && (has_covers || cell(second).is_none());
        if row.len() > names.len() + shift || index == Some(None) || lacks_ends {
            let cause = format!("this row does not fit the header; {}", doubts::IN_QUOTES);
            return Err(found.error(row[0].at, cause));
        }
        check_no_sign(if row.len() == 1 { row } else { &[] }, found)?;
        for &i in unused.iter().filter(|_| cell(second).is_some()) {
            let (value, at) = cell(i).map_or(("", row[0].at), |x| (&x.text, x.at));
            attributes::check(&names[i].text, value, at, found)?;
        }
        let Some(element) = cell(first).filter(|_| has_covers) else {
            return relate([cell(first), cell(second)], found);
        };
        for (list, is_above) in header.others.iter().filter_map(|x| Some((cell(x.0)?, x.1))) {
            let x = found.cell(element)?;
            let ends = |y| if is_above { (x, y) } else { (y, x) };
            (covers(list, found)?.into_iter().map(ends))
                .try_for_each(|(x, y)| found.order(x, y))?;
        }
        Ok(true)
    })?;
    if sheet.source != Source::Named {
        heading::skip_header(&sheet.head[..=header.row], found)?;
    }
    doubts::check_pairs(sheet, found).map(|()| Format::Table)
}

/// Returns what a cell of covers holds: one label, or several that have rows of their own.
fn covers(list: &Cell, found: &mut Relation) -> Result<Vec<u32>> {
    let find = |item: &str| found.find(item.trim_matches(['\'', '"', ' ']));
    let items = |marks| labels::items(&list.text, marks).map(find).collect();
    let items: Option<Vec<_>> = labels::LIST_MARKS.into_iter().find_map(items);
    let cause = match (items, found.find(&list.text)) {
        (Some(items), None) => return Ok(items),
        (Some(items), Some(y)) if items != [y] => "is an element and a list; give a pair to a row",
        (None, None) if labels::inside(&list.text).is_some() => "lists an element that has no row",
        _ => return Ok(vec![found.cell(list)?]),
    };
    Err(found.blame(list.at, &list.text, cause))
}

/// Reads each row from number `first` on as an element, and then elements above it. Returns whether
/// just one row starts with each element, as in NetworkX. No list of pairs is so by accident.
pub(super) fn read_lists(sheet: &Sheet, first: usize, found: &mut Relation) -> Result<bool> {
    let (mut listed, mut fits, is_named) = (Vec::new(), true, found.named.is_some());
    let mut is_sure = found.text.starts_with('#') && found.text.contains("\n# GMT ");
    let read = sheet.each(first, false, &mut |row| {
        if row[0].is_blank() {
            return Err(found.error(row[0].at, "this row does not start with an element"));
        }
        check_no_sign(row, found)?;
        let (x, known) = (found.cell(&row[0])?, found.pairs.len());
        for cell in row[1..].iter().filter(|cell| !cell.is_blank()) {
            found.cell(cell).and_then(|y| found.pair(x, y))?;
        }
        listed.resize(found.labels().len(), false);
        let above = found.pairs[known..].iter().map(|pair| pair.1);
        let is_listed = std::mem::replace(&mut listed[x as usize], true);
        fits = is_named || !is_listed && first_repeat(above.chain([x])).is_none();
        is_sure |= row.len() > 2;
        Ok(fits)
    });
    let titles = sheet.head.iter().take(if is_named { 0 } else { first });
    found.skipped = titles.map(|row| row[0].at).collect();
    match read {
        Err(FileError::Syntax { .. }) if !is_named => Ok(false),
        read => read.map(|()| fits && is_sure && !listed.contains(&false)),
    }
}
