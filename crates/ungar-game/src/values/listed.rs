//! The values of a lattice that has been listed.

use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;

use ungar_lattice::{ExplicitPoset, Hasse, MeetSemilattice};
use ungar_limits::Meter;

use super::codes::{Codes, Measure, pack, unpack, with_valuation};
use super::sweep::sweep;
use crate::search::{Code, Valuation};
use crate::{Error, Known, LimitError, Limits, Progress};

/// Solves a lattice on the numbers 0..`len`, on all cores.
pub(crate) fn by_numbers(
    lattice: &(impl MeetSemilattice<Element = usize> + Sync),
    len: usize,
    measure: Measure,
    limits: &Limits,
) -> Result<Codes, Error> {
    // Moves are handed over a few at a time, since a hunt for one P-position may end early.
    let batch = if matches!(measure, Measure::Outcome | Measure::Misere) {
        8
    } else {
        64
    };
    let moves = |numbers: Range<u64>, visit: &mut dyn FnMut(u64, &[u64]) -> bool| {
        let mut targets = [0; 64];
        for x in numbers {
            let (mut count, mut batches) = (0, 0);
            let _ = lattice.for_each_ungar_move(&(x as usize), |&y| {
                targets[count] = y as u64;
                count += 1;
                if count < batch {
                    return Continue(());
                }
                (count, batches) = (0, batches + 1);
                // A long hunt tries Pop out of turn. In a geometric lattice or a face lattice it is
                // the only winning move, and closing the covers under meets would reach it late.
                let pop = || [lattice.pop(&(x as usize)) as u64];
                match visit(x, &targets[..batch]) && (batches != 4 || visit(x, &pop())) {
                    true => Continue(()),
                    false => Break(()),
                }
            });
            visit(x, &targets[..count]);
        }
    };
    sweep(len as u64, &moves, measure, limits)
}

/// Solves a meet-semilattice from its covers alone, unless its own moves will do better: because it
/// has too many join-irreducibles, or because something is wrong with it that they can name.
pub(super) fn by_covers(hasse: &Hasse, measure: Measure, limits: &Limits) -> Known<Codes> {
    let solved = (hasse.assume_meets(limits).map_err(Error::from)).and_then(|lattice| {
        (lattice.map(|lattice| by_numbers(&lattice, hasse.len(), measure, limits))).transpose()
    });
    match solved {
        Err(Error::BadNumbering { .. } | Error::Limit(LimitError::Memory { .. })) => Ok(None),
        solved => solved,
    }
}

/// Solves the elements of `poset` one by one, by the moves of `lattice` itself.
pub(super) fn by_definition<L: MeetSemilattice>(
    lattice: &L,
    poset: &ExplicitPoset<L::Element>,
    measure: Measure,
    limits: &Limits,
) -> Result<Codes, Error> {
    check_covers(lattice, poset, limits)?;
    let labels = poset.labels();
    let moves: OwnMoves = &|x, visit| {
        let flow = lattice.for_each_ungar_move(&labels[x], |y| {
            let Some(number) = poset.index_of(y).filter(|&y| y < x) else {
                let reason = "a move leads to it, but no chain of lower covers does";
                return Break(Err(Error::not_a_position(lattice.label(y), reason)));
            };
            match visit(number) {
                Ok(false) => Continue(()),
                settled => Break(settled),
            }
        });
        flow.break_value().transpose().map(drop)
    };
    by_own_moves(labels.len(), moves, measure, limits)
}

fn by_own_moves(
    len: usize,
    moves: OwnMoves,
    measure: Measure,
    limits: &Limits,
) -> Result<Codes, Error> {
    with_valuation!(measure, V => in_turn::<V>(len, moves, limits))
}

/// Shows each move of an element to a visitor, until that says that the value is settled.
type OwnMoves<'a> =
    &'a dyn Fn(usize, &mut dyn FnMut(usize) -> Result<bool, Error>) -> Result<(), Error>;

fn in_turn<V: Valuation>(len: usize, moves: OwnMoves, limits: &Limits) -> Result<Codes, Error> {
    let (mut bytes, mut wide) = (Vec::with_capacity(len), Vec::new());
    let mut meter = Meter::new(limits);
    for x in 0..len {
        let mut fold = V::default();
        moves(x, &mut |y| {
            if meter.is_due(16) {
                meter.check_in(Progress::new("elements solved", x as u64, Some(len as u64)))?;
            }
            Ok(fold.absorb(Code::decode(unpack(bytes[y], y, &wide))))
        })?;
        bytes.push(pack(fold.finish()?.encode(), x, len, &mut wide, limits)?);
    }
    Ok(Codes::Bytes { bytes, wide })
}

/// Confirms that no lower cover of an element is below another. Those of one height cannot be.
pub(crate) fn check_covers<L: MeetSemilattice>(
    lattice: &L,
    poset: &ExplicitPoset<L::Element>,
    limits: &Limits,
) -> Result<(), Error> {
    let (hasse, labels) = (poset.hasse(), poset.labels());
    let (heights, mut meter) = (hasse.heights(), Meter::new(limits));
    for (x, &height) in heights.iter().enumerate() {
        for a in hasse.down(x).filter(|&a| heights[a] + 1 < height) {
            meter.work(16 * hasse.down(x).len() as u64)?;
            let is_between =
                |&b: &usize| heights[a] < heights[b] && lattice.leq(&labels[a], &labels[b]);
            if let Some(b) = hasse.down(x).find(is_between) {
                let [lower, between, upper] = [a, b, x].map(|x| lattice.label(&labels[x]));
                return Err(Error::FalseCover {
                    lower,
                    between,
                    upper,
                });
            }
        }
    }
    Ok(())
}
