import json
import re
import shutil

import pytest

from mas713.workbook.library import find, sheets
from mas713.workbook.steps import Choice
from tools.homework.__main__ import main
from tools.homework.questions import version_of
from tools.homework.sections import section_of


def papers(course):
    return {path.name: path.read_bytes() for path in course.folder.papers.iterdir()}


def test_a_paper_gives_nothing_away(course):
    keys = json.loads(course.folder.keys.read_text())
    page = re.sub(r'atob\(".*"\)', "", course.paper("0042").read_text("utf-8"))
    median = course.right("0042")["1/1"][:5]
    hidden = [
        "SECRET",
        "1/mean_x",
        "log(2)",
        "rate-for-mean",
        "data-marking",
        "np.mean",
    ]
    for text in [*hidden, median, keys["secret"], "0107", "lognormal-code"]:
        assert text not in page, text
    assert "Prove that the sum is sufficient" in page


def test_the_order_of_options_does_not_depend_on_which_is_right():
    first = Choice("a", "", answer="$x$", wrong={"$X$": "No."})
    second = Choice("a", "", answer="$X$", wrong={"$x$": "No."})
    assert first.options == second.options


def test_names_are_safe_in_file_names(course):
    assert sorted(papers(course)) == [
        "week-1_0042_Zoë-Müller.html",
        "week-1_0107_李明.html",
        "week-1_0108_SUM-1-script-alert-1-script-x.html",
    ]


def test_numbers_differ_between_students_and_between_homeworks(course):
    def means():
        return [course.mean(id_) for id_ in ("0042", "0107", "0108")]

    before = means()
    shutil.rmtree(course.folder.path)
    report = course.set()
    assert len(set(before)) == 3
    assert means() != before
    assert re.search("Question 1 .* own numbers. 8 of 10 marks .* don't vary", report)
    assert re.search("Question 2 .* NO VARIANTS.* solution is in the book", report)


def test_a_small_pool_is_reported(course):
    shutil.rmtree(course.folder.path)
    data = course.sheet.with_name("_waits.md")
    drawn = "np.array([10, 20, 30, pick([41, 51])])"
    data.write_text(data.read_text().replace("rng.integers(10, 999, size=4)", drawn))
    course.roster.write_text("ID\n" + "\n".join("123456"))
    assert "SMALL POOL: 2 sets of answers" in course.set()


def test_a_late_student_gets_the_homework_as_it_was_set(course):
    before = papers(course)
    course.paper("0107").unlink()
    shutil.rmtree(course.sheet.parent)
    course.roster.write_text("student id,Name\n0001,Late Comer\n")
    report = course.set()
    assert "4 papers, 1 of them new" in report
    assert "has changed or gone" in report
    assert before.items() < papers(course).items()
    course.hand_in("0001", course.right("0001"))
    course.mark()
    assert course.rows()["0001"]["total"] == "6"


def test_setting_again_refuses_what_would_spoil_the_homework(course):
    before = papers(course)
    roster, folder = str(course.roster), str(course.folder.path)
    with pytest.raises(SystemExit, match="holds the homework 'week-1'"):
        main(["set", "06-moments", roster, folder])
    course.roster.write_text("Student ID,Name\n42,Zoe\n")
    with pytest.raises(ValueError, match="'42', and a paper was issued to '0042'"):
        course.set()
    course.folder.keys.unlink()
    with pytest.raises(ValueError, match=r"keys\.json is missing"):
        course.set()
    assert papers(course) == before


def test_a_section_has_its_title_and_its_address_in_the_site():
    assert section_of(find("geometric-mle").section) == {
        "title": "Chapter 2, “The log-likelihood and the score”",
        "href": "chapters/02-maximum-likelihood.html#the-log-likelihood-and-the-score",
    }


def test_every_exercise_of_the_book_can_be_set():
    for exercise in (e for sheet in sheets() for e in sheet.exercises):
        stored = json.dumps(version_of(exercise, 1), allow_nan=False)
        assert ".ipynb" not in stored, exercise.name
        assert "#" in section_of(exercise.section)["href"], exercise.name
