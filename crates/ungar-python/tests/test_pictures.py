"""What a notebook shows."""

from xml.etree import ElementTree

import ungar

from definition import divisor_covers


def tiles(svg):
    """Returns the kind, the colour and the label of each element or cell."""
    groups = ElementTree.fromstring(svg).iterfind(".//*[@class]")
    return [(g.get("class"), g[0].get("fill"), "".join(g.itertext())) for g in groups]


def marked(svg):
    return [label for kind, _, label in tiles(svg) if kind == "marked"]


def test_a_lattice_marks_its_eeta_wins():
    svg = ungar.Lattice("weak:4")._repr_svg_()
    assert len(tiles(svg)) == 24 and set(marked(svg)) == set(ungar.eeta_wins("weak:4"))


def test_a_solution_shows_what_is_below_and_sets_its_move_apart():
    svg = ungar.solve(ungar.Lattice.from_covers(720, divisor_covers), 360)._repr_svg_()
    colours = {label: colour for _, colour, label in tiles(svg)}
    assert len(colours) == 24 and set(marked(svg)) == {"1", "4", "9", "36"}
    assert colours["1"] == colours["4"] == colours["9"] != colours["36"]


def test_a_shape_marks_its_nibble():
    for shape, cells, nibbled in [("7,5,3,1", 16, 4), ("5,4,2,2/3,1", 9, 1), ("2,2", 4, 0)]:
        svg = ungar.solve("skew", shape)._repr_svg_()
        assert (len(tiles(svg)), len(marked(svg))) == (cells, nibbled)


def test_labels_stay_text():
    label = "<script>&\"'"
    assert marked(ungar.Lattice([(label, 1)])._repr_svg_()) == [label]


def test_what_is_too_large_has_no_labels_or_no_picture():
    assert marked(ungar.Lattice("chain:200")._repr_svg_()) == [""] * 100
    assert marked(ungar.Lattice("chain:2").to_svg(labels=False)) == [""]
    for large in [
        ungar.Lattice("chain:1001"),
        ungar.Lattice("weak:1000"),
        ungar.solve("tamari:100"),
        ungar.solve("young", [10**6, 1]),
        ungar.solve("nim", [1, 2]),
    ]:
        assert large._repr_svg_() is None
