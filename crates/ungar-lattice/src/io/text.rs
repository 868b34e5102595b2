//! From bytes to text, and the blank space and comments that all formats share.

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

pub(super) use ungar_internal::is_blank;

use super::{FileError, Result};
use crate::Limits;

/// What a spreadsheet leaves in a cell whose formula failed.
pub(super) const SPREADSHEET_ERRORS: [&str; 6] =
    ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!"];

pub(super) const SAVE_AS_TEXT: &str =
    "unpack an archive, save the sheet as CSV, or save the text as UTF-8";

/// Reads all of `input`.
pub(super) fn load(mut input: impl Read, path: Option<&Path>, limits: &Limits) -> Result<Vec<u8>> {
    const BLOCK: u64 = 1 << 20;
    let mut bytes = Vec::new();
    loop {
        let read = input.by_ref().take(BLOCK).read_to_end(&mut bytes);
        let read = read.map_err(|error| FileError::io(path, &error))?;
        limits.check(bytes.len() as u64)?;
        if (read as u64) < BLOCK {
            return Ok(bytes);
        }
    }
}

/// Returns the text in `bytes`: UTF-8, or UTF-16 after its byte-order mark, as PowerShell and
/// Excel write it. The mark is dropped.
///
/// # Errors
/// [`FileError::Syntax`], with the place of the first byte that is not text.
///
/// # Examples
/// ```
/// use ungar_lattice::io::decode;
/// assert_eq!(decode(b"\xff\xfe4\x002\x00")?, "42");
/// assert!(decode(b"caf\xe9").is_err());
/// # Ok::<(), ungar_lattice::io::FileError>(())
/// ```
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, FileError> {
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    if !is_damaged {
        return Ok(text);
    }
    let cause = format!("the text is not valid {}; {SAVE_AS_TEXT}", encoding.name());
    let at = text.find('\u{fffd}').unwrap_or(0);
    Err(FileError::syntax(&text, at, cause))
}

/// Returns a stream of the text in `input` as UTF-8, for text too long to [`decode`] at once.
/// Bytes that are not UTF-8 pass unchanged, and damaged UTF-16 becomes U+FFFD.
pub fn decode_stream(input: impl Read) -> impl Read {
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    decoder.utf8_passthru(true).strip_bom(true).build(input)
}

/// Drops a byte-order mark, and the end-of-file mark of DOS.
pub(super) fn trim_marks(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
        .trim_end_matches('\u{1a}')
}

/// Returns the offset of the line break that ends the line at `offset`.
pub(super) fn line_end(text: &str, offset: usize) -> usize {
    let mut rest = text.as_bytes()[offset..].iter();
    (rest.position(|b| matches!(b, b'\n' | b'\r'))).map_or(text.len(), |len| offset + len)
}

/// Whether `rest` starts with a comment. A prompt of SageMath, GAP or Python and a fence of Markdown,
/// which come with pasted text, count as comments.
pub(super) fn opens_comment(rest: &str) -> bool {
    let opens = |openings: &[&str]| openings.iter().any(|x| rest.starts_with(x));
    match rest.as_bytes() {
        [b'#', ..] => !opens(&SPREADSHEET_ERRORS),
        [b'/' | b'%' | b's' | b'g' | b'>' | b'`', ..] => {
            opens(&["//", "% ", "sage: ", "gap> ", ">>> ", "```"])
        }
        _ => false,
    }
}

/// Returns the first offset from `offset` on that is not blank or in a comment.
pub(super) fn skip_comments(text: &str, mut offset: usize) -> usize {
    loop {
        let rest = match text[offset..].trim_ascii_start() {
            rest if rest.as_bytes().first().is_some_and(u8::is_ascii_graphic) => rest,
            rest => rest.trim_start_matches(is_blank),
        };
        offset = text.len() - rest.len();
        if !opens_comment(rest) {
            return offset;
        }
        offset = line_end(text, offset);
    }
}

/// Returns the offset of the value in `text`, after any comments, `name =` and `matrix(`.
pub(super) fn value_start(text: &str) -> usize {
    let start = skip_comments(text, 0);
    let after_name = text[start..].trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    let sign = after_name.trim_start_matches(' ');
    let value = sign.strip_prefix(':').unwrap_or(sign).strip_prefix('=');
    let start = value.map_or(start, |value| skip_comments(text, text.len() - value.len()));
    let calls = ["array(", "matrix(", "Matrix(", "matrix "];
    let call = calls.iter().find(|&x| text[start..].starts_with(x));
    start + call.map_or(0, |call| call.len())
}

/// Returns the end of the text in single or curly quotes at `start`. An unpaired `'` is a prime.
pub(super) fn typed_quote_end(text: &str, start: usize) -> Option<usize> {
    let (open, close) = match text[start..].chars().next()? {
        '\'' => ('\'', '\''),
        '“' => ('“', '”'),
        '‘' => ('‘', '’'),
        _ => return None,
    };
    let inner = start + open.len_utf8();
    let stop = inner + text[inner..].find([close, open, '\n', '\r'])?;
    (text[stop..].starts_with(close)).then(|| stop + close.len_utf8())
}

/// Returns the runs of letters in `text`, in lower case. `lowerCover` is two.
pub(super) fn words(text: &str) -> Vec<String> {
    let (mut words, mut last) = (Vec::<String>::new(), ' ');
    for c in text.chars().take(400) {
        let goes_on = last.is_alphabetic() && !(last.is_lowercase() && c.is_uppercase());
        match words.last_mut() {
            _ if !c.is_alphabetic() => {}
            Some(word) if goes_on => word.extend(c.to_lowercase()),
            _ => words.push(c.to_lowercase().collect()),
        }
        last = c;
    }
    words
}

/// Whether `word` is in `list`, whose items are parted by spaces, in any case.
pub(super) fn is_among(word: &str, list: &str) -> bool {
    let mut list = list.as_bytes().split(|&byte| byte == b' ');
    list.any(|x| x.eq_ignore_ascii_case(word.as_bytes()))
}
