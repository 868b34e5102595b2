//! Sets of endings of one node of the elements' diagram, each stored once.
//!
//! If the node has few endings, a set is a bit for each. If it has one edge, a set is that of the
//! next node. Otherwise it is a list, with a set for each edge. So equal sets of one node have equal
//! numbers.

use hashbrown::HashTable;
use ungar_limits::Meter;

use crate::Error;

/// The place in the arena of a header, which is followed by the parts or the bits of the set.
pub(super) type Set = u32;

pub(super) const EMPTY: Set = 0;
pub(super) const FULL: Set = 1;

/// The most endings for which a set is kept as bits.
pub(super) const FEW: u32 = 1024;

/// A header is twice the length of what follows, plus this if that is bits.
const BITS: u32 = 1;

const MIN_UNIONS: usize = 1 << 8;

pub(super) struct Sets {
    arena: Vec<u32>,
    index: HashTable<Set>,
    /// Some recent unions, each after its two arguments.
    unions: Vec<[Set; 3]>,
    /// The unions that are under way, each with the place in `parts` of those that it has so far.
    open: Vec<(Set, Set, usize)>,
    parts: Vec<u32>,
    /// The length of the arena at which garbage is next collected.
    collect_at: usize,
    /// The account of all memory but that of the sets, which is added at each check.
    pub(super) meter: Meter,
}

impl Sets {
    pub(super) fn new(meter: Meter) -> Self {
        Self {
            arena: vec![0; 2],
            index: HashTable::new(),
            unions: vec![[EMPTY; 3]; MIN_UNIONS],
            open: Vec::new(),
            parts: Vec::new(),
            collect_at: 0,
            meter,
        }
    }

    /// Returns the part of a list that follows its `edge`-th edge.
    #[inline]
    pub(super) fn part(&self, set: Set, edge: usize) -> Set {
        match set {
            EMPTY | FULL => set,
            _ => self.arena[set as usize + 1 + edge],
        }
    }

    /// Returns the set with these parts, of which there are at least two.
    pub(super) fn join(&mut self, parts: &[Set]) -> Result<Set, Error> {
        match parts[0] {
            first @ (EMPTY | FULL) if parts.iter().all(|&part| part == first) => Ok(first),
            _ => self.intern(0, parts),
        }
    }

    /// Adds `set`, of a node with `size` endings, to `bits` from the place `offset` on.
    /// `bits` must have a word to spare.
    #[inline]
    pub(super) fn add_bits(&self, bits: &mut [u32], offset: u32, set: Set, size: u32) {
        if set == EMPTY {
            return;
        }
        let bits = &mut bits[offset as usize / 32..];
        for index in 0..size.div_ceil(32) as usize {
            let word = match set {
                FULL => u32::MAX,
                _ => self.arena[set as usize + 1 + index],
            };
            let used = u32::MAX >> (32 * (index as u32 + 1)).saturating_sub(size);
            let shifted = u64::from(word & used) << (offset % 32);
            bits[index] |= shifted as u32;
            bits[index + 1] |= (shifted >> 32) as u32;
        }
    }

    /// Returns the set with these bits, of a node with `size` endings.
    pub(super) fn of_bits(&mut self, bits: &mut [u32], size: u32) -> Result<Set, Error> {
        let bits = &mut bits[..size.div_ceil(32) as usize];
        if bits.iter().all(|&word| word == 0) {
            return Ok(EMPTY);
        }
        // The spare bits are set, so that a full set shows itself without its size.
        bits[bits.len() - 1] |= !(u32::MAX >> (32 * bits.len() as u32 - size));
        self.of_padded_bits(bits)
    }

    fn of_padded_bits(&mut self, bits: &[u32]) -> Result<Set, Error> {
        match bits.iter().all(|&word| word == u32::MAX) {
            true => Ok(FULL),
            false => self.intern(BITS, bits),
        }
    }

    #[inline]
    pub(super) fn union(&mut self, a: Set, b: Set) -> Result<Set, Error> {
        match self.known_union(a, b) {
            Some(union) => Ok(union),
            None => self.new_union(a, b),
        }
    }

    #[inline]
    fn known_union(&self, a: Set, b: Set) -> Option<Set> {
        match (a.min(b), a.max(b)) {
            (EMPTY, other) => Some(other),
            (FULL, _) => Some(FULL),
            _ if a == b => Some(a),
            (a, b) => {
                let [x, y, union] = self.unions[self.union_slot(a, b)];
                (x == a && y == b).then_some(union)
            }
        }
    }

    #[inline]
    fn union_slot(&self, a: Set, b: Set) -> usize {
        hash(&[a, b]) as usize & (self.unions.len() - 1)
    }

    fn new_union(&mut self, a: Set, b: Set) -> Result<Set, Error> {
        let mut parts = std::mem::take(&mut self.parts);
        self.open.push((a, b, 0));
        'open: while let Some(&(a, b, start)) = self.open.last() {
            let [left, right] = [a, b].map(|set| content(&self.arena, set));
            let is_bits = self.arena[a as usize] & BITS != 0;
            let rest = left.iter().zip(right).skip(parts.len() - start);
            if is_bits {
                parts.extend(rest.map(|(a, b)| a | b));
            } else {
                for (&a, &b) in rest {
                    let Some(union) = self.known_union(a, b) else {
                        self.open.push((a, b, parts.len()));
                        continue 'open;
                    };
                    parts.push(union);
                }
            }
            let union = match &parts[start..] {
                same if same == left => a,
                same if same == right => b,
                bits if is_bits => self.of_padded_bits(bits)?,
                parts => self.join(parts)?,
            };
            let (a, b) = (a.min(b), a.max(b));
            let slot = self.union_slot(a, b);
            self.unions[slot] = [a, b, union];
            self.open.pop();
            parts.truncate(start);
            parts.push(union);
            self.meter.work(16)?;
        }
        let union = parts.swap_remove(0);
        self.parts = parts;
        Ok(union)
    }

    fn intern(&mut self, kind: u32, parts: &[u32]) -> Result<Set, Error> {
        let header = 2 * parts.len() as u32 + kind;
        let is_same = |&set: &Set| {
            self.arena[set as usize] == header && content(&self.arena, set).iter().eq(parts)
        };
        let key = hash(parts);
        if let Some(&set) = self.index.find(key, is_same) {
            return Ok(set);
        }
        let set = Set::try_from(self.arena.len()).map_err(|_| ungar_symbolic::Error::TooLarge)?;
        if self.arena.len() + parts.len() >= self.arena.capacity() {
            let more = self.arena.len() / 8 + parts.len() + 1024;
            self.meter.check(self.bytes() + 4 * more as u64)?;
            self.arena.reserve_exact(more);
        }
        if self.index.len() == self.index.capacity() {
            self.rebuild_index(2 * self.index.len() + 64)?;
        }
        self.arena.push(header);
        self.arena.extend_from_slice(parts);
        let hash_of = |&set: &Set| hash(content(&self.arena, set));
        self.index.insert_unique(key, set, hash_of);
        Ok(set)
    }

    pub(super) fn bytes(&self) -> u64 {
        (4 * self.arena.capacity() + self.index.allocation_size() + 12 * self.unions.len()) as u64
    }

    /// Makes an index with room for so many `sets`, and an empty memo of unions to suit it.
    fn rebuild_index(&mut self, sets: usize) -> Result<(), Error> {
        (self.index, self.unions) = (HashTable::new(), Vec::new());
        let unions = (sets / 4).next_power_of_two().max(MIN_UNIONS);
        self.meter
            .check(self.bytes() + 12 * (sets + unions) as u64)?;
        (self.index, self.unions) = (HashTable::with_capacity(sets), vec![[EMPTY; 3]; unions]);
        let hash_of = |&set: &Set| hash(content(&self.arena, set));
        let mut set = 2;
        while set < self.arena.len() {
            let number = set as Set;
            self.index.insert_unique(hash_of(&number), number, hash_of);
            set += 1 + content(&self.arena, number).len();
        }
        Ok(())
    }

    /// Returns whether enough has been stored since the last collection to pay for another.
    pub(super) fn is_crowded(&self) -> bool {
        self.arena.len() > self.collect_at
    }

    /// Drops every set that is not part of one of the `roots`, and renumbers those.
    pub(super) fn collect_garbage(&mut self, roots: &mut [&mut [Set]]) -> Result<(), Error> {
        let capacity = self.index.capacity();
        self.index = HashTable::new();
        // A bit for each word of the arena that stays.
        let mut live = vec![0u64; self.arena.len().div_ceil(64)];
        live[0] = 0b11;
        let is_live = |live: &[u64], word: usize| live[word / 64] >> (word % 64) & 1 == 1;
        let (mut stack, mut count) = (Vec::new(), 0);
        for &root in roots.iter().flat_map(|roots| roots.iter()) {
            stack.push(root);
            while let Some(set) = stack.pop() {
                if !is_live(&live, set as usize) {
                    let parts = content(&self.arena, set);
                    for word in set as usize..=set as usize + parts.len() {
                        live[word / 64] |= 1 << (word % 64);
                    }
                    if self.arena[set as usize] & BITS == 0 {
                        stack.extend(parts);
                    }
                    count += 1;
                }
            }
            self.meter.work(16)?;
        }
        let sums = live.iter().scan(0, |sum: &mut u32, bits| {
            Some(std::mem::replace(sum, sum.wrapping_add(bits.count_ones())))
        });
        let sums = Vec::from_iter(sums);
        let renumber = |set: &mut Set| {
            let index = *set as usize / 64;
            *set = sums[index] + (live[index] & !(u64::MAX << (*set % 64))).count_ones();
        };
        let (mut from, mut to) = (2, 2);
        while let Some(&header) = self.arena.get(from) {
            let len = 1 + header as usize / 2;
            if is_live(&live, from) {
                self.arena.copy_within(from..from + len, to);
                if header & BITS == 0 {
                    self.arena[to + 1..to + len].iter_mut().for_each(renumber);
                }
                to += len;
            }
            from += len;
        }
        self.arena.truncate(to);
        let roots = roots.iter_mut().flat_map(|roots| roots.iter_mut());
        self.collect_at = 2 * to + roots.map(renumber).count() + 4096;
        self.rebuild_index(capacity.min(2 * count))
    }
}

#[inline]
fn content(arena: &[u32], set: Set) -> &[u32] {
    &arena[set as usize + 1..][..arena[set as usize] as usize / 2]
}

/// Mixes in two words at a time, by folding the halves of a product together.
#[inline]
fn hash(words: &[u32]) -> u64 {
    words.chunks(2).fold(0x243F_6A88_85A3_08D3, |hash, pair| {
        let pair = u64::from(pair[0]) << 32 | u64::from(pair[pair.len() - 1]);
        let product = u128::from(hash ^ pair) * 0x9E37_79B9_7F4A_7C15;
        product as u64 ^ (product >> 64) as u64
    })
}
