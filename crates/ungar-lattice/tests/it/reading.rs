//! Files as other programs write them.

use std::collections::HashSet;
use std::path::PathBuf;

use ungar_lattice::io::{self, Edges, FileError, Format, Reader};
use ungar_lattice::{
    Error, ExplicitLattice, ExplicitPoset, Finite, Ideals, Limits, MeetSemilattice, Poset,
};

pub fn sample(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/data/files", name]
        .iter()
        .collect()
}

/// The rows of a table of answers, without its comment and header.
pub fn answers(name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(sample(name)).unwrap();
    let cells = |line: &str| line.split('\t').map(str::to_owned).collect();
    text.lines().skip(2).map(cells).collect()
}

/// The covers and then the lone elements, sorted and on one line, or else the error.
pub fn outline(read: Result<ExplicitPoset<String>, FileError>) -> String {
    let poset = match read {
        Ok(poset) => poset,
        Err(error) => return format!("error: {error}"),
    };
    let mut covers: Vec<String> = poset.covers().map(|(x, y)| format!("{x}<{y}")).collect();
    covers.sort();
    let is_lone = |x: &&String| poset.covers().all(|(a, b)| a != *x && b != *x);
    covers.extend(poset.labels().iter().filter(is_lone).cloned());
    covers.join(" | ")
}

#[track_caller]
pub fn reads_as(text: &str, expected: &str) {
    assert_eq!(outline(text.parse()), expected, "{text:?}");
}

#[track_caller]
pub fn is_refused(text: &str, words: &str) {
    let found = outline(text.parse());
    assert!(
        found.starts_with("error: ") && found.contains(words),
        "{text:?} gave {found}"
    );
}

/// The number of elements, the number of Eeta wins and the winner, from the definition.
fn play<L: MeetSemilattice + Finite>(lattice: &L) -> [String; 3] {
    let elements = lattice.elements(&Limits::new()).unwrap();
    let mut wins = HashSet::new();
    for x in &elements {
        if !lattice.ungar_moves(x).iter().any(|y| wins.contains(y)) {
            wins.insert(x.clone());
        }
    }
    let winner = if wins.contains(&lattice.top().unwrap()) {
        "Eeta"
    } else {
        "Atniss"
    };
    [
        elements.len().to_string(),
        wins.len().to_string(),
        winner.to_owned(),
    ]
}

#[test]
fn every_sample_gives_its_answer() {
    let rows = answers("expected.tsv");
    assert_eq!(rows.len(), 27);
    for row in rows {
        let path = sample(&row[0]);
        let lattice = match io::read_lattice(&path) {
            Err(FileError::Unsupported { .. }) if !cfg!(feature = "json") => continue,
            Err(FileError::Direction { .. }) if row[2] == "down" => {
                let poset = Reader::new().with_edges(Edges::Down).read(path).unwrap();
                ExplicitLattice::new(poset, &Limits::new()).unwrap()
            }
            read => {
                assert_eq!(row[2], "up", "{} should need a direction", row[0]);
                read.unwrap()
            }
        };
        assert_eq!(play(&lattice), row[3..], "{}", row[0]);
    }
}

#[test]
fn labels_with_spaces_and_brackets_are_the_same_in_every_format() {
    let covers = io::read(sample("tamari4.sage_covers.txt")).unwrap();
    assert!(covers.contains(&"(1, 0, 1, 0, 1, 0, 1, 0, 0)".to_owned()));
    let json = cfg!(feature = "json").then_some("nx.json");
    let kinds = [
        "sage_dict.txt",
        "sage_hasse.dot",
        "nx.edgelist",
        "nx.adjlist",
    ];
    for kind in kinds.into_iter().chain(json) {
        assert_eq!(
            io::read(sample(&format!("tamari4.{kind}"))).unwrap(),
            covers,
            "{kind}"
        );
    }
}

#[test]
fn nauty_lines_give_their_arcs_and_answers() {
    let rows = answers("posets5-expected.tsv");
    assert!(rows.len() > 40);
    for row in rows {
        let poset = Reader::new().parse_digraph6(&row[1]).unwrap();
        let mut arcs: Vec<String> = poset.covers().map(|(x, y)| format!("{x}<{y}")).collect();
        arcs.sort();
        assert_eq!(arcs.join(" "), row[2].trim_matches('-'));
        assert_eq!(play(&Ideals::new(poset)), row[5..], "{}", row[1]);
    }
}

#[test]
fn digraph6_has_its_dialects() {
    let fork = "0<1 | 0<2";
    for line in [
        "&BW?",
        "BW?",
        ">>digraph6<<&BW?",
        ">>digraph6<<\n&BW?\r\n",
        "'BW?'",
        "&~??BW?",
        "&~~?????BW?",
    ] {
        reads_as(line, fork);
    }
    // The same bytes by columns are the dual.
    reads_as("+BW?", "1<0 | 2<0");
    reads_as("+BC_", fork);
    let down = Reader::new()
        .with_edges(Edges::Down)
        .parse_digraph6("&BW?")
        .unwrap();
    assert_eq!(down.lower_covers(&0).len(), 2);

    is_refused("&BW", "needs 2 bytes after the size, not 1");
    is_refused("&BW@", "past the end");
    for (line, is_graph6) in [("Bw", true), ("&Bw", false), ("B", false)] {
        let error = Reader::new().parse_digraph6(line).unwrap_err().to_string();
        assert_eq!(error.contains("fits graph6"), is_graph6, "{error}");
    }
    is_refused("&~~~~~~~~", "68719476735 elements");
    is_refused("&BW?\n&BW?\n", "line 2, column 1: more follows");
    is_refused("&AW", "cycle");
    is_refused("DWCO?", "no known format");
    is_refused("AO", "format `digraph6` or `pairs`");
    let error = Reader::new().parse_digraph6(b"&B\xff?").unwrap_err();
    assert!(
        matches!(error, FileError::Syntax { column: 3, .. }),
        "{error}"
    );
}

#[test]
fn sage_labels_may_be_anything() {
    reads_as("[[{{1}, {2}}, {{1, 2}}]]", "{{1}, {2}}<{{1, 2}}");
    reads_as("[[[], [1]],\n [[1], [1,\n   1]]]", "[1]<[1, 1] | []<[1]");
    reads_as("[('a, ]', \"it's\"), (x', s1*s2),]", "a, ]<it's | x'<s1*s2");
    reads_as(
        "{word: a: [word: ab], 'λ\\u00e9\\ud83d\\ude00': []}",
        "word: a<word: ab | λé😀",
    );
    reads_as("{\"nodes\": [\"edges\"], \"0\": [1]}", "0<1 | nodes<edges");
    reads_as("sage: P.cover_relations()\n[[0, 1]]", "0<1");
    reads_as("covers = {(0, 1), (1, 2)}", "0<1 | 1<2");
    reads_as("((0, 1), (1, 2))", "0<1 | 1<2");
    reads_as("([0, 1, 2], [[0, 1]])", "0<1 | 2");

    is_refused(
        "[[0, 1],\n [1, 2, 3]]",
        "line 2, column 3: a relation has two elements",
    );
    is_refused("[[0, 1], [1, 2]", "never closed");
    is_refused("[[0, 1] [1, 2]]", "column 7: expected `,`");
    is_refused("{0: [1, ...]}", "abridged");
    reads_as("[0, 1]\n[1, 2]", "0<1 | 1<2");
}

#[test]
fn dot_is_read_by_its_grammar() {
    reads_as("digraph { a -> {b c} -> d }", "a<b | a<c | b<d | c<d");
    reads_as(
        "/* x */ strict DiGraph \"G\" { {rank=same; a b} é:n -> a:p:s [len=1][weight=2] }",
        "é<a | b",
    );
    reads_as(
        "digraph { a, b -> c; rankdir=BT; node [shape=box]; 007 -> -1.5 }",
        "007<-1.5 | a<c | b<c",
    );
    reads_as(
        "digraph { \"a\\\"\" + \"b\" -> <<b>c</b>> // d -> e\n}",
        "a\"b<<b>c</b>",
    );
    reads_as(
        "digraph { subgraph s {a} subgraph s {b} -> c }",
        "a<c | b<c",
    );
    reads_as("digraph { a -> b; b -> c [style=invis] }", "a<b | c");
    reads_as("digraph { a [label=\"x \\N\"]; a -> b [label=z] }", "x a<b");
    // Labels that do not tell the nodes apart give way to the names.
    reads_as("digraph { a [label=\"\"]; b [label=\"\"]; a -> b }", "a<b");

    is_refused("graph { a -- b }", "direction");
    is_refused("digraph { edge [dir=back]; { a -> b } }", "dir=back");
    is_refused(
        "digraph {\n a -- b }",
        "line 2, column 4: expected `->` in a digraph",
    );
    is_refused("digraph { 1a -> b }", "`1a` is not a DOT name");
    is_refused("digraph { a -> }", "expected a node");
    is_refused("digraph { a } digraph { b }", "after one graph");
}

#[cfg(feature = "json")]
#[test]
fn node_link_json_has_links_or_edges() {
    let graph = |head: &str, key: &str, target: &str| {
        format!(
            r#"{{{head}"nodes": [{{"id": "a"}}, {{"id": [1, "b"]}}, {{"id": 2, "x": 0}}],
            "{key}": [{{"source": "a", "target": {target}}}]}}"#
        )
    };
    reads_as(&graph("", "links", "2"), "a<2 | (1, 'b')");
    reads_as(&graph("", "edges", "[1, \"b\"]"), "a<(1, 'b') | 2");
    is_refused(&graph(r#""directed": false, "#, "edges", "2"), "direction");
    is_refused(
        &graph("", "edges", "3"),
        "line 2, column 24: `3` ends this edge",
    );
    is_refused(&graph("", "arcs", "2"), "missing field `edges`");
    reads_as(
        &graph(r#""directed": null, "#, "links", "2"),
        "a<2 | (1, 'b')",
    );
    is_refused(
        &graph(r#""links": [], "#, "edges", "2"),
        "duplicate field `edges`",
    );
    is_refused(
        &graph("", "edges", r#"2, "target": 2"#),
        "duplicate field `target`",
    );
    let two = |edge: &str| format!(r#"{{"edges": [{edge}], "nodes": [{{"id": 0}}, {{"id": 1}}]}}"#);
    reads_as(
        &two(r#"{"target": 0, "key": {"source": 0}, "source": 1}"#),
        "1<0",
    );
    is_refused(&two(r#"{"target": 1}"#), "missing field `source`");
    is_refused(
        &two("[0, 1]"),
        "expected an object with `source` and `target`",
    );
    is_refused(&two("7"), "expected an object with `source` and `target`");
    is_refused(
        r#"{"nodes": [{"id": 1}, {"id": "1"}], "links": []}"#,
        "two elements have the label",
    );
}

#[test]
fn known_faults_of_poset_software_are_absent() {
    // An implied pair that survives reduction.
    reads_as("0<1 1<2 2<3 0<3", "0<1 | 1<2 | 2<3");
    // A cycle that corrupts it.
    is_refused("0<1 1<2 2<3 3<1 0<3", "cycle: `1` < `2` < `3` < `1`");
    // Relations with and without x ≤ x.
    for text in [
        "a<=a\na<=b\nb<=b\na<=b",
        "[['a', 'a'], ['a', 'b']]",
        "a a\na b",
        "digraph{a->a->b}",
    ] {
        reads_as(text, "a<b");
    }
    // A lost lone element.
    for text in [
        "a<b\nc",
        "c\na<b",
        "a<b\nc<c",
        "a,b\nc,",
        "a b\nb\nc",
        "{a: [b], c: []}",
        "digraph{c;a->b}",
    ] {
        reads_as(text, "a<b | c");
    }
    // Labels split at spaces.
    for text in [
        "x 1 < y 2",
        "x 1,y 2\nx 1,y 2\nx 1,x 1",
        "x 1\ty 2",
        "\"x 1\" \"y 2\"",
        "[[x 1, y 2]]",
    ] {
        reads_as(text, "x 1<y 2");
    }
    // Stale data after taking a dual.
    let path = sample("notselfdual.sage_covers.txt");
    let down = Reader::new().with_edges(Edges::Down).read(&path).unwrap();
    assert_eq!(down, io::read(&path).unwrap().dual());
    assert_eq!(
        io::to_string(&down.dual(), Format::Pairs).unwrap().parse(),
        io::read(path)
    );
}

#[test]
fn a_missing_meet_is_named() {
    let error = "0<a<c 0<b<c a<d b<d"
        .parse::<ExplicitLattice<String>>()
        .unwrap_err();
    assert!(matches!(&error, FileError::Lattice(Error::NoMeet { .. })));
    assert!(
        error
            .to_string()
            .ends_with("maximal common lower bounds are `a`, `b`")
    );
}

#[test]
fn encodings_are_recognised_or_named() {
    let read = |bytes: &[u8]| outline(Reader::new().read_from(bytes));
    let units = || "\u{feff}α\tβ\r\n".encode_utf16();
    assert_eq!(
        read(&units().flat_map(u16::to_le_bytes).collect::<Vec<_>>()),
        "α<β"
    );
    assert_eq!(
        read(&units().flat_map(u16::to_be_bytes).collect::<Vec<_>>()),
        "α<β"
    );
    assert!(read(b"a<b\r\nb<\xe9").contains("line 2, column 3: the text is not valid UTF-8"));
    assert!(read(b"PK\x03\x04").contains("save the sheet as CSV"));
    assert!(outline(io::read(sample("absent"))).contains("absent: "));
}

#[test]
fn limits_refuse_quickly() {
    let reader = Reader::new().with_limits(Limits::new().with_memory(4 << 20));
    let is_limit = |read| matches!(read, Err(FileError::Limit(_)));
    assert!(is_limit(reader.read_from(std::io::repeat(b'a'))));
    let nodes = |letter: char| {
        (0..5000)
            .map(|i| format!("{letter}{i} "))
            .collect::<String>()
    };
    assert!(is_limit(reader.parse(&format!(
        "digraph {{ {{{}}} -> {{{}}} }}",
        nodes('a'),
        nodes('b')
    ))));

    let deep = |open: &str| open.repeat(200_000);
    is_refused(
        &format!("digraph {}", deep("{")),
        "nest more than 1000 deep",
    );
    is_refused(&deep("["), "never closed");
    let label = deep("(") + &deep(")");
    assert_eq!(
        format!("[[0, {label}]]")
            .parse::<ExplicitPoset<String>>()
            .unwrap()
            .len(),
        2
    );
    #[cfg(feature = "json")]
    is_refused(
        &format!(r#"{{"nodes": [{{"id": {}"#, deep("[")),
        "recursion limit",
    );
}

#[test]
fn formats_have_names() {
    for &format in Format::ALL {
        assert_eq!(format.to_string().parse(), Ok(format));
    }
    assert_eq!("Down".parse(), Ok(Edges::Down));
    assert_eq!(
        "left".parse::<Edges>().unwrap_err().to_string(),
        "`left` is not one of up, down"
    );
}
