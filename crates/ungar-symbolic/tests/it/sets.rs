//! Each operation gives what it gives on the listed set.

use std::collections::BTreeMap;

use ungar_symbolic::{BigUint, Builder, Diagram, Limits, Node};

use crate::model::{Model, all_words, check};

#[test]
fn membership_count_and_listing() {
    check(
        (|model: Model| {
            let diagram = model.diagram();
            for word in all_words(&model.alphabets) {
                assert_eq!(diagram.contains(&word), model.words.contains(&word));
                assert!(!diagram.contains(&[&word[..], &[0]].concat()));
            }
            assert_eq!(
                diagram.contains(&model.alphabets),
                model.words.contains(&model.alphabets)
            );
            assert_eq!(diagram.count(), BigUint::from(model.words.len()));
            assert_eq!(diagram.is_empty(), model.words.is_empty());
            assert!(diagram.words().eq(model.words));
        }) as fn(_),
    );
}

/// Makes children last letter first, and gives layer `bitset_layer` as bitsets.
fn build(builder: &mut Builder, model: &Model, prefix: &[u32], bitset_layer: usize) -> Node {
    let layer = prefix.len();
    if layer == model.alphabets.len() {
        return if model.words.contains(prefix) {
            Node::END
        } else {
            Node::EMPTY
        };
    }
    if layer == bitset_layer {
        let endings = all_words(&model.alphabets[layer..]);
        let mut bits = vec![u64::MAX; endings.len().div_ceil(64)];
        for (index, ending) in endings.iter().enumerate() {
            let absent = !model.words.contains(&[prefix, ending].concat());
            bits[index / 64] ^= u64::from(absent) << (index % 64);
        }
        return builder.node_from_bits(layer, &bits).unwrap();
    }
    let child = |letter| build(builder, model, &[prefix, &[letter]].concat(), bitset_layer);
    let mut children: Vec<_> = (0..model.alphabets[layer]).rev().map(child).collect();
    children.reverse();
    builder.node(layer, &children).unwrap()
}

#[test]
fn every_way_to_build_a_set_gives_the_same_diagram() {
    check(
        (|model: Model| {
            let words = all_words(&model.alphabets).into_iter().step_by(3).collect();
            let garbage = Model {
                words,
                ..model.clone()
            };
            for bitset_layer in 0..=model.alphabets.len() {
                let mut builder = Builder::new(model.alphabets.clone()).unwrap();
                build(&mut builder, &garbage, &[], 1);
                let root = build(&mut builder, &model, &[], bitset_layer);
                assert_eq!(builder.finish(root).unwrap(), model.diagram());
            }
        }) as fn(_),
    );
}

#[test]
fn union() {
    check(
        (|model: Model, skip: u8| {
            let part = |words| {
                Model {
                    words,
                    ..model.clone()
                }
                .diagram()
            };
            let left = model
                .words
                .iter()
                .step_by(2)
                .take(skip.into())
                .cloned()
                .collect();
            let right = part(&model.words - &left);
            let left = part(left);
            for (left, right) in [(&left, &right), (&right, &left), (&left, &model.diagram())] {
                assert_eq!(left.union(right, &Limits::new()).unwrap(), model.diagram());
            }
        }) as fn(_, _),
    );
}

#[test]
fn append() {
    check(
        (|left: Model, right: Model| {
            let join = |u: &Vec<u32>, v: &Vec<u32>| [&u[..], v].concat();
            let (mut diagram, mut words) = (left.diagram(), Vec::new());
            diagram.append(right.diagram());
            for u in left.words.iter().take(20) {
                words.extend(right.words.iter().map(|v| join(u, v)));
            }
            assert!(diagram.words().take(words.len()).eq(words));
            assert_eq!(
                diagram.count(),
                BigUint::from(left.words.len() * right.words.len())
            );
            // A union comes out in canonical form.
            let alphabets = join(&left.alphabets, &right.alphabets);
            let nothing = Builder::new(alphabets)
                .unwrap()
                .finish(Node::EMPTY)
                .unwrap();
            let canonical = if diagram.is_empty() {
                &nothing
            } else {
                &diagram
            };
            assert_eq!(canonical.union(&nothing, &Limits::new()).unwrap(), diagram);
        }) as fn(_, _),
    );
}

#[test]
fn distributions_and_filtered_listings() {
    type Step = fn(usize, u32, u32) -> (u32, u32);
    let statistics: [Step; 4] = [
        |_, _, letter| (0, letter),
        |_, last, letter| (letter, u32::from(last > letter)),
        |layer, _, letter| (0, 1 + 3 * letter * layer as u32),
        |_, hash, letter| ((hash * 13 + letter * 7) % 61, hash % 3),
    ];
    let property = |model: Model, statistic: fn(usize, u32, u32) -> (u32, u32)| {
        let mut by_value = BTreeMap::<u32, Vec<_>>::new();
        for word in &model.words {
            let (mut state, mut value) = (0, 0);
            for (layer, &letter) in word.iter().enumerate() {
                let (next, gain) = statistic(layer, state, letter);
                (state, value) = (next, value + gain);
            }
            by_value.entry(value).or_default().push(word.clone());
        }
        let (diagram, limits) = (model.diagram(), Limits::new());
        let counts = diagram.distribution(statistic, &limits).unwrap();
        assert_eq!(
            counts.len() as u32,
            by_value.keys().last().map_or(0, |value| value + 1)
        );
        for value in (0..=counts.len() as u32).chain([u32::MAX]) {
            let expected = by_value.remove(&value).unwrap_or_default();
            let count = counts.get(value as usize).cloned().unwrap_or_default();
            assert_eq!(count, BigUint::from(expected.len()));
            assert!(
                diagram
                    .words_with(statistic, value, &limits)
                    .unwrap()
                    .eq(expected)
            );
        }
    };
    let g = &mut quickcheck::Gen::from_size_and_seed(100, 7);
    for statistic in statistics.into_iter().cycle().take(400) {
        property(quickcheck::Arbitrary::arbitrary(g), statistic);
    }
}

#[test]
fn samples_are_uniform() {
    check(
        (|model: Model, seed: u64| {
            let (diagram, size) = (model.diagram(), model.words.len());
            let mut samples = diagram.sample(seed, &Limits::new()).unwrap();
            if size == 0 {
                return assert_eq!(samples.next(), None);
            }
            let mut tally = BTreeMap::from_iter(model.words.iter().map(|word| (word, -20.0f64)));
            samples
                .take(20 * size)
                .for_each(|word| *tally.get_mut(&word).unwrap() += 1.0);
            let chi_squared: f64 = tally.values().map(|excess| excess * excess / 20.0).sum();
            assert!(chi_squared < size as f64 + 10.0 + 6.0 * (2.0 * size as f64).sqrt());
        }) as fn(_, _),
    );
}

#[test]
fn a_seed_gives_the_same_stream_in_every_release() {
    // One layer of 256 letters reads the top byte of each 32-bit output. The published ChaCha8
    // keystream for the zero key begins 3e00ef2f 895f40d6 7f5bb8e8 1f09a5a1.
    let bytes = Diagram::full([256], &Limits::new()).unwrap();
    let stream = |seed| Vec::from_iter(bytes.sample(seed, &Limits::new()).unwrap().take(4));
    assert_eq!(stream(0), [[0x2f], [0xd6], [0xe8], [0xa1]]);
    assert_ne!(stream(1), stream(0));
}
