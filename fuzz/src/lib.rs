//! What must hold of the readers on any bytes at all.

use ungar_lattice::Limits;
use ungar_lattice::io::{self, Edges, Format, Reader, Table};

/// Reads `bytes` in each of `formats`, where `None` leaves the reader to recognise the format.
/// An error must be one line, and a poset must come back unchanged when written in its format.
pub fn check(bytes: &[u8], formats: &[Option<Format>]) {
    let reader = Reader::new().with_limits(Limits::new().with_memory(1 << 20));
    for &format in formats {
        let edges = (bytes.len() % 2 == 0).then_some(Edges::Up);
        let reader = reader.clone().with_format(format).with_edges(edges);
        match reader.read_with_report(bytes) {
            Err(error) => assert!(!error.to_string().contains(['\n', '\r']), "{error:?}"),
            Ok((poset, report)) if poset.len() <= 50 && report.format != Format::Digraph6 => {
                let text = io::to_string(&poset, report.format).unwrap();
                let again = Reader::new().with_format(report.format).parse(&text);
                assert_eq!(again, Ok(poset), "{text:?}");
            }
            Ok(_) => {}
        }
    }
}

/// Reads `bytes` as a table in memory, cut at new lines and commas. The first byte says whether
/// the first row and column are names, and which format is named.
pub fn check_table(bytes: &[u8]) {
    let Some((options, bytes)) = bytes.split_first() else {
        return;
    };
    let text = String::from_utf8_lossy(bytes);
    let mut rows = text.split('\n').map(|line| line.split(','));
    let (has_top, has_side) = (options & 1 != 0, options & 2 != 0);
    let (mut table, mut row_names) = (Table::new(), Vec::new());
    if has_top && let Some(names) = rows.next() {
        table = table.with_column_names(names.skip(has_side.into()));
    }
    for mut row in rows {
        row_names.extend(row.by_ref().take(has_side.into()));
        table.push_row(row.map(|cell| Some(cell).filter(|cell| !cell.is_empty())));
    }
    if has_side {
        table = table.with_row_names(row_names);
    }
    let format = Format::ALL.get(usize::from(options >> 2) % 16).copied();
    match Reader::new().with_format(format).read_table(&table) {
        Err(error) => assert!(!error.to_string().contains(['\n', '\r']), "{error:?}"),
        Ok((poset, report)) => assert_eq!(poset.len(), report.elements),
    }
}
