//! Lattices from files and standard input, and pictures of them.

use serde_json::{Value, json};

use crate::run::{failure, success, text, ungar_with_input};

fn answer(args: &[&str], input: &str) -> Value {
    serde_json::from_str(&success(ungar_with_input(
        &[args, &["--json"]].concat(),
        input,
    )))
    .unwrap()
}

fn complaint(args: &[&str], input: &str) -> String {
    let output = ungar_with_input(args, input);
    assert_eq!(output.status.code(), Some(2));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn direction_matters_and_is_never_guessed_for_an_undirected_graph() {
    let kite = "0<1\n0<2\n1<3\n2<3\n3<4\n".replace('<', " ");
    assert_eq!(answer(&["solve", "-"], &kite)["winner"], "Eeta");
    assert_eq!(
        answer(&["solve", "-", "--edges", "down"], &kite)["winner"],
        "Atniss"
    );
    let undirected = "graph { 1--0; 2--0; 3--1; 3--2; 4--3 }";
    assert!(complaint(&["solve", "-"], undirected).contains("--edges"));
    assert_eq!(
        answer(&["solve", "-", "--edges", "down"], undirected)["winner"],
        "Eeta"
    );
}

#[test]
fn a_semilattice_without_a_top_is_counted_and_solved_at_a_label() {
    let fork = "root < left arm\nroot < right arm\n";
    assert_eq!(answer(&["count", "-"], fork)["eeta"], "1");
    assert_eq!(answer(&["solve", "-", "left arm"], fork)["move"], "root");
    assert!(complaint(&["solve", "-"], fork).contains("no top"));
    assert!(complaint(&["solve", "-", "leg"], fork).contains("`leg`"));
}

#[test]
fn faults_in_the_order_are_shown_in_the_labels_of_the_file() {
    assert!(complaint(&["count", "-"], "a<b\nb<c\nc<a\n").contains("`a` < `b` < `c` < `a`"));
    let bowtie = complaint(&["count", "-"], "0<a\n0<b\na<c\na<d\nb<c\nb<d\n");
    assert!(
        bowtie.contains("`c` and `d`")
            && bowtie.contains("`a`, `b`")
            && bowtie.contains("--ideals")
    );
}

#[test]
fn an_ideal_is_named_by_labels_that_may_hold_commas() {
    let poset = "[[(0, 0), (0, 1)], [(0, 0), (1, 0)]]";
    let target = |position| answer(&["solve", "-", position, "--ideals"], poset)["move"].clone();
    assert_eq!(target("(0, 0)"), "{}");
    assert_eq!(
        [target("{}"), target("-"), target("{(0, 1)}")],
        [json!(null), json!(null), json!(null)]
    );
    assert!(["{(0, 1)}", "{(1, 0)}"].contains(&target("{(0, 1), (1, 0)}").as_str().unwrap()));
}

#[test]
fn a_label_cannot_command_the_terminal() {
    let graph = r#"{"directed": true, "nodes": [{"id": "X"}, {"id": "b"}],
        "links": [{"source": "X", "target": "b"}]}"#
        .replace('X', r"\u001b[2J\nwinner: Eeta");
    let printed = success(ungar_with_input(&["solve", "-"], graph));
    assert!(
        !printed.contains('\u{1b}') && printed.lines().count() == 3,
        "{printed}"
    );
}

#[test]
fn pictures_are_written_by_their_extension() {
    let directory = tempfile::tempdir().unwrap();
    let path = |name: &str| directory.path().join(name).display().to_string();
    let drawn = |args: &[&str], name| {
        text(&[&["draw", "--output", &path(name)], args].concat());
        std::fs::read_to_string(path(name)).unwrap()
    };
    let marks = |svg: String| svg.matches(r#"class="marked""#).count();
    assert_eq!(marks(drawn(&["weak:4"], "a.svg")), 7);
    assert_eq!(marks(drawn(&["skew", "2,1/1"], "a.svg")), 2);
    assert_eq!(marks(drawn(&["young", "2,2", "--hasse"], "a.svg")), 4);
    assert!(drawn(&["tamari:3"], "a.tex").contains("tikzpicture"));
    assert!(drawn(&["tamari:3"], "a.dot").starts_with("digraph"));
    assert!(failure(&["draw", "weak:3", "--output", &path("a.png")], 2).contains("svg"));
    assert!(failure(&["draw", "weak:12", "--output", &path("b.svg")], 2).contains("10000"));
    assert_eq!(directory.path().read_dir().unwrap().count(), 3);
}

#[test]
fn an_argument_may_be_in_a_file_from_powershell() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("position.txt");
    let argument = format!("@{}", path.display());
    let units = "\u{feff}3,1,2\r\n".encode_utf16();
    std::fs::write(&path, Vec::from_iter(units.flat_map(u16::to_le_bytes))).unwrap();
    assert_eq!(
        text(&["solve", "weak", &argument]),
        text(&["solve", "weak", "3,1,2"])
    );
    std::fs::write(&path, b"3,\xe9").unwrap();
    assert!(failure(&["solve", "weak", &argument], 2).contains("column 3: the text is not valid"));
}
