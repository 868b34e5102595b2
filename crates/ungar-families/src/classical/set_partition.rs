//! Partitions of a set, and what the two lattices of them have in common.

use std::fmt;
use std::hash::Hash;
use std::ops::ControlFlow;
use std::str::FromStr;

use hashbrown::HashMap;

use crate::Error;
use crate::checks::{MAX_SIZE, in_range, same_size};
use crate::text::{Reader, spelled_as_text, write_list};

/// A partition of {1, …, n} into blocks, written `1,3|2|4`.
///
/// It is also read as `13|2|4` if n ≤ 9, and as `{{1, 3}, {2}, {4}}` or `[[1, 3], [2], [4]]`.
///
/// ```
/// use ungar_families::SetPartition;
///
/// let x: SetPartition = "{{4, 2}, {1, 3}}".parse()?;
/// assert_eq!(x.to_string(), "1,3|2,4");
/// assert_eq!(x.crossing(), Some([1, 2, 3, 4]));
/// # Ok::<(), ungar_families::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct SetPartition {
    /// For each member, counting from 0, the least member of its block.
    least: Vec<u32>,
}

impl SetPartition {
    /// Returns the partition with these blocks, which may come in any order.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] or [`Error::Repeated`] unless the n members are
    /// 1, …, n, with n ≤ 10⁷; [`Error::EmptyBlock`].
    pub fn new(
        blocks: impl IntoIterator<Item = impl IntoIterator<Item = u32>>,
    ) -> Result<Self, Error> {
        let blocks: Vec<Vec<u32>> = blocks.into_iter().map(Vec::from_iter).collect();
        let n = checked_size(blocks.iter().map(Vec::len).sum())?;
        let mut owners = vec![None; n as usize];
        for (index, block) in blocks.iter().enumerate() {
            if block.is_empty() {
                return Err(Error::EmptyBlock);
            }
            for &number in block {
                in_range("a member of this set partition", number, 1..=n.into())?;
                if owners[number as usize - 1].replace(index).is_some() {
                    return Err(Error::Repeated { number });
                }
            }
        }
        Ok(Self::by_key(owners))
    }

    /// Returns n.
    pub fn n(&self) -> usize {
        self.least.len()
    }

    /// Returns the blocks, each in rising order, in the order of their least members.
    pub fn blocks(&self) -> Vec<Vec<u32>> {
        let mut blocks = vec![Vec::new(); self.n()];
        for (number, &least) in (1..).zip(&self.least) {
            blocks[least as usize].push(number);
        }
        blocks.retain(|block| !block.is_empty());
        blocks
    }

    /// Returns numbers a < b < c < d with a and c in one block and b and d in another, or `None`
    /// if the partition is noncrossing. Takes linear time.
    pub fn crossing(&self) -> Option<[u32; 4]> {
        let greatest = self.greatest();
        let mut unfinished = Vec::new();
        for (member, &least) in (0..).zip(&self.least) {
            if member == least {
                unfinished.push(least);
            }
            let inner = *unfinished.last()?;
            if inner != least {
                return Some([least, inner, member, greatest[inner as usize]].map(|i| i + 1));
            }
            if member == greatest[least as usize] {
                unfinished.pop();
            }
        }
        None
    }

    pub(crate) fn singletons(n: u32) -> Self {
        let least = (0..n).collect();
        Self { least }
    }

    pub(crate) fn one_block(n: u32) -> Self {
        let least = vec![0; n as usize];
        Self { least }
    }

    /// Reads a partition of {1, …, `n`}.
    pub(crate) fn parse_sized(text: &str, n: u32) -> Result<Self, Error> {
        let x: Self = text.parse()?;
        same_size("the number of members", x.n() as u64, n.into())?;
        Ok(x)
    }

    /// Returns the partition in which members with equal keys share a block.
    fn by_key(keys: impl IntoIterator<Item = impl Eq + Hash>) -> Self {
        let mut first = HashMap::new();
        let members = keys.into_iter().zip(0..);
        let least = members
            .map(|(key, member)| *first.entry(key).or_insert(member))
            .collect();
        Self { least }
    }

    /// Returns the greatest member of each block, at the index of its least.
    fn greatest(&self) -> Vec<u32> {
        let mut greatest = vec![0; self.n()];
        for (member, &least) in (0..).zip(&self.least) {
            greatest[least as usize] = member;
        }
        greatest
    }

    /// Lists the least member of each block.
    fn leaders(&self) -> impl Iterator<Item = u32> {
        (0..)
            .zip(&self.least)
            .filter_map(|(member, &least)| (member == least).then_some(least))
    }

    pub(crate) fn rank(&self) -> usize {
        self.n() - self.leaders().count()
    }

    pub(crate) fn refines(&self, other: &Self) -> bool {
        let mut members = self.least.iter().zip(&other.least);
        members.all(|(&least, theirs)| other.least[least as usize] == *theirs)
    }

    pub(crate) fn common_refinement(&self, other: &Self) -> Self {
        Self::by_key(self.least.iter().zip(&other.least))
    }

    /// Returns the finest partition that both refine, if they have the same size.
    pub(crate) fn common_coarsening(&self, other: &Self) -> Option<Self> {
        (self.n() == other.n()).then(|| self.joining((0..).zip(other.least.iter().copied())))
    }

    /// Returns the finest noncrossing partition that this refines.
    pub(crate) fn uncrossed(&self) -> Self {
        let greatest = self.greatest();
        // The least and greatest members of the unions of blocks that have begun but not ended.
        let mut unfinished: Vec<(u32, u32)> = Vec::new();
        let mut pairs = Vec::new();
        for (member, &least) in (0..).zip(&self.least) {
            let mut end = greatest[least as usize];
            if member == least {
                unfinished.push((least, end));
            }
            while let Some((start, last)) = unfinished.pop() {
                end = end.max(last);
                pairs.push((start, least));
                if start <= least {
                    unfinished.extend((end > member).then_some((start, end)));
                    break;
                }
            }
        }
        self.joining(pairs)
    }

    /// Merges the blocks of each pair of members, by union and find.
    fn joining(&self, pairs: impl IntoIterator<Item = (u32, u32)>) -> Self {
        let mut least = self.least.clone();
        for (a, b) in pairs {
            let [a, b] = [a, b].map(|member| {
                let mut member = member as usize;
                while least[member] as usize != member {
                    least[member] = least[least[member] as usize];
                    member = least[member] as usize;
                }
                member
            });
            least[a.max(b)] = a.min(b) as u32;
        }
        for member in 0..least.len() {
            least[member] = least[least[member] as usize];
        }
        Self { least }
    }

    /// Returns this with `numbers`, which rise, count from 1, and come from one block without
    /// including its least, made a block of their own.
    pub(crate) fn splitting_off(&self, numbers: impl IntoIterator<Item = u32>) -> Self {
        let (mut least, mut leader) = (self.least.clone(), None);
        for number in numbers {
            least[number as usize - 1] = *leader.get_or_insert(number - 1);
        }
        Self { least }
    }

    /// Visits each result of merging two blocks.
    pub(crate) fn for_each_merge<B>(
        &self,
        mut visit: impl FnMut(&Self) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let earlier = |b| {
            self.leaders()
                .take_while(move |&a| a < b)
                .map(move |a| (a, b))
        };
        let mut pairs = self.leaders().flat_map(earlier);
        pairs.try_for_each(|pair| visit(&self.joining([pair])))
    }

    /// Visits each strictly finer partition, or each that is noncrossing, the finest first.
    ///
    /// This is an odometer. Each member first stands alone, and then joins the blocks that are
    /// open to it, the latest first.
    pub(crate) fn for_each_refinement<B>(
        &self,
        noncrossing: bool,
        mut visit: impl FnMut(&Self) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut finer = Self::singletons(self.n() as u32);
        let next_block = |least: &[u32], member: usize| {
            // A new arc may not end under an old one, so there it passes over whole blocks.
            let mut earlier = least[member] as usize;
            while earlier > 0 {
                earlier -= 1;
                if noncrossing {
                    earlier = least[earlier] as usize;
                }
                if least[earlier] as usize == earlier && self.least[earlier] == self.least[member] {
                    return Some(earlier as u32);
                }
            }
            None
        };
        'advance: loop {
            if finer != *self {
                visit(&finer)?;
            }
            for member in (0..self.n()).rev() {
                let next = next_block(&finer.least, member);
                finer.least[member] = next.unwrap_or(member as u32);
                if next.is_some() {
                    continue 'advance;
                }
            }
            return ControlFlow::Continue(());
        }
    }
}

/// Confirms that a set is small enough to partition.
pub(crate) fn checked_size(n: usize) -> Result<u32, Error> {
    in_range("the size of the set to partition", n as u64, 0..=MAX_SIZE)?;
    Ok(n as u32)
}

impl FromStr for SetPartition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let compact = text.trim().bytes().all(|c| c == b'|' || c.is_ascii_digit());
        let digits = |text: &str| {
            text.chars()
                .filter_map(|c| c.to_digit(10))
                .collect::<Vec<_>>()
        };
        if compact && (1..=9).contains(&digits(text).len()) {
            return Self::new(text.split('|').map(digits));
        }
        let opening = text.chars().take_while(|c| !c.is_ascii_digit());
        let nested = opening.filter(|c| "[{".contains(*c)).count() > 1;
        let blocks = Reader::whole(text, |reader| read_blocks(reader, nested))?;
        // A lone `-` or `{}` is the partition of the empty set.
        let is_empty = !nested && matches!(&blocks[..], [only] if only.is_empty());
        Self::new(if is_empty { Vec::new() } else { blocks })
    }
}

fn read_blocks(reader: &mut Reader, nested: bool) -> Result<Vec<Vec<u32>>, Error> {
    let brackets = [('[', ']'), ('{', '}')];
    let outer = brackets
        .into_iter()
        .find(|&(open, _)| nested && reader.eat(open));
    let blocks = reader.lists(if nested { ',' } else { '|' })?;
    if outer.is_some_and(|(_, close)| !reader.eat(close)) {
        return Err(reader.unexpected("a comma or the closing bracket"));
    }
    Ok(blocks)
}

impl fmt::Display for SetPartition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let blocks = self.blocks();
        let written = blocks
            .iter()
            .map(|block| fmt::from_fn(move |f| write_list(f, block, ",")));
        write_list(f, written, "|")
    }
}

spelled_as_text!(SetPartition);
