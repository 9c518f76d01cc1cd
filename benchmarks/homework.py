"""How long it takes to set and mark a whole sheet for a large class."""

import json
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.timing import readable, time_of
from tools.homework.folder import Folder, Json, read
from tools.homework.handins import FORMAT
from tools.homework.marking import mark_homework
from tools.homework.questions import parts_of
from tools.homework.setting import set_homework

SHEET, STUDENTS = "02-maximum-likelihood", 300


def rows() -> Iterator[list[str]]:
    with TemporaryDirectory() as scratch:
        roster, path, handins = (Path(scratch, n) for n in ("r.csv", "set", "handins"))
        roster.write_text("ID\n" + "".join(f"{k:05}\n" for k in range(STUDENTS)))
        setting = time_of(lambda: set_homework(SHEET, roster, path), 1)
        homework = read(Folder(path).keys)
        hand_in(homework, handins)
        marking = time_of(lambda: mark_homework(path, handins), 1)
        parts = len(parts_of(homework, homework["students"][0]))
        yield [str(STUDENTS), str(parts), readable(setting), readable(marking)]


def hand_in(homework: Json, folder: Path) -> None:
    """A third of the answers are listed mistakes. No two formulas are typed alike."""
    folder.mkdir()
    random = Random(0)
    for number, student in enumerate(homework["students"]):
        entries = {}
        for label, part in parts_of(homework, student).items():
            key, text = part["key"], "A proof, or some code."
            if key:
                wrong = key["wrong"] and random.random() < 1 / 3
                text = random.choice(key["wrong"])[0] if wrong else key["answer"]
                text = text if isinstance(text, str) else ", ".join(map(str, text))
            entry = {"at": 1, "text": text + " " * number}
            entries[f"answer/{label.replace('.', '/')}"] = entry
        whole = {"format": FORMAT, "version": 1, "homework": homework["homework"]}
        whole |= {"id": student["id"], "paper": student["paper"], "entries": entries}
        (folder / f"{student['file']}.json").write_text(json.dumps(whole))
