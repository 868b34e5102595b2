//! Making, reading and printing forms.

use std::collections::HashSet;

use ungar_misere::{Closure, Error, Form, Outcome, Player, Quotient, Store, Universe};

use crate::support::*;

#[test]
fn the_notation_means_what_it_says() -> Checked {
    let mut store = Store::new();
    for (short, long) in [
        ("0", "{|}"),
        ("0", " { · | . } "),
        ("*0", "-0"),
        ("*1", "{0|0}"),
        ("∗2", "{*,0,0|0,*}"),
        ("2", "{{0|}|}"),
        ("−2", "{|{|0}}"),
        ("3/4", "{{0|1}|1}"),
        ("6/8", "3/4"),
        ("6/3", "2"),
        ("-5/2", "{-3|-2}"),
        ("~{1|*}", "{*|-1}"),
        ("1:-1", "1/2"),
        ("*:*", "*2"),
        ("-1:1", "-1/2"),
        ("*-1:1", "*+{|0,-1}"),
        ("1+*:1", "1+(*:1)"),
        ("1-1-1", "1+-2"),
        ("-(1+{0|*})", "-1+{*|0}"),
        ("{1+1|*:1,-(2)}", "{2|{0,*|0},-2}"),
        ("a=1;\nb_2 = a+a; {a|b_2}", "{1|2}"),
    ] {
        assert_eq!(store.parse(short)?, store.parse(long)?, "{short}");
    }
    Ok(())
}

#[test]
fn nothing_is_simplified_or_misnamed() -> Checked {
    let mut store = Store::new();
    for literal in [
        "{*|*}",
        "{-1|1}",
        "{0|2}",
        "{1|0}",
        "{-1|}",
        "{1/2|}",
        "{|1}",
        "{1|1}",
        "{1/4|3/4}",
        "{1/2|3/2}",
        "{*2,0|*2,0}",
        "{0,1|0,1}",
        "*5",
        "-17/16",
        "1/4611686018427387904",
    ] {
        let form = store.parse(literal)?;
        assert_eq!(text(&store, form), literal);
    }
    Ok(())
}

#[test]
fn fractions_follow_their_definition() -> Checked {
    let mut store = Store::new();
    for denominator in [2, 4, 8, 16] {
        for numerator in (-41..=41).step_by(2) {
            let below = store.fraction(numerator - 1, denominator)?;
            let above = store.fraction(numerator + 1, denominator)?;
            let number = store.fraction(numerator, denominator)?;
            assert_eq!(number, store.form(&[below], &[above])?);
            assert_eq!(text(&store, number), format!("{numerator}/{denominator}"));
        }
    }
    Ok(())
}

#[test]
fn forms_just_past_the_limits_of_the_notation_are_read_back() -> Checked {
    let mut store = Store::new();
    for literal in [
        "{1000000|}",
        "{0|{0|1/9223372036854775808}}",
        "-1:9223372036854775807/4611686018427387904",
    ] {
        let form = store.parse(literal)?;
        assert_eq!(store.parse(&text(&store, form))?, form, "{literal}");
    }
    Ok(())
}

#[test]
fn printed_forms_are_read_back() {
    fn property(a: Tree, b: Tree) -> Checked {
        let mut store = Store::new();
        let (g, h) = (a.form(&mut store), b.form(&mut store));
        for form in [g, store.sum(g, h)?] {
            let braces = store.display(form)?.without_fractions().to_string();
            assert_eq!(store.parse(&braces)?, form);
            assert_eq!(store.parse(&text(&store, form))?, form);
        }
        Ok(())
    }
    check(200, property as fn(Tree, Tree) -> Checked);
}

#[test]
fn sums_conjugates_and_adjoints_obey_their_laws() {
    fn property(a: Tree, b: Tree) -> Checked {
        let (mut store, mut referee) = (Store::new(), Referee::default());
        let (g, h) = (a.form(&mut store), b.form(&mut store));
        let sum = store.sum(g, h)?;
        assert_eq!(store.outcome(sum)?, referee.outcome(&store, g, h));
        assert_eq!(store.outcome_of_sum(&[g, h])?, store.outcome(sum)?);
        assert_eq!(
            store.outcome_of_sum(&[g, h, g])?,
            referee.outcome(&store, sum, g)
        );
        assert_eq!(store.rank(sum)?, store.rank(g)? + store.rank(h)?);

        let (minus_g, minus_h) = (store.conjugate(g)?, store.conjugate(h)?);
        assert_eq!(store.conjugate(minus_g)?, g);
        assert_eq!(store.conjugate(sum)?, store.sum(minus_h, minus_g)?);
        let difference = store.sum(g, minus_g)?;
        assert_eq!(store.normal_outcome(difference)?, Outcome::P);

        let adjoint = store.adjoint(g)?;
        assert!(store.is_in(adjoint, Universe::Dicot)?);
        assert_eq!(referee.outcome(&store, g, adjoint), Outcome::P);
        Ok(())
    }
    check(200, property as fn(Tree, Tree) -> Checked);
}

#[test]
fn the_predicates_follow_their_definitions() {
    fn property(tree: Tree) -> Checked {
        for universe in UNIVERSES {
            let mut store = Store::new();
            let form = tree.member(&mut store, universe);
            let followers = |form| store.followers(form).unwrap().into_iter();
            let options = |form, player| store.options(form, player).unwrap();
            let is_end = |form, player| options(form, player).is_empty();
            let is_dead = |form, player| followers(form).all(|later| is_end(later, player));
            let always = |holds: &dyn Fn(_, Player) -> bool| {
                followers(form).all(|later| Player::BOTH.into_iter().all(|p| holds(later, p)))
            };
            let dicot = always(&|g, p| is_end(g, p) == is_end(g, p.opponent()));
            let dead_ending = always(&|g, p| !is_end(g, p) || is_dead(g, p));
            let alternating = always(&|g, p| options(g, p).iter().all(|&o| is_end(o, p)));
            assert_eq!(store.is_in(form, Universe::Dicot)?, dicot);
            assert_eq!(store.is_in(form, Universe::DeadEnding)?, dead_ending);
            assert_eq!(store.is_alternating(form)?, alternating);
            assert!(always(&|g, p| store.is_end(g, p) == Ok(is_end(g, p))));
            assert!(always(&|g, p| store.is_dead_end(g, p) == Ok(is_dead(g, p))));
        }
        Ok(())
    }
    check(300, property as fn(Tree) -> Checked);
}

#[test]
fn outcomes_neither_add_nor_follow_from_normal_play() -> Checked {
    let mut store = Store::new();
    let mut forms = day_two(&mut store, Universe::All);
    for form in forms.clone() {
        forms.push(store.form(&[form], &[])?);
        forms.push(store.form(&[], &[form])?);
        forms.push(store.adjoint(form)?);
    }
    let (mut pairs, mut triples) = (HashSet::new(), HashSet::new());
    for (index, &g) in forms.iter().enumerate() {
        for &h in forms[index % 7..].iter().step_by(7) {
            let parent = store.form(&[g], &[h])?;
            pairs.insert((store.normal_outcome(parent)?, store.outcome(parent)?));
            triples.insert((
                store.outcome(g)?,
                store.outcome(h)?,
                store.outcome_of_sum(&[g, h])?,
            ));
        }
    }
    assert_eq!((pairs.len(), triples.len()), (16, 64));
    Ok(())
}

#[test]
fn an_imported_form_is_the_same_tree() {
    fn property(tree: Tree) -> Checked {
        let (mut source, mut target) = (Store::new(), Store::new());
        target.parse("*3+1")?;
        let form = tree.form(&mut source);
        assert_eq!(target.import(&source, form)?, tree.form(&mut target));
        Ok(())
    }
    check(50, property as fn(Tree) -> Checked);
}

#[test]
fn the_public_types_are_send_and_sync() {
    fn assert_shareable<T: Send + Sync>() {}
    assert_shareable::<(Store, Form, Error, Closure, Quotient)>();
}
