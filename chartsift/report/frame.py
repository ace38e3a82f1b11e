"""The one report frame: self-contained HTML pages in which every value is escaped."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from chartsift import __version__
from chartsift.wording import counted


def _missing(value: Any) -> bool:
    return value is None or str(value) in ("nan", "NaT", "<NA>")


@cache
def environment() -> Environment:
    templates = Environment(
        loader=PackageLoader("chartsift.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals["version"] = __version__
    templates.filters["counted"] = counted
    templates.filters["number"] = lambda value, digits=2: "–" if _missing(value) else f"{value:,.{digits}f}"
    templates.filters["percent"] = lambda value, digits=0: "–" if _missing(value) else f"{value:.{digits}%}"
    return templates


def render(template: str, *, title: str, synthetic: bool = False, **values: Any) -> str:
    """Fill a template that extends `frame.html`. `synthetic` adds the banner that says so."""
    return environment().get_template(template).render(title=title, synthetic=synthetic, **values)
