"""Damped Newton ascent from many starting points at once."""

from typing import NamedTuple

import numpy as np

from mas713._numerics.arrays import Array, blocks
from mas713._numerics.box import move, shortened, stretch
from mas713._numerics.surface import Ground

MAX_STEPS = 300


class Summits(NamedTuple):
    """Where climbs ended. `point`, `free` and `unit` have a row for each coordinate."""

    point: Array
    free: Array
    #: The distance over which the surface changes appreciably; 0 if held fixed.
    unit: Array
    height: Array
    noise: Array
    #: Whether the slope vanishes and the surface curves down in every free direction.
    settled: Array
    #: Whether ℓ was still rising fast, and so was not levelling off towards a limit.
    steep: Array


def joined(parts: list[Summits]) -> Summits:
    return Summits(*(np.concatenate(each, -1) for each in zip(*parts, strict=True)))


def _uphill(curvature: Array, gradient: Array) -> tuple[Array, Array]:
    """Newton's step and the pivots, by elimination with each pivot made positive."""
    rows, step, k = curvature.copy(), gradient.copy(), len(gradient)
    pivots = np.empty_like(gradient)
    for i in range(k):
        pivots[i] = rows[i, i]
        rows[i, i] = abs(rows[i, i]) + 1e-300
        for j in range(i + 1, k):
            ratio = rows[j, i] / rows[i, i]
            rows[j] -= ratio * rows[i]
            step[j] -= ratio * step[i]
    for i in reversed(range(k)):
        step[i] = (step[i] - (rows[i, i + 1 :] * step[i + 1 :]).sum(0)) / rows[i, i]
    return step, pivots


def _is_plateau(ground: Ground, rows: Array, point: Array, own: Array) -> Array:
    """Whether a slope of exactly 0 is only rounding, far along a rise that levels off.

    `own` is the curvature of each coordinate in doubt, and 0 for the others. Unlike
    that of a peak, a plateau's is quite different a small part of a unit away.
    """
    plateau = np.asarray((own > 0).any(0))
    if plateau.any():
        rows, point, own = rows[plateau], point[:, plateau], own[:, plateau]
        box = ground.box[:, :, rows]
        nearby = move(point, np.where(own > 0, 1e-5 / own**0.5, 0), box)
        there = ground.slopes(rows, nearby)[-1].diagonal().T
        alike = abs(there * stretch(point, box)[0] ** 2 / own + 1) < 0.5
        plateau[plateau] = ((own > 0) & ~alike).any(0)
    return plateau


def climb(
    ground: Ground, rows: Array, point: Array, free: Array, steps: int = MAX_STEPS
) -> Summits:
    """Climb from each point, moving only its `free` coordinates."""
    if len(parts := [*blocks(len(rows), ground.cost)]) > 1:
        return joined(
            [climb(ground, rows[b], point[:, b], free[:, b], steps) for b in parts]
        )
    state, box = [point, *ground.slopes(rows, point)], ground.box[:, :, rows]
    live, diagonal = np.arange(len(rows)), (np.arange(len(point)),) * 2
    damping, idle, earlier = np.outer([1e-3, 0, np.inf], np.ones(len(rows)))
    ended, order, least_slope = [], [], 0.1 / np.max(ground.x.n)
    for remaining in reversed(range(steps)):
        point, height, noise, gradient, hessian = state
        (rate, bend), bounded = stretch(point, box), np.isfinite(box).any(0)
        gradient = np.where(free, gradient * rate, 0)
        curvature = np.where(free & free[:, None], -hessian * rate * rate[:, None], 0)
        curvature[diagonal] += np.where(free, -gradient * bend, 1)
        own = abs(curvature[diagonal])
        step, pivots = _uphill(curvature, gradient)
        gain = (step * gradient).sum(0) / 2
        # On a slope that only levels off, the gain vanishes but the step does not.
        small = np.where(bounded, 1e-5, 1e-5 * abs(point) + 1e-13 / (own**0.5 + 1e-6))
        if (settled := (abs(step) <= small).all(0) & np.isfinite(height)).any():
            grain = (own * (np.spacing(point) / rate) ** 2).sum(0, where=free)
            settled &= (pivots > 1e-12 * own + 100 * noise * (bounded & free)).all(0)
            settled &= (gain < 1e-11 + noise + grain) & (noise < 1e-5)
            # Where the curvature vanishes too, each step gains a fifth of the last.
            settled &= gain < earlier / 10 + 1e-24 + grain

        stop = settled | ~np.isfinite(height + gain) | (damping > 1e12) | (idle > 5)
        stop |= remaining == 0
        curvature[diagonal] += damping * (own + gradient**2)
        trial = move(point, shortened(_uphill(curvature, gradient)[0], box), box)
        # Finished climbs wait where they are, until it pays to set them aside.
        if stop.all() or stop.sum() * ground.cost > 1000:
            level = stop & settled & free & (gradient == 0)
            settled &= ~_is_plateau(ground, rows[live], point, np.where(level, own, 0))
            firmness = np.fmax(own, bounded) ** 0.5
            here = Summits(
                move(point, np.where(settled, step, 0), box),
                free,
                np.where(free, rate / firmness, 0),
                height + np.where(settled, gain, 0),
                noise,
                settled,
                ~(abs(gradient) <= least_slope * firmness).all(0),
            )
            ended.append(Summits(*(each[..., stop] for each in here)))
            order.append(live[stop])
            if stop.all():
                break
            kept = live, free, box, damping, idle, earlier, gain, trial, stop, *state
            live, free, box, damping, idle, earlier, gain, trial, stop, *state = [
                each.compress(~stop, -1) for each in kept
            ]

        reached = [trial, *ground.slopes(rows[live], trial)]
        rise, noise = reached[1] - state[1], state[2]
        better = (rise >= -noise) & ~stop
        idle = np.where(better, (idle + 1) * (rise < 1e-13 + noise), idle)
        floor = gain.clip(2e-9, 1)  # A failed step that promised much was wild.
        damping = np.where(better, damping / 8, np.fmax(12 * damping, floor))
        earlier = np.where(better, gain, earlier)
        state = [np.where(better, *pair) for pair in zip(reached, state, strict=True)]
    return Summits(*(each[..., np.hstack(order).argsort()] for each in joined(ended)))
