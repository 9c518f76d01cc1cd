"""Work out what every file should say, before any is written."""

from collections import Counter
from copy import deepcopy
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from mas713.workbook.library import SHEETS
from tools.notebooks import CHAPTERS, read
from tools.references.index import index, unused
from tools.references.labels import number
from tools.references.links import Linker
from tools.refresh import tidy


def corrections(
    terms: dict[str, Any], chapters: Path = CHAPTERS, sheets: Path = SHEETS
) -> dict[Path, str]:
    """Return the new text of each file whose numbers or links are out of date."""
    index_page = chapters / "appendix" / "index.md"
    paths = [*chapters.glob("*.ipynb"), *chapters.glob("[!.]*/*.md")]
    before = {path: _read(path) for path in sorted([*paths, *sheets.rglob("*.md")])}
    after = deepcopy(before)
    numbered = sorted(chapters.glob("[0-9]*.ipynb"))
    targets = [target for path in numbered for target in number(path, after[path])]
    for label, count in Counter(target.label for target in targets).items():
        if count > 1:
            raise ValueError(f"the label {label} is used {count} times")
    renumbered = {path: after[path] for path in numbered}
    if missing := unused(renumbered, terms):
        raise ValueError(f"terms.yml names {min(missing)}, which no chapter has")
    after[index_page] = _as_notebook(index(renumbered, terms))
    for path, notebook in after.items():
        # An exercise is read in the workbook's folder, or in the one beside it.
        page = chapters / "workbook" / "sheet" if sheets in path.parents else path
        try:
            Linker(page, targets).rewrite(notebook)
        except ValueError as error:
            raise ValueError(f"{path.name}: {error}") from None
    return {p: _text(p, after[p]) for p in after if after[p] != before.get(p)}


def _read(path: Path) -> NotebookNode:
    if path.suffix == ".ipynb":
        return read(path)
    return _as_notebook(path.read_text(encoding="utf-8"))


def _as_notebook(text: str) -> NotebookNode:
    return NotebookNode(cells=[NotebookNode(cell_type="markdown", source=text)])


def _text(path: Path, notebook: NotebookNode) -> str:
    if path.suffix == ".md":
        return notebook.cells[0].source
    tidy(notebook)
    return nbformat.writes(notebook) + "\n"
