//! Layered drawing, after Sugiyama, Tagawa and Toda: choose the layers, order each one, and only
//! then give coordinates.

mod layers;
mod ordering;
mod placement;

pub(super) use layers::Layers;
pub(super) use placement::Placement;
