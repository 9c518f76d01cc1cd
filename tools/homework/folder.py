"""Where a homework's files are, and how its two stored files are read and written."""

import hashlib
import json
from pathlib import Path
from typing import Any

from mas713.workbook.record import write_whole

VERSION = 1
Json = dict[str, Any]


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.sent = path / "send-to-each-student"
        self.papers = self.sent / "papers"
        self.feedback = self.sent / "feedback"
        self.secret = path / "keep-secret"
        self.keys = self.secret / "keys.json"
        self.exercises = self.secret / "exercises"
        self.marked = self.secret / "marked.json"
        self.earlier_marks = self.secret / "earlier-marks"
        self.to_mark = self.secret / "to-mark.html"
        self.marks = path / "marks.csv"
        self.chart = path / "class-mistakes.html"


def read(path: Path) -> Json:
    try:
        stored = json.loads(path.read_bytes())
    except ValueError:
        stored = None
    if not isinstance(stored, dict) or stored.get("format") != _format(path):
        raise ValueError(f"{path} is damaged. Restore it from a copy.")
    if stored.get("version") != VERSION:
        raise ValueError(f"{path} comes from a later edition. Update the book.")
    return stored


def write(path: Path, content: Json) -> None:
    whole = {"format": _format(path), "version": VERSION, **content}
    save(path, json.dumps(whole))


def _format(path: Path) -> str:
    return f"mas713-homework-{path.stem}"


def save(path: Path, text: str) -> None:
    """A student's text may hold half of a character, which can't be encoded."""
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, text.encode(errors="replace"))


def digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:16]
