"""The result that every method returns."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from mas713._numerics.arrays import Array, Real, Rows, matrix, plain, quietly
from mas713._numerics.matrices import length
from mas713.delta import Transformed, by_name, wald
from mas713.display import Table, Tabular
from mas713.errors import EstimationError, require
from mas713.induced import InducedProfile
from mas713.information import NO_CURVATURE
from mas713.method import Method, Solution
from mas713.model import Model, check_model
from mas713.profile import Profile
from mas713.report import report
from mas713.sample import Sample
from mas713.validity import Validity

Quantity = str | Callable[..., Real]


class Fit(Tabular):
    """An estimate, and what can be said about it.

    For a batch every number is an array, with NaN where one sample would raise an
    `EstimationError`. All but `params` is computed when first asked for.

    >>> from mas713 import Exponential, mle
    >>> fit = mle(Exponential(), [1, 2, 3, 6])
    >>> fit.params, fit.se
    ({'mean': 3.0}, {'mean': 1.5})
    >>> [round(end, 3) for end in fit.interval("mean", level=0.95)]
    [1.291, 9.663]
    >>> round(fit.transform(lambda mean: 1 / mean).se, 6)
    0.166667
    """

    def __init__(
        self, method: Method, model: Model, sample: Sample, solution: Solution
    ) -> None:
        self.method, self.model, self.sample = method, model, sample
        self.solution = solution
        self._values = dict(zip(model.parameters, solution.values, strict=True))

    @property
    def n(self) -> Real:
        """The size of each sample; an array if `counts` makes the sizes differ."""
        sizes = np.asarray(self.sample.n, dtype=int)
        return sizes if np.ptp(sizes) else int(sizes.max())

    @property
    def params(self) -> dict[str, Real]:
        """The estimates of the unknown parameters."""
        kind = np.array if self.sample.shape else float  # Only a batch has a shape.
        return {name: kind(self._values[name]) for name in self.model.unknown}

    @property
    def ok(self) -> Real:
        """Whether there is an estimate."""
        return plain(np.isfinite(self._values[self.model.unknown[0]]))

    @cached_property
    def _validity(self) -> Validity:
        with quietly():
            return Validity(self.method, self.model, self.sample, self.solution)

    @property
    def on_edge(self) -> Real:
        """Whether the estimate is on the edge of the parameter space."""
        return plain(self._validity.on_edge)

    @property
    def unique(self) -> Real:
        """Whether no other value does as well."""
        return plain(self.ok & ~self._validity.tied)

    @property
    def plausible(self) -> Real:
        """Whether the estimate is in the parameter space and allows the data."""
        return plain(self.ok & ~(self._validity.outside | self._validity.contradicts))

    @property
    def notes(self) -> tuple[str, ...]:
        """The flags `on_edge`, `unique` and `plausible`, in words, if any is amiss."""
        return self._validity.notes()

    @cached_property
    def loglik(self) -> Real:
        """The log-likelihood at the estimate; −∞ if it makes the data impossible."""
        with quietly():
            value = self.model.height(self.sample, self._values)  # That is ℓ.
        value = np.where(self.sample.inside, value, -np.inf)  # Inside the support.
        return plain(np.where(self.ok, value, np.nan))

    @property
    def aic(self) -> Real:
        """Akaike's criterion, 2 × (unknown parameters − `loglik`). Lower is better."""
        self._check_mle("AIC", "aic")
        return 2 * len(self.model.unknown) - 2 * self.loglik

    def _check_mle(self, subject: str, call: str) -> None:
        if not self.method.uses_likelihood:
            raise ValueError(
                f"{subject} starts from the MLE: write mle(model, x).{call}."
            )

    @property
    def fitted(self) -> Model:
        """The model with the estimates put in, for its `pdf`, `cdf` or `sample`."""
        if self.sample.shape:
            raise ValueError(
                "A batch has many fitted models. Fit one sample by itself."
            )
        if not self.model.in_space(self._values):
            raise EstimationError(f"There is no fitted model: {self.notes[0]}")
        return self.model.given(**self.params)

    @cached_property
    def _root(self) -> Rows:
        """A square root of `covariance`: a matrix S for which that is SSᵀ."""
        # The mask is 1, or NaN for the samples of a batch that have no standard error.
        mask = require(
            1.0,
            self.model.in_interior(self._values),
            "There is no standard error or interval: the estimate is on or "
            "past the edge of the parameter space, where the normal limit fails.",
        )
        mask = require(mask, np.logical_not(self.solution.flat), NO_CURVATURE)
        inside = {name: value * mask for name, value in self._values.items()}
        with quietly():
            root = self.method.covariance_root(self.model, self.sample, inside)
            return [[entry * mask for entry in row] for row in root]

    @property
    def se(self) -> dict[str, Real]:
        """Standard errors, by name: the square roots of `covariance`'s diagonal."""
        # Each is the length of a row of S. Going by way of SSᵀ could overflow.
        rows = zip(self.model.unknown, self._root, strict=True)
        with quietly():
            return {name: plain(length(row)) for name, row in rows}

    @property
    def covariance(self) -> Array:
        """The large-sample covariance matrix, in the order of `params`.

        For an MLE it is the inverse of the observed information.
        """
        root = matrix(self._root)
        with quietly():
            return root @ root.mT

    def transform(self, function: Callable[..., Real]) -> Transformed:
        """Estimate a function whose arguments are named after the parameters."""
        return Transformed(self.model, function, self._values, lambda: self._root)

    def profile(self, of: Quantity) -> Profile:
        """The profile log-likelihood of a parameter, or of a function of them."""
        self._check_mle("A profile", "profile(...)")
        state = self.model, self.sample, self._values  # S is lazy, as it may not exist.
        with quietly():
            if callable(of):
                return InducedProfile(
                    *state, by_name(self.model, of), lambda: self._root
                )
            self.model.check_unknown(of)
            return Profile(*state, of, lambda: self._root, self.solution.lead)

    def interval(
        self, of: Quantity, level: float = 0.95, method: str | None = None
    ) -> tuple[Real, Real]:
        """A confidence interval (low, high) for a parameter, or a function of them.

        `method` is "profile", the default for an MLE, or "wald", the default otherwise.
        An interval stops at the edge of the quantity's range, which may be infinite.
        """
        if method == "profile" or (method is None and self.method.uses_likelihood):
            return self.profile(of).interval(level)
        if method not in ("wald", None):
            raise ValueError(
                f'method must be "profile" or "wald", not {method!r}. For a bootstrap '
                "interval, write bootstrap(fit).interval(...)."
            )
        if callable(of):
            return self.transform(of).interval(level)
        self.model.check_unknown(of)
        ends = wald(self._values[of], self.se[of], level)
        low, high = np.clip(ends, *self.model.parameters[of][:2])  # To its range.
        return plain(low), plain(high)

    def plot(self, ax: Any = None, bins: Any = "auto") -> Any:
        """Draw the fitted distribution over a histogram of the data."""
        from mas713.plots.estimates import plot_fit

        return plot_fit(self, ax=ax, bins=bins)

    def table(self) -> Table:
        return report(self, self._validity)


@quietly()
def fit_model(
    method: Method, model: Model, data: Any, axis: int | None, counts: Any, flags: Any
) -> Fit:
    """What `mle`, `mom` and `quantile_match` do: check the data, and then solve."""
    check_model(model, method.key)
    sample = model.read(data, axis, counts, flags)  # The flags mark censored values.
    return Fit(method, model, sample, method.estimate(model, sample))
