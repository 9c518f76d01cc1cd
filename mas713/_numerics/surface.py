"""The mean log-likelihood, as a surface over a box.

The data narrow the range of a parameter that moves an end of the support.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from mas713._numerics.arrays import Array, Real, blocks, stacked
from mas713._numerics.derivatives import (
    along_any_ridge,
    derivative,
    natural_steps,
    slopes_and_curvatures,
)
from mas713._numerics.tables import LONG
from mas713.sample import Sample

if TYPE_CHECKING:
    from mas713.model import Model

# From observations and every parameter, to a value of one coordinate for each.
Placing = Callable[..., Array]


def at_the_value(x: Array, *params: Real) -> Array:
    return x


class Surface:
    """What is common to all samples, for one model and one choice of unknowns.

    Derivatives are numerical. A typed model has SymPy's instead.
    """

    #: What to add when no maximum is found.
    advice = ""
    #: Whether a trial found one peak in every sample; None until that is tried.
    one_peak: bool | None = None
    #: Whether it is proved that a peak inside the box is the only one.
    proved = False
    #: The orders of the moments that `mom` matches, once they are worked out.
    orders: list[int] | None = None

    def __init__(self, model: "Model", unknown: tuple[str, ...]) -> None:
        self.model, self.unknown = model, unknown
        self.places = [list(model.parameters).index(name) for name in unknown]
        self.domains = [model.parameters[name] for name in unknown]
        self.whole = np.isin(unknown, model.whole)
        #: (coordinate, its side, the end of the data, the limit that this end sets)
        self.limits: list[tuple[int, int, int, Placing]] = [
            (unknown.index(end), 1 - which, which, at_the_value)
            for which, end in enumerate(model.support[:2])
            if end in unknown
        ]
        #: (coordinate, the value that puts a corner on an observation)
        self.corners: list[tuple[int, Placing]] = [
            (i, at_the_value) for i, name in enumerate(unknown) if name in model.corners
        ]
        self.has_corners = bool(set(unknown) & set(model.corners))
        self.smooth = not (self.limits or self.has_corners)

    def originals(self, *params: Real) -> Sequence[Real]:
        """The model's own parameters, if the box has other coordinates."""
        return params

    def with_point(self, params: Real, point: Array) -> list[Real]:
        moved = list(params)
        for place, value in zip(self.places, point, strict=True):
            moved[place] = value
        return moved

    def value(self, x: Sample, params: Sequence[Real]) -> tuple[Real, Real]:
        """The mean log-likelihood, and how far rounding may have moved it."""
        named = dict(zip(self.model.parameters, self.originals(*params), strict=True))
        value = self.model.height(x, named) / x.n
        return value, np.nan_to_num(2e-15 * (10 + abs(value)), posinf=0)

    def room(self, params: Real, box: Array | None = None) -> Array:
        """How far each coordinate is from the sides of the box."""
        if box is None:
            box = np.array([d[:2] for d in self.domains], float).T[..., None]
        point = stacked(params)[self.places]
        return np.minimum(point - box[0], box[1] - point)

    def slopes(self, x: Sample, params: Sequence[Real], box: Real) -> Sequence[Array]:
        """The value and its noise, the gradient and the Hessian."""
        (value, noise), room = self.value(x, params), self.room(params, box)
        point = stacked(params)[self.places]
        for i, placing in self.corners:  # A difference mustn't straddle a corner.
            nearest = abs(placing(x.values, *params) - point[i]).min(axis=0)
            room[i] = np.minimum(room[i], 32 * nearest)

        def height(points: Array) -> Array:
            return self.value(x, self.with_point(params, points))[0]

        found = slopes_and_curvatures(height, point, value, room)
        if not self.has_corners:
            found = along_any_ridge(height, point, value, box, *found)
        return value, noise, *found

    def scores(
        self, terms: Callable[..., Array], mean: Callable[..., Array], params: Array
    ) -> list[Array]:
        """The slopes of `terms(*params)`: each observation's part in ℓ.

        `mean` averages an array of those, with their first axis for observations.
        """

        def height(points: Array) -> Array:
            each = np.moveaxis(points, 1, 0)
            return np.array([mean(terms(*self.with_point(params, p))) for p in each])

        point = params[self.places]
        steps = natural_steps(height, point, mean(terms(*params)), self.room(params))
        steps = steps / 2**16 if self.has_corners else steps

        def slope(axis: Array, step: Array) -> Array:
            return derivative(lambda h: terms(*(params + axis[:, None] * h)), step)

        return list(map(slope, np.eye(len(params))[self.places], steps))

    def density_scores(
        self, points: Array, weights: Array, params: Array
    ) -> list[Array]:
        """The score at the points of a quadrature rule: a column for each rule."""
        return self.scores(
            lambda *p: self.model.log_density(points, *p),
            lambda terms: np.where(weights > 0, terms * weights, 0).sum(axis=0),
            params,
        )


class Ground:
    """The surfaces of a flat batch. Methods take the row of each point's sample.

    `params` has a column for each row. One sample may serve all the rows.
    """

    def __init__(self, surface: Surface, x: Sample, params: Array) -> None:
        self.surface, self.x, self.params = surface, x, params
        self.rows = np.arange(params.shape[1])
        #: About how many values it takes to work out the slopes at one point.
        self.cost = max(8, len(x.values) // (1 if x.censored is not None else 8))
        #: box[0] and box[1] are each coordinate's least and greatest values.
        ends = np.array([d[:2] for d in surface.domains], float).T
        self.box = ends[..., None] + np.zeros(len(self.rows))
        closed = [[d.closed and not d.half_open, d.closed] for d in surface.domains]
        self.closed = np.isfinite(self.box) & np.transpose(closed)[..., None]
        for i, side, which, placing in surface.limits:
            limit = placing(x.maximum if which else x.observed.minimum, *params)
            tighter = limit < self.box[1, i] if side else limit > self.box[0, i]
            self.box[side, i] = np.where(tighter, limit, self.box[side, i])
            self.closed[side, i] |= tighter

    @classmethod
    def of(
        cls, model: "Model", x: Sample, known: Mapping[str, Real]
    ) -> tuple["Ground", tuple[int, ...]]:
        """Flatten samples and known values, with ties collapsed. Also their shape."""
        *params, place = stacked([*model.listed(known), np.zeros(x.shape)])
        if not x.shape:
            x = x.collapsed.against([0])
        else:
            x = x.collapsed if model.support.integer else x
            rows = np.arange(x.values[0].size).reshape(x.shape) + place.astype(int)
            x = x.take(rows.ravel())
        columns = np.reshape(params, (len(params), -1))
        return cls(model.surface(known), x, columns), place.shape

    def _samples(self, rows: Array | slice) -> Sample:
        whole = self.x.shape == (1,) or np.array_equal(self.rows[rows], self.rows)
        return self.x if whole else self.x.take(rows)

    def only(self, rows: Array | slice) -> "Ground":
        return Ground(self.surface, self._samples(rows), self.params[:, rows])

    def rough(self) -> "Ground":
        """Nearly the same surface, from a few hundred values in place of many."""
        if len(self.x.values) <= LONG or self.x.shape != (1,):
            return self
        return Ground(self.surface, self.x.condensed, self.params)

    def _with(self, rows: Array, point: Array) -> list[Array]:
        return self.surface.with_point(self.params[:, rows], point)

    def originals(self, rows: Array, point: Array) -> Array:
        """All the model's own parameters at each point."""
        return stacked(self.surface.originals(*self._with(rows, point)))

    def _height(self, rows: Array, point: Array, value: Array, noise: Array) -> Array:
        """Neither rounding error nor an overflow may be taken for high ground."""
        low, high = self.box[:, :, rows]
        allowed = ((low <= point) & (point <= high)).all(0) & (value == value)
        if np.any(value == np.inf) and not self.surface.has_corners:
            allowed &= (value < np.inf) | ((low == point) | (point == high)).any(0)
        if not self.surface.smooth:
            domains = self.surface.model.parameters.values()
            for domain, each in zip(domains, self.originals(rows, point), strict=True):
                allowed &= domain._replace(integer=False).reaches(each)
        return np.where(allowed, value - noise, -np.inf)

    def height(self, rows: Array, point: Array) -> Array:
        if len(parts := [*blocks(len(rows), len(self.x.values))]) > 1:
            return np.hstack([self.height(rows[b], point[:, b]) for b in parts])
        value, noise = self.surface.value(self._samples(rows), self._with(rows, point))
        return self._height(rows, point, value, noise)

    def slopes(self, rows: Array, point: Array) -> list[Array]:
        """The height, its noise, the gradient and the Hessian."""
        value, noise, *rest = self.surface.slopes(
            self._samples(rows), self._with(rows, point), self.box[:, :, rows]
        )
        return [self._height(rows, point, value, noise), noise, *rest]
