"""The order of review that `chartsift train RUN` learned: what it reads of a run, and its file.

The file holds corrections to the pack's weights, and no score. Scores are worked out from the run as it
stands, so they follow updates and new ids, and cover operations that came after the training.
"""

import json
from collections import defaultdict
from datetime import date
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from pydantic import BaseModel, FiniteFloat

from chartsift.errors import ChartsiftError
from chartsift.formats import check_format
from chartsift.runs.folder import Run
from chartsift.surveillance.review.casebook import Casebook
from chartsift.tables import atomic_file
from chartsift.wording import counted

LEARNED_FILE = "learned_weights.json"
FORMAT = 1
_DESCRIBING = {"flag": "label", "depth": "depth", "patos": "patos", "nhsn_category": "category"}
_EDGE = 5e-7  # a run's scores are rounded to six places
_UNWEIGHTED_REACH = 3.0  # the log-odds of the first label, in a pack that has no weights


class OperationSigns(NamedTuple):
    """For each row of a casebook's verdicts: the names of what the rules found, and their log-odds."""

    signs: list[set[str]]
    start: np.ndarray


class LearnedWeights(BaseModel):
    """The content of the file. It holds the pack's names and numbers, and nothing of any patient."""

    format: int = FORMAT
    trained_on: date
    decisions: int
    ssis: int
    weighted: bool  # whether the audit's weights were used
    grounds: dict[str, list[str]]  # what made the evidence; see `grounds_of`
    is_better: bool
    cross_validation: dict[str, dict[str, list[float] | float]] = {}
    shift: FiniteFloat = 0.0
    corrections: dict[str, FiniteFloat] = {}

    def scores(self, found: OperationSigns) -> np.ndarray:
        """Each operation's score, from 0 to 1. A sign that training never met keeps the pack's weight."""
        moves = [sum(self.corrections.get(name, 0.0) for name in sorted(own)) for own in found.signs]
        return 0.5 + np.tanh((found.start + self.shift + np.array(moves)) / 2) / 2

    def save(self, folder: Path) -> None:
        """Write the file into a run's folder, in place of any earlier one."""
        with atomic_file(folder / LEARNED_FILE) as draft:
            draft.write_text(self.model_dump_json(indent=1), "utf-8")


def grounds_of(run: Run) -> dict[str, list[str]]:
    """What a run's evidence was made with. Corrections hold only while all of this stays the same."""
    made = run.manifest
    return {
        "rules": [made.rules_hash, made.engine],
        "stages": list(made.stages.values()),
        "tables": sorted(made.tables),
    }


def operation_signs(casebook: Casebook) -> OperationSigns:
    """Each operation's verdict, category and findings, and which findings several records hold."""
    run, verdicts = casebook.run, casebook.verdicts
    if "rule_score" not in verdicts:
        raise ChartsiftError(
            f"{run.folder}: release 0.1 kept no evidence to learn from; repeat the run with --overwrite, "
            "which keeps the decisions"
        )
    rows = run.arrow_table(
        "evidence", ["operation_id", "source", "source_id", "findings"], topic=[casebook.topic]
    )
    records: dict[str, dict[str, set[tuple[str, str]]]] = defaultdict(lambda: defaultdict(set))
    for operation, source, record, findings in zip(*rows.to_pydict().values(), strict=True):
        for name in findings or ():
            records[operation][name].add((source, record))
    signs, given = [], verdicts.reindex(columns=["operation_id", "criteria", *_DESCRIBING])
    for operation, criteria, *values in given.astype("string").fillna("").itertuples(index=False):
        own = {f"{kind}: {value}" for kind, value in zip(_DESCRIBING.values(), values, strict=True) if value}
        own |= {f"criterion: {name}" for name in criteria.split("; ") if name}
        for name, seen in records[operation].items():
            own |= {f"finding: {name}", *[f"repeated: {name}"] * (len(seen) > 1)}
        signs.append(own)
    scores = verdicts["rule_score"].to_numpy(float)
    if not run.pack.episodes[casebook.topic].weights:  # such scores only number the labels
        return OperationSigns(signs, _UNWEIGHTED_REACH * (2 * scores - 1))
    scores = scores.clip(_EDGE, 1 - _EDGE)
    return OperationSigns(signs, np.log(scores / (1 - scores)))


def read_learned(folder: Path) -> LearnedWeights | None:
    """What was learned for the run in this folder, or None if it was never trained."""
    if not (path := folder / LEARNED_FILE).exists():
        return None
    try:
        content = json.loads(path.read_bytes())
        check_format(path, int(content["format"]), FORMAT)
        return LearnedWeights.model_validate(content)
    except ChartsiftError:
        raise
    except (OSError, ValueError, LookupError, TypeError):
        raise ChartsiftError(f"{path}: is damaged; make it again with: chartsift train {folder}") from None


def learned_scores(casebook: Casebook) -> tuple[pd.Series | None, list[str]]:
    """The score of each row of the verdicts, if the learned order is to be used, and a remark on why."""
    run, by_rules = casebook.run, "The list is in the rules' order"
    try:
        learned = read_learned(run.folder)
    except ChartsiftError as error:  # the rules' order serves, so this does not stop a review
        return None, [f"{by_rules}. {error}"]
    if learned is None:
        return None, []
    what = f"learned from {counted(learned.decisions, 'decision')} on {learned.trained_on}"
    if changed := [name for name, own in grounds_of(run).items() if learned.grounds.get(name) != own]:
        again = f"Train again with: chartsift train {run.folder}"
        return None, [
            f"{by_rules}: the run's {' and '.join(changed)} changed after weights were {what}. {again}"
        ]
    if not learned.is_better:
        return None, [f"{by_rules}: the weights {what} were not shown to rank better."]
    scores = pd.Series(learned.scores(operation_signs(casebook)), casebook.verdicts.index)
    return scores, [f"The model score was {what}, and ranked them better than the rules in cross-validation."]
