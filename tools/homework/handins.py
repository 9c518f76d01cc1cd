"""Find each student's answer file. What is in it is only ever text."""

import json
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path

from tools.homework.folder import VERSION, Folder, Json
from tools.homework.roster import IDS, matching, squashed

FORMAT = "mas713-answers"
LARGEST = 500_000
_CLUTTER = re.compile(r"\._.*|\.DS_Store|\.git(ignore)?|Thumbs\.db|desktop\.ini")


@dataclass
class Collected:
    """By the code of a student's paper."""

    handins: dict[str, Json] = field(default_factory=dict)
    notes: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    strays: list[str] = field(default_factory=list)  # about files that are nobody's


def collect(homework: Json, root: Path, folder: Folder) -> Collected:
    students = {student["paper"]: student for student in homework["students"]}
    signs = {code: _signs(student) for code, student in students.items()}
    found, copies = Collected(), defaultdict(list)
    for path in _files(root, folder):
        name = path.relative_to(root).as_posix()
        try:
            code, handin = _read(path, homework, students)
        except (ValueError, OSError) as error:
            note = f"unreadable: {name} {getattr(error, 'strerror', None) or error}"
            senders = _named_in(name, signs)
            for sender in senders:
                found.notes[sender].append(note)
            found.strays += [note] * (not senders)
            continue
        # The paper names the file after its owner. A platform adds who sent it.
        stem = students[code]["file"]
        senders = _named_in(name, signs, apart_from=stem)
        if senders and code not in senders:
            owner, sender = students[code]["id"], students[senders[0]]["id"]
            note = f"wrong student: {name} is filed under {sender} but is {owner}'s"
            for concerned in (code, *senders):
                found.notes[concerned].append(note)
        elif not any(text.strip() for text in handin["answers"].values()):
            found.notes[code].append(f"empty: {name} holds no answers")
        else:
            copies[code].append(handin | {"file": name, "path": str(path.resolve())})
            if squashed(stem) not in squashed(path.name):
                found.notes[code].append(f"renamed: {name}")
    for code, handins in copies.items():
        *others, latest = sorted(handins, key=lambda handin: handin["saved"])
        found.handins[code] = latest
        for other in others:
            same = other["answers"] == latest["answers"]
            found.notes[code].append(
                f"doubled: {latest['file']} was marked, and {other['file']} "
                + ("is the same" if same else "is earlier and DIFFERS")
            )
    return found


def remember(found: Collected, root: Path, marked: Json) -> None:
    """Add this run's hand-ins to those of earlier runs, perhaps on other folders."""
    for code, new in found.handins.items():
        old, notes = marked["handins"].get(code, new), found.notes[code]
        path = Path(old.get("path", root))
        is_elsewhere = path.is_file() and not path.is_relative_to(root)
        if is_elsewhere and old["saved"] > new["saved"]:
            notes.append(f"doubled: {path} was marked, and {new['file']} is earlier")
            continue
        if old.get("replaced") or old["answers"] != new["answers"]:
            new["replaced"] = True
            notes.append(f"replaced: {new['file']} differs from an earlier hand-in")
        marked["handins"][code] = new

    # Whoever handed in something that can't be marked must not become "missing".
    faults = marked.setdefault("faults", {})
    faults.pop(str(root), None)
    latest = {code: notes[:] for code, notes in found.notes.items()}
    for place, earlier in faults.items():
        for code in earlier.keys() - marked["handins"].keys():
            found.notes[code] += [f"{note} (in {place})" for note in earlier[code]]
    faults[str(root)] = latest


def _files(root: Path, folder: Folder) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise error

    if not root.is_dir():
        advice = " Unpack it first." * (root.suffix.lower() == ".zip")
        raise ValueError(f"{root} is not a folder.{advice}")
    own = [p.resolve() for p in vars(folder).values() if p != folder.path]
    for parent, folders, names in os.walk(root, onerror=refuse):
        here = Path(parent)
        folders[:] = sorted(f for f in folders if (here / f).resolve() not in own)
        for name in sorted(names):
            if not _CLUTTER.fullmatch(name) and here.resolve() / name not in own:
                yield here / name


def _read(path: Path, homework: Json, students: Json) -> tuple[str, Json]:
    if not path.is_file():
        raise ValueError("is not an ordinary file")
    with path.open("rb") as file:
        content = file.read(LARGEST + 1)
    if content.startswith(b"PK\x03\x04"):
        raise ValueError("is an archive or a document, not an answer file")
    if content[:15].lower() == b"<!doctype html>":
        raise ValueError("is a web page, such as the paper, not an answer file")
    if len(content) > LARGEST:
        raise ValueError(f"is over {LARGEST // 1000} kB, too large for an answer file")
    try:
        whole = json.loads(content)
    except (ValueError, RecursionError):
        raise ValueError("is not an answer file, or has been damaged") from None
    if not isinstance(whole, dict) or whole.get("format") != FORMAT:
        raise ValueError("is not an answer file")
    if whole.get("version") != VERSION:
        raise ValueError("comes from another edition of the book")
    if whole.get("homework") != homework["homework"]:
        raise ValueError("is for another homework")
    student = students.get(str(whole.get("paper")))
    if not student or whole.get("id") != student["id"]:
        raise ValueError("has an ID that doesn't go with its paper")
    entries = whole.get("entries")
    if not isinstance(entries, dict) or not all(map(_is_entry, entries.values())):
        raise ValueError("has been damaged")
    answers = {
        name.removeprefix("answer/").replace("/", "."): entry.get("text", "")
        for name, entry in entries.items()
        if name.startswith("answer/")
    }
    saved = max((entry["at"] for entry in entries.values()), default=0)
    return student["paper"], {"answers": answers, "saved": saved}


def _is_entry(entry: object) -> bool:
    return (
        isinstance(entry, dict)
        and isinstance(entry.get("at"), int)
        and isinstance(entry.get("text", ""), str)
    )


def _words(text: str) -> list[str]:
    return [
        word for piece in re.split(r"[-\s_,./@()]", text) if (word := squashed(piece))
    ]


def _signs(student: Json) -> set[str]:
    """How a platform may write this student in a path: an ID, or the name in turn."""
    row, words = student["row"], _words(student["name"])
    ids = [student["id"], *(row[column] for column in matching(list(row), *IDS))]
    names = ("".join(words[k:] + words[:k]) for k in range(len(words)))
    return {*(squashed(id_.partition("@")[0]) for id_ in ids), *names} - {""}


def _named_in(path: str, signs: dict[str, set[str]], apart_from: str = "") -> list[str]:
    """A short sign, such as 1, counts only as the whole name of a folder."""
    stem = " ".join(_words(apart_from))
    words = " ".join(_words(path)).replace(stem, "", 1).split()
    runs = {run for k in range(len(words)) for run in accumulate(words[k : k + 8])}
    said = {run for run in runs if len(run.encode()) > 3}
    said |= set(map(squashed, path.split("/")[:-1]))
    return [code for code, own in signs.items() if own & said]
