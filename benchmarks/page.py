"""How long a student waits for a verdict in the built site, and what is downloaded."""

import gzip
from collections.abc import Iterator

from playwright.sync_api import Browser

from benchmarks.timing import readable
from mas713.workbook.function import Function
from mas713.workbook.library import find
from tools.build import SITE
from tools.chromium import chromium
from tools.server import serve

SHEET = "chapters/workbook/02-maximum-likelihood.html"
ROUNDS = 3
WAITS = [
    "from opening a sheet to its first formula verdict",
    "a later formula verdict, with its typesetting",
    "a plain number's verdict",
    "the first run of code",
]
#: Type an answer and press Enter. Gives the times, in seconds, of that and the verdict.
ANSWER = """([name, text]) => new Promise((resolve) => {
  const [field] = document.getElementsByName(name), typed = performance.now();
  const verdict = field.form.querySelector(".wb-verdict");
  field.focus();
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  new MutationObserver(() => resolve([typed / 1000, performance.now() / 1000]))
    .observe(verdict, { childList: true });
  field.form.requestSubmit();
})"""
LOADED = "performance.getEntries().map(entry => entry.name.split('?')[0])"


def rows() -> Iterator[list[str]]:
    if not (SITE / "_static" / "python").exists():
        yield ["not measured: run `make book` first, with npm installed", "", ""]
        return
    with chromium() as browser, serve(SITE) as server:
        visits = [
            [_visit(browser, site) for site in (SITE.as_uri(), server)]
            for _ in range(ROUNDS)
        ]
    for k, what in enumerate(WAITS):
        best = (min(visit[way][0][k] for visit in visits) for way in (0, 1))
        yield [what, *map(readable, best)]
    names = [name for name in visits[0][1][1] if name.startswith(server)]
    files = {name: (SITE / name[len(server) + 1 :]).read_bytes() for name in names}
    python = [content for name, content in files.items() if "/python/" in name]
    for what, contents in {
        "Python, NumPy and the marker, as stored": python,
        "the page and all of those, as stored": list(files.values()),
        "the same, from a host that gzips": list(map(gzip.compress, files.values())),
    }.items():
        yield [what, "", f"{sum(map(len, contents)) / 1e6:.1f} MB"]


def _visit(browser: Browser, site: str) -> tuple[list[float], list[str]]:
    """The waits of a first visit, with an empty cache, and the files that it loads."""
    (code,) = (s for s in find("lognormal-code").steps if isinstance(s, Function))
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{site}/{SHEET}", wait_until="domcontentloaded")

        def wait(name: str, text: str) -> float:
            typed, marked = page.evaluate(ANSWER, [name, text])
            return marked - typed

        _, first = page.evaluate(ANSWER, ["geometric-mle.mle", "1/xbar"])
        later = wait("geometric-mle.score", "n/p + (sum_x - n)/(1 - p)")
        number = wait("geometric-mle.estimate", "0.417")
        run = wait("lognormal-code.mle", code.source())
        return [first, later, number, run], page.evaluate(LOADED)
