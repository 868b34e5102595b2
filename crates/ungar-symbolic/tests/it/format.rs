//! Saved bytes: what they are, and what happens when they are wrong.

use ungar_symbolic::{Diagram, LimitError, Limits, ReadError};

use crate::large::sparse;
use crate::model::{Model, check};

fn saved(diagram: &Diagram) -> Vec<u8> {
    let mut bytes = Vec::new();
    diagram.write(&mut bytes).unwrap();
    bytes
}

fn read(bytes: &[u8]) -> Result<Diagram, ReadError> {
    Diagram::read(bytes, &Limits::new())
}

/// Wraps `content` in one block, as the documentation of the format says.
fn framed(content: &[u8]) -> Vec<u8> {
    let length = content.len() as u32;
    let header = [1, length, !length].map(u32::to_le_bytes).concat();
    [
        b"UNGARDD\n",
        &header[..],
        content,
        &crc32fast::hash(content).to_le_bytes(),
    ]
    .concat()
}

#[test]
fn reading_undoes_writing_and_stops_at_the_end() {
    check(
        (|model: Model| {
            let bytes = [&saved(&model.diagram())[..], b"rest"].concat();
            let mut rest = &bytes[..];
            assert_eq!(
                Diagram::read(&mut rest, &Limits::new()).unwrap(),
                model.diagram()
            );
            assert_eq!(rest, b"rest");
        }) as fn(_),
    );
}

#[test]
fn the_bytes_are_as_documented() {
    assert_eq!(saved(&sparse(2)), framed(&[2, 1, 2, 1, 1, 2, 1, 2, 2, 0]));
}

#[test]
fn every_truncation_and_flipped_bit_is_named() {
    let bytes = saved(&sparse(20));
    for index in 0..bytes.len() {
        assert!(matches!(read(&bytes[..index]), Err(ReadError::Truncated)));
        for bit in 0..8 {
            let mut bytes = bytes.clone();
            bytes[index] ^= 1 << bit;
            match (index, read(&bytes).unwrap_err()) {
                (0..8, ReadError::Unrecognized)
                | (8..12, ReadError::Newer { .. })
                | (8 | 12.., ReadError::Damaged { .. }) => {}
                (_, error) => panic!("byte {index}: {error}"),
            }
        }
    }
}

#[test]
fn a_good_checksum_does_not_excuse_a_bad_diagram() {
    let contents: [&[u8]; 6] = [
        &[1, 1, 0],                      // no alphabet
        &[1, 1, 2, 0, 0],                // an empty node
        &[1, 1, 2, 1, 3],                // an edge to nowhere
        &[1, 1, 2, 1, 1],                // two ends
        &[2, 1, 2, 1, 1, 2, 1, 0, 2, 0], // a repeated node
        &[1, 1, 2, 1, 2, 7],             // a stray number
    ];
    for content in contents {
        assert!(
            matches!(read(&framed(content)), Err(ReadError::Damaged { .. })),
            "{content:?}"
        );
    }
}

#[test]
fn claimed_sizes_are_not_allocated() {
    let billions = [0xF0, 0xFF, 0xFF, 0xFF, 0x0F];
    let bytes = framed(&[&billions[..], &[1], &billions, &[1]].concat());
    let small = Limits::new().with_memory(1000);
    assert!(matches!(
        Diagram::read(&bytes[..], &small),
        Err(ReadError::Truncated)
    ));
    let error = Diagram::read(&saved(&sparse(100))[..], &small).unwrap_err();
    assert!(matches!(error, ReadError::Limit(LimitError::Memory { .. })));
}
