//! What spreadsheets and data frames do to labels.

use super::text::{SPREADSHEET_ERRORS, is_among};

pub(super) fn is_missing(label: &str) -> bool {
    let is_null = matches!(label, "None" | "null" | "NULL") || SPREADSHEET_ERRORS.contains(&label);
    is_null || matches!(label, "NA" | "NaN" | "nan" | "N/A" | "n/a" | "<NA>")
}

/// Whether `label`, less any apostrophes before it, could be taken for a formula, a date, a truth
/// value, or a number that is then spelled another way. In CSV such a label gets an apostrophe.
pub(super) fn needs_guard(label: &str) -> bool {
    const WORDS: &str = "e am pm jan january feb february mar march apr april may jun june jul \
                         july aug august sep sept september oct october nov november dec december";
    let label = label.trim_start_matches('\'');
    // Twelve digits are shown, and saved, in scientific notation.
    if label.len() < 12 && label.parse::<i64>().is_ok_and(|x| x.to_string() == label) {
        return false;
    }
    let label = label.trim_start().to_ascii_lowercase();
    let mut words = label.split(|c: char| !c.is_alphabetic());
    // Of the lists, `1,234` may become 1234, and `2,10` may become 2,1.
    let is_list = label.rsplit_once(',').is_some_and(|(before, last)| {
        last.ends_with(')') || last.len() != 3 && (before.contains(',') || !last.ends_with('0'))
    });
    let is_numeric = |c: char| c.is_alphanumeric() || " .,:/-+%$€£()".contains(c);
    let is_value = label.contains(char::is_numeric) && label.chars().all(is_numeric);
    let is_value = is_value && words.all(|word| word.is_empty() || is_among(word, WORDS));
    let is_formula = label.starts_with(['=', '+', '-', '@']) || is_among(&label, "true false");
    is_formula || is_value && !is_list && !label.starts_with('e')
}
