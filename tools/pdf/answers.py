"""The answers to the quick checks, which on the site come only as verdicts."""

import base64
import html
import json
import re

from bs4 import BeautifulSoup, Tag

from mas713.workbook.keys import from_key
from mas713.workbook.numeric import Number
from mas713.workbook.text import inline

TITLE = "Answers to the quick checks"


def answers(articles: list[Tag]) -> Tag:
    """Number the articles' quick checks, and return an article that answers them."""
    lines = []
    for article in articles:
        checks = article.find_all(class_="wb-quick")
        if checks:
            heading = article.select("h1")[0].text
            lines.append(f"<h2>{html.escape(heading)}</h2>")
        for count, check in enumerate(checks, start=1):
            # Lettered, since the chapter's own counter gives out "4.1".
            label = heading.partition(".")[0] + chr(ord("A") + count - 1)
            check["id"] = place = f"{article['id']}quick-check-{count}"
            check.select(".wb-title")[0].append(
                _parse(f' {label} <a href="#{place}-answer">Answer</a>')
            )
            lines.append(
                f'<p id="{place}-answer"><a href="#{place}"><b>{label}</b></a> '
                f"{_answer(check)}</p>"
            )
    return _parse(
        f'<article class="bd-article" id="quick-check-answers"><h1>{TITLE}</h1>'
        f"{''.join(lines)}</article>"
    ).select("article")[0]


def _answer(check: Tag) -> str:
    marking = json.loads(base64.b64decode(str(check["data-marking"])))
    step = from_key(marking["key"])
    if isinstance(step, Number):
        answer = ", ".join(f"{value:.4g}" for value in step.values).replace("-", "−")
    else:
        answer = f"({step.model_answer()}) {inline(step.answer)}"
    # Its links start from the chapter's page, so they would lead nowhere from here.
    explanation = re.sub(r"</?a\b[^>]*>", "", marking["praise"])
    return f"<b>{answer.removesuffix('.')}.</b> {explanation}"


def _parse(text: str) -> BeautifulSoup:
    return BeautifulSoup(text, "html.parser")
