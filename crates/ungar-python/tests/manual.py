"""The pages of the manual, and the fenced blocks on them."""

import os
from pathlib import Path

# The repository, or the directory where .ci/released has put the pages of the last release.
ROOT = Path(os.environ.get("UNGAR_MANUAL") or Path(__file__).parents[3])
PAGES = [ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("crates/*/README.md")]


def blocks(page, kind):
    fenced = (block.split("\n", 1) for block in page.read_text("utf-8").split("```")[1::2])
    return [content for its_kind, content in fenced if its_kind == kind]
