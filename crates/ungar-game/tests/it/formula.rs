//! Theorem 6.3: the lattice of a formula is an Eeta win exactly when the formula is true.

use ungar_game::Error;
use ungar_game::{Formula, FormulaLattice, Limits, Player, solve};
use ungar_lattice::{ExplicitLattice, ExplicitPoset, Finite, Joins, MeetSemilattice, Poset};

use crate::random::property;

/// A formula's text, with its value and the size of its lattice worked out alongside.
#[derive(Clone)]
struct Sample {
    text: String,
    value: bool,
    size: usize,
}

impl Sample {
    fn constant(value: bool) -> Self {
        let (text, size) = (u8::from(value).to_string(), if value { 1 } else { 2 });
        Self { text, value, size }
    }

    fn not(&self) -> Self {
        Self {
            text: format!("!{}", self.text),
            value: !self.value,
            size: self.size + 1,
        }
    }

    fn or(&self, other: &Self) -> Self {
        Self {
            text: format!("({}|{})", self.text, other.text),
            value: self.value || other.value,
            size: self.size + other.size + 4,
        }
    }

    fn and(&self, other: &Self) -> Self {
        Self {
            text: format!("({}&{})", self.text, other.text),
            value: self.value && other.value,
            size: self.size + other.size + 5,
        }
    }

    fn check(&self) -> FormulaLattice {
        let formula: Formula = self.text.parse().unwrap();
        let lattice = formula.lattice(&[]).unwrap();
        assert_eq!(formula.to_string(), self.text);
        assert_eq!(formula.evaluate(&[]), Ok(self.value), "{formula}");
        assert_eq!(eeta_wins(&lattice), self.value, "{formula}");
        assert_eq!(lattice.size(), self.size, "{formula}");
        lattice
    }
}

fn eeta_wins(lattice: &FormulaLattice) -> bool {
    solve(lattice, &lattice.top().unwrap()).unwrap().winner() == Player::Eeta
}

/// Confirms that the covers generate a lattice, whose order, meets and joins are those claimed.
fn check_against_its_covers(lattice: &FormulaLattice) {
    let limits = Limits::new();
    let poset = ExplicitPoset::from_poset(lattice, &limits).unwrap();
    assert_eq!(poset.len(), lattice.size());
    let model = ExplicitLattice::new(poset, &limits).unwrap();
    for x in 0..lattice.size() {
        let mut covers = model.upper_covers(&x);
        covers.sort_unstable();
        assert_eq!(lattice.upper_covers(&x), covers);
        for y in 0..lattice.size() {
            assert_eq!(lattice.leq(&x, &y), model.leq(&x, &y));
            assert_eq!(lattice.meet(&x, &y), model.meet(&x, &y));
            assert_eq!(lattice.join(&x, &y), model.join(&x, &y));
        }
    }
}

#[test]
fn theorem_6_3_holds_for_every_formula_of_at_most_four_connectives() {
    let mut by_connectives = vec![[false, true].map(Sample::constant).to_vec()];
    for total in 0..4 {
        let mut next: Vec<Sample> = by_connectives[total].iter().map(Sample::not).collect();
        for split in 0..=total {
            for left in &by_connectives[split] {
                for right in &by_connectives[total - split] {
                    next.extend([left.or(right), left.and(right)]);
                }
            }
        }
        by_connectives.push(next);
    }
    assert_eq!(by_connectives.iter().map(Vec::len).sum::<usize>(), 13_802);
    for (connectives, samples) in by_connectives.iter().enumerate() {
        for lattice in samples.iter().map(Sample::check) {
            if connectives <= 3 {
                check_against_its_covers(&lattice);
            }
        }
    }
}

#[test]
fn theorem_6_3_holds_for_random_formulas() {
    fn law(program: Vec<u8>) {
        let mut stack = vec![Sample::constant(true)];
        for step in program {
            let sample = match (step % 6, &stack[..]) {
                (0, [.., last]) => (1, last.not()),
                (1, [.., left, right]) => (2, left.or(right)),
                (2, [.., left, right]) => (2, left.and(right)),
                _ => (0, Sample::constant(step < 128)),
            };
            stack.splice(stack.len() - sample.0.., [sample.1]);
        }
        let whole = stack
            .into_iter()
            .reduce(|left, right| right.or(&left).not());
        check_against_its_covers(&whole.unwrap().check());
    }
    property(40, 40, law as fn(_));
}

#[test]
fn connectives_bind_as_usual_and_variables_take_their_values() {
    let formula: Formula = "x or ¬y_2 ∧ z\n| not true and x".parse().unwrap();
    assert_eq!(formula.to_string(), "x|!y_2&z|!1&x");
    assert_eq!(formula.variables().collect::<Vec<_>>(), ["x", "y_2", "z"]);
    for bits in 0..8 {
        let [x, y, z] = [1, 2, 4].map(|bit| bits & bit != 0);
        let assignment = [("z", z), ("unused", true), ("x", x), ("y_2", y)];
        assert_eq!(formula.evaluate(&assignment), Ok(x || (!y && z)));
        assert_eq!(
            eeta_wins(&formula.lattice(&assignment).unwrap()),
            x || (!y && z)
        );
    }
}

#[test]
fn a_fault_is_located() {
    for (text, message) in [
        ("", "at line 1, column 1, but found nothing"),
        ("1 &\n", "at line 1, column 4, but found nothing"),
        ("¬1 &\n (0 1)", "at line 2, column 5, but found `1`"),
        ("1 && 0", "at line 1, column 4, but found `&`"),
        ("10", "at line 1, column 1, but found `10`"),
        ("x + y", "at line 1, column 3, but found `+`"),
        ("()", "at line 1, column 2, but found `)`"),
        ("!((1)", "at line 1, column 2 is unmatched"),
        ("(1))", "at line 1, column 4 is unmatched"),
    ] {
        let error = text.parse::<Formula>().unwrap_err().to_string();
        assert!(error.ends_with(message), "{text}: {error}");
    }
}

#[test]
fn an_assignment_gives_each_variable_one_value() {
    let formula: Formula = "1 | x".parse().unwrap();
    let error = formula.lattice(&[("y", true)]).unwrap_err();
    assert_eq!(error.to_string(), "the variable `x` has no value");
    let twice = formula.evaluate(&[("x", true), ("x", false)]);
    assert!(matches!(twice, Err(Error::ConflictingValues { .. })));
}

#[test]
fn a_deep_formula_is_read_built_and_solved() {
    let depth = 50_000;
    for (innermost, value) in [("1", true), ("0", false)] {
        let text = "!(0|!(1&".repeat(depth) + innermost + &"))".repeat(depth);
        let size = 14 * depth + Sample::constant(value).size;
        Sample { text, value, size }.check();
    }
}
