"""What nbval can't see: missing outputs, and the numbers in the text."""

import re
from dataclasses import replace

import pytest

from tools.notebooks import CHAPTERS, WORKBOOK, code_cells, notebook_paths, read
from tools.prose import sections, unsupported_numbers

# The workbook's own copies may hold a student's answers.
NOTEBOOKS = [path for path in notebook_paths() if not path.is_relative_to(WORKBOOK)]
CHAPTER_NOTEBOOKS = [path for path in NOTEBOOKS if path.parent.name != "solutions"]


def name(path):
    return path.relative_to(CHAPTERS).with_suffix("").as_posix()


def has_stored_outputs(notebook):
    cells = code_cells(notebook)
    counts = [cell.execution_count for cell in cells]
    ran_in_order = counts == list(range(1, len(cells) + 1))
    return not cells or (ran_in_order and any(cell.outputs for cell in cells))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=name)
def test_outputs_are_stored(path):
    assert has_stored_outputs(read(path)), f"run python -m tools.refresh {path}"


@pytest.mark.parametrize("stripped", [{"outputs": []}, {"execution_count": None}])
def test_a_stripped_notebook_is_noticed(stripped):
    notebook = read(CHAPTERS / "welcome.ipynb")
    for cell in code_cells(notebook):
        cell.update(stripped)
    assert not has_stored_outputs(notebook)


@pytest.mark.parametrize("path", CHAPTER_NOTEBOOKS, ids=name)
def test_quoted_numbers_are_printed_or_asserted(path):
    unsupported = unsupported_numbers(read(path))
    advice = "see 'Numbers in the text' in docs/writing.md:\n"
    assert not unsupported, advice + "\n".join(unsupported)


def test_a_slip_in_the_last_digit_is_caught():
    slips = [
        (section, replace(number, value=number.value + step * number.rounding))
        for path in CHAPTER_NOTEBOOKS
        for section in sections(read(path))
        for number, _ in section.quotes()
        for step in (-2, 2)
    ]
    caught = sum(slip.needs_support() and not at.supports(slip) for at, slip in slips)
    assert len(slips) > 200 and caught >= 0.95 * len(slips)


@pytest.mark.parametrize("path", CHAPTER_NOTEBOOKS, ids=name)
def test_the_text_asks_for_no_mouse(path):
    """It is also read on paper, and on a phone."""
    text = "\n".join(cell.source for cell in read(path).cells)
    assert not re.findall(r".*\b(?:drag|click|hover)\b.*", text, re.IGNORECASE)
