"""Each page's source as a script, which `saving.js` can load even from disk."""

import json
from pathlib import Path

from sphinx.application import Sphinx


def write_scripts(app: Sphinx, _failure: Exception | None) -> None:
    for source in list(Path(app.outdir, "_sources").rglob("*")):
        if source.suffix in (".ipynb", ".md"):
            arguments = json.dumps([source.name, source.read_text(encoding="utf-8")])
            script = source.with_name(f"{source.name}.js")
            script.write_text(f"saveSource(...{arguments});\n", encoding="utf-8")
