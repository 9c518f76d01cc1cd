"""Functions of the parameters: their values, and errors by the delta method."""

import inspect
from collections.abc import Callable, Mapping
from functools import cached_property

import numpy as np
from scipy import special

from mas713._numerics.arrays import Array, Real, Rows, plain, quietly, where
from mas713._numerics.derivatives import derivative
from mas713._numerics.matrices import length
from mas713.display import Table, Tabular
from mas713.errors import EstimationError, require
from mas713.inputs import as_level
from mas713.model import Model

Function = Callable[[Mapping[str, Real]], Real]


def by_name(model: Model, function: Callable[..., Real]) -> Function:
    """Wrap a reader's function, whose arguments are named after parameters."""
    if not callable(function):
        raise TypeError(
            f"Give a function of the parameters, such as lambda {model.unknown[0]}: ..."
        )
    arguments = inspect.signature(function).parameters.values()
    names = [a.name for a in arguments if a.name in model.parameters]
    for argument in arguments:
        if argument.kind is argument.VAR_KEYWORD:
            names = list(model.parameters)
        elif argument.default is argument.empty:
            model.check_name(argument.name)

    def one(**values: Real) -> float:
        try:
            result = function(**values)
        except (ValueError, ArithmeticError):  # As `math` reports a domain error.
            return np.nan
        if np.ndim(result):
            raise TypeError(f"The function must return one number, not {result!r:.60}.")
        return float(result)

    def all_at_once(
        values: Mapping[str, Array], shape: tuple[int, ...]
    ) -> Array | None:
        """Pass arrays, unless the function turns out to be written for numbers."""
        try:
            result = np.asarray(function(**values), dtype=float)
        except (TypeError, ValueError):
            return None
        ends = [one(**{k: v.flat[i] for k, v in values.items()}) for i in (0, -1)]
        same = result.shape == shape and np.allclose(
            result.flat[[0, -1]], ends, rtol=1e-9, atol=0, equal_nan=True
        )
        return result if same else None

    def evaluate(params: Mapping[str, Real]) -> Real:
        shape = np.broadcast_shapes(*map(np.shape, params.values()))
        if not shape:
            return np.float64(one(**{name: params[name] for name in names}))
        if 0 in shape:
            return np.empty(shape)
        values = {name: np.broadcast_to(params[name], shape) for name in names}
        result = all_at_once(values, shape)
        if result is None:
            result = np.vectorize(one, otypes=[float])(**values)
        return np.where(np.isnan(sum(params.values())), np.nan, result)

    return evaluate


def delta_se(
    model: Model, function: Function, params: Mapping[str, Real], root: Rows
) -> Real:
    """The length of the function's gradient, measured in standard errors."""
    step: Real = 2.0**-7
    for name, row in zip(model.unknown, root, strict=True):
        domain = model.parameters[name]
        room = np.minimum(params[name] - domain.low, domain.high - params[name])
        step = np.minimum(step, 2.0**-7 * room / length(row))

    def slope(direction: int, step: Real) -> Real:
        def moved(distance: Real) -> Real:
            shifted = {
                name: params[name] + distance * row[direction]
                for name, row in zip(model.unknown, root, strict=True)
            }
            return function({**params, **shifted})

        return derivative(moved, step)

    # Start wide, which beats rounding, and narrow until two steps agree.
    directions = range(len(root))
    se: Real = np.nan
    last = length([slope(d, step) for d in directions])
    for _ in range(4):
        step = step / 8
        closer = length([slope(d, step) for d in directions])
        se = where(np.isnan(se) & (abs(closer - last) <= 1e-3 * last), last, se)
        last = closer
        if not np.isnan(se + 0 * closer).any():
            break
    return require(
        se,
        se > 0,
        "The delta method gives no standard error: the function is flat or isn't "
        "smooth at the estimate, or the error is too small to resolve.",
    )


def critical_value(level: float) -> Real:
    """The z for which P(|Z| ≤ z) = level, where Z is standard normal."""
    return special.ndtri(0.5 + as_level(level) / 2)


def wald(value: Real, se: Real, level: float) -> tuple[Real, Real]:
    reach = critical_value(level) * se
    return plain(value - reach), plain(value + reach)


class Transformed(Tabular):
    """The estimate of a function of the parameters, from `Fit.transform`."""

    def __init__(
        self,
        model: Model,
        function: Callable[..., Real],
        params: Mapping[str, Real],
        root: Callable[[], Rows],
    ) -> None:
        self._model, self._params, self._root = model, params, root
        self._function = by_name(model, function)
        with quietly():
            value = self._function(params)
        reason = "The function has no finite value at the estimate."
        self.value = plain(require(value, np.isfinite(value), reason))

    @cached_property
    def se(self) -> Real:
        """The standard error, by the delta method."""
        with quietly():
            return plain(
                delta_se(self._model, self._function, self._params, self._root())
            )

    def interval(self, level: float = 0.95) -> tuple[Real, Real]:
        """The Wald interval, value ± z × error, cut where the function's range ends."""
        low, high = wald(self.value, self.se, level)
        with quietly():
            least, most = -self._greatest(-1, -low), self._greatest(1, high)
        return plain(np.maximum(low, least) + 0.0), plain(np.minimum(high, most))

    def _greatest(self, sign: int, enough: Real) -> float:
        """The greatest value of ± the function, or any value beyond `enough`.

        A cloud of points spreads out from the best so far, and then shrinks onto it.
        """
        model, rng = self._model, np.random.default_rng(0)
        values = np.fmax(sign * np.ravel(self.value + 0 * enough), -np.inf)
        row, top = values.argmax(), values.max()
        best = {k: np.take(v, row, mode="clip") for k, v in self._params.items()}
        errors = [np.take(length(r), row, mode="clip") for r in self._root()]
        for power in (*range(1, 40, 2), *range(6, -24, -1)):
            if not np.any(top < enough):
                return top
            cloud = dict(best)
            for name, error in zip(model.unknown, errors, strict=True):
                steps = 2.0**power * error * rng.uniform(-1, 1, 256) ** 3
                cloud[name] = model.parameters[name].move(best[name], steps)
            values = np.fmax(sign * self._function(cloud), -np.inf)
            top = max(top, values.max())
            values = np.where(model.in_interior(cloud), values, -np.inf)
            if values.max() > sign * self._function(best):
                best |= {name: cloud[name][values.argmax()] for name in model.unknown}
        return round(top, 9 - int(np.log10(np.nanmin(self.se))))

    def table(self) -> Table:
        title = f"A function of the parameters of {self._model!r}"
        if np.ndim(self.value):
            return Table(title, ["samples"], [[str(self.value.size)]])
        try:
            se, notes = f"{self.se:.4g}", []
        except EstimationError as reason:
            se, notes = "none", [str(reason)]
        return Table(
            title, ["estimate", "std. error"], [[f"{self.value:.6g}", se]], notes
        )
