"""What must hold for every exercise. For one sheet, add -k 01-estimators."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from myst_parser.mdit_to_docutils.base import default_slugify

from mas713.workbook import Formula, Function, SelfCheck, check, library
from mas713.workbook.library import PRACTICE, load, sheets
from mas713.workbook.mistakes import describe
from mas713.workbook.parts import fault
from mas713.workbook.verdict import HEADINGS
from tools.notebooks import CHAPTERS, code_cells, read
from tools.workbook import EDITIONS

SHEETS = list(sheets())
every_sheet = pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.name)
EXERCISES = {
    f"{sheet.name}-{exercise.name}": exercise
    for sheet in [*SHEETS, load(PRACTICE)]
    for exercise in sheet.exercises
}
every_exercise = pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)
FIXTURE = Path(__file__).with_name("fixtures") / "answers-0.1.0.json"
RELEASED = json.loads(FIXTURE.read_text("utf-8"))["sheets"]


def stored(edition, sheet):
    return read(CHAPTERS / edition / f"{sheet.name}.ipynb")


def verdicts(notebook):
    checks = [c for c in code_cells(notebook) if re.search(r"^check\(", c.source, re.M)]
    return [cell.outputs[-1].data["text/plain"] for cell in checks]


def test_each_file_is_on_one_sheet_under_a_name_of_its_own():
    files = sorted(path.stem for path in library.SHEETS.glob("*/[!_]*.md"))
    assert sorted(exercise.name for exercise in EXERCISES.values()) == files
    assert len(set(files)) == len(files)


@every_exercise
def test_is_complete(exercise):
    assert re.fullmatch("[a-z0-9]+(-[a-z0-9]+)*", exercise.name)
    assert not set("$`*") & set(exercise.title), "a title is plain text"
    assert len(exercise.hints) >= 2 and exercise.solution
    assert all(s.mistakes or isinstance(s, SelfCheck) for s in exercise.steps)
    names = [step.name for step in exercise.steps]
    assert "answer" not in names or len(names) == 1, "check() reserves this name"


@every_exercise
def test_its_section_is_a_heading_in_the_book(exercise):
    page, _, anchor = exercise.section.partition("#")
    cells = read(CHAPTERS / f"{page}.ipynb").cells
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert anchor in map(default_slugify, re.findall(r"^###? (.*)", text, re.M))


@every_exercise
def test_the_answer_passes_and_each_wrong_one_gets_its_own_message(exercise):
    assert {step.name: fault(step) for step in exercise.steps if fault(step)} == {}


@every_exercise
def test_it_reads_well_with_any_numbers(exercise):
    variants = [exercise.variant(seed) for seed in range(10) if exercise.varies]
    assert (
        not variants
        or len({variant.wording + variant.setup for variant in variants}) >= 4
    )
    for variant in [exercise, *variants]:
        texts = [variant.wording, variant.solution, *variant.hints]
        texts += [mistake for step in variant.steps for _, mistake in step.mistakes]
        for text in texts:
            assert not re.search("[\a\b\f\r\t\v]", text), f"use a raw string: {text}"
            assert text.count("$") % 2 == 0, text
            assert not re.search(r"[-+] -\d", text), f"two signs meet: {text}"


def test_an_exam_fills_its_time():
    exams = [sheet for sheet in SHEETS if sheet.time_allowed]
    assert exams
    for exam in exams:
        assert (exam.minutes, exam.marks) == (exam.time_allowed, 100)


@pytest.mark.parametrize("name", RELEASED)
def test_released_names_and_answers_keep_their_verdicts(name):
    exercises = {exercise.name: exercise for exercise in load(name).exercises}
    assert list(exercises)[: len(RELEASED[name])] == list(RELEASED[name]), (
        "released exercises keep their names and numbers: list a new one last"
    )
    for exercise, steps in RELEASED[name].items():
        assert [step.name for step in exercises[exercise].steps] == list(steps)
        for step, listed in steps.items():
            for answer, mistake in [(listed["right"], None), *listed["wrong"]]:
                given = answer
                if listed["kind"] == "function":
                    source = "\n".join([listed["setup"], listed["right"], answer])
                    given = Function("", "", answer=source, inputs="").reference
                mark = check(exercise, **{step: given}).steps[step]
                assert mark.status == ("wrong" if mistake else "right"), (step, answer)
                assert not mistake or (mark.mistake, mark.message) == describe(mistake)


def test_loading_the_exercises_needs_neither_scipy_nor_matplotlib():
    code = (
        "import sys; sys.modules.update(scipy=None, matplotlib=None);"
        "from mas713.workbook import *;"
        "from mas713.workbook.library import sheets; list(sheets());"
        "assert practice('mle', 1).seed"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@every_sheet
@pytest.mark.parametrize("edition", EDITIONS)
def test_the_notebook_has_not_drifted_from_its_source(sheet, edition):
    expected = [cell.source for cell in EDITIONS[edition](sheet)]
    found = [cell.source for cell in stored(edition, sheet).cells]
    assert found == expected, (
        f"this notebook is generated from mas713/workbook/sheets/{sheet.name}/. "
        f"Edit the exercise there, then run: python -m tools.workbook {sheet.name}"
    )


@every_sheet
def test_the_solution_notebook_passes_its_checks(sheet):
    lines = "\n".join(verdicts(stored("solutions", sheet))).splitlines()
    steps = [step for exercise in sheet.exercises for step in exercise.steps]
    assert len(lines) == sum(not isinstance(step, SelfCheck) for step in steps)
    assert all(HEADINGS["right"] in line for line in lines)


@every_sheet
def test_no_solution_shows_in_the_student_notebook(sheet):
    notebook = stored("workbook", sheet)
    assert verdicts(notebook) == [HEADINGS["blank"]] * len(sheet.exercises)
    outputs = [o.get("data", {}) for c in code_cells(notebook) for o in c.outputs]
    texts = [c.source for c in notebook.cells] + [
        t for o in outputs for t in o.values()
    ]
    shown = " ".join(" ".join(texts).split())
    for exercise in sheet.exercises:
        for paragraph in re.split(r"\n\s*\n", exercise.solution):
            words = " ".join(paragraph.split())
            assert len(words) < 80 or words not in shown
        for step in exercise.steps:
            if isinstance(step, Formula):
                assert f"={json.dumps(step.answer)}" not in shown
            elif isinstance(step, Function):
                assert " ".join(step.source().split()) not in shown
