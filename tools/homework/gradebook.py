"""marks.csv, in which the lecturer types marks of their own.

A row ends in a code, under which `marked.json` keeps the row as it was written. A cell
that differs from that is the lecturer's, however the file has been sorted or saved.
"""

import re
from dataclasses import dataclass
from datetime import datetime

from tools.homework import tables
from tools.homework.folder import VERSION, Folder, Json, digest, save
from tools.homework.tables import Row, loosely

TOTAL, COMMENT, CODE = "total", "comment", "row code"
SUMMARY = [TOTAL, "out of", "so far", "status"]


@dataclass
class Result:
    """One student's. A mark is "2", "?" if it is wanted, or "2?" if it is in doubt."""

    student: Json
    verdicts: Json  # by label; none, if nothing was handed in
    marks: Row  # by label, and the total
    by_hand: set[str]
    comment: str
    notes: list[str]


class Gradebook:
    def __init__(self, homework: Json, parts: Json, marked: Json, folder: Folder):
        self._homework, self._marked, self._folder = homework, marked, folder
        self._most = {label: part["marks"] for label, part in parts.items()}
        self._headings = {
            label: f"Q{label} {part['name']} /{part['marks']}"
            for label, part in parts.items()
        }
        self._own = [*SUMMARY, *self._headings.values(), COMMENT, CODE]
        self._roster = {
            column: f"{column} (roster)" if column in self._own else column
            for column in homework["columns"]
        }
        self._columns, self._delimiter = [*self._roster.values(), *self._own], ","
        self._saved: dict[str, tuple[int, Row]] = {}
        self._added: list[Row] = []
        self._rows: list[Row] = []
        self.notes: list[str] = []
        if folder.marks.exists():
            self._read()

    def _read(self) -> None:
        path = self._folder.marks
        if not self._folder.marked.exists():
            raise ValueError(
                f"{path} can't be read without {self._folder.marked}. Restore that, "
                "or move the marks elsewhere to begin again."
            )
        table = tables.read(path, lambda cell: cell.strip() == CODE, repr(CODE))
        self._delimiter, self.notes = table.delimiter, table.notes
        self._columns += [c for c in table.columns if c not in self._columns]
        owners = {loosely(s["id"]): s["paper"] for s in self._homework["students"]}
        ids = {s["paper"]: loosely(s["id"]) for s in self._homework["students"]}
        for line, row in table.rows.items():
            id_ = loosely(row.get(self._roster[self._homework["id_column"]], ""))
            if not row[CODE] and id_ not in owners:  # such as a row of averages
                self._added.append(row)
                continue
            paper = self._marked["rows"].get(row[CODE], {}).get("paper")
            if not paper or (id_ in owners and id_ != ids[paper]):
                raise self._error(
                    line,
                    f"the {CODE} is not this student's. Restore it, or delete the row.",
                )
            if paper in self._saved:
                raise self._error(line, f"this repeats line {self._saved[paper][0]}.")
            self._saved[paper] = line, row

    def _error(self, line: int, cause: str) -> ValueError:
        return ValueError(
            f"{self._folder.marks}, line {line}: {cause} Nothing has been changed."
        )

    def enter(self, student: Json, verdicts: Json, notes: list[str]) -> Result:
        """Make a student's row from the marker's verdicts and the lecturer's marks."""
        line, saved = self._saved.get(student["paper"], (0, {}))
        code = saved.get(CODE) or self._marked["latest"].get(student["paper"])
        hand = self._by_hand(line, saved, self._marked["rows"][code]) if code else {}

        def settle(label: str, automatic: str, about: str) -> str:
            mark, given_for = hand.get(label, (automatic, about))
            return mark if given_for == about else f"{mark}?"

        marks, answers = {}, {}
        for label, most in self._most.items():
            verdict = verdicts.get(label, {})
            worth = {"right": str(most), "wrong": "0", "blank": "0", "referred": "?"}
            answers[label] = digest(verdict.get("text", "").strip())
            automatic = worth[verdict["status"]] if verdict else ""
            marks[label] = settle(label, automatic, answers[label])
        given = [float(mark) for mark in marks.values() if mark and "?" not in mark]
        so_far = f"{sum(given):g}" if given else ""
        total = so_far if len(given) == len(marks) else ""
        marks[TOTAL] = settle(TOTAL, total, digest(marks))

        state = {"paper": student["paper"], "marks": marks, "answers": answers}
        state["hand"] = hand
        code = f"v{VERSION}-{digest(state)}"
        self._marked["rows"][code] = state
        self._marked["latest"][student["paper"]] = code

        notes = notes + [
            f"changed since you marked it: {self._headings.get(label, label)}"
            for label in hand
            if marks[label].endswith("?")
        ]
        waiting = sum(mark == "?" for mark in marks.values())
        status = [f"{waiting} to mark"] * (waiting > 0) + notes
        numbers = {self._headings.get(k, k): mark for k, mark in marks.items()}
        point = "," if self._delimiter == ";" else "."
        self._rows.append(
            saved
            | self._roster_cells(student, saved)
            | {k: v.replace(".", point) for k, v in numbers.items()}
            | {"so far": so_far.replace(".", point), CODE: code}
            | {"out of": str(sum(self._most.values()))}
            | {"status": " | ".join(status) or "marked"}
        )
        comment = saved.get(COMMENT, "")
        return Result(student, verdicts, marks, set(hand), comment, notes)

    def _by_hand(self, line: int, saved: Row, before: Json) -> Json:
        """Each of the lecturer's marks, with a digest of what it was given for."""
        hand, marks = dict(before["hand"]), Row()
        for label, most in (self._most | {TOTAL: sum(self._most.values())}).items():
            heading, written = self._headings.get(label, label), before["marks"][label]
            typed = saved.get(heading, written)
            number = re.fullmatch(r"(\d+(?:[.,]\d*)?|[.,]\d+) *(\??)", typed)
            value = float(number[1].replace(",", ".")) if number else 0
            if value > most or (not number and typed not in ("", "?")):
                wanted = f"give a mark from 0 to {most} under {heading!r}"
                raise self._error(line, f"{wanted}, not {typed!r}.")
            cell = f"{value:g}{number[2]}" if number else typed
            if cell != written and not number:
                hand.pop(label, None)
            elif cell != written:
                about = before["answers"].get(label) or digest(marks)
                hand[label] = [f"{value:g}", "" if "?" in cell else about]
            marks[label] = cell
        return hand

    def _roster_cells(self, student: Json, saved: Row) -> Row:
        """A spreadsheet may spoil IDs and names. Other changes are the lecturer's."""
        fixed = [self._homework["id_column"], *self._homework["name_columns"]]
        cells = {}
        for column, heading in self._roster.items():
            listed, typed = student["row"].get(column, ""), saved.get(heading, "")
            is_spoilt = column in fixed or (
                listed and loosely(typed) == loosely(listed)
            )
            cells[heading] = typed if typed and not is_spoilt else listed
        return cells

    def write(self) -> None:
        path = self._folder.marks
        text = tables.text_of(self._columns, self._rows + self._added, self._delimiter)
        if path.exists() and (old := path.read_bytes()) != text.encode(
            errors="replace"
        ):
            self._folder.earlier_marks.mkdir(exist_ok=True)
            name = f"{datetime.now():%Y-%m-%d-%H%M%S-%f}.csv"
            (self._folder.earlier_marks / name).write_bytes(old)
        save(path, text)
