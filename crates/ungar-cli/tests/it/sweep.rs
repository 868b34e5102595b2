//! `ungar count --for`, and the way from its rows to a formula and a page.

use std::process::Command;

use serde_json::{Value, json};

use crate::run::{failure, json, success, text, ungar_with_input};

#[test]
fn every_form_of_a_sweep_goes_into_guess() {
    let sweep = ["count", "rectangle:3x{n}", "--for", "2..30"];
    let forms = [
        &[][..],
        &["--json"],
        &["--as", "csv"],
        &["--as", "latex"],
        &["--as", "bfile"],
        &["--search"],
    ];
    let next = json(&["count", "rectangle:3x31"])["eeta"].clone();
    for form in forms {
        let rows = text(&[&sweep, form].concat());
        let guess: Value =
            serde_json::from_str(&success(ungar_with_input(&["guess", "--json"], rows))).unwrap();
        assert_eq!(
            (&guess["next"][0], &guess["proved"], &guess["growth_rate"]),
            (&next, &json!(false), &json!(1.0))
        );
        assert!(
            guess["quasi_polynomial"]["latex"]
                .as_str()
                .unwrap()
                .contains("not proved")
        );
    }
    let row = json(&["count", "tamari:{n}", "--for", "4..=4", "--intervals"]);
    assert_eq!((&row["n"], &row["elements"]), (&json!(4), &json!("68")));
}

#[test]
fn a_sweep_that_ends_early_keeps_a_whole_table() {
    let output = ungar_with_input(
        &[
            "count",
            "weak:{n}",
            "--for",
            "1..40",
            "--as",
            "latex",
            "--memory",
            "8M",
            "--threads",
            "1",
        ],
        "",
    );
    let table = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        table.contains("\n8 & 40320 & 3485 \\\\\n") && table.ends_with("\\end{tabular}\n"),
        "{table}"
    );
    assert!(table.contains(r"\texttt{weak:{\char123}n{\char125}}"));

    let output = ungar_with_input(
        &["count", "roots:F{n}", "--for", "4..5", "--as", "bfile"],
        "",
    );
    assert_eq!(
        (output.status.code(), &output.stdout[..]),
        (Some(2), &b"4 24\n"[..])
    );
    assert!(
        String::from_utf8(output.stderr)
            .unwrap()
            .contains("roots:F5: ")
    );
}

#[test]
fn bad_sweeps_name_their_causes() {
    for (args, cause) in [
        (&["weak:{n}", "--for", "5..3"][..], "backwards"),
        (&["weak:{n}", "--for", ""], "two whole numbers"),
        (&["weak:{n}", "--for", "-1..3"], "two whole numbers"),
        (&["weak:5", "--for", "1..3"], "needs {n}"),
        (&["weak:{n}"], "--for"),
        (&["roots:E{n}", "--for", "1..8"], "roots:E1: "),
        (&["week:{n}", "--for", "1..3"], "nothing called week"),
        (&["weak:{n}", "--for", "1..3", "--as", "xls"], "bfile"),
        (
            &["weak:{n}", "--for", "1..3", "--as", "csv", "--json"],
            "give one",
        ),
    ] {
        let message = failure(&[&["count"], args].concat(), 2);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn scan_can_skip_what_is_no_lattice() {
    let printed = success(ungar_with_input(&["scan", "--lattices"], "&B??\n&DWCOO?\n"));
    assert_eq!(printed, "2\tAtniss\t5\t2\t&DWCOO?\n");
}

#[test]
#[ignore = "needs pdflatex with TikZ"]
fn the_latex_compiles() {
    let folder = tempfile::tempdir().unwrap();
    let figure = folder.path().join("figure.tex");
    text(&["draw", "tamari:4", "--output", figure.to_str().unwrap()]);
    let squares = json(&["guess", "0,0,1,2,4,6,9,12,16,20,25,30,36,42,49,56"]);
    let results = [
        squares["quasi_polynomial"].clone(),
        squares,
        json(&["guess", "1,1,2,4,9,21,51,127,323,835,2188,5798,15511,41835"]),
        json(&[
            "guess",
            "0,1,3/2,11/6,25/12,137/60,49/20,363/140,761/280,7129/2520,7381/2520,83711/27720,86021/27720",
        ]),
        json(&["rule", "young", "--misere"]),
        json(&["series", "m-tamari:2", "--equation"]),
    ];
    let system = ungar::families::RuleFamily::NuTamari
        .known_rule(ungar::game::Play::Normal)
        .unwrap()
        .system()
        .unwrap();
    let formulas = results
        .iter()
        .map(|result| result["latex"].as_str().unwrap().to_owned())
        .chain([system.latex()]);
    let page = [
        "\\documentclass{article}\\usepackage{amsmath,tikz}\\begin{document}\n".to_owned(),
        text(&["count", "box:4x4x{n}", "--for", "1..5", "--as", "latex"]),
        ungar::sweep::Layout::Latex.table("a_b & 50% #1 \\input{x} ~^$ ν\n[2]", &[]),
        formulas
            .map(|formula| format!("\\[ {formula} \\]\n"))
            .collect(),
        "\\input{figure}\\end{document}\n".to_owned(),
    ];
    std::fs::write(folder.path().join("page.tex"), page.concat()).unwrap();
    let run = Command::new("pdflatex")
        .args(["-halt-on-error", "-interaction=nonstopmode", "page"])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(
        run.status.success(),
        "{}",
        String::from_utf8_lossy(&run.stdout)
    );
    // The page is kept, to be looked at.
    std::fs::copy(
        folder.path().join("page.pdf"),
        concat!(env!("CARGO_TARGET_TMPDIR"), "/formulas.pdf"),
    )
    .unwrap();
}

#[test]
fn the_help_shows_the_place_of_n() {
    let help = text(&["count", "--help"]);
    assert!(help.contains("'box:4x4x{n}' --for 1..40"), "{help}");
}
