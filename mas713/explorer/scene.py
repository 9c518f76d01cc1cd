"""Draw an explorer's frames so that only the data move between them."""

from collections.abc import Callable, Sequence

import matplotlib.pyplot as plt
from PIL import Image

from mas713.explorer.sliders import Slider
from mas713.plots.figures import figure, rasterise
from mas713.plots.style import PIXEL_DENSITY


class Scene:
    """One figure, laid out for the opening position and redrawn for the others."""

    def __init__(
        self,
        draw: Callable[..., object],
        sliders: list[Slider],
        panels: int | tuple[int, int] = 1,
        height: float | None = None,
        density: int = PIXEL_DENSITY,
    ) -> None:
        self.sliders = sliders
        self.start = tuple(slider.start for slider in sliders)
        self._draw, self._density = draw, density
        self._grid = (1, panels) if isinstance(panels, int) else panels
        rows, columns = self._grid
        self.figure, _ = figure(columns, rows, height)
        self._style = plt.rcParams.copy()
        plt.close(self.figure)  # Otherwise Jupyter shows it below the explorer too.

        self._populate(self.start)
        self.opening = rasterise(self.figure, self._density)
        self._layout = [
            (ax.get_position(original=True), ax.get_xlim(), ax.get_ylim())
            for ax in self.figure.axes
        ]
        self.figure.set_layout_engine("none")

    def frame(self, position: Sequence[int]) -> Image.Image:
        """Return the picture with each slider at the given index."""
        if tuple(position) == self.start:
            return self.opening
        with plt.rc_context(self._style):
            return self._redraw(position)

    def _redraw(self, position: Sequence[int]) -> Image.Image:
        self._populate(position)
        for ax, (box, xlim, ylim) in zip(self.figure.axes, self._layout, strict=False):
            ax.set_position(box)
            if ax.get_autoscalex_on():
                ax.set_xlim(xlim)
            if ax.get_autoscaley_on():
                ax.set_ylim(ylim)
        return rasterise(self.figure, self._density)

    def _populate(self, position: Sequence[int]) -> None:
        # Fresh axes, so that nothing (a twin axis, a colour bar) outlives its frame.
        # Removing the old ones first spares `clear` the work of resetting each.
        for ax in self.figure.axes:
            self.figure.delaxes(ax)
        self.figure.clear()
        setting = {
            slider.name: slider.values[index]
            for slider, index in zip(self.sliders, position, strict=True)
        }
        self._draw(self.figure.subplots(*self._grid), **setting)
