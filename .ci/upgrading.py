"""The steps in the changelog's "Upgrading" tables, applied to the examples of an older manual.

A row is ``| Old | New |``. Each backticked span of its first cell is one of these:

| Span | Covers |
|---|---|
| `name`, `Type::method` | A Rust example whose code has every one of these words |
| `ungar_misere::Name` | The same, if it is an example of that crate or names it |
| `ungar count … --memory` | A command with these words, where `…` stands for any text |
| `ungar.Table.sample` | A Python statement with the last word, on a page with the others |
| `ungar.census("weak:40"…)` | A Python statement with the text after `ungar.` |
| Anything else, such as `"a message"` | A Rust example with that text |

If each cell is nothing but one path, or one command without `…`, the row is a renaming, which is
applied to the examples that it covers. Any other row excuses them.
"""

import re
from dataclasses import dataclass, replace

PATH = {"rust": r"\w+(::\w+)*", "python": r"\w+(\.\w+)*"}
COMMENT = {"rust": r"//[^\n]*", "python": r"#[^\n]*"}
STRING = r"""'\\?"'|"(?:\\.|[^"\\])*\""""


@dataclass(frozen=True)
class Example:
    """A Rust program, a command, or a Python statement, and the `output` shown after it."""

    language: str
    code: str
    output: str = ""
    # The crate that it documents, if any.
    crate: str = ""
    # The Python session that it is a part of.
    session: str = ""


@dataclass(frozen=True)
class Name:
    """A backticked span of a cell."""

    language: str
    text: str

    @staticmethod
    def parse(span: str) -> "Name":
        span = span.replace(r"\|", "|").removesuffix("()")
        if span.startswith("ungar "):
            return Name("console", span)
        if span.startswith("ungar."):
            return Name("python", span.removeprefix("ungar."))
        return Name("rust", span)

    @property
    def path(self) -> list[str]:
        """The words of a path, or nothing if this is other text."""
        is_path = self.language in PATH and re.fullmatch(PATH[self.language], self.text)
        return re.findall(r"\w+", self.text) if is_path else []

    @property
    def pattern(self) -> str:
        text = ".*".join(re.escape(part) for part in self.text.split("…"))
        if self.language == "console":
            return rf"(?<![\w-]){text}(?![^\s'])"
        return rf"(?<!\w){text}(?!\w)"

    def covers(self, example: Example) -> bool:
        if self.language != example.language:
            return False
        if not self.path:
            return re.search(self.pattern, example.code, re.DOTALL) is not None
        *owners, last = self.path
        code = re.sub(prose(self.language), " ", example.code)
        if owners and re.fullmatch(r"ungar(_\w+)?", owners[0]):
            crate = owners.pop(0)
            # The facade has each library as a module.
            names_it = re.search(rf"\b({crate}|{crate.removeprefix('ungar_')})::", code)
            if example.crate != crate and not names_it:
                return False
        return last in words(code) and set(owners) <= words(code + " " + example.session)


@dataclass(frozen=True)
class Step:
    """An `old` name, with the `new` one if the step is a plain renaming."""

    old: Name
    new: Name | None

    def rename(self, code: str) -> str:
        assert self.new is not None
        old, new = self.old.path, self.new.path
        if not old:
            text = self.new.text
            return re.sub(self.old.pattern, lambda _: text, code)
        is_member = False
        while len(old) > 1 and len(new) > 1 and old[0] == new[0]:
            is_member, old, new = old[0][0].isupper(), old[1:], new[1:]
        separator = "::" if self.old.language == "rust" else "."
        before = "(?<=[.:])" if is_member else r"\b"
        pattern = (
            rf"{prose(self.old.language)}|(?P<name>{before}{re.escape(separator.join(old))}\b)"
        )

        def renamed(found: re.Match[str]) -> str:
            if not found["name"]:
                return found[0]
            # An item that has moved needs its new module only where it is imported or qualified.
            is_path = len(old) > 1 or re.search(r"(\buse [^;]*|::|\.)\Z", code[: found.start()])
            return separator.join(new) if is_path else new[-1]

        return re.sub(pattern, renamed, code)


def prose(language: str) -> str:
    """Returns the pattern of the strings and comments, where a word names no item."""
    return f"{STRING}|{COMMENT[language]}"


def words(code: str) -> set[str]:
    return set(re.findall(r"\w+", code))


def steps_of_row(row: str) -> list[Step]:
    cells = [cell.strip() for cell in re.split(r"(?<!\\)\|", row)[1:-1]]
    if len(cells) != 2 or not cells[1] or not re.search("`[^`]+`", cells[0]):
        raise ValueError(f"an upgrade step needs an old name in backticks, and the new: {row}")
    if all(re.fullmatch("`[^`…]+`", cell) for cell in cells):
        old, new = (Name.parse(cell.strip("`")) for cell in cells)
        if old.language == new.language and (old.language == "console" or old.path and new.path):
            return [Step(old, new)]
    return [Step(Name.parse(span), None) for span in re.findall("`([^`]+)`", cells[0])]


def releases(changelog: str) -> list[list[Step]]:
    """Returns the steps of each release that has an "Upgrading" section, oldest first."""
    found = []
    for section in re.findall(r"^### Upgrading\n(.*?)(?=^#{1,3} |\Z)", changelog, re.M | re.S):
        rows = [line.strip() for line in section.splitlines() if line.startswith("|")]
        rows = [row for row in rows if not re.fullmatch(r"\| Old \| New \||[-|: ]+", row)]
        found.append([step for row in rows for step in steps_of_row(row)])
    return found[::-1]


def upgrade(example: Example, history: list[list[Step]]) -> Example | Name:
    """Returns the example after every renaming, or else the old name that excuses it."""
    for steps in history:
        covering = [step for step in steps if step.old.covers(example)]
        # A method is renamed before its type is.
        for step in sorted(covering, key=lambda step: -len(step.old.path)):
            if step.new is None:
                return step.old
            example = replace(example, code=step.rename(example.code))
    return example
