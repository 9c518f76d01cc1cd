"""The title, and the address in the site, of the section that an exercise goes with."""

import json
import re
from pathlib import Path

from docutils.nodes import make_id
from myst_parser.mdit_to_docutils.base import default_slugify

from mas713.workbook.exercise import Exercise

CHAPTERS = Path(__file__).parents[2] / "chapters"
REVISION = {
    "title": "The revision sheet",
    "href": "chapters/appendix/revision-sheet.html",
}


def section_of(exercise: Exercise) -> dict[str, str]:
    page, _, slug = exercise.section.partition("#")
    notebook = CHAPTERS / f"{page}.ipynb"
    if not notebook.is_file():
        return REVISION
    chapter, href = f"Chapter {page[:2].lstrip('0')}", f"chapters/{page}.html"
    cells = json.loads(notebook.read_bytes())["cells"]
    text = "\n".join(
        "".join(c["source"]) for c in cells if c["cell_type"] == "markdown"
    )
    for heading in re.findall(r"^#+ (.*)", text, re.MULTILINE):
        if default_slugify(heading) == slug:
            title = f"{chapter}, “{heading}”"
            return {"title": title, "href": f"{href}#{make_id(heading)}"}
    return {"title": chapter, "href": href}
