"""Estimates and standard errors in mpmath, straight from the textbook equations.

Nothing here shares code with the package's numerics. The package's answer serves only
as the place where Newton's method starts.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Any

import mpmath as mp
import sympy

from mas713.model import Model

Params = dict[str, Any]
Equations = Callable[[Params], list[Any]]


@cache
def _compiled(formula: str, names: tuple[str, ...], by: tuple[str, ...]) -> Any:
    symbols = {name: sympy.Symbol(name, positive=True) for name in ("x", *names)}
    # Positive symbols let the logarithm expand; derivatives hold for any sign.
    expression = sympy.sympify(formula, symbols)
    if by:
        logarithm = sympy.expand_log(sympy.log(expression), force=True)
        expression = logarithm.diff(*(symbols[name] for name in by))
    return sympy.lambdify(list(symbols.values()), expression, "mpmath")


def density(model: Model, x: Any, params: Params, by: Sequence[str] = ()) -> Any:
    """The model's formula at x, or a derivative of its logarithm."""
    names = tuple(model.parameters)
    function = _compiled(model.formula, names, tuple(by))
    return function(mp.mpf(x), *(mp.mpf(params[name]) for name in names))


def integral(model: Model, params: Params, weight: Any, upto: Any = mp.inf) -> Any:
    """The sum or integral of weight(x) × density over the support, up to a point."""
    support = model.support_at(params)
    low, high = mp.mpf(support.low), min(mp.mpf(support.high), upto)
    if support.integer:
        points = range(int(low), int(min(high, 300)) + 1)
        return mp.fsum(weight(k) * density(model, k, params) for k in points)
    nodes = [low, *(k for k in (-8, -2, 0, 2, 8, 32) if low < k < high), high]
    nodes = sorted({*nodes, *(params[k] for k in model.corners if params[k] < high)})
    return mp.quad(lambda x: weight(x) * density(model, x, params), nodes)


def _bell_cdf(log_density: Any, mean: Any, sd: Any, x: Any) -> Any:
    """A cdf by quadrature, for shapes too large for mpmath's series."""
    nodes = [-20, -8, -3, (x - mean) / sd]
    precise = mp.mp.dps

    def integrand(z: Any) -> Any:
        with mp.workdps(precise):
            return sd * mp.exp(log_density(mean + sd * z))

    with mp.workdps(32):
        return mp.quad(integrand, nodes, method="gauss-legendre", maxdegree=4)


def _gamma_cdf(x: Any, shape: Any, scale: Any) -> Any:
    if shape < 1000:
        return mp.gammainc(shape, 0, x / scale, regularized=True)
    constant = mp.loggamma(shape)
    return _bell_cdf(
        lambda t: (shape - 1) * mp.log(t) - t - constant,
        shape,
        mp.sqrt(shape),
        x / scale,
    )


def _beta_cdf(x: Any, alpha: Any, beta: Any) -> Any:
    if min(alpha, beta) < 1000:
        if alpha > beta:
            return 1 - mp.betainc(beta, alpha, 0, 1 - x, regularized=True)
        return mp.betainc(alpha, beta, 0, x, regularized=True)
    constant = mp.loggamma(alpha) + mp.loggamma(beta) - mp.loggamma(alpha + beta)
    mean = alpha / (alpha + beta)
    return _bell_cdf(
        lambda t: (alpha - 1) * mp.log(t) + (beta - 1) * mp.log1p(-t) - constant,
        mean,
        mp.sqrt(mean * (1 - mean) / (alpha + beta)),
        x,
    )


# Closed forms reach extremes that quadrature can't, and save the tests minutes.
_CDF: dict[str, Any] = {
    "Beta": _beta_cdf,
    "Cauchy": lambda x, location, scale: mp.atan((x - location) / scale) / mp.pi + 0.5,
    "Exponential": lambda x, mean: 1 - mp.exp(-x / mean),
    "Gamma": _gamma_cdf,
    "LogNormal": lambda x, mu, sigma: mp.ncdf(mp.log(x), mu, sigma),
    "Laplace": lambda x, location, scale: (
        (1 - mp.sign(x - location) * mp.expm1(-abs(x - location) / scale)) / 2
    ),
    "Normal": lambda x, mean, variance: mp.ncdf(x, mean, mp.sqrt(variance)),
    "Pareto": lambda x, shape: 1 - x**-shape,
    "SincSquared": lambda x, scale: (
        (mp.si(2 * x / scale) - mp.sin(x / scale) ** 2 * scale / x) / mp.pi + 0.5
    ),
    "Uniform": lambda x, lower, upper: (x - lower) / (upper - lower),
    "Weibull": lambda x, shape, scale: 1 - mp.exp(-((x / scale) ** shape)),
}
_MOMENT: dict[str, Any] = {
    "Beta": lambda k, alpha, beta: mp.rf(alpha, k) / mp.rf(alpha + beta, k),
    "Binomial": lambda k, trials, p: trials * p * (1 + (k - 1) * (trials - 1) * p),
    "Exponential": lambda k, mean: mp.factorial(k) * mean**k,
    "Gamma": lambda k, shape, scale: mp.rf(shape, k) * scale**k,
    "Geometric": lambda k, p: p / (1 - p) * mp.polylog(-k, 1 - p),
    "Laplace": lambda k, location, scale: mp.fsum(
        mp.ff(k, j) * scale**j * location ** (k - j) for j in range(0, k + 1, 2)
    ),
    "LogNormal": lambda k, mu, sigma: mp.exp(k * mu + (k * sigma) ** 2 / 2),
    "NegativeBinomial": lambda k, mean, size: mp.fsum(
        mp.stirling2(k, j) * mp.rf(size, j) * (mean / size) ** j for j in range(k + 1)
    ),
    "Normal": lambda k, mean, variance: [
        mean,
        mean**2 + variance,
        mean**3 + 3 * mean * variance,
        mean**4 + 6 * mean**2 * variance + 3 * variance**2,
    ][k - 1],
    "Pareto": lambda k, shape: shape / (shape - k),
    "Poisson": lambda k, mean: mp.bell(k, mean),
    "Uniform": lambda k, lower, upper: (
        (upper ** (k + 1) - lower ** (k + 1)) / ((k + 1) * (upper - lower))
    ),
    "Weibull": lambda k, shape, scale: scale**k * mp.gamma(1 + k / shape),
}


def cdf(model: Model, x: Any, params: Params) -> Any:
    if model.name in _CDF:
        return _CDF[model.name](mp.mpf(x), **params)
    return integral(model, params, lambda _: 1, upto=x)


def moment(model: Model, k: int, params: Params) -> Any:
    if model.name in _MOMENT:
        return _MOMENT[model.name](k, **params)
    return integral(model, params, lambda x: x**k)


def _moved(model: Model, params: Params, steps: Mapping[str, Any]) -> Params:
    """Step in the logarithm of each parameter, along which ridges are straight."""
    return params | {
        name: params[name] * mp.exp(step) if params[name] else step
        for name, step in steps.items()
    }


def _jacobian(model: Model, equations: Equations, params: Params) -> Any:
    step = mp.mpf(10) ** -(22 if model.name in ("Gamma", "Beta") else 40)
    columns = [
        mp.matrix(equations(_moved(model, params, {name: step})))
        - mp.matrix(equations(_moved(model, params, {name: -step})))
        for name in model.unknown
    ]
    return mp.matrix([list(column / (2 * step)) for column in columns]).T


def _inverse(m: Any) -> Any:
    """By cofactors, since mpmath's own takes a badly scaled matrix for singular."""
    if m.rows == 1:
        return mp.matrix([[1 / m[0, 0]]])
    cofactors = mp.matrix([[m[1, 1], -m[0, 1]], [-m[1, 0], m[0, 0]]])
    return cofactors / (m[0, 0] * m[1, 1] - m[0, 1] * m[1, 0])


class Reference:
    """One method's estimating equations for one sample, solved to 16 digits or more."""

    def __init__(
        self,
        model: Model,
        x: Sequence[float],
        method: str,
        start: Mapping[str, float],
        levels: Sequence[float] = (),
    ) -> None:
        self.model, self.method = model, method
        self.x = sorted(mp.mpf(float(value)) for value in x)
        self.levels = [Fraction(str(level)) for level in levels]
        self.params = {k: mp.mpf(float(v)) for k, v in {**model.known, **start}.items()}
        sizes = [abs(math.log10(abs(v))) for v in self.params.values() if v]
        extreme = model.name == "Beta"
        self._precision = 100 + int(2 * extreme * max(sizes, default=0))
        with mp.workdps(self._precision):
            self._solve()

    def _solve(self) -> None:
        model = self.model
        if self.method == "mle" and model.name == "Uniform":
            self.params = {"lower": self.x[0], "upper": self.x[-1]} | model.known
            return
        if self.method == "mle" and model.name == "Laplace":
            n = len(self.x)
            median = (self.x[(n - 1) // 2] + self.x[n // 2]) / 2
            location = mp.mpf(model.known.get("location", median))
            scale = mp.fsum(abs(value - location) for value in self.x) / n
            self.params = {"location": location, "scale": scale} | model.known
            return
        for _ in range(40):
            slopes = _jacobian(model, self._equations, self.params)
            steps = -(_inverse(slopes) * mp.matrix(self._equations(self.params)))
            self.params = _moved(
                model, self.params, dict(zip(model.unknown, steps, strict=True))
            )
            if mp.norm(steps) < 1e-13:
                return
        raise ArithmeticError(f"mpmath found no root near the estimate for {model!r}")

    def _quantiles(self) -> list[Any]:
        return [self.x[math.ceil(level * len(self.x)) - 1] for level in self.levels]

    @property
    def _about_the_mean(self) -> bool:
        """Whether the mean is known, so that the second moment about it is matched."""
        return bool(self.model.known.keys() & {"mean", "location"})

    def _central(self, k: int, params: Params) -> Any:
        raw = [1, *(moment(self.model, j, params) for j in range(1, k + 1))]
        return mp.fsum(
            mp.binomial(k, j) * m * (-raw[1]) ** (k - j) for j, m in enumerate(raw)
        )

    def _equations(self, params: Params) -> list[Any]:
        model, x = self.model, self.x
        if self.method == "mle":
            return [
                mp.fsum(density(model, value, params, [name]) for value in x)
                for name in model.unknown
            ]
        if self.method == "quantile_match":
            return [
                cdf(model, value, params) - mp.mpf(level.numerator) / level.denominator
                for level, value in zip(self.levels, self._quantiles(), strict=True)
            ]
        if self._about_the_mean:
            squares = mp.fsum((value - moment(model, 1, params)) ** 2 for value in x)
            return [self._central(2, params) - squares / len(x)]
        return [
            moment(model, k, params) - mp.fsum(value**k for value in x) / len(x)
            for k in range(1, len(model.unknown) + 1)
        ]

    def _noise(self) -> Any:
        """The covariance of the estimating equations, times n."""
        model, params = self.model, self.params
        if self.method == "quantile_match":
            levels = [
                mp.mpf(level.numerator) / level.denominator for level in self.levels
            ]
            return mp.matrix([[min(s, t) - s * t for s in levels] for t in levels])
        if self._about_the_mean:
            return mp.matrix(
                [[self._central(4, params) - self._central(2, params) ** 2]]
            )
        orders = range(1, len(model.unknown) + 1)
        mu = {k: moment(model, k, params) for k in range(1, 2 * len(orders) + 1)}
        return mp.matrix([[mu[j + k] - mu[j] * mu[k] for j in orders] for k in orders])

    def se(self) -> dict[str, Any]:
        model = self.model
        if self.method == "mle" and model.name == "Laplace":
            # A corner has no curvature, so these come from the expected information.
            return dict.fromkeys(
                model.unknown, self.params["scale"] / mp.sqrt(len(self.x))
            )
        with mp.workdps(self._precision):
            inverse = _inverse(_jacobian(model, self._equations, self.params))
            inverse = (
                mp.diag([self.params[name] or 1 for name in model.unknown]) * inverse
            )
            if self.method == "mle":
                covariance = -inverse
            else:
                covariance = inverse * self._noise() * inverse.T / len(self.x)
            return {
                name: mp.sqrt(covariance[i, i]) for i, name in enumerate(model.unknown)
            }

    def loglik(self) -> Any:
        with mp.workdps(self._precision):
            return mp.fsum(mp.log(density(self.model, v, self.params)) for v in self.x)


def digits(found: Mapping[str, float], exact: Mapping[str, Any]) -> float:
    """The fewest correct significant digits among the values found, from 0 to 16."""
    errors = [
        abs(mp.mpf(float(value)) - exact[name]) / (abs(exact[name]) or 1)
        for name, value in found.items()
    ]
    if not all(mp.isfinite(error) for error in errors):
        return 0.0
    return max(0.0, float(-mp.log10(max(*errors, 1e-16))))
