"""Pictures with sliders: live in Jupyter, pre-drawn on the static site."""

import os
from collections.abc import Callable, Iterable, Mapping
from pkgutil import resolve_name
from typing import Any

from IPython.display import display

from mas713.explorer.live import live_widget
from mas713.explorer.scene import Scene
from mas713.explorer.sliders import make_sliders
from mas713.explorer.snapshot import snapshot
from mas713.plots.figures import image_html, require_words

__all__ = ["STATIC_VARIABLE", "explore"]

#: The book's build sets this environment variable to the function that pre-draws.
STATIC_VARIABLE = "MAS713_STATIC_EXPLORERS"
RUN_ME = "[Explorer: run this cell to use its sliders]"


def explore(
    draw: Callable[..., object],
    /,
    *,
    caption: str,
    alt: str,
    start: Mapping[str, Any] | None = None,
    labels: Mapping[str, str] | None = None,
    panels: int | tuple[int, int] = 1,
    height: float | None = None,
    **values: Iterable[Any],
) -> None:
    """Display the picture `draw(ax, **setting)`, with a slider for each keyword.

    Each extra keyword, such as `n=[5, 10, 20]`, lists a slider's positions. `start`
    gives the opening positions (otherwise the middle ones) and `labels` the names
    shown, such as `{"theta": "θ"}`. `panels` is a number of axes side by side, or
    `(rows, columns)`; with more than one, `draw` is given an array of axes.

    The margins, and any axis limits that `draw` doesn't set, are those of the opening
    picture. `draw` keeps the data and helpers that it has now, whatever later cells
    do to them. The static site holds at most 120 combinations of positions.
    """
    require_words(caption=caption, alt=alt)
    sliders = make_sliders(values, start or {}, labels or {})
    stage = (snapshot(draw), sliders, panels, height)
    if predraw := os.environ.get(STATIC_VARIABLE):
        bundle = {"text/html": resolve_name(predraw)(*stage, caption=caption, alt=alt)}
    else:
        scene = Scene(*stage)
        bundle = live_widget(scene, caption, alt)._repr_mimebundle_()
        # What a saved notebook shows, when the kernel that drew it has gone.
        bundle["text/html"] = f"<p>{RUN_ME}</p>{image_html(scene.opening, alt)}"
    display(bundle | {"text/plain": RUN_ME}, raw=True)
