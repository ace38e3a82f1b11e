"""The demos of `chartsift demo`. Each writes synthetic inputs, and most write a study file for them."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from chartsift.errors import ChartsiftError, did_you_mean

if TYPE_CHECKING:
    from chartsift.synthetic.demo import Demo

# These are names and not imports, so that `--help` can list the demos without loading them.
DEMOS = {
    "biomarker": "early_warning:BIOMARKER",
    "bloodstream": "early_warning:BLOODSTREAM",
    "fungal": "texts:FUNGAL",
    "hai": "texts:HAI",
    "sepsis": "early_warning:SEPSIS",
    "ssi": "ssi:DEMO",
    "syndromic": "texts:SYNDROMIC",
}


def find_demo(name: str) -> "Demo":
    """Import and return the demo of this name."""
    if name not in DEMOS:
        raise ChartsiftError(f'unknown demo "{name}"{did_you_mean(name, DEMOS)}')
    return resolve_name(f"{__name__}.{DEMOS[name]}")
