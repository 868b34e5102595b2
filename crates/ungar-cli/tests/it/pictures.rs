//! The pictures in the manual are what the program draws.

use crate::run::text;

#[test]
fn the_manual_shows_what_is_drawn() {
    let manual = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/img");
    let folder = tempfile::tempdir().unwrap();
    for (name, subject) in [("weak-4.svg", "weak:4"), ("nibble.svg", "young 7,5,3,1")] {
        let path = folder.path().join(name);
        let mut args = vec!["draw", "--output", path.to_str().unwrap()];
        args.extend(subject.split(' '));
        text(&args);
        let [drawn, shown] = [path, manual.join(name)].map(std::fs::read_to_string);
        assert!(
            drawn.unwrap().lines().eq(shown.unwrap().lines()),
            "redraw it with `ungar draw {subject} --output docs/img/{name}`"
        );
    }
}
