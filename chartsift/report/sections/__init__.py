"""Sections of the evaluation report, between the plots and the method.

Each module here has `ORDER` and `section(evaluation) -> Section | None`, which gives None where it does
not apply.
"""

from typing import Any, NamedTuple

import pandas as pd
from markupsafe import Markup

from chartsift.report.frame import environment


class Section(NamedTuple):
    html: Markup
    files: dict[str, pd.DataFrame]  # by name, to write beside the report


def fragment(template: str, files: dict[str, pd.DataFrame] | None = None, **values: Any) -> Section:
    """Fill `templates/sections/<template>`."""
    return Section(Markup(environment().get_template(f"sections/{template}").render(**values)), files or {})
