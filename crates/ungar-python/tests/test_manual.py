"""The sessions in the manual and in the docstrings print what they show."""

import doctest
import importlib
import inspect
import pkgutil
import subprocess
import sys
from importlib.metadata import requires, version
from importlib.resources import files

import pytest

import ungar

from manual import PAGES, ROOT, blocks


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if blocks(page, "pycon")],
    ids=lambda p: str(p.relative_to(ROOT)),
)
def test_a_page(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = "\n".join(blocks(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(session, {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted and not failed


def test_the_only_script_is_the_one_that_the_cluster_runs():
    assert [page.name for page in PAGES for _ in blocks(page, "python")] == ["clusters.md"]


def test_the_docstrings():
    names = [found.name for found in pkgutil.iter_modules(ungar.__path__, "ungar.")]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["ungar", *names]]
    assert sum(attempted for _, attempted in results) and not any(failed for failed, _ in results)


def test_all_that_is_public_has_a_docstring():
    public = [getattr(module, name) for module in (ungar, ungar.misere) for name in module.__all__]
    for kind in filter(inspect.isclass, public.copy()):
        members = (member for name, member in vars(kind).items() if not name.startswith("_"))
        public += members
    assert [each for each in public if not each.__doc__] == []


def test_the_package_is_typed_and_stands_alone():
    assert files("ungar").joinpath("py.typed").is_file()
    assert ungar.__version__ == version("ungar") and not requires("ungar")
    others = "{'sage', 'networkx', 'dask', 'typing_extensions'}"
    script = f"import sys, ungar; print({others} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
