"""The Weibull family, by shape a and scale b."""

import numpy as np

from mas713._numerics.roots import solve
from mas713._numerics.special import exp, log, log1p, log_gamma, log_ratio
from mas713._numerics.weibull import shape_with_cv, shapes_with_mean, standard_moments
from mas713.domain import POSITIVE
from mas713.errors import unless_all_equal
from mas713.families._quantiles import match_power
from mas713.family import Moments, Quantiles, Real, Rng, Rows, Sample, Values
from mas713.model import Model


class Weibull(Model):
    """P(X > x) = exp(−(x/scale)^shape) for x > 0."""

    parameters = {"shape": POSITIVE, "scale": POSITIVE}
    support = POSITIVE
    formula = "shape/scale * (x/scale)**(shape - 1) * exp(-(x/scale)**shape)"
    example = {"shape": 1.5, "scale": 3.0}
    translations = {"rate": "scale=1/rate", "b": "scale=...", "a c k": "shape=..."}

    def log_density(self, x: Real, shape: Real, scale: Real) -> Real:
        logs = log_ratio(x, scale)  # That is log(x/b), so exp(a × logs) is (x/b)ᵃ.
        return log(shape / scale) + (shape - 1) * logs - exp(shape * logs)

    def log_survival(self, x: Real, shape: Real, scale: Real) -> Real:
        return -exp(shape * log_ratio(x, scale))

    def inverse(self, level: Real, shape: Real, scale: Real) -> Real:
        return scale * (-log1p(-level)) ** (1 / shape)

    def draw(self, rng: Rng, n: int, shape: Real, scale: Real) -> Real:
        return scale * rng.standard_exponential(n) ** (1 / shape)

    def moments(self, shape: Real, scale: Real) -> Moments:
        mean, sd, *rest = standard_moments(shape)  # From E Xᵏ = Γ(1 + k/a), at b = 1.
        return Moments(scale * mean, scale * sd, *rest)

    def information(self, shape: Real, scale: Real) -> Rows:
        c = 1 - np.euler_gamma
        for_shape, cross = (c**2 + np.pi**2 / 6) / shape**2, -c / scale
        return [[for_shape, cross], [cross, (shape / scale) ** 2]]

    def observed_information(self, x: Sample, shape: Real, scale: Real) -> Rows:
        z = shape * log_ratio(x.values, scale)  # So eᶻ is (x/b)ᵃ.
        if "scale" in self.unknown:  # Then eᶻ has mean 1: undo the rounding in b.
            z = z - log(x.average(exp(z)))
        for_shape, cross = 1 + x.average(z**2 * exp(z)), -x.average(z * exp(z)) / scale
        return [[for_shape / shape**2, cross], [cross, (shape / scale) ** 2]]

    def maximise(self, x: Sample, shape: Real = None, scale: Real = None) -> Values:
        # Measured in units of b, or else of the maximum, xᵃ can't overflow.
        unit, seen = (x.maximum if scale is None else scale), x.observed
        logs = np.maximum(log_ratio(x.values, unit), -1e300)  # Finite at a censored 0.
        mean_log = seen.average(logs if seen is x else log_ratio(seen.values, unit))

        def score(a: Real) -> Real:
            """1/a + mean(log x) − Σ xᵃ log x / Σ xᵃ; over n instead if b is known."""
            powers = exp(a * logs)
            divisor = x.total(powers) if scale is None else seen.n
            return 1 / a + mean_log - x.total(powers * logs) / divisor

        if shape is None:  # The root is of order 1/spread, where spread is of log x.
            spread = -mean_log if scale is None else abs(logs).max(axis=0)
            spread = unless_all_equal(spread, "with the shape", fix="the shape")
            shape = solve(score, 2 / spread)
        if scale is None:  # bᵃ = Σ xᵃ / n
            scale = unit * (x.total(exp(shape * logs)) / seen.n) ** (1 / shape)
        return shape, scale

    maximise_censored = maximise  # Then n and mean(log x) leave out censored values.

    def by_moments(self, x: Sample, shape: Real = None, scale: Real = None) -> Values:
        """The mean is b Γ(1 + 1/a), and 1 + (sd/mean)² is Γ(1 + 2/a) / Γ(1 + 1/a)²."""
        if scale is not None:  # Two shapes may give the mean; the sd picks the first.
            return shapes_with_mean(x, scale)[0], scale
        if shape is None:
            shape = shape_with_cv(unless_all_equal(x.sd) / x.mean)
        return shape, exp(log(x.mean) - log_gamma(1 + 1 / shape))

    def other_match(self, x: Sample, shape: Real, scale: Real) -> Values | None:
        return (shapes_with_mean(x, scale)[1], scale) if "scale" in self.known else None

    def by_quantiles(self, q: Quantiles, **known: Real) -> Values:
        return match_power(self.inverse(q.levels, 1, 1), q, **known)
