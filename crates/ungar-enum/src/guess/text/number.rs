//! What one cell holds.

use num_bigint::BigInt;

pub(super) const NO_GROUPS: &str = "a term without commas, points or spaces between its digits";

/// Returns the integer in `cell`, or else what should have stood there.
///
/// A floating-point number counts only if it is whole, shows its units, and is small enough for
/// every such number to be exact.
pub(super) fn integer(cell: &str) -> Result<BigInt, &'static str> {
    const EXACT_DIGITS: usize = 15;
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = cell.strip_prefix(['-', '+']).unwrap_or(cell);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    if is_grouped(cell) {
        return Err(NO_GROUPS);
    }
    if whole.is_empty() || !is_digits(whole) || !is_digits(fraction) {
        return Err("an integer");
    }
    if whole.len() > 1 && whole.starts_with('0') {
        return Err("a term without leading zeros or groups of digits");
    }
    let exponent: usize = exponent.parse().map_err(|_| "an integer")?;
    let rounded = "an integer with all its digits, and not one that may have been rounded";
    let (units, rest) = fraction.split_at_checked(exponent).ok_or(rounded)?;
    if rest.bytes().any(|digit| digit != b'0') {
        return Err("an integer");
    }
    if whole != unsigned && whole.len() + units.len() > EXACT_DIGITS {
        return Err(rounded);
    }
    let sign = &cell[..cell.len() - unsigned.len()];
    [sign, whole, units].concat().parse().or(Err("an integer"))
}

/// Returns whether `word` looks like 1,234 or 12 345 678.
pub(super) fn is_grouped(word: &str) -> bool {
    let is_mark = |c: char| c.is_whitespace() || ",.'’_".contains(c);
    let groups: Vec<&str> = word.trim_start_matches('-').split(is_mark).collect();
    let is_digits = |group: &&str| group.bytes().all(|byte| byte.is_ascii_digit());
    groups.len() > 1
        && groups.iter().all(is_digits)
        && (1..=3).contains(&groups[0].len())
        && groups[1..].iter().all(|group| group.len() == 3)
}

/// Returns whether `cell` was meant for a number, though it may not be a good one.
pub(super) fn is_numeric(cell: &str) -> bool {
    const ABSENT: [&str; 10] = [
        "nan", "na", "n/a", "none", "null", "nil", "missing", "inf", "infinity", "?",
    ];
    let core = cell.trim_start_matches(|c: char| !c.is_alphanumeric() && !"#?".contains(c));
    core.starts_with(char::is_numeric)
        || is_spreadsheet_error(core)
        || (ABSENT.iter()).any(|word| core.trim_end_matches('>').eq_ignore_ascii_case(word))
}

/// Returns whether `word` is like `#N/A`, `#DIV/0!` or `#####`, which stand for a term.
pub(super) fn is_spreadsheet_error(word: &str) -> bool {
    let Some(name) = word.strip_prefix('#') else {
        return false;
    };
    let is_capital = |c: char| c.is_uppercase() || "/0!?¡¿".contains(c);
    name.len() > 1 && (name.chars().all(is_capital) || name.chars().all(|c| c == '#'))
}
