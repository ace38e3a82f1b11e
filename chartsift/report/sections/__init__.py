"""Sections of the evaluation report, between the plots and the method.

Each module here has `ORDER` and `section(evaluation) -> Markup | None`, which gives None where it does
not apply. It may also have `tables(evaluation) -> {file name: DataFrame}`, to write beside the report.
"""

from typing import Any

from markupsafe import Markup

from chartsift.report.frame import environment


def fragment(template: str, **values: Any) -> Markup:
    """Fill `templates/sections/<template>`."""
    return Markup(environment().get_template(f"sections/{template}").render(**values))
