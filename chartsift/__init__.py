"""Find surgical site infections and other infections in clinical notes and EHR tables."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Imported on first use, so that `import chartsift` and `--help` load neither spaCy nor pandas.
_PUBLIC = {
    "ChartsiftError": "chartsift.errors",
    "explain": "chartsift.report.explanation",
    "load": "chartsift.nlp.pipeline",
    "load_pack": "chartsift.rules.loading",
    "qualify": "chartsift.nlp.engine",
    "run": "chartsift.nlp.corpus",
}
__all__ = list(_PUBLIC)


def __getattr__(name: str) -> Any:
    if name not in _PUBLIC:
        raise AttributeError(f"module 'chartsift' has no attribute {name!r}")
    return getattr(import_module(_PUBLIC[name]), name)


def __dir__() -> list[str]:
    return __all__
