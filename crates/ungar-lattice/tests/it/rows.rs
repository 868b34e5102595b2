//! Pair lists as people type them and spreadsheets save them.

use ungar_lattice::io::{Edges, Format, Reader};

use crate::reading::{is_refused, outline, reads_as};

const CHAIN: &str = "a<b | b<c";

fn read_as(format: Format, text: &str) -> String {
    outline(Reader::new().with_format(format).parse(text))
}

#[test]
fn one_chain_in_many_hands() {
    for text in [
        "a<b<c",
        "a < b, b < c",
        "a<b;b<c;",
        "a -> b\nb->c",
        "c > b ≥ a",
        "a ⋖ b → c",
        "a,<,b\nb,<,c",
        "a b\nb   c",
        "a\tb\nb c",
        "\u{feff}a,b\r\n\r\n,\r\nb, c,\r\n",
        "a;b\rb;c\r",
        "sep=;\na;b\nb;c",
        ",a,b\n,b,c",
        "\"a\",\"b\"\n'b',“c”",
        "# note\na b # first\n// more\nb\u{a0}c\n\u{1a}",
        "```csv\na,b\nb,c\n```",
        "a b {}\nb c {'weight': 2, 'name': '}'}",
    ] {
        reads_as(text, CHAIN);
    }
}

#[test]
fn labels_may_hold_the_other_separators() {
    reads_as("0,0 0,1\n0,1 1,1", "0,0<0,1 | 0,1<1,1");
    reads_as("2,1;3\n1,1,1;2,1", "1,1,1<2,1 | 2,1<3");
    reads_as("1,2,3 < 2,1,3 < 2,3,1", "1,2,3<2,1,3 | 2,1,3<2,3,1");
    reads_as("{} {1}\n{1} {1, 2}", "{1}<{1, 2} | {}<{1}");
    reads_as("(0, 0),(0, 1)", "(0, 0)<(0, 1)");
    reads_as(
        "Hyde Park < New York < the US",
        "Hyde Park<New York | New York<the US",
    );
    reads_as("\"a<b\",\"say \"\"c\"\"\"", "a<b<say \"c\"");
    reads_as("-1<a'<C#", "-1<a' | a'<C#");
    reads_as("-- -+\n-+ ++", "-+<++ | --<-+");
}

#[test]
fn headers_and_titles_are_dropped() {
    for text in [
        "lower,upper\na,b\nb,c",
        "Source Target\na b\nb c",
        "\"from\";\"to\"\na;b\n\"from\";\"to\"\nb;c",
        "Lower element\tUpper element\na\tb\nb\tc",
        ",source,target,weight\n0,a,b,1\n1,b,c,1",
        "upper,lower\nb,a\nc,b",
        "Report\nExported,2024-01-01\n\nlower,upper\na,b\nb,c",
        "This is a chain of three\na b\nb c",
        "Covers from bottom to top\na b\nb c",
        "My chain\na<b<c",
        "My chain,\na,b\nb,c",
        "lower upper\na<b<c",
    ] {
        reads_as(text, CHAIN);
    }
    let up = Reader::new().with_edges(Edges::Up);
    assert_eq!(outline(up.parse("upper,lower\na,b\nb,c")), CHAIN);
}

#[test]
fn a_real_first_pair_stays() {
    reads_as("a b\nc d", "a<b | c<d");
    reads_as("0 1\n2 3", "0<1 | 2<3");
    reads_as("0,1\n0,2\n1,3", "0<1 | 0<2 | 1<3");
    reads_as("0,1\n1,2", "0<1 | 1<2");
    reads_as("0,1\n2,3\n0,1", "0<1 | 2<3");
    reads_as("bottom top", "bottom<top");
    reads_as("bottom 1\n1 2", "1<2 | bottom<1");
    reads_as("apple,pear\npear,plum", "apple<pear | pear<plum");
    reads_as("apple < pear\n0 < 1", "0<1 | apple<pear");
    reads_as(
        "bottom left right\nleft\nright",
        "bottom<left | bottom<right",
    );
}

#[test]
fn a_doubtful_first_row_is_put_to_the_user() {
    for (first, as_data) in [
        ("von,nach", "von<nach"),
        ("x,y", "x<y"),
        ("V1,V2", "V1<V2"),
        ("Chain", "Chain"),
    ] {
        let text = format!("{first}\na,b\nb,c");
        is_refused(&text, "line 1: `");
        is_refused(&text, "format `table` or `pairs`");
        assert_eq!(read_as(Format::Table, &text), CHAIN);
        let data = read_as(Format::Pairs, &text);
        assert!(data.contains(as_data) && data.contains(CHAIN), "{data}");
    }
    is_refused("0,1\n2,3", "format `table`");
    is_refused("0,1\n1,2\n1,3", "format `table`");
    is_refused("Tamari 4\n3 4\n4 5", "format `table`");
    is_refused("low,high\nhigh,top", "format `table`");
    is_refused("lower < upper\na < b", "format `table`");
    assert_eq!(read_as(Format::Table, "Chain\nvon,nach\na,b\nb,c"), CHAIN);
    assert_eq!(read_as(Format::Table, "0,1\n0,1\n1,2"), "0<1 | 1<2");
}

#[test]
fn a_third_column_is_put_to_the_user() {
    let text = "0 1 2\n1 2 2";
    is_refused(text, "format `edgelist` or `adjlist`");
    assert_eq!(read_as(Format::EdgeList, "0 1 5\n1 2 5"), "0<1 | 1<2");
    assert_eq!(
        read_as(Format::AdjacencyList, "0 1 5\n1 2"),
        "0<1 | 0<5 | 1<2"
    );
    assert!(read_as(Format::Pairs, text).contains("line 1, column 1: a pair has two labels"));
}

#[test]
fn slips_are_named() {
    is_refused("", "no element");
    is_refused("lower,upper\n", "no element");
    is_refused("a<b\nb<", "line 2, column 2: this sign needs a label");
    is_refused("a,b\n\"b,c", "line 2, column 1: this quote is never closed");
    is_refused("a,b\nb,(c", "line 2, column 3: this bracket");
    is_refused(
        "a,b\nb,c\nc,<b>d</b>",
        "line 3, column 3: the file is in columns",
    );
    is_refused(
        "a,b\nb,c\nc;d",
        "line 3, column 1: `c;d` could be one label or several",
    );
    is_refused("bottom left\nleft < top", "line 1");
    is_refused("a<b\na<c\nb, c < d", "`b, c` could be one label or several");
    is_refused(
        "a<New York<b",
        "column 3: this could be one label or several",
    );
    is_refused("a,b\nb,c\nEnd of report", "line 3");
    is_refused(
        "lower,upper\na,b,c",
        "line 2, column 1: this row does not fit",
    );
    is_refused("a -- b", "sign that is not known");
    is_refused(
        "0,1\n#N/A,2",
        "line 2, column 1: `#N/A` looks like a missing value",
    );
    for text in [
        "0,1.0\n1,2",
        "0<top\n1<Top",
        "0<é\n1<e\u{301}",
        "(0,0) (0,1)\n(0, 1) (1,1)",
        "a: b\nb: c",
    ] {
        is_refused(text, "another spelling");
        assert!(!read_as(Format::Pairs, text).starts_with("error"));
    }
    reads_as("a<A\n01<1", "01<1 | a<A");
}

#[test]
fn a_first_edge_with_long_labels_is_no_title() {
    let chain = "ant<bee | bee<c";
    assert_eq!(
        read_as(Format::EdgeList, "ant bee {}\n1 2 {}"),
        read_as(Format::Pairs, "ant bee\n1 2")
    );
    assert_eq!(
        read_as(Format::EdgeList, "ant bee 0.5\n1 2 0.25"),
        read_as(Format::Pairs, "ant bee\n1 2")
    );
    reads_as("ant bee {}", "ant<bee");
    reads_as("ant bee {}\nbee c {}", chain);
}
