"""Print the benchmark's tables as Markdown. Name some sections to run only those."""

import argparse
import warnings
from collections.abc import Callable, Iterable

from benchmarks import accuracy, homework, own_model, page, speed, tails, working

Rows = Callable[[], Iterable[list[str]]]

SECTIONS: dict[str, tuple[str, Rows]] = {
    "speed": (
        "job | beside | our time | ratio",
        lambda: map(speed.ratio_row, speed.jobs()),
    ),
    "own-model": (
        "job | beside | our time | ratio",
        lambda: map(speed.ratio_row, own_model.jobs()),
    ),
    "single": (
        "model | method | n = 50 | censored | n = 10⁵ | censored",
        speed.single_rows,
    ),
    "derive": ("models | median | slowest", working.rows),
    "page": ("in the built site | from disk | from a server", page.rows),
    "homework": ("students | parts | set | mark", homework.rows),
    "growth": ("job and size | at that size | at ten times", speed.growth_rows),
    "digits": (
        "samples | fits | estimates | s.e., MLE | s.e., MoM | s.e., quantile"
        " | SciPy MLE (1% off) | SciPy MoM (1% off)",
        accuracy.digit_rows,
    ),
    "tails": (
        "estimator | α | bias | MSE | error of the MSE | MSE, 1,000 | MSE, 200",
        tails.rows,
    ),
    "sweep": (
        "model | method | one fit | batch | compare | bootstrap",
        speed.sweep_rows,
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(SECTIONS), default=SECTIONS)
    warnings.filterwarnings("ignore", module="scipy")  # From the peer's own fits.
    for name in parser.parse_args().only:
        header, rows = SECTIONS[name]
        print(f"\n## {name}\n\n| {header} |\n{'|-' * (header.count('|') + 1)}|")
        for row in rows():
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
