"""A false check in a kernel that JupyterLab started, and in any other."""

import pytest
from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_code_cell, new_notebook

from tools.notebooks import CHAPTERS, ROOT, code_cells, execute, read

CHECK = "# Check: x.\nassert x == 1\ny = [][0]\nz = 5"


@pytest.fixture(autouse=True)
def settings(monkeypatch):
    monkeypatch.setenv("PYTHONSTARTUP", str(ROOT / "binder/jupyter/checks.py"))
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)


def notebook(*sources):
    return new_notebook(cells=list(map(new_code_cell, sources)))


def test_only_a_check_is_excused_in_jupyterlab(monkeypatch, tmp_path):
    monkeypatch.setenv("JPY_SESSION_NAME", "mine.ipynb")
    mine = notebook(
        "x = 2", CHECK, "print(z)", "# Check: x.\nassert x", "assert z == 6"
    )
    with pytest.raises(CellExecutionError, match="z == 6"):
        execute(mine, tmp_path)
    (note,), (later,), silence = (cell.outputs for cell in mine.cells[1:4])
    assert "If you changed the data" in note.text and "assert x == 1" in note.text
    assert later.text == "5\n" and not silence


def test_a_false_check_fails_elsewhere_even_from_jupyterlab_s_terminal(tmp_path):
    with pytest.raises(CellExecutionError, match="AssertionError"):
        execute(notebook("x = 2", CHECK), tmp_path)


def test_the_chapters_assert_only_in_check_cells():
    strays = [
        f"{path.name}: {cell.source[:60]}"
        for path in CHAPTERS.glob("*.ipynb")
        for cell in code_cells(read(path))
        if "assert" in cell.source and not cell.source.startswith("# Check:")
    ]
    assert not strays
