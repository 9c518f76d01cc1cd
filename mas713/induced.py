"""The induced likelihood of a function g of one or two parameters, and its interval.

L*(η) is the greatest likelihood where g equals η. The interval runs from the least g
to the greatest where the likelihood is high enough. One search serves both.
"""

from collections.abc import Callable, Mapping
from functools import cached_property, partial

import numpy as np

from mas713._numerics.arrays import Array, Real, Rows, blocks, stacked
from mas713._numerics.box import move
from mas713._numerics.rays import RAYS, Problem
from mas713._numerics.search import high_peaks
from mas713._numerics.tables import LONG
from mas713.delta import Function
from mas713.domain import REAL
from mas713.errors import EstimationError, require
from mas713.model import Model
from mas713.profile import Params, Profile
from mas713.sample import Sample

_SIDES = np.array([-1.0, 1.0])
_WILD = (
    "There is no interval: the function is undefined, or may be unbounded, at "
    "parameter values that the data allow. Look at the parameters' own intervals."
)


class InducedProfile(Profile):
    def __init__(
        self,
        model: Model,
        x: Sample,
        params: Mapping[str, Real],
        function: Function,
        root: Callable[[], Rows],
    ) -> None:
        if x.shape or len(model.unknown) > 2:
            raise ValueError(
                "The profile of a function needs one sample and at most two unknown "
                "parameters. Otherwise use fit.transform(function).interval()."
            )
        super().__init__(model, x, params, "the function", root)
        self._function = function
        long = x.has_values and len(x.values) > LONG and not self._short
        self._rough = x.condensed if long else self._x

    @property
    def estimate(self) -> Real:
        return float(self._function(self._params))

    @cached_property
    def _axes(self) -> Array:
        """Directions and lengths in which the likelihood falls at about one rate."""
        try:
            return np.array(self._root())
        except EstimationError:
            first, *others = (self._params[name] for name in self._model.unknown)
            size = self._x.maximum - self._x.minimum if others else abs(first) or 1.0
            return np.eye(1 + len(others)) * size / self._x.n

    @cached_property
    def _centres(self) -> list[Params]:
        """The MLE, and each other peak that is high enough to matter."""
        model, centres = self._model, [dict(self._params)]
        found = None if self._short else high_peaks(model, self._x, 10)
        for column in [] if found is None else found.T:
            peak = dict(zip(model.parameters, column, strict=True))
            gaps = [[peak[k] - c[k] for k in model.unknown] for c in centres]
            apart = (abs(np.array(gaps)) > abs(self._axes).max(1) / 10).any(1)
            centres += [peak] * bool(apart.all())
        return centres

    def _point(self, centre: Params, angle: Array, distance: Array) -> Params:
        """A point on a ray. In logarithms, where rays are straight, so are ridges."""
        unit = np.round([np.cos(angle), np.sin(angle)], 15)
        point = dict(centre)
        for name, row in zip(self._model.unknown, self._axes, strict=True):
            domain, start = self._model.parameters[name], centre[name]
            shift = distance * sum(map(np.multiply, row, unit))
            if domain.interior(start):
                point[name] = domain.move(start, shift)
            else:
                point[name] = np.clip(start + shift, domain.low, domain.high)
        return point

    def _best(self, value: Real, near: Real = None, brief: bool = False) -> Params:
        targets, model = np.atleast_1d(value), self._model
        found = [self._on_levels(targets[b]) for b in blocks(len(targets), RAYS * 16)]
        columns = np.hstack(found).reshape(-1, *np.shape(value))
        return dict(zip(model.parameters, columns, strict=True))

    def _on_levels(self, targets: Array) -> Array:
        """The likeliest parameters at which g is each target: a column for each."""
        model, g, heights, points = self._model, self._function, [], []
        for centre in self._centres:
            place = partial(self._point, centre)
            height, *ray = Problem(
                place,
                g,
                lambda point, which: g(point) - targets[which],
                lambda point, _: model.height(self._rough, point),
                1e-7 * abs(targets - self.estimate) + 1e-13 * abs(targets),
            ).solve(len(model.unknown))
            heights.append(height)
            points.append(stacked(model.listed(place(*ray))))
        return np.array(points)[np.argmax(heights, 0), :, np.arange(len(targets))].T

    def _ends(self, z: float) -> tuple[Real, Real]:
        model, state = self._model, (self._model, self._x, self._params)
        box = {k: Profile(*state, k, self._root)._ends(z) for k in model.unknown}
        ends = partial(self._extremes, z * z / 2, box)
        if all(model.parameters[k].interior(np.array(box[k])).all() for k in box):
            return tuple(ends(np.inf))
        # The region meets an edge, which may be infinite: take the limit by stages.
        first, second, third = map(ends, (5, 10, 15))
        low, high = map(_limit, first, second, third, [np.ptp(first)] * 2)
        return low, high

    def _extremes(self, depth: float, box: Params, reach: float) -> Array:
        """Of g, where ℓ is within `depth` of its top, and within `reach` of the MLE.

        The reach is on a log scale, and applies where the box is on an edge.
        """
        model, g, se, sides = self._model, self._function, self._se, {}
        for name, own in box.items():
            domain, start = model.parameters[name], self._params[name]
            step = _SIDES * (se(name) * np.exp(reach) if domain == REAL else reach)
            near_edge = move(start, step, np.array(domain[:2])[:, None])
            beyond = domain.move(np.array(own), _SIDES * se(name) / 4)
            sides[name] = np.where(domain.interior(np.array(own)), beyond, near_edge)

        def place(centre: Params, angle: Array, distance: Array) -> Params:
            point = self._point(centre, angle, distance)
            for name, own in box.items():
                if model.parameters[name] == REAL and np.isinf(own).any():
                    errors = (point[name] - centre[name]) / se(name)
                    point[name] = centre[name] + se(name) * np.sinh(errors)
                point[name] = np.clip(point[name], *sides[name])
            return point

        def shortfall(x: Sample) -> Callable[[Params, Array], Array]:
            cut = model.height(x, self._params) - depth
            return lambda p, _: (cut - np.fmax(model.height(x, p), -np.inf)).clip(0)

        def height(point: Params, which: Array) -> Array:
            values = g(point)
            return require(_SIDES[which] * values, not np.isnan(values).any(), _WILD)

        tops = []
        for centre in self._centres:
            ray = partial(place, centre)
            problem = Problem(ray, g, shortfall(self._rough), height, np.full(2, 1e-6))
            angle = problem.solve(len(box))[1]
            exact = problem._replace(miss=shortfall(self._x))
            top, distance, _ = exact.along(angle, np.arange(2))
            beside = _SIDES * g(ray(angle, distance * (1 + 1e-6 * _SIDES[:, None])))
            rise, whole = (top - beside).min(0), abs(top - _SIDES * self.estimate)
            spike = (rise > whole / 20 + 1e-12 * abs(top)) & np.isfinite(top)
            pole = spike & (abs(top) > 1e3 * abs(beside)).all(0)
            tops.append(require(np.where(pole, np.inf, top), all(pole == spike), _WILD))
        return _SIDES * np.max(tops, 0)


def _limit(first: float, second: float, third: float, size: float) -> float:
    """Of a sequence whose steps shrink geometrically, or don't shrink at all."""
    step = third - second
    if np.isinf(third) or abs(step) <= 1e-7 * min(size, abs(third)):
        return third
    ratio = abs(step / (second - first))
    if ratio > 0.99 and abs(step) > 1e-4 * size:
        return np.inf * step
    rest = require(step * ratio / (1 - ratio), ratio < 0.25, _WILD)
    return np.round(third + rest, 1 - int(np.log10(abs(rest) + 1e-300))) + 0.0
