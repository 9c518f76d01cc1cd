"""Ratios to the peers, and a sweep of every family, method and interface."""

import subprocess
import sys
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from benchmarks import peers
from benchmarks.cases import (
    FAMILIES,
    censored,
    fit_by,
    levels_for,
    methods_for,
    submodels,
)
from benchmarks.timing import Job, Task, best_times, readable
from mas713 import (
    EstimationError,
    bootstrap,
    compare,
    datasets,
    mle,
    mom,
    quantile_match,
)
from mas713._numerics.arrays import Array
from mas713.families import Beta, Gamma, Weibull
from mas713.model import Model

GAMMA = {"shape": 3, "scale": 2}


def _loop(fitter: Any, samples: Array) -> Task:
    return lambda: [fitter(x) for x in samples]


def _running(statement: str) -> Task:
    return partial(subprocess.run, [sys.executable, "-c", statement], check=True)


def _fitting(
    method: Callable[..., Any], model: Model, x: Array, **options: Any
) -> Task:
    """Checking the data and reading the estimates are part of the job."""
    return lambda: method(model, x, **options).params


def jobs() -> Iterator[Job]:
    truths = Gamma(3, 2), Beta(2, 3.5), Weibull(1.5, 3)
    batches = [(type(truth)(), truth.sample((10_000, 50), rng=1)) for truth in truths]
    for model, x in batches:
        minuit = model.name == "Weibull"
        fitter = peers.minuit_weibull if minuit else peers.scipy_fitter(model, "mle")
        yield Job(
            f"10,000 samples of 50, {model.name} MLE",
            "iminuit in a loop" if minuit else "SciPy in a loop",
            _fitting(mle, model, x, axis=-1),
            _loop(fitter, x),
        )
    # SciPy's other moment fits are searches, which would take minutes.
    model, x = batches[0]
    yield Job(
        "the same, Gamma by moments",
        "SciPy in a loop",
        _fitting(mom, model, x, axis=-1),
        _loop(peers.scipy_fitter(model, "mom"), x),
    )
    times, flags = censored(truths[2], (10_000, 50))
    yield Job(
        "the same, censored Weibull MLE",
        "iminuit in a loop",
        _fitting(mle, Weibull(), times, axis=-1, censored=flags),
        lambda: [*map(peers.minuit_weibull, times, flags)],
    )
    yield Job(
        "`compare`, gamma MLE, 10,000 × 50",
        "SciPy in a loop",
        partial(compare, Gamma(), {"MLE": mle}, GAMMA, n=50, rng=0),
        partial(peers.scipy_study, 10_000, 50),
    )
    births, alders = datasets.births(), datasets.camden_alders()
    yield Job(
        "bootstrap of the births MLE, 9,999",
        "`scipy.stats.bootstrap`",
        lambda: bootstrap(mle(Gamma(), births), 9_999, rng=0).interval("shape"),
        partial(peers.scipy_bootstrap, births, 9_999),
    )
    for model, x, minuit_fit in (
        (Gamma(), births, peers.minuit_gamma),
        (Weibull(), alders, peers.minuit_weibull),
    ):
        for name in model.unknown:
            yield Job(
                f"profile interval, {model.name} {name}",
                "iminuit's minos",
                partial(mle(model, x).interval, name),
                partial(minuit_fit(x).minos, name, cl=0.95),
            )
    yield from _single_fits()
    yield Job(
        "`from mas713 import Gamma, mle`",
        "`import scipy.stats`",
        _running("from mas713 import Gamma, mle"),
        _running("import scipy.stats"),
    )


def _single_fits() -> Iterator[Job]:
    for n, size in ((50, "50"), (10**6, "10⁶")):
        for family in FAMILIES:
            truth = family(**family.example)
            model = submodels(truth)[0]
            minuit = {"Weibull": peers.minuit_weibull, "Cauchy": peers.minuit_cauchy}
            fitter = minuit.get(model.name) or peers.scipy_fitter(model, "mle")
            if fitter:
                x = truth.sample(n, rng=2)
                peer_name = "iminuit" if model.name in minuit else "SciPy"
                name = f"one {model.name} MLE, n = {size}"
                yield Job(name, peer_name, _fitting(mle, model, x), partial(fitter, x))


def ratio_row(job: Job) -> list[str]:
    ours, theirs = best_times(job.ours, job.peer)
    ratio = theirs / ours
    shown = f"{ratio:,.0f}×" if ratio >= 10 else f"{ratio:.1f}×"
    return [job.name, job.peer_name, readable(ours), shown]


def sweep_rows() -> Iterator[list[str]]:
    """The time per fit of n = 50, through each interface."""
    for family in FAMILIES:
        truth = family(**family.example)
        samples = truth.sample((2_000, 50), rng=3)
        for model in submodels(truth):
            for method in methods_for(model):
                yield [repr(model), method, *_interfaces(truth, model, method, samples)]


def _interfaces(truth: Model, model: Model, method: str, samples: Array) -> list[str]:
    x = samples[fit_by(method, model, samples[:50], -1).ok.argmax()]
    count = len(samples)
    estimator: Any = {"mle": mle, "mom": mom}.get(method) or partial(
        quantile_match, levels=levels_for(model)
    )
    times = best_times(
        partial(estimator, model, x),
        partial(estimator, model, samples, axis=-1),
        partial(
            compare, model, {"": estimator}, truth.known, n=50, replicates=count, rng=0
        ),
        partial(bootstrap, estimator(model, x), count, rng=0, parametric=True),
        rounds=2,
        spell=0.005,
    )
    return [readable(times[0]), *(readable(time / count) for time in times[1:])]


def single_rows() -> Iterator[list[str]]:
    """The time of one fit and its printed table: small, large, and censored."""
    for family in FAMILIES:
        truth = family(**family.example)
        model = submodels(truth)[0]
        for method in methods_for(model):
            cells = []
            for n in (50, 10**5):
                x, flags = censored(truth, (n,))
                tasks = [partial(fit_by, method, model, truth.sample(n, rng=5))]
                if method == "mle":
                    tasks.append(partial(mle, model, x, censored=flags))
                printing = [partial(_printed, task) for task in tasks]
                times = best_times(*printing, rounds=1, spell=0.005)
                cells += [*map(readable, times), ""][:2]
            yield [repr(model), method, *cells]


def _printed(fitting: Task) -> str:
    try:
        return repr(fitting())
    except EstimationError as refusal:
        return str(refusal)


def growth_rows() -> Iterator[list[str]]:
    """Time and peak memory, beyond the input's own, at one size and at ten times it."""
    truth = Gamma(**GAMMA)
    births = mle(Gamma(), datasets.births())

    def batch(model: Model) -> Callable[[int], Task]:
        return lambda size: partial(
            mle, model, truth.sample((size, 50), rng=4), axis=-1
        )

    sized: list[tuple[str, int, Callable[[int], Task]]] = [
        ("gamma MLE, samples of 50", 10_000, batch(Gamma())),
        ("Weibull MLE, samples of 50", 10_000, batch(Weibull())),
        (
            "one gamma MLE, n",
            10**6,
            lambda n: partial(mle, Gamma(), truth.sample(n, 4)),
        ),
        (
            "bootstrap, resamples",
            10_000,
            lambda size: partial(bootstrap, births, size, rng=0),
        ),
        (
            "`compare` at n = 100, replicates",
            100_000,
            lambda size: partial(
                compare,
                Gamma(),
                {"MLE": mle, "MoM": mom},
                GAMMA,
                n=100,
                replicates=size,
                rng=0,
            ),
        ),
    ]
    for name, size, make in sized:
        tasks = make(size), make(10 * size)
        times = best_times(*tasks, rounds=2)
        cells = [
            f"{readable(t)}, {_peak(task):.0f} MB"
            for t, task in zip(times, tasks, strict=True)
        ]
        yield [f"{name}: {size:,}", *cells]


def _peak(task: Task) -> float:
    tracemalloc.start()
    task()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6
