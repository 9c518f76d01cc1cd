"""Set homework, mark it, or print an exam. See docs/homework.md."""

import argparse
import io
import sys
from pathlib import Path

from tools.homework.exam import print_exam
from tools.homework.marking import mark_homework
from tools.homework.setting import set_homework


def parser() -> argparse.ArgumentParser:
    main = argparse.ArgumentParser("python -m tools.homework", description=__doc__)
    commands = main.add_subparsers(required=True, metavar="{set,mark,paper}")
    sheet = "one of the book's sheets, such as 06-moments, or a file of your own"

    setting = commands.add_parser("set", help="make a paper for each student")
    setting.set_defaults(run=set_homework)
    setting.add_argument("sheet", metavar="SHEET", help=sheet)
    setting.add_argument("roster", metavar="ROSTER.csv", type=Path)
    setting.add_argument("path", metavar="FOLDER", type=Path, help="one per homework")
    setting.add_argument(
        "--id", dest="id_column", metavar="COLUMN", help="the roster's column of IDs"
    )

    marking = commands.add_parser("mark", help="mark the answer files")
    marking.set_defaults(run=mark_homework)
    marking.add_argument("path", metavar="FOLDER", type=Path)
    marking.add_argument("handins", metavar="HANDINS", type=Path, help="a folder")
    marking.add_argument("--book", metavar="URL", help="where students read the book")

    paper = commands.add_parser("paper", help="print an exam and its marking scheme")
    paper.set_defaults(run=print_exam)
    paper.add_argument("sheet", metavar="SHEET", help=sheet)
    paper.add_argument(
        "path", metavar="FOLDER", type=Path, nargs="?", default=Path("_build/exams")
    )
    paper.add_argument("--seed", type=int, help="other numbers than the book's")
    return main


def main(arguments: list[str] | None = None) -> None:
    options = vars(parser().parse_args(arguments))
    if isinstance(sys.stdout, io.TextIOWrapper):  # It may lack a letter of a name.
        sys.stdout.reconfigure(errors="replace")
    try:
        lines = options.pop("run")(**options)
    except ValueError as error:
        raise SystemExit(str(error)) from None
    except OSError as error:
        advice = " If it is open, close it." * isinstance(error, PermissionError)
        file = error.filename2 or error.filename or "Stopped"
        raise SystemExit(f"{file}: {error.strerror}.{advice}") from None
    for line in lines:  # A file's name could hold codes that a terminal obeys.
        print("".join(c if c.isprintable() else " " for c in line))


if __name__ == "__main__":
    main()
