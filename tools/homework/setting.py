"""Draw a paper for each student who has none, and store its keys."""

import hmac
import os
import secrets
import shutil
import sys
import unicodedata
from collections import Counter
from itertools import count
from pathlib import Path

from mas713.workbook import document
from mas713.workbook.exercise import Exercise, Sheet
from mas713.workbook.library import SHEETS, find, load
from mas713.workbook.template import SETTINGS
from tools.homework import pages
from tools.homework.folder import Folder, Json, digest, read, save, write
from tools.homework.questions import block, questions_of, version_of
from tools.homework.roster import Roster, read_roster, squashed
from tools.homework.sections import section_of
from tools.homework.tables import loosely

DRAWS = 8  # in search of numbers that nobody else has


def set_homework(
    sheet: str, roster: Path, path: Path, id_column: str | None = None
) -> list[str]:
    folder = Folder(path)
    if folder.keys.exists():
        homework = read(folder.keys)
        notes = _compare(homework, sheet, folder)
        listed = read_roster(roster, id_column or homework["id_column"])
    else:
        listed, notes = read_roster(roster, id_column), []
        homework = _begin(load(sheet), listed, folder)
    new = _enrol(homework, listed)
    if new:
        _draw(homework, new, folder)
    write(folder.keys, homework)  # First, so that no paper is ever without its keys.
    for student in homework["students"]:
        paper = folder.papers / f"{student['file']}.html"
        if not paper.exists():
            save(paper, pages.paper(homework, student, questions_of(homework, student)))

    total = len(homework["students"])
    if absent := total - len(listed.students):
        notes.append(f"Papers kept for students who aren't in {roster}: {absent}.")
    return [
        f"{homework['title']}: {total} papers, {len(new)} of them new. "
        f"IDs are from the column {listed.id_column!r}.",
        *(f"  New: {s['file']}.html" for s in new if len(new) < total),
        *listed.notes,
        *notes,
        *(_variety(homework, k) for k in range(len(homework["questions"]))),
        f"Send each student their own file from {folder.papers}.",
        f"Back up {folder.secret}, and show it to nobody.",
    ]


def _begin(sheet: Sheet, roster: Roster, folder: Folder) -> Json:
    if folder.sent.exists() or folder.marks.exists():
        raise ValueError(
            f"{folder.path} holds papers or marks, but {folder.keys} is missing. "
            "Restore it, or choose a new folder."
        )
    if not (folder.path.exists() and any(folder.path.iterdir())):
        save(folder.path / ".gitignore", "*\n")  # The book's repository may be public.
    save(folder.secret / ".gitignore", "*\n")
    return {
        "homework": secrets.token_hex(8),
        "secret": secrets.token_hex(32),
        "sheet": sheet.name,
        "edition": _edition(sheet),
        "title": sheet.title,
        "introduction": block(sheet.introduction),
        "imports": sheet.imports,
        "questions": [
            {
                "title": exercise.title,
                "source": _keep(exercise, folder.exercises / str(number), folder),
                "is_public": exercise.path.is_relative_to(SHEETS),
                "section": section_of(exercise.section),
                "versions": [],
            }
            for number, exercise in enumerate(sheet.exercises, start=1)
        ],
        "id_column": roster.id_column,
        "name_columns": roster.name_columns,
        "columns": [],
        "students": [],
    }


def _sources(exercise: Exercise) -> list[Path]:
    shared = document.read(exercise.path).settings(*SETTINGS).get("data")
    others = [(exercise.path.parent / shared.text).resolve()] if shared else []
    return [exercise.path, *others]


def _keep(exercise: Exercise, target: Path, folder: Folder) -> str:
    """Copy the exercise's files: a late student's paper is drawn from the same."""
    sources = _sources(exercise)
    root = os.path.commonpath([source.parent for source in sources])
    copies = [target / source.relative_to(root) for source in sources]
    for source, copy in zip(sources, copies, strict=True):
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, copy)
    return copies[0].relative_to(folder.exercises).as_posix()


def _edition(sheet: Sheet) -> str:
    files = [path.read_text("utf-8") for e in sheet.exercises for path in _sources(e)]
    return digest(sheet.title, sheet.introduction, files)


def _compare(homework: Json, sheet: str, folder: Folder) -> list[str]:
    if Path(sheet).stem != homework["sheet"]:
        raise ValueError(
            f"{folder.path} holds the homework {homework['sheet']!r}. "
            f"Choose a new folder for {sheet}."
        )
    try:
        if _edition(load(sheet)) == homework["edition"]:
            return []
    except ValueError:
        pass
    return [
        f"{sheet}, or an exercise in it, has changed or gone since it was set. Every "
        "paper and key stays as it was then. To set it as it is now, use a new folder."
    ]


def _enrol(homework: Json, roster: Roster) -> list[Json]:
    """Bring the stored roster up to date, and return the students who are new."""
    known = {student["id"]: student for student in homework["students"]}
    listed = {student["id"] for student in roster.students}
    absent = {loosely(id_): id_ for id_ in known if id_ not in listed}
    files = {squashed(student["file"]) for student in known.values()}
    spelt = {column.casefold(): column for column in homework["columns"]}
    columns = {
        c: spelt.get(c.casefold(), c) for c in roster.columns if c not in spelt.values()
    }
    new = []
    for student in roster.students:
        row = {columns.get(c, c): cell for c, cell in student["row"].items()}
        student["row"] = {homework["id_column"]: student["id"]} | row
        if old := known.get(student["id"]):
            old["row"] |= student["row"]
            old["name"] = student["name"] or old["name"]
            continue
        if similar := absent.get(loosely(student["id"])):
            raise ValueError(
                f"The roster has {student['id']!r}, and a paper was issued to "
                f"{similar!r}. Has a spreadsheet changed the IDs? Restore them, or if "
                "these are two students, list both."
            )
        stem = _file_name(homework["sheet"], student["id"], student["name"])
        names = (stem if k == 1 else f"{stem}-{k}" for k in count(1))
        file = next(name for name in names if squashed(name) not in files)
        files.add(squashed(file))
        code = _signed(homework, "paper", student["id"]).hex()[:16]
        new.append(student | {"file": file, "paper": code, "versions": []})
    homework["columns"] = [*dict.fromkeys([*homework["columns"], *columns.values()])]
    homework["students"] += new
    return new


def _file_name(*pieces: str) -> str:
    """Letters of any script, digits and dashes, short enough for any disk."""

    def safe(piece: str) -> str:
        kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in piece)
        return "-".join("".join(kept).split()).encode()[:48].decode(errors="ignore")

    return "_".join(filter(None, map(safe, dict.fromkeys(pieces))))


def _signed(homework: Json, *purpose: object) -> bytes:
    return hmac.digest(homework["secret"].encode(), repr(purpose).encode(), "sha256")


def _draw(homework: Json, students: list[Json], folder: Folder) -> None:
    for number, question in enumerate(homework["questions"], start=1):
        exercise = find(folder.exercises / question["source"])
        versions, failures = question["versions"], 0
        places = {digest(version): k for k, version in enumerate(versions)}
        taken = set(map(_answers, versions))
        for done, student in enumerate(students, start=1):
            for attempt in range(DRAWS if failures < 3 else 1):  # Few may be left.
                seed = _signed(homework, "seed", student["id"], number, attempt)
                version = version_of(exercise.variant(int.from_bytes(seed)), number)
                if _answers(version) not in taken:
                    failures = 0
                    break
            else:
                failures += 1
            taken.add(_answers(version))
            place = places.setdefault(digest(version), len(versions))
            versions += [version] * (place == len(versions))
            student["versions"].append(place)
            _progress(f"Drawing question {number}", done, len(students))


def _progress(task: str, done: int, total: int) -> None:
    if total >= 20 and (done == total or sys.stderr.isatty()):
        end = "\n" if done == total else "\r"
        print(f"{task}: {done} of {total}", end=end, file=sys.stderr, flush=True)


def _answers(version: Json) -> tuple[str, ...]:
    return tuple(part["answer"] for part in version["parts"])


def _variety(homework: Json, index: int) -> str:
    """How far one student's answers to a question would serve another."""
    question, students = homework["questions"][index], homework["students"]
    versions = [question["versions"][s["versions"][index]] for s in students]
    sharing = Counter(map(_answers, versions))
    parts = versions[0]["parts"]
    answers = zip(parts, zip(*sharing, strict=True), strict=True)
    fixed = sum(part["marks"] for part, given in answers if len(set(given)) == 1)
    if len(students) == 1:
        facts = []
    elif len(sharing) == 1:
        facts = ["NO VARIANTS: everyone has the same answers."]
        facts += ["Its solution is in the book."] * question["is_public"]
    else:
        facts = [
            "Everyone has their own numbers."
            if len(sharing) == len(students)
            else f"SMALL POOL: {len(sharing)} sets of answers, and up to "
            f"{max(sharing.values())} students share one."
        ]
        marks = sum(part["marks"] for part in parts)
        facts += [f"{fixed} of {marks} marks are for answers that don't vary."] * (
            fixed > 0
        )
    facts += ["It needs Python."] * bool(versions[0]["setup"])
    facts += ["Its picture is LEFT OUT of the papers."] * ("<img" in str(versions[0]))
    return " ".join([f"  Question {index + 1} ({question['title']}).", *facts])
