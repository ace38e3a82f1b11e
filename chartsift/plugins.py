"""Finds parts by name, and imports them only when they are used.

Commands are modules, found by their file names. Models, encoders, demos and the kinds of a study file are
listed in registries.
"""

import pkgutil
from collections.abc import Collection, Mapping
from importlib import import_module
from types import ModuleType
from typing import Any

from chartsift.errors import ChartsiftError, did_you_mean


def check_name(noun: str, name: str, known: Collection[str]) -> None:
    """Refuse a name that no known part has, and suggest the nearest. `noun` says what kind of part it is."""
    if name not in known:
        raise ChartsiftError(f'unknown {noun} "{name}"{did_you_mean(name, known)}')


def load_listed(noun: str, name: str, registry: Mapping[str, str], package: str) -> Any:
    """Import the part that a registry lists under this name, as "module:attribute" in the package."""
    check_name(noun, name, registry)
    return pkgutil.resolve_name(f"{__package__}.{package}.{registry[name]}")


def modules_in(package: str) -> list[ModuleType]:
    """Import the public modules of one of chartsift's packages, in the order of their names."""
    parent = import_module(f"{__package__}.{package}")
    names = sorted(module.name for module in pkgutil.iter_modules(parent.__path__))
    return [import_module(f"{parent.__name__}.{name}") for name in names if not name.startswith("_")]
