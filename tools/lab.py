"""Open a student's own copy of the notebooks, in `my-work/`, and keep it current.

python -m tools.lab [JUPYTERLAB'S OPTIONS]

A copy whose cells are as they were copied is updated. Any other is the student's:
it is left alone, and a new version goes beside it.
"""

import hashlib
import json
import os
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path

try:
    from jupyterlab.labapp import LabApp

    from mas713.workbook.record import write_whole
    from tools.notebooks import CHAPTERS, ROOT
    from tools.plain import spell_out
except ModuleNotFoundError as error:
    sys.exit(f'{error.name} is not installed: first run pip install -e ".[lab]"')

LIST = ".copies.json"  # what each file held when it was copied
LIST_VERSION = 1
# Release 0.1.0 wrote no list, so this is the one that it would have written.
FIRST_LIST = Path(__file__).with_name("first-copies.json")


def update(source: Path, destination: Path) -> list[str]:
    """Copy a folder's pages, and return what the student should be told."""
    copied = _read_list(FIRST_LIST) | _read_list(destination / LIST)
    news = []
    for page in _pages(source):
        name = page.relative_to(source)
        content = (
            spell_out(page).encode() if page.suffix == ".md" else page.read_bytes()
        )
        latest = digest(content, page.suffix)
        for place in _places(name):
            copy, origin = destination / place, copied.get(place.as_posix())
            held = digest(copy.read_bytes(), copy.suffix) if copy.exists() else None
            if held is not None and latest in (held, origin):
                break
            if held in (None, origin):
                copy.parent.mkdir(parents=True, exist_ok=True)
                write_whole(copy, content)
                if place != name:
                    news.append(
                        f"{name} has your work in it. Its new version is {place}."
                    )
                elif held:
                    news.append(f"{name} has been updated.")
                break
        copied[place.as_posix()] = latest
    whole = {"version": LIST_VERSION, "copies": copied}
    write_whole(destination / LIST, json.dumps(whole, indent=1).encode())
    return news


def _pages(source: Path) -> Iterator[Path]:
    for path in sorted(source.rglob("*")):
        hidden = any(part[0] in "._" for part in path.relative_to(source).parts)
        own = path.suffix == ".py" or path.name.startswith("mas713-record")
        if path.is_file() and not hidden and not own:
            yield path


def _places(name: Path) -> Iterator[Path]:
    yield name
    yield name.with_stem(f"{name.stem}-new")
    yield from (name.with_stem(f"{name.stem}-new-{k}") for k in count(2))


def digest(content: bytes, suffix: str) -> str:
    """Running a notebook doesn't change this, and typing in it does."""
    if suffix == ".ipynb":
        try:
            sources = ("".join(cell["source"]) for cell in json.loads(content)["cells"])
            content = json.dumps([source for source in sources if source]).encode()
        except (KeyError, TypeError, ValueError):
            pass  # A damaged notebook matches nothing, and so is kept.
    return hashlib.sha256(content).hexdigest()[:16]


def _read_list(path: Path) -> dict[str, str]:
    """Without its list, a copy that isn't current is taken to be the student's."""
    try:
        whole = json.loads(path.read_bytes())
        return dict(whole["copies"]) if whole["version"] == LIST_VERSION else {}
    except (FileNotFoundError, KeyError, TypeError, ValueError):
        return {}


def main(options: list[str]) -> None:
    work = ROOT / "my-work"
    print(
        *update(CHAPTERS, work), f"Your notebooks are in {work}.", sep="\n", flush=True
    )
    os.environ["JUPYTER_CONFIG_PATH"] = str(ROOT / "binder" / "jupyter")
    first = str(work / "welcome.ipynb")
    LabApp.launch_instance([first, f"--ServerApp.root_dir={work}", *options])


if __name__ == "__main__":
    main(sys.argv[1:])
