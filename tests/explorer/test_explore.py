import gc
import json

import matplotlib
import numpy as np
import pytest
from bs4 import BeautifulSoup

from mas713 import explorer
from mas713.explorer import STATIC_VARIABLE, explore
from mas713.explorer.live import live_widget
from mas713.explorer.scene import Scene
from mas713.explorer.sliders import make_sliders
from mas713.plots.figures import data_uri

WORDS = {"caption": "A line.", "alt": "A line."}


def line(ax, a=1, b=0):
    ax.plot([0, 1], [b, a])
    ax.set_title("\n" * b + "title")


def scene(draw, **values):
    return Scene(draw, make_sliders(values, {}, {}))


def test_static_frames_are_in_the_order_that_the_script_expects(monkeypatch):
    bundles = []
    monkeypatch.setenv(STATIC_VARIABLE, "tools.frames:predraw")
    monkeypatch.setattr(explorer, "display", lambda bundle, raw: bundles.append(bundle))
    explore(line, a=[1, 2], b=[0, 1, 2], labels={"a": "<α>"}, **WORDS)
    page = BeautifulSoup(bundles[0]["text/html"], "html.parser")
    frames = json.loads(page.script.text)
    assert len(set(frames)) == 6
    assert page.img["src"] == frames[1 * 3 + 1]
    sliders = make_sliders({"a": [1, 2], "b": [0, 1, 2]}, {}, {})
    frame = Scene(line, sliders, density=3).frame([0, 2])
    assert (frame.size, frames[2]) == ((1920, 1080), data_uri(frame))
    assert page.label.span.text == "<α>"


def test_axes_and_margins_keep_still():
    axes = []

    def draw(ax, a, b):
        axes.append(ax)
        line(ax, a, b)
        ax.twinx()

    def state():
        ax = axes[-1]
        return ax.get_position().bounds, ax.get_ylim(), len(ax.figure.axes)

    still = scene(draw, a=[1e6, 1], b=[3, 0])
    opening = state()
    still.frame([0, 0])
    assert len(axes) == 2
    assert state() == opening


def test_a_live_slider_redraws_and_reports_a_failure():
    picture_of = scene(lambda ax, a: line(ax, 1 / a), a=[0, 1, 2])
    slider, picture, _ = live_widget(picture_of, **WORDS).children
    slider.index = 2
    assert data_uri(picture_of.frame([2])) in picture.value
    slider.index = 0
    assert "ZeroDivisionError" in picture.value
    assert "<img" not in picture.value


def test_a_broken_opening_frame_raises():
    with pytest.raises(ZeroDivisionError):
        explore(lambda ax, a: 1 / a, a=[0, 1], start={"a": 0}, **WORDS)


def test_too_many_frames_are_refused_before_any_is_drawn(monkeypatch):
    monkeypatch.setenv(STATIC_VARIABLE, "tools.frames:predraw")
    with pytest.raises(ValueError, match="121 frames"):
        explore(pytest.fail, a=range(11), b=range(11), **WORDS)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "needs a slider"),
        ({"a": 3}, "list of positions"),
        ({"a": [1]}, "two or more"),
        ({"a": [1, 1]}, "all different"),
        ({"a": [1, 2], "start": {"b": 1}}, "no slider 'b'"),
        ({"a": [1, 2], "start": {"a": 3}}, "can't start at 3"),
        ({"a": ["x", "y"], "start": {"a": "z"}}, "can't start at 'z'"),
    ],
)
def test_bad_sliders_are_named(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        explore(line, **arguments, **WORDS)


def test_a_slider_opens_nearest_its_start_and_reads_cleanly():
    (slider,) = make_sliders({"a": np.arange(-0.3, 0.15, 0.1)}, {"a": -0.18}, {})
    assert slider.readouts == ["−0.3", "−0.2", "−0.1", "0", "0.1"]
    assert slider.start == 1


NOTEBOOK = """
from functools import cache
import numpy as np
data, lift = np.array([1.0, 2.0]), 0
shapes = {"line": lambda a: a * data + lift}
@cache
def heights(a):
    return shapes["line"](a) if a < 3 else heights(a - 1) + 1
def draw(ax, a):
    ax.plot([float(heights(a)[i]) for i in range(len(data))])
"""


@pytest.mark.parametrize(
    "later_cell",
    [
        "data = np.array([5.0, 0.0, 3.0])",
        "data[0] = -1",
        "lift = 1",
        "shapes['line'] = lambda a: -data",
        "def heights(a): return -data",
        "del data, np",
        "import matplotlib; matplotlib.rcParams['lines.linewidth'] = 9",
    ],
)
def test_a_later_cell_cannot_change_a_picture(later_cell, monkeypatch):
    scenes = []
    monkeypatch.setattr(explorer, "display", lambda bundle, raw: None)
    monkeypatch.setattr(
        explorer,
        "live_widget",
        lambda *args: scenes.append(args[0]) or live_widget(*args),
    )

    def explorer_in(notebook):
        exec(NOTEBOOK, notebook)
        explore(notebook["draw"], a=[1, 2, 3], **WORDS)
        return scenes[-1]

    expected, notebook = explorer_in({}).frame([2]), {}
    earlier = explorer_in(notebook)
    with matplotlib.rc_context():
        exec(later_cell, notebook)
        assert earlier.frame([2]) == expected


def test_an_explorer_leaves_the_garbage_collector_alone():
    frozen = gc.get_freeze_count()
    live_widget(scene(line, a=[1, 2]), **WORDS)
    assert gc.get_freeze_count() == frozen
