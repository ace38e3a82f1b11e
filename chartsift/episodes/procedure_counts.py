"""Counts a run's operations by category and window, so that a user can see what was recognised."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from pydantic import BaseModel

from chartsift.episodes.procedures import describe_operations, detail_columns
from chartsift.rules.loading import Pack
from chartsift.wording import counted, listed

if TYPE_CHECKING:
    import pandas as pd

NO_CATEGORY = "none"
_KEPT, _SHOWN, _LONGEST = 20, 5, 60  # names in the manifest, names in the summary, characters of a name


class ProcedureCounts(BaseModel):
    """What a run's manifest says of its operations."""

    # For each category, the operations by the days in their window. The day of the operation is the first.
    windows: dict[str, dict[int, int]] = {}
    unmatched: dict[str, int] = {}  # the commonest procedures that matched no category
    not_operations: int = 0

    def lines(self) -> Iterator[str]:
        """The counts as sentences for a run's summary."""
        by_length: dict[int, list[str]] = defaultdict(list)
        for category, lengths in self.windows.items():
            for days, count in lengths.items():
                by_length[days].append(
                    f"{count:,} {'of no category' if category == NO_CATEGORY else category}"
                )
        for days, categories in sorted(by_length.items()):
            yield f"Operations with a window of {counted(days, 'day')}: {', '.join(categories)}."
        if self.unmatched:
            names = listed(
                [f"{name!r} ({count:,})" for name, count in self.unmatched.items()][:_SHOWN], _SHOWN
            )
            yield f"The commonest procedures that matched no category: {names}."
        if self.not_operations:
            yield f"No operation, as with imaging or an injection: {counted(self.not_operations, 'row')}."


def count_procedures(pack: Pack, operations: "pd.DataFrame", episodes: "pd.DataFrame") -> ProcedureCounts:
    """An operation's window is the longest that any of the pack's episode rules gave it."""
    if not pack.procedures or operations.empty:
        return ProcedureCounts()
    ends = operations["operation_id"].map(episodes.groupby("operation_id")["window_end"].max())
    lengths = ((ends - operations["operation_time"].dt.normalize()).dt.days + 1).fillna(0).astype(int)
    column = "procedure" if "procedure" in operations else detail_columns(operations).get("procedure_code")
    names = operations[column].astype("string").fillna("").tolist() if column else [""] * len(operations)
    windows: dict[str, Counter[int]] = defaultdict(Counter)
    unmatched: Counter[str] = Counter()
    procedures = describe_operations(pack, operations)
    for procedure, days, name in zip(procedures, lengths.tolist(), names, strict=True):
        if procedure.is_operation:
            windows[procedure.category or NO_CATEGORY][days] += 1
            if name and not procedure.category:
                unmatched[name[:_LONGEST]] += 1
    return ProcedureCounts(
        windows={category: dict(sorted(windows[category].items())) for category in sorted(windows)},
        unmatched=dict(sorted(unmatched.items(), key=lambda item: (-item[1], item[0]))[:_KEPT]),
        not_operations=sum(not procedure.is_operation for procedure in procedures),
    )
