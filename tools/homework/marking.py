"""Mark the hand-ins, and write the marks, the feedback and the lecturer's pages."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from tools.homework import pages
from tools.homework.chart import chart_of
from tools.homework.folder import Folder, Json, read, save, write
from tools.homework.gradebook import TOTAL, Gradebook, Result
from tools.homework.handins import collect, remember
from tools.homework.marker import Worker, verdicts
from tools.homework.questions import parts_of, questions_of
from tools.homework.sections import SITE


def mark_homework(path: Path, handins: Path, book: str | None = None) -> list[str]:
    folder = Folder(path)
    if not folder.keys.exists():
        raise ValueError(
            f"No homework has been set in {path}: {folder.keys} is missing."
        )
    if book and not book.startswith(("https://", "http://")):
        raise ValueError(f"--book takes an address that begins https://, not {book!r}.")
    homework = read(folder.keys)
    marked: Json = {"handins": {}, "verdicts": {}, "rows": {}, "latest": {}, "book": ""}
    if folder.marked.exists():
        marked = read(folder.marked)
    if book:
        marked["book"] = book.removesuffix("index.html").rstrip("/")
    parts = parts_of(homework, homework["students"][0])
    gradebook = Gradebook(homework, parts, marked, folder)
    found = collect(homework, handins, folder)
    earlier = marked["handins"].keys() - found.handins.keys()
    remember(found, handins.resolve(), marked)

    results = []
    with closing(Worker()) as worker:
        for student in homework["students"]:
            notes, judged = found.notes[student["paper"]], {}
            if handin := marked["handins"].get(student["paper"]):
                own = parts_of(homework, student)
                judged = verdicts(own, handin["answers"], marked["verdicts"], worker)
                if notes and student["paper"] in earlier:
                    notes.append(f"marked from an earlier run: {handin['file']}")
            else:
                notes.insert(0, "not marked" if notes else "missing")
            results.append(gradebook.enter(student, judged, notes))
    write(folder.marked, marked)  # First, since each row of the marks refers to it.
    gradebook.write()

    problems = [
        f"{result.student['id']} {result.student['name']}: {'; '.join(result.notes)}"
        for result in results
        if result.notes
    ] + found.strays
    _write_pages(homework, results, problems, marked["book"], folder)
    waiting = sum("?" in mark for r in results for mark in r.marks.values())
    totals = sum(r.marks[TOTAL][-1:].isdigit() for r in results)
    return [
        f"{homework['title']}: {len(marked['handins'])} of {len(results)} handed in. "
        f"Totals that are final: {totals}.",
        *(f"  {problem}" for problem in problems),
        *gradebook.notes,
        *[f"Kept from earlier runs, though not in {handins}: {len(earlier)}."]
        * bool(earlier),
        f"Marks: {folder.marks}",
        *[
            f"Answers for you to mark: {waiting}. Read {folder.to_mark}, type over "
            f"each ? in {folder.marks.name}, and run this again."
        ]
        * (waiting > 0),
        f"Feedback, with solutions: {folder.feedback}",
        f"The class's mistakes: {folder.chart}",
        *["Its links need `make book`, or --book with the site's address."]
        * (not marked["book"] and not (SITE / "index.html").exists()),
    ]


def _write_pages(
    homework: Json,
    results: list[Result],
    problems: list[str],
    book: str,
    folder: Folder,
) -> None:
    title = homework["title"]
    for result in results:
        file = folder.feedback / f"{result.student['file']}_feedback.html"
        if result.verdicts:
            questions = questions_of(homework, result.student)
            page = pages.render(
                "feedback", title=title, result=result, questions=questions, book=book
            )
            save(file, page)
    piles = list(_piles(homework, results))
    page = pages.render("to-mark", title=title, piles=piles, problems=problems)
    save(folder.to_mark, page)
    chart = chart_of(homework, [result for result in results if result.verdicts])
    site = book or SITE.as_uri()
    save(folder.chart, pages.render("chart", title=title, book=site, **chart))


def _piles(homework: Json, results: list[Result]) -> Iterator[list[Json]]:
    """For each part, the answers that are the lecturer's to mark, if there are any."""
    piles: dict[str, list[Json]] = {k: [] for k in results[0].marks}
    for result in results:
        for question in questions_of(homework, result.student):
            for part in question["parts"]:
                label = part["label"]
                verdict = result.verdicts.get(label, {})
                is_open = "?" in result.marks[label] or label in result.by_hand
                if verdict and is_open:
                    piles[label].append(
                        {"student": result.student, "mark": result.marks[label]}
                        | {"question": question, "part": part, "verdict": verdict}
                    )
    return filter(None, piles.values())
