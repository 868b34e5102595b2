"""An upgrade step covers the examples that use its old item, and no others."""

import pytest
from upgrading import Example, Name, releases, upgrade


def after(rows, example):
    """Returns the upgraded code, or None if it is excused."""
    changelog = f"## 2\n\n### Upgrading\n\n| Old | New |\n|---|---|\n{rows}\n\n## 1\n| `f` | x |\n"
    result = upgrade(example, releases(changelog))
    return None if isinstance(result, Name) else result.code


@pytest.mark.parametrize(
    "old, example, is_excused",
    [
        ("by", Example("rust", "t.by(1)"), True),
        ("by", Example("rust", 'f(t.census_by("by")) // by'), False),
        ("by", Example("python", "t.by(1)"), False),
        ("T::by", Example("rust", "T::new().by(1)"), True),
        ("T::by", Example("rust", "U::new().by(1)"), False),
        ("ungar_misere::E", Example("rust", "E", crate="ungar_misere"), True),
        ("ungar_misere::E", Example("rust", "use ungar::misere::E;"), True),
        ("ungar_misere::E", Example("rust", "use ungar_game::E;", crate="ungar_game"), False),
        ('"no meet"', Example("rust", 'assert_eq!(e, "no meet")'), True),
        ("ungar count weak:4", Example("console", "$ ungar count weak:4 --json\n"), True),
        ("ungar count weak:4", Example("console", "$ ungar count weak:40\n"), False),
        ("ungar series … --growth", Example("console", "$ ungar series a --growth\n"), True),
        ("ungar series … --growth", Example("console", "$ ungar series a --json\n"), False),
        ("ungar.T.by", Example("python", ">>> t.by()", session="t = T()"), True),
        ("ungar.T.by", Example("python", ">>> t.by()", session="t = U()"), False),
        ('ungar.census("a"…)', Example("python", '>>> census("a", x=1)'), True),
    ],
)
def test_an_excuse_is_narrow(old, example, is_excused):
    assert after(f"| `{old}` | Gone. |", example) == (None if is_excused else example.code)


@pytest.mark.parametrize(
    "rows, language, old, new",
    [
        ("| `A` | `B` |", "rust", 'A::new("A", AA)', 'B::new("A", AA)'),
        ("| `T::a` | `T::b` |", "rust", "let a = T.a();", "let a = T.b();"),
        ("| `T` | `U` |\n| `T::a` | `U::b` |", "rust", "T::a(T)", "U::b(U)"),
        ("| `ungar::A` | `ungar::m::A` |", "rust", "use ungar::{A}; A", "use ungar::{m::A}; A"),
        ("| `ungar pop` | `ungar sort` |", "console", "$ ungar pop x\n", "$ ungar sort x\n"),
        ("| `ungar.a` | `ungar.b` |", "python", ">>> ungar.a(1)", ">>> ungar.b(1)"),
    ],
)
def test_a_renaming_is_applied(rows, language, old, new):
    assert after(rows, Example(language, old)) == new


@pytest.mark.parametrize("row", ["| old | `new` |", "| `old` | |", "| `a | b` | c |"])
def test_a_malformed_row_is_refused(row):
    with pytest.raises(ValueError):
        after(row, Example("rust", ""))
