import numpy as np
import pytest

from mas713.explorer.sliders import make_sliders
from tools.frames import predraw

X = np.linspace(0.01, 1, 50)


@pytest.mark.parametrize(
    ("plot", "fault"),
    [
        (lambda ax, a: ax.plot(0.5, a / 2.5, "o"), "A dot leaves panel 1 at a = 3."),
        (lambda ax, a: ax.scatter([0.1, a / 2.5], [0.5, 0.5]), "A dot leaves"),
        (lambda ax, a: ax.bar(0.5, a / 2.5), "A bar leaves"),
        (lambda ax, a: ax.plot(X, 2 * a * X * (1 - X)), "A curve's peak leaves"),
        (lambda ax, a: ax.set_title(f"{a}" * 9), "Nothing moves from a = 2 to a = 3."),
        (lambda ax, a: ax.plot(X, X + a / 1e4), "Nothing moves"),
        (lambda ax, a: ax.plot(X, 0.1 * a / X), ""),  # An asymptote.
        (lambda ax, a: ax.plot([1, 0.5], [a / 3, np.nan], "o", clip_on=False), ""),
    ],
)
def test_what_leaves_the_chart_or_stands_still_is_reported(plot, fault, capsys):
    def draw(ax, a):
        plot(ax, a)
        ax.set(xlim=(0, 1), ylim=(0, 1), xticks=[], yticks=[])

    predraw(draw, make_sliders({"a": [2, 3]}, {}, {}), 1, 1.5, caption="c", alt="a")
    reported = capsys.readouterr().err.splitlines()
    assert len(reported) == bool(fault)
    assert all(line.startswith(fault) for line in reported)
