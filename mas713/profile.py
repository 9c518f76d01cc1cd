"""Profile likelihood, and the intervals that it gives."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import numpy as np

from mas713._numerics.arrays import (
    Array,
    Real,
    Rows,
    blocks,
    patch,
    plain,
    quietly,
    where,
)
from mas713._numerics.box import move
from mas713._numerics.matrices import length
from mas713._numerics.roots import find_root
from mas713._numerics.search import high_peaks, search
from mas713.delta import critical_value
from mas713.domain import REAL, Domain
from mas713.errors import require
from mas713.family import Values
from mas713.inputs import as_array
from mas713.model import Model
from mas713.sample import Sample

Params = dict[str, Real]


def stated_maximum(model: Model, x: Sample, known: Mapping[str, Real]) -> Values | None:
    """The maximum over the other parameters, if the family has a formula for it."""
    formula = model.maximise if x.censored is None else model.maximise_censored
    return formula(x.against(*known.values()), **known)


class Profile:
    """The log-likelihood of one quantity, maximised over everything else.

    Call it on a value or an array of values. It is −∞ where the data are impossible.
    `estimate` is where it peaks and `maximum` is its height there.
    """

    def __init__(
        self,
        model: Model,
        x: Sample,
        params: Mapping[str, Real],
        name: str,
        root: Callable[[], Rows],
        lead: Real = 0.0,
    ) -> None:
        self.name, self._lead = name, lead
        self._model, self._params, self._root = model, params, root
        self._data, self._x = x, x.for_ratios()
        self._top = model.height(self._x, params)
        #: Whether a few statistics stand for the data, as in an exponential family.
        self._short = bool(model.sufficient) and x.censored is None
        self._searched = False

    @property
    def estimate(self) -> Real:
        return plain(self._params[self.name])

    @property
    def maximum(self) -> Real:
        with quietly():
            height = self._model.height(self._data, self._params)
        return plain(height + 0 * np.asarray(self.estimate))

    def _best(self, value: Real, near: Real = None, brief: bool = False) -> Params:
        """All the parameters, with the others at their best given this value."""
        model, x = self._model, self._x
        known = {**model.known, self.name: value}
        if len(known) == len(model.parameters):
            return known
        best: Any = stated_maximum(model, x, known)
        if best is None:  # The supremum serves, whether or not it is attained.
            self._searched = True
            brief = brief and not x.shape and model.surface(known).smooth
            best = search(model, x.condensed if brief else x, known, near).params
        return dict(zip(model.parameters, best, strict=True))

    def _height(self, value: Real) -> Real:
        return self._model.height(self._x, self._best(value))

    def _over(self, function: Callable[[Array], Real], values: Any) -> Array:
        """Apply a function to many values, a block at a time."""
        values = as_array(values)
        if np.isnan(values).any():
            raise ValueError("A profile can't be evaluated at NaN.")
        with quietly():
            if self._x.shape:
                return function(values + np.zeros(self._x.shape))
            flat = values.ravel()
            found = np.empty(flat.size)
            for block in blocks(flat.size, 1 if self._short else len(self._x.values)):
                found[block] = function(flat[block])
            return found.reshape(values.shape)

    def __call__(self, values: Any) -> Real:
        return self.maximum + self.relative(values)

    def relative(self, values: Any) -> Real:
        """The profile log-likelihood less its maximum."""
        failed = 0 * np.asarray(self.estimate)
        with quietly():
            return plain(self._over(self._height, values) - self._top + failed)

    def path(self, values: Any) -> dict[str, Real]:
        """The unknown parameters at which the profile is attained, for each value."""
        return {
            name: plain(self._over(lambda v, name=name: self._best(v)[name], values))  # type: ignore[misc]
            for name in self._model.unknown
        }

    def interval(self, level: float = 0.95) -> tuple[Real, Real]:
        """The least and greatest values within half a χ² quantile of the maximum."""
        with quietly():
            low, high = self._ends(critical_value(level))
        return plain(low), plain(high)

    def _se(self, name: str) -> Real:
        return length(self._root()[self._model.unknown.index(name)])

    def _ends(self, z: float) -> tuple[Real, Real]:
        model, depth = self._model, z * z / 2
        reach, domain = z * self._se(self.name), model.parameters[self.name]
        alone = not np.any(self._lead < 2 * depth)  # No other summit is near the top.
        peaks = self._outer_peaks(depth, alone)

        def fall(best: Params) -> Real:
            return self._top - model.height(self._x, best)

        def end(peak: Real, reach: Real) -> Real:
            """Follow the ridge from the MLE, which is quick, and check its end."""
            near = model.listed(self._params)

            def along_ridge(value: Real) -> Real:
                best = self._best(value, near, brief=True)
                near[:] = model.listed(best)
                return fall(best)

            found = crossing(along_ridge, depth, domain, peak, reach)
            if not self._searched:
                return found
            last = where(domain.contains(found), found, peak)
            short = fall(self._best(last, near if alone else None)) < depth - 1e-5
            if np.any(short & domain.contains(found)):
                return crossing(
                    lambda v: fall(self._best(v)), depth, domain, peak, reach
                )
            return found

        return end(peaks[0], -reach), end(peaks[1], reach)

    def _outer_peaks(self, margin: float, alone: bool) -> Any:
        """The first and last peaks within `margin` of the top."""
        model, x = self._model, self._x
        peaks: Any = None
        if x.censored is None and model.states("maximise"):
            peaks = model.outer_peaks(x, margin)
        elif not alone and (found := high_peaks(model, x, margin)) is not None:
            places = found[list(model.parameters).index(self.name)]
            peaks = places.min(-1), places.max(-1)
        return (self._params[self.name],) * 2 if peaks is None else peaks

    def plot(self, ax: Any = None, values: Any = None, level: float = 0.95) -> Any:
        """Draw the profile less its maximum, with the interval if there is one."""
        from mas713.plots.estimates import plot_profile

        return plot_profile(self, ax, values, level)

    def __repr__(self) -> str:
        peak = "" if self._x.shape else f", highest at {self.estimate:.6g}"
        return f"Profile log-likelihood of {self.name} in {self._model!r}{peak}"


def crossing(
    fall: Callable[[Real], Real], depth: Real, domain: Domain, peak: Real, reach: Real
) -> Real:
    """Where a log-likelihood has fallen by `depth`, about `reach` from its peak."""

    @cache
    def levels_off() -> Real:
        """Whether the fall tends to a limit short of `depth`."""
        box, far = np.array(domain[:2], float), (1e3, 1e5, 1e7)
        steps = [
            reach * k if domain == REAL else np.sign(reach) * np.log(k) for k in far
        ]
        falls = [fall(move(peak, step, box)[()]) for step in steps]
        first, second = abs(np.diff(falls, axis=0))
        return (np.max(falls, 0) + second < depth) & (second < first / 3 + 1e-4)

    def equation(t: Real) -> tuple[Real, None]:
        # The square root of the fall is nearly proportional to the distance.
        fallen = fall(domain.move(peak, reach * np.exp(t)))
        value = np.log(where(fallen < 0, 0.0, fallen) / depth) / 2 + 0 * reach
        return patch(value, t > 2.5, lambda: where(levels_off(), np.nan, value)), None

    end = domain.move(peak, reach * np.exp(find_root(equation, 0.0, tolerance=1e-12)))
    edge = where(reach < 0, domain.low, domain.high) + 0 * reach
    # Only the limits of floats stop a search that gets as far as this.
    endless = (abs(end - peak) > 1e100 * abs(reach)) | (abs(end) > 1e308)
    end = where(endless | (abs(end - edge) < 1e-100 * abs(peak - end)), edge, end)
    if np.any(lost := (end != end) & (reach == reach)):
        reached = levels_off() | (domain.closed and fall(edge) <= depth)
        end = where(lost & reached, edge, end)
    reason = "No interval was found: far out, the likelihood is lost in rounding."
    return require(end, end == end, reason)
