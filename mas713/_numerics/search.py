"""The highest point of a likelihood: inside its box, on a side, or at a corner."""

from collections.abc import Mapping
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mas713._numerics.arrays import Array, Real, blocks, stacked
from mas713._numerics.box import move
from mas713._numerics.climb import MAX_STEPS, Summits, climb, joined
from mas713._numerics.starts import evenly, starts
from mas713._numerics.surface import Ground
from mas713._numerics.tables import LONG
from mas713.sample import Sample

if TYPE_CHECKING:
    from mas713.model import Model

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
        # Stray peaks come with small samples and with many parameters.
        plain = ground.x.censored is not None or (k == 2 and np.min(ground.x.n) > LONG)
        self._inside = starts(ground, {}, 4 if plain else 12)
        steps = MAX_STEPS if ground.x.censored is None else 80
        # Newton's method only zigzags about a corner, so it is given less time there.
        self._climb(self._inside, True, 25 if surface.corners else steps)
        sides = [[None, *np.flatnonzero(ground.closed[:, i].any(-1))] for i in range(k)]
        for face in list(product(*sides))[1:]:
            held = {i: side for i, side in enumerate(face) if side is not None}
            real = np.all([ground.closed[side, i] for i, side in held.items()], axis=0)
            points = np.where(real[:, None], starts(ground, held, 2), np.nan)
            self._climb(points, np.array([[[side is None]] for side in face]))
        self._try_corners()
        if surface.whole.any():
            self._round(surface.whole)
        self.flat = self._close_round()
        rest = np.where(self._apart(), self.found.height, -np.inf)
        #: How far the peak's ℓ is above that of any climb that ended elsewhere.
        self.lead = ground.x.n * (self.peak.height - rest.max(-1))
        if ground is not exact:
            self._polish(exact)

    def _climb(self, points: Array, free: Array | bool, steps: int = MAX_STEPS) -> None:
        self._add(self._climbs_from(points, free, steps))

    def _climbs_from(self, points: Array, free: Array | bool, steps: int) -> Summits:
        k, _, count = points.shape
        flat, moving = (a.reshape(k, -1) for a in np.broadcast_arrays(points, free))
        ended = climb(self.ground, rows := self.rows.repeat(count), flat, moving, steps)
        if self.ground.surface.corners:  # The last step may have crossed one.
            ended = ended._replace(height=self.ground.height(rows, ended.point))
        return Summits(*(each.reshape(*each.shape[:-1], -1, count) for each in ended))

    def _add(self, summits: Summits) -> None:
        self._climbs.append(summits)
        self.found = found = joined(self._climbs)
        #: The highest verified peak.
        self.peak = peak = self._pick(found.settled)
        # A spike, where the density gathers on an observation, is no use to anyone.
        narrow = (found.free & (found.unit < 1e-5 * peak.unit[..., None])).any(0)
        spike = narrow & found.steep & ~found.settled | (found.height == np.inf)
        #: The highest point, leaving out any spikes if there is a peak.
        self.top = self._pick(~(spike & peak.settled[:, None]))
        size, slack = 1 + abs(peak.height), 4 * peak.noise
        #: Whether the peak is as high as that, and the least height that ties with it.
        self.ok = peak.settled & (self.top.height - peak.height <= slack + 1e-10 * size)
        self._level = peak.height - 1e-13 * size - slack

    def _try_corners(self) -> None:
        ground, long = self.ground, len(self.ground.x.values) > LONG
        for i, placing in ground.surface.corners:
            places = np.sort(placing(ground.x.values, *ground.params), axis=0).T
            places = np.broadcast_to(places, (len(self.rows), places.shape[1]))
            if long:  # A condensed sample has shown roughly where.
                rank = np.searchsorted(places[0], self.top.point[i])
                places = _window(places, rank, places.shape[1] // 20)
            self._close_in(i, places, long)
        if len(self._climbs) > 1:  # A point that was held must survive being let go.
            top, inside = self.top.point[..., None], self._inside[..., :1]
            # Among many corners, a thousandth of the way inside would pass several.
            share = 1e-3 / (len(ground.x.values) if long else 1)
            steps = MAX_STEPS if not ground.surface.corners else 3 if long else 40
            self._climb(top + (inside - top) * [share, -share], True, steps)

    def _close_in(self, i: int, places: Array, long: bool) -> None:
        """Hold coordinate i at each of these corners; if there are many, by stages."""
        tried, free = evenly(places, _CORNERS), self.top.free[..., None].copy()
        points = np.repeat(self.top.point[..., None], tried.shape[1], -1)
        points[i], free[i] = tried, False
        if long:  # Only the best are worth a climb.
            heights = self.ground.height(np.zeros(tried.size, int), points[:, 0])[None]
            points = points[..., heights[0].argsort()[-4:]]
        self._climb(points, free)
        if tried.shape != places.shape:
            best = (heights if long else self._climbs[-1].height).argmax(-1)
            gap = places.shape[1] / (_CORNERS - 1)
            self._close_in(i, _window(places, best * gap, int(8 * gap) + 1), long)

    def _round(self, whole: Array) -> None:
        """Start again, with whole-number parameters held at nearby whole numbers."""
        shifts = np.transpose(list(product(*([-1, 0, 1] if w else [0] for w in whole))))
        top, ok, whole = self.peak, self.ok[:, None], whole[:, None]
        point = np.where(whole, top.point.round(), top.point)
        points = point[..., None] + shifts[:, None]
        near = self._climbs_from(points, (top.free & ~whole)[..., None], MAX_STEPS)
        self._climbs = []
        self._add(near._replace(settled=near.settled & ok))

    def _close_round(self) -> Real:
        """Accept a top with no curvature, if climbs from all round come back to it."""
        top, box = self.top, self.ground.box
        doubt = ~self.ok & np.isfinite(top.height) & ~top.steep & top.free.all(0)
        if not doubt.any():
            return doubt
        gaps = abs(self._inside - self._inside[..., :1])
        usual = np.ma.median(np.ma.masked_where(~(gaps > 0), gaps), -1).filled(0)
        step = np.where(np.isfinite(box).any(0), 0.05, usual / 10)
        centre = np.where(doubt, top.point, np.nan)
        reach, axes = (move(centre, step, box) - centre)[..., None], np.eye(len(step))
        around = centre[..., None] + reach * np.hstack([axes, -axes])[:, None]
        back = self._climbs_from(around, True, 17)  # Too few for rounding to tell.
        flat = (abs(back.point - centre[..., None]) < reach / 10).all((0, 2))
        point = np.where(flat, back.point.mean(-1), top.point)
        middle = top._replace(point=point, unit=1e3 * reach[..., 0], settled=flat)
        self._add(Summits(*(each[..., None] for each in middle)))
        return flat & self.ok

    def _polish(self, exact: Ground) -> None:
        """Start again on all the data, from the best that a condensed sample shows."""
        close = self.others(1e-4 + 20 / np.max(exact.x.n))
        tops = [self.peak, *[self._pick(close)] * int(close.any())]
        tops += [self.top] * (not self.ok.all())
        self.ground, self._climbs = exact, []
        points, free, *_ = (np.stack(each, -1) for each in zip(*tops, strict=True))
        self._climb(points, free, 3 if exact.surface.corners else 30)
        self._try_corners()
        self.flat = self._close_round()

    def _pick(self, allowed: Array) -> Summits:
        """The highest of these climbs in each sample."""
        index = np.where(allowed, self.found.height, -np.inf).argmax(-1)
        return Summits(*(each[..., self.rows, index] for each in self.found))

    def _apart(self) -> Real:
        point, unit = self.peak.point[..., None], self.peak.unit[..., None]
        units = np.where(self.found.settled, np.fmax(self.found.unit, unit), unit)
        blur = 1e-4 * units + 1e-14 * abs(point)
        return (abs(self.found.point - point) > blur).any(0)

    def others(self, margin: Real = 0.0) -> Array:
        """Which climbs reached a different peak, within `margin` of the best."""
        high = self.found.height >= (self._level - margin)[:, None]
        return self.found.settled & high & self._apart()

    def estimate(self) -> tuple[Array, Array]:
        """The highest point, or the middle of a level top; and any point as high."""
        point, tied = np.where(self.ok, self.peak.point, self.top.point), self.others()
        if not tied.any():
            return point, np.nan * point
        if not self.ground.surface.whole.any():
            ends = np.where(tied, self.found.point, point[..., None])
            middle = (np.fmin(ends.min(-1), point) + np.fmax(ends.max(-1), point)) / 2
            level = self.ground.height(self.rows, middle) >= self._level
            point = np.where(self.ok & level, middle, point)
        return point, np.where(tied.any(-1), self._pick(tied).point, np.nan)

    def why_not(self) -> str:
        """Why the first sample has no estimate."""
        top, peak, surface = self.top, self.peak, self.ground.surface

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


def _window(places: Array, middle: Array, reach: int) -> Array:
    chosen = middle.astype(int)[:, None] + np.arange(-reach, reach + 1)
    return np.take_along_axis(places, chosen.clip(0, places.shape[1] - 1), -1)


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
    return climb(ground, ground.rows, point, free, 40)


def _usual_peak(ground: Ground) -> Array:
    """Where the first few samples peak, as a start for each."""
    few = ground.only(slice(5))
    pilot = _single_climb(few, starts(few, {}, 0)[..., 0])
    usual = pilot.point[:, pilot.settled] if pilot.settled.any() else pilot.point
    return np.median(usual, -1, keepdims=True) + np.zeros(len(ground.rows))


def _one_climb_is_enough(ground: Ground) -> bool:
    """Without a proof, a large batch trusts a trial on small samples with outliers.

    That is where extra peaks are commonest.
    """
    surface, model = ground.surface, ground.surface.model
    if ground.x.censored is None and surface.proved:
        return True
    if len(ground.rows) < LARGE_BATCH or not surface.smooth or ground.x.shape == (1,):
        return False
    if surface.one_peak is None:
        rng, probes = np.random.default_rng(0), model.probes(model.known)
        probes = np.tile(probes, max(1, 12 // probes.shape[1]))
        levels = 1 / (1 + np.exp(np.linspace(-12, 12, 25)))
        pools = [model.inverse(levels, *probe) for probe in probes.T]
        own = [rng.choice(pool, (8, 5)) for pool in pools]
        mixed = rng.choice(np.ravel(pools), (8 * len(pools), 5))
        x, params = Sample(np.vstack([*own, mixed]).T), np.tile(probes.repeat(8, 1), 2)
        trial = Search(Ground(surface, x, params))
        beaten = trial.peak.settled & (trial.lead < -1e-6)
        surface.one_peak = not (trial.others(np.inf).any() or beaten.any())
    return surface.one_peak


class Found(NamedTuple):
    """What `search` finds. The first two have a row for every parameter."""

    #: The highest point seen, whether or not it is a maximum.
    params: Array
    #: Another point as high, or NaN.
    rival: Array
    #: Whether it is a peak, and whether that has no curvature.
    ok: Array
    flat: Array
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
    ok, flat = np.zeros((2, len(ground.rows)), bool)
    lead, why_not = np.full(len(ok), np.inf), ""
    if near is not None and ground.surface.smooth:
        start = stacked([*near, np.empty(shape)])[ground.surface.places]
        point, *_, ok, _ = _single_climb(ground, start.reshape(point.shape))
    elif _one_climb_is_enough(ground):
        start = _usual_peak(ground) if shape else starts(ground.rough(), {}, 0)[..., 0]
        point, *_, ok, _ = _single_climb(ground, start)
    rest = ground.rows[~ok]
    for s in searches(ground.only(rest)) if len(rest) else []:
        rows, rest = np.split(rest, [len(s.rows)])
        point[:, rows], rival[:, rows] = s.estimate()
        ok[rows], flat[rows], lead[rows] = s.ok, s.flat, s.lead
        why_not = "" if shape or ok[0] else s.why_not()
    params, rival = (ground.originals(ground.rows, p) for p in (point, rival))
    results = (a.reshape(a.shape[:-1] + shape) for a in (params, rival, ok, flat, lead))
    return Found._make([*(each[()] for each in results), why_not])


def high_peaks(model: "Model", x: Sample, margin: float) -> Array | None:
    """The peaks within `margin` of the top; None if there is only ever one.

    The axes are parameter, those of the batch, and peak. The best fills spare places.
    """
    ground, shape = Ground.of(model, x, model.known)
    if _one_climb_is_enough(ground):
        return None
    peaks = []
    for s in searches(ground):
        close = s.others(margin / s.ground.x.n)
        points = np.where(close, s.found.point, s.peak.point[..., None])
        peaks += [*s.ground.originals(s.rows[:, None], points).swapaxes(0, 1)]
    most = max(each.shape[1] for each in peaks)
    padded = [np.pad(p, [(0, 0), (0, most - p.shape[1])], "edge") for p in peaks]
    return np.stack(padded, 1).reshape(-1, *shape, most)
