"""Pictures of fits, profiles and comparisons. Each returns the axes that it drew on."""

import contextlib
import itertools
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from mas713._numerics.arrays import Array
from mas713.delta import critical_value
from mas713.errors import EstimationError
from mas713.fit import Fit
from mas713.plots.figures import figure
from mas713.plots.style import COLORS
from mas713.profile import Profile
from mas713.simulation.risk import Comparison

#: For each method: its label, its role in `COLORS`, and its line.
_METHODS = {
    "mle": ("MLE", "mle", "-"),
    "mom": ("MoM", "mom", "--"),
    "quantile_match": ("quantile", "quantile", "-."),
}
_LINES = ("-", "--", "-.", ":")


def plot_fit(
    fit: Fit, *others: Fit, ax: Axes | None = None, bins: Any = "auto"
) -> Axes:
    """Draw one or more fitted distributions over a histogram of the data."""
    discrete, x = fit.fitted.support.integer, _ordered(fit, "A histogram")
    ax = ax or figure()[1]
    if discrete:
        points, counts = np.unique(x, return_counts=True)
        ax.bar(points, counts / x.size, color=COLORS["data"], label="data")
        span = np.concatenate([points, fit.fitted.quantile([0.001, 0.999])])
        points = np.unique(np.linspace(span.min(), span.max(), 400).round())
    else:
        counts, edges = np.histogram(_bulk(x) if isinstance(bins, str) else x, bins)
        beyond = round((x.size - counts.sum()) * fit.n / x.size)
        label = f"data ({beyond:,} off the plot)" if beyond else "data"
        heights = counts / x.size / np.diff(edges)
        ax.stairs(heights, edges, fill=True, color=COLORS["data"], label=label)
        margin = 0.1 * (edges[-1] - edges[0])
        support = fit.model.support_at(fit.model.known)
        ends = np.clip([edges[0] - margin, edges[-1] + margin], *support[:2])
        points = np.linspace(ends[0], ends[1], 402)[1:-1]
    fits = (fit, *others)
    for i, each in enumerate(fits):
        label, role, line = _METHODS[each.method.key]
        style: Any = {"label": label, "color": COLORS[role], "linestyle": line}
        if len({f.method.key for f in fits}) < len(fits):  # Tell them apart by model.
            style = {"label": f"{each.model.name} {label}", "linestyle": _LINES[i % 4]}
        ax.plot(points, each.fitted.pdf(points), marker="o" * discrete, **style)
    ax.set(xlabel="$x$", ylabel="probability" if discrete else "density")
    ax.legend()
    return ax


def _ordered(fit: Fit, picture: str) -> Array:
    """The data written out, or a million of them that are evenly spaced."""
    if fit.sample.censored is not None:
        raise ValueError(
            f"{picture} would show censored values as if they had been observed. "
            "Draw fit.fitted.cdf, or fit.profile(...).plot(), instead."
        )
    return fit.sample.evenly(max(10**6, len(fit.sample.values)))


def _bulk(x: Array) -> Array:
    """Leave out a heavy tail, which would squash the rest into one bar."""
    low, high = np.quantile(x, [0.25, 0.75])
    fence = 6 * (high - low) or np.inf
    return x[(low - fence <= x) & (x <= high + fence)]


def plot_qq(fit: Fit, ax: Axes | None = None) -> Axes:
    """Draw the ordered data against the fitted quantiles at levels (i − ½)/n."""
    x = _ordered(fit, "A quantile plot")
    ax = ax or figure()[1]
    expected = fit.fitted.quantile((np.arange(len(x)) + 0.5) / len(x))
    color = COLORS[_METHODS[fit.method.key][1]]
    ax.plot(expected, x, "o", markersize=4, color=color)
    ax.axline((expected[0], expected[0]), slope=1, color=COLORS["truth"], linewidth=1)
    ax.set(xlabel=f"fitted {fit.model.name} quantile", ylabel="ordered data")
    return ax


def plot_profile(profile: Profile, ax: Axes | None, values: Any, level: float) -> Axes:
    if np.ndim(profile.estimate):
        raise ValueError("A batch has many profiles. Fit one sample by itself.")
    ax = ax or figure()[1]
    values = _telling_values(profile, level) if values is None else values
    ax.plot(values, profile.relative(values), color=COLORS["mle"])
    ax.plot(profile.estimate, 0, "o", color=COLORS["mle"])
    with contextlib.suppress(EstimationError):  # An irregular model has no interval.
        ends = profile.interval(level)
        label = f"{100 * level:g}% interval"
        shown = np.nan_to_num(ends, neginf=np.min(values), posinf=np.max(values))
        ended, cut = np.isfinite(ends), -(critical_value(level) ** 2) / 2
        heights = np.where(ended, profile.relative(shown), cut)
        ax.plot(shown, heights, "|--", c=COLORS["bound"], label=label, markevery=ended)
        ax.legend(loc="upper right")
    ax.set(xlabel=profile.name, ylabel="profile log-likelihood\n(less its maximum)")
    ax.set_ylim(max(ax.get_ylim()[0], -8), 0.8)
    return ax


def _telling_values(profile: Profile, level: float) -> Array:
    """A grid that reaches a little past the interval on each side of the peak."""
    centre = profile.estimate
    try:
        low, high = profile.interval(1 - (1 - level) / 20)
    except EstimationError:
        low, high = -np.inf, np.inf
    if np.isinf(high - low):  # With no interval to go by, look for a fall of 6.
        reaches = (abs(centre) or 1.0) * np.geomspace(1e-15, 1e17, 129)
        near = (profile.relative(centre + side * reaches) > -6 for side in (-1, 1))
        left, right = (reaches[np.flatnonzero(v)[-1:]].sum() for v in near)
        left, right = np.minimum([left, right], 10 * min(left, right) or np.inf)
        low = centre - 1.8 * max(left, right / 8)
        high = centre + 1.8 * max(right, left / 8)
    return np.union1d(np.linspace(low, centre, 80), np.linspace(centre, high, 80))


def plot_comparison(result: Comparison, ax: Any, of: str | None) -> Any:
    quantities = result.quantities if of is None else [of]
    if ax is None:
        ax = figure(ncols=len(quantities))[1]
    if np.size(ax) != len(quantities):
        raise ValueError(f"Choose what to draw on these axes: of={quantities[0]!r}.")
    for panel, quantity in zip(np.ravel(ax), quantities, strict=True):
        for i, (name, color) in enumerate(_colors(result.names).items()):
            estimates = result[name, quantity].estimates
            counts, edges = np.histogram(estimates, _edges(estimates))
            heights = counts / estimates.size / np.diff(edges)
            line = {"color": color, "linestyle": _LINES[i % 4], "linewidth": 1.8}
            panel.stairs(heights, edges, label=name.replace("$", r"\$"), **line)
        truth = result[name, quantity].truth
        panel.axvline(truth, color=COLORS["truth"], linewidth=1, label="true value")
        panel.set(xlabel=f"estimate of {quantity}", ylabel="density")
    np.ravel(ax)[-1].legend()
    return ax


def _edges(estimates: Array) -> Array:
    """Bins for all but the far tails, centred on the values if there are only a few."""
    if not (estimates := estimates[np.isfinite(estimates)]).size:
        return np.array([0.0, np.finfo(float).tiny])
    low, high = np.quantile(_bulk(estimates), [0.002, 0.998])
    values = np.unique(estimates[(low <= estimates) & (estimates <= high)].round(12))
    if not 1 < len(values) < 150:
        return np.histogram_bin_edges([low, high], 50)
    width = max(np.diff(values).min(), (high - low) / 150)
    return np.arange(low - width / 2, high + width, width)


def _colors(names: list[str]) -> dict[str, str]:
    """The book's colour for a name that has one, and spare colours for the rest."""
    spare, roles = ["other", "unbiased", "quantile", "mom", "mle", "bound"], {}
    for role in spare[:5]:
        if named := [k for k in names if role in k.lower() and k not in roles]:
            roles[named[0]] = spare.pop(spare.index(role))
    rest = itertools.cycle(spare)
    return {name: COLORS[roles.get(name) or next(rest)] for name in names}
