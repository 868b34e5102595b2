//! Telling the formats apart.

use super::relation::Relation;
use super::text::skip_comments;
use super::{Format, Result, digraph6, dot, graphml, lists, rows};

/// Reads `text` in the format that was named, or else in the one that it is in. Returns the format.
pub(super) fn read<'a>(text: &'a str, found: &mut Relation<'a>) -> Result<Format> {
    let rest = &text[skip_comments(text, 0)..];
    let is_xml = ["<?xml", "<graphml", "<!"].map(|x| rest.starts_with(x)) != [false; 3];
    let format = match found.named {
        Some(Format::Matrix) if lists::recognise(text) => Format::SageCovers,
        Some(format) => format,
        None if is_xml => Format::GraphMl,
        None if dot::recognise(text) => Format::Dot,
        None if digraph6::recognise(text, found)? => Format::Digraph6,
        None if is_node_link(rest) => Format::Json,
        None if lists::recognise(text) => Format::SageCovers,
        None => refuse_foreign(text, found).map(|()| Format::Pairs)?,
    };
    match format {
        Format::Digraph6 => digraph6::read(text, found)?,
        Format::Dot => dot::read(text, found)?,
        Format::GraphMl => graphml::read(text, found)?,
        #[cfg(feature = "json")]
        Format::Json => super::json::read(text, found)?,
        #[cfg(not(feature = "json"))]
        Format::Json => return Err(super::FileError::Unsupported { format }),
        Format::SageCovers | Format::SageDict => return lists::read(text, found),
        _ => return rows::read(text, found),
    }
    Ok(format)
}

/// Names a format of graphs that is not read, and whose lines could pass for pairs.
fn refuse_foreign(text: &str, found: &Relation) -> Result {
    const OPENINGS: [(&str, &str); 7] = [
        ("*vertices |*network ", "Pajek"),
        ("graph [|creator \"", "GML"),
        ("%%matrixmarket", "Matrix Market"),
        ("leda.graph", "LEDA"),
        ("p edge |p sp ", "DIMACS"),
        (">>graph6<<", "graph6"),
        (">>sparse6<<", "sparse6"),
    ];
    let start = skip_comments(text, 0);
    let opening = text[start..text.ceil_char_boundary(start + 16)].to_lowercase();
    let opens = |starts: &str| starts.split('|').any(|x| opening.starts_with(x));
    let by_opening = OPENINGS.iter().find(|x| opens(x.0)).map(|x| (start, x.1));
    // In TGF a `#` stands alone between the nodes and the edges.
    let is_row = |line: &str| line.starts_with(char::is_alphanumeric) && line.contains(' ');
    let parts_rows = |&(at, _): &(usize, &str)| {
        let (before, mut after) = (&text[..at], text[at..].lines().map(str::trim));
        let is_alone = before.ends_with('\n') && after.next() == Some("#");
        let follows_row = || before.trim_end().lines().next_back().is_some_and(is_row);
        is_alone && follows_row() && after.find(|x| !x.is_empty()).is_some_and(is_row)
    };
    let mark = || text.match_indices('#').find(parts_rows);
    let foreign = by_opening.or_else(|| Some((mark()?.0, "Trivial Graph")));
    foreign.map_or(Ok(()), |(at, name)| {
        let cause = format!("the {name} format is not read; export GraphML or a list of edges");
        Err(found.error(at, cause))
    })
}

/// Whether `text` is a JSON object with a key that no dictionary of upper covers could have: one
/// whose value is not a list, or a list of objects under one of NetworkX's names.
fn is_node_link(text: &str) -> bool {
    let has = |(key, value): (&str, &str)| {
        text.match_indices(&format!("\"{key}\"")).any(|(at, key)| {
            let rest = text[at + key.len()..]
                .chars()
                .filter(|c| !c.is_whitespace());
            rest.take(value.len()).eq(value.chars())
        })
    };
    let lists = ["nodes", "links", "edges"].map(|key| (key, ":[{"));
    let mut signs = [("directed", ":t"), ("directed", ":f")].into_iter();
    text.starts_with('{')
        && text[1..].trim_start().starts_with('"')
        && (signs.any(has) || lists.into_iter().any(has))
}
