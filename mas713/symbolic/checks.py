"""Refuse, with the reason, what isn't a family of distributions."""

import re
from collections.abc import Mapping
from numbers import Real as RealNumber
from typing import Any

import numpy as np
import sympy

from mas713._numerics.arrays import Array
from mas713.domain import Domain
from mas713.inputs import as_number
from mas713.symbolic.definition import CORNERS, Definition
from mas713.symbolic.notation import in_ascii
from mas713.symbolic.parser import ParseError, parse

MAX_PARAMETERS = 5
_INFINITY = re.compile(r"([-+]?) *((np|numpy|math)\.)?(inf|infty|infinity|oo|∞)")


def _read_end(end: Any) -> Any:
    if found := _INFINITY.fullmatch(str(end).strip().lower().replace("−", "-")):
        return float(f"{found[1]}inf")
    if isinstance(end, sympy.Expr):
        return str(end)
    return end


def read_ends(ends: Any, what: str) -> tuple[Any, Any]:
    """A pair of numbers or formulas."""
    if isinstance(ends, range) and ends.step == 1 and ends:
        return ends[0], ends[-1]
    if isinstance(ends, tuple | list) and len(ends) == 2:
        low, high = map(_read_end, ends)
        if all(isinstance(end, str | RealNumber) and end == end for end in (low, high)):
            return low, high
    raise ValueError(
        f"Give {what} as its two ends, such as (0, inf), not {ends!r:.60}."
    )


def read_parameters(parameters: Any, known: Mapping[str, Any]) -> dict[str, Domain]:
    """Each parameter's range. A known one that has none is held at its value."""
    if not isinstance(parameters, Mapping) or not parameters:
        raise ValueError(
            'Give each parameter\'s range: parameters={"theta": (0, inf)}.'
        )
    held = {k: as_number(v, k) for k, v in known.items() if k not in parameters}
    if len(parameters) + len(held) > MAX_PARAMETERS:
        raise ValueError(f"A model can have at most {MAX_PARAMETERS} parameters.")
    domains = {}
    for name, ends in {**parameters, **held}.items():
        if not (isinstance(name, str) and re.fullmatch(r"[A-Za-z]\w*", in_ascii(name))):
            raise ValueError(
                f"{name!r} can't name a parameter. Use a letter or a word."
            )
        if name in ("x", "n"):
            raise ValueError(
                f"Call the parameter {name} something else: x is the observation and "
                "n is the sample size."
            )
        domains[name] = (
            Domain(ends, ends, closed=True) if name in held else _read_range(name, ends)
        )
    return domains


def _read_range(name: str, ends: Any) -> Domain:
    pair = read_ends(ends, f"the range of {name}")
    try:
        low, high = (float(parse(e) if isinstance(e, str) else e) for e in pair)
    except (ParseError, TypeError):
        raise ValueError(
            f"The range of {name} must be two numbers. If it depends on another "
            "parameter, use their ratio or their difference as the parameter."
        ) from None
    if not low < high:
        raise ValueError(f"The range of {name} is empty: {low:g} isn't below {high:g}.")
    return Domain(low, high, not isinstance(ends, tuple), isinstance(ends, range))


def _refusal(fault: str, x: float, where: str) -> ValueError:
    return ValueError(
        f"The formula is {fault} at x = {x:.6g} when {where}. "
        "Check the support and the range of each parameter."
    )


def _check_far_out(model: Definition, probes: Array) -> None:
    """A range that is too wide often shows only near its ends, as a negative value."""
    points = model.points_at(probes, far=True)
    values = np.real(model.f(points, *probes[..., None]) + 0 * points)
    for i, j in np.argwhere((values < -1e-12) & (abs(points) < 1e3))[:5]:
        # Out here a minus sign can be rounding, so work the value out again.
        numbers = [
            sympy.Rational(points[i, j]),
            *(sympy.Float(v, 50) for v in probes[:, i]),
        ]
        at = dict(zip([model.x, *model.symbols.values()], numbers, strict=True))
        if model.density.xreplace(at).evalf(50).is_negative:
            raise _refusal("negative", points[i, j], model.describe(probes[:, i]))


def _wrong_total(
    model: Definition, total: float, where: str, hedge: str = ""
) -> ValueError:
    advice = "Check its constant factor, the support and the range of each parameter."
    if model.density.has(*CORNERS) and abs(total - 1) < 0.01:
        hedge = "about "
        advice += " If they are right, a corner wasn't located: make it a parameter."
    return ValueError(
        f"The formula {'sums' if model.discrete else 'integrates'} to {hedge}"
        f"{total:.6g}, not 1, when {where}. {advice}".replace("to inf", "to ∞")
    )


def check_distribution(model: Definition, known: Mapping[str, float]) -> None:
    """Test the formula at each of the probes."""
    probes = model.probes_given(known)
    used = model.names_in(model.density, model.low, model.high)
    for name in model.symbols.keys() - set(used):
        raise ValueError(f"{name} is in neither the formula nor the support.")
    if model.oscillates:
        raise ValueError(
            "The formula oscillates without limit, so neither its integral nor the "
            "highest peak of its likelihood can be found reliably."
        )
    ends = model.support(probes)
    if model.discrete and (np.isinf(ends[0]) | (ends != np.round(ends))).any():
        raise ValueError(
            "The support must run from one whole number to another, or to inf."
        )
    terms = model.function([*sympy.Add.make_args(model.stable_log)])
    confirmed = 0
    for probe, points in zip(probes.T, model.points_at(probes), strict=True):
        points = points * (1 + 1e-12 * (not model.discrete))  # Keep off the corners.
        each, where = model.integrand.law(probe[:, None]), model.describe(probe)
        nodes = each.points[0][each.weights[0] != 0]
        inner = nodes[(nodes > each.low + 1e-6) & (nodes < each.high - 1e-6)]
        tried = np.concatenate([points, nodes if model.discrete else inner])
        values = model.f(tried, *probe) + 0 * tried
        undefined = np.isnan(values + 0.0) & np.isnan(model.log_f(tried, *probe))
        undefined[len(points) :] = False
        for fault, bad in (("negative", values < -1e-12), ("undefined", undefined)):
            if np.iscomplexobj(values) or bad.any():
                raise _refusal(fault, tried[bad.argmax()], where)
        total, heaviest = each.total[0], each.points[0, each.weights.argmax()]
        if each.sound[0] or (each.cut_short[0] and abs(total - 1) < 1e-4):
            confirmed += 1
            continue
        # At an extreme probe, a true density can be out of reach or lost in rounding.
        noise = 1e-14 * np.nan_to_num(abs(np.array(terms(heaviest, *probe)))).sum()
        if total == total and abs(np.log(total)) >= noise and noise < 1e-2:
            raise _wrong_total(model, total, where)
        if total != total and each.weights.sum() > 1.1 and noise < 1e-2:
            raise _wrong_total(model, each.weights.sum(), where, "at least ")
    if confirmed < 2:
        raise ValueError(
            "The formula's total can't be found accurately at moderate values of the "
            "parameters. Check it, or change the units or the ranges."
        )
    _check_far_out(model, model.probes_given(known, far=True))
