//! Hasse diagrams as graphs of petgraph, and what its algorithms say about them.

use std::iter::{Map, Rev};
use std::ops::Range;
use std::slice;

use petgraph::graph::DiGraph;
use petgraph::{Direction, algo, visit};

use super::{Adjacency, Hasse};

impl Hasse {
    /// Returns whether the two posets differ only in how their elements are numbered.
    ///
    /// This is petgraph's VF2 search, which is meant for small posets: it takes at least quadratic
    /// time, and may take exponential time on a very symmetric one.
    ///
    /// ```
    /// let fork = ungar_lattice::Hasse::new(3, [(0, 1), (0, 2)])?;
    /// assert!(!fork.is_isomorphic(&fork.dual()));
    /// # Ok::<(), ungar_lattice::Error>(())
    /// ```
    #[inline]
    pub fn is_isomorphic(&self, other: &Self) -> bool {
        algo::is_isomorphic(self, other)
    }

    /// Returns the size of the largest antichain. With n elements and m covers, this takes at most
    /// n searches of O(n + m) steps each.
    ///
    /// ```
    /// let pentagon = ungar_lattice::Hasse::new(5, [(0, 1), (1, 2), (2, 4), (0, 3), (3, 4)])?;
    /// assert_eq!(pentagon.width(), 2);
    /// # Ok::<(), ungar_lattice::Error>(())
    /// ```
    #[doc(alias = "Dilworth")]
    pub fn width(&self) -> usize {
        // By Dilworth's theorem, it is n less a largest matching of elements to greater ones. Each
        // match is a unit of flow that leaves x, climbs covers, and arrives at some y > x.
        let (n, source, sink) = (self.len(), 0, 1);
        let (leave, arrive) = (|x| 2 * x + 2, |x| 2 * x + 3);
        let ends = (0..n).flat_map(|x| [(source, leave(x), 1), (arrive(x), sink, 1)]);
        let passing = (0..n).map(|x| (arrive(x), leave(x), n));
        let climbing = self.covers().map(|(x, y)| (leave(x), arrive(y), n));
        let arcs = ends
            .chain(passing)
            .chain(climbing)
            .chain([(sink, source, 0)]);
        let network = DiGraph::<(), usize, usize>::from_edges(arcs);
        n - algo::dinics(&network, source.into(), sink.into()).0
    }
}

type Neighbours<'a> = Map<Rev<slice::Iter<'a, u32>>, fn(&u32) -> usize>;
type Edges<'a> = Box<dyn Iterator<Item = (usize, usize, &'static ())> + 'a>;

/// Implements what petgraph's searches need, for a graph with these lists of out-neighbours.
macro_rules! searchable {
    ($graph:ty, |$this:ident| $lists:expr) => {
        impl visit::GraphBase for $graph {
            type NodeId = usize;
            type EdgeId = (usize, usize);
        }

        impl visit::Visitable for $graph {
            type Map = <DiGraph<(), ()> as visit::Visitable>::Map;
            fn visit_map(&self) -> Self::Map {
                Self::Map::with_capacity(self.len())
            }
            fn reset_map(&self, map: &mut Self::Map) {
                *map = self.visit_map();
            }
        }

        impl<'a> visit::IntoNeighbors for &'a $graph {
            type Neighbors = Neighbours<'a>;
            /// Lists them backwards, since a depth-first search takes the last one first.
            #[inline]
            fn neighbors($this, x: usize) -> Neighbours<'a> {
                $lists.of(x).iter().rev().map(|&y| y as usize)
            }
        }
    };
}

searchable!(Adjacency, |self| self);
searchable!(Hasse, |self| self.upper());

impl<'a> visit::IntoNeighborsDirected for &'a Hasse {
    type NeighborsDirected = Neighbours<'a>;
    fn neighbors_directed(self, x: usize, direction: Direction) -> Neighbours<'a> {
        visit::IntoNeighbors::neighbors([self.upper(), &self.lower][direction.index()], x)
    }
}

impl visit::GraphProp for Hasse {
    type EdgeType = petgraph::Directed;
}

impl visit::NodeCount for Hasse {
    fn node_count(&self) -> usize {
        self.len()
    }
}

impl visit::EdgeCount for Hasse {
    fn edge_count(&self) -> usize {
        self.lower.pair_count()
    }
}

impl visit::NodeIndexable for Hasse {
    fn node_bound(&self) -> usize {
        self.len()
    }
    fn to_index(&self, x: usize) -> usize {
        x
    }
    fn from_index(&self, x: usize) -> usize {
        x
    }
}

impl visit::NodeCompactIndexable for Hasse {}

impl visit::IntoNodeIdentifiers for &Hasse {
    type NodeIdentifiers = Range<usize>;
    fn node_identifiers(self) -> Range<usize> {
        0..self.len()
    }
}

/// No matrix is built: the sorted lists of covers are searched instead.
impl visit::GetAdjacencyMatrix for Hasse {
    type AdjMatrix = ();
    fn adjacency_matrix(&self) {}
    fn is_adjacent(&self, (): &(), x: usize, y: usize) -> bool {
        y < self.len() && self.upper().of(x).binary_search(&(y as u32)).is_ok()
    }
}

impl visit::Data for Hasse {
    type NodeWeight = ();
    type EdgeWeight = ();
}

impl<'a> visit::IntoEdgeReferences for &'a Hasse {
    type EdgeRef = (usize, usize, &'static ());
    type EdgeReferences = Edges<'a>;
    fn edge_references(self) -> Edges<'a> {
        Box::new(self.covers().map(|(x, y)| (x, y, &())))
    }
}

impl<'a> visit::IntoEdges for &'a Hasse {
    type Edges = Edges<'a>;
    fn edges(self, x: usize) -> Edges<'a> {
        Box::new(self.up(x).map(move |y| (x, y, &())))
    }
}
