"""Build the site, or one page of it.

python -m tools.build [NAME]
"""

import argparse
import os
import shutil
from pathlib import Path
from typing import Any

from jupyter_book.sphinx import build_sphinx

from tools.notebooks import CHAPTERS, ROOT

BUILD = ROOT / "_build"
#: The site that the PDF and the browser tests read.
SITE = Path(os.environ.get("MAS713_SITE", BUILD / "html")).resolve()


def built_pages() -> list[str]:
    """Return the site's pages, as paths such as `chapters/welcome.html`."""
    pages = (SITE / "chapters").rglob("*.html")
    return sorted(page.relative_to(SITE).as_posix() for page in pages)


def build(output: Path, **overrides: Any) -> None:
    """Do as `jupyter-book build -W --keep-going` does, with Sphinx settings changed."""
    shutil.rmtree(output, ignore_errors=True)  # Or deleted pages would linger.
    failure = build_sphinx(
        ROOT,
        output,
        noconfig=True,
        path_config=ROOT / "_config.yml",
        confoverrides={"latex_individualpages": False, **overrides},
        freshenv=True,
        quiet=True,
        warningiserror=True,
        keep_going=True,
    )
    if failure:
        raise SystemExit("The build failed: see the warnings above.")


def build_page(name: str, folder: Path, **overrides: Any) -> Path:
    """Build `chapters/NAME` alone, ignoring its links to other pages."""
    folder.mkdir(parents=True, exist_ok=True)
    contents = folder / "_toc.yml"
    contents.write_text(f"format: jb-book\nroot: chapters/{name}\n", encoding="utf-8")
    build(
        folder / "html",
        external_toc_path=contents.as_posix(),
        leave_out=[],
        suppress_warnings=["myst.domains", "myst.xref_missing"],
        **overrides,
    )
    return folder / "html" / "chapters" / f"{name}.html"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", nargs="?", help="a page, such as 02-maximum-likelihood")
    name = parser.parse_args(arguments).name
    if name is None:
        build(BUILD / "html")
        page = BUILD / "html" / "index.html"
    elif any((CHAPTERS / f"{name}{suffix}").is_file() for suffix in (".ipynb", ".md")):
        page = build_page(name, BUILD / "chapter" / name.replace("/", "-"))
    else:
        parser.error(f"there is no chapters/{name}.ipynb or chapters/{name}.md")
    print(f"Open {page.as_uri()}")


if __name__ == "__main__":
    main()
