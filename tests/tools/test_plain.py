import re

import pytest

from mas713 import datasets, mle
from tools.notebooks import CHAPTERS, ROOT
from tools.plain import ON_THE_SITE, spell_out


def appendix(name):
    return spell_out(CHAPTERS / "appendix" / f"{name}.md")


@pytest.mark.parametrize("page", sorted(CHAPTERS.rglob("*.md")), ids=lambda p: p.stem)
def test_nothing_is_left_that_only_sphinx_reads(page):
    assert not re.findall(r"^(?:```\{|\.\. |<style).*", spell_out(page), re.M)


def test_the_api_page_has_signatures_docstrings_and_members():
    page = appendix("api")
    assert "### `mle(model, x, *, axis=None, counts=None, censored=None" in page
    assert mle.__doc__.splitlines()[0] in page
    assert datasets.births.__doc__.splitlines()[0] in page
    assert "### `Gamma(shape, scale)`" in page
    assert "**`Fit.se`**" in page and "**`Model.pdf(x" in page
    assert ON_THE_SITE not in page


def test_included_code_and_text_are_there():
    gamma = (ROOT / "mas713/families/gamma.py").read_text(encoding="utf-8")
    start = gamma.index("class Gamma")
    assert gamma[start : start + 500] in appendix("source")
    credits = (ROOT / "mas713/datasets/CREDITS.md").read_text(encoding="utf-8")
    assert credits.splitlines()[-1] in appendix("data")
