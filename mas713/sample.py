"""A sample seen through its statistics, each computed once and only if asked for."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from mas713._numerics import tables
from mas713._numerics.arrays import Array, Real, patch
from mas713._numerics.digits import lengthened
from mas713._numerics.special import log, log1p

# A formula makes many temporary arrays, which are quickest at about this size.
_IN_CACHE = 15_000


class Sample:
    """Observations along the first axis; any other axes index the samples of a batch.

    A statistic is a number for one sample and an array for a batch, and so is a
    parameter. So `x.average(x.values**shape)` reads the same for both. Each value may
    have a count, and a flag that says it is censored.
    """

    #: Whether each sample keeps off the open ends of the support it was read against.
    inside: Real = True
    touches_an_end = False
    has_values = True

    def __init__(
        self, values: Array, counts: Array | None = None, censored: Array | None = None
    ) -> None:
        self.values, self.counts, self.censored = values, counts, censored
        self.shape = values.shape[1:]
        self.n: Real = len(values) if counts is None else counts.sum(axis=0)
        self._kept: dict[Hashable, Any] = {}

    def total(self, terms: Array, part: slice = slice(None)) -> Real:
        """Add up one term for each value, as often as that value occurs."""
        if self.counts is None:
            return np.einsum("i...->...", terms)
        if self._has_gaps:
            terms = np.where(self.counts[part] > 0, terms, 0)
        return np.einsum("i...,i...->...", terms, self.counts[part])

    def average(self, terms: Array) -> Real:
        return self.total(terms) / self.n

    def totals(self, function: Callable[..., Sequence[Array]], *params: Real) -> Real:
        """The total of each array in `function(values, *params)`, a piece at a time."""
        step = max(64, _IN_CACHE // max(1, self.values[0].size, *map(np.size, params)))
        parts = (slice(i, i + step) for i in range(0, len(self.values), step))
        sums = [
            [self.total(t, s) for t in function(self.values[s], *params)] for s in parts
        ]
        return [sum(each[1:], each[0]) for each in zip(*sums, strict=True)]

    def total_of(self, function: Callable[..., Array], *params: Real) -> Real:
        return self.totals(lambda *args: [function(*args)], *params)[0]

    def statistic(self, name: str, function: Callable[[Array], Array]) -> Real:
        """The mean of function(x). A `Summary` looks it up by its name."""
        if name not in self._kept:
            self._kept[name] = self.total_of(lambda x: 1.0 * function(x)) / self.n
        return self._kept[name]

    @cached_property
    def _has_gaps(self) -> bool:
        return not np.all(self.counts)

    @cached_property
    def mean(self) -> Real:
        return self.average(self.values)

    def mean_minus(self, centre: Real) -> Real:
        """The mean of x − centre, even if the two are nearly equal."""
        gap = self.mean - centre
        close = self.has_values & (abs(gap) < 1e-3 * abs(centre))
        return patch(gap, close, lambda: self.average(self.values - centre))

    @cached_property
    def variance(self) -> Real:
        """With divisor n."""
        rough = self.total_of(lambda x: np.square(x - self.mean)) / self.n
        doubtful = (rough <= (1e-8 * self.mean) ** 2) | (rough == np.inf)
        return patch(rough, doubtful, lambda: self._careful_sd() ** 2)

    @cached_property
    def sd(self) -> Real:
        rough = np.sqrt(self.variance)
        extreme = self.has_values & ((rough < 1e-140) | (rough > 1e140))
        return patch(rough, extreme, self._careful_sd)

    def _careful_sd(self) -> Real:
        """Exactly 0 for constant data, and right where the variance would overflow."""
        shifted = self.values - self.values[0]
        unit = abs(shifted).max(axis=0) + 1e-300
        deviations = (shifted - self.average(shifted)) / unit
        return unit * np.sqrt(self.average(deviations**2))

    @cached_property
    def mean_log(self) -> Real:
        return self.statistic("mean_log", log)

    @cached_property
    def variance_log(self) -> Real:
        return self.with_values(log(self.values)).variance

    @cached_property
    def mean_log_complement(self) -> Real:
        """The mean of log(1 − x)."""
        return self.statistic("mean_log_complement", lambda x: log1p(-x))

    @cached_property
    def minimum(self) -> Real:
        return self.values.min(axis=0)

    @cached_property
    def maximum(self) -> Real:
        return self.values.max(axis=0)

    @cached_property
    def _sorted(self) -> tuple[Array, Array | None]:
        return tables.in_order(self.values, self.counts)

    def order_statistics(self, ranks: Real) -> Array:
        """The values with these ranks, counting from 1."""
        return tables.at_ranks(*self._sorted, np.asarray(ranks))

    def evenly(self, count: int) -> Array:
        """At most `count` order statistics, evenly spaced from first to last."""
        count = int(min(np.max(self.n), count))
        return self.order_statistics(np.linspace(1, self.n, count).round())

    @cached_property
    def middle_values(self) -> Array:
        """The two middle values, which are one and the same if n is odd."""
        return self.order_statistics([(self.n + 1) // 2, self.n // 2 + 1])

    @cached_property
    def median(self) -> Real:
        return self.middle_values[0] / 2 + self.middle_values[1] / 2

    @property
    def observed(self) -> "Sample":
        """The values that aren't censored."""
        return self if self.censored is None else self._parts[0]

    @property
    def bounds(self) -> "Sample":
        """The values that are censored."""
        return self._parts[1]

    @cached_property
    def _parts(self) -> list["Sample"]:
        flags = np.asarray(self.censored)
        return [
            Sample(*tables.select(self.values, self.counts, f)) for f in (~flags, flags)
        ]

    @cached_property
    def collapsed(self) -> "Sample":
        """The same sample, with each distinct value listed once."""
        return self._by_parts(lambda x: tables.collapse(*x._sorted))

    @cached_property
    def condensed(self) -> "Sample":
        """A few hundred values with nearly the same likelihood as one long sample."""
        return self.collapsed._by_parts(lambda x: tables.condense(x.values, x.counts))

    def _by_parts(self, change: Callable[["Sample"], Any]) -> "Sample":
        if self.censored is None:
            return Sample(*change(self))
        return Sample(*tables.join(*map(change, self._parts)))

    @cached_property
    def in_extra_digits(self) -> "Sample":
        table = self.take(slice(None)).collapsed
        return Sample(lengthened(table.values), table.counts)

    def with_values(self, values: Array) -> "Sample":
        """Other values in place of these, with the same counts and flags."""
        rest = (self.counts, self.censored)
        return Sample(
            values,
            *(a if a is None else np.broadcast_to(a, values.shape) for a in rest),
        )

    def _rearranged(self, change: Callable[[Array], Array]) -> "Sample":
        rest = (a if a is None else change(a) for a in (self.counts, self.censored))
        return Sample(change(self.values), *rest)

    def take(self, rows: Any) -> "Sample":
        """Some of the samples of a batch, as a flat batch."""
        return self._rearranged(lambda a: tables.columns(a, rows))

    def against(self, *params: Real) -> "Sample":
        """The same data, with axes to spare for a grid of parameter values."""
        extra = max(map(np.ndim, params), default=0) - len(self.shape)
        if extra > 0 and extra not in self._kept:
            spare = tuple(range(1, 1 + extra))
            self._kept[extra] = self._rearranged(lambda a: np.expand_dims(a, spare))
        return self._kept.get(extra, self)

    def for_ratios(self) -> "Sample":
        """A sample that gives the same likelihood ratios; see `Summary`."""
        return self
