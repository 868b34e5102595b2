//! How generators act on the cosets of a maximal parabolic subgroup.
//!
//! Let x be the shortest element of a coset W′x, and s a generator. By Deodhar's lemma, either xs
//! is the shortest element of another coset, or xs = tx for a generator t of W′.

use hashbrown::HashMap;

/// The product of a coset's shortest element x and a generator s.
#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    /// xs is the shortest element of this coset.
    To(u32),
    /// xs = tx for this generator t.
    Pass(u8),
}

/// The cosets, numbered by rising length from the subgroup itself. Generators count from 1.
#[derive(Debug)]
pub(super) struct Cosets {
    /// A row for each coset, with a column for each generator of the whole group.
    steps: Vec<Step>,
    width: usize,
    /// For each coset: its length, and a shorter coset with the generator that leads from there.
    origins: Vec<(u32, u32, u8)>,
}

impl Cosets {
    /// Lists the cosets in the subgroup on `generators` of the subgroup on all but the last.
    ///
    /// This plays the numbers game. For a linear form λ, the position at x holds λ(xαₛ) for each
    /// simple root αₛ. One form vanishes on the roots of W′, and so tells whether xs = tx; then
    /// xαₛ = αₜ, and a second form, with λ(αₜ) = t, names t.
    pub(super) fn new(rank: usize, generators: &[u8], bond: impl Fn(u8, u8) -> u32) -> Self {
        let fire = |position: &[Golden], r: usize| -> Vec<Golden> {
            let fired = generators.iter().zip(position);
            fired
                .map(|(&s, value)| {
                    let weight = Golden::weight(bond(generators[r], s), generators[r] < s);
                    value.plus_product(weight, position[r])
                })
                .collect()
        };
        let is_last = |s| Golden(i64::from(Some(s) == generators.last()), 0);
        let fundamental: Vec<Golden> = generators.iter().map(is_last).collect();
        let naming: Vec<Golden> = generators.iter().map(|&s| Golden(s.into(), 0)).collect();

        let mut cosets = Self::empty(rank);
        let mut numbers: HashMap<_, _> = HashMap::from([(fundamental.clone(), 0)]);
        let mut queue = std::collections::VecDeque::from([(fundamental, naming)]);
        let mut coset = 0;
        while let Some((fundamental, naming)) = queue.pop_front() {
            let mut row = vec![Step::To(coset); rank];
            for (r, &s) in generators.iter().enumerate() {
                row[usize::from(s) - 1] = if fundamental[r] == Golden(0, 0) {
                    Step::Pass(naming[r].0 as u8)
                } else {
                    let next = fire(&fundamental, r);
                    Step::To(*numbers.entry(next.clone()).or_insert_with(|| {
                        queue.push_back((next, fire(&naming, r)));
                        cosets.add(coset, s)
                    }))
                };
            }
            cosets.steps.extend(row);
            coset += 1;
        }
        cosets
    }

    /// Lists the cosets of ⟨s₁⟩ in the dihedral group I₂(`m`): 1, s₂, s₂s₁, s₂s₁s₂, ….
    pub(super) fn dihedral(m: u32) -> Self {
        let mut cosets = Self::empty(2);
        for coset in 0..m {
            let ascent = if coset % 2 == 0 { 2 } else { 1 };
            let down = coset.checked_sub(1).map_or(Step::Pass(1), Step::To);
            let up = if coset + 1 < m {
                Step::To(cosets.add(coset, ascent))
            } else {
                Step::Pass(1)
            };
            cosets
                .steps
                .extend(if ascent == 1 { [up, down] } else { [down, up] });
        }
        cosets
    }

    fn empty(width: usize) -> Self {
        Self {
            steps: Vec::new(),
            width,
            origins: vec![(0, 0, 0)],
        }
    }

    /// Numbers a new coset, one step longer than `shorter`.
    fn add(&mut self, shorter: u32, generator: u8) -> u32 {
        self.origins
            .push((self.length(shorter) + 1, shorter, generator));
        self.count() - 1
    }

    pub(super) fn count(&self) -> u32 {
        self.origins.len() as u32
    }

    pub(super) fn length(&self, coset: u32) -> u32 {
        self.origins[coset as usize].0
    }

    #[inline]
    pub(super) fn step(&self, coset: u32, generator: u8) -> Step {
        self.steps[coset as usize * self.width + usize::from(generator) - 1]
    }

    /// Lists, from its end, a reduced word for the shortest element of `coset`.
    pub(super) fn word_backwards(&self, mut coset: u32) -> impl Iterator<Item = u8> {
        (0..self.length(coset)).map(move |_| {
            let (_, shorter, generator) = self.origins[coset as usize];
            coset = shorter;
            generator
        })
    }
}

/// The number a + bφ, where φ² = φ + 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Golden(i64, i64);

impl Golden {
    /// Returns the k with r(αₛ) = αₛ + kαᵣ, when rs has order `bond`, which is at most 5.
    /// The two directions of an edge have product 4cos²(π/`bond`).
    fn weight(bond: u32, forwards: bool) -> Self {
        match bond {
            1 => Self(-2, 0),
            2 => Self(0, 0),
            3 => Self(1, 0),
            4 => Self(if forwards { 2 } else { 1 }, 0),
            _ => Self(0, 1),
        }
    }

    fn plus_product(self, Self(a, b): Self, Self(c, d): Self) -> Self {
        Self(self.0 + a * c + b * d, self.1 + a * d + b * c + b * d)
    }
}
