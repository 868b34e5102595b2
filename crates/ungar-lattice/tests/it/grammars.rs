//! Files that are easy to misread: each is read rightly, or refused with advice that works.

use std::collections::HashSet;
use std::path::Path;

use ungar_lattice::io::{self, Edges, FileError, Format, Reader};
use ungar_lattice::{ExplicitLattice, ExplicitPoset, Finite, Ideals, Limits, MeetSemilattice};

use crate::model::{Model, property};
use crate::reading::{is_refused, outline, reads_as};
use crate::writing::{Awkward, formats, labelled};

const CHAIN: &str = "a<b | b<c";
const FORK: &str = "0<1 | 0<2";

fn read_as(format: Format, text: &str) -> String {
    outline(Reader::new().with_format(format).parse(text))
}

/// The numbers of elements and of Eeta wins, from the definition.
fn census<L: MeetSemilattice + Finite>(lattice: &L) -> [String; 2] {
    let (elements, mut wins) = (lattice.elements(&Limits::new()).unwrap(), HashSet::new());
    for x in &elements {
        if !lattice.ungar_moves(x).iter().any(|y| wins.contains(y)) {
            wins.insert(x);
        }
    }
    [elements.len(), wins.len()].map(|count| count.to_string())
}

#[test]
fn every_fault_gets_what_it_needs() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/faults");
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert_eq!(table.lines().skip(2).count(), 62);
    for line in table.lines().skip(2) {
        let [file, flags, elements, eeta, need] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}");
        };
        let format = flags
            .split_once("--format ")
            .map(|(_, name)| name.parse().unwrap());
        let (reader, path) = (Reader::new().with_format(format), folder.join(file));
        let poset = match (need, reader.read(&path)) {
            ("read" | "read or refuse", Ok(poset)) => poset,
            ("refuse" | "read or refuse", Err(_)) => continue,
            ("ask for a direction", Err(FileError::Direction { .. })) => {
                reader.with_edges(Edges::Down).read(path).unwrap()
            }
            (_, read) => panic!("{file} should {need}, and gave {}", outline(read)),
        };
        let counts = match flags.contains("--ideals") {
            true => census(&Ideals::new(poset)),
            false => census(&ExplicitLattice::new(poset, &Limits::new()).unwrap()),
        };
        assert_eq!(counts, [elements, eeta], "{file}");
    }
}

#[test]
fn an_unnamed_format_is_read_back_or_refused() {
    fn law(model: Model, labels: Vec<Awkward>) {
        let poset = labelled(&model, &labels);
        for format in formats() {
            let text = io::to_string(&poset, format).unwrap();
            match text.parse::<ExplicitPoset<String>>() {
                Ok(read) if format == Format::Digraph6 => assert_eq!(read.hasse(), poset.hasse()),
                Ok(read) => assert_eq!(read, poset, "{format}: {text:?}"),
                Err(error) => assert!(!error.to_string().contains("--format"), "{error}"),
            }
        }
    }
    // Small posets are the ones that leave least evidence of their format.
    let small = |mut model: Model, labels, len: u8| {
        let len = model.len.min(1 + usize::from(len % 4));
        model.pairs.retain(|&(x, y)| x.max(y) < len);
        law(Model::new(len, model.pairs), labels);
    };
    property(4000, small as fn(_, _, _));
}

#[test]
fn lists_of_pairs_come_in_any_brackets() {
    for text in [
        "[(0, 1, None), (0, 2, {'weight': 3})]",
        "([(0, 1), (0, 2)], 3)",
        "o3 = {{0, 1}, {0, 2}}",
        "P := {[0,1], [0,2]}:",
        "{0 -> 1, 0 \\[DirectedEdge] 2}",
        "{DirectedEdge[0, 1], DirectedEdge[0, 2]}",
        "[[0, 1, 2], [[0, 1], [0, 2]]]",
        "(0, 1),\n(0, 2),\n",
        "{0: {1: {}, 2: {'weight': 1}}, 1: {}}",
        "\"&BW?\"",
        "{\"lower\": [0, 0], \"upper\": [1, 2]}",
        r#"{"upper":{"0":1,"1":2},"lower":{"0":0,"1":0}}"#,
        "[[0 1]\n [0 2]]",
        "[0 1; 0 2]",
        "{0: frozenset({1, 2}), 1: set()}",
    ] {
        reads_as(text, FORK);
    }
    reads_as("([(0, 1)], 3)", "0<1 | 2");
    is_refused("([(1, 2)], 2)", "not a number from 0");
    is_refused("[(0, 1, 2), (0, 3, 2)]", "this has 3");
    is_refused("[{0, 1}, {0, 2}]", "expected a pair");
    is_refused("{0 <-> 1}", "expected a pair");
    is_refused("{0 -> {1, 2}, 1 -> {3}}", "one label or several");
    is_refused("{\"a\": [0, 0], \"b\": [1, 2]}", "name a field");
    is_refused(
        "[[0, 1], [1, 2]]\n[[0, 1], [0, 2]]",
        "each line could be a poset",
    );
}

#[test]
fn matrices_come_with_or_without_labels() {
    for text in [
        "0 1 1\n0 0 0\n0 0 0",
        "1,1,1\n0,1,0\n0,0,1",
        "0.0e+00 1.0e+00 1.0e+00\n0 0 0\nFalse False False",
        "[0 1 1]\n[0 0 0]\n[0 0 0]",
        "[[0. 1. 1.]\n [0. 0. 0.]\n [0. 0. 0.]]",
        "⎡0 1 1⎤\n⎢0 0 0⎥\n⎣0 0 0⎦",
        "|1 1 1|\n|. 1 .|\n|0 0 1|",
        "array([[0, 1, 1],\n       [0, 0, 0],\n       [0, 0, 0]])",
        "[0 1 1\n 0 0 0\n 0 0 0]",
        "ans =\n\n 0 1 1\n 0 0 0\n 0 0 0",
        "M = [0 1 1; 0 0 0; 0 0 0];",
        "{{1, 1, 1}, {0, 1, 0}, {0, 0, 1}}",
        "0,1,2\n0,1,1\n0,0,0\n0,0,0",
    ] {
        reads_as(text, FORK);
        assert_eq!(read_as(Format::Matrix, text), FORK);
    }
    for text in [
        ",a,b,c\na,0,1,0\nb,0,0,1\nc,0,0,0",
        "  a b c\nc 0 0 1\na 1 1 1\nb 0 1 1",
        "a\t0\t1\t0\nb\t0\t0\t1\nc\t0\t0\t0",
    ] {
        reads_as(text, CHAIN);
    }
    is_refused("011\n000\n000", "a matrix needs spaces");
    assert_eq!(read_as(Format::Matrix, "011\n000\n000"), FORK);
    is_refused("0 1 1 0\n0 0 0 1\n0 0 0 1", "not square");
    is_refused("0 1 1 0\n0 0 0 1\n0 0 0 2\n0 0 0 0", "line 3, column 7");
    is_refused("0 1 0 0 0\n0 0 NA 1 0", "must be 0 or 1");
    is_refused(",a,b,c\na,0,1,0\nb,0,0,1\nd,0,0,0", "`d` must name one row");
    reads_as(
        "(0,0,1) (0,1,1)\n(0,1,1) (1,1,1)",
        "(0,0,1)<(0,1,1) | (0,1,1)<(1,1,1)",
    );
}

#[test]
fn graphml_is_one_plain_graph() {
    let file = |kind: &str, body: &str| {
        format!(
            "<graphml><key id='k' for='node' attr.name='name'/><graph edgedefault='{kind}'>\n\
             <node id='a'><data key='k'>x &lt; 1</data></node><node id='b'/>\n{body}</graph></graphml>"
        )
    };
    let edge = "<edge source='a' target='b'/>";
    reads_as(&file("directed", edge), "x < 1<b");
    is_refused(&file("undirected", edge), "direction");
    is_refused(
        &file("directed", &edge.replace("/>", " directed='false'/>")),
        "direction",
    );
    is_refused(
        &file("directed", &edge.replace("'b'", "'c'")),
        "line 3, column 1: `c` ends this edge",
    );
    is_refused(
        &file("directed", "<node id='c'><graph/></node>"),
        "no place in a plain graph",
    );
    is_refused(
        &file("directed", "<hyperedge/>"),
        "no place in a plain graph",
    );
    is_refused(
        &file("directed", edge).replace("</graph></graphml>", ""),
        "ends too soon",
    );
    is_refused("<?xml version='1.0'?><gexf/>", "`gexf`");
}

#[test]
fn dot_is_read_as_it_is_drawn() {
    reads_as(
        "digraph { subgraph x { subgraph s {a} } subgraph x { z -> subgraph s {b} } }",
        "z<a | z<b",
    );
    reads_as(
        "digraph { subgraph s { edge [style=invis] } subgraph s { a -> b } }",
        "a | b",
    );
    reads_as("digraph { a -> b; a -> b [style=invis] }", "a<b");
    reads_as(
        "digraph { a -> b [key=k]; a -> b [key=k, style=invis] }",
        "a | b",
    );
    reads_as(
        "strict digraph { a -> b; edge [style=invis]; a -> b }",
        "a<b",
    );
    reads_as(
        "digraph { a; node [style=invis]; x; b [style=solid]; a -> b }",
        "a<b",
    );
    reads_as("digraph { a -> b [dir=none]; graph [rankdir=BT] }", "a<b");
    reads_as("graph { rankdir=BT; a -- b }", "a<b");
    is_refused(
        "digraph { { rankdir=BT } a -> b [arrowhead=none] }",
        "no arrowhead",
    );
    is_refused(
        "digraph { a -> x -> b; x [style=invis] }",
        "`a -> x` is white, or ends at an invisible node",
    );
}

#[test]
fn a_cell_of_a_table_is_plain_text() {
    reads_as("lower,upper\nx<1,x<2", "x<1<x<2");
    reads_as("lower,upper\n#0,a", "#0<a");
    reads_as("0,#a\n#a,top", "#a<top | 0<#a");
    reads_as("item #1,item #2", "item #1<item #2");
    reads_as("<e>,<a>", "<e><<a>");
    reads_as("lower,upper\n\"a, \"\"b\"\"\" , 'c, d'", "a, \"b\"<c, d");
    reads_as("a,b # note\n# more\nb,c", CHAIN);
    reads_as(
        "\"\",\"V1\",\"V2\"\n\"1\",\"a\",\"b\"\n\"2\",\"b\",\"c\"",
        CHAIN,
    );
    is_refused("from,to,weight\na,b,1\nTotal,,1", "a row of totals");
    reads_as(
        "trivial,partial\npartial,total",
        "partial<total | trivial<partial",
    );
    is_refused("a,b\n#b,x\nb,c", "could be a comment");
    is_refused("lower,upper\na,b # the last", "could be a comment");
    is_refused("\"a\",\"b\"\n\"c\",\"\"", "missing value");
}

#[test]
fn stray_text_is_not_taken_for_a_label() {
    for text in [
        "a<-b", "a <-- b", "a |-> b", "a ~> b", "a <: b", "a ---> b", "a ⊂ b", "a - b", "- a < b",
    ] {
        is_refused(text, "sign");
    }
    for text in [
        "0 < a,b,c < 1",
        "0 < a b c < 1",
        "0 1,2\n1 3\n2 3",
        "0 0,1\n0 1,0",
        "1. a < b\n2. b < c",
        "a -> b [label=x]",
    ] {
        is_refused(text, "one label or several");
    }
    is_refused("0 -> [1, 2]\n1 -> [3]", "one label or several");
    is_refused("0: 1 2\n1: 3", "no colons");
    reads_as("A-<A<A+", "A-<A | A<A+");
    is_refused("1 < {1,2}\n2 < {1,2}", "put it in quotes");
    reads_as("1 < \"{1,2}\"\n2 < \"{1,2}\"", "1<{1,2} | 2<{1,2}");
}

#[test]
fn each_choice_that_an_error_offers_gives_its_reading() {
    let square = "0<1 | 0<2 | 1<3 | 2<3";
    for (text, first, second) in [
        (
            "4 4\n0 1\n0 2\n1 3\n2 3",
            square,
            "0<1 | 0<2 | 1<3 | 2<3 | 4",
        ),
        ("0,1\na,b\nb,c", CHAIN, "0<1 | a<b | b<c"),
        (
            "hot,cold\nlow,high\na,b",
            "a<b",
            "a<b | hot<cold | low<high",
        ),
        (
            "von,nach,gewicht\na,b,1\nb,c,2",
            CHAIN,
            "a<b | b<c | von<nach",
        ),
        (
            "My big poset\nant bee",
            "ant<bee",
            "My<big | My<poset | ant<bee",
        ),
        (
            "My poset\nOld York,Leeds",
            "Old York<Leeds",
            "Old York<Leeds | My poset",
        ),
        ("a b 1\nb c 1", CHAIN, "a<b | b<1 | b<c"),
    ] {
        let read = text.parse::<ExplicitPoset<String>>();
        let Err(FileError::Ambiguous { formats, .. }) = read else {
            panic!("{text:?} gave {}", outline(read));
        };
        assert_eq!(formats.map(|format| read_as(format, text)), [first, second]);
    }
}

#[test]
fn a_named_format_skips_nothing() {
    let text = "lower upper\na b";
    for format in [Format::Pairs, Format::EdgeList, Format::AdjacencyList] {
        assert_eq!(read_as(format, text), "a<b | lower<upper");
    }
}

#[test]
fn the_report_names_the_format_and_the_skipped_lines() {
    let report = |text: &str| Reader::new().read_with_report(text.as_bytes()).unwrap().1;
    let table = report("# note\r\nMy chain\r\n\r\nto,from\r\nb,a\r\nto,from\r\nc,b\r\nc,a");
    assert_eq!(
        (table.format, table.elements, table.covers),
        (Format::Table, 3, 2)
    );
    assert_eq!(table.skipped_lines, [2, 4, 6]);
    assert_eq!(
        report("a<b").to_string(),
        "read as pairs: 2 elements, 1 cover"
    );
    let fork: ExplicitPoset<String> = "0<1 0<2".parse().unwrap();
    for format in formats() {
        assert_eq!(
            report(&io::to_string(&fork, format).unwrap()).format,
            format
        );
    }
}
