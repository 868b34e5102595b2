//! Lists of neighbours, packed end to end.

/// For each of the vertices 0..len, a list of vertices.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Adjacency {
    starts: Vec<u32>,
    targets: Vec<u32>,
}

impl Adjacency {
    /// Returns the lists of no vertices.
    pub fn new() -> Self {
        // A small poset should not pay for growing.
        let (mut starts, targets) = (Vec::with_capacity(16), Vec::with_capacity(32));
        starts.push(0);
        Self { starts, targets }
    }

    /// Groups `(source, target)` pairs by their source, keeping their order.
    pub fn from_pairs(len: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        // Entry x + 1 is the cursor of vertex x, and ends as the start of vertex x + 1.
        let mut starts = vec![0u32; len + 2];
        for (source, _) in pairs.clone() {
            starts[source as usize + 2] += 1;
        }
        for x in 2..starts.len() {
            starts[x] += starts[x - 1];
        }
        let mut targets = vec![0; starts[len + 1] as usize];
        for (source, target) in pairs {
            let cursor = &mut starts[source as usize + 1];
            targets[*cursor as usize] = target;
            *cursor += 1;
        }
        starts.pop();
        Self { starts, targets }
    }

    /// Adds a vertex with these neighbours.
    pub fn push(&mut self, neighbours: &[u32]) {
        self.targets.extend_from_slice(neighbours);
        self.starts.push(self.targets.len() as u32);
    }

    /// Adds a vertex with these neighbours, sorted and each once.
    #[inline]
    pub fn push_set(&mut self, neighbours: impl Iterator<Item = u32>) {
        let start = self.targets.len();
        self.targets.extend(neighbours);
        self.targets[start..].sort_unstable();
        if !self.targets[start..].is_sorted_by(|a, b| a < b) {
            let mut set = self.targets.split_off(start);
            set.dedup();
            self.targets.append(&mut set);
        }
        self.starts.push(self.targets.len() as u32);
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn pair_count(&self) -> usize {
        self.targets.len()
    }

    /// Returns the neighbours of `x`, or none if it is not a vertex.
    #[inline]
    pub fn of(&self, x: usize) -> &[u32] {
        match self.starts.get(x..) {
            Some(&[start, end, ..]) => &self.targets[start as usize..end as usize],
            _ => &[],
        }
    }

    /// Returns all `(source, target)` pairs, by rising source.
    pub fn pairs(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        (0..self.len()).flat_map(|x| self.of(x).iter().map(move |&y| (x as u32, y)))
    }

    /// Returns the lists with every arc reversed. Each comes out sorted.
    pub fn reversed(&self) -> Self {
        Self::from_pairs(self.len(), self.pairs().map(|(x, y)| (y, x)))
    }
}
