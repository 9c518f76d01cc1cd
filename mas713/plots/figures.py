"""Make a figure, and show it with a caption and alt text."""

import base64
import html
import io
import re
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from mas713.plots.style import (
    CSS_PIXELS_PER_INCH,
    PIXEL_DENSITY,
    WIDTH_INCHES,
    use_style,
)


def figure(
    ncols: int = 1, nrows: int = 1, height: float | None = None, **subplots_kwargs: Any
) -> tuple[Figure, Any]:
    """Return a figure in the book's style and its axes, as `plt.subplots` does.

    `height` is in inches; the width is always 6.4.
    """
    use_style()
    if height is None:
        height = 2.4 * nrows if nrows > 1 else 3.6 if ncols == 1 else 3.1
    return plt.subplots(
        nrows,
        ncols,
        figsize=(WIDTH_INCHES, height),
        layout="constrained",
        **subplots_kwargs,
    )


def show(fig: Figure, *, caption: str, alt: str) -> None:
    """Display a figure in a notebook.

    `caption` is plain text with `$TeX$` for mathematics. `alt` says what the picture
    shows, for a reader who can't see it.
    """
    require_words(caption=caption, alt=alt)
    plt.close(fig)
    picture = image_html(rasterise(fig), alt)
    display(
        {
            "text/html": f'<figure class="book-figure" style="margin:0">{picture}'
            f"<figcaption>{caption_html(caption)}</figcaption></figure>",
            "text/plain": "[Figure: run this cell to draw it]",
        },
        raw=True,
    )


def require_words(**texts: str) -> None:
    """Refuse a blank caption or alt text."""
    for name, text in texts.items():
        if not text.strip():
            raise ValueError(f"{name} is blank: say in words what the picture shows")


def rasterise(fig: Figure, density: int = PIXEL_DENSITY) -> Image.Image:
    """Draw a figure with enough pixels for a high-density screen."""
    fig.set_dpi(CSS_PIXELS_PER_INCH * density)
    canvas = fig.canvas
    if not isinstance(canvas, FigureCanvasAgg):
        canvas = FigureCanvasAgg(fig)
    canvas.draw()
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")


def data_uri(image: Image.Image) -> str:
    """Encode a picture as WebP. A palette makes it several times smaller."""
    paletted = image.quantize(128, method=Image.Quantize.FASTOCTREE)
    # Quantising averages the background with its neighbours; make it white again.
    paletted.putpalette([255 if v > 251 else v for v in paletted.getpalette() or []])
    encoded = io.BytesIO()
    paletted.save(encoded, "WEBP", lossless=True, method=1, quality=30)
    return "data:image/webp;base64," + base64.b64encode(encoded.getvalue()).decode()


def image_html(image: Image.Image, alt: str) -> str:
    """Return an `<img>` that holds the picture and shrinks to fit the page."""
    width, height = (pixels // PIXEL_DENSITY for pixels in image.size)
    return (
        f'<img src="{data_uri(image)}" alt="{html.escape(alt)}" width="{width}" '
        f'height="{height}" style="max-width:100%;height:auto">'
    )


def caption_html(caption: str) -> str:
    r"""Escape a caption and mark its mathematics for MathJax.

    >>> print(caption_html("Here $a<b$."))
    Here <span class="math">\(a&lt;b\)</span>.
    """
    return re.sub(
        r"\$([^$]+)\$", r'<span class="math">\\(\1\\)</span>', html.escape(caption)
    )
