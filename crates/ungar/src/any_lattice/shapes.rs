//! Elements that are shapes: the positions of Nibble.

use ungar_families::{Partition, SkewShape, StrictPartition};
use ungar_game::Error;
use ungar_lattice::draw::YoungPicture;

use super::{AnyElement, AnyLattice, Shapes};

enum Shape<'a> {
    Skew(SkewShape),
    Shifted(&'a StrictPartition),
}

impl AnyLattice {
    /// Returns where each row of `x` starts and ends, if the elements of this lattice are Young
    /// diagrams: straight, skew or shifted.
    pub fn rows_of(&self, x: &AnyElement) -> Option<Vec<(u64, u64)>> {
        Some(match self.shape(x)? {
            Shape::Skew(shape) => shape.rows().collect(),
            Shape::Shifted(shape) => shape.rows().collect(),
        })
    }

    /// Draws `x` with its winning nibble, if the elements of this lattice are Young diagrams.
    ///
    /// # Errors
    /// [`Error::Draw`] if the diagram is too large.
    pub fn draw_shape(&self, x: &AnyElement) -> Result<Option<YoungPicture>, Error> {
        Ok(match self.shape(x) {
            Some(Shape::Skew(shape)) => Some(shape.draw()?),
            Some(Shape::Shifted(shape)) => Some(shape.draw()?),
            None => None,
        })
    }

    pub(super) fn of_shapes(mut self, shapes: Shapes) -> Self {
        self.shapes = Some(shapes);
        self
    }

    fn shape<'a>(&self, x: &'a AnyElement) -> Option<Shape<'a>> {
        match self.shapes.as_ref()? {
            Shapes::Above(inner) => {
                let outer = x.downcast_ref::<Partition>()?.clone();
                SkewShape::new(outer, inner.clone()).ok().map(Shape::Skew)
            }
            Shapes::Shifted => x.downcast_ref().map(Shape::Shifted),
        }
    }
}
