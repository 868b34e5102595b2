//! Nim on a hypergraph.

mod edges;
mod height;

use std::ops::ControlFlow;
use std::sync::OnceLock;

use smallvec::SmallVec;
use ungar_game::{Answer, Error, Known, LimitError, Limits, Outcome, Ruleset, Solution};

use self::edges::{Hypergraph, Set, members};
use self::height::Height;
use super::{cuts::Cut, jm};
use crate::InputError;
use crate::shortcut::{label_by, narrow, p_if, proved, solved, unproved};

/// Hypergraph Nim: a move chooses an edge, and reduces every heap in it by any positive amount.
///
/// A position lists a heap for each vertex, in order. There may be up to 64 vertices.
///
/// # The JM formula
///
/// Let h(x) be the length of the longest play from x, m its least heap, y = 1 + h(x − (m, …, m)) and
/// c = y(y − 1)/2. The formula of Jenkyns and Mayberry is h(x) if m ≤ c, and
/// c + ((m − c − 1) mod y) otherwise. A hypergraph is *JM* if that is always the Grundy value. The
/// solver uses it on the hypergraphs that [`is_jm`](Self::is_jm) accepts, finding h by the theorems
/// of Tutte and Berge for a graph and of Edmonds for a matroid. All else is searched.
///
/// On a JM hypergraph the P-positions are those with y = 1: no edge has all its heaps above m.
/// From any other, an edge above m that meets all such edges is lowered to m, and that wins. No
/// winning move changes m, because some edge is disjoint from the one played; every move from a
/// P-position lowers m, perhaps by only 1. So the remoteness is 2m at a P-position and 2m + 1
/// elsewhere.
///
/// # Examples
/// ```
/// use ungar_rulesets::{HypergraphNim, Limits, Solver};
///
/// let pentagon = HypergraphNim::new([[0, 1], [1, 2], [2, 3], [3, 4], [4, 0]])?;
/// assert_eq!(pentagon.is_jm(&Limits::new())?, Some(true));
///
/// let answer = Solver::new(pentagon).grundy(&vec![300, 300, 300, 300, 200])?;
/// assert_eq!(answer.value(), 700);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct HypergraphNim {
    graph: Hypergraph,
    /// Once the hypergraph has been examined, the formula for its height if it is JM.
    height: OnceLock<Option<Height>>,
    /// The compound that it is, if its unproved formula may be used.
    fitted: Option<Compound>,
}

#[derive(Clone, Copy, Debug)]
enum Compound {
    Conjunctive,
    Selective,
}

impl Compound {
    fn of(self, first: &Hypergraph, second: &Hypergraph) -> Result<Hypergraph, InputError> {
        let heaps = first.order() + second.order();
        InputError::at_most(Set::BITS.into(), "the number of heaps", heaps as u64)?;
        let idle = matches!(self, Self::Selective).then_some(0);
        let choices = |graph: &Hypergraph| graph.edges.iter().copied().chain(idle).collect();
        let (left, right): (Vec<Set>, Vec<Set>) = (choices(first), choices(second));
        let count = (left.len() as u64).saturating_mul(right.len() as u64);
        InputError::at_most(1 << 24, "the number of edges", count)?;
        let unions = (left.iter()).flat_map(|a| right.iter().map(move |b| a | b << first.order()));
        Hypergraph::new(unions.filter(|&edge| edge != 0).collect())
    }

    /// Returns the fitted value, for two copies of Moore's Nim on three heaps with k = 2.
    fn value(self, heaps: &[u64]) -> u128 {
        let tokens = |heaps: &[u64]| heaps.iter().map(|&size| u128::from(size)).sum::<u128>();
        let parameters = match self {
            Self::Conjunctive => {
                jm::Parameters::of(heaps, |x| tokens(&x[..3]).min(tokens(&x[3..])))
            }
            Self::Selective => {
                let [a, b] = [&heaps[..3], &heaps[3..]].map(|x| jm::Parameters::of(x, tokens));
                jm::Parameters {
                    m: a.m + b.m,
                    y: a.y + b.y - 1,
                    h: a.h + b.h,
                }
            }
        };
        parameters.value()
    }
}

impl HypergraphNim {
    /// Returns the game with these edges, each a list of heap numbers.
    ///
    /// # Errors
    /// [`InputError::Empty`] for no edges or an empty one; [`InputError::TooLarge`] for a
    /// heap number above 63; [`InputError::UnusedHeap`] unless the heaps are 0, 1, …, n − 1.
    pub fn new<E: IntoIterator<Item = usize>>(
        edges: impl IntoIterator<Item = E>,
    ) -> Result<Self, InputError> {
        let set = |edge: E| {
            edge.into_iter().try_fold(0, |set: Set, heap| {
                InputError::at_most(63, "a heap's number", heap as u64).map(|()| set | 1 << heap)
            })
        };
        let edges = edges.into_iter().map(set).collect::<Result<_, _>>()?;
        Hypergraph::new(edges).map(Self::on)
    }

    fn on(graph: Hypergraph) -> Self {
        Self {
            graph,
            height: OnceLock::new(),
            fitted: None,
        }
    }

    /// Returns the conjunctive compound, whose edges are the unions of one of ours with one of
    /// `other`. Its heaps are ours, followed by those of `other`.
    ///
    /// # Errors
    /// [`InputError::TooLarge`] beyond 64 heaps or 2²⁴ edges.
    pub fn conjunctive(&self, other: &Self) -> Result<Self, InputError> {
        (Compound::Conjunctive.of(&self.graph, &other.graph)).map(Self::on)
    }

    /// Returns the selective compound: the [conjunctive](Self::conjunctive) one, with the edges of
    /// each game alone as well.
    ///
    /// # Errors
    /// [`InputError::TooLarge`] beyond 64 heaps or 2²⁴ edges.
    pub fn selective(&self, other: &Self) -> Result<Self, InputError> {
        (Compound::Selective.of(&self.graph, &other.graph)).map(Self::on)
    }

    /// Also uses two formulas that agree with search but have no proof here, for the compounds of
    /// two copies of Moore's Nim on three heaps with k = 2. The conjunctive one is JM, and the
    /// selective one has the JM value for m₁ + m₂, y₁ + y₂ − 1 and h₁ + h₂. They are reconstructed
    /// from the abstract of arXiv:1903.08138. Answers that lean on them are marked.
    #[must_use]
    pub fn with_unproved(mut self) -> Self {
        let moore = Hypergraph {
            edges: (0b001..0b111).collect(),
            vertices: 0b111,
        };
        self.fitted = [Compound::Conjunctive, Compound::Selective]
            .into_iter()
            .find(|compound| compound.of(&moore, &moore).as_ref() == Ok(&self.graph));
        self
    }

    /// Returns whether the JM formula gives every Grundy value, or `None` if no test decides.
    ///
    /// | Hypergraph | JM? | Source |
    /// |---|---|---|
    /// | All sets with a size in λ₁ < … < λᵣ | iff n ≥ 3, λ₁ + λᵣ = n, and no step between sizes exceeds λ₁ | arXiv:1804.01859 |
    /// | A graph | iff connected and minimal transversal-free | arXiv:1804.03692 |
    /// | The bases of a matroid of rank at least 2 | iff minimal transversal-free, as all self-dual ones are | the same; below |
    /// | Not minimal transversal-free | no | below |
    ///
    /// *Minimal transversal-free* means that no edge meets all edges, but in each proper induced
    /// sub-hypergraph with an edge, one does. If an edge meets all edges, the formula is 0 both at
    /// (1, …, 1) and at one of its options. If a proper set of vertices has edges but none that
    /// meets them all, it is nonzero both with one token on each of those vertices and at every
    /// option. Testing this last row may take time exponential in the number of vertices.
    ///
    /// *Proof for a matroid.* Call a position *long* if m ≤ c, so that the formula is h. Every edge
    /// misses another, so a move that lowers m by d leaves y > d and h ≥ m, and one that keeps m lowers
    /// y; hence no move keeps the formula's value. For the smaller values, note that changing one heap
    /// by 1, or exchanging one heap of a move that takes single tokens from it, changes a height by at
    /// most 1. Any two bases are joined by exchanges, so each family of moves below takes all heights
    /// between its extremes. Let i be a least heap, and T an edge without i that meets all others
    /// without i.
    ///
    /// - The moves that keep m give every smaller y: they range from lowering to m an edge that meets
    ///   all edges above m, to the first move of a longest play above m.
    /// - Those that leave the least heap m − d give every value from d + 1 to y in place of y: they
    ///   range from lowering T to m − d, to lowering i so and taking single tokens from the rest of an
    ///   edge. These two families give every smaller value from a position that is not long, and the
    ///   values below m from one that is.
    /// - From a long position, the moves that empty a heap, and those that lower i and take single
    ///   tokens elsewhere, lead to long positions. Emptying T gives the height m. Some longest play
    ///   uses i, by an exchange, which gives h − 1. ∎
    ///
    /// # Errors
    /// The limit that was reached.
    pub fn is_jm(&self, limits: &Limits) -> Result<Option<bool>, LimitError> {
        if self.height(limits)?.is_some() {
            return Ok(Some(true));
        }
        let graph = &self.graph;
        let is_classified = graph.spectrum().is_some() || graph.is_uniform(2);
        Ok((is_classified || !graph.is_minimal_transversal_free(limits)?).then_some(false))
    }

    fn height(&self, limits: &Limits) -> Result<Option<&Height>, LimitError> {
        if let Some(height) = self.height.get() {
            return Ok(height.as_ref());
        }
        let height = Height::if_jm(&self.graph, limits)?;
        Ok(self.height.get_or_init(|| height).as_ref())
    }

    /// If the hypergraph is JM, returns the least heap and the edge of a winning move, if any.
    fn jm_strategy(&self, heaps: &[u64], limits: &Limits) -> Known<(u64, Option<Set>)> {
        let least = heaps.iter().copied().min().unwrap_or(0);
        let above = members(self.graph.vertices).filter(|&v| heaps[v] > least);
        let above = above.fold(0, |set, v| set | 1 << v);
        Ok((self.height(limits)?).map(|_| (least, self.graph.transversal(above))))
    }
}

impl Ruleset for HypergraphNim {
    type Position = Vec<u64>;

    fn for_each_option<B>(
        &self,
        heaps: &Vec<u64>,
        mut visit: impl FnMut(&Vec<u64>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut option = heaps.clone();
        let present = |edge: &&Set| members(**edge).all(|v| v < heaps.len());
        (self.graph.edges.iter().filter(present)).try_for_each(|&edge| {
            let chosen: SmallVec<[usize; 8]> = members(edge).collect();
            Cut::Ordered.for_each(heaps, &chosen, |left| {
                option.copy_from_slice(left);
                visit(&option)
            })
        })
    }

    fn check(&self, heaps: &Vec<u64>) -> Result<(), Error> {
        let order = self.graph.order();
        if heaps.len() == order {
            return Ok(());
        }
        let reason = format!("the hypergraph has {order} heaps, not {}", heaps.len());
        Err(Error::not_a_position(self.label(heaps), reason))
    }

    label_by!(commas);

    fn known_solution(&self, heaps: &Vec<u64>, limits: &Limits) -> Known<Solution<Vec<u64>>> {
        let Some((least, edge)) = self.jm_strategy(heaps, limits)? else {
            return Ok(None);
        };
        let lower = |edge| {
            let mut target = heaps.clone();
            members(edge).for_each(|v| target[v] = least);
            target
        };
        solved(jm::NAME, edge.map(lower))
    }

    fn known_outcome(&self, heaps: &Vec<u64>, limits: &Limits) -> Known<Answer<Outcome>> {
        (self.jm_strategy(heaps, limits)?)
            .map_or(Ok(None), |(_, edge)| p_if(jm::NAME, edge.is_none()))
    }

    fn known_grundy(&self, heaps: &Vec<u64>, limits: &Limits) -> Known<Answer<u64>> {
        if let Some(height) = self.height(limits)? {
            let parameters = jm::Parameters::of(heaps, |x| height.of(&self.graph, x));
            return proved(jm::NAME, narrow(parameters.value())?);
        }
        self.fitted.map_or(Ok(None), |compound| {
            unproved("JM formula for a compound", narrow(compound.value(heaps))?)
        })
    }

    fn known_remoteness(&self, heaps: &Vec<u64>, limits: &Limits) -> Known<Answer<u64>> {
        (self.jm_strategy(heaps, limits)?).map_or(Ok(None), |(least, edge)| {
            proved(jm::NAME, narrow(jm::remoteness(least, edge.is_none()))?)
        })
    }
}
