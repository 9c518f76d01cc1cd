"""Compare estimators on the same simulated samples."""

import contextlib
import inspect
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

from mas713._numerics.arrays import Array, Real, quietly
from mas713.delta import Function, by_name
from mas713.errors import EstimationError
from mas713.fit import Fit
from mas713.information import crlb
from mas713.inputs import as_count
from mas713.likelihood import mle
from mas713.model import Model, Seed, check_model
from mas713.moments import mom
from mas713.quantiles import quantile_match
from mas713.simulation.progress import as_replicates, with_progress
from mas713.simulation.risk import Comparison, Risk
from mas713.simulation.tails import inherited_index

MAX_N = 10**7
# Calling a reader's function once costs about as much as drawing this many values.
_CALL_COST = 300


@quietly()
def compare(
    model: Model,
    estimators: Mapping[str, Callable[..., Any]],
    at: Mapping[str, float] | None = None,
    *,
    n: int,
    replicates: int = 10_000,
    rng: Seed = None,
    target: Callable[..., Real] | None = None,
) -> Comparison:
    """Simulate each estimator's bias, variance and MSE, with Monte Carlo errors.

    An estimator is `mle`, `mom`, `functools.partial(quantile_match, levels=...)`, or a
    function of one sample. A function returns a `Fit`, or a number for each unknown
    parameter: by name in a dict, named tuple or pandas Series, or else in the model's
    order. NaN or an `EstimationError` counts as a failure. To estimate a function of
    the parameters instead, give it as `target`.

    Where the estimates have so heavy a tail that a figure may be infinite, the table
    says so in its place, and adds the median absolute error.

    The limits are 10⁷ replicates, n = 10⁷, and 10¹⁰ values in all.

    >>> from mas713 import Uniform
    >>> rivals = {"MLE": mle, "mine": lambda x: 1.1 * x.max()}
    >>> result = compare(Uniform(lower=0), rivals, at={"upper": 1}, n=10, rng=0)
    >>> round(result["MLE"].bias, 2), round(result["mine"].mse, 3)
    (-0.09, 0.008)
    """
    check_model(model, "compare")
    params, n = model.complete(at), as_count(n, "n", MAX_N)
    replicates = as_replicates(replicates, "replicates", n)
    goal = None if target is None else by_name(model, target)
    rivals = estimators.items() if isinstance(estimators, Mapping) else ()
    if not rivals or not all(callable(rule) for _, rule in rivals):
        raise TypeError(
            'Name each estimator in a dict, such as {"MLE": mle, "MoM": mom}.'
        )
    rules = [_Estimator(str(name), rule, model, goal) for name, rule in rivals]
    truth = dict(zip(rules[0].wanted, rules[0].quantities(params), strict=True))
    if not np.isfinite([*truth.values()]).all():
        raise ValueError("The target has no finite value at the true parameters.")

    population, generator = model.given(**params), np.random.default_rng(rng)
    found = {rule: np.empty((len(truth), replicates)) for rule in rules}
    cost = n + _CALL_COST * sum(not rule.takes_batches for rule in rules)
    for block in with_progress(replicates, n, cost):
        samples = population.sample((block.stop - block.start, n), generator)
        for rule in rules:
            found[rule][:, block] = rule(samples)

    risks = {}
    for rule, rows in found.items():
        rows[:, np.isnan(rows).any(axis=0)] = np.nan
        tails = inherited_index(population, rule, samples[0], rows)
        for quantity, row, index in zip(truth, rows, tails, strict=True):
            risks[rule.name, quantity] = Risk(row, float(truth[quantity]), index)
    title = (
        f"Estimates of {' and '.join(truth)}, over {replicates:,} samples of {n} from "
        f"{population!r} (± Monte Carlo error)"
    )
    try:
        bound: Any = crlb(model, params, n=n, target=target)
    except EstimationError as reason:
        return Comparison(title, risks, {}, str(reason))
    return Comparison(title, risks, {"the target": bound} if goal else bound, None)


class _Estimator:
    """A reader's rule. On a batch it gives a row of estimates for each quantity."""

    def __init__(self, name: str, rule: Any, model: Model, goal: Function | None):
        self.name, self.rule, self.model, self.goal = name, rule, model, goal
        self.wanted = ("the target",) if goal else model.unknown
        method = rule.func if isinstance(rule, partial) and not rule.args else rule
        self.takes_batches = method in (mle, mom, quantile_match)
        if rule is quantile_match:
            advice = "functools.partial(quantile_match, levels=[0.5])"
            raise TypeError(f"{name} needs levels: write {advice}.")
        if inspect.isfunction(rule) and not self.takes_batches:
            try:
                inspect.signature(rule).bind("the sample")
            except TypeError:
                message = f"{name} must be a function of one sample: lambda x: ..."
                raise TypeError(message) from None

    def quantities(self, params: Mapping[str, Real]) -> list[Real]:
        if self.goal:
            return [self.goal({**self.model.known, **params})]
        return [params[name] for name in self.wanted]

    def __call__(self, samples: Array) -> Array:
        if self.takes_batches:
            fit = self.rule(self.model, samples, axis=-1)
            return np.where(fit.ok, self.quantities(fit.params), np.nan)
        found = np.full((len(samples), len(self.wanted)), np.nan)
        # A copy, since a reader's function may sort or change its sample.
        for row, x in zip(found, samples.copy(), strict=True):
            with contextlib.suppress(EstimationError):
                row[:] = self._read(self.rule(x))
        return found.T

    def _read(self, answer: Any) -> Real:
        model, wanted = self.model, self.wanted
        if isinstance(answer, float) and len(wanted) == 1:
            return answer
        if isinstance(answer, Fit) and answer.model.formula != model.formula:
            raise ValueError(
                f"{self.name} fits {answer.model!r}, whose parameters aren't those of "
                f"{model!r}. Return a number for each of: {', '.join(wanted)}."
            )
        answer = answer.params if isinstance(answer, Fit) else _with_labels(answer)
        if isinstance(answer, Mapping) and answer.keys() >= set(model.unknown):
            answer = self.quantities(answer)
        elif isinstance(answer, Mapping) and self.goal and len(answer) == 1:
            answer = answer if answer.keys() & model.parameters else [*answer.values()]
        if isinstance(answer, Mapping | str | None) or np.size(answer) != len(wanted):
            raise ValueError(
                f"{self.name} must return one number for each of: {', '.join(wanted)}. "
                f"It returned {answer!r:.60}."
            )
        return np.ravel(answer)


def _with_labels(answer: Any) -> Any:
    """A dict, if the answer's numbers have names."""
    if getattr(answer, "ndim", 0) == 2:  # A data frame's one row or column.
        answer = answer.squeeze()
    if isinstance(answer, np.ndarray | np.void) and answer.dtype.names:
        return {name: answer[name] for name in answer.dtype.names}
    if hasattr(answer, "keys") and any(isinstance(k, str) for k in dict(answer)):
        return dict(answer)
    return answer._asdict() if hasattr(answer, "_asdict") else answer
