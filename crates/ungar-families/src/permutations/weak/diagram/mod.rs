//! The Eeta wins of the weak order on Sₙ, all at once, as a decision diagram of Lehmer codes.
//!
//! The search takes prefixes in lexicographic order. A prefix leaves its endings some *threats*:
//! those with a winning move that alters the prefix. The threats decide which endings are Eeta wins,
//! and many prefixes leave the same ones. `docs/weak-order-diagram.md` explains the method.
//!
//! From the top down: `waves` shares prefixes among threads, and `search` extends them, with the
//! help of `threats` and `memo`. `last_eight` solves the last eight letters, and `leaves` the last six.
//! The nodes live in `store` until `export` makes a diagram of them. `reference` tests all that.

mod atomics;
mod bits;
mod budget;
mod export;
pub(crate) mod general;
mod index;
mod last_eight;
mod leaves;
mod long_moves;
mod memo;
mod record;
#[cfg(test)]
mod reference;
mod runs;
mod search;
pub(super) mod stop;
mod store;
mod terms;
#[cfg(test)]
mod tests;
mod threats;
mod waves;
mod words;

use ungar_symbolic::{Diagram, LimitError, Limits};

use self::bits::WORD;
use self::budget::Budget;
use self::last_eight::{LastEight, SHORTEST};
use self::memo::Memo;
use self::search::Search;
use self::stop::Stop;
use self::store::Store;

/// Returns the Lehmer codes of the Eeta wins in Sₙ.
pub(crate) fn eeta_wins(n: usize, limits: &Limits) -> Result<Diagram, LimitError> {
    Budget::new(padded(n), limits)
        .and_then(|budget| build(n, &budget, limits))
        .map_err(|stop| stop.into_error(limits))
}

/// Short codes are solved with zeros in front. Those are fixed points, which no move touches.
fn padded(n: usize) -> usize {
    n.max(SHORTEST + 1)
}

fn build(n: usize, budget: &Budget, limits: &Limits) -> Result<Diagram, Stop> {
    let store = Store::new(budget)?;
    let mut search = Search {
        store: &store,
        last_eight: LastEight::new(&store, budget)?,
        memo: Memo::new(budget)?,
        limits,
    };
    let root = waves::solve(&mut search, budget.letters)?;
    eprintln!("store {} l8 {} memo {} words {}",store.bytes(),search.last_eight.bytes(),search.memo.bytes(), search.memo.words.by_number().len());//DEV
    drop(search);
    let zeros = (n.max(WORD) + 1..=budget.letters).rev();
    let root = zeros.fold(root, |node, letters| store.child(node, letters, 0));
    let t=std::time::Instant::now();//DEV
    let d=export::export(store, root, n, limits)?; eprintln!("export {:?}",t.elapsed()); Ok(d)//DEV
}
