"""A small class, whose right answers are worked out from what their papers show."""

import csv
import json
import math
import re
import shutil
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest

from tools.homework.folder import Folder
from tools.homework.marking import mark_homework
from tools.homework.setting import set_homework

FIXTURES = Path(__file__).with_name("fixtures")
ROSTER = """Student ID,Name,Grade
0042,Zoë Müller,
0107,李明,
0108,"=SUM(1)<script>alert(1)</script>/../x",
"""


class Course:
    def __init__(self, root):
        self.sheet, self.roster = root / "sheet/week-1.md", root / "roster.csv"
        self.folder, self.handins = Folder(root / "week-1"), root / "handins"

    def set(self):
        return "\n".join(set_homework(str(self.sheet), self.roster, self.folder.path))

    def mark(self, **options):
        return "\n".join(mark_homework(self.folder.path, self.handins, **options))

    def paper(self, id_):
        (paper,) = self.folder.papers.glob(f"*_{id_}_*")
        return paper

    def feedback(self, id_):
        (page,) = self.folder.feedback.glob(f"*_{id_}_*")
        return page.read_text("utf-8")

    def mean(self, id_):
        waits = re.search("Waits of (.*) seconds", self.paper(id_).read_text("utf-8"))
        return sum(map(int, waits[1].split(","))) / 4

    def right(self, id_):
        median = f"{self.mean(id_) * math.log(2):.7g}"
        return {"1/1": median, "1/2": "n/sum_x", "1/3": "b"}

    def hand_in(self, id_, answers, at=1, path="{}", **changes):
        text = self.paper(id_).read_text("utf-8")
        store = json.loads(re.search("wb.store = (.*);", text)[1])
        entries = {f"answer/{k}": {"at": at, "text": v} for k, v in answers.items()}
        whole = {"format": store["format"], "version": 1, "entries": entries}
        file = self.handins / path.format(store["file"])
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(whole | store["header"] | changes))
        return file

    def rows(self, delimiter=","):
        with self.folder.marks.open(encoding="utf-8-sig", newline="") as file:
            rows = csv.DictReader(file, delimiter=delimiter)
            return {row["Student ID"]: row for row in rows}

    def save(self, rows, encoding="utf-8", delimiter=","):
        """As a spreadsheet would: sorted, and without leading zeros."""
        rows = [r | {"Student ID": r["Student ID"].lstrip("0")} for r in rows.values()]
        columns = dict.fromkeys(column for row in rows for column in row)
        options = {"encoding": encoding, "errors": "replace", "newline": ""}
        with self.folder.marks.open("w", **options) as file:
            writer = csv.DictWriter(file, columns, delimiter=delimiter)
            writer.writeheader()
            writer.writerows(reversed(rows))

    def type(self, id_, column, value):
        rows = self.rows()
        rows[id_][column] = value
        self.save(rows)


@pytest.fixture(scope="session")
def issued(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    course = Course(root)
    shutil.copytree(FIXTURES / "sheet", course.sheet.parent)
    course.roster.write_text(ROSTER, "utf-8")
    course.handins.mkdir()
    random = Random(1)
    with patch("secrets.token_hex", lambda size: random.randbytes(size).hex()):
        course.set()
    return root


@pytest.fixture
def course(issued, tmp_path):
    return Course(shutil.copytree(issued, tmp_path / "course"))


@pytest.fixture
def first_version(tmp_path):
    return Course(shutil.copytree(FIXTURES / "homework-1", tmp_path / "course"))
