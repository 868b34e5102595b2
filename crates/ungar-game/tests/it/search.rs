//! The solver on arbitrary games.

use std::ops::ControlFlow;

use quickcheck::{Arbitrary, Gen};
use ungar_game::{Answer, Error, Known, Limits, Method, Outcome, Ruleset, Solver, Split};
use ungar_lattice::ExplicitLattice;

use crate::random::property;

/// A game given by the options of each position.
#[derive(Clone, Debug)]
pub struct Graph(pub Vec<Vec<usize>>);

impl Ruleset for Graph {
    type Position = usize;

    fn for_each_option<B>(
        &self,
        &x: &usize,
        visit: impl FnMut(&usize) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.0[x].iter().try_for_each(visit)
    }
}

impl Arbitrary for Graph {
    /// Options may repeat, and may be many enough to take several scans.
    fn arbitrary(g: &mut Gen) -> Self {
        let most = *g.choose(&[2, 5, 400]).unwrap();
        let mut options = |x: usize| {
            (0..x.min(1) * (usize::arbitrary(g) % most))
                .map(|_| usize::arbitrary(g) % x)
                .collect()
        };
        Self((0..200).map(&mut options).collect())
    }
}

impl Graph {
    /// The Grundy value, misère outcome and remoteness of each position, from the definitions.
    pub fn values(&self) -> Vec<(u64, Outcome, u64)> {
        let mut values: Vec<(u64, Outcome, u64)> = Vec::new();
        for options in &self.0 {
            let options: Vec<_> = options.iter().map(|&y| values[y]).collect();
            let grundy = (0..).find(|&g| options.iter().all(|v| v.0 != g)).unwrap();
            let misere =
                Outcome::p_if(!options.is_empty() && options.iter().all(|v| v.1 == Outcome::N));
            let lengths = options.iter().map(|v| v.2);
            let best = lengths
                .clone()
                .filter(|r| r % 2 == 0)
                .min()
                .or(lengths.max());
            values.push((grundy, misere, best.map_or(0, |r| r + 1)));
        }
        values
    }
}

#[test]
fn every_answer_is_that_of_the_definition() {
    fn law(graph: Graph) {
        let (values, mut solver) = (graph.values(), Solver::new(&graph));
        for (x, &(grundy, misere, remoteness)) in values.iter().enumerate().rev() {
            let solution = solver.solve(&x).unwrap();
            assert_eq!(solution.outcome(), Outcome::p_if(grundy == 0));
            assert_eq!(
                solver.grundy(&x).unwrap(),
                Answer::new(grundy, Method::Search)
            );
            assert_eq!(solver.misere(&x).unwrap().value(), misere);
            assert_eq!(solver.remoteness(&x).unwrap().value(), remoteness);

            let mut wins = graph.options(&x);
            wins.retain(|&y| values[y].0 == 0);
            assert_eq!(solver.winning_moves(&x).unwrap(), wins);
            assert!(solution.winning_move().is_none_or(|y| wins.contains(y)));
            let lower = solver.move_to_grundy(&x, grundy / 2).unwrap();
            assert_eq!(
                lower.map(|y| values[y].0),
                (grundy > 0).then_some(grundy / 2)
            );

            let line = solver.best_play(&x).unwrap();
            assert!(line.iter().map(|&y| values[y].2).eq((0..=remoteness).rev()));
            assert!(
                line.windows(2)
                    .all(|step| graph.0[step[0]].contains(&step[1]))
            );
        }
    }
    property(40, 10, law as fn(_));
}

/// One token at a time from one heap.
pub struct Countdown;

impl Ruleset for Countdown {
    type Position = u64;

    fn for_each_option<B>(
        &self,
        n: &u64,
        visit: impl FnMut(&u64) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        n.checked_sub(1).iter().try_for_each(visit)
    }
}

#[test]
fn a_game_a_million_moves_deep_is_solved_on_a_default_thread_stack() {
    let deep = std::thread::spawn(|| {
        let mut solver = Solver::new(Countdown);
        assert_eq!(
            solver.solve(&1_000_001).unwrap().winning_move(),
            Some(&1_000_000)
        );
        assert_eq!(solver.best_play(&1_000_000).unwrap().len(), 1_000_001);
    });
    deep.join().unwrap();
}

#[test]
fn grundy_values_are_not_capped_at_a_byte() {
    let heap = Graph((0..=300).map(|n| (0..n).collect()).collect());
    assert_eq!(Solver::new(heap).grundy(&300).unwrap().value(), 300);
}

#[test]
fn a_cycle_is_an_error_and_leaves_the_solver_sound() {
    let mut solver = Solver::new(Graph(vec![
        vec![],
        vec![0],
        vec![3],
        vec![4, 1],
        vec![2],
        vec![5],
    ]));
    for x in [2, 2, 3, 5] {
        assert!(matches!(solver.grundy(&x), Err(Error::Cycle { .. })));
    }
    assert_eq!(solver.grundy(&1).unwrap().value(), 1);
}

#[test]
fn a_foreign_element_is_named() {
    let link = ExplicitLattice::from_pairs([("a", "b")]).unwrap();
    assert_eq!(
        ungar_game::solve(&link, &"c").unwrap_err().to_string(),
        "`c` is not an element"
    );
}

/// Two copies of a game side by side, which fall apart when both can move.
struct Compound<'a> {
    game: &'a Graph,
    selective: bool,
}

impl Ruleset for Compound<'_> {
    type Position = (usize, usize);

    fn for_each_option<B>(
        &self,
        &(a, b): &(usize, usize),
        mut visit: impl FnMut(&(usize, usize)) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.game.for_each_option(&a, |&a| visit(&(a, b)))?;
        self.game.for_each_option(&b, |&b| {
            visit(&(a, b))?;
            self.game.0[a]
                .iter()
                .filter(|_| self.selective)
                .try_for_each(|&a| visit(&(a, b)))
        })
    }

    fn split(&self, &(a, b): &(usize, usize)) -> Option<Split<(usize, usize)>> {
        let kind = if self.selective {
            Split::Selective
        } else {
            Split::Disjunctive
        };
        (a > 0 && b > 0).then(|| kind(vec![(a, 0), (b, 0)]))
    }
}

#[test]
fn splitting_changes_no_answer() {
    fn law(mut game: Graph, selective: bool) {
        game.0.iter_mut().for_each(|options| options.truncate(4));
        let compound = Compound {
            game: &game,
            selective,
        };
        let (mut split, mut plain) = (
            Solver::new(&compound),
            Solver::new(&compound).without_shortcuts(),
        );
        for p in (0..14).rev().flat_map(|a| (0..14).map(move |b| (a, b))) {
            let solution = split.solve(&p).unwrap();
            assert_eq!(solution.outcome(), plain.outcome(&p).unwrap().value());
            assert!(
                solution
                    .winning_move()
                    .is_none_or(|q| plain.winning_moves(&p).unwrap().contains(q))
            );
            assert_eq!(split.grundy(&p), plain.grundy(&p));
            assert_eq!(split.misere(&p), plain.misere(&p));
            assert_eq!(split.remoteness(&p), plain.remoteness(&p));
            assert_eq!(
                split.best_play(&p).unwrap().len(),
                plain.best_play(&p).unwrap().len()
            );
        }
    }
    property(60, 10, law as fn(_, _));
}

/// [`Countdown`] with a claim about the heap of 10.
struct Claim(u64, Method);

impl Ruleset for Claim {
    type Position = u64;

    fn for_each_option<B>(
        &self,
        n: &u64,
        visit: impl FnMut(&u64) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        Countdown.for_each_option(n, visit)
    }

    fn known_grundy(&self, &n: &u64, _: &Limits) -> Known<Answer<u64>> {
        Ok((n == 10).then(|| Answer::new(self.0, self.1.clone())))
    }

    fn known_remoteness(&self, n: &u64, limits: &Limits) -> Known<Answer<u64>> {
        self.known_grundy(n, limits)
    }
}

#[test]
fn an_answer_that_leans_on_an_unproved_formula_says_so() {
    let mut solver = Solver::new(Claim(0, Method::unproved("a hunch")));
    assert_eq!(solver.grundy(&5).unwrap().to_string(), "1");
    assert_eq!(solver.unproved(), None);
    assert_eq!(
        solver.grundy(&15).unwrap().to_string(),
        "1 (unproved: a hunch)"
    );
    assert_eq!(
        solver.solve(&12).unwrap().to_string(),
        "Eeta wins (unproved: a hunch)"
    );
    assert!(solver.unproved().is_some());
    assert_eq!(
        solver.without_shortcuts().grundy(&15).unwrap().to_string(),
        "1"
    );
}

#[test]
fn a_false_theorem_yields_no_move_and_a_huge_value_does_not_wrap() {
    let mut solver = Solver::new(Claim(u64::MAX, Method::theorem("false")));
    assert!(matches!(
        solver.solve(&10),
        Err(Error::Contradiction { .. })
    ));
    assert_eq!(solver.remoteness(&11), Err(Error::Overflow));
}
