"""Models, feature blocks, demos and the like are modules, found by name in a package such as "ml.models"."""

import pkgutil
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from chartsift.errors import ChartsiftError, did_you_mean


def names_in(package: str) -> list[str]:
    """Read from the folder, so that checking a study file imports no learning library."""
    modules = pkgutil.iter_modules([str(Path(__file__).parent.joinpath(*package.split(".")))])
    return sorted(module.name for module in modules if not module.name.startswith("_"))


def check_name(package: str, name: str) -> None:
    if name not in (known := names_in(package)):
        kind = package.rpartition(".")[2].removesuffix("s")
        raise ChartsiftError(f'unknown {kind} "{name}"{did_you_mean(name, known)}')


@cache
def load_module(package: str, name: str) -> ModuleType:
    check_name(package, name)
    return import_module(f"{__package__}.{package}.{name}")


def modules_in(package: str) -> list[ModuleType]:
    return [load_module(package, name) for name in names_in(package)]
