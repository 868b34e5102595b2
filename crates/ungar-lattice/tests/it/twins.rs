//! Whatever is not understood stops the reader, in each of the shapes that it may take.

use ungar_lattice::io::{Edges, FileError, Format, Reader};

use crate::reading::{is_refused, outline, reads_as};

const FORK: &str = "a<b | a<c";

/// Checks that `text` is the fork upside down, and that the reader asks before it takes it so.
#[track_caller]
fn needs_a_direction(format: Option<Format>, text: &str) {
    let reader = Reader::new().with_format(format);
    let asked = reader.parse(text);
    assert!(
        matches!(asked, Err(FileError::Direction { .. })),
        "{text:?} gave {}",
        outline(asked)
    );
    assert_eq!(
        outline(reader.with_edges(Edges::Down).parse(text)),
        FORK,
        "{text:?}"
    );
}

#[test]
fn ordinary_tables_read_as_they_are() {
    for text in [
        "lower | upper\n--- | ---\na | b\na | c",
        "|    | x | y |\n|---:|:--|:--|\n|  0 | a | b |\n|  1 | a | c |",
        "| upper | lower |\n|-|-|\n| b | a |\n| c | a |",
        "lower  upper\n-----  -----\na      b\na      c",
        "  lower upper\n0     a     b\n1     a     c",
        "\"V1\",\"V2\"\n\"3\",\"a\",\"b\"\n\"7\",\"a\",\"c\"",
        "Source,Target,Type,Id,Label,Weight\na,b,Directed,0,,1\na,c,Directed,1,,2.5",
        "node;successors\na;b, c\nb;\nc;",
        "upperCovers,id\n\"{'b', 'c'}\",a\nset(),b\nset(),c",
        "element,lower_covers,rank\na,,0\nb,a,1\nc,a,1",
        "| | a | b | c |\n|-|-|-|-|\n| a | 0 | 1 | 1 |\n| b | 0 | 0 | 0 |\n| c | 0 | 0 | 0 |",
        "name\ta\tb\tc\na\t\t1\t1\nb\t\t\t\nc\t\t\t",
        "\"a\" \"b\" \"c\"\n\"1\" FALSE TRUE TRUE\n\"2\" FALSE FALSE FALSE\n\"3\" FALSE FALSE FALSE",
        "  [,1] [,2] [,3]\na 1 1 1\nb 0 1 0\nc 0 0 1",
        "My order,,,\n,a,b,c,\na,0,1,1,\nb,0,0,0,\nc,0,0,0,\n,,,,",
        "[['a' 'b']\n ['a' 'c']]",
        "[['upper', 'lower'], ['b', 'a'], ['c', 'a']]",
        "a < b; a < c",
    ] {
        reads_as(text, FORK);
    }
    reads_as("[1 1]\n[0 1]", "0<1");
    is_refused("[1 0]\n[0 1]", "`matrix` or `sage-covers`");
}

#[test]
fn a_label_holds_no_sign_of_another_grammar() {
    for mark in [",", ", ", ";", "|", " ", "/", " & ", " and ", "+"] {
        is_refused(
            &format!("lower\tupper\no\ta{mark}b\na\tc"),
            "one label or several",
        );
        is_refused(
            &format!("lower,upper\no,\"a{mark}b\"\na,c"),
            "one label or several",
        );
        is_refused(&format!("o < a{mark}b\na < c"), "label");
    }
    for text in [
        "0 < a, b < 1",
        "o -> {a, b} -> c",
        "o,\"['a', 'b']\"",
        "x,\"a,b\"\ny,\"b,c\"",
        "a < b or c < d",
        "Let o < a\nand o < b",
        "source=a,target=b\nsource=b,target=c",
        "[[0, [1, 2]], [1, [3]]]",
        "[(0, (1, 2)), (1, (3,))]",
    ] {
        is_refused(text, "one label or several");
    }
    for text in [
        "`a < b`",
        "**a < b**",
        "a < b = c",
        "a ≠ b < c",
        "• a < b",
        "P: a < b",
    ] {
        is_refused(text, "quotes");
    }
    is_refused("_a < b_\n_b < c_", "another spelling");
    is_refused("<a,b>\n<b,c>", "sign");
    reads_as("1|2|3,12|3\n12|3,123", "12|3<123 | 1|2|3<12|3");
    reads_as("\"a, b\",z", "a, b<z");
}

#[test]
fn rows_that_are_not_pairs_are_not_taken_for_them() {
    for (text, words) in [
        ("3 2\n0 1\n0 2", "`table` or `pairs`"),
        ("2 3\n0 1\n0 3", "`table` or `pairs`"),
        ("4\n2\n0 1\n0 2", "`table` or `pairs`"),
        ("3 elements\n1 2\n1 3", "`table` or `pairs`"),
        ("0 1\n0 2\n-1", "the end of the list"),
        ("1 2\n1 3\n0 0", "the end of the list"),
        ("b covers a\nc covers a", "beside each pair"),
        ("a,b\nb,none", "missing value"),
        ("{'x': [0, 1], 'y': [1, 2]}", "name a field"),
        (
            "lower,1,2,3\n0,1,1,0\n1,0,0,1\n2,0,0,1",
            "one row and one column",
        ),
        (",a,b,c\na,0,1,\nb,0,0,\nc,0,0,", "needs its zeros"),
        ("lower,upper\na,\na,\nb,", "no known format"),
        ("lower,upper\n,a\n,b", "is blank"),
        ("size 3\n1 2\n1 3", "`table` or `pairs`"),
        ("# nodes\n1 a\n2 b\n3 c\n# edges\n1 2\n1 3", "name a node"),
        ("1 0\n2 1\n3 2\n#\n1 2\n1 3", "Trivial Graph"),
        ("lower,upper\nint,int\n0,1\n0,2", "unlike the others"),
        ("0,1\n0,2\nEND", "a row of totals"),
        ("a,b\nb,-", "missing value"),
        ("0,a,b\n1,a,c\n2,b,d", "may number the rows"),
        ("0 0 0 0\n0 1 0 1\n0 0 2 2\n0 1 2 3", "must be 0 or 1"),
        ("^,a,b,c\na,a,a,a\nb,a,b,a\nc,a,a,c", "joins, meets"),
        (
            ",m0,m1,m2\ng0,1,1,0\ng1,0,1,0\ng2,0,0,1",
            "one row and one column",
        ),
        (",2,0,1\n0,0,1,1\n1,0,0,0\n2,0,0,0", "in the same place"),
        (",,,\n,1,1,1\n,,1,\n,,,1", "square 0/1 matrix"),
        ("[[1, 2], [3], [3], []]", "dictionary"),
        ("o\n\ta\n\tb", "no known format"),
    ] {
        is_refused(text, words);
    }
    // Skipping the count, as the first error suggests, would lose elements.
    let skipped = Reader::new()
        .with_format(Format::Table)
        .parse("5\n0 1\n0 2");
    assert!(outline(skipped).contains("more elements than the file names"));
}

#[test]
fn a_hint_that_the_order_runs_down_is_heeded() {
    for note in [
        "# to, from",
        "# Each line: upper, then lower",
        "# x covers y",
        "# parent child",
        "# x > y",
        "# Edges go from top to bottom",
        "# sup sub",
    ] {
        needs_a_direction(None, &format!("{note}\nb a\nc a"));
    }
    needs_a_direction(None, "lower_covers = {'b': ['a'], 'c': ['a']}");
    needs_a_direction(None, "from;to;directed\nb;a;FALSE\nc;a;FALSE");
    for header in [
        "element,covers",
        "child,parent",
        "x,below",
        "node,predecessor",
    ] {
        needs_a_direction(Some(Format::Table), &format!("{header}\nb,a\nc,a"));
    }
    let read = Reader::new()
        .with_format(Format::Table)
        .parse("superset,subset\nb,a\nc,a");
    assert_eq!(outline(read), FORK);
    for style in ["arrowsize=0.0", "arrowhead=inv", "dir=both"] {
        needs_a_direction(None, &format!("digraph {{ {{b c}} -> a [{style}] }}"));
    }
}

#[test]
fn an_attribute_of_an_edge_is_understood_harmless_or_refused_by_name() {
    let files = |name: &str, value: &str| {
        let nodes = r#""nodes": [{"id": "a"}, {"id": "b"}]"#;
        let json = format!(
            r#"{{{nodes}, "edges": [{{"source": "a", "target": "b", "{name}": "{value}"}}]}}"#
        );
        let graphml = |default: &str, data: &str| {
            format!(
                "<graphml><key id='k' attr.name='{name}'>{default}</key><graph edgedefault='directed'>\
                 <node id='a'/><node id='b'/><edge source='a' target='b'>{data}</edge></graph></graphml>"
            )
        };
        let others = [
            format!("source,target,{name}\na,b,{value}"),
            format!("a b {{'{name}': '{value}'}}"),
            format!("[('a', 'b', {{'{name}': '{value}'}})]"),
            format!("{{'a': {{'b': {{'{name}': '{value}'}}}}}}"),
            graphml("", &format!("<data key='k'>{value}</data>")),
            graphml(&format!("<default>{value}</default>"), ""),
        ];
        others
            .into_iter()
            .chain(cfg!(feature = "json").then_some(json))
    };
    for (name, value) in [
        ("weight", "0.5"),
        ("label", "0"),
        ("color", "red"),
        ("type", "Directed"),
    ] {
        files(name, value).for_each(|text| reads_as(&text, "a<b"));
    }
    for (name, value) in [
        ("weight", "0"),
        ("weight", "-1"),
        ("is_cover", "False"),
        ("kind", "x"),
    ] {
        files(name, value)
            .for_each(|text| is_refused(&text, &format!("the `{name}` of this edge")));
    }
    let named = |text| outline(Reader::new().with_format(Format::Table).parse(text));
    assert_eq!(named("from,to,kind\na,b,x"), "a<b");
    assert!(named("from,to,is_cover\na,b,no").contains("may mean that it is absent"));
    is_refused("digraph { a -> b [is_cover=true] }", "`is_cover`");
}

#[test]
fn labels_and_edges_are_taken_as_they_are_drawn() {
    reads_as(
        "digraph { a [label=\"&alpha;\"]; b [label=\"&#x3b2;&x;\"]; a -> b }",
        "α<β&x;",
    );
    reads_as(
        "digraph { a; node [label=\"v\\N\"]; a -> b; c [label=z] }",
        "a<vb | z",
    );
    for look in ["color=none", "penwidth=0", "color=\"#12345600\""] {
        reads_as(
            &format!("digraph {{ a -> {{b c}}; b -> c [{look}] }}"),
            FORK,
        );
    }
    is_refused(
        "digraph { a -> b; b -> c [color=\"#FFFFFF\"] }",
        "`b -> c` is white",
    );
    reads_as(
        "digraph { bgcolor=black; edge [color=white]; a -> {b c} }",
        FORK,
    );
    reads_as(
        "<graphml><key id='label' for='all' attr.name='label'/><graph edgedefault='directed'>\
         <node id='0'><data key='label'>a</data></node><node id='1'><data key='label'>b</data></node>\
         <edge source='0' target='1'><data key='label'>c</data></edge></graph></graphml>",
        "a<b",
    );
    for name in ["yed-labels", "cdata-labels"] {
        let path = format!(
            "{}/tests/data/faults/{name}.graphml",
            env!("CARGO_MANIFEST_DIR")
        );
        let expected = "a<d | b<d | c<d | d<e | o<a | o<b | o<c";
        assert_eq!(outline(ungar_lattice::io::read(path)), expected);
    }
}
