"""The sections of the evaluation report that stand between the plots and the method.

A section is a function of the evaluation, which returns None where it does not apply. The `SECTIONS` of
`results` and then of `features` give their order.
"""

from typing import Any

import pandas as pd
from markupsafe import Markup

from chartsift.ml.evaluation import Evaluation
from chartsift.report.frame import environment


class ReportSection:
    """A template in `templates/sections`, the values to fill it with, and tables to write by file name."""

    def __init__(self, template: str, files: dict[str, pd.DataFrame] | None = None, **values: Any) -> None:
        self.template, self.files, self.values = template, files or {}, values

    def html(self, evaluation: Evaluation) -> Markup:
        """Fill the template, which may also use `evaluation` and `dataset`."""
        template = environment().get_template(f"sections/{self.template}")
        return Markup(template.render(evaluation=evaluation, dataset=evaluation.dataset, **self.values))
