//! What else a file says about an edge, in a further column or an attribute. Each such thing is
//! understood, known to be harmless, or refused by name.

use super::Result;
use super::cells::{Kind, sign};
use super::relation::Relation;
use super::text::is_among;
use crate::label::quoted;

/// These name an edge, or follow from the order, so that 0 is as good a value as any.
const HARMLESS: &str = "id key index label name note notes comment comments remark remarks \
                        description timeset url r g b rank level height";

/// Whether an edge of this colour cannot be seen on any page.
pub(super) fn is_transparent(color: &str) -> bool {
    let has_no_alpha = color.len() == 9 && color.starts_with('#') && color.ends_with("00");
    has_no_alpha || is_among(color, "none transparent invis")
}

pub(super) fn is_white(color: &str) -> bool {
    is_among(color, "white #fff #ffffff #ffffffff gray100 grey100")
}

/// Takes in the attribute `name` of the edge at `at`. The name is empty for a column without one.
pub(super) fn check(name: &str, value: &str, at: usize, found: &mut Relation) -> Result {
    let is = |names| is_among(name.strip_prefix("Edge ").unwrap_or(name), names);
    let subject = || match name {
        "" => format!("this edge has {} beside it", quoted(value)),
        _ => format!("the {} of this edge is {}", quoted(name), quoted(value)),
    };
    if is_among(value, "undirected mutual") || is("directed") && is_among(value, "false 0 no") {
        return found.require_edges(&subject());
    }
    let is_kept = match value.replace(',', ".").parse::<f64>() {
        _ if sign(value) == Some((Kind::Greater, value.len())) => false,
        _ if is("color colour style") => !is_transparent(value) && !is_white(value),
        _ if is(HARMLESS) => true,
        Ok(number) => number > 0.0,
        Err(_) if is("weight") => is_among(value, "true"),
        Err(_) => !is_among(value, "false no"),
    };
    let is_known =
        is(HARMLESS) || is("weight color colour style directed") || is_among(value, "directed");
    if !is_kept {
        let cause = "which may mean that it is absent or reversed; keep only the edges of the order, \
                     and then remove that column or attribute";
        return Err(found.error(at, format!("{}, {cause}", subject())));
    } else if !is_known && !value.is_empty() {
        let cause = "which is not understood; remove it, with any edges that it rules out, or \
                     choose the format if it has no bearing on the order";
        found.doubt(|found| found.error(at, format!("{}, {cause}", subject())));
    }
    Ok(())
}
