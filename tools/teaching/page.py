"""Fill in the template: links, explorers, minutes and marks."""

from pathlib import Path
from typing import Any

import yaml
from jinja2 import Environment, StrictUndefined
from myst_parser.mdit_to_docutils.base import default_slugify

from mas713.workbook.library import find, load, sheet_of
from tools.notebooks import CHAPTERS
from tools.teaching import outline

PAGE = CHAPTERS / "appendix" / "teaching.md"
HERE = Path(__file__).parent


def sections(row: list[str]) -> list[outline.Section]:
    """A row of a plan is its minutes, a chapter, and the anchors of its sections."""
    _, chapter, *anchors = row
    return [outline.find_section(int(chapter), anchor) for anchor in anchors]


def plans() -> dict[str, list[dict[str, Any]]]:
    return yaml.safe_load((HERE / "plans.yml").read_bytes())


def render() -> str:
    jinja = Environment(
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    jinja.filters["find"], jinja.tests["core"] = find, outline.is_core
    helpers = (sections, outline.used_in, load, sheet_of)
    template = jinja.from_string((HERE / "page.md.jinja").read_text(encoding="utf-8"))
    return template.render(
        {helper.__name__: helper for helper in helpers},
        slug=default_slugify,
        chapters=outline.chapters(),
        **plans(),
    )
