"""Lay out a sheet of exercises as the cells of its two notebooks."""

import json
import re

from myst_parser.mdit_to_docutils.base import default_slugify
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from mas713.workbook.attempts import version_of
from mas713.workbook.data import show
from mas713.workbook.exercise import Exercise, Sheet, marks_in_words
from mas713.workbook.function import Function
from mas713.workbook.numeric import Number
from mas713.workbook.steps import SelfCheck, Step


def student_cells(sheet: Sheet) -> list[NotebookNode]:
    how = (
        "Choose **Run → Run All Cells** to see the boxes. Answer in a box or in the "
        "`check` call: either way your work is saved. "
        "[Using the workbook](introduction.md) explains what to type."
    )
    versions = "".join(f'    "{e.name}": "{version_of(e)}",\n' for e in sheet.exercises)
    code = (
        "from mas713.workbook import boxes, check, edition, hint, progress\n\n"
        "# The version of each part that this notebook shows. Leave it as it is.\n"
        f"edition({{\n{versions}}})"
    )
    cells = _opening(sheet, "Exercises", how, code)
    for exercise in sheet.exercises:
        stubs = [step.stub() for step in exercise.steps if isinstance(step, Function)]
        box = _code(f'boxes("{exercise.name}")')
        blanks = _code(*stubs, _call(exercise, solved=False))
        cells += _question(sheet, exercise, link_to_solution=True)
        cells += [
            _tag(box, "remove-input", "hide-input"),
            _tag(blanks, "remove-output"),
        ]
    # The site has no kernel, and so no progress to show.
    ending = [new_markdown_cell("## Your progress"), _code("progress()")]
    return cells + [_tag(cell, "remove-cell") for cell in ending]


def solution_cells(sheet: Sheet) -> list[NotebookNode]:
    advice = f"Try [the exercises](../workbook/{sheet.name}.ipynb) before reading on."
    code = (
        "from mas713.workbook.checker import unrecorded as check  # your answers stay"
    )
    cells = _opening(sheet, "Solutions", advice, code)
    for exercise in sheet.exercises:
        cells += _question(sheet, exercise, link_to_solution=False)
        cells.append(new_markdown_cell(_solution(exercise)))
        functions = [s.source() for s in exercise.steps if isinstance(s, Function)]
        if functions or exercise.solution_code:
            cells.append(_code(*functions, exercise.solution_code))
        if not all(isinstance(step, SelfCheck) for step in exercise.steps):
            cells.append(_code(_call(exercise, solved=True)))
    return cells


def _code(*blocks: str) -> NotebookNode:
    return new_code_cell("\n\n\n".join(block for block in blocks if block))


def _tag(cell: NotebookNode, *tags: str) -> NotebookNode:
    cell.metadata.tags = list(tags)
    return cell


def _opening(sheet: Sheet, edition: str, advice: str, code: str) -> list[NotebookNode]:
    if sheet.chapter:
        title = f"{edition} {sheet.chapter}: {sheet.title}"
    else:
        title = sheet.title + (": solutions" if edition == "Solutions" else "")
    imports = f"{sheet.imports}\n\n{code}"
    text = f"# {title}\n\n{sheet.introduction}\n\n{advice}"
    source = f"mas713/workbook/sheets/{sheet.name}"
    text += (
        f"\n\n<!-- Generated. To change an exercise, edit its file in {source}/. -->"
    )
    return [new_markdown_cell(text), _code(imports.strip())]


def _question(
    sheet: Sheet, exercise: Exercise, link_to_solution: bool
) -> list[NotebookNode]:
    heading = sheet.heading(exercise)
    facts = [exercise.level.capitalize(), exercise.kind, marks_in_words(exercise.marks)]
    facts.append(f"about {exercise.minutes} minutes")
    if exercise.section and not (sheet.time_allowed and link_to_solution):  # no clues
        facts.append(f"[reread](../{exercise.section.replace('#', '.ipynb#')})")
    if link_to_solution:
        anchor = default_slugify(heading)
        facts.append(f"[solution](../solutions/{sheet.name}.ipynb#{anchor})")
    text = f"## {heading}\n\n*{' · '.join(facts)}*\n\n{exercise.wording}"
    return [
        new_markdown_cell(text),
        *([_code(exercise.setup)] if exercise.setup else []),
    ]


def _solution(exercise: Exercise) -> str:
    text = f"**Solution.**\n\n{exercise.solution}"
    for number, step in enumerate(exercise.steps, start=1):
        if isinstance(step, SelfCheck):
            part = f" for part {number}" * (len(exercise.steps) > 1)
            points = (
                f"{k}. {' '.join(p.split())}" for k, p in enumerate(step.answer, 1)
            )
            text += f"\n\n**Marking list{part}.**\n\n" + "\n".join(points)
    return text


def _call(exercise: Exercise, solved: bool) -> str:
    """The call of `check`, with the model answers or with blanks."""
    if len(exercise.steps) == 1:
        argument = _argument(exercise.steps[0], solved)
        return f'check("{exercise.name}", {argument})' + _remark(exercise.steps[0])
    lines = [
        f"    {step.name}={_argument(step, solved)},{'' if solved else _remark(step)}"
        for step in exercise.steps
        if not (solved and isinstance(step, SelfCheck))
    ]
    return "\n".join(["check(", f'    "{exercise.name}",', *lines, ")"])


def _remark(step: Step) -> str:
    is_proof = isinstance(step, SelfCheck)
    return "  # which points of the marking list you made" if is_proof else ""


def _argument(step: Step, solved: bool) -> str:
    if isinstance(step, Function):
        return step.reference.__name__
    if not solved:
        return step.blank
    if isinstance(step, Number) and step.computed_as:
        return step.computed_as
    answer = step.model_answer()
    code = json.dumps(answer, ensure_ascii=False)
    if isinstance(step, Number):  # A decimal needs no quotes, and six figures will do.
        code = re.sub(r'"(-?\d+\.\d+)"', lambda m: show(float(m[1]), ".6g"), code)
        code = re.sub(r'"(-?\d+)"', r"\1", code)
    return f"({code[1:-1]})" if isinstance(answer, tuple) else code
