"""The code in the README, the docs, the docstrings and the examples runs."""

import doctest
import inspect
import random
import re
import shutil
from pathlib import Path

import matplotlib
import nbformat
import pytest
from nbclient import NotebookClient

import quadrangle_widget as qw

matplotlib.use("agg")
ROOT = Path(__file__).parents[2]
PAGES = sorted(
    page for pattern in ("*.md", "docs/*.md", "training/*.md") for page in ROOT.glob(pattern)
)
EXAMPLES = sorted(ROOT.glob("examples/*.ipynb"))


def run_doctest(text, names):
    test = doctest.DocTestParser().get_doctest(text, names, "example", None, 0)
    result = doctest.DocTestRunner().run(test, clear_globs=False)
    names.update(test.globs)
    assert result.failed == 0
    return result.attempted


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_a_pages_code_runs_and_its_links_lead_somewhere(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text("utf-8"), {}
    readers = {
        "python": lambda code: exec(code, names),
        "pycon": lambda code: run_doctest(code, names),
        "toml": qw.Lesson.from_toml,
        "text": qw.Position.parse,
        "pgn": qw.Game.parse,
        "sh": str,
    }
    for language, code in re.findall(r"^```(\w+)\n(.*?)^```", text, re.S | re.M):
        readers[language](code)
    for path, anchor in re.findall(r"\]\(([^)#:]+)(?:#([^)]+))?\)", text):
        assert (page.parent / path).exists(), path
        if anchor:
            assert (
                f"# {anchor.replace('-', ' ')}\n" in (page.parent / path).read_text("utf-8").lower()
            )


@pytest.mark.slow
@pytest.mark.parametrize("name", qw.__all__)
def test_each_public_name_has_a_working_example_and_is_in_the_manual(name):
    public = getattr(qw, name)
    names = {"qw": qw, "random": random}
    assert run_doctest(inspect.getdoc(public), names) > 0
    for member in vars(public) if inspect.isclass(public) else ():
        if not member.startswith("_") and inspect.isroutine(method := getattr(public, member)):
            run_doctest(inspect.getdoc(method), names)
    assert f"`{name}`" in (ROOT / "docs/api.md").read_text("utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_an_example_runs_and_reads_well_with_no_kernel(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    kept = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", ())]
    assert any(kind.startswith("image/") for data in kept for kind in data)
    for cell in notebook.cells:
        # The experiments are run on a few deals here.
        cell.source = re.sub(r"^DEALS = .*", "DEALS = range(4)", cell.source, flags=re.M)
    shutil.copytree(path.parent / "results", tmp_path / "results")
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
