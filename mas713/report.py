"""How a fit prints: its verdict, its estimates and errors, and then any caveats."""

import contextlib
from typing import TYPE_CHECKING

import numpy as np

from mas713._numerics.arrays import quietly
from mas713.display import Table
from mas713.errors import EstimationError
from mas713.spikes import caution
from mas713.validity import Validity

if TYPE_CHECKING:
    from mas713.fit import Fit


def report(fit: "Fit", validity: Validity) -> Table:
    x, model, solution = fit.sample, fit.model, fit.solution
    size = " to ".join(map(str, np.unique([np.min(fit.n), np.max(fit.n)])))
    local = fit.method.uses_likelihood and not np.all(solution.known_global)
    subject = f"{'local ' * local}{fit.method.title} estimate for {model!r}, n = {size}"
    if x.shape:
        return _quartiles(fit, subject)
    if x.censored is not None:
        subject += f" ({x.bounds.n:.0f} censored)"
    notes = [*fit.notes]
    if local:
        params = dict(zip(model.parameters, solution.values, strict=True))
        notes.append(caution(model, x, params, solution.lead))
    with contextlib.suppress(EstimationError):  # A summary may not give it.
        notes.insert(0, f"Log-likelihood: {fit.loglik:z.3f}")
    try:
        errors = {name: f"{se:.4g}" for name, se in fit.se.items()}
    except EstimationError as reason:
        errors, notes = {}, [*notes, str(reason)]
    rows = [[k, f"{v:.6g}", errors.get(k, "none")] for k, v in fit.params.items()]
    flags = [text for text, flag in validity.headlines().items() if flag]
    title = (f"{', '.join(flags)}: " if flags else "" if local else "valid ") + subject
    header = ["parameter", "estimate", "std. error"]
    return Table(title[0].upper() + title[1:], header, rows, notes)


@quietly()
def _quartiles(fit: "Fit", subject: str) -> Table:
    ok, levels = fit.ok, [0.25, 0.5, 0.75]
    found = {k: np.quantile(v[ok], levels) for k, v in fit.params.items() if ok.any()}
    rows = [[name, *(f"{q:.4g}" for q in found[name])] for name in found]
    title = f"{ok.sum():,} of {ok.size:,} samples have a {subject}"
    header = ["parameter", "lower quartile", "median", "upper quartile"]
    return Table(title, header, rows, fit.notes)
