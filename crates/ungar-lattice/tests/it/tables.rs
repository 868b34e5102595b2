//! Tables in memory mean what they would mean in a file.

use ungar_lattice::io::{Edges, FileError, Format, Reader, Table};
use ungar_lattice::{ExplicitPoset, Limits, Poset};

use crate::model::{Model, property};
use crate::reading::outline;
use crate::writing::labelled;

/// Rows are parted by `/` and cells by spaces, and `_` is a blank.
fn table(rows: &str) -> Table {
    let mut table = Table::new();
    for row in rows.split('/') {
        table.push_row(row.split(' ').map(|cell| (cell != "_").then_some(cell)));
    }
    table
}

fn read(reader: Reader, table: &Table) -> String {
    outline(reader.read_table(table).map(|(poset, _)| poset))
}

#[test]
fn a_table_is_pairs_covers_or_a_matrix() {
    let named = |rows, names: &str| table(rows).with_column_names(names.split(' '));
    for (table, expected) in [
        (table("0 1/0 2/3 _"), "0<1 | 0<2 | 3"),
        (table("5 4/0 1/0 2/1 3/2 4"), "0<1 | 0<2 | 1<3 | 2<4 | 5<4"),
        (table("apple pear/fig plum"), "apple<pear | fig<plum"),
        (table("low high/high top"), "high<top | low<high"),
        (table("upper lower/b a"), "a<b"),
        (table("a b {}/b c {'weight':2}"), "a<b | b<c"),
        (named("b a 2/c a 1", "target source weight"), "a<b | a<c"),
        (
            named("0 1/1 1", "lower upper").with_row_names(["0", "1"]),
            "0<1",
        ),
        (
            named("a b/b c", "0 1").with_row_names(["4", "7"]),
            "a<b | b<c",
        ),
        (
            named("a [b,c]/b []/c _", "element upper_covers"),
            "a<b | a<c",
        ),
        (
            named("[]/[a]", "lower_covers").with_row_names(["a", "b"]),
            "a<b",
        ),
        (
            table("False True True/False False False/0.0 0 _"),
            "0<1 | 0<2",
        ),
        (table("_ 1 1/_ _ _/_ _ _"), "0<1 | 0<2"),
        (
            table("0 1 0/0 0 0/0 0 0").with_row_names(["a", "b", "c"]),
            "a<b | c",
        ),
        (named("0 1 0/0 0 0/0 0 0", "a b c"), "a<b | c"),
        (named("0 0/0 1", "a b").with_row_names(["b", "a"]), "a<b"),
    ] {
        assert_eq!(read(Reader::new(), &table), expected, "{table:?}");
    }
}

#[test]
fn a_table_with_two_readings_is_refused() {
    let named = |rows, names: &str| table(rows).with_column_names(names.split(' '));
    for (table, words) in [
        (table("0 0/0 0"), "row 1, column 1: this could be a matrix"),
        (table("1 2/3/3"), "row 2, column 0: this row is shorter"),
        (table("a b c/b c d"), "format `edgelist` or `adjlist`"),
        (table("a b/b NaN"), "row 2, column 2: `NaN`"),
        (table("o [a,b]/a c"), "one label or several"),
        (
            named("a b 0", "source target weight"),
            "row 1, column 3: the `weight`",
        ),
        (named("a b", "child parent"), "direction"),
        (named("a b", "lower"), "one name for each"),
        (table("a b/b c").with_row_names(["x", "y"]), "does not fit"),
        (table("a/b").with_row_names(["0", "1"]), "name two columns"),
        (Table::new(), "no element"),
    ] {
        let found = read(Reader::new(), &table);
        assert!(
            found.starts_with("error") && found.contains(words),
            "{table:?}: {found}"
        );
    }
}

#[test]
fn the_options_of_the_reader_hold() {
    let with = |format| Reader::new().with_format(format);
    assert_eq!(read(with(Format::Matrix), &table("0 0/0 0")), "0 | 1");
    assert_eq!(read(with(Format::Pairs), &table("0 0/0 0")), "0");
    assert_eq!(
        read(with(Format::AdjacencyList), &table("a b c/d")),
        "a<b | a<c | d"
    );
    assert_eq!(
        read(Reader::new().with_edges(Edges::Down), &table("a b")),
        "b<a"
    );
    assert!(read(with(Format::Dot), &table("a b")).contains("`dot` is not one of"));
    let mut long = Table::new();
    (0..50_000).for_each(|x| long.push_row([x, x + 1].map(|x| Some(x.to_string()))));
    let limited = Reader::new().with_limits(Limits::new().with_memory(1 << 20));
    assert!(matches!(
        limited.read_table(&long),
        Err(FileError::Limit(_))
    ));
}

#[test]
fn every_layout_of_a_matrix_is_read_or_refused_alike_in_memory_and_in_text() {
    fn law(model: Model, (has_top, has_side, has_blanks, is_order): (bool, bool, bool, bool)) {
        let numbered = ExplicitPoset::new(0..model.len, model.pairs.iter().copied()).unwrap();
        let name = |x: usize| (x + 200 * usize::from(has_top || has_side)).to_string();
        let names = || (0..model.len).map(name);
        let (mut table, mut text) = (Table::new(), String::new());
        if has_top {
            table = table.with_column_names(names());
            text = ",".repeat(has_side.into()) + &Vec::from_iter(names()).join(",") + "\n";
        }
        if has_side {
            table = table.with_row_names(names());
        }
        for x in 0..model.len {
            let entry = |y| match numbered.leq(&x, &y) && (is_order || x != y) {
                true => Some("1"),
                false => (!has_blanks).then_some("0"),
            };
            table.push_row((0..model.len).map(entry));
            let cells = Vec::from_iter((0..model.len).map(|y| entry(y).unwrap_or("")));
            text += &format!("{},", name(x)).repeat(has_side.into());
            text += &(cells.join(",") + "\n");
        }
        let pairs = model.pairs.iter().map(|&(x, y)| (name(x), name(y)));
        let expected = match has_top || has_side {
            true => labelled(&model, &[]),
            false => ExplicitPoset::new(names(), pairs).unwrap(),
        };
        let in_memory = Reader::new().read_table(&table).map(|(poset, _)| poset);
        for read in [in_memory, text.parse()]
            .into_iter()
            .filter(|_| model.len > 2)
        {
            match read {
                Ok(read) => assert_eq!(outline(Ok(read)), outline(Ok(expected.clone())), "{text}"),
                // With few names, blanks may leave it open where the matrix lies.
                Err(error) => assert!(has_blanks && !(has_top && has_side), "{error}\n{text}"),
            }
        }
    }
    property(3000, law as fn(_, _));
}
