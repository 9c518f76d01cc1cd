"""Open the sidebar's parts, except the two that repeat the list of chapters."""

from typing import Any

from bs4 import BeautifulSoup
from sphinx.application import Sphinx

FOLDED = {"Workbook", "Solutions"}


def open_parts(
    _app: Sphinx, _page: str, _template: str, context: dict[str, Any], _tree: Any
) -> None:
    """The theme opens only the part that holds the page."""
    generate = context["generate_toctree_html"]

    def generate_opened(*arguments: Any, **keywords: Any) -> BeautifulSoup:
        contents: BeautifulSoup = generate(*arguments, **keywords)
        for part in contents.select("li.toctree-l0 > details"):
            if not FOLDED & {caption.text for caption in part.select("p.caption")}:
                part["open"] = ""
        return contents

    context["generate_toctree_html"] = generate_opened


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("html-page-context", open_parts, priority=600)  # After the theme.
    return {"parallel_read_safe": True, "parallel_write_safe": True}
