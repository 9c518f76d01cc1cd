import os
import shutil
import subprocess
import venv

import pytest

from tools.notebooks import ROOT


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A copy of the project with nothing built or installed in it."""
    copy = tmp_path_factory.mktemp("checkout") / "project"
    unwanted = (".*", "_build", "build", "*.egg-info", "__pycache__", "my-work")
    return shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(*unwanted))


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """The `bin` folder of an empty environment outside the checkout."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, with_pip=True)
    return folder / "bin"


@pytest.fixture(scope="module")
def run(programs):
    # Only what is imported gets compiled, which is far less than pip would compile.
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}

    def run_program(name, *arguments, cwd):
        command = [programs / name, *arguments]
        done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run_program
