//! Every parser is fed damaged input. It may refuse, but must not panic.

use ungar_lattice::io::{FileError, Reader};

use crate::model::property;
use crate::reading::{answers, sample};
use crate::writing::{Awkward, formats};

fn survives(bytes: &[u8]) {
    let lines = bytes.iter().filter(|byte| b"\r\n".contains(byte)).count() + 1;
    let check = |error: FileError| {
        assert!(!error.to_string().contains(['\n', '\r']), "{error:?}");
        if let FileError::Syntax { line, .. } | FileError::Ambiguous { line, .. } = error {
            assert!((1..=lines).contains(&line), "{error:?}");
        }
    };
    for format in formats().map(Some).chain([None]) {
        let _ = Reader::new()
            .with_format(format)
            .read_from(bytes)
            .map_err(check);
    }
    let _ = Reader::new().parse_digraph6(bytes).map_err(check);
}

fn samples() -> Vec<Vec<u8>> {
    let files = answers("expected.tsv")
        .into_iter()
        .filter(|row| row[0].starts_with("pentagon"));
    let typed = [
        "A small lattice\n\"lower\",upper\n0,\"a \"\"b\"\n(0, 'é'),1 # note\n",
        "0<a<b, 0 ≤ c → 1; x -> “y z”\nlone\n",
        "([0, 'a\\u00e9', (1, 2)], [[0, (1, 2)]])",
        "digraph { subgraph s { a:n, \"b\" + \"c\" } -> { <<i>é</i>> [label=\"&#9;\\N\"] } /* */ }",
    ];
    (files.map(|row| std::fs::read(sample(&row[0])).unwrap()))
        .chain(typed.map(Vec::from))
        .collect()
}

#[test]
fn every_truncation() {
    for bytes in samples() {
        (0..bytes.len()).for_each(|len| survives(&bytes[..len]));
    }
}

#[test]
fn random_edits() {
    fn law(which: u8, edits: Vec<(u16, u8, Awkward)>, stray: Option<(u16, u8)>) {
        static SAMPLES: std::sync::LazyLock<Vec<Vec<u8>>> = std::sync::LazyLock::new(samples);
        let mut bytes = SAMPLES[usize::from(which) % SAMPLES.len()].clone();
        for (at, cut, Awkward(text)) in edits.into_iter().take(3) {
            let start = usize::from(at) % (bytes.len() + 1);
            let end = bytes.len().min(start + usize::from(cut % 4));
            bytes.splice(start..end, text.bytes());
        }
        survives(&bytes);
        if let Some((at, byte)) = stray {
            bytes.insert(usize::from(at) % (bytes.len() + 1), byte);
            survives(&bytes);
        }
    }
    property(10_000, law as fn(_, _, _));
}

#[test]
fn random_text() {
    fn law(pieces: Vec<Awkward>) {
        survives(
            pieces
                .into_iter()
                .map(|piece| piece.0)
                .collect::<String>()
                .as_bytes(),
        );
    }
    property(10_000, law as fn(_));
}
