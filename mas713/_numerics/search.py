"""The highest point of a likelihood: inside its box, on a side, or at a corner."""

from collections.abc import Mapping
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mas713._numerics.arrays import Array, Real, blocks, stacked
from mas713._numerics.climb import MAX_STEPS, Summits, climb
from mas713._numerics.starts import evenly, starts
from mas713._numerics.surface import Ground, Surface
from mas713._numerics.tables import LONG
from mas713.sample import Sample

if TYPE_CHECKING:
    from mas713.model import Model

_STARTS = 6
_CORNERS = 200
# Fewer samples than this are always searched in full.
LARGE_BATCH = 50


class Search:
    """Climbs from many starts. `found` has an axis for samples, then one for climbs."""

    def __init__(self, exact: Ground) -> None:
        self.ground = ground = exact.rough()
        self.rows = ground.rows
        self._climbs: list[Summits] = []
        surface, k = ground.surface, len(ground.box[0])
        count = _STARTS if len(self.rows) > 1 else 2 * _STARTS
        inside = starts(ground, {}, count if ground.x.censored is None else count // 3)
        # Newton's method only zigzags about a corner, so it is given less time there.
        steps = MAX_STEPS if ground.x.censored is None else 80
        self._climb(inside, True, 25 if surface.corners else steps)
        sides = [[None, *np.flatnonzero(ground.closed[:, i].any(-1))] for i in range(k)]
        for face in list(product(*sides))[1:]:
            held = {i: side for i, side in enumerate(face) if side is not None}
            free = np.array([i not in held for i in range(k)])
            real = np.all([ground.closed[side, i] for i, side in held.items()], axis=0)
            points = np.where(real[:, None], starts(ground, held, 2), np.nan)
            self._climb(points, free[:, None, None])
        self._try_corners()
        self._let_go(inside[..., :1])
        if surface.whole.any():
            self._round(surface.whole)
        peak, found = self.best()[0], self.found
        apart = (
            abs(found.point - peak.point[..., None]) > 1e-4 * peak.unit[..., None]
        ).any(0)
        #: How far the best peak's ℓ is above that of any climb that ended elsewhere.
        self.lead = ground.x.n * (
            peak.height - np.where(apart, found.height, -np.inf).max(-1)
        )
        if ground is not exact:
            self._polish(exact)
            if surface.corners:
                self._try_corners()
                self._let_go(inside[..., :1])
            self.lead = np.where(self.best()[1], self.lead.clip(0), self.lead)

    def _climb(self, points: Array, free: Array | bool, steps: int = MAX_STEPS) -> None:
        k, _, count = points.shape
        rows, flat = self.rows.repeat(count), points.reshape(k, -1)
        moving = np.broadcast_to(free, points.shape).reshape(k, -1)
        parts = [
            climb(self.ground, rows[b], flat[:, b], moving[:, b], steps)
            for b in blocks(len(rows), self.ground.cost)
        ]
        fields = (each.reshape(*each.shape[:-1], -1, count) for each in _joined(parts))
        self._climbs.append(Summits(*fields))
        self.found = _joined(self._climbs)

    def _try_corners(self) -> None:
        ground = self.ground
        for i, placing in ground.surface.corners:
            places = np.sort(placing(ground.x.values, *ground.params), axis=0).T
            places = np.broadcast_to(places, (len(self.rows), places.shape[1]))
            if places.shape[1] > LONG:  # A condensed sample has shown roughly where.
                rank = np.searchsorted(places[0], self.highest().point[i])
                reach = places.shape[1] // 20
                places = _window(places, rank - reach, 2 * reach)
            self._close_in(i, places)

    def _close_in(self, i: int, places: Array) -> None:
        """Hold coordinate i at each of these corners; if there are many, by stages."""
        while True:
            top, tried = self.highest(), evenly(places, _CORNERS)
            points = np.repeat(top.point[..., None], tried.shape[1], -1)
            points[i], top.free[i] = tried, False
            if len(self.ground.x.values) > LONG:  # Only the best are worth a climb.
                rows, flat = (
                    self.rows.repeat(tried.shape[1]),
                    points.reshape(len(points), -1),
                )
                heights = self.ground.height(rows, flat).reshape(tried.shape)
                best = heights.argsort(-1)[None, :, -4:]
                self._climb(np.take_along_axis(points, best, -1), top.free[..., None])
            else:
                self._climb(points, top.free[..., None])
                heights = self._climbs[-1].height
            if tried.shape == places.shape:
                return
            gap = places.shape[1] / (_CORNERS - 1)
            places = _window(places, (heights.argmax(-1) - 8) * gap, int(16 * gap) + 2)

    def _let_go(self, inside: Array) -> None:
        """A point held on a side or a corner must survive being let go."""
        if len(self._climbs) > 1:
            top, long = (
                self.highest().point[..., None],
                len(self.ground.x.values) > LONG,
            )
            # Among many corners, a thousandth of the way inside would pass several.
            share = 1e-3 / (len(self.ground.x.values) if long else 1)
            steps = MAX_STEPS if not self.ground.surface.corners else 3 if long else 40
            self._climb(top + (inside - top) * [share, -share], True, steps)

    def _round(self, whole: Array) -> None:
        """Start again, with whole-number parameters held at nearby whole numbers."""
        top, ok = self.best()
        shifts = np.transpose(list(product(*([-1, 0, 1] if w else [0] for w in whole))))
        point = np.where(whole[:, None], np.round(top.point), top.point)
        self._climbs = []
        self._climb(
            point[..., None] + shifts[:, None], (top.free & ~whole[:, None])[..., None]
        )
        self.found.settled[~ok] = False

    def _polish(self, exact: Ground) -> None:
        """Start again on all the data, from the best that a condensed sample shows."""
        (peak, ok), close = self.best(), self.others(1e-4 + 20 / np.max(exact.x.n))
        second = self._pick(np.where(close, self.found.height, -np.inf).argmax(-1))
        tops = [peak] + [second] * int(close.any()) + [self.highest()] * (not ok.all())
        self.ground, self._climbs = exact, []
        points, free, *_ = (np.stack(each, -1) for each in zip(*tops, strict=True))
        self._climb(points, free, 3 if exact.surface.corners else 30)

    def _pick(self, index: Array) -> Summits:
        return Summits(*(each[..., self.rows, index] for each in self.found))

    def highest(self) -> Summits:
        return self._pick(self.found.height.argmax(-1))

    def best(self) -> tuple[Summits, Array]:
        """The highest verified peak, and whether nothing found is higher."""
        found = self.found
        peak = self._pick(np.where(found.settled, found.height, -np.inf).argmax(-1))
        slack = 1e-10 * (1 + abs(peak.height)) + 4 * peak.noise
        return peak, peak.settled & (found.height.max(-1) <= peak.height + slack)

    def others(self, margin: Real = 0.0) -> Array:
        """Which climbs reached a different peak, within `margin` of the best."""
        found, peak = self.found, Summits(*(e[..., None] for e in self.best()[0]))
        slack = _slack(peak) + margin
        blur = 1e-4 * np.fmax(found.unit, peak.unit) + 1e-14 * abs(peak.point)
        apart = (abs(found.point - peak.point) > blur).any(0)
        return found.settled & apart & (found.height >= peak.height - slack)

    def rival(self) -> Array:
        """Another point as high as the best; NaN if there is none."""
        tied = self.others()
        return np.where(tied.any(-1), self._pick(tied.argmax(-1)).point, np.nan)

    def estimate(self) -> tuple[Array, Array]:
        """The highest point, or the middle of a flat top; and whether it is sure."""
        (peak, ok), top = self.best(), self.highest()
        # A spike, where a scale collapses onto an observation, is no use to anyone.
        spike = (top.free & (top.unit < 1e-8 * peak.unit)).any(0)
        ok = ok | spike & peak.settled & peak.free.all(0)
        point = np.where(ok, peak.point, top.point)
        if (tied := self.others()).any() and not self.ground.surface.whole.any():
            ends = np.where(tied, self.found.point, point[..., None])
            middle = (np.fmin(ends.min(-1), point) + np.fmax(ends.max(-1), point)) / 2
            flat = self.ground.height(self.rows, middle) >= peak.height - _slack(peak)
            point = np.where(ok & flat, middle, point)
        return point, ok

    def has_one_peak(self) -> bool:
        """Whether, in every sample, any peak that a climb can reach is the maximum."""
        peak, ok = self.best()
        return not (self.others(np.inf).any() or (peak.settled & ~ok).any())

    def why_not(self) -> str:
        """Why the first sample has no estimate."""
        top, peak, surface = self.highest(), self.best()[0], self.ground.surface

        def describe(summit: Summits) -> str:
            params = self.ground.originals(self.rows, summit.point)[:, 0]
            pairs = zip(surface.unknown, params[surface.places], strict=True)
            return ", ".join(f"{name} = {value:.6g}" for name, value in pairs)

        if top.height[0] == -np.inf:
            return (
                "No MLE exists: the likelihood is 0 for every value that was tried. "
                "Check that the support and the parameter space allow these data."
            )
        if top.height[0] == np.inf:
            reason = f"No MLE exists: the likelihood is infinite at {describe(top)}."
        else:
            reason = (
                "No MLE was found: the likelihood is still rising, or is flat, at "
                f"{describe(top)}. It may have no maximum in the parameter space, or "
                f"the data may not determine every parameter.{surface.advice}"
            )
        if peak.settled[0] and peak.free.all():
            reason += f" There is a lower, local peak at {describe(peak)}."
        return reason


def _window(places: Array, first: Array, length: int) -> Array:
    chosen = first.astype(int)[:, None] + np.arange(length)
    return np.take_along_axis(places, chosen.clip(0, places.shape[1] - 1), -1)


def _slack(peak: Summits) -> Array:
    """How much lower another point can be, and still count as tied."""
    return 1e-13 * (1 + abs(peak.height)) + 4 * peak.noise


def _joined(parts: list[Summits]) -> Summits:
    return Summits(*(np.concatenate(each, -1) for each in zip(*parts, strict=True)))


def searches(ground: Ground) -> list[Search]:
    """Search the samples a few at a time, since each needs a grid of its own."""
    long = len(ground.x.values) > LONG and ground.x.shape != (1,)
    cost = 10**9 if long else 30 * len(ground.box[0]) ** 3
    return [Search(ground.only(part)) for part in blocks(len(ground.rows), cost)]


def _single_climb(ground: Ground, point: Array) -> Summits:
    """Climb once in each sample."""
    free = np.ones(point.shape, bool)
    if (rough := ground.rough()) is not ground:
        point = climb(rough, ground.rows, point, free, 40).point
    parts = blocks(len(ground.rows), ground.cost)
    return _joined(
        [climb(ground, ground.rows[b], point[:, b], free[:, b], 40) for b in parts]
    )


def _usual_peak(ground: Ground) -> Array:
    """Where the first few samples peak, as a start for each."""
    few = ground.only(slice(5))
    pilot = _single_climb(few, starts(few, {}, 0)[..., 0])
    usual = pilot.point[:, pilot.settled] if pilot.settled.any() else pilot.point
    return np.median(usual, -1, keepdims=True) + np.zeros(len(ground.rows))


def _one_climb_is_enough(ground: Ground) -> bool:
    """In a large batch, trust a trial on small samples with outliers.

    That is where extra peaks are commonest.
    """
    surface: Surface = ground.surface
    if len(ground.rows) < LARGE_BATCH or not surface.smooth or ground.x.shape == (1,):
        return False
    if surface.one_peak is None:
        rng, probes = (
            np.random.default_rng(0),
            surface.model.probes(surface.model.known),
        )
        probes = np.tile(probes, max(1, 12 // probes.shape[1]))
        levels = 1 / (1 + np.exp(np.linspace(-12, 12, 25)))
        pools = [surface.model.inverse(levels, *probe) for probe in probes.T]
        own = [rng.choice(pool, (8, 5)) for pool in pools]
        mixed = rng.choice(np.ravel(pools), (8 * len(pools), 5))
        x, params = Sample(np.vstack([*own, mixed]).T), np.tile(probes.repeat(8, 1), 2)
        surface.one_peak = Search(Ground(surface, x, params)).has_one_peak()
    return surface.one_peak


class Found(NamedTuple):
    """What `search` finds. The first two have a row for every parameter."""

    #: The highest point seen, whether or not it is a maximum.
    params: Array
    #: Another point as high, or NaN.
    rival: Array
    #: Whether the slope vanishes there and the surface curves down.
    ok: Array
    #: How far its ℓ is above the next summit that was found.
    lead: Array
    #: If one sample has no maximum, why not.
    why_not: str


def search(
    model: "Model", x: Sample, known: Mapping[str, Real], near: Real = None
) -> Found:
    """Maximise any model's likelihood over the parameters that aren't `known`.

    With values `near` the only peak, one climb from them is enough, if it succeeds.
    """
    ground, shape = Ground.of(model, x, known)
    point, rival = np.full((2, *ground.box[0].shape), np.nan)
    ok, why_not = np.zeros(len(ground.rows), bool), ""
    lead = np.full(len(ok), np.inf)
    if near is not None and ground.surface.smooth:
        start = stacked([*near, np.empty(shape)])[ground.surface.places]
        point, *_, ok = _single_climb(ground, start.reshape(point.shape))
    elif _one_climb_is_enough(ground):
        point, *_, ok = _single_climb(ground, _usual_peak(ground))
    if len(rest := ground.rows[~ok]):
        found = searches(ground.only(rest))
        results = zip(*((*s.estimate(), s.rival(), s.lead) for s in found), strict=True)
        point[:, rest], ok[rest], rival[:, rest], lead[rest] = map(np.hstack, results)
        why_not = "" if shape or ok[0] else found[0].why_not()
    params, rival = (ground.originals(ground.rows, p) for p in (point, rival))
    params, rival = (each.reshape(len(each), *shape) for each in (params, rival))
    return Found(params, rival, ok.reshape(shape)[()], lead.reshape(shape), why_not)


def high_peaks(model: "Model", x: Sample, margin: float) -> Array | None:
    """The peaks within `margin` of the top; None if there is only ever one.

    The axes are parameter, those of the batch, and peak. The best fills spare places.
    """
    ground, shape = Ground.of(model, x, model.known)
    if _one_climb_is_enough(ground):
        return None
    peaks = []
    for s in searches(ground):
        close = s.others(np.reshape(margin / s.ground.x.n, (-1, 1)))
        points = np.where(close, s.found.point, s.best()[0].point[..., None])
        peaks += [*s.ground.originals(s.rows[:, None], points).swapaxes(0, 1)]
    most = max(each.shape[1] for each in peaks)
    padded = [np.pad(p, [(0, 0), (0, most - p.shape[1])], "edge") for p in peaks]
    return np.stack(padded, 1).reshape(-1, *shape, most)
