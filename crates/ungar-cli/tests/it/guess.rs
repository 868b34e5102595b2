//! The terms that `guess` takes, as other programs write them.

use crate::run::{failure, text};

fn lines(rows: impl Iterator<Item = String>) -> String {
    rows.map(|row| row + "\n").collect()
}

#[test]
fn each_form_of_terms_gives_the_right_next_terms() {
    let squares = lines((0..14).map(|n| format!("{n},{}", n * n)));
    let pairs: Vec<String> = (1..15).map(|n| format!("[{n},{}]", n * n)).collect();
    let doubling = |line: fn(i32, u32) -> String, count| lines((0..count).map(|n| line(n, 1 << n)));
    let file = tempfile::NamedTempFile::new().unwrap();
    let argument = format!("@{}", file.path().display());
    for (terms, next) in [
        (format!(",0\n{squares}"), "196, 225, 256,"),
        (format!("[{}]", pairs.join(",")), "225, 256, 289,"),
        (
            format!("count\n{}", doubling(|_, a| a.to_string(), 8)),
            "256,",
        ),
        (doubling(|n, a| format!("{} {a}", n - 1), 10), "1024,"),
        (doubling(|n, a| format!("{n}: {a}"), 9), "512,"),
        ("(1, 2, 4, 8, 16, 32, 64, 128)".into(), "256,"),
        ("A000000 ,1,2,4,8,16,32,64,128,".into(), "256,"),
        ("0,0,0,0,0,0,1,2,4,8,16,32,64,128,256,512".into(), "1024,"),
    ] {
        std::fs::write(&file, &terms).unwrap();
        let printed = text(&["guess", &argument]);
        assert!(printed.contains(&format!("next: {next}")), "{printed}");
        assert_eq!(text(&["guess", &terms]), printed);
    }
    let from_r = text(&["guess", "[1] 1 2 4 8 16 32 64 128 256 512"]);
    assert!(from_r.contains("y = (1) / (1 - 2z) (checked to n = 9;"));
}

#[test]
fn a_gap_is_bad_input() {
    let terms = "1,2,4,,16,32,64,128,256,512,1024,2048,4096,8192";
    assert!(failure(&["guess", terms], 2).contains("term 3 is missing"));
}
