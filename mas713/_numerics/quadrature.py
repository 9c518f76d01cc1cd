"""Expectations, cdfs and quantiles from a log-density, by quadrature or by summation.

Parameters come as an array with a column for each distribution. An expectation is
∞ if its tail is seen not to shrink, and NaN if it can't be found to four digits.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import special

from mas713._numerics.arrays import Array, Real, blocks, stacked
from mas713._numerics.roots import find_root

TOLERANCE = 1e-6
MAX_TERMS = 2**21

_NODES, _WEIGHTS = special.roots_sh_legendre(6)
_HALF = np.concatenate([np.arange(0.25, 4, 0.25), np.arange(4, 6.6, 0.5)])
_EDGES = np.sinh(np.concatenate([-_HALF[::-1], [0], _HALF]))
_COARSE = np.sinh(np.linspace(-6.4, 6.4, 27))


class Integrand(NamedTuple):
    """A density, as a function of x and of each parameter."""

    log_f: Callable[..., Array]
    discrete: bool
    #: From the parameters, the ends of the support.
    ends: Callable[..., Sequence[Real]]
    #: From the parameters, points at which the mass may gather, or there is a corner.
    centres: Callable[..., Sequence[Real]]
    #: The density itself, if it may be negative.
    f: Callable[..., Array] | None = None
    #: For each parameter, whether it is known only to shift the distribution.
    locations: Sequence[bool] = ()

    def law(self, params: Array, brief: bool = False) -> "Law":
        """If it is `brief`, a sum leaves a power tail to be extrapolated."""
        return (Discrete if self.discrete else Continuous)(self, params, brief)

    def cdf(self, x: Array, params: Sequence[Real]) -> Array:
        """The parameters line up with the last axes of x."""
        shape = np.broadcast_shapes(np.shape(x), *map(np.shape, params))
        own = shape[len(shape) - max(map(np.ndim, params)) :]
        columns = np.array([np.broadcast_to(p, own).ravel() for p in params], float)
        points = np.broadcast_to(x, shape).reshape(-1, columns.shape[1]).T
        parts = blocks(len(points), 1024)
        found = [self.law(columns[:, part]).cdf(points[part]) for part in parts]
        return np.vstack(found).T.reshape(shape)

    def quantile(self, levels: Array, params: Sequence[Real]) -> Array:
        """Of one distribution."""
        law, flat = self.law(np.array(params, float)[:, None]), np.ravel(levels)
        found = np.concatenate([law.quantile(flat[b]) for b in blocks(len(flat), 8)])
        return np.where(law.sound[0], found, np.nan).reshape(np.shape(levels))

    def log_tail(self, x: Array, params: Sequence[Real], wanted: Array) -> Array:
        """log P(X > x) where it is wanted, however small it is."""
        wanted = wanted & (x + self.discrete <= self.ends(*params)[1])
        start, *rest = stacked([x + self.discrete, *params])[:, wanted]
        # Dividing by the density at the start keeps the rest from underflowing.
        offset = np.nan_to_num(self.log_f(start, *rest), posinf=0, neginf=0)
        beyond = Integrand(
            lambda x, start, offset, *p: self.log_f(x, *p) - offset,
            self.discrete,
            lambda start, offset, *p: (start, self.ends(*p)[1]),
            lambda start, offset, *p: self.centres(*p),
        )
        columns, found = (
            np.array([start, offset, *rest]),
            np.full(wanted.shape, -np.inf),
        )
        masses = [beyond.law(columns[:, b]).mass for b in blocks(len(start), 1024)]
        found[wanted] = offset + np.log(np.concatenate([[], *masses]))
        return found


class Law:
    points: Array
    weights: Array
    #: The probability that the points hold, where the cdf is known.
    mass: Array
    #: Whether some probability may lie beyond the points.
    cut_short: Array
    #: Whether a sum needs more terms, as its tail can't be extrapolated.
    cramped: Array

    def __init__(self, model: Integrand, params: Array, brief: bool) -> None:
        self.model, self.params, self._brief = model, params, brief
        self.low, self.high, _ = stacked([*model.ends(*params)[:2], params[0]])
        self.cramped = np.zeros(params.shape[1], bool)
        self._lay_out()

    def _lay_out(self) -> None:
        raise NotImplementedError

    def _at(self, function: Callable[..., Array], x: Array) -> Array:
        params = self.params.reshape(*self.params.shape, *[1] * (x.ndim - 1))
        return function(x, *params) + np.zeros_like(x)

    def density(self, x: Array) -> Array:
        """The formula's value; negative too, so that a bad formula shows itself."""
        value = np.exp(self._at(self.model.log_f, x))
        if self.model.f and np.isnan(value).any():
            value = np.where(np.isnan(value), self._at(self.model.f, x), value)
        return np.where(np.isfinite(value), value, 0.0)

    def _total(self, terms: Array) -> Array:
        raise NotImplementedError

    def cdf(self, x: Array) -> Array:
        """At a row of points for each distribution."""
        raise NotImplementedError

    def quantile(self, levels: Array) -> Array:
        """Of the first distribution."""
        raise NotImplementedError

    @property
    def sound(self) -> Array:
        return abs(self.mass - 1) < TOLERANCE

    @cached_property
    def total(self) -> Array:
        """The whole probability, with what lies beyond the points."""
        return self._total(self.weights)

    def expect(self, values: Array) -> Array:
        """The expectation of a function, given its values at `points`."""
        terms = self.weights * values
        found = self._total(np.where((self.weights == 0) | np.isnan(terms), 0, terms))
        return np.where(abs(self.total - 1) < 1e-4, found / self.total, np.nan)


class Continuous(Law):
    """The support is cut into pieces, each running out from an end or a centre.

    In a piece, t is the log of the distance (or its logit, in a finite piece). Cells
    of t are narrow where the mass is and wide far away, so that no scale is assumed.
    """

    def _lay_out(self) -> None:
        self._cut()
        middle, width = self._locate()
        edges = middle + self._side * width * _EDGES
        self._first, self._span = edges[..., :-1], np.diff(edges)
        self._left = self._place(self._first)[0].reshape(len(edges), -1)
        t = self._first[..., None] + self._span[..., None] * _NODES
        x, stretch = self._place(t.reshape(*t.shape[:2], -1))
        weights = (self.density(x) * stretch).reshape(t.shape) * _WEIGHTS
        weights = np.nan_to_num(weights * abs(self._span[..., None]))
        self.points, self.weights = x.reshape(len(x), -1), weights.reshape(len(x), -1)
        self._cells = weights.sum(-1).reshape(len(x), -1)
        self.mass = self._cells.sum(-1)
        # The arithmetic gives out where weights underflow, or x rounds onto a start.
        self._grains = abs(x - self._pieces[0]) / abs(np.spacing(self._pieces[0]))
        fringe = (abs(weights) < 1e-150) | (self._grains.reshape(t.shape) < 32)
        fringe[:, :, [0, -1]] = True
        self._fringe = fringe.reshape(len(x), -1)
        self.cut_short = (abs(self.weights) * self._fringe).sum(-1) > 1e-10

    def _cut(self) -> None:
        centres = self.model.centres(*self.params)
        inner = [
            np.clip(np.nan_to_num(centre), self.low, self.high) for centre in centres
        ]
        knots = np.sort([self.low, *inner, self.high], axis=0)
        pieces = []
        for i in range(len(knots) - 1):
            half = (knots[i + 1] - knots[i]) / 2
            if i > 0 or (self.low != -np.inf).any():
                pieces.append([knots[i], np.ones_like(half), half])
            if i < len(knots) - 2 or (self.high != np.inf).any():
                pieces.append([knots[i + 1], -np.ones_like(half), half])
        self._pieces = np.array(pieces).transpose(1, 2, 0)[..., None]
        self._side = self._pieces[1]

    def _place(self, t: Array, pieces: Array | None = None) -> tuple[Array, Array]:
        """x and |dx/dt|."""
        start, side, length = self._pieces if pieces is None else pieces
        distance = 1 / (np.exp(-t) + 1 / length)
        return start + side * distance, distance / (1 + np.exp(t) / length)

    def _locate(self) -> tuple[Array, Array]:
        """Where in each piece the mass is thickest, and how wide that peak is."""
        grid = _COARSE + np.zeros_like(self._side)
        middle, width = np.zeros_like(self._side), np.full_like(self._side, np.nan)
        for _ in range(20):
            x, stretch = self._place(grid)
            height = self._at(self.model.log_f, x)
            if np.isnan(height).any():
                height = np.fmax(height, np.log(abs(self.density(x))))
            height = height + np.log(stretch)
            height = np.where(np.isfinite(height), height, -np.inf)
            top = height.argmax(-1, keepdims=True).clip(1, grid.shape[-1] - 2)
            near, (low, peak, high) = (
                np.split(np.take_along_axis(a, top + np.arange(-1, 2), -1), 3, -1)
                for a in (grid, height)
            )
            gap, fall = (near[2] - near[0]) / 2, 2 * peak - low - high
            found = np.isnan(width) & ((fall < 1) & (gap < 2) | (peak == -np.inf))
            middle = np.where(np.isnan(width), near[1], middle)
            width = np.where(found, np.fmin(1, gap / np.sqrt(fall)), width)
            if not np.isnan(width).any():
                break
            grid = near[0] + gap * np.linspace(0, 2, 9)
        return middle, np.nan_to_num(width, nan=1.0)

    def _total(self, terms: Array) -> Array:
        size = abs(terms)
        found, whole, doubt = terms.sum(-1), size.sum(-1), (size * self._fringe).sum(-1)
        if (rough := ~(doubt <= 1e-9 * whole) | np.isinf(whole)).any():
            better, less = self._continued(terms)
            rough &= ~(less > doubt)
            found, doubt = np.where(rough, [better, less], [found, doubt])
        sure = (doubt <= 1e-4 * whole) & (size.max(-1) <= whole / 4)
        return np.where(sure | np.isinf(found), found, np.nan)

    def _continued(self, terms: Array) -> tuple[Array, Array]:
        """The integral and its error, with each piece's ends continued as powers."""
        shape = (*self._span.shape, -1)
        clear = (abs(self.weights) > 1e-150) & (self._grains.reshape(terms.shape) > 1e4)
        cells, clear = terms.reshape(shape), clear.reshape(shape).all(-1)
        some = clear.any(-1)
        found = np.where(clear[..., None], cells, 0).sum((2, 3))
        doubt = np.where(some, 0, abs(cells).sum((2, 3)))
        endless = np.isinf(found)
        for way in (slice(None), slice(None, None, -1)):
            last = clear[..., way].argmax(-1)[..., None, None]
            cell = np.take_along_axis(cells[..., way, way], last, -2)[..., 0, :]
            # A power of the distance is an exponential in t. Two rates check it.
            rates = np.diff(np.log(abs(cell / _WEIGHTS))[..., :5:2]) / np.diff(
                _NODES[:5:2]
            )
            rate, bend = rates[..., 0], abs(np.diff(rates)[..., 0])
            tail = cell[..., 0] / _WEIGHTS[0] * np.exp(-rate * _NODES[0]) / rate
            matters = some & (abs(cell[..., 0]) > 1e-13 * abs(terms).sum(-1)[:, None])
            found += np.where(matters, tail, 0)
            doubt += np.where(matters, abs(tail) * bend * (1 + 1 / rate) / rate, 0)
            doubt[matters & ~(rate > 0)] = np.inf
            endless |= matters & (rate < 1e-7) & (bend < 1e-2 * (1 - rate))
        endless = endless.any(-1)
        return np.where(endless, np.inf, found.sum(-1)), np.where(
            endless, 0, doubt.sum(-1)
        )

    def _cell(self, index: Array) -> tuple[Array, Array, Array, Array]:
        """The piece, first t, span in t and probability below, for each cell."""
        row = np.arange(len(index))[:, None]
        piece, place = np.divmod(index, len(_EDGES) - 1)
        below = (np.cumsum(self._cells, -1) - self._cells)[row, index]
        first, span = self._first[row, piece, place], self._span[row, piece, place]
        return self._pieces[:, row, piece, 0], first, span, below

    def _between(self, pieces: Array, first: Array, span: Array) -> Array:
        total = np.zeros_like(span)
        for node, weight in zip(_NODES, _WEIGHTS, strict=True):
            x, stretch = self._place(first + span * node, pieces)
            total += weight * self.density(x) * stretch
        return total * abs(span)

    def cdf(self, x: Array) -> Array:
        index = (
            np.array([*map(np.searchsorted, self._left, x + abs(np.spacing(x)))]) - 1
        )
        pieces, first, span, below = self._cell(index.clip(0))
        distance = (pieces[1] * (x - pieces[0])).clip(0, pieces[2])
        t = -np.log(1 / distance - 1 / pieces[2])
        part = self._between(pieces, first, span * ((t - first) / span).clip(0, 1))
        value = ((below + np.nan_to_num(part)) / self.mass[:, None]).clip(0, 1)
        return np.where(self.sound[:, None] & (x == x), value, np.nan)

    def quantile(self, levels: Array) -> Array:
        wanted, cells = levels[None] * self.mass, self._cells[0]
        index = np.searchsorted(np.cumsum(cells), wanted).clip(0, len(cells) - 1)
        pieces, first, span, below = self._cell(index)
        share = ((wanted - below) / cells[index]).clip(1e-12, 1 - 1e-12)

        def equation(shift: Array) -> tuple[Array, Array]:
            reach = span * (share + shift)
            x, stretch = self._place(first + reach, pieces)
            part = self._between(pieces, first, reach) / cells[index]
            return part - share, self.density(x) * stretch * abs(span) / cells[index]

        shift = find_root(equation, 0.0, -share, 1 - share, tolerance=1e-11)
        return self._place(first + span * (share + shift), pieces)[0][0]


class Discrete(Law):
    """A run of whole numbers round the mode, lengthened until it holds the mass."""

    def _lay_out(self) -> None:
        low, high = self.low[:, None], self.high[:, None]
        grid = np.fmin(low + np.round(np.geomspace(1, 1e12, 100)) - 1, high)
        for _ in range(8):
            top = np.nan_to_num(self._at(self.model.log_f, grid), nan=-np.inf).argmax(
                -1
            )
            near = (top[:, None] + np.arange(-1, 2)).clip(0, grid.shape[1] - 1)
            before, mode, after = np.take_along_axis(grid, near, -1).T[..., None]
            grid = np.round(before + (after - before) * np.linspace(0, 1, 33))
        count = 64
        while True:
            self.points = np.fmax(low, mode - count // 2) + np.arange(count)
            self.weights = np.where(self.points <= high, self.density(self.points), 0)
            left = self.weights[:, 0] * (self.points[:, 0] > self.low)
            rest = left + self.weights[:, -count // 8 :].sum(-1)
            self.cut_short = rest > 1e-22
            a, b, c = self.weights[:, [count // 4, count // 2, -1]].T
            like_a_power = (2 * c < b) & (abs(np.log(a / b * c / b)) < 1e-2)
            self.cramped = self.cut_short & ~like_a_power
            wanting = self.cramped if self._brief and count > 2**15 else self.cut_short
            if not wanting.any() or 4 * self.points.size > MAX_TERMS:
                break
            count *= 4
        self.mass = self.total

    def _total(self, terms: Array) -> Array:
        """A tail that falls like a power shrinks by one ratio in each doubling."""
        count, size, found = terms.shape[1], abs(terms).sum(-1), terms.sum(-1)
        heavy = self.cut_short & (abs(terms[:, -1]) * count > 1e-10 * size)
        if not heavy.any():
            return found
        parts = np.add.reduceat(terms, [0, *count >> np.arange(4, 0, -1)], -1)
        ratio = parts[:, 2:] / parts[:, 1:-1]
        sums = parts.cumsum(-1)[:, 2:] + parts[:, 2:] * ratio / (1 - ratio)
        # What is left of the error shrinks by half that ratio.
        sums = sums[:, 1:] + np.diff(sums) * ratio[:, 1:] / (2 - ratio[:, 1:])
        (before, last), (_, earlier, ratio) = sums.T, ratio.T
        sure = (ratio < 1) & (abs(last - before) < 1e-4 * size)
        endless = (ratio > 1 - 1e-4) & (abs(ratio / earlier - 1) < 1e-3)
        last = np.where(endless, np.inf, np.where(sure, last, np.nan))
        return np.where(heavy, last, found)

    @property
    def sound(self) -> Array:
        return abs(self.mass - 1) < np.where(self.cut_short, 30, 1) * TOLERANCE

    def cdf(self, x: Array) -> Array:
        index = np.nan_to_num(x - self.points[:, :1]).clip(-1, self.points.shape[1] - 1)
        sums = np.take_along_axis(self.weights.cumsum(-1), index.astype(int), -1)
        beyond = (x > self.points[:, -1:]) & (sums < 1 - 1e-9)
        value = np.where(index < 0, 0, sums.clip(0, 1))
        return np.where(self.sound[:, None] & ~beyond & (x == x), value, np.nan)

    def quantile(self, levels: Array) -> Array:
        sums = self.weights[0].cumsum()
        sums = sums if self.cut_short[0] else sums / sums[-1]
        index = np.searchsorted(sums, levels * (1 - 1e-14))
        return np.append(self.points[0], np.nan)[index]
