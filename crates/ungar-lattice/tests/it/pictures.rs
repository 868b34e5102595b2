//! Pictures, measured from the SVG that comes out.

use ungar_lattice::draw::{DrawError, HassePicture, YoungPicture};
use ungar_lattice::{ExplicitPoset, Finite, Hasse, Ideals};

use crate::model::{Model, property};
use crate::writing::{Awkward, labelled};

type Point = (f64, f64);

/// An element as it is drawn.
struct Tile {
    label: String,
    corner: Point,
    size: Point,
}

impl Tile {
    fn holds(&self, (x, y): Point, margin: f64) -> bool {
        let within =
            |v: f64, start: f64, len: f64| start - margin <= v && v <= start + len + margin;
        within(x, self.corner.0, self.size.0) && within(y, self.corner.1, self.size.1)
    }
}

fn between<'a>(text: &'a str, open: &str, close: &str) -> Option<&'a str> {
    Some(text.split_once(open)?.1.split_once(close)?.0)
}

fn tiles(svg: &str) -> Vec<Tile> {
    let tile = |line: &str| {
        let number = |name| {
            between(line, &format!(" {name}=\""), "\"")
                .unwrap()
                .parse()
                .unwrap()
        };
        Tile {
            label: between(line, "preserve\">", "</text>")
                .unwrap_or("")
                .to_owned(),
            corner: (number("x"), number("y")),
            size: (number("width"), number("height")),
        }
    };
    svg.lines()
        .filter(|line| line.starts_with("<g class"))
        .map(tile)
        .collect()
}

/// Returns many points along each edge.
fn edges(svg: &str) -> Vec<Vec<Point>> {
    let trace = |path: &str| {
        let mut points: Vec<Point> = Vec::new();
        for step in path.split(['L', 'C']) {
            let numbers: Vec<f64> = step.split(' ').map(|n| n.parse().unwrap()).collect();
            let given = numbers.chunks(2).map(|n| (n[0], n[1]));
            let controls: Vec<Point> = points.last().copied().into_iter().chain(given).collect();
            points.extend((0..=40).map(|i| bezier(&controls, f64::from(i) / 40.0)));
        }
        points
    };
    svg.lines()
        .filter_map(|line| between(line, "<path d=\"M", "\""))
        .map(trace)
        .collect()
}

fn bezier(controls: &[Point], t: f64) -> Point {
    let mix = |pair: &[Point]| {
        (
            pair[0].0 + t * (pair[1].0 - pair[0].0),
            pair[0].1 + t * (pair[1].1 - pair[0].1),
        )
    };
    match controls {
        [point] => *point,
        _ => bezier(&controls.windows(2).map(mix).collect::<Vec<_>>(), t),
    }
}

/// Counts the crossings in a picture whose edges are all straight.
fn crossings(poset: &impl Finite) -> usize {
    let edges = edges(&HassePicture::new(poset, |_| false).unwrap().to_svg());
    let ends: Vec<[Point; 2]> = edges
        .iter()
        .map(|edge| [edge[0], edge[edge.len() - 1]])
        .collect();
    let side = |[a, b]: [Point; 2], p: Point| (b.0 - a.0) * (p.1 - a.1) - (b.1 - a.1) * (p.0 - a.0);
    let parts = |e: [Point; 2], f: [Point; 2]| side(e, f[0]) * side(e, f[1]) < -1.0;
    let crossed = |&e: &[Point; 2]| ends.iter().filter(|&&f| parts(e, f) && parts(f, e)).count();
    ends.iter().map(crossed).sum::<usize>() / 2
}

#[test]
fn edges_rise_between_covers_and_miss_other_elements() {
    fn law(model: Model, padding: Vec<u8>) {
        let pad =
            |(x, len): (usize, &u8)| Awkward(format!("{x}{}", "w".repeat(usize::from(len % 12))));
        let short = (0..model.len).map(|x| Awkward(x.to_string()));
        for labels in [
            padding.iter().enumerate().map(pad).collect::<Vec<_>>(),
            short.collect(),
        ] {
            let poset = labelled(&model, &labels);
            let svg = HassePicture::new(&poset, |_| false).unwrap().to_svg();
            let tiles = tiles(&svg);
            assert_eq!(tiles.len(), poset.len());
            let touched = |point| tiles.iter().filter(move |tile| tile.holds(point, 0.1));
            assert!(tiles.iter().all(|tile| touched(tile.corner).count() == 1));
            let mut drawn = Vec::new();
            for edge in edges(&svg) {
                assert!(edge.is_sorted_by(|a, b| a.1 >= b.1 - 0.01), "{svg}");
                let mut labels: Vec<_> = edge
                    .iter()
                    .flat_map(|&p| touched(p))
                    .map(|t| &t.label)
                    .collect();
                labels.dedup();
                assert_eq!(labels.len(), 2, "{svg}");
                drawn.push((labels[0], labels[1]));
            }
            assert_eq!(
                crate::model::sorted(drawn),
                crate::model::sorted(poset.covers().collect())
            );
        }
    }
    property(400, law as fn(_, _));
}

#[test]
fn crossings_are_few() {
    let divisors = |n: u32| {
        let mut divisors: Vec<u32> = (1..=n).filter(|&d| n.is_multiple_of(d)).collect();
        divisors.sort_by_key(|d| d * 37 % 101);
        ExplicitPoset::from_order(divisors, |a, b| b % a == 0).unwrap()
    };
    // A grid is planar. The cube has at best a hexagon on two levels, with two crossings.
    assert_eq!(crossings(&divisors(32 * 81)), 0);
    assert_eq!(crossings(&divisors(30)), 2);
    let tree = ExplicitPoset::from_pairs((2..128).map(|x| (x * 29 % 131, x / 2 * 29 % 131)));
    assert_eq!(crossings(&tree.unwrap()), 0);
}

#[test]
fn marks_differ_by_more_than_colour() {
    let chain: ExplicitPoset<String> = "a<b".parse().unwrap();
    let picture = HassePicture::new(&chain, |x| x == "a").unwrap();
    let row = |text: &str, label| {
        text.lines()
            .find(|line| line.contains(label))
            .unwrap()
            .to_owned()
    };
    let (svg, tikz, dot) = (picture.to_svg(), picture.to_tikz(), picture.to_dot());
    assert!(
        row(&svg, ">a<").contains(r##"rx="0" fill="#ffc828" stroke="black" stroke-width="2""##)
    );
    assert!(
        row(&svg, ">b<").contains(r##"rx="11" fill="#ffffff" stroke="black" stroke-width="1""##)
    );
    assert!(row(&tikz, "{a}").contains("marked") && row(&tikz, "{b}").contains("rounded"));
    assert!(row(&dot, "\"a\"").contains("penwidth=2") && !row(&dot, "\"b\"").contains("penwidth"));
    assert!(!picture.without_labels().to_svg().contains("<text"));
}

#[test]
fn labels_stay_text() {
    fn law(Awkward(label): Awkward, extra: String) {
        let label = label + &extra;
        let draw = |label: &str| {
            HassePicture::new(&ExplicitPoset::new([label], []).unwrap(), |_| true).unwrap()
        };
        let (picture, plain) = (draw(&format!("x{label}")), draw("x"));

        let svg = picture.to_svg();
        assert_eq!(
            svg.matches(['<', '>', '\n']).count(),
            plain.to_svg().matches(['<', '>', '\n']).count()
        );
        assert!(
            svg.split('&')
                .skip(1)
                .all(|rest| ["amp;", "lt;", "gt;"].iter().any(|e| rest.starts_with(e)))
        );
        assert!(!svg.contains(|c: char| c.is_control() && c != '\n' || c == '\u{ffff}'));

        let tikz = picture.to_tikz();
        let node = between(&tikz, "node[name text] ", ";\n").unwrap();
        assert!(
            tikz.is_ascii() && !node.contains(['%', '#', '&', '\n']) && !node.contains("\\input")
        );
        assert_eq!(node.matches('{').count(), node.matches('}').count());

        let dot: ExplicitPoset<String> = picture.to_dot().parse().unwrap();
        let shown = tiles(&svg)[0]
            .label
            .replace("&lt;", "<")
            .replace("&gt;", ">");
        assert_eq!(dot.labels(), [shown.replace("&amp;", "&")]);
    }
    property(1000, law as fn(_, _));
}

#[test]
fn sizes_are_limited() {
    let is_too_large = |error| matches!(error, Some(DrawError::TooLarge { .. }));
    let boolean = Ideals::new(ExplicitPoset::new(0..60, []).unwrap());
    assert!(is_too_large(
        HassePicture::new(&boolean, |_| unreachable!()).err()
    ));
    let complete = Hasse::new(800, (0..160_000).map(|i| (i / 400, 400 + i % 400))).unwrap();
    assert!(is_too_large(HassePicture::new(&complete, |_| false).err()));
    assert!(is_too_large(YoungPicture::new([(0, u64::MAX)]).err()));
    assert!(is_too_large(
        YoungPicture::new(std::iter::repeat((0, 0))).err()
    ));

    // The longest chain that may be drawn still fits TeX's lengths.
    let len = HassePicture::MAX_ELEMENTS;
    let chain = Hasse::new(len, (1..len).map(|x| (x - 1, x))).unwrap();
    let tikz = HassePicture::new(&chain, |_| false).unwrap().to_tikz();
    let heights = tikz
        .split(')')
        .filter_map(|text| text.rsplit_once(',')?.1.parse().ok());
    assert!((7000.0..16000.0).contains(&heights.fold(0.0, f64::max)));
    assert!(
        tiles(
            &HassePicture::new(&Hasse::new(0, []).unwrap(), |_| true)
                .unwrap()
                .to_svg()
        )
        .is_empty()
    );
}

#[test]
fn shifted_and_broken_diagrams() {
    let picture = YoungPicture::new([(1, 3), (0, 1)])
        .unwrap()
        .with_nibble([1])
        .unwrap();
    let lines = [
        "    ┌───┬───┐",
        "    │   │   │",
        "┌───┼───┴───┘",
        "│ × │",
        "└───┘",
    ];
    assert!(picture.to_string().lines().eq(lines), "{picture}");
    let cells: Vec<_> = tiles(&picture.to_svg())
        .into_iter()
        .map(|t| (t.corner, t.label))
        .collect();
    assert_eq!(
        cells,
        [
            ((32.0, 8.0), "".into()),
            ((56.0, 8.0), "".into()),
            ((8.0, 32.0), "×".into())
        ]
    );
    assert_eq!(picture.to_tikz().matches(r"$\times$").count(), 1);
    assert!(matches!(
        picture.with_nibble([2]),
        Err(DrawError::NoCell { row: 2, .. })
    ));
    assert_eq!(YoungPicture::new([(2, 2)]).unwrap().to_string(), "∅\n");
}

#[test]
fn the_extension_chooses_the_format() {
    let folder = tempfile::tempdir().unwrap();
    let picture = HassePicture::new(&Hasse::new(2, [(0, 1)]).unwrap(), |_| false).unwrap();
    for (name, text) in [
        ("a.SVG", picture.to_svg()),
        ("a.tex", picture.to_tikz()),
        ("a.gv", picture.to_dot()),
    ] {
        picture.save(folder.path().join(name)).unwrap();
        assert_eq!(
            std::fs::read_to_string(folder.path().join(name)).unwrap(),
            text
        );
    }
    let error = picture.save(folder.path().join("a.png")).unwrap_err();
    assert!(
        error
            .to_string()
            .ends_with("must end in one of .svg, .tex, .tikz, .dot, .gv")
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}
