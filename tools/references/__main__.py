"""Bring the book's numbers, its references and its index up to date.

python -m tools.references
"""

import argparse
import os

from tools.references.book import corrections
from tools.references.index import settings

if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    try:
        texts = corrections(settings())
    except ValueError as error:
        raise SystemExit(f"Nothing was changed. {error}.") from None
    for path, text in texts.items():
        path.write_text(text, encoding="utf-8")
        print(f"rewrote {os.path.relpath(path)}")
