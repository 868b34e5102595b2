//! Long words and counts beyond machine integers.

use ungar_symbolic::{BigUint, Builder, Diagram, Limits, Node};

/// The binary words without two adjacent ones.
pub fn sparse(length: usize) -> Diagram {
    let step = |_, &last: &u32, letter| (last + letter < 2).then_some(letter);
    Diagram::from_automaton(vec![2; length], 0, step, &Limits::new()).unwrap()
}

#[test]
fn counts_cross_every_integer_width() {
    let (mut count, mut next) = (BigUint::from(1u8), BigUint::from(2u8));
    for length in 0..220 {
        assert_eq!(sparse(length).count(), count);
        (count, next) = (next.clone(), count + next);
    }
    let by_ones = sparse(300)
        .distribution(|_, _, letter| (0, letter), &Limits::new())
        .unwrap();
    let binomial = |n: u32, k| (0..k).fold(BigUint::from(1u8), |c, i| c * (n - i) / (i + 1));
    assert_eq!(
        by_ones,
        Vec::from_iter((0..=150).map(|k| binomial(301 - k, k)))
    );
}

#[test]
fn samples_from_a_huge_set_have_the_right_marginals() {
    // An end letter is 1 with probability 1/φ², and one in the middle with probability 1/(1 + φ²).
    let diagram = sparse(400);
    let samples = Vec::from_iter(diagram.sample(5, &Limits::new()).unwrap().take(4000));
    assert!(samples.iter().all(|word| diagram.contains(word)));
    for (place, expected) in [
        (0, 0.382),
        (100, 0.276),
        (215, 0.276),
        (350, 0.276),
        (399, 0.382),
    ] {
        let mean = f64::from(samples.iter().map(|word| word[place]).sum::<u32>()) / 4000.0;
        assert!((mean - expected).abs() < 0.03, "{place}: {mean}");
    }
}

#[test]
fn long_words_need_no_deep_stack() {
    let (length, limits) = (200_000, Limits::new());
    let mut builder = Builder::new(vec![2; length]).unwrap();
    let mut node = Node::END;
    for layer in (0..length).rev() {
        node = builder.node(layer, &[node, node]).unwrap();
    }
    let full = builder.finish(node).unwrap();
    assert_eq!(full.count(), BigUint::from(1u8) << length);
    assert_eq!(full.union(&sparse(length), &limits).unwrap(), full);
    assert!(full.contains(&full.sample(1, &limits).unwrap().next().unwrap()));
    let second = full
        .words_with(|_, _, letter| (0, letter), 1, &limits)
        .unwrap()
        .nth(1)
        .unwrap();
    assert_eq!(second[length - 3..], [0, 1, 0]);
    let mut bytes = Vec::new();
    full.write(&mut bytes).unwrap();
    assert_eq!(Diagram::read(&bytes[..], &limits).unwrap(), full);
}
