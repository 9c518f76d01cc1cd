import os

import pytest

from mas713.workbook import attempts, checker, record
from tools.chromium import MISSING, chromium, find_chromium

os.environ[record.FOLDER_VARIABLE] = ""  # No test reads a student's record.


def pytest_make_parametrize_id(val):
    """A test's name goes in an environment variable, whose length Windows limits."""
    is_long = isinstance(val, str | bytes) and len(val) > 1000
    return f"{val[:20]!a}...{len(val)}" if is_long else None


@pytest.fixture(autouse=True)
def restart():
    """Each test starts as a new kernel does. Call this to restart again."""

    def forget():
        record.record.cache_clear()
        attempts.Attempt.watchers.clear()
        for memory in (attempts._shown, checker._hints_asked, checker._files_used):
            memory.clear()

    forget()
    return forget


@pytest.fixture(scope="session")
def browser():
    if find_chromium() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(MISSING)
    with chromium() as running:
        yield running
