"""Compare estimators on the same simulated samples."""

import inspect
from collections.abc import Callable, Mapping, Sequence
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
    _check_estimators(estimators)
    params = model.complete(at)
    n = as_count(n, "n", MAX_N)
    replicates = as_replicates(replicates, "replicates", n)
    goal = None if target is None else by_name(model, target)
    with quietly():
        truth = _quantities(model, goal, params)
    if not np.isfinite(list(truth.values())).all():
        raise ValueError("The target has no finite value at the true parameters.")
    population, generator = model.given(**params), np.random.default_rng(rng)

    def estimate(name: str, samples: Array) -> Array:
        if _takes_batches(estimators[name]):
            return _from_batch(model, goal, estimators[name], samples)
        return _one_by_one(name, estimators[name], samples, model, goal)

    found = {name: np.empty((len(truth), replicates)) for name in estimators}
    cost = n + _CALL_COST * sum(not _takes_batches(e) for e in estimators.values())
    with quietly():
        for block in with_progress(replicates, n, cost):
            samples = population.sample((block.stop - block.start, n), generator)
            for name in estimators:
                found[name][:, block] = estimate(name, samples)
        bound, why_no_bound = _bound(model, target, params, n)

        risks = {}
        for name, rows in found.items():
            rows[:, np.isnan(rows).any(axis=0)] = np.nan
            tails = inherited_index(
                population, partial(estimate, name), samples[0], rows
            )
            for row, index, (quantity, value) in zip(
                rows, tails, truth.items(), strict=True
            ):
                risks[str(name), quantity] = Risk(row, float(value), index)
    title = (
        f"Estimates of {' and '.join(truth)}, over {replicates:,} samples of {n} from "
        f"{population!r} (± Monte Carlo error)"
    )
    return Comparison(title, risks, bound, why_no_bound)


def _check_estimators(estimators: Any) -> None:
    named = isinstance(estimators, Mapping) and estimators
    if not named or not all(map(callable, estimators.values())):
        raise TypeError(
            'Name each estimator in a dict, such as {"MLE": mle, "MoM": mom}.'
        )
    for name, estimator in estimators.items():
        if estimator is quantile_match:
            raise TypeError(
                f"{name} needs levels: write "
                "functools.partial(quantile_match, levels=[0.5])."
            )
        if inspect.isfunction(estimator) and not _takes_batches(estimator):
            try:
                inspect.signature(estimator).bind("the sample")
            except TypeError:
                raise TypeError(
                    f"{name} must be a function of one sample: lambda x: ..."
                ) from None


def _takes_batches(estimator: Any) -> bool:
    if isinstance(estimator, partial) and not estimator.args:
        estimator = estimator.func
    return estimator in (mle, mom, quantile_match)


def _quantities(
    model: Model, goal: Function | None, params: Mapping[str, Real]
) -> dict[str, Real]:
    if goal is None:
        return {name: params[name] for name in model.unknown}
    return {"the target": goal({**model.known, **params})}


def _from_batch(
    model: Model, goal: Function | None, estimator: Callable[..., Fit], samples: Array
) -> Array:
    fit = estimator(model, samples, axis=-1)
    return np.where(fit.ok, list(_quantities(model, goal, fit.params).values()), np.nan)


def _one_by_one(
    name: str,
    estimator: Callable[..., Any],
    samples: Array,
    model: Model,
    goal: Function | None,
) -> Array:
    wanted: Sequence[str] = ["the target"] if goal else model.unknown
    found = np.full((len(samples), len(wanted)), np.nan)
    # A copy, since a reader's function may sort or change its sample.
    for row, x in zip(found, samples.copy(), strict=True):
        try:
            answer = estimator(x)
        except EstimationError:
            continue
        if isinstance(answer, float) and len(wanted) == 1:
            row[0] = answer
            continue
        if isinstance(answer, Fit):
            if answer.model.formula != model.formula:
                raise ValueError(
                    f"{name} fits {answer.model!r}, whose parameters aren't those of "
                    f"{model!r}. Return a number for each of: {', '.join(wanted)}."
                )
            answer = answer.params
        answer = _with_labels(answer)
        if isinstance(answer, Mapping) and answer.keys() >= set(model.unknown):
            answer = list(_quantities(model, goal, answer).values())
        elif isinstance(answer, Mapping) and goal and len(answer) == 1:
            answer = answer if answer.keys() & model.parameters else [*answer.values()]
        if (
            answer is None
            or isinstance(answer, Mapping | str)
            or np.size(answer) != len(wanted)
        ):
            raise ValueError(
                f"{name} must return one number for each of: {', '.join(wanted)}. "
                f"It returned {answer!r:.60}."
            )
        row[:] = np.ravel(answer)
    return found.T


def _with_labels(answer: Any) -> Any:
    """A dict, if the answer's numbers have names."""
    if getattr(answer, "ndim", 0) == 2:  # A data frame's one row or column.
        answer = answer.squeeze()
    if isinstance(answer, np.ndarray | np.void) and answer.dtype.names:
        return {name: answer[name] for name in answer.dtype.names}
    if hasattr(answer, "keys") and any(isinstance(k, str) for k in dict(answer)):
        return dict(answer)
    return answer._asdict() if hasattr(answer, "_asdict") else answer


def _bound(
    model: Model, target: Any, params: Mapping[str, Real], n: int
) -> tuple[dict[str, float], str | None]:
    try:
        if target is None:
            return crlb(model, params, n=n), None
        return {"the target": crlb(model, params, n=n, target=target)}, None
    except EstimationError as reason:
        return {}, str(reason)
