"""Put the exercises in the site's pages, in place of the notebooks' blanks.

A sheet's page is first read as headings with a slot under each. The slots are filled
once every page has been read, when the targets of their links are known.
"""

import json
import re
from collections.abc import Callable
from functools import cache, partial
from pathlib import PurePosixPath
from posixpath import normpath
from typing import Any

import nbformat
from docutils import nodes
from myst_parser.mdit_to_docutils.base import default_slugify
from nbformat.v4 import new_markdown_cell
from sphinx.application import Sphinx

from mas713.workbook.exercise import Exercise, Sheet
from mas713.workbook.library import PRACTICE, SHEETS, load, sheet_names
from mas713.workbook.mistakes import MISTAKES
from tools.site import runtime
from tools.site.boxes import move_large_keys
from tools.site.exercises import copies, exercise_html, quick_check_html
from tools.site.leave_out import NOTE, is_left_out
from tools.site.maths import keep_punctuation_attached_in_html
from tools.site.python.jobs import Json

FOLDER = "chapters/workbook/"
PROGRESS = FOLDER + "progress"
SAVING = ["page", "record", "relay", "files", "box", "editor"]
SCRIPTS = [*SAVING, "python", "marking", "score", "exercise", "exam", "progress"]
SLOT = re.compile(r"<!-- exercise (\S+) -->")
QUICK_CHECK = re.compile(
    r'<script type="application/x-mas713-check">(.*)</script>', re.S
)
LINK = re.compile(r'href="([^":#]+)\.(?:ipynb|md)(?:#([^"]*))?"')
ANCHOR = re.compile(rf"<a {LINK.pattern}[^>]*>(.*?)</a>", re.S)

#: From a page and a heading's anchor in Markdown, to its `href` and `title`.
Locate = Callable[[str, str], dict[str, str]]


def _names() -> list[str]:
    return [*sheet_names(), PRACTICE]


def _is_sheet(docname: str) -> bool:
    return docname in [FOLDER + name for name in _names()]


@cache
def _load(name: str) -> tuple[Sheet, dict[str, list[Exercise]]]:
    sheet = load(name)
    return sheet, {exercise.name: copies(exercise) for exercise in sheet.exercises}


def lay_out(app: Sphinx, docname: str, source: list[str]) -> None:
    if docname == PROGRESS or _is_sheet(docname):
        for path in SHEETS.rglob("*.md"):
            app.env.note_dependency(str(path))
    if not _is_sheet(docname):
        return
    sheet, _ = _load(docname.removeprefix(FOLDER))
    if sheet.name == PRACTICE:
        source[0] += f"\n\n{_slots(sheet)}"
        return
    # It stays a notebook, for its download and Binder buttons, but nothing is run.
    notebook = nbformat.reads(source[0], as_version=4)
    title = notebook.cells[0].source.partition("\n")[0]
    text = "\n\n".join([title, sheet.introduction, _slots(sheet)])
    notebook.cells = [new_markdown_cell(text)]
    notebook.metadata["mystnb"] = {"execution_mode": "off"}
    source[0] = nbformat.writes(notebook)


def _slots(sheet: Sheet) -> str:
    paragraphs = [
        '<p class="wb-standing"><span class="wb-tally"></span><a href="progress.md">'
        'Your progress</a><a href="introduction.md">What to type</a></p>',
        '<div class="wb-exam" tabindex="-1"></div>' * bool(sheet.time_allowed),
    ]
    for exercise in sheet.exercises:
        paragraphs.append(f"## {sheet.heading(exercise)}")
        paragraphs.append(f"<div><!-- exercise {exercise.name} --></div>")
    return "\n\n".join(paragraphs)


def fill(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    locate = partial(_locate, app, docname)
    name = docname.removeprefix(FOLDER)
    for raw in doctree.findall(nodes.raw):
        html = raw.astext()
        if slot := SLOT.search(html):
            html = move_large_keys(_exercise(app, name, slot[1]), runtime.folder(app))
        elif check := QUICK_CHECK.search(html):
            html = quick_check_html(json.loads(check[1]))
        elif "wb-standing" not in html:
            continue
        html = ANCHOR.sub(partial(_unless_left_out, app, docname), html)
        html = LINK.sub(partial(_link, locate, docname), html)
        raw[:] = [nodes.Text(keep_punctuation_attached_in_html(html))]
    if _is_sheet(docname):
        doctree += _data("outline", [_outline(name, locate)])
    elif docname == PROGRESS:
        built = (n for n in _names() if not is_left_out(app.config, FOLDER + n))
        outlines = [_outline(name, locate, in_full=True) for name in built]
        doctree += [_data("outline", outlines), _data("mistakes", MISTAKES)]


def add_scripts(app: Sphinx, name: str, _template: str, context: Json, _: Any) -> None:
    if name == PROGRESS or 'class="wb-box' in context.get("body", ""):
        versions: Json = {f"data-{k}": v for k, v in runtime.versions().items()}
        for script in SCRIPTS:
            data = versions if script == "python" else {}
            app.add_js_file(f"workbook/{script}.js", loading_method="defer", **data)


def _exercise(app: Sphinx, sheet_name: str, name: str) -> str:
    sheet, versions = _load(sheet_name)
    heading = sheet.heading(versions[name][0])
    solution = f"../solutions/{sheet.name}.ipynb#{default_slugify(heading)}"
    label = heading.partition(":")[0]
    solved = not is_left_out(app.config, f"chapters/solutions/{sheet.name}")
    link = solution * (solved and sheet.name != PRACTICE)
    return exercise_html(versions[name], label, link, solutions=solved)


def _locate(app: Sphinx, origin: str, page: str, slug: str) -> dict[str, str]:
    """A page that a one-page build leaves out has no headings to look in."""
    if is_left_out(app.config, page):
        return {}
    slugs = app.env.metadata.get(page, {}).get("myst_slugs", {})
    _, anchor, title = slugs.get(slug, (0, slug, slug))
    href = app.builder.get_relative_uri(origin, page) + f"#{anchor}" * bool(anchor)
    return {"href": href, "title": title}


def _target(origin: str, link: re.Match[str]) -> str:
    return normpath(PurePosixPath(origin).parent / link[1])


def _unless_left_out(app: Sphinx, origin: str, link: re.Match[str]) -> str:
    left_out = is_left_out(app.config, _target(origin, link))
    return f"<span>{link[3]}{NOTE}</span>" if left_out else link[0]


def _link(locate: Locate, origin: str, link: re.Match[str]) -> str:
    return f'href="{locate(_target(origin, link), link[2] or "")["href"]}"'


def _outline(name: str, locate: Locate, in_full: bool = False) -> Json:
    """What `score.js` needs of a sheet. `in_full` says whose "Question 1" is meant."""
    sheet, versions = _load(name)

    def outline(exercise: Exercise) -> Json:
        heading = sheet.heading(exercise)
        return {
            "name": exercise.name,
            "href": locate(FOLDER + name, default_slugify(heading))["href"],
            "title": f"{sheet.title}, " * (in_full and not sheet.chapter) + heading,
            "section": _section(exercise, locate),
            "steps": {
                copy.seed or "": [
                    {"name": step.name, "key": step.fingerprint(), "marks": step.marks}
                    for step in copy.steps
                ]
                for copy in versions[exercise.name]
            },
        }

    return {
        "name": name,
        "title": f"{sheet.chapter}. " * bool(sheet.chapter) + sheet.title,
        "minutes": sheet.time_allowed,
        "exercises": list(map(outline, sheet.exercises)),
    }


def _section(exercise: Exercise, locate: Locate) -> Json:
    page, _, slug = exercise.section.partition("#")
    if not page or not (place := locate(f"chapters/{page}", slug)):
        return locate("chapters/appendix/revision-sheet", "revision-sheet")
    number = page.partition("-")[0]
    chapter = f"Chapter {int(number)}, " if number.isdecimal() else ""
    return {**place, "title": f"{chapter}“{place['title']}”"}


def _data(name: str, value: object) -> nodes.raw:
    text = json.dumps(value).replace("<", r"\u003c")
    script = f'<script type="application/json" id="wb-{name}">{text}</script>'
    return nodes.raw("", script, format="html")
