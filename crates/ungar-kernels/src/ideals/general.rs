//! The Eeta wins of J(P) for any poset P, from the definition of the game.
//!
//! A *state* stands for the later elements that a prefix forces into the ideal, and sits at the
//! first later element that it does not force. That element is left out (letter 0), which leads to
//! a state s₀, or is maximal in the ideal (letter 1), which leads to s₁. With X₀ and X₁ the endings
//! of X after each letter:
//!
//! - `up(s, X)` is the set of endings from s with a move, possibly trivial, into X. It is
//!   (`up(s₀, X₀)`, `up(s₁, X₁)` ∪ `up(s₁, X₀)`), since a maximal element may be kept or removed.
//! - `solve(s, A)` is the set of Eeta wins among the endings from s, if those in A are known to win
//!   by a move that alters the prefix. It is (E₀, `solve(s₁, A₁ ∪ up(s₁, E₀))`), where E₀ is
//!   `solve(s₀, A₀)`.
//!
//! Both run on explicit stacks. The tests hold the same recursion in its plain form.

use hashbrown::HashMap;
use ungar_limits::Limits;
use ungar_symbolic::{Diagram, Error};

use super::cache::ComputedCache;
use super::reports;
use super::store::{ALL, IdealStore, MAX_NODES, NONE, PENDING, Set};

/// The state at which every remaining element is forced.
pub(super) const END: u32 = 0;

/// The steps between two looks at the limits.
const CHECK_INTERVAL: u32 = 1 << 10;

#[derive(Clone, Copy)]
pub(super) struct State {
    pub layer: u32,
    pub next: [u32; 2],
}

/// Returns the Eeta wins among `ideals`, the ideals of a poset.
pub(super) fn eeta_wins(ideals: &Diagram, limits: &Limits) -> Result<Diagram, Error> {
    eeta_wins_in(limits.memory(), ideals, limits)
}

/// As [`eeta_wins`], collecting garbage as if only `room` bytes were free.
pub(super) fn eeta_wins_in(room: u64, ideals: &Diagram, limits: &Limits) -> Result<Diagram, Error> {
    let (states, start) = states(ideals, limits)?;
    let mut recursion = Recursion {
        states: &states,
        store: IdealStore::new(),
        ups: ComputedCache::new(),
        up_stack: Vec::new(),
        solved: HashMap::new(),
        clock: Clock {
            limits,
            countdown: 0,
            other_bytes: 0,
        },
        room,
        collect_at: room / 2,
    };
    let root = recursion.solve(start)?;
    let nodes = { recursion }.store.into_nodes();
    drop(states);

    let step = |layer, &(node, set): &(u32, Set), letter| {
        let child = ideals.child(layer, node, letter)?;
        let forced = ideals.child(layer, node, 0).is_none();
        let set = if forced {
            set
        } else {
            nodes[set as usize][letter as usize]
        };
        (set != NONE).then_some((child, set))
    };
    let rest = reports::silent(limits).reserving(size_of_val(&nodes[..]) as u64);
    Diagram::from_automaton(ideals.alphabets(), (0, root), step, &rest)
}

/// Returns the nodes of `ideals` at which there is a choice, as states, and the first state.
pub(super) fn states(ideals: &Diagram, limits: &Limits) -> Result<(Vec<State>, u32), Error> {
    let widths: Vec<usize> = ideals.widths().collect();
    let mut states = vec![State {
        layer: widths.len() as u32,
        next: [END; 2],
    }];
    let mut below = vec![END];
    for (layer, &width) in widths.iter().enumerate().rev() {
        limits.check(((states.len() + width) * size_of::<State>()) as u64)?;
        if states.len() + width > MAX_NODES {
            return Err(Error::TooLarge);
        }
        let state_of = |node| match [0, 1]
            .map(|letter| ideals.child(layer, node, letter).map(|c| below[c as usize]))
        {
            [Some(without), Some(with)] => {
                states.push(State {
                    layer: layer as u32,
                    next: [without, with],
                });
                states.len() as u32 - 1
            }
            [_, with] => with.expect("any element may be put in the ideal"),
        };
        below = (0..width as u32).map(state_of).collect();
    }
    Ok((states, below[0]))
}

/// Looks at the limits now and then.
struct Clock<'a> {
    limits: &'a Limits,
    countdown: u32,
    /// The memory in use outside the store, as last seen.
    other_bytes: u64,
}

impl Clock<'_> {
    #[inline]
    fn tick(&mut self, store: &mut IdealStore) -> Result<(), Error> {
        if self.countdown > 0 {
            self.countdown -= 1;
            return Ok(());
        }
        // Small jobs look more often, so that their caches grow in time.
        self.countdown = CHECK_INTERVAL.min(store.len() as u32);
        store.unions.grow_if_busy(self.max_cache_bytes());
        self.limits.check(store.bytes() + self.other_bytes)?;
        if store.len() > MAX_NODES {
            Err(Error::TooLarge)
        } else {
            Ok(())
        }
    }

    fn max_cache_bytes(&self) -> u64 {
        self.limits.memory() / 4
    }
}

/// A call of `up`: the state of the result, the state of the argument, and the argument.
/// The first state forces all that the second does.
type UpCall = [u32; 3];

/// A call of `up` with the results of its first two inner calls, as far as they are known.
struct UpFrame {
    call: UpCall,
    without: Set,
    kept: Set,
}

/// A call of `solve`, with its result on letter 0 once that is known.
struct SolveFrame {
    state: u32,
    winning: Set,
    without: Set,
}

struct Recursion<'a> {
    states: &'a [State],
    store: IdealStore,
    ups: ComputedCache<3>,
    up_stack: Vec<UpFrame>,
    /// Every result of `solve`. To forget one would be too costly.
    solved: HashMap<(u32, Set), Set>,
    clock: Clock<'a>,
    room: u64,
    /// The memory use at which garbage is next collected.
    collect_at: u64,
}

impl Recursion<'_> {
    fn solve(&mut self, start: u32) -> Result<Set, Error> {
        let mut stack: Vec<SolveFrame> = Vec::new();
        let (mut state, mut winning) = (start, NONE);
        // The first descent leaves every element out. As its frames close, the ideals of ever more
        // of the poset are solved.
        let layers = self.states[END as usize].layer as usize;
        let mut unsolved = layers;
        loop {
            let known = match (state, winning) {
                (_, ALL) => Some(NONE),
                (END, _) => Some(ALL),
                call => self.solved.get(&call).copied(),
            };
            let Some(mut result) = known else {
                stack.push(SolveFrame {
                    state,
                    winning,
                    without: PENDING,
                });
                self.tidy(&mut stack)?;
                state = self.states[state as usize].next[0];
                winning = self.store.children(stack[stack.len() - 1].winning)[0];
                continue;
            };
            loop {
                let Some(frame) = stack.last_mut() else {
                    return Ok(result);
                };
                let next = self.states[frame.state as usize].next;
                if frame.without == PENDING {
                    frame.without = result;
                    (state, winning) = (next[1], self.store.children(frame.winning)[1]);
                    if winning != ALL {
                        let removing = self.up([next[1], next[0], result])?;
                        winning = self.union(winning, removing)?;
                    }
                    break;
                }
                result = self.store.node([frame.without, result]);
                self.solved.insert((frame.state, frame.winning), result);
                stack.pop();
                if stack.len() < unsolved {
                    unsolved = stack.len();
                    self.clock.limits.report(reports::solved(layers - unsolved));
                }
            }
        }
    }

    fn up(&mut self, mut call: UpCall) -> Result<Set, Error> {
        loop {
            call = self.skip_forced(call);
            let known = if call[2] <= ALL {
                Some(call[2])
            } else {
                self.ups.get(call)
            };
            let Some(mut result) = known else {
                self.clock.tick(&mut self.store)?;
                self.up_stack.push(UpFrame {
                    call,
                    without: PENDING,
                    kept: PENDING,
                });
                call = self.inner_call(call, 0, 0);
                continue;
            };
            loop {
                let Some(frame) = self.up_stack.last_mut() else {
                    return Ok(result);
                };
                let UpFrame {
                    call: outer,
                    without,
                    kept,
                } = *frame;
                if without == PENDING {
                    frame.without = result;
                    call = self.inner_call(outer, 1, 1);
                    break;
                }
                if kept == PENDING && result != ALL {
                    frame.kept = result;
                    call = self.inner_call(outer, 1, 0);
                    break;
                }
                let with = if result == ALL {
                    ALL
                } else {
                    self.union(kept, result)?
                };
                result = self.store.node([without, with]);
                self.ups.insert(outer, result);
                self.ups.grow_if_busy(self.clock.max_cache_bytes());
                self.up_stack.pop();
            }
        }
    }

    /// Follows the argument along the elements that the result's state forces: they cannot move.
    #[inline]
    fn skip_forced(&self, [state, mut from, mut set]: UpCall) -> UpCall {
        let layer = self.states[state as usize].layer;
        while set > ALL && self.states[from as usize].layer < layer {
            (from, set) = (
                self.states[from as usize].next[1],
                self.store.children(set)[1],
            );
        }
        [state, from, set]
    }

    /// Returns the call for the moves that turn the letter `before` into the letter `after`.
    #[inline]
    fn inner_call(&self, [state, from, set]: UpCall, before: usize, after: usize) -> UpCall {
        let (state, from) = (self.states[state as usize], self.states[from as usize]);
        [
            state.next[before],
            from.next[after],
            self.store.children(set)[after],
        ]
    }

    #[inline]
    fn union(&mut self, x: Set, y: Set) -> Result<Set, Error> {
        self.store.union([x, y], |store| self.clock.tick(store))
    }

    /// Updates the account of memory, and collects garbage if it runs short. Every set in use must
    /// be on `stack` or in `solved`.
    fn tidy(&mut self, stack: &mut [SolveFrame]) -> Result<(), Error> {
        // A full table is about to be copied into one twice its size.
        let copies = if self.solved.len() + 2 > self.solved.capacity() {
            3
        } else {
            1
        };
        let solved = copies * self.solved.allocation_size();
        self.clock.other_bytes = (solved + size_of_val(self.states)) as u64 + self.ups.bytes();
        if self.clock.other_bytes + self.store.bytes() > self.collect_at {
            let remembered = self
                .solved
                .iter()
                .flat_map(|(&(_, winning), &eeta)| [winning, eeta]);
            let open = stack
                .iter()
                .flat_map(|frame| [frame.winning, frame.without]);
            let roots = remembered.chain(open.filter(|&set| set != PENDING));
            let names = self.store.collect_garbage(roots);
            let rename = |set: Set| names.get(set as usize).copied().unwrap_or(PENDING);
            for frame in stack {
                (frame.winning, frame.without) = (rename(frame.winning), rename(frame.without));
            }
            let renamed = |((state, winning), eeta)| ((state, rename(winning)), rename(eeta));
            let entries: Vec<_> = self.solved.drain().map(renamed).collect();
            self.solved.extend(entries);
            self.ups.clear();
            let used = self.clock.other_bytes + self.store.bytes();
            self.collect_at = (used + self.room / 8).max(self.room / 2);
        }
        self.clock.tick(&mut self.store)
    }
}
