"""The teaching page's plans, against the chapters and the exercises."""

import pytest

from mas713.workbook.library import find
from tools.teaching import outline
from tools.teaching.page import PAGE, plans, render, sections

PLANS = plans()


def taught(parts):
    rows = (row for part in parts for rows in part["classes"] for row in rows)
    return [section for row in rows for section in sections(row)]


def test_the_page_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == render(), "run python -m tools.teaching"


@pytest.mark.parametrize(
    ("plan", "minutes"), [("two_lectures", 170), ("four_weeks", 90)]
)
def test_each_class_fills_its_slot(plan, minutes):
    classes = [rows for part in PLANS[plan] for rows in part["classes"]]
    assert {sum(row[0] for row in rows) for rows in classes} == {minutes}


@pytest.mark.parametrize("plan", PLANS)
def test_a_plan_has_each_core_section_once_and_the_chapters_in_order(plan):
    planned = taught(PLANS[plan])
    every = (section for chapter in outline.chapters() for section in chapter.sections)
    core = set(filter(outline.is_core, every))
    assert {section.chapter for section in core} == set(range(1, 13))
    assert core <= set(planned)
    assert len(set(planned)) == len(planned)
    assert [s.chapter for s in planned] == sorted(s.chapter for s in planned)


@pytest.mark.parametrize("plan", PLANS)
def test_homework_is_on_what_was_just_taught(plan):
    for part in PLANS[plan]:
        for name in part["homework"]:
            page, _, anchor = find(name).section.partition("#")
            assert outline.find_section(int(page[:2]), anchor) in taught([part]), name


def test_what_a_chapter_builds_on():
    moments = outline.chapters()[5]
    assert 5 in moments.builds_on
    assert 7 not in moments.builds_on  # It points ahead to that one.
    # Chapter 8 takes the limit law of a moment estimator from here.
    assert 8 in outline.used_in(outline.find_section(6, "large-samples"))
