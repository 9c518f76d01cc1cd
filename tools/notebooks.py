"""Find the book's notebooks and run them."""

import os
import re
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from mas713.workbook.record import FOLDER_VARIABLE

ROOT = Path(__file__).resolve().parent.parent
CHAPTERS = ROOT / "chapters"
WORKBOOK = CHAPTERS / "workbook"

CELL_TIMEOUT_SECONDS = 300


def notebook_paths() -> list[Path]:
    """Return every notebook of the book."""
    found = CHAPTERS.rglob("*.ipynb")
    return sorted(path for path in found if ".ipynb_checkpoints" not in path.parts)


def read(path: Path) -> NotebookNode:
    return nbformat.read(path, as_version=4)


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def explorer_name(page: str, code: str) -> str:
    """Name an explorer after its page and its `draw` function: `04-information`."""
    found = re.search(r"explore\(\s*(?:draw_)?(\w+)", code)
    draw = found[1].replace("_", "-") if found else "explorer"
    return f"{Path(page).name.partition('-')[0]}-{draw}"


def explorer_title(code: str) -> str:
    """Return what a cell's `# Explorer: ...` comment says, as a title; else ``""``."""
    found = re.search(r"^# Explorer: (.)(.*?)\.?$", code, re.MULTILINE)
    return found[1].upper() + found[2] if found else ""


def execute(notebook: NotebookNode, folder: Path) -> None:
    """Run a notebook in a fresh kernel, filling in its outputs."""
    # Notebooks run side by side, so each keeps to one thread. None has a record.
    environment = {**os.environ, "OMP_NUM_THREADS": "1", FOLDER_VARIABLE: ""}
    NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=CELL_TIMEOUT_SECONDS,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--log-level=ERROR"],
    ).execute(cwd=str(folder), env=environment)
