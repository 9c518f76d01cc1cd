"""The package stays thin, and its imports run one way."""

import ast
import inspect
import subprocess
import sys
from pathlib import Path

import pytest

import mas713

PACKAGE = Path(mas713.__file__).parent
FILES = list(PACKAGE.rglob("*.py"))
# Modules in one layer may import each other.
LAYERS = [
    "_numerics errors display inputs sample summary domain datasets",
    "family reading model",
    "families",
    "method delta information profile induced spikes validity report fit",
    "likelihood moments quantiles",
    "simulation",
    "plots",
    "explorer",
    "symbolic",
    "workbook",
]


def test_a_fit_loads_nothing_heavy():
    heavy = {"matplotlib", "ipywidgets", "sympy", "scipy.stats", "scipy.optimize"}
    code = (
        "import sys; from mas713 import Gamma, bootstrap, compare, crlb, datasets, mle;"
        "print(mle(Gamma(), [1, 2, 4]));"
        f"sys.exit(sorted({heavy} & set(sys.modules)) or None)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def imported(node):
    if isinstance(node, ast.ImportFrom):
        return [f"{node.module}.{alias.name}" for alias in node.names]
    return [alias.name for alias in node.names] if isinstance(node, ast.Import) else []


def layer_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def test_every_module_has_a_layer():
    assert set(map(layer_of, FILES)) == {"__init__", *" ".join(LAYERS).split()}


def test_a_star_import_replaces_none_of_the_reader_s_names():
    names = {"gamma": 1, "beta": 2, "fit": 3, "model": 4, "sample": 5}
    after = dict(names)
    exec("import mas713.families; from mas713 import *", after)
    assert names.items() <= after.items()
    modules = {name for name, value in after.items() if inspect.ismodule(value)}
    assert modules == {"mas713", "datasets", "plots"}
    assert {"mle", "Density", "derive", "explore"} <= after.keys()


@pytest.mark.parametrize("layer", LAYERS)
def test_no_layer_imports_a_later_one_as_it_loads(layer):
    later = " ".join(LAYERS[LAYERS.index(layer) + 1 :]).split()
    paths = [path for path in FILES if layer_of(path) in layer.split()]
    assert paths
    for path in paths:
        for node in ast.parse(path.read_text("utf-8")).body:
            for package, part, *_ in (f"{name}.".split(".") for name in imported(node)):
                assert package not in ("tools", "benchmarks", "tests"), path
                assert package != "mas713" or part not in later, path
