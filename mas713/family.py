"""The mathematics that a family states, and what stands in for any that it omits."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from mas713._numerics.arrays import Array, Real, Rows, patch
from mas713._numerics.digits import Formula, with_enough_digits
from mas713._numerics.quadrature import Integrand
from mas713._numerics.roots import least_count
from mas713.domain import REAL, Domain
from mas713.sample import Sample

#: One value for every parameter, known ones too, in the order of `parameters`.
Values: TypeAlias = tuple[Real, ...]
Rng: TypeAlias = np.random.Generator


class Quantiles(NamedTuple):
    """Rising levels, and the sample's quantile at each."""

    levels: Array
    values: Array


class Moments(NamedTuple):
    """The last two serve the standard error of an estimator that uses the variance."""

    mean: Real
    sd: Real
    skewness: Real = None
    excess_kurtosis: Real = None


class Family:
    """A family of distributions, as formulas.

    It must state `log_density`, or else `log_likelihood`; the rest is optional.

    A formula gets every parameter, in order: as numbers, or as arrays with an entry
    for each sample. An estimator gets the known ones, by name. Where a method returns
    None, the answer is found numerically.
    """

    parameters: Mapping[str, Domain]
    support: Domain
    #: The density in SymPy's notation, for `derive` and as the tests' reference.
    formula: str
    #: Typical parameter values, at which the shared tests run.
    example: Mapping[str, float]
    #: The statistics of a `Summary` that are sufficient; none if all the data are.
    sufficient: tuple[str, ...] = ()
    #: Why the Cramér–Rao bound and the usual limits don't apply, if they don't.
    irregular: str | None = None
    #: Parameters which, when large, make the terms of ℓ cancel; see `accurately`.
    cancels_for_large: tuple[str, ...] = ()
    #: Parameters at whose value the density has a corner.
    corners: tuple[str, ...] = ()
    #: Parameters that take only whole values.
    whole: tuple[str, ...] = ()
    has_mean = True
    must_be_known: tuple[str, ...] = ()
    #: What to write in place of names from another parameterisation.
    translations: Mapping[str, str] = {}

    def states(self, method: str) -> bool:
        return getattr(type(self), method) is not getattr(Family, method)

    def check(self, params: Mapping[str, float]) -> None:
        """Raise `ValueError` if values that are each in range don't fit together."""

    # The distribution.

    def log_density(self, x: Array, /, *params: Any, **_: Any) -> Real:
        """log f(x), at points of the support. It is ℓ for a sample of one."""
        if not self.states("log_likelihood"):
            raise NotImplementedError(f"{type(self).__name__} needs a log_density.")
        alone = Sample(np.asarray(x)[None]).against(*params)
        return self.log_likelihood(alone, *params)

    def log_likelihood(self, x: Sample, /, *params: Any, **_: Any) -> Real:
        """Σ log f(xᵢ). Written in the sufficient statistics, it serves a `Summary`."""
        return x.total_of(self.log_f, *params)

    def distribution(self, x: Array, /, *params: Any, **_: Any) -> Real:
        """P(X ≤ x), at points of the support."""
        if self.states("log_survival"):
            return -np.expm1(self.log_survival(x, *params))
        return self.integrand.cdf(x, params)

    def log_survival(self, x: Array, /, *params: Any, **_: Any) -> Real:
        """log P(X > x), at points of the support."""
        rest = 1 - self.distribution(x, *params)
        far = rest < 1e-4
        return patch(np.log(rest), far, lambda: self.integrand.log_tail(x, params, far))

    def inverse(self, level: Real, /, *params: Any, **_: Any) -> Real:
        """The quantile function."""
        stated = self.states("distribution") or self.states("log_survival")
        if self.support.integer and stated:
            return least_count(lambda k: self.F(k, *params), level, self.support.low)
        return self.integrand.quantile(level, params)

    def draw(self, rng: Rng, n: Any, /, *params: Any, **_: Any) -> Array:
        return self.inverse(rng.random(n), *params)

    def moments(self, /, *params: Any, **_: Any) -> Moments | None:
        """These are differentiated by a complex step, so write no `abs` in them."""
        return None

    def information(self, /, *params: Any, **_: Any) -> Rows | None:
        """The Fisher information in one observation."""
        return None

    def observed_information(self, x: Sample, /, *params: Any, **_: Any) -> Rows | None:
        """−ℓ″/n at the MLE. An exponential family needs none: it is `information`."""
        return None

    # The estimators.

    def maximise(self, x: Sample, /, *args: Any, **known: Any) -> Values | None:
        """The maximum likelihood estimate, which must be the global maximum."""
        return None

    def maximise_censored(self, x: Sample, /, *_: Any, **known: Any) -> Values | None:
        """The same, when some of the values are only lower bounds."""
        return None

    def by_moments(self, x: Sample, /, *args: Any, **known: Any) -> Values | None:
        """The solution of the first moment equations that involve the unknowns."""
        return None

    def by_quantiles(self, q: Quantiles, /, *args: Any, **known: Any) -> Values | None:
        return None

    def other_maximum(self, x: Sample, /, *estimate: Any, **_: Any) -> Values | None:
        """A second MLE as good as the first, with NaN where there is none."""
        return None

    def other_match(self, x: Sample, /, *estimate: Any, **_: Any) -> Values | None:
        """A second solution of the moment equations, likewise."""
        return None

    def outer_peaks(self, x: Sample, margin: float) -> Sequence[Real] | None:
        """The outermost peaks of ℓ within `margin` of the top, if it has several."""
        return None

    # The formulas, extended to the whole line.

    def support_at(self, params: Mapping[str, Real]) -> Domain:
        """The support, or all that it could be if `params` is incomplete."""
        return self.support.at(params)

    def _support(self, *params: Real) -> Domain:
        return self.support_at(dict(zip(self.parameters, params, strict=True)))

    def accurately(self, formula: Formula, x: Any, *params: Real) -> Real:
        """A log-density or log-likelihood, in extra digits where its terms cancel."""
        pairs = zip(self.parameters, params, strict=True)
        large = sum(p for name, p in pairs if name in self.cancels_for_large) > 1e5
        return with_enough_digits(
            formula, (x, *params), lambda rough: large & np.isfinite(rough)
        )

    def log_f(self, x: Array, *params: Real) -> Real:
        inside = self._support(*params).contains(x)
        return np.where(inside, self.accurately(self.log_density, x, *params), -np.inf)

    def F(self, x: Array, *params: Real) -> Real:
        return self._extended(self.distribution, x, params, 0.0, 1.0)

    def log_S(self, x: Array, *params: Real) -> Real:
        return self._extended(self.log_survival, x, params, 0.0, -np.inf)

    def _extended(
        self, formula: Any, x: Array, params: Values, below: float, above: float
    ) -> Real:
        low, high, _, integer, _ = self._support(*params)
        value = formula(np.floor(x) if integer else x, *params)
        before = (x < low) if integer else (x <= low)
        return np.where(before, below, np.where(x >= high, above, value))

    @property
    def integrand(self) -> Integrand:
        def centres(*params: Real) -> list[Real]:
            pairs = zip(self.parameters.items(), params, strict=True)
            located = [p for (name, d), p in pairs if name in self.corners or d == REAL]
            return located or [0.0] * (self.support[:2] == REAL[:2])

        return Integrand(self.log_density, self.support.integer, self._support, centres)
