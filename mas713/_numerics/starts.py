"""Starting points, from a grid built on the location and spread of each sample."""

import numpy as np
from scipy import special

from mas713._numerics.arrays import Array
from mas713._numerics.surface import Ground

_MAX_GRID = 6000
_THINNED = 100


def evenly(ordered: Array, count: int) -> Array:
    """At most `count` of each row's order statistics, the extremes among them."""
    n = ordered.shape[-1]
    return ordered[:, np.linspace(0, n - 1, min(n, count)).round().astype(int)]


def candidates(ordered: Array, ends: Array, fine: bool) -> Array:
    """Rising values for one parameter, whose role in the formula is unknown.

    It may be a location, a scale, a variance, a rate or a pure number.
    """
    quartiles = np.arange(1, 4) * ordered.shape[-1] // 4
    lower, centre, upper = ordered.T[quartiles, :, None]
    size = abs(ordered).mean(-1, keepdims=True)
    size = np.where(centre != 0, abs(centre), np.where(size > 0, size, 1))
    spread = np.where(upper > lower, upper - lower, size)
    (low, high), one = ends[..., None], np.ones_like(size)
    seen = evenly(ordered, 60 if fine else 7)
    if np.isfinite(low + high).all():
        logits = np.linspace(-6, 6, 49) if fine else np.linspace(-3, 3, 7)
        values = low + (high - low) * special.expit(logits)
        near = np.hstack([size, spread, 1 / size, one])
        values = np.hstack([values, low + near, high - spread])
    elif np.isfinite(low).all() or np.isfinite(high).all():
        scales = [s**power for s in (size, spread) for power in (1, 2, -1, -2)]
        reach = np.hstack([*scales, spread / 8, one * [0.05, 0.4, 1.3, 4, 25]])
        if fine:
            reach = np.hstack([reach * factor for factor in (0.1, 0.3, 0.6, 1, 2, 5)])
        values = low + reach if np.isfinite(low).all() else high - reach
    else:
        both = np.hstack([one, 1 / size, np.log(size), size, one * [0.25, 30]])
        values = np.hstack([both, -both, 0 * one])
        if fine:
            values = np.hstack([values, 3 * both, -3 * both, -seen, 1 / seen])
    values = np.sort(np.hstack([values, seen + 1e-3 * spread]))
    values[:, 1:][values[:, 1:] == values[:, :-1]] = np.nan  # Or it looks like a peak.
    return np.sort(np.where((low < values) & (values < high), values, np.nan))


def starts(ground: Ground, held: dict[int, int], count: int) -> Array:
    """For each coordinate, the `count` most promising points along its profile.

    `held` maps a coordinate to the side of the box on which it is kept. The result's
    axes are coordinate, sample and start; the best start of each sample is first.
    """
    x, (k, samples) = ground.x, ground.box[0].shape
    few = x.evenly(_THINNED)
    ordered = np.broadcast_to(few.T, (samples, len(few)))
    short = len(x.values) <= _THINNED and x.censored is None
    thin = ground if short else Ground(ground.surface, type(x)(few), ground.params)
    axes = [
        ground.box[held[i], i][:, None]
        if i in held
        else candidates(ordered, ground.box[:, i], fine=k - len(held) == 1)
        for i in range(k)
    ]
    usable = [np.isfinite(axis).sum(-1, keepdims=True).clip(1) for axis in axes]
    if k - len(held) <= 3:
        index = np.indices([each.max() for each in usable]).reshape(k, 1, -1)
    else:  # Too many to try them all. Each sample gets the same ones in any batch.
        shares = np.random.default_rng(0).random((k, 1, _MAX_GRID))
        index = (shares * usable).astype(int)
    grid = np.array(
        [np.take_along_axis(*pair, -1) for pair in zip(axes, index, strict=True)]
    )
    rows = np.arange(samples)[:, None]
    heights = thin.height(rows.repeat(grid.shape[-1]), grid.reshape(k, -1))
    heights = heights.reshape(samples, -1)

    chosen = [heights.argmax(-1)[:, None]]
    for i in sorted(set(range(k)) - held.keys()) if count else []:
        # The greatest height for each candidate, and −∞ beyond the first and last.
        profile = np.full((samples, axes[i].shape[-1] + 2), -np.inf)
        slices = index[i] + 1 + rows * profile.shape[-1]
        np.maximum.at(profile.ravel(), slices.ravel(), heights.ravel())
        best, tops = np.zeros(profile.shape, int), heights == profile.take(slices)
        best.put(slices[tops], tops.nonzero()[1])
        middle = profile[:, 1:-1]
        peak = (middle > profile[:, :-2]) & (middle >= profile[:, 2:])
        chosen.append(best[rows, 1 + np.lexsort([-middle, ~peak])[:, :count]])
    return grid[:, rows, np.hstack(chosen)]
