"""The frame that all reports share: self-contained HTML pages in which every value is escaped."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from chartsift import __version__
from chartsift.wording import counted

if TYPE_CHECKING:
    import pandas as pd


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


def write_report(
    folder: Path, template: str, tables: "dict[str, pd.DataFrame]", *, synthetic: bool, **values: Any
) -> None:
    """Render `report.html`, and write tables beside it by file name, with dates as 2024-03-09."""
    # These load pandas, which `chartsift explain` should not wait for.
    from chartsift.tables import write_table
    from chartsift.tables.origin import marked_synthetic

    for name, table in tables.items():
        dated = table.astype(dict.fromkeys(table.select_dtypes("datetime").columns, "date32[pyarrow]"))
        write_table(marked_synthetic(dated, synthetic), folder / name)
    (folder / "report.html").write_text(render(template, synthetic=synthetic, **values), "utf-8")
