//! What is written reads back, and files are written whole or not at all.

use quickcheck::{Arbitrary, Gen};
use ungar_lattice::io::{self, FileError, Format, Reader};
use ungar_lattice::{ExplicitPoset, Hasse};

use crate::model::{Model, property};

/// Text that means something in one format or another.
#[derive(Clone, Debug)]
pub struct Awkward(pub String);

impl Arbitrary for Awkward {
    fn arbitrary(g: &mut Gen) -> Self {
        const PIECES: [&str; 51] = [
            "\"",
            "'",
            "\\",
            "\\N",
            "\\n",
            ",",
            ";",
            ":",
            " ",
            "\t",
            "\n",
            "\r",
            "\0",
            "#",
            "//",
            "%",
            "<",
            ">",
            "->",
            " -- ",
            "(",
            ")",
            "[",
            "]",
            "{",
            "}",
            "{}",
            "&",
            "&amp;",
            "+",
            "~",
            "?",
            "0",
            "-1",
            "007",
            "a",
            "AO",
            "é",
            "\u{feff}",
            "“",
            "lower",
            "upper",
            "digraph",
            "nodes",
            "Some title",
            "</svg>",
            "\\input",
            "```",
            "=",
            "|",
            "1",
        ];
        let len = u8::arbitrary(g) % 4;
        Self((0..len).map(|_| *g.choose(&PIECES).unwrap()).collect())
    }
}

/// The model's order on these labels, with numbers where they run out or repeat.
pub fn labelled(model: &Model, labels: &[Awkward]) -> ExplicitPoset<String> {
    let mut names: Vec<String> = Vec::new();
    for x in 0..model.len {
        let fresh = labels
            .get(x)
            .map(|label| label.0.clone())
            .filter(|label| !names.contains(label));
        names.push(fresh.unwrap_or_else(|| format!("{}", x + 200)));
    }
    let pairs = model
        .pairs
        .iter()
        .map(|&(x, y)| (names[x].clone(), names[y].clone()));
    ExplicitPoset::new(names.clone(), pairs).unwrap()
}

pub fn formats() -> impl Iterator<Item = Format> {
    (Format::ALL.iter().copied()).filter(|&format| format != Format::Json || cfg!(feature = "json"))
}

#[test]
fn every_format_reads_back_whatever_the_labels() {
    fn law(model: Model, labels: Vec<Awkward>) {
        let poset = labelled(&model, &labels);
        for format in formats().filter(|&format| format != Format::Digraph6) {
            let text = io::to_string(&poset, format).unwrap();
            let read = Reader::new().with_format(format).parse(&text);
            assert_eq!(read.as_ref(), Ok(&poset), "{format}: {text:?}");
            // Left to recognise the format, the reader may ask, but must not be wrong.
            match text.parse::<ExplicitPoset<String>>() {
                Ok(read) => assert_eq!(read, poset, "{format}: {text:?}"),
                Err(error) => assert!(
                    error.to_string().contains("the format"),
                    "{error}: {text:?}"
                ),
            }
        }
    }
    property(1500, law as fn(_, _));
}

#[test]
fn every_format_is_recognised() {
    fn law(model: Model) {
        let poset = labelled(&model, &[]);
        for format in formats() {
            let read: ExplicitPoset<String> =
                io::to_string(&poset, format).unwrap().parse().unwrap();
            match format {
                Format::Digraph6 => assert_eq!(read.hasse(), poset.hasse()),
                _ => assert_eq!(read, poset, "{format}"),
            }
        }
    }
    property(300, law as fn(_));
}

#[test]
fn the_empty_poset_reads_back() {
    for format in formats() {
        let text = io::to_string(&Hasse::new(0, []).unwrap(), format).unwrap();
        assert!(
            Reader::new()
                .with_format(format)
                .parse(&text)
                .unwrap()
                .is_empty(),
            "{format}"
        );
    }
}

#[test]
fn digraph6_has_long_sizes() {
    for (len, start) in [(62, "&}"), (63, "&~??~"), (100, "&~?@c")] {
        let chain = Hasse::new(len, (1..len).map(|x| (x - 1, x))).unwrap();
        let line = io::to_string(&chain, Format::Digraph6).unwrap();
        assert!(line.starts_with(start));
        assert_eq!(Reader::new().parse_digraph6(line).unwrap().hasse(), &chain);
    }
    let huge = io::to_string(&Hasse::new(200_000, []).unwrap(), Format::Digraph6);
    assert!(matches!(huge, Err(FileError::Limit(_))));
}

#[test]
fn a_failed_write_leaves_no_trace() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("chain.txt");
    let chain: ExplicitPoset<String> = "a<b".parse().unwrap();
    io::write(&path, &chain, Format::SageDict).unwrap();
    let failed = io::write_whole(&path, |out| {
        out.write_all(&[b'x'; 100_000])?;
        Err(std::io::Error::other("full"))
    });
    assert_eq!(failed.unwrap_err().to_string(), "full");
    assert_eq!(io::read(&path), Ok(chain.clone()));
    for bad in [folder.path(), &folder.path().join("absent/chain.txt")] {
        assert!(ungar_internal::files::check_writable(bad).is_err());
        assert!(matches!(
            io::write(bad, &chain, Format::Pairs),
            Err(FileError::Io { .. })
        ));
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn the_extension_chooses_the_format_or_must_agree_with_it() {
    let folder = tempfile::tempdir().unwrap();
    let chain: ExplicitPoset<String> = "a<b<c".parse().unwrap();
    let written = |name: &str, format: Option<Format>| {
        let path = folder.path().join(name);
        io::write(&path, &chain, format)?;
        Ok(Reader::new()
            .read_with_report(std::fs::File::open(path).unwrap())?
            .1
            .format)
    };
    for (name, wanted, format) in [
        ("a", None, Format::Pairs),
        ("a.CSV", None, Format::Table),
        ("a.csv", Some(Format::Matrix), Format::Matrix),
        ("a.dot", None, Format::Dot),
        ("a.graphml", None, Format::GraphMl),
        ("a.d6", None, Format::Digraph6),
        ("a.txt", Some(Format::SageDict), Format::SageDict),
        ("a.poset", Some(Format::Dot), Format::Dot),
    ] {
        assert_eq!(written(name, wanted), Ok(format), "{name}");
    }
    for (name, wanted) in [
        ("t.tex", None),
        ("t.svg", Some(Format::Pairs)),
        ("t.pdf", Some(Format::Dot)),
        ("t.dot", Some(Format::Pairs)),
        ("t.poset", None),
    ] {
        assert!(
            matches!(written(name, wanted), Err(FileError::Extension { .. })),
            "{name}"
        );
        assert!(!folder.path().join(name).exists());
    }
}

#[test]
fn a_spreadsheet_is_given_nothing_that_it_would_change() {
    let cell = |label: &str| {
        let poset = ExplicitPoset::from_pairs([("x".to_owned(), label.to_owned())]).unwrap();
        for format in [Format::Matrix, Format::Table] {
            let text = io::to_string(&poset, format).unwrap();
            assert_eq!(
                Reader::new().with_format(format).parse(&text).as_ref(),
                Ok(&poset)
            );
        }
        let text = io::to_string(&poset, Format::Table).unwrap();
        text["lower,upper\nx,".len()..]
            .trim()
            .trim_matches('"')
            .to_owned()
    };
    let changed =
        "= =1+1 +a -a @a '=1 007 1e5 1.50 1/2 3-1 1:2 1,234 2,10 (1) Mar1 TRUE 123456789012";
    for label in changed.split(' ') {
        assert_eq!(cell(label), format!("'{label}"));
    }
    for label in ["a", "0", "-1", "3412", "2,1", "(0, 1)", "'a", "e1", "s1*s2"] {
        assert_eq!(cell(label), label);
    }
}

#[test]
fn graphml_holds_only_what_xml_allows() {
    let label = "a\u{1}\0\u{ffff}\r\n b".to_owned();
    let poset = ExplicitPoset::new([label, "c".to_owned()], []).unwrap();
    let text = io::to_string(&poset, Format::GraphMl).unwrap();
    assert!(
        !text.contains(['\u{1}', '\0', '\u{ffff}', '\r']),
        "{text:?}"
    );
    assert!(!text.contains("&#1;") && !text.contains("&#0;"), "{text:?}");
    assert_eq!(text.parse(), Ok(poset));
}
