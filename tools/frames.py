"""Draw every frame of an explorer for the site. This runs in the build's kernels."""

import html
import itertools
import json
import math
import sys
from collections.abc import Callable

from mas713.explorer.scene import Scene
from mas713.explorer.sliders import Slider
from mas713.plots.figures import caption_html, data_uri
from tools.frame_faults import Inspection

MAX_FRAMES = 120
#: Pixels to each of the page's 640, so that a frame is as wide as a projector's 1920.
DENSITY = 3


def predraw(
    draw: Callable[..., object],
    sliders: list[Slider],
    panels: int | tuple[int, int],
    height: float | None,
    *,
    caption: str,
    alt: str,
) -> str:
    """Return a `<figure>` with every frame in it; the last slider varies fastest.

    Faults in the frames go to stderr, which fails the build.
    """
    if (count := math.prod(len(slider.values) for slider in sliders)) > MAX_FRAMES:
        raise ValueError(
            f"these sliders need {count} frames and the site holds at most "
            f"{MAX_FRAMES} for one explorer: give them fewer positions"
        )
    scene, inspection = (
        Scene(draw, sliders, panels, height, DENSITY),
        Inspection(sliders),
    )
    positions = list(itertools.product(*(range(len(s.values)) for s in sliders)))
    frames = {}
    # The opening comes first, while the figure still holds it.
    for position in dict.fromkeys([scene.start, *positions]):
        picture = scene.frame(position)
        inspection.add(position, scene.figure, picture.reduce(DENSITY))
        frames[position] = data_uri(picture)
    for fault in inspection.faults():
        print(fault, file=sys.stderr)
    across, down = (pixels // DENSITY for pixels in scene.opening.size)
    return (
        '<figure class="book-figure explorer">'
        f'<div class="explorer-controls">{"".join(map(_control, sliders))}</div>'
        f'<img src="{frames[scene.start]}" alt="{html.escape(alt)}" '
        f'width="{across}" height="{down}">'
        '<script type="application/json">'
        f"{json.dumps([frames[position] for position in positions])}</script>"
        f"<figcaption>{caption_html(caption)}</figcaption></figure>"
    )


def _control(slider: Slider) -> str:
    readout = html.escape(slider.readouts[slider.start])
    longest = max(len(text) for text in slider.readouts)
    return (
        f"<label><span>{html.escape(slider.label)}</span>"
        f'<input type="range" min="0" max="{len(slider.values) - 1}" '
        f'value="{slider.start}" autocomplete="off" aria-valuetext="{readout}" '
        f'data-readouts="{html.escape(json.dumps(slider.readouts))}">'
        f'<span class="readout" aria-hidden="true" style="width:{longest + 1}ch">'
        f"{readout}</span></label>"
    )
