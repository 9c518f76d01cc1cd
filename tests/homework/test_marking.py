import json
import math
import re
import shutil
import subprocess
import sys
import time
from contextlib import closing

import pytest

from mas713.workbook.mistakes import MISTAKES
from tools.homework import marker
from tools.homework.sections import TREATED_IN, section_of

MEDIAN, RATE, PROOF = "Q1.1 median /2", "Q1.2 rate /3", "Q1.4 proof /4"
PROVED = {"1/4": "Factorise."}


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    monkeypatch.setattr(marker, "SECONDS", 600)


def test_marks_feedback_and_chart(course):
    shutil.rmtree(course.sheet.parent)
    course.hand_in("0042", course.right("0042"), path="a/b/Zoë Müller_77_file/{}")
    for id_ in ("0107", "0108"):
        course.hand_in(id_, {"1/1": str(course.mean(id_)), "1/2": "xbar", "1/3": "b"})
    course.mark(book="https://example.org/book/")
    rows = course.rows()
    assert [(r["total"], r["out of"], r["status"]) for r in rows.values()] == [
        ("6", "15", "marked"),
        ("1", "15", "marked"),
        ("1", "15", "marked"),
    ]
    assert list(rows["0107"].values())[:3] == ["0107", "李明", ""]
    assert rows["0108"]["Name"].startswith("'=SUM")
    assert "6 out of 15" in course.feedback("0042")
    assert "mixes up the rate and the mean" in course.feedback("0108")
    assert "<script>alert" not in course.feedback("0108")
    chart = course.folder.chart.read_text("utf-8")
    # The two students' own mistake is one, though its words quote their numbers.
    assert re.findall(r"</div>\n<b>(\d)</b>", chart) == ["2", "2"]
    assert "book/chapters/11-profile-likelihood.html#invariance" in chart
    assert "李明" not in chart


def test_what_the_marker_would_ask_about_goes_to_the_lecturer(course, tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w') # </pre><img> \ud800"
    close = str(course.mean("0042") * math.log(2) * 1.0049)
    course.hand_in("0042", {"1/1": close, "1/2": "1/2n", "1/3": "z", "2/1": code})
    course.hand_in("0107", {"1/1": "9" * 400_000, "1/2": code} | PROVED)
    course.hand_in("0108", {"1/1": "9^9^9^9^9", "1/2": "(" * 400})
    assert "Answers for you to mark: 9" in course.mark()
    for row in course.rows().values():
        assert (row["total"], row[MEDIAN], row[RATE]) == ("", "?", "?")
    page = course.folder.to_mark.read_text("utf-8")
    assert "&lt;/pre&gt;&lt;img&gt;" in page
    assert "Factorise." in page
    assert not (tmp_path / "ran").exists()


def test_a_worker_that_never_returns_is_replaced():
    with closing(marker.Worker()) as worker:
        with pytest.raises(TimeoutError):
            worker.call(0.01, time.sleep, 3600)
        assert worker.call(600, abs, -3) == 3


def test_a_hand_in_that_is_cut_off_leaves_the_rest_marked(course, monkeypatch):
    call, stalls = marker.Worker.call, []

    def stall(self, seconds, function, key, text):
        if text != "stall":
            return call(self, seconds, function, key, text)
        stalls.append(text)
        raise TimeoutError

    monkeypatch.setattr(marker.Worker, "call", stall)
    course.hand_in("0042", {"1/1": "stall", "1/2": "stall"})
    course.hand_in("0107", course.right("0107"))
    course.mark()
    rows = course.rows()
    assert (rows["0042"]["status"], rows["0107"]["total"]) == ("2 to mark", "6")
    assert len(stalls) == 1


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"homework": "another"}, "is for another homework"),
        ({"id": "0107"}, "doesn't go with its paper"),
        ({"paper": []}, "doesn't go with its paper"),
        ({"version": 2}, "another edition"),
        ({"entries": {"answer/1/1": {"at": 1, "text": 3}}}, "damaged"),
        ({"entries": {}}, "holds no answers"),
        ({"title": "x" * 600_000}, "too large"),
    ],
)
def test_a_bad_hand_in_is_listed_and_not_scored(course, changes, cause):
    course.hand_in("0042", PROVED, **changes)
    (course.handins / "deep.json").write_text("[" * 100_000)
    shutil.copy(course.paper("0108"), course.handins)
    report, rows = course.mark(), course.rows()
    assert re.search(f"0042 Zoë Müller: not marked; .*{cause}", report)
    assert "unreadable: deep.json" in report
    assert "such as the paper" in rows["0108"]["status"]
    assert rows["0107"]["status"] == "missing"
    assert {(r["total"], r["so far"], r[MEDIAN]) for r in rows.values()} == {("",) * 3}


def test_doubled_renamed_and_misfiled_hand_ins_are_listed(course):
    course.hand_in("0042", {"1/4": "Later."}, at=9, path="a/{}")
    course.hand_in("0042", {"1/4": "Earlier."}, at=5, path="b/{}")
    course.hand_in(
        "0042", {"1/4": "Copied."}, at=20, path="李明_5/week 1 0042 Zoe Muller"
    )
    course.hand_in("0108", PROVED, path="final.txt")
    course.mark()
    rows, page = course.rows(), course.folder.to_mark.read_text("utf-8")
    assert re.search(
        "doubled: a/.* was marked, and b/.*DIFFERS", rows["0042"]["status"]
    )
    assert re.search("not marked . wrong student: .* 0042's", rows["0107"]["status"])
    assert rows["0108"]["status"] == "1 to mark | renamed: final.txt"
    assert [word in page for word in ("Later.", "Earlier.", "Copied.")] == [1, 0, 0]


@pytest.mark.parametrize(
    ("encoding", "delimiter", "mark"), [("cp1252", ";", "2,5"), ("utf-8", ",", "2.5")]
)
def test_the_lecturers_marks_survive_a_spreadsheet(course, encoding, delimiter, mark):
    course.hand_in("0042", PROVED)
    course.mark()
    rows = course.rows()
    rows["0042"] |= {PROOF: mark, RATE: "1", "comment": "- Très <b>", "Grade": "A"}
    rows["0107"] |= {"total": "7", "mine": "on paper"}
    rows[""] = {"Student ID": "", "Name": "Mean", "total": "5"}
    course.save(rows, encoding, delimiter)
    for _ in range(2):
        course.mark()
        rows = course.rows(delimiter)
        assert rows["0042"]["total"] == mark.replace("2", "3")
        assert (rows["0042"]["Grade"], rows["0042"]["comment"]) == ("A", "'- Très <b>")
        kept = [rows["0107"][column] for column in ("Name", "total", "mine")]
        assert kept == ["李明", "7", "on paper"]
        assert rows[""]["total"] == "5"
        assert ">- Très &lt;b&gt;" in course.feedback("0042")
    course.folder.marks.unlink()
    course.mark()
    assert course.rows()["0042"]["total"] == "3.5"


def test_a_mark_is_in_doubt_once_its_answer_has_changed(course):
    def marked():
        course.mark()
        return [course.rows()["0042"][column] for column in (PROOF, "total")]

    course.hand_in("0042", PROVED)
    assert marked() == ["?", ""]
    course.type("0042", PROOF, "3")
    stale = course.folder.marks.read_bytes()
    course.hand_in("0042", {"1/4": "Another proof."})
    assert marked() == marked() == ["3?", ""]
    assert "changed since you marked it" in course.rows()["0042"]["status"]
    course.folder.marks.write_bytes(stale)  # The spreadsheet was still open.
    assert marked() == ["3?", ""]
    course.type("0042", PROOF, "3")
    assert marked() == ["3", "3"]
    course.type("0042", "total", "2")
    assert marked() == ["3", "2"]
    course.type("0042", PROOF, "4")
    assert marked() == ["4", "2?"]
    course.type("0042", "total", "")
    assert marked() == ["4", "4"]
    course.type("0042", PROOF, "")
    assert marked() == ["?", ""]


@pytest.mark.parametrize(
    ("column", "typed", "cause"),
    [
        (PROOF, "5", "from 0 to 4"),
        (PROOF, "01-Feb", "not '01-Feb'"),
        (PROOF, "-1", "not '-1'"),
        ("row code", "", "not this student's"),
        ("Student ID", "0107", "not this student's"),
    ],
)
def test_a_slip_in_the_marks_changes_nothing(course, column, typed, cause):
    course.mark()
    course.type("0042", column, typed)
    before = course.folder.marks.read_bytes()
    with pytest.raises(ValueError, match=f"line 4: .*{cause}"):
        course.mark()
    assert course.folder.marks.read_bytes() == before


def test_marking_only_the_late_files_keeps_the_rest(course, monkeypatch):
    course.hand_in("0042", course.right("0042"))
    course.mark()
    shutil.rmtree(course.handins)
    course.hand_in("0107", PROVED)
    monkeypatch.delattr(marker.Worker, "call")  # No later marker is asked again.
    assert "Kept from earlier runs" in course.mark()
    assert [row["so far"] for row in course.rows().values()] == ["6", "0", ""]


def test_going_back_to_the_first_folder_keeps_the_later_hand_in(course):
    first, late = course.handins, course.handins.with_name("late")
    course.hand_in("0042", {"1/3": "a"}, at=1)
    course.mark()
    course.handins = late
    later = course.hand_in("0042", course.right("0042"), at=2)
    for _ in range(2):  # The last run is the one whose marks are uploaded.
        assert "replaced" in course.mark()
    course.handins = first
    assert "doubled" in course.mark()
    assert course.rows()["0042"]["total"] == "6"
    later.unlink()
    course.mark()
    assert course.rows()["0042"]["total"] == "0"


def test_an_unreadable_hand_in_is_not_missing_once_the_late_ones_are_marked(course):
    first, scan = course.handins, course.handins / "0107.pdf"
    scan.write_text("%PDF")
    course.mark()
    course.handins = first.with_name("late")
    course.hand_in("0108", PROVED)
    for _ in range(2):
        course.mark()
        assert re.match(r"not marked \| unreadable", course.rows()["0107"]["status"])
    scan.unlink()
    course.handins = first
    course.mark()
    assert course.rows()["0107"]["status"] == "missing"


def test_a_named_mistake_is_linked_to_the_section_that_treats_it(course, monkeypatch):
    assert TREATED_IN.keys() <= MISTAKES.keys()
    assert all("#" in section_of(place)["href"] for place in TREATED_IN.values())
    monkeypatch.setitem(TREATED_IN, "rate-for-mean", "04-cramer-rao#the-bound")
    course.hand_in("0042", {"1/2": "xbar"})
    course.mark()
    assert "04-cramer-rao.html#the-bound" in course.folder.chart.read_text("utf-8")


def test_the_commands_start_without_the_sites_builders():
    code = "import sys, tools.homework.__main__; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"nbformat", "jupyter_book", "matplotlib"} & set(loaded)


def test_files_of_version_1_are_still_read(first_version):
    """The fixture is never regenerated. Its second hand-in is yet to be marked."""
    course = first_version
    course.set()
    course.mark()
    assert [row["total"] for row in course.rows().values()] == ["8.5", "4", ""]
    assert "Well argued." in course.feedback("0042")
    keys = json.loads(course.folder.keys.read_text())
    course.folder.keys.write_text(json.dumps(keys | {"version": 2}))
    with pytest.raises(ValueError, match="later edition"):
        course.mark()
