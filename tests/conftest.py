"""What every test gets: a library of its own, English, and repeatable Hypothesis runs."""

import gc
from fnmatch import fnmatch

import pytest
from hypothesis import HealthCheck, is_hypothesis_test, settings

from tracker.core.base.language import set_language

pytest_plugins = [f"tests.support.{name}" for name in ("arena", "command_line", "quick_screens", "tables")]

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
# For a longer hunt: pytest --hypothesis-profile=thorough
settings.register_profile("thorough", settings.get_profile("quick"), derandomize=False, max_examples=2000)
settings.load_profile("quick")


# Beside the screens and Hypothesis, these take long: they start processes or play many fights.
SLOW = (
    "*/ui/*",
    "tests/bench/*",
    "tests/features/forecast/*",
    "*ssh.py",
    "*_durability.py",
    "*/test_sharing.py",
    "*/test_sampling.py",
    "*/test_more_is_better.py",
    "tests/test_german.py",
    "tests/test_manual.py",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        path = item.nodeid.partition("::")[0]
        if is_hypothesis_test(item.function) or any(fnmatch(path, pattern) for pattern in SLOW):
            item.add_marker("slow")


def pytest_collection_finish():
    """As in the app, the collector leaves the imported modules alone and runs seldom."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """The library's folder. Processes that a test starts inherit it, and the language too."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("OVERROLL_HOME", str(folder))
    monkeypatch.delenv("OVERROLL_CAMPAIGN", raising=False)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # or each would compile all modules again
    monkeypatch.setenv("LANGUAGE", "en")
    set_language("en")
    return folder


@pytest.fixture(autouse=True)
def _deprecations_fail_in_other_processes_too(monkeypatch, pytestconfig):
    monkeypatch.setenv("PYTHONWARNINGS", ",".join(pytestconfig.getini("filterwarnings")))


@pytest.fixture(autouse=True)
def _builder_forecasts_wait(monkeypatch):
    """Only the forecast's own tests spend the cores on it."""
    monkeypatch.setattr("tracker.features.forecast.ui.forecast_line.PAUSE", 3600)
