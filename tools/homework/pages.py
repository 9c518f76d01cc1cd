"""Pages that need no other file and no network. Jinja escapes what goes into them."""

import base64
import gzip
import re
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from mas713.workbook.exercise import marks_in_words
from mas713.workbook.text import inline
from tools.homework.folder import Json
from tools.homework.handins import FORMAT
from tools.site import STATIC
from tools.site.maths import mathjax_file


@cache
def _mathjax() -> str:
    """Compressed, it makes a paper 0.9 MB in place of 2.3."""
    script = mathjax_file("tex-svg-full.js").read_bytes()
    return base64.b64encode(gzip.compress(script, 6, mtime=0)).decode()


def _without_imports(code: str) -> str:
    return re.sub(r"(?m)^(from \S+ )?import (\([^)]*\)|.*)\n?", "", code).strip()


_TEMPLATES = Environment(
    loader=FileSystemLoader([Path(__file__).with_name("templates"), STATIC]),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals["mathjax"] = _mathjax
_TEMPLATES.filters |= {
    "markdown": cache(inline),
    "marks": marks_in_words,
    "without_imports": _without_imports,
}


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(f"{template}.html").render(values)


def paper(homework: Json, student: Json, questions: list[Json]) -> str:
    """The template is given nothing that the student mayn't see."""
    shown = ("label", "marks", "prompt", "symbols", "box")
    return render(
        "paper",
        **{name: homework[name] for name in ("title", "introduction", "imports")},
        questions=[
            {name: question[name] for name in ("title", "statement", "setup")}
            | {"parts": [{k: part[k] for k in shown} for part in question["parts"]]}
            for question in questions
        ],
        store={
            "format": FORMAT,
            "prefix": f"mas713-paper:{student['paper']}:",
            "file": f"{student['file']}_answers.json",
            "header": {name: homework[name] for name in ("title", "homework")}
            | {name: student[name] for name in ("id", "name", "paper")},
        },
    )
