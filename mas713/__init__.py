"""Estimators, plots and exercises for an executable book on point estimation.

>>> from mas713 import Gamma, datasets, mle
>>> round(mle(Gamma(), datasets.births()).params["shape"], 5)
4.38785
"""

import importlib
from typing import Any

# Each name loads on first use: the marker runs where there is no SciPy, and a fit
# shouldn't wait for matplotlib or SymPy.
_HOMES = {
    "EstimationError": "errors",
    "Fit": "fit",
    "crlb": "information",
    "fisher_information": "information",
    "mle": "likelihood",
    "mom": "moments",
    "quantile_match": "quantiles",
    "Summary": "summary",
    "bootstrap": "simulation.bootstrap",
    "compare": "simulation.compare",
    **dict.fromkeys(["Beta", "Binomial", "Cauchy", "Exponential"], "families"),
    **dict.fromkeys(["FourPoint", "Gamma", "Normal", "Pareto"], "families"),
    **dict.fromkeys(["Poisson", "SincSquared", "Uniform", "Weibull"], "families"),
    **dict.fromkeys(["Geometric", "Laplace", "LogNormal"], "families"),
    "NegativeBinomial": "families",
    "derive": "symbolic.working.derive",
    "Density": "symbolic.models",
    "MassFunction": "symbolic.models",
    "explore": "explorer",
}
__all__ = [*_HOMES, "datasets", "plots"]


def __getattr__(name: str) -> Any:
    if name in ("datasets", "plots"):
        return importlib.import_module(f"mas713.{name}")
    if name in _HOMES:
        return getattr(importlib.import_module(f"mas713.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'mas713' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
