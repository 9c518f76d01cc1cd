"""The title and address of the section that goes with an exercise or a mistake."""

import json
import re
from functools import cache
from pathlib import Path

from docutils.nodes import make_id
from myst_parser.mdit_to_docutils.base import default_slugify

ROOT = Path(__file__).resolve().parents[2]
CHAPTERS, SITE = ROOT / "chapters", ROOT / "_build/html"
REVISION = {
    "title": "The revision sheet",
    "href": "chapters/appendix/revision-sheet.html",
}
# Any other mistake, such as a slip in algebra, goes with its exercise's section.
TREATED_IN = {
    "mse-without-bias": "01-estimators#bias-variance-and-mean-squared-error",
    "dropped-normaliser": "02-maximum-likelihood#the-likelihood",
    "maximum-for-maximiser": "02-maximum-likelihood#the-maximum-likelihood-estimator",
    "one-observation-information": "04-cramer-rao#the-score-and-fisher-information",
    "information-not-inverted": "04-cramer-rao#the-bound",
    "crlb-moving-support": "04-cramer-rao#where-the-bound-does-not-apply",
    "raw-second-moment": "06-moments#moments-of-a-model-and-of-a-sample",
    "parameter-as-mean": "06-moments#the-method",
    "mom-for-mle": "07-likelihood-against-moments#the-four-point-model",
    "divisor-n-minus-1": "08-real-data#the-normal-which-divisor",
    "gamma-rate-for-scale": "08-real-data#the-gamma-and-the-births",
    "support-indicator": "09-finding-the-mle#a-cliff",
    "unbiasedness-not-invariant": (
        "11-profile-likelihood#what-invariance-gives-and-what-it-does-not"
    ),
    "quantile-inverted": "12-quantiles#matching-quantiles",
    "interpolated-median": "12-quantiles#matching-quantiles",
}


@cache
def section_of(place: str) -> dict[str, str]:
    page, _, slug = place.partition("#")
    notebook = CHAPTERS / f"{page}.ipynb"
    if not notebook.is_file():
        return REVISION
    chapter, href = f"Chapter {page[:2].lstrip('0')}", f"chapters/{page}.html"
    cells = json.loads(notebook.read_bytes())["cells"]
    text = "\n".join(
        "".join(c["source"]) for c in cells if c["cell_type"] == "markdown"
    )
    for heading in re.findall(r"^#+ (.*)", text, re.MULTILINE):
        if default_slugify(heading) == slug:
            title = f"{chapter}, “{heading}”"
            return {"title": title, "href": f"{href}#{make_id(heading)}"}
    return {"title": chapter, "href": href}
