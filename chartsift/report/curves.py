"""The plots of the evaluation report."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from chartsift.ml.evaluation import Evaluation
from chartsift.ml.harness.comparison import ModelResult
from chartsift.report.figures import MUTED, embed, new_plot

MOST_POINTS = 400
# Finer at the top, where the few cases of a rare outcome lie.
CALIBRATION_QUANTILES = [0, 0.2, 0.4, 0.6, 0.7, 0.8, 0.88, 0.93, 0.96, 0.98, 1]
ROWS_PER_POINT = 15


def _curve(predictions: pd.DataFrame) -> pd.DataFrame:
    """Compute the measures at each threshold, from flagging nothing to flagging everything."""
    steps = predictions.groupby("probability")["label"].agg(["sum", "size"]).iloc[::-1].cumsum()
    found, flagged = steps["sum"].to_numpy(), steps["size"].to_numpy()
    curve = pd.DataFrame(
        {
            "sensitivity": np.append(0, found / found[-1]),
            "false_alarms": np.append(0, (flagged - found) / (flagged - found)[-1]),
            "ppv": np.append(found[0] / flagged[0], found / flagged),
            "share": np.append(0, flagged / flagged[-1]),
        }
    )
    travelled = ((curve["sensitivity"] + curve["share"]) * MOST_POINTS / 2).astype(int)
    return curve[~travelled.duplicated()]


def _calibration(predictions: pd.DataFrame) -> pd.DataFrame:
    """Compute the mean probability and the observed rate in bins of the ranked predictions."""
    blocks = max(2, len(predictions) // ROWS_PER_POINT)
    edges = np.unique((np.array(CALIBRATION_QUANTILES) * blocks).round() / blocks)
    bins = pd.cut(predictions["probability"].rank(pct=True), edges)
    return predictions.groupby(bins, observed=True)[["probability", "label"]].mean()


def _finish(axes: Axes, caption: str, corner: str) -> tuple[Markup, str]:
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.legend(loc=corner, fontsize=8, frameon=False)  # type: ignore[call-overload]
    return embed(axes, caption), caption


def plots(evaluation: Evaluation, results: list[ModelResult]) -> Iterator[tuple[Markup, str]]:
    """Yield the workload, precision-recall, ROC and calibration plots with captions. Give the best first."""
    unit, outcome = evaluation.dataset.unit, evaluation.dataset.outcome
    curves = {evaluation.title(result): _curve(result.predictions) for result in results}
    best = evaluation.headline

    def lines(x: str, y: str, x_label: str, y_label: str, chance: tuple[float, float]) -> Axes:
        axes = new_plot(x_label, y_label)
        for rank, (title, curve) in enumerate(curves.items()):
            axes.plot(curve[x], curve[y], label=title, linewidth=1.2 if rank else 2, zorder=2 if rank else 3)
        axes.plot((0, 1), chance, ":", color=MUTED)
        return axes

    axes = lines("share", "sensitivity", f"{unit.capitalize()}s reviewed", "Cases found", (0, 1))
    axes.plot(
        best["review_share"],
        best["review_sensitivity"],
        "o",
        color="black",
        zorder=4,
        label="Chosen threshold",
    )
    yield _finish(
        axes,
        f"Workload: the share of {outcome} found by reviewing the highest-ranked {unit}s.",
        "lower right",
    )

    prevalence = best["positives"] / best["episodes"]
    axes = lines("sensitivity", "ppv", "Sensitivity (recall)", "PPV (precision)", (prevalence, prevalence))
    yield _finish(axes, "Precision and recall. The dotted line is chance.", "best")

    axes = lines("false_alarms", "sensitivity", "1 − specificity", "Sensitivity", (0, 1))
    yield _finish(axes, "ROC curves.", "lower right")

    axes = new_plot("Predicted probability", "Observed rate")
    for result in results:
        points = _calibration(result.predictions)
        axes.plot(
            points["probability"],
            points["label"],
            "o-",
            markersize=3,
            linewidth=1,
            label=evaluation.title(result),
        )
    axes.axline((0, 0), slope=1, linestyle=":", color=MUTED)
    yield _finish(
        axes, "Calibration: on the dotted line, probabilities can be taken at face value.", "upper left"
    )
