"""An exam to print, and its marking scheme."""

from pathlib import Path

from mas713.workbook.library import SHEETS, load
from tools.chromium import chromium, find_chromium
from tools.homework import pages
from tools.homework.folder import save
from tools.homework.questions import block, slips, version_of
from tools.pdf.printing import SHRINK_WHAT_OVERFLOWS


def print_exam(sheet: str, path: Path, seed: int | None = None) -> list[str]:
    exam, questions, notes = load(sheet), [], []
    for number, exercise in enumerate(exam.exercises, start=1):
        exercise = exercise.variant(seed)
        question = version_of(exercise, number)
        question["title"] = exercise.title
        for part, step in zip(question["parts"], exercise.steps, strict=True):
            part["slips"] = slips(step)
        questions.append(question)
        if exercise.seed is None and exercise.path.is_relative_to(SHEETS):
            remedy = "--seed changes them" if exercise.varies else "it has no others"
            notes.append(f"  Question {number} has the book's numbers: {remedy}.")
        if exercise.setup or exercise.kind == "simulate":
            notes.append(f"  Question {number} may need a computer.")

    written = []
    for template in ("exam", "scheme"):
        written.append(path / f"{exam.name}_{template}.html")
        page = pages.render(
            template,
            title=exam.title,
            introduction=block(exam.introduction),
            minutes=exam.time_allowed,
            total=exam.marks,
            questions=questions,
            seed=seed,
        )
        save(written[-1], page)
    for file in written:  # An earlier one might have other numbers.
        file.with_suffix(".pdf").unlink(missing_ok=True)
    if find_chromium():
        written = _as_pdfs(written)
    else:
        notes.append("There is no Chromium to make PDFs: print these from a browser.")
    return [f"Exam: {written[0]}", f"Marking scheme: {written[1]}", *notes]


def _as_pdfs(files: list[Path]) -> list[Path]:
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 640, "height": 900})  # as on A4
        page.emulate_media(media="print")
        for file in files:
            page.goto(file.resolve().as_uri())
            page.evaluate("typeset")
            page.evaluate(SHRINK_WHAT_OVERFLOWS)
            page.pdf(path=file.with_suffix(".pdf"), prefer_css_page_size=True)
        page.close()
    return [file.with_suffix(".pdf") for file in files]
