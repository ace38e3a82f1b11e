"""A run's operations as the rules left them, before any review."""

from datetime import date

import numpy as np
import pandas as pd

from chartsift.episodes.procedures import as_codes, describe_operations, detail_columns
from chartsift.errors import ChartsiftError
from chartsift.runs.folder import Run

NO_OPERATION = "no operation"
CONFIRMED, FLAGGED, NO_SSI, UNLABELLED = "confirmed", "flagged", "no SSI", "unlabelled"
REOPENED = "reopened"
DETAILS = ["depth", "patos", "onset"]
REVIEW = ["reviewer", "reviewed_at", "comment"]
REPORTED = ["specific_site", "organism", "detected", "criteria", "quoted_evidence", "moved_from"]
_FINDINGS = ["rule_score", "nhsn_category", "criteria", "organisms", "specific_site", "last_record"]


def episode_topic(run: Run) -> str:
    return "ssi" if "ssi" in run.pack.episodes else next(iter(run.pack.episodes))


def with_verdicts(run: Run) -> pd.DataFrame:
    """The operations with `flag`, its details and evidence, and `status`."""
    if run.operations is None:
        raise ChartsiftError(f"{run.folder}: the run has no operations; repeat it with --operations TABLE")
    topic = episode_topic(run)
    # A site's own table may have a `score` or a `category` that means something else.
    names = {"label": "flag", "score": "rule_score", "category": "nhsn_category"}
    episodes = run.table("episodes", topic=[topic]).rename(columns=names)
    episodes = episodes.filter(["operation_id", "flag", *DETAILS, "evidence", "window_end", *_FINDINGS])
    ours = [*episodes.columns[1:], *REVIEW, "status", REOPENED, *REPORTED]
    given = run.operations.drop(columns=ours, errors="ignore")
    operations = given.merge(episodes, on="operation_id")
    rule, flags = run.pack.episodes[topic], operations["flag"]
    quiet = [
        (flags == label).to_numpy(bool, na_value=False) for label in (rule.default, rule.no_record or "")
    ]
    operations["status"] = np.select(quiet, [NO_SSI, UNLABELLED], FLAGGED)
    if run.manifest.procedures.not_operations:  # such as a scan or an injection, which is in no rate
        others = [not own.is_operation for own in describe_operations(run.pack, run.operations)]
        is_other = operations["operation_id"].isin(run.operations["operation_id"][others])
        operations.loc[is_other, "status"] = NO_OPERATION
    return operations


def procedure_titles(operations: pd.DataFrame) -> pd.Series:
    """What to show as each operation's procedure: its name, or its code where it has no name."""
    code = detail_columns(operations).get("procedure_code", "procedure_code")
    given = operations.reindex(columns=["procedure", code]).astype("string")
    return given["procedure"].fillna(as_codes(given[code]))


def followed_until(run: Run) -> date:
    """The end of the run's data: its latest note, or else its latest event."""
    return run.manifest.latest_note_time or run.manifest.latest_event_time or date.min
