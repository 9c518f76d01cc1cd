"""The lecturer's own settings, from `_config.yml`."""

from pathlib import Path
from typing import Any

import yaml

CONFIG = Path(__file__).resolve().parent.parent / "_config.yml"


def setting(name: str) -> Any:
    return yaml.safe_load(CONFIG.read_bytes()).get(name)


def title() -> str:
    """Return the book's title, as plain text."""
    return str(setting("title"))
