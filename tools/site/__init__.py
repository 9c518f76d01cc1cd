"""The book's Sphinx extension."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from tools.site import maths

STATIC = Path(__file__).with_name("static")


def add_static_files(_app: Sphinx, config: Config) -> None:
    config.html_static_path = [
        *config.html_static_path,
        str(STATIC),
        str(maths.mathjax_file(config.mathjax_path)),
    ]


def setup(app: Sphinx) -> dict[str, bool]:
    # These take seconds to import, and other tools want only a small module from here.
    from tools.site import downloads, execution, progress, repository, runtime, sheets

    for name in ("title", "leave_out", "explorers", "references", "search", "sidebar"):
        app.setup_extension(f"tools.site.{name}")
    app.connect("config-inited", add_static_files)
    app.connect("config-inited", execution.choose_cache)
    app.connect("config-inited", repository.set_buttons)
    app.connect("env-before-read-docs", execution.fill_cache)
    app.connect("env-before-read-docs", progress.follow_pages)
    app.connect("doctree-read", maths.leave_displays_unwrapped)
    app.connect("doctree-read", maths.keep_punctuation_attached)
    app.connect("source-read", sheets.lay_out)
    app.connect("doctree-resolved", sheets.fill)
    app.connect("html-page-context", sheets.add_scripts)
    app.connect("build-finished", runtime.add_to_site)
    app.connect("build-finished", downloads.write_scripts)
    app.add_css_file("book.css")
    app.add_css_file("workbook/workbook.css")
    app.add_js_file("saving.js")
    app.add_js_file("scrolling.js")
    app.add_js_file("narrow.js", priority=600)  # After MathJax's settings.
    # Mathematics may appear only in a caption, where Sphinx doesn't look for it.
    app.set_html_assets_policy("always")
    return {"parallel_read_safe": True, "parallel_write_safe": True}
