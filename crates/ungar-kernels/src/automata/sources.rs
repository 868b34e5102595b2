//! The moves among the words of the small states, as tables of bits.

use ungar_limits::{LimitError, Meter};

use super::automaton::{Dfa, END, ListRuns, StateId};
use super::bits::{Bits, Leaf};
use super::plan::{Landing, reserve};

/// The most words for which the unions of rows are tabulated.
const TABULATED: u32 = 64;

/// A run that ends among the bits.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    /// Where the rewritten run enters the bits.
    pub(super) landing: Landing,
    /// The first bit of the endings of the rewritten run, and that of the endings of the run.
    target: u16,
    source: u16,
    /// The number of those endings.
    pub(super) size: u32,
    /// The first of their unions by byte, if they have any, or else of their rows.
    table: u32,
}

/// Where the tables of a state are.
#[derive(Clone, Copy, Default)]
struct Place {
    size: u32,
    rows: u32,
    byte_unions: u32,
}

#[derive(Default)]
pub(super) struct Sources {
    /// For each state, and of no size for a large one.
    places: Vec<Place>,
    /// All the words of each size.
    all: Vec<Bits>,
    /// For each word of each small state, the words with a move to it, itself included.
    rows: Vec<Bits>,
    /// For each eight words of such a state and each set of them, the union of their rows.
    byte_unions: Vec<[u64; 256]>,
}

impl Sources {
    pub(super) fn new(dfa: &Dfa, runs: ListRuns, meter: &mut Meter) -> Result<Self, LimitError> {
        let mut sources = Self::default();
        reserve(&mut sources.places, dfa.states.len(), meter)?;
        for (id, state) in (0..).zip(&dfa.states) {
            let place = match state.is_small() {
                true => sources.add_state(dfa, id, runs, meter)?,
                false => Place::default(),
            };
            sources.places.push(place);
        }
        let largest = (sources.places.iter()).fold(0, |most, place| most.max(place.size));
        sources.all.extend((0..=largest).map(Bits::first));
        Ok(sources)
    }

    fn add_state(
        &mut self,
        dfa: &Dfa,
        id: StateId,
        runs: ListRuns,
        meter: &mut Meter,
    ) -> Result<Place, LimitError> {
        let size = dfa.states[id as usize].size;
        let place = Place {
            size,
            rows: self.rows.len() as u32,
            byte_unions: self.byte_unions.len() as u32,
        };
        reserve(&mut self.rows, size as usize, meter)?;
        let mut rows = vec![Bits::first(u32::from(id == END)); size as usize];
        dfa.for_each_run(id, runs, &mut |run, rewritten| {
            let ((source, end), (target, _)) = (dfa.skip(id, run), dfa.skip(id, rewritten));
            let endings = self.rows(end);
            for (row, ending) in rows[target as usize..].iter_mut().zip(endings) {
                row.add_part(source, endings.len() as u32, ending);
            }
            Ok(())
        })?;
        for eight in rows.chunks(8).filter(|_| size <= TABULATED) {
            let mut unions = [0; 256];
            reserve(&mut self.byte_unions, 1, meter)?;
            for set in 1..unions.len() {
                let row = eight.get(set.trailing_zeros() as usize);
                unions[set] = unions[set & (set - 1)] | row.map_or(0, |row| row.window(0));
            }
            self.byte_unions.push(unions);
        }
        self.rows.extend(rows);
        Ok(place)
    }

    #[inline]
    pub(super) fn rows(&self, state: StateId) -> &[Bits] {
        let place = self.places[state as usize];
        &self.rows[place.rows as usize..][..place.size as usize]
    }

    /// Returns all the words of a small `state`.
    #[inline]
    pub(super) fn all(&self, state: StateId) -> &Bits {
        &self.all[self.places[state as usize].size as usize]
    }

    /// Returns the piece for a run that leads to `end`, and whose endings begin at these bits.
    pub(super) fn piece(&self, landing: Landing, source: u32, target: u32, end: StateId) -> Piece {
        let place = self.places[end as usize];
        Piece {
            landing,
            target: target as u16,
            source: source as u16,
            size: place.size,
            table: match place.size <= TABULATED {
                true => place.byte_unions,
                false => place.rows,
            },
        }
    }

    /// Adds to `bits` the words that reach `wins`, the set at the landing of `piece`, by its run.
    #[inline(always)]
    pub(super) fn add_piece(&self, bits: &mut Bits, piece: &Piece, wins: Leaf) {
        let (source, target) = (piece.source.into(), piece.target.into());
        let (table, size) = (piece.table as usize, piece.size as usize);
        if piece.size > TABULATED {
            return bits.add_rows(source, &self.rows[table..][..size], wins, target);
        }
        let mut wins = wins.window(target);
        let mut up = self.byte_unions[table][usize::from(wins as u8)];
        if size > 8 {
            for unions in &self.byte_unions[table + 1..table + size.div_ceil(8)] {
                wins >>= 8;
                up |= unions[usize::from(wins as u8)];
            }
        }
        bits.add_window(source, up);
    }
}
