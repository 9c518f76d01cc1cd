"""Put `title` from `_config.yml` beside the logo and at the head of the first page."""

from html import escape
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

FIRST_PAGE = "chapters/welcome"


def name_logo(_app: Sphinx, config: Config) -> None:
    # The theme writes this into the page as it is.
    config.html_theme_options["logo"]["text"] = escape(str(config.html_title))


def name_first_page(app: Sphinx, doctree: nodes.document) -> None:
    if app.env.docname == FIRST_PAGE:
        next(doctree.findall(nodes.title))[:] = [nodes.Text(app.config.html_title)]


def escape_in_sidebar(_app: Sphinx, *page: Any) -> None:
    _name, _template, context, _doctree = page
    context["root_title"] = escape(context["root_title"])


def setup(app: Sphinx) -> None:
    app.connect("config-inited", name_logo)
    app.connect("doctree-read", name_first_page, priority=100)  # Before it is noted.
    app.connect("html-page-context", escape_in_sidebar, priority=900)
