"""The sections of the evaluation report that stand between the plots and the method.

A section is a function of the evaluation, which returns None where it does not apply. The `SECTIONS` of
`results` and then of `features` give their order.
"""

from typing import Any, NamedTuple

import pandas as pd
from markupsafe import Markup

from chartsift.report.frame import environment


class ReportSection(NamedTuple):
    """A part of the report's page, and the tables that go with it."""

    html: Markup
    files: dict[str, pd.DataFrame]  # by name, to write beside the report


def fragment(template: str, files: dict[str, pd.DataFrame] | None = None, **values: Any) -> ReportSection:
    """Make a section by filling `templates/sections/<template>` with these values."""
    return ReportSection(
        Markup(environment().get_template(f"sections/{template}").render(**values)), files or {}
    )
