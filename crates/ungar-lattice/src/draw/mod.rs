//! Hasse diagrams and Young diagrams, as SVG, TikZ or DOT. No outside program is needed.
//!
//! ```
//! use ungar_lattice::ExplicitLattice;
//! use ungar_lattice::draw::HassePicture;
//!
//! let divisors = ExplicitLattice::from_order([1, 2, 3, 4, 6, 12], |a, b| b % a == 0)?;
//! let picture = HassePicture::new(&divisors, |d| [1, 4].contains(d))?;
//! assert_eq!(picture.to_svg().matches(r#"<g class="marked">"#).count(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `picture.save("divisors.svg")` picks the format by the extension. This crate does not know who
//! wins: `ungar_game::draw` marks the Eeta wins of a lattice, and the `draw` method of a partition
//! in `ungar-families` marks its winning nibble.

mod error;
mod hasse;
mod labels;
mod layout;
mod replace;
mod scene;
mod style;
mod svg;
mod tikz;
mod young;

use std::path::Path;

pub use error::DrawError;
#[doc(alias = "plot", alias = "Hasse diagram")]
pub use hasse::HassePicture;
pub use replace::check_replaceable;
#[doc(alias = "colour", alias = "color")]
pub use style::Style;
#[doc(alias = "Ferrers", alias = "Nibble", alias = "chocolate")]
pub use young::YoungPicture;

/// An extension, and how to make the text of such a file.
type FileKind<P> = (&'static str, fn(&P) -> String);

/// Writes `picture` to `path`, in the kind of file that its extension names.
fn save<P>(picture: &P, path: &Path, kinds: &[FileKind<P>]) -> Result<(), DrawError> {
    let extension = path.extension().unwrap_or_default();
    let kind = kinds
        .iter()
        .find(|(name, _)| extension.eq_ignore_ascii_case(name));
    let (_, render) = kind.ok_or_else(|| DrawError::Extension {
        path: path.to_owned(),
        known: kinds.iter().map(|&(name, _)| name).collect(),
    })?;
    Ok(crate::io::write_text(path, &render(picture))?)
}
