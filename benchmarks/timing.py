"""Time two rivals side by side."""

import math
import os
import time
from collections.abc import Callable
from typing import Any, NamedTuple

Task = Callable[[], Any]


class Job(NamedTuple):
    name: str
    peer_name: str
    ours: Task
    peer: Task


def best_times(*tasks: Task, rounds: int = 3, spell: float = 0.03) -> list[float]:
    """The least time per call. Tasks take turns, so that any load falls on all."""
    calls = [math.ceil(spell / max(time_of(task, 1), 1e-6)) for task in tasks]
    times = [
        [time_of(task, count) for task, count in zip(tasks, calls, strict=True)]
        for _ in range(rounds)
    ]
    return [min(each) for each in zip(*times, strict=True)]


def _clock() -> float:
    """Processor time, a child's included, which other programs hardly disturb."""
    spent = os.times()
    return time.process_time() + spent.children_user + spent.children_system


def time_of(task: Task, calls: int) -> float:
    start = _clock()
    for _ in range(calls):
        task()
    return (_clock() - start) / calls


def readable(seconds: float) -> str:
    unit, size = next(
        (unit, size)
        for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9))
        if seconds >= size or unit == "ns"
    )
    return f"{seconds / size:.3g} {unit}"
