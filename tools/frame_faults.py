"""Find what no author would see without trying every position of the sliders."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from numpy.typing import NDArray
from PIL import Image, ImageChops

from mas713.explorer.sliders import Slider

Position = tuple[int, ...]

#: A panel's edges, as shares of its width or height, with a little slack.
BOTTOM, TOP = -0.01, 1.01
#: A step must change this many of the page's pixels: a dot has about 50.
VISIBLE_PIXELS = 40


class Inspection:
    """Each frame is added while the figure holds it; `faults` then lists them all."""

    def __init__(self, sliders: list[Slider]) -> None:
        self._sliders = sliders
        self._panels: dict[Position, Image.Image] = {}
        self._lost: dict[str, Position] = {}

    def add(self, position: Position, figure: Figure, picture: Image.Image) -> None:
        # Only the panels are kept, since a number in a title changes at every step.
        panels = Image.new("RGB", picture.size)
        for number, ax in enumerate(figure.axes, start=1):
            corners = ax.get_position().get_points() * picture.size
            (left, bottom), (right, top) = corners.astype(int)
            box = (left, picture.height - top, right, picture.height - bottom)
            panels.paste(picture.crop(box), box)
            for loss in _losses(ax):
                self._lost.setdefault(f"{loss} panel {number}", position)
        self._panels[position] = panels

    def faults(self) -> Iterator[str]:
        for loss, position in self._lost.items():
            yield f"{loss} at {self._name(position)}. Widen the limits."
        for position, panels in self._panels.items():
            for k, index in enumerate(position):
                step = (*position[:k], index + 1, *position[k + 1 :])
                if step in self._panels and _look_alike(panels, self._panels[step]):
                    ends = " to ".join(map(self._name, (position, step)))
                    yield f"Nothing moves from {ends}."

    def _name(self, position: Position) -> str:
        places = zip(self._sliders, position, strict=True)
        return ", ".join(f"{s.name} = {s.readouts[index]}" for s, index in places)


def _look_alike(one: Image.Image, other: Image.Image) -> bool:
    change = np.asarray(ImageChops.difference(one, other)).max(axis=-1)
    return bool(np.count_nonzero(change > 24) < VISIBLE_PIXELS)


def _losses(ax: Axes) -> Iterator[str]:
    """A curve may run off the edge, as to an asymptote, but its peak must show."""

    def place(points: Any, transform: Any) -> NDArray[np.float64]:
        placed = (transform - ax.transAxes).transform(np.ma.filled(points, np.nan))
        return placed[np.isfinite(placed).all(axis=1)]

    dots = [
        place(cloud.get_offsets(), cloud.get_offset_transform())
        for cloud in ax.collections
        if isinstance(cloud, PathCollection)
    ]
    for line in ax.lines:
        points = place(line.get_xydata(), line.get_transform())
        if line.get_linestyle() == "None":
            dots.append(points)
            continue
        heights = _heights(points)
        if len(heights) > 2 and heights.max() > max(TOP, heights[0], heights[-1]):
            yield "A curve's peak leaves"
    if any(_is_outside(points).any() for points in dots):
        yield "A dot leaves"
    for bar in ax.patches:
        if (_heights(place(bar.get_path().vertices, bar.get_transform())) > TOP).any():
            yield "A bar leaves"


def _heights(points: NDArray[np.float64]) -> NDArray[np.float64]:
    return points[~_is_outside(points[:, 0]), 1]


def _is_outside(shares: NDArray[np.float64]) -> NDArray[np.bool_]:
    return (shares < BOTTOM) | (shares > TOP)
