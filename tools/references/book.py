"""Work out what every file should say, before any is written."""

from collections import Counter
from copy import deepcopy
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from mas713.workbook.library import SHEETS
from tools.notebooks import CHAPTERS, read
from tools.references.labels import number
from tools.references.links import Linker
from tools.refresh import tidy


def corrections(chapters: Path = CHAPTERS, sheets: Path = SHEETS) -> dict[Path, str]:
    """Return the new text of each file whose numbers or links are out of date."""
    paths = [*chapters.glob("*.ipynb"), *chapters.glob("[!.]*/*.md")]
    before = {path: _read(path) for path in sorted([*paths, *sheets.rglob("*.md")])}
    after = deepcopy(before)
    numbered = sorted(chapters.glob("[0-9]*.ipynb"))
    targets = [target for path in numbered for target in number(path, after[path])]
    for label, count in Counter(target.label for target in targets).items():
        if count > 1:
            raise ValueError(f"the label {label} is used {count} times")
    for path, notebook in after.items():
        # An exercise is read in the workbook's folder, or in the one beside it.
        page = chapters / "workbook" / "sheet" if sheets in path.parents else path
        try:
            Linker(page, targets).rewrite(notebook)
        except ValueError as error:
            raise ValueError(f"{path.name}: {error}") from None
    return {p: _text(p, after[p]) for p in after if after[p] != before[p]}


def _read(path: Path) -> NotebookNode:
    if path.suffix == ".ipynb":
        return read(path)
    return new_notebook(cells=[new_markdown_cell(path.read_text(encoding="utf-8"))])


def _text(path: Path, notebook: NotebookNode) -> str:
    if path.suffix == ".md":
        return notebook.cells[0].source
    tidy(notebook)
    return nbformat.writes(notebook) + "\n"
