"""Say how far a long build has got."""

import sys
from itertools import count

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment


def report(doing: str, done: int, total: int) -> None:
    """A terminal's line is rewritten. A log gets a line at each tenth of the way."""
    line = f"{doing}: {done} of {total}"
    if sys.stderr.isatty():
        print(line, end="\n" if done == total else "\r", file=sys.stderr, flush=True)
    elif 10 * done // total > 10 * (done - 1) // total:
        print(line, file=sys.stderr, flush=True)


def follow_pages(app: Sphinx, _env: BuildEnvironment, docnames: list[str]) -> None:
    def follow(event: str, doing: str, total: int) -> None:
        done = count(1)
        app.connect(event, lambda *_: report(doing, next(done), total))

    if len(docnames) > 1:
        follow("doctree-read", "Reading the pages", len(docnames))
        follow("doctree-resolved", "Writing the pages", len(docnames))
