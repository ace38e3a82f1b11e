"""Finds parts by name, and imports them only when they are used.

Commands are modules, found by their file names. Models, encoders, demos and the kinds of a study file are
listed in registries.
"""

import pkgutil
from collections.abc import Collection, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from chartsift.errors import ChartsiftError, did_you_mean


def names_in(package: str) -> list[str]:
    """Read from the folder, so that checking a study file imports no learning library."""
    modules = pkgutil.iter_modules([str(Path(__file__).parent.joinpath(*package.split(".")))])
    return sorted(module.name for module in modules if not module.name.startswith("_"))


def check_name(package: str, name: str, known: Collection[str]) -> None:
    """Refuse a name that is not among the known parts of this package, and suggest the nearest."""
    if name not in known:
        kind = package.rpartition(".")[2].removesuffix("s")
        raise ChartsiftError(f'unknown {kind} "{name}"{did_you_mean(name, known)}')


@cache
def load_module(package: str, name: str) -> ModuleType:
    check_name(package, name, names_in(package))
    return import_module(f"{__package__}.{package}.{name}")


def load_listed(package: str, name: str, registry: Mapping[str, str]) -> Any:
    """Import the part that a registry lists under this name, as "module:attribute" in the package."""
    check_name(package, name, registry)
    return pkgutil.resolve_name(f"{__package__}.{package}.{registry[name]}")


def modules_in(package: str) -> list[ModuleType]:
    return [load_module(package, name) for name in names_in(package)]
