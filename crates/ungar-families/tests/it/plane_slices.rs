//! A second count of the Eeta wins in a box, which shares no code with the library's.
//!
//! It builds each plane partition from the floor up, a row of a slice at a time, and applies the rule
//! that every corner must have an arm of odd length. Nothing is subtracted.

use hashbrown::HashMap;
use ungar_families::PlanePartitionBox;
use ungar_game::{BigUint, Limits, Tabulate};

/// A slice whose last rows have been replaced by those of the slice above.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Profile {
    /// The length of each row, in four bits.
    lengths: u64,
    /// The rows that end in a corner of their slice with an odd arm under it.
    odd_arms: u16,
    /// The length that the row last replaced had.
    replaced: u8,
    /// For a corner that can only be good along its column, whether the rest of that arm must be odd.
    owed: Option<bool>,
}

impl Profile {
    fn length(self, row: u32) -> u8 {
        (self.lengths >> (4 * row) & 15) as u8
    }

    /// Lays `new` cells on `row`, unless that leaves a corner with no odd arm.
    fn replace(self, row: u32, new: u8, on_floor: bool) -> Option<Self> {
        let old = self.length(row);
        let is_corner = old > self.replaced && !on_floor;
        let is_odd = self.odd_arms >> row & 1 == 1;
        let mut owed = match self.owed {
            Some(odd) if old == self.replaced && new < old => Some(!odd),
            Some(true) => return None,
            _ => None,
        };
        if is_corner && new < old && !is_odd && (old - new.max(self.replaced)) % 2 == 1 {
            owed = Some(true);
        }
        let is_odd = is_corner && new == old && !is_odd;
        (row > 0 || owed != Some(true)).then_some(Self {
            lengths: self.lengths - (u64::from(old - new) << (4 * row)),
            odd_arms: self.odd_arms & !(1 << row) | u16::from(is_odd) << row,
            replaced: if row > 0 { old } else { 0 },
            owed: owed.filter(|_| row > 0),
        })
    }
}

fn eeta_wins([rows, columns, height]: [u32; 3]) -> u128 {
    let floor = Profile {
        lengths: (0..rows).map(|row| u64::from(columns) << (4 * row)).sum(),
        ..Profile::default()
    };
    let mut counts = HashMap::<_, u128>::from([(floor, 1)]);
    for slice in 0..=height {
        for row in (0..rows).rev() {
            let mut next = HashMap::with_capacity(counts.len());
            for (profile, count) in counts {
                let longest = profile.length(row) * u8::from(slice < height);
                for new in profile.length(row + 1)..=longest {
                    if let Some(profile) = profile.replace(row, new, slice == 0) {
                        *next.entry(profile).or_default() += count;
                    }
                }
            }
            counts = next;
        }
    }
    counts.values().sum()
}

fn assert_counts_agree([a, b, c]: [u32; 3]) {
    let lattice = PlanePartitionBox::new(a as usize, b as usize, c as usize).unwrap();
    let census = lattice
        .words()
        .unwrap()
        .count(None, None, &Limits::new())
        .unwrap();
    let hooks = || (0..a).flat_map(|i| (0..b).map(move |j| BigUint::from(i + j + 1)));
    let macmahon = hooks().map(|hook| hook + c).product::<BigUint>() / hooks().product::<BigUint>();
    assert_eq!(census.elements(), [macmahon]);
    assert_eq!(census.eeta(), [eeta_wins([a, b, c]).into()]);
}

#[test]
fn boxes_are_counted_alike_from_the_floor_up() {
    let small = [[1, 1, 1], [2, 3, 4], [4, 3, 2], [4, 4, 4]];
    let wide = [[4, 5, 6], [6, 6, 6], [5, 5, 22]];
    small.into_iter().chain(wide).for_each(assert_counts_agree);
}

#[test]
#[ignore = "takes minutes and 1 GB"]
fn the_records_are_counted_alike_from_the_floor_up() {
    (7..=9).for_each(|side| assert_counts_agree([side; 3]));
}
