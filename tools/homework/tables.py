"""CSV files, as spreadsheets and learning platforms save them and open them."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from bs4 import UnicodeDammit

LARGEST = 5_000_000
# What a spreadsheet would run. A plain number or a lone dash is harmless.
_FORMULA = r"(?![-+]?[\d.,]*\Z)\s*[-+=@＝＋－＠]"

Row = dict[str, str]


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: dict[int, Row]  # by line
    width: int  # of the header: any later column has cells but no heading
    delimiter: str
    notes: list[str]


def read(path: Path, is_heading: Callable[[str], bool], wanted: str) -> Table:
    """The header is the row with most headings. `wanted` says what it should have."""
    if path.stat().st_size > LARGEST:
        raise ValueError(f"{path} is over {LARGEST // 10**6} MB: it is no class list.")
    content = path.read_bytes()
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ValueError(f"{path} is a spreadsheet's own file. Save it as CSV UTF-8.")
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    if "\0" in text:
        raise ValueError(f"{path} is not text in UTF-8. Save it as CSV UTF-8.")
    lines = io.StringIO(text, newline="").readlines()
    headers = (
        (sum(map(is_heading, next(csv.reader([line[:50_000]], delimiter=d)))), -k, d)
        for k, line in enumerate(lines[:30])
        for d in ",;\t|"
    )
    count, above, delimiter = max(headers, key=lambda h: h[:2], default=(0, 0, ""))
    if not count:
        raise ValueError(f"{path} has no row of headings with {wanted}.")
    (_, header), *body = _rows(path, lines, -above, delimiter).items()
    columns: list[str] = []
    for k in range(max(len(cells) for _, cells in [(0, header), *body])):
        heading = "".join(header[k : k + 1]) or f"column {k + 1}"
        columns.append(f"{heading} ({k + 1})" if heading in columns else heading)
    rows = {
        line: dict.fromkeys(columns, "") | dict(zip(columns, cells, strict=False))
        for line, cells in body
        if cells != header
    }
    guessed = not (decoded.original_encoding or "").startswith("utf")
    note = (
        f"{path} is not in UTF-8, and was read as Western European. If letters with "
        "accents look wrong, save it as CSV UTF-8."
    )
    return Table(columns, rows, len(header), delimiter, [note] * guessed)


def _rows(
    path: Path, lines: list[str], start: int, delimiter: str
) -> dict[int, list[str]]:
    """The cells of each row that has any, up to the last that isn't empty."""
    reader = csv.reader(
        (re.sub(r" +(?=[\r\n]*\Z)", "", line) for line in lines[start:]),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=True,
    )
    rows, line = {}, start + 1
    try:
        for row in reader:
            cells = [re.sub(f"^'(?={_FORMULA})", "", cell.strip()) for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows[line] = cells
            line = start + reader.line_num + 1
    except csv.Error as error:
        cause = f"a quotation mark is out of place ({error})"
        raise ValueError(f"{path}, line {line}: {cause}.") from None
    return rows


def text_of(
    columns: Sequence[str], rows: Iterable[Mapping[str, str]], delimiter: str
) -> str:
    """With the mark by which Excel knows UTF-8, and no cell that it would run."""
    text = io.StringIO()
    lines = [columns, *([row.get(name, "") for name in columns] for row in rows)]
    csv.writer(text, delimiter=delimiter).writerows(
        ["'" + cell if re.match(_FORMULA, cell) else cell for cell in line]
        for line in lines
    )
    return "\ufeff" + text.getvalue()


def loosely(cell: str) -> str:
    """What is left of an ID once a spreadsheet or a typist has had it."""
    return cell.casefold().lstrip("0")
