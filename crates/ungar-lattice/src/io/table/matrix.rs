//! Square 0/1 matrices, of the covers or of the order, with or without names.

use super::header::{is_index, is_rule};
use super::{Sheet, Source, filled};
use crate::io::cells::Cell;
use crate::io::relation::Relation;
use crate::io::text::is_among;
use crate::io::{Format, Result};
use crate::label::first_repeat;

/// Returns the entry in a cell. A blank one is 0.
fn bit(cell: &Cell) -> Option<bool> {
    match &*cell.text {
        "0" | "" | "0,0" | "." | "·" | "⋅" => Some(false),
        "1" | "1,0" => Some(true),
        text if text.starts_with(['0', '1']) && text.contains(['.', '+']) => {
            let number = text.parse::<f64>().ok()?;
            (number == 0.0 || number == 1.0).then_some(number == 1.0)
        }
        text => is_among(text, "true false").then_some(text.len() == 4),
    }
}

/// Whether these are the names that pandas and R give by default: `0`, `1`, … or `V1`, `V2`, ….
fn are_automatic(names: &[Cell]) -> bool {
    let number = |x: &Cell| x.text.trim_matches(['V', 'X', '[', ',', ']']).parse();
    (0..2).any(|start: usize| (start..).zip(names).all(|(i, x)| number(x) == Ok(i)))
}

/// Reads the matrix that the table is. Returns false if it may well be something else.
pub(super) fn read(sheet: &Sheet, found: &mut Relation) -> Result<bool> {
    // Names that are words look like a title, but there is one for each entry of the next row.
    let width = |i: usize| sheet.head.get(i).map_or(0, Vec::len);
    let names_next = |i| width(i) > 2 && (width(i)..=width(i) + 1).contains(&width(i + 1));
    let top = sheet.titles - usize::from(sheet.titles > 0 && names_next(sheet.titles - 1));
    let ([first, rest @ ..], is_named) = (&sheet.head[top..], found.named.is_some()) else {
        return Ok(found.named.is_some());
    };
    let body = Vec::from_iter(rest.iter().filter(|row| !is_rule(row)));
    let cells = |len| body.iter().take(len).flat_map(|row| &row[1..]);
    let entries = |len| cells(len).filter(|x| !x.text.is_empty()).filter_map(bit);
    let has_zeros = entries(body.len()).any(|entry| !entry);
    let has_corner = first[0].text.is_empty() && (has_zeros || !first[0].is_blank());
    let has_side = has_corner || body.iter().any(|row| bit(&row[0]).is_none());
    let is_name = |x: &Cell| bit(x).is_none() || sheet.source == Source::Named;
    let has_top = has_corner || first.iter().skip(has_side.into()).any(is_name);
    // With this many entries, the table is a matrix even if it is damaged.
    let is_sure = is_named || entries(1).nth(2).is_some();
    let refuse = |error| if is_sure { Err(error) } else { Ok(false) };

    let (mut side, mut ones, mut fault, mut gap) = (Vec::new(), Vec::new(), None, u32::MAX);
    let (across, mut widest, mut narrowest) = (usize::from(has_side), 0, usize::MAX);
    sheet.rows.each(false, &mut |row| {
        // Where blanks stand for 0, a blank row counts.
        let is_heading = row[0].at < first[0].at + usize::from(has_top) || is_rule(row);
        if [is_heading, has_zeros || has_side][usize::from(filled(row).is_empty())] {
            return Ok(true);
        }
        for (j, cell) in (0..).zip(&row[across..]) {
            match bit(cell) {
                Some(true) => ones.push((side.len() as u32, j)),
                Some(false) if cell.text.is_empty() && j != side.len() as u32 => gap = gap.min(j),
                Some(false) => {}
                None => fault = fault.or(Some(cell.at)),
            }
        }
        (widest, narrowest) = (widest.max(filled(row).len()), narrowest.min(row.len()));
        side.push(row[0].clone());
        let bytes = 2 * (size_of_val(&*ones) + size_of_val(&*side));
        found.meter.make_room(bytes as u64)?;
        Ok(fault.is_none())
    })?;
    let size = side.len();
    // Among zeros, a blank is a missing value. Without names, a blank edge could be a margin.
    let is_used = |x| ones.iter().any(|&(i, j)| i == x || j == x);
    let is_framed = || has_top || has_side || is_used(0) && is_used(size as u32 - 1);
    let has_names = !has_top || (size..=size + across).contains(&first.len());
    if let Some(at) = fault {
        return refuse(found.error(at, "the entries of a matrix must be 0 or 1"));
    } else if !(widest..=narrowest).contains(&(size + across)) || !has_names {
        let cause = "the matrix is not square; fill its blanks, and start other lines with `#`";
        return refuse(found.error(first[0].at, cause));
    } else if size > 2 && (gap as usize) < size && (has_zeros || !is_framed()) {
        return Err(found.error(first[0].at, "this square 0/1 matrix needs its zeros"));
    }
    let columns = &first[first.len() - size * usize::from(has_top)..];
    let rows = &side[..size * across];
    let is_column = |x: &Cell| columns.iter().any(|y| x.text == y.text);
    let has_both = has_top && has_side && rows.iter().take(2).all(is_column);
    let arcs = ones.iter().filter(|(i, j)| i != j).count();
    match size {
        _ if is_named || size > 2 => {}
        1 if has_both && has_corner => {}
        2 if has_both && !are_automatic(rows) => {}
        // A chain of two is the same as a matrix and as pairs.
        2 if has_top == has_side && ones.len() % 2 == 1 && arcs == 1 => {}
        2 if has_top || !has_side => {
            let cause = "this could be a matrix with two rows, or two pairs".to_owned();
            let other = match sheet.source {
                Source::Brackets => Format::SageCovers,
                _ => [Format::Pairs, Format::Table][usize::from(has_top)],
            };
            return Err(found.ask(first[0].at, cause, [Format::Matrix, other]));
        }
        _ => return Ok(false),
    }
    found.skipped = sheet.head[..top].iter().map(|row| row[0].at).collect();
    let is_titled = has_top && first.len() > size && !is_index(&first[0]);
    let places = name(size, [columns, rows], is_titled, found)?;
    (ones.into_iter()).try_for_each(|(i, j)| found.pair(places[i as usize], j))?;
    Ok(true)
}

/// Adds the elements in the order of the columns, and returns the element of each row.
///
/// If both sides have the same names, those match the rows to the columns. Default names say
/// nothing, so they match by place, and must not contradict that. Names with a title are not such.
fn name(size: usize, sides: [&[Cell]; 2], titled: bool, found: &mut Relation) -> Result<Vec<u32>> {
    const CAUSE: &str = "must name one row and one column, in the same place if either side is \
                         just numbered";
    let [columns, rows] = sides;
    let is_numbered = are_automatic(rows) && columns.first().is_some_and(|x| x.number().is_some());
    let (names, others) = match !rows.is_empty() && are_automatic(columns) && !is_numbered {
        true => (rows, columns),
        false => (columns, rows),
    };
    for (x, name) in (0..).zip(names) {
        if found.cell(name)? != x || name.is_blank() {
            return Err(found.blame(name.at, &name.text, CAUSE));
        }
    }
    (names.len()..size).try_for_each(|x| found.node(x.to_string()))?;
    let places = Vec::from_iter(others.iter().filter_map(|x| found.find(&x.text)));
    let (in_order, is_automatic) = (Vec::from_iter(0..size as u32), are_automatic(others));
    if places == in_order || is_automatic && places.is_empty() && !titled {
        return Ok(in_order);
    } else if !is_automatic && places.len() == size && first_repeat(&places).is_none() {
        return Ok(places);
    }
    let odd = others.iter().find(|x| found.find(&x.text).is_none());
    let odd = odd.unwrap_or(&others[0]);
    Err(found.blame(odd.at, &odd.text, CAUSE))
}
