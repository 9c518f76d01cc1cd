"""Find the students in a class list."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from tools.homework import tables
from tools.homework.folder import Json

# Patterns for headings with their spaces and punctuation left out, the best first.
IDS = [
    "(student|matric|matriculation|candidate|registration)(id|no|number)|matric",
    "sisuserid|orgdefinedid|idnumber|sid",
    "(user)?id|identifier",
    "username|(sis)?login(id)?|netid",
    "(student)?email(address)?",
]
GIVEN, FAMILY = "(first|given|fore)names?", "(last|family|sur)name"
WHOLE = "(student|full)?name|student"


@dataclass(frozen=True)
class Roster:
    columns: list[str]
    id_column: str
    name_columns: list[str]
    students: list[Json]  # each with its id, name and row
    notes: list[str]


def squashed(text: str) -> str:
    """Only the letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text))).casefold()


def matching(columns: list[str], *patterns: str) -> list[str]:
    return [c for p in patterns for c in columns if re.fullmatch(p, squashed(c))]


def read_roster(path: Path, id_column: str | None = None) -> Roster:
    ids = [re.escape(squashed(id_column))] if id_column else IDS
    wanted = repr(id_column) if id_column else "'ID', 'Email' or 'Name'"
    advice = f"{wanted}. Name the column of IDs with --id"
    table = tables.read(
        path, lambda cell: bool(matching([cell], *ids, GIVEN, FAMILY, WHOLE)), advice
    )
    names = matching(table.columns, GIVEN)[:1] + matching(table.columns, FAMILY)[:1]
    if len(names) < 2:
        names = matching(table.columns, WHOLE)[:1] or names
    candidates = matching(table.columns, *ids)
    if not candidates and (id_column or len(names) != 1):
        raise ValueError(f"{path} has no column {advice}.")
    candidates = candidates or names
    rows = {
        line: row
        for line, row in table.rows.items()
        # Canvas puts rows about the assignments under the header.
        if {row[column] for column in candidates + names} - {"", "Points Possible"}
    }
    if not rows:
        raise ValueError(f"{path} lists no students.")
    full = (c for c in candidates if all(row[c] for row in rows.values()))
    column = next(full, candidates[0])

    students, seen = [], dict[str, int]()
    for line, row in rows.items():
        name = " ".join(" ".join(row[c] for c in names).split())
        id_ = unicodedata.normalize("NFC", row[column])
        fault = _fault(id_, column, seen.get(id_.casefold()))
        if any(row[c] for c in table.columns[table.width :]):
            fault = "there are more cells than headings. Is a comma outside quotes?"
        if fault:
            raise ValueError(f"{path}, line {line}: {fault}")
        seen[id_.casefold()] = line
        name = unicodedata.normalize("NFC", name)
        students.append({"id": id_, "name": name, "row": row})
    return Roster(table.columns, column, names, students, table.notes)


def _fault(id_: str, column: str, earlier_line: int | None) -> str:
    if not id_:
        return f"there is nothing under {column!r}. Give an ID, or delete the row."
    if earlier_line:
        return f"{id_!r} is also the {column!r} on line {earlier_line}."
    if re.fullmatch(r"\d[.,]\d+E\+\d+", id_, re.IGNORECASE):
        return f"a spreadsheet has rounded an ID to {id_}. Export the list again."
    if squashed(id_) in ("", "total", "totals", "count", "average"):
        return f"{id_!r} is no student's ID. Delete the row."
    return ""
