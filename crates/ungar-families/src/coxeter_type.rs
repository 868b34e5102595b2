//! The names of the finite irreducible Coxeter groups and root systems.

use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::checks::narrowed;
use crate::text::{Reader, spelled_as_text};

/// The type of a finite irreducible Coxeter group or root system: Aₙ (n ≥ 1), Bₙ and Cₙ (n ≥ 2),
/// Dₙ (n ≥ 3), E₆, E₇, E₈, F₄, G₂, H₃, H₄, or I₂(m) (m ≥ 3).
///
/// Different names stay different even where the groups agree, as with B₃ and C₃.
///
/// The generator sᵢ is node i of the Coxeter diagram below. An edge shows the order of sᵢsⱼ, unless
/// that is 3, and E₆ and E₇ stop at their last nodes. The types A to G are numbered as by Bourbaki
/// and SageMath. In type H, SageMath counts from the other end: [`nodes_in`](Self::nodes_in)
/// translates from any other numbering.
///
/// ```text
/// An       1 --- 2 --- ... --- n
///
/// Bn, Cn   1 --- 2 --- ... --- (n-1) -4- n
///
/// Dn       1 --- 2 --- ... --- (n-2) --- (n-1)
///                                |
///                                n
///
/// E6, E7,  1 --- 3 --- 4 --- 5 --- 6 --- 7 --- 8
/// E8                   |
///                      2
///
/// F4       1 --- 2 -4- 3 --- 4
///
/// G2       1 -6- 2
///
/// H3       1 -5- 2 --- 3
///
/// H4       1 -5- 2 --- 3 --- 4
///
/// I2(m)    1 -m- 2
/// ```
///
/// ```
/// use ungar_families::CoxeterType;
///
/// let e8: CoxeterType = "E8".parse()?;
/// assert_eq!((e8.rank(), e8.reflections()), (8, 120));
/// assert_eq!("I2(7)".parse(), CoxeterType::dihedral(7));
/// assert!("E9".parse::<CoxeterType>().is_err());
/// # Ok::<(), ungar_families::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CoxeterType {
    letter: char,
    /// The rank, except that it is m for I₂(m).
    parameter: u32,
}

impl CoxeterType {
    /// Returns the type with this letter, in either case, and this rank.
    /// For type I, use [`dihedral`](Self::dihedral).
    ///
    /// # Errors
    /// [`Error::UnknownType`] if there is none, and [`Error::OutOfRange`] from rank 2³² on.
    pub fn new(letter: char, rank: usize) -> Result<Self, Error> {
        let letter = letter.to_ascii_uppercase();
        let parameter = narrowed("the rank", rank, u32::MAX.into())?;
        match (letter, rank) {
            ('A', 1..) | ('B' | 'C', 2..) | ('D', 3..) => Ok(Self { letter, parameter }),
            ('E', 6..=8) | ('F', 4) | ('G', 2) | ('H', 3..=4) => Ok(Self { letter, parameter }),
            _ => Err(Error::UnknownType {
                name: format!("{}{rank}", letter.escape_debug()),
            }),
        }
    }

    /// Returns I₂(`m`), the type of the symmetries of a regular `m`-gon.
    ///
    /// # Errors
    /// [`Error::UnknownType`] if `m` < 3, and [`Error::OutOfRange`] if it is 2³² or more.
    pub fn dihedral(m: usize) -> Result<Self, Error> {
        let (letter, parameter) = ('I', narrowed("m, in I2(m),", m, u32::MAX.into())?);
        let dihedral = Self { letter, parameter };
        if m < 3 {
            let name = dihedral.to_string();
            return Err(Error::UnknownType { name });
        }
        Ok(dihedral)
    }

    /// Returns the letter, from `'A'` to `'I'`.
    pub fn letter(self) -> char {
        self.letter
    }

    /// Returns the number of simple reflections.
    pub fn rank(self) -> usize {
        match self.letter {
            'I' => 2,
            _ => self.parameter as usize,
        }
    }

    /// Returns the number of reflections, which is the number of positive roots.
    pub fn reflections(self) -> u64 {
        let n = u64::from(self.parameter);
        match self.letter {
            'A' => n * (n + 1) / 2,
            'B' | 'C' => n * n,
            'D' => n * (n - 1),
            _ => self.degrees().map(|degree| degree - 1).sum(),
        }
    }

    /// Finds this type in a Coxeter `matrix` with any numbering, and returns for each of our nodes
    /// its row in the matrix, counting from 0. Returns `None` if the matrix is of another type.
    ///
    /// If the diagram has symmetries, the list is the first in lexicographic order. So it is
    /// 0, 1, 2, … whenever the two numberings agree.
    ///
    /// ```
    /// use ungar_families::CoxeterType;
    ///
    /// let sage = [[1, 3, 2], [3, 1, 5], [2, 5, 1]];
    /// assert_eq!("H3".parse::<CoxeterType>()?.nodes_in(&sage), Some(vec![2, 1, 0]));
    /// assert_eq!("B3".parse::<CoxeterType>()?.nodes_in(&sage), None);
    /// # Ok::<(), ungar_families::Error>(())
    /// ```
    pub fn nodes_in(self, matrix: &[impl AsRef<[u32]>]) -> Option<Vec<usize>> {
        let rank = self.rank();
        let theirs: Vec<&[u32]> = matrix.iter().map(AsRef::as_ref).collect();
        if theirs.len() != rank || theirs.iter().any(|row| row.len() != rank) {
            return None;
        }
        let mut ours = vec![vec![2; rank]; rank];
        (0..rank).for_each(|i| ours[i][i] = 1);
        for (i, j, m) in self.edges() {
            (ours[i][j], ours[j][i]) = (m, m);
        }
        // A node can only match one with the same edges, which leaves the search few choices.
        let edges = |row: &[u32]| {
            let mut edges: Vec<u32> = row.iter().copied().filter(|&m| m != 2).collect();
            edges.sort_unstable();
            edges
        };
        let their_edges: Vec<_> = theirs.iter().map(|row| edges(row)).collect();
        let (mut nodes, mut from) = (Vec::<usize>::new(), 0);
        while let Some(row) = ours.get(nodes.len()) {
            let wanted = edges(row);
            let fits = |&x: &usize| {
                let agrees = |(&y, &m): (&usize, &u32)| theirs[x][y] == m && theirs[y][x] == m;
                their_edges[x] == wanted && theirs[x][x] == 1 && nodes.iter().zip(row).all(agrees)
            };
            from = match (from..rank).find(fits) {
                Some(x) => {
                    nodes.push(x);
                    0
                }
                None => nodes.pop()? + 1,
            };
        }
        Some(nodes)
    }

    /// Returns the degrees of the basic invariants, whose product is the order of the group.
    /// They rise, except that type Dₙ ends with n.
    pub(crate) fn degrees(self) -> impl Iterator<Item = u64> + Clone {
        let n = u64::from(self.parameter);
        (1..=self.rank() as u64).map(move |i| {
            let listed = |degrees: &[u64]| degrees[i as usize - 1];
            match (self.letter, n) {
                ('A', _) => i + 1,
                ('D', _) if i == n => n,
                ('B' | 'C' | 'D', _) => 2 * i,
                ('E', 6) => listed(&[2, 5, 6, 8, 9, 12]),
                ('E', 7) => listed(&[2, 6, 8, 10, 12, 14, 18]),
                ('E', _) => listed(&[2, 8, 12, 14, 18, 20, 24, 30]),
                ('F', _) => listed(&[2, 6, 8, 12]),
                ('G', _) => listed(&[2, 6]),
                ('H', 3) => listed(&[2, 6, 10]),
                ('H', _) => listed(&[2, 12, 20, 30]),
                _ => listed(&[2, n]),
            }
        })
    }

    /// Returns the edges (i, j, m) of the Coxeter diagram: i < j are nodes, counted from 0, and
    /// m ≥ 3 is the order of sᵢsⱼ.
    pub(crate) fn edges(self) -> impl Iterator<Item = (usize, usize, u32)> + Clone {
        let last = self.rank() - 1;
        (1..=last).map(move |j| match (self.letter, j) {
            ('B' | 'C', _) if j == last => (j - 1, j, 4),
            ('D', _) if j == last => (j - 2, j, 3),
            // Node 1 hangs from node 3, and node 0 from node 2.
            ('E', 1) => (1, 3, 3),
            ('E', 2) => (0, 2, 3),
            ('F', 2) => (1, 2, 4),
            ('G', _) => (0, 1, 6),
            ('H', 1) => (0, 1, 5),
            ('I', _) => (0, 1, self.parameter),
            _ => (j - 1, j, 3),
        })
    }
}

/// Prints `A7` or `I2(7)`.
impl fmt::Display for CoxeterType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.letter {
            'I' => write!(f, "I2({})", self.parameter),
            letter => write!(f, "{letter}{}", self.parameter),
        }
    }
}

/// Reads `A7`, `a_7` or `I2(7)`.
impl FromStr for CoxeterType {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Reader::whole(text, |reader| {
            let Some(letter) = reader.peek().filter(char::is_ascii_alphabetic) else {
                return Err(reader.unexpected("a letter from A to I"));
            };
            reader.eat(letter);
            reader.eat('_');
            let rank = reader.number()?;
            if !(letter.eq_ignore_ascii_case(&'I') && rank == 2 && reader.eat('(')) {
                return Ok(Self::new(letter, rank));
            }
            let m = reader.number()?;
            if !reader.eat(')') {
                return Err(reader.unexpected("the closing bracket"));
            }
            Ok(Self::dihedral(m))
        })?
    }
}

spelled_as_text!(CoxeterType);
