//! The attributes of DOT that bear on the order.

use crate::io::attributes::{is_transparent, is_white};
use crate::io::text::is_among;

const INVISIBLE: u16 = 1;
const TRANSPARENT: u16 = 1 << 1;
const WHITE: u16 = 1 << 2;
const NO_PEN: u16 = 1 << 3;
const BACK: u16 = 1 << 4;
const FORWARD: u16 = 1 << 5;
const NO_HEAD: u16 = 1 << 6;
const TINY_HEAD: u16 = 1 << 7;
const BOTTOM_UP: u16 = 1 << 8;

const HEADS: &str = "normal onormal vee open empty halfopen";
/// How the other attributes that Graphviz gives to an edge start. They place it, or add text.
const LAYOUT: &str = "arrowtail class colorscheme comment constraint decorate edge fillcolor font \
                      head href id label layer len lhead lp ltail minlen nojustify pos radius same \
                      showboxes tail target tex tooltip URL weight xl";

/// Some attributes of a node, an edge or a graph.
#[derive(Clone, Copy, Default)]
pub(super) struct Look {
    /// The flags that are given, and those of them that hold.
    given: u16,
    flags: u16,
    /// The numbers of the values that are needed as text.
    pub label: Option<u32>,
    pub key: Option<u32>,
    pub unknown: Option<u32>,
}

impl Look {
    /// Returns one attribute, whose value would get this `number`.
    pub fn of(name: &str, value: &str, number: u32) -> Self {
        let is_zero = value.parse() == Ok(0.0);
        // The flags that the attribute speaks of, and one of them that may hold.
        let (given, flag, holds) = match name {
            "style" => (0, INVISIBLE, value.contains("invis")),
            "color" if is_white(value) => (TRANSPARENT, WHITE, true),
            "color" => (WHITE, TRANSPARENT, is_transparent(value)),
            "penwidth" => (0, NO_PEN, is_zero),
            "dir" if value == "back" => (FORWARD, BACK, true),
            "dir" => (BACK, FORWARD, value == "forward"),
            "arrowhead" => (0, NO_HEAD, !is_among(value, HEADS)),
            "arrowsize" => (0, TINY_HEAD, is_zero),
            "rankdir" => (0, BOTTOM_UP, value == "BT"),
            _ => (0, 0, false),
        };
        let is_known = || name == "key" || LAYOUT.split(' ').any(|x| name.starts_with(x));
        Self {
            given: given | flag,
            flags: flag * u16::from(holds),
            label: (name == "label").then_some(number),
            key: (name == "key").then_some(number),
            unknown: (flag == 0 && name != "label" && !is_known()).then_some(number),
        }
    }

    pub fn over(self, earlier: Self) -> Self {
        Self {
            given: self.given | earlier.given,
            flags: self.flags | earlier.flags & !self.given,
            label: self.label.or(earlier.label),
            key: self.key.or(earlier.key),
            unknown: self.unknown.or(earlier.unknown),
        }
    }

    pub fn is_invisible(self) -> bool {
        self.flags & INVISIBLE != 0
    }

    pub fn is_drawn(self) -> bool {
        self.flags & (INVISIBLE | TRANSPARENT | NO_PEN) == 0
    }

    pub fn is_white(self) -> bool {
        self.flags & WHITE != 0
    }

    /// Returns why the drawing of this edge in `graph` does not show its tail to be the lower end.
    pub fn hides_direction(self, graph: Self, is_directed: bool) -> Option<&'static str> {
        let has_dir = self.given & FORWARD != 0;
        let is_forward = !has_dir || self.flags & FORWARD != 0;
        let is_headless = self.flags & (NO_HEAD | TINY_HEAD) != 0 || !is_forward;
        match self.flags & BACK {
            BACK => Some("an edge with `dir=back` is drawn the other way"),
            _ if graph.flags & BOTTOM_UP != 0 => None,
            _ if !is_directed && !has_dir => Some("the DOT graph is undirected"),
            _ => is_headless.then_some("an edge is drawn with no arrowhead, or with two"),
        }
    }
}
