"""Fits the pack's weights to the reviewers' decisions, for `chartsift train RUN`."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from chartsift.errors import ChartsiftError
from chartsift.ml.corrections import FEWEST, FOLDS, Corrector, LabelledRows, RankingTrial, ranking_trial
from chartsift.surveillance.audit import weighted_labels
from chartsift.surveillance.review.casebook import Casebook
from chartsift.surveillance.review.learned_order import LearnedWeights, grounds_of, operation_signs
from chartsift.wording import counted

SPREAD = 1.0  # log-odds; the shipped pack gives a finding between 0.2 and 1.5
_CHANGES_SHOWN, _NOTABLE = 6, 0.1


@dataclass(frozen=True)
class Lesson:
    """What the decisions taught. There is no `trial` if they were too few to test."""

    learned: LearnedWeights
    trial: RankingTrial | None
    remarks: list[str]

    def lines(self) -> list[str]:
        """What the command prints."""
        learned = self.learned
        lines = [f"{counted(learned.decisions, 'decision')}, {learned.ssis:,} with an SSI.", *self.remarks]
        if self.trial is None:
            needed = f"a test needs {FEWEST} patients with an SSI and {FEWEST} without"
            return [*lines, f"Too few to learn from: {needed}. The workbench keeps the rules' order."]
        lines += [f"Cross-validation by patient, in {FOLDS} folds:", *self.trial.lines()]
        if not learned.is_better:
            return [
                *lines,
                "Not shown to rank better than the pack alone. The workbench keeps the rules' order.",
            ]
        largest = sorted(learned.corrections.items(), key=lambda pair: -abs(pair[1]))[:_CHANGES_SHOWN]
        lines.append("The largest changes to the pack's log-odds:")
        lines += [f"  {change:+.2f}  {name}" for name, change in largest if abs(change) >= _NOTABLE]
        return [*lines, "It ranks better than the pack alone, so the workbench uses it."]


def learn_order(casebook: Casebook, seed: int = 0, labels: pd.DataFrame | None = None) -> Lesson:
    """Fit and test corrections to the pack's weights. Nothing is written; `Lesson.learned.save` does that.

    `labels` are like those of `weighted_labels`, and by default are the casebook's own.
    """
    found, labels = operation_signs(casebook), weighted_labels(casebook) if labels is None else labels
    if labels.empty:
        raise ChartsiftError(
            f"{casebook.run.folder}: none of its operations has been reviewed, so there is nothing to learn "
            "from; decide some in the workbench, or import earlier labels with its --import"
        )
    labels = labels.sort_values(["patient_id", "operation_time", "operation_id"], ignore_index=True)
    weights, remark = _weights(labels)
    places = pd.Index(casebook.verdicts["operation_id"]).get_indexer(pd.Index(labels["operation_id"]))
    rows = LabelledRows(
        [found.signs[place] for place in places],
        found.start[places],
        labels["label"].to_numpy(int),
        pd.factorize(labels["patient_id"])[0],
        np.ones(len(labels)) if weights is None else weights,
    )
    learned = LearnedWeights(
        trained_on=date.today(),
        decisions=len(labels),
        ssis=int(rows.labels.sum()),
        weighted=weights is not None,
        grounds=grounds_of(casebook.run),
        is_better=False,
    )
    if not rows.are_enough():
        return Lesson(learned, None, [])
    corrector = Corrector(rows, SPREAD)
    trial = ranking_trial(rows, corrector.held_out(seed), seed)
    learned.shift, learned.corrections = corrector.corrections()
    learned.is_better = trial.is_better
    learned.cross_validation = {
        name: {"rules": trial.rules[name], "learned": trial.learned[name], "gain": list(gain)}
        for name, gain in trial.gain.items()
    }
    return Lesson(learned, trial, [remark])


def _weights(labels: pd.DataFrame) -> tuple[np.ndarray | None, str]:
    """How many operations each decision stands for, if the audit can tell, and a sentence on that."""
    limit = "so the figures hold only for charts like those that were read"
    if "sample_weight" not in labels:
        return None, f"There is no audit sample, {limit}. Draw one with chartsift audit --draw."
    if labels["sample_weight"].isna().all():
        return None, f"Some flagged labels or strata of the audit have no chart read yet, {limit}."
    # A decision that the audit does not cover, as in an open window, stands for itself alone.
    weights = labels["sample_weight"].fillna(1.0).to_numpy(float)
    return weights, f"Weighted by the audit sample, they stand for {weights.sum():,.0f} operations."
