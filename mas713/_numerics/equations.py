"""Solve for the parameters that give a model some moments or quantiles."""

from collections.abc import Callable

import numpy as np

from mas713._numerics.arrays import Array, blocks
from mas713._numerics.box import move, shortened
from mas713._numerics.search import LARGE_BATCH, searches
from mas713._numerics.starts import starts
from mas713._numerics.surface import Ground

# From the samples' rows and a column of parameters for each, to a column of misfits.
Misfit = Callable[[Array, Array], Array]

_NUDGE = 1e-6


def _box(ground: Ground) -> Array:
    surface = ground.surface
    domains = [surface.model.parameters[name][:2] for name in surface.unknown]
    return np.array(domains, float).T[..., None]


def scattered(ground: Ground) -> Array:
    """Parameters ever further from those that the data suggest, on a log scale."""
    points = ground.originals(ground.rows[:, None], starts(ground, {}, 0)).repeat(
        256, -1
    )
    places, box = ground.surface.places, _box(ground)[..., None]
    steps = np.random.default_rng(0).uniform(-1, 1, (len(places), 1, 256))
    steps *= np.geomspace(0.5, 20, 256)
    steps = np.where(np.isinf(box).all(0), np.sinh(steps), steps)
    points[places] = move(points[places], steps, box)
    return points


def solutions(ground: Ground, misfit: Misfit, moments: bool, every: bool) -> Array:
    """Parameters that make the misfit 0; the axes are parameter, sample and start.

    The likeliest is first, and NaN fills the rest. Unless `every` is set, a large
    batch stops at one solution for each sample.
    """
    surface, rows, box = ground.surface, ground.rows, _box(ground)

    def attempt(rows: Array, points: Array, box: Array) -> Array:
        flat, tasks = points.reshape(len(points), -1), rows.repeat(points.shape[-1])
        ended, solved = _newton(misfit, tasks, flat, surface.places, box)
        return np.where(solved, ended, np.nan).reshape(points.shape)

    def badness(rows: Array, points: Array) -> Array:
        gaps = misfit(rows.repeat(points.shape[-1]), points.reshape(len(points), -1))
        return np.fmin((gaps**2).sum(0), np.inf).reshape(points.shape[1:])

    def thoroughly(rows: Array) -> Array:
        some = ground.only(rows)
        points = starts(some, {}, 6 if len(rows) < 9 else 2)
        if moments:
            top = np.hstack([search.estimate()[0] for search in searches(some)])
            points = np.concatenate([top[..., None], points], -1)
        points = some.originals(some.rows[:, None], points)
        found = attempt(rows, points, box)
        if moments and (lost := np.isnan(found[0]).all(-1)).any():
            # The moments may exist on only part of the range, with few starts or none.
            lost[lost] = np.isinf(badness(rows[lost], points[:, lost])).any(-1)
            if lost.any():
                wide = scattered(some.only(lost))
                best = badness(rows[lost], wide).argsort(-1)[None, :, :2]
                points[:, lost, :2] = np.take_along_axis(wide, best, -1)
                found[:, lost, :2] = attempt(rows[lost], points[:, lost, :2], box)
        if moments and (lost := np.isnan(found[0]).all(-1)).any():
            # The formula may still have these moments outside the parameter space.
            anywhere = np.array([-np.inf, np.inf])[:, None, None] + 0 * np.isinf(box)
            found[:, lost, :2] = attempt(rows[lost], points[:, lost, :2], anywhere)
        order = np.isnan(found[:1]).argsort(-1, kind="stable")
        return np.take_along_axis(found, order, -1)

    if every or len(rows) < LARGE_BATCH:
        return thoroughly(rows)
    start = ground.params.copy()
    start[surface.places] = np.sort(thoroughly(rows[:3])[surface.places, :, 0])[:, :1]
    found = attempt(rows, start[..., None], box)
    lost = rows[np.isnan(found[0, :, 0])]
    for block in blocks(len(lost), 512):
        found[:, lost[block]] = thoroughly(lost[block])[..., :1]
    return found


def _newton(
    misfit: Misfit, rows: Array, params: Array, places: list[int], box: Array
) -> tuple[Array, Array]:
    """Newton's method, halving steps that don't help. Returns points and successes."""
    params, k = params.copy(), len(places)
    gap, share = misfit(rows, params), np.ones(len(rows))
    step = np.zeros((k, len(rows)))
    bounded = np.isfinite(box).any(0)
    unit = np.where(bounded, 1.0, abs(params[places]) + 1e-3)

    def moved(at: Array, by: Array) -> Array:
        trial = params[:, at]
        trial[places] = move(trial[places], by, box)
        return trial

    def crosses(at: Array, inverse: Array) -> Array:
        """A misfit that only dwindles, as a parameter runs off, never changes sign."""
        across = 1e-6 * inverse.sum(-1).T * unit[:, at]
        ends = (side * misfit(rows[at], moved(at, side * across)) for side in (-1, 1))
        return (np.minimum(*ends) > 1e-7).all(0)

    # A root on the edge of the box can't be crossed, and needs no step.
    solved = (params[places] == box).any((0, 1)) & (abs(gap) < 1e-14).all(0)
    live = np.flatnonzero(np.isfinite(gap).all(0) & ~solved)
    for _ in range(60):
        fresh = live[share[live] == 1]
        if len(fresh):
            nudges = _NUDGE * unit[:, fresh] * np.eye(k)[..., None]
            change = np.array([misfit(rows[fresh], moved(fresh, n)) for n in nudges])
            slopes = np.nan_to_num(
                (change - gap[:, fresh]).T / _NUDGE, posinf=0, neginf=0
            )
            inverse = np.linalg.pinv(slopes)
            whole = -(inverse @ gap[:, fresh].T[..., None])[..., 0].T
            step[:, fresh] = shortened(whole * unit[:, fresh], box)
            close = (abs(gap[:, fresh]) < 1e-7).all(0) & (abs(whole) < 1e-3).all(0)
            solved[fresh] = close & (np.linalg.svdvals(slopes)[:, -1] > 1e-7)
            params[:, fresh[close]] = moved(fresh[close], step[:, fresh[close]])
            if close.any() and not bounded.all():
                solved[fresh[close]] &= crosses(fresh[close], inverse[close])
            live = np.setdiff1d(live, fresh[close])
            # An unbounded parameter's unit is what moves the misfit by about 1.
            effect = abs(slopes).max(1).T.clip(1e-3, 1e3)
            unit[:, fresh] /= np.where(bounded, 1, effect)
        if not len(live):
            break
        trial = moved(live, share[live] * step[:, live])
        reached = misfit(rows[live], trial)
        better = (reached**2).sum(0) < (1 - 1e-4 * share[live]) * (
            gap[:, live] ** 2
        ).sum(0)
        params[:, live[better]], gap[:, live[better]] = (
            trial[:, better],
            reached[:, better],
        )
        share[live] = np.where(better, 1, share[live] / 3)
        live = live[share[live] > 1e-4]
    return params, solved
