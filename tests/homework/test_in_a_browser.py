"""Papers and exams need no built site, so these run with the other tests."""

from contextlib import closing, nullcontext

from playwright.sync_api import expect
from pypdf import PdfReader

from tools.homework import exam, marker
from tools.homework.__main__ import main


def test_from_the_paper_to_the_mark(course, browser, monkeypatch):
    monkeypatch.setattr(marker, "SECONDS", 600)
    problems, patience = [], {"timeout": 120_000}

    def visit(id_):
        page.goto(course.paper(id_).as_uri())
        page.evaluate("typeset")

    def load(file, report):
        page.set_input_files(".wb-import", file)
        expect(page.locator(".wb-imported")).to_contain_text(report, **patience)

    size = {"width": 375, "height": 700}
    with closing(browser.new_context(offline=True, viewport=size)) as context:
        context.set_default_timeout(patience["timeout"])
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: problems.append(message.text))
        page.on("dialog", lambda dialog: problems.append(dialog.dismiss()))
        median, right = page.locator('[name="1.1"]'), course.right("0042")["1/1"]
        visit("0042")
        assert page.locator(".math svg").count() >= page.locator(".math").count() > 0
        assert page.evaluate("document.documentElement.scrollWidth") == 375
        median.fill(right)
        page.fill('[name="1.2"]', r"\frac{1}{\bar x}")
        page.check('[name="1.3"][value=b]')
        with page.expect_download() as download:
            page.click(".wb-export")
        file = course.handins / download.value.suggested_filename
        download.value.save_as(file)

        visit("0108")
        assert median.input_value() == ""
        load(file, "another student's paper")
        visit("0042")
        assert median.input_value() == right
        median.fill("")
        assert "save again" in page.inner_text(".standing")
        load(file, "Imported 1 item")
        assert median.input_value() == right
        page.evaluate("localStorage.clear()")
        visit("0042")
        load(file, "Imported")
        assert page.is_checked('[name="1.3"][value=b]')

        course.mark()
        page.goto(next(course.folder.feedback.iterdir()).as_uri())
        assert page.inner_text(".wb-total") == "6 out of 15"
        page.locator("summary").first.click()
        expect(page.locator("details .math svg").first).to_be_visible(**patience)
    assert not problems


def test_an_exam_and_its_scheme(course, browser, monkeypatch, tmp_path):
    monkeypatch.setattr(exam, "chromium", lambda: nullcontext(browser))
    main(["paper", str(course.sheet), str(tmp_path), "--seed", "987654"])
    paper, scheme = (
        " ".join(" ".join(p.extract_text() for p in PdfReader(file).pages).split())
        for file in (tmp_path / "week-1_exam.pdf", tmp_path / "week-1_scheme.pdf")
    )
    for text in ("Name", "[2]", "[3]", "[1]", "[4]", "add up to 15", "seconds = ["):
        assert text in paper
    for text in ("import", "SECRET", "Hint", "Symbols", "987654", "\\", "10, 20, 30"):
        assert text not in paper
    for text in ("the theorem is named. [2]", "use invariance", "seed 987654"):
        assert text in scheme
