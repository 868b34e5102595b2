//! serde, which must check what comes in.

use serde_json::{from_str, json, to_string, to_value};
use ungar_lattice::{ExplicitLattice, ExplicitPoset, Hasse, Ideal};

use crate::model::{Model, property};

#[test]
fn values_come_back() {
    fn law(model: Model) {
        let poset = model.poset();
        let back: ExplicitPoset<usize> = from_str(&to_string(&poset).unwrap()).unwrap();
        assert_eq!(
            (back.labels(), back.hasse()),
            (poset.labels(), poset.hasse())
        );
        let hasse: Hasse = from_str(&to_string(poset.hasse()).unwrap()).unwrap();
        assert_eq!(&hasse, poset.hasse());
        let ideal: Ideal = model.pairs.iter().map(|pair| 20 * pair.0).collect();
        assert_eq!(
            from_str::<Ideal>(&to_string(&ideal).unwrap()).unwrap(),
            ideal
        );
    }
    property(200, law as fn(_));
}

#[test]
fn the_layout_is_fixed() {
    let lattice = ExplicitLattice::from_pairs([('a', 'b')]).unwrap();
    let value = json!({"elements": ["a", "b"], "covers": [[0, 1]]});
    assert_eq!(to_value(&lattice).unwrap(), value);
    assert_eq!(
        from_str::<ExplicitLattice<char>>(&value.to_string()).unwrap(),
        lattice
    );
    assert_eq!(
        to_value(lattice.poset().hasse()).unwrap(),
        json!({"len": 2, "covers": [[0, 1]]})
    );
}

#[test]
fn bad_values_are_refused() {
    for (elements, covers, words) in [
        ("[1, 1]", "[]", "two elements have the label"),
        ("[1, 2]", "[[0, 2]]", "points beyond"),
        ("[1, 2]", "[[0, 1], [1, 0]]", "cycle"),
        ("[1, 2]", "[]", "no meet"),
    ] {
        let text = format!(r#"{{"elements": {elements}, "covers": {covers}}}"#);
        let error = from_str::<ExplicitLattice<u8>>(&text).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
    assert!(from_str::<Hasse>(r#"{"len": 2, "covers": [[1, 0]]}"#).is_err());
    assert!(from_str::<Hasse>(r#"{"len": 1000000000, "covers": []}"#).is_err());
    assert!(from_str::<Ideal>("[4000000000]").is_err());
}
