import shutil
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

from chartsift.cli.app import main

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")

NEEDS = {
    "medspacy": lambda: find_spec("medspacy"),
    "sql": lambda: find_spec("sqlalchemy"),
    "spark": lambda: find_spec("pyspark"),
    "deep": lambda: find_spec("torch"),
    "browser": lambda: shutil.which("chromium"),
}


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests marked slow")


def pytest_runtest_setup(item):
    for marker in item.iter_markers():
        if marker.name in NEEDS and not NEEDS[marker.name]():
            pytest.skip(f"needs {marker.name}")
        if marker.name == "slow" and not item.config.getoption("--slow"):
            pytest.skip("needs --slow")


@pytest.fixture
def cli(capsys):
    """Run a command as the `chartsift` script does; gives its status, out and err."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        return SimpleNamespace(status=stop.value.code or 0, out=printed.out, err=printed.err)

    return run


@pytest.fixture(scope="session")
def shared_data():
    """Public data sets that may not be redistributed, kept beside the checkout."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the public data sets")
    return folder
