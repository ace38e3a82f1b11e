"""Draws the audit sample of a run's unflagged operations, and says how many operations each chart stands for.

A draw puts each unflagged operation that is new to the audit into a stratum, by its score, and shuffles each
stratum once. The sample is the first few of each. Strata and their order never change, so a later draw only
takes the next in turn, and whatever happens to the run, the chance that a chart had of being drawn is known.
"""

import heapq
import math
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from filelock import FileLock
from pydantic import BaseModel

from chartsift.errors import ChartsiftError
from chartsift.formats import check_format
from chartsift.surveillance.review.casebook import Casebook
from chartsift.surveillance.review.verdicts import FLAGGED, NO_SSI, followed_until, procedure_titles
from chartsift.tables import atomic_file
from chartsift.windows.follow_up import window_states

AUDIT_FILE = "audit.parquet"
FORMAT = 1
USUAL_CHARTS = 60
# Each band of scores: the share of the unflagged operations that lie below it, and how many times as likely
# its charts are to be drawn. A steeper design would leave the many low scores too thinly read to vouch for.
BANDS = {"high": (0.9, 4), "middle": (0.7, 2), "low": (0.0, 1)}
# Ids may shift between extracts, so an operation is known by these. `twin` numbers the rows that share them.
_IDENTITY = ["patient_id", "day", "procedure_key", "twin"]
_DESIGN = {"draw": "Int64", "band": "string", "turn": "Int64", "place": "Int64"}
STRATUM = ["draw", "band"]


class AuditDraw(BaseModel):
    """One draw: the day on which it was made, the day on which the run's data ended, its seed and size."""

    drawn_on: date
    data_until: date
    seed: int
    charts: int
    is_stated: bool = False  # whether the user gave `data_until`, which then holds from that draw on


class _Header(BaseModel):
    format: int = FORMAT
    draws: list[AuditDraw] = []


@dataclass(frozen=True)
class Audit:
    """A run's operations as they stand today, with the decisions and the audit's design.

    `operations` has a row for each, with these columns beside its ids:

    - `flag`, `flagged` and `score` are the rules' verdict, and `label` is the decision: 1, 0 or NaN.
    - `eligible` says that the window has closed and holds some record.
    - `covered` says that it is eligible, and already was at some draw. Estimates are about these operations.
      Before the first draw, every eligible operation is covered.
    - `draw` and `band` name its stratum, and `turn` is its rank there. A flagged operation has no stratum,
      nor has one that was decided before it could be drawn.
    - `place` is its position in the order of reading, if it was drawn.
    """

    operations: pd.DataFrame
    draws: list[AuditDraw]

    def sample(self) -> pd.DataFrame:
        """The operations that were drawn and are still unflagged, in the order in which to read them."""
        return self.operations.dropna(subset="place").sort_values("place")

    def strata(self) -> pd.DataFrame:
        """A row for each stratum, with what has been read of it and the SSIs that it is estimated to hold.

        `read` and `found` count the sample's charts and their SSIs. `skipped` are unread charts that come
        before one that was read. `known_ssi` and `known_clear` also count charts that a reviewer chose to
        read. Those say nothing of the unread ones, so they only bound `estimate`.
        """
        rows = self.operations.dropna(subset="band")
        drawn, label = rows["place"].notna(), rows["label"]
        read, keys = drawn & label.notna(), [rows[name] for name in STRATUM]
        reached = rows["turn"].where(read).groupby(keys).transform("max").fillna(-1)
        counts = {
            "operations": rows["band"].notna(),
            "drawn": drawn,
            "read": read,
            "found": read & (label == 1),
            "skipped": drawn & ~read & (rows["turn"] < reached),
            "known_ssi": label == 1,
            "known_clear": label == 0,
        }
        strata = pd.DataFrame(counts).groupby(keys).sum().astype(int)
        scores = rows["score"].groupby(keys)
        share = strata["found"] / strata["read"]
        estimate = (share.fillna(0) * strata["operations"]).clip(
            strata["known_ssi"], strata["operations"] - strata["known_clear"]
        )
        return strata.assign(lowest_score=scores.min(), highest_score=scores.max(), estimate=estimate)

    def weights(self) -> pd.Series:
        """For each row of `operations`, the number of operations that its decision stands for.

        It is NaN for an operation that is undecided or not covered. While flagged cases are unread, those
        that were read stand for the others with the same label, which flatters if the best were read first.
        """
        rows = self.operations[self.operations["covered"]]
        flagged = rows[rows["flagged"]].groupby("flag")["label"]
        weights = (flagged.transform("size") / flagged.transform("count")).reindex(rows.index, fill_value=1.0)
        strata = rows[STRATUM].dropna().join(self.strata(), on=STRATUM)
        of_ssi = strata["estimate"] / strata["known_ssi"]
        of_clear = (strata["operations"] - strata["estimate"]) / strata["known_clear"]
        sampled = of_ssi.where(rows["label"][strata.index] == 1, of_clear).where(strata["read"] > 0, 1.0)
        weights[sampled.index] = sampled.astype(float)
        return weights.where(rows["label"].notna()).reindex(self.operations.index)

    def enlarged(self, charts: int, seed: int, data_until: date, is_stated: bool = False) -> "Audit":
        """This audit after one more draw, which covers every eligible operation."""
        rows, number = self.operations.assign(covered=self.operations["eligible"]), len(self.draws) + 1
        is_new = rows["eligible"] & ~rows["flagged"] & rows["band"].isna() & rows["label"].isna()
        new = rows[is_new].sort_values(_IDENTITY)  # so that the order of the user's rows does not matter
        new = new.take(np.random.default_rng([seed, number]).permutation(len(new)))
        bands = _bands(new["score"], charts)
        rows.loc[new.index, "draw"], rows.loc[new.index, "band"] = number, bands
        rows.loc[new.index, "turn"] = bands.groupby(bands).cumcount()
        chosen = _next_charts(rows, charts)
        first = sum(draw.charts for draw in self.draws) + 1
        rows.loc[chosen, "place"] = np.arange(first, first + len(chosen))
        draw = AuditDraw(
            drawn_on=date.today(), data_until=data_until, seed=seed, charts=len(chosen), is_stated=is_stated
        )
        return Audit(rows, [*self.draws, draw])


def _bands(scores: pd.Series, charts: int) -> pd.Series:
    """The band of each score. Equal scores share one, and there are never more bands than charts."""
    below = (scores.fillna(0).rank() - 0.5) / len(scores)
    bands = pd.Series("low", scores.index, dtype="string")
    for name in ["middle", "high"][: max(charts - 1, 0)]:
        bands[below >= BANDS[name][0]] = name
    return bands


def _next_charts(rows: pd.DataFrame, charts: int) -> list[int]:
    """The rows to draw next. Each comes from the stratum where one more chart lowers the variance most.

    So the strata take turns, and a sample that is read only part of the way is still a fair one.
    """

    def entry(need: float, drawn: int, waiting: list[int]) -> tuple[float, float, int, list[int]]:
        return -need / math.sqrt(drawn * (drawn + 1)) if drawn else -math.inf, -need, drawn, waiting

    queue = []
    for (_, band), stratum in rows.dropna(subset="band").sort_values("turn").groupby(STRATUM):
        if waiting := stratum.index[stratum["place"].isna()].tolist()[::-1]:
            queue.append(entry(len(stratum) * BANDS[str(band)][1], len(stratum) - len(waiting), waiting))
    heapq.heapify(queue)
    chosen: list[int] = []
    while queue and len(chosen) < charts:
        _, need, drawn, waiting = heapq.heappop(queue)
        chosen.append(waiting.pop())
        if waiting:
            heapq.heappush(queue, entry(-need, drawn + 1, waiting))
    return chosen


def audit_of(operations: pd.DataFrame, design: pd.DataFrame | None, draws: list[AuditDraw]) -> Audit:
    """Join today's `operations`, whose columns `Audit` describes, to the design that earlier draws left."""
    rows = operations.sort_values(["operation_time", "operation_id"], ignore_index=True)
    rows["day"], rows["procedure_key"] = rows["operation_time"].dt.normalize(), rows["procedure"].str.lower()
    if "title" in rows:  # it may be a code, which is shown but is no part of the stored identity
        rows["procedure"] = rows.pop("title")
    rows["twin"] = rows.groupby(_IDENTITY[:-1]).cumcount()
    if design is None:
        rows = rows.assign(covered=True, **dict.fromkeys(_DESIGN))
    else:
        known = design[[*_IDENTITY, *_DESIGN]].astype(rows[_IDENTITY].dtypes)
        rows = rows.merge(known, how="left", on=_IDENTITY, indicator="covered")
        rows["covered"] = rows["covered"] == "both"
    rows = rows.astype(_DESIGN).assign(covered=rows["covered"] & rows["eligible"])
    # What is left of a random sample, once some of a stratum is flagged, is a random sample of the rest.
    rows.loc[rows["flagged"] | ~rows["covered"], list(_DESIGN)] = None
    return Audit(rows, draws)


def open_audit(casebook: Casebook, as_of: date | None = None) -> Audit:
    """The audit of a run, which has no draws and an empty sample at first.

    `as_of` is the last day of follow-up. Operations whose window ends later are in no estimate.
    """
    design, draws = _read(casebook.run.folder / AUDIT_FILE)
    return audit_of(_operations(casebook, _last_day(casebook, draws, as_of)), design, draws)


def draw_audit(
    casebook: Casebook, charts: int = USUAL_CHARTS, seed: int = 0, as_of: date | None = None
) -> Audit:
    """Add this many charts to the run's audit sample, or all that are left, and save it."""
    if charts < 1:
        raise ChartsiftError("an audit needs at least one chart")
    folder = casebook.run.folder
    path = folder / AUDIT_FILE
    with FileLock(path.with_name(f".{AUDIT_FILE}.lock")):
        earlier, draws = _read(path)
        until = _last_day(casebook, draws, as_of)
        # A draw from only the older part of a stratum would not stand for the rest of it.
        if as_of and until < (reached := max((draw.data_until for draw in draws), default=until)):
            raise ChartsiftError(f"--as-of {until}: the sample already covers windows up to {reached}")
        operations = _operations(casebook, until)
        if not operations["eligible"].any():
            raise ChartsiftError(
                f"{folder}: no operation's window has closed, so there is nothing to audit; "
                "if follow-up is complete to a later date, draw with chartsift audit --as-of DATE"
            )
        audit = audit_of(operations, earlier, draws).enlarged(charts, seed, until, as_of is not None)
        design = audit.operations.loc[audit.operations["covered"], [*_IDENTITY, *_DESIGN]]
        # An operation keeps its stratum while it is flagged or out of the run, in case it comes back.
        design = pd.concat([earlier, design]).groupby(_IDENTITY, as_index=False).first()
        header = _Header(draws=audit.draws).model_dump_json()
        table = pa.Table.from_pandas(design, preserve_index=False)
        with atomic_file(path) as draft:
            pq.write_table(table.replace_schema_metadata({"chartsift": header}), draft)
    return audit


def weighted_labels(casebook: Casebook) -> pd.DataFrame:
    """The decisions as labels, each with the `sample_weight` that `Audit.weights` describes.

    With no audit there is no such column, as nothing says what the charts that were read stand for. It is
    empty while some operations have no chart to stand for them, since it would then leave out their SSIs.
    """
    labels = casebook.labels()
    if not (casebook.run.folder / AUDIT_FILE).exists():
        return labels
    audit = open_audit(casebook)
    weights = audit.weights().set_axis(audit.operations["operation_id"])
    if not math.isclose(weights.sum(), audit.operations["covered"].sum()):
        weights[:] = np.nan
    return labels.assign(sample_weight=labels["operation_id"].map(weights).astype(float))


def _last_day(casebook: Casebook, draws: list[AuditDraw], as_of: date | None) -> date:
    """The last day of follow-up: the one given, or else the latest that the run or an earlier draw knows."""
    known = [followed_until(casebook.run), *(draw.data_until for draw in draws if draw.is_stated)]
    return max(pd.Timestamp(day).date() for day in ([as_of] if as_of else known))


def _operations(casebook: Casebook, until: date) -> pd.DataFrame:
    given, answers = casebook.verdicts, {name: case.ssi for name, case in casebook.cases().items()}
    optional = given.reindex(columns=["procedure", "rule_score"])  # a run of format 1 has no scores
    is_closed = window_states(given["window_end"], until) == "closed"
    return given[["operation_id", "patient_id", "operation_time", "flag"]].assign(
        procedure=optional["procedure"].astype("string").fillna(""),
        title=procedure_titles(given).fillna(""),
        flagged=given["status"] == FLAGGED,
        score=optional["rule_score"].astype(float),
        label=given["operation_id"].map(answers).astype(float),
        eligible=is_closed & given["status"].isin([FLAGGED, NO_SSI]),
    )


def _read(path: Path) -> tuple[pd.DataFrame | None, list[AuditDraw]]:
    if not path.exists():
        return None, []
    try:
        table = pq.read_table(path)
        header = _Header.model_validate_json(table.schema.metadata[b"chartsift"])
    except (pa.ArrowException, OSError, LookupError, TypeError, ValueError):
        raise ChartsiftError(
            f"{path}: is damaged; restore it from a backup, or delete it and draw again"
        ) from None
    check_format(path, header.format, FORMAT)
    return table.to_pandas().astype(_DESIGN), header.draws
