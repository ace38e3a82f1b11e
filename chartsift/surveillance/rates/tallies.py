"""SSI rates, over operations whose window has closed. Confirmed and flagged cases are counted apart.

While a flagged case is unread, a figure is a range: from the confirmed cases alone to the `most` that there
can be, with every flagged one.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from chartsift.surveillance.rates.cohort import RateCohort
from chartsift.surveillance.rates.intervals import control_limits, exact_interval, mid_p_interval
from chartsift.surveillance.review.verdicts import CONFIRMED, FLAGGED, NO_OPERATION, UNLABELLED
from chartsift.tables.spelling import spelt_alike
from chartsift.windows.follow_up import mondays, stray_dates

ALARM, WARNING = 0.00135, 0.025  # the tails beyond three SDs and beyond two, were counts normal
NOT_GIVEN = "(not given)"
MOST = "most"
SIRS = ("", "deep_")  # what the names of each SIR's columns begin with
# How tables spell each depth, the deepest first, with NHSN's codes for primary and secondary incisions.
_DEPTHS = {"organ_space": r"organ|^o\W?s$", "deep": "deep|^di[ps]$", "superficial": "superf|^si[ps]$"}
_UNKNOWN = "unknown"


@dataclass(frozen=True)
class Rates:
    """A table for each way of splitting the operations. `by` is the column that makes the groups."""

    by: str
    overall: pd.DataFrame
    months: pd.DataFrame
    groups: pd.DataFrame
    both: pd.DataFrame
    weeks: pd.DataFrame  # date and count, as `chartsift alerts` reads them
    depths: pd.DataFrame  # the cases of each depth, out of all operations
    splits: dict[str, pd.DataFrame]  # by `category` and by `surgeon`, where the operations have them

    def table(self) -> pd.DataFrame:
        """The first four in one, with "(all)" for a key that a row does not split by."""
        table = pd.concat([self.overall, self.months, self.groups, self.both], ignore_index=True)
        keys = ["month", self.by]
        return table[[*keys, *table.columns.drop(keys)]].fillna(dict.fromkeys(keys, "(all)"))


def ssi_rates(cohort: RateCohort) -> Rates:
    operations, depth = cohort.operations, _depths(cohort.operations["depth"])
    tallies = _tallies(cohort, depth)
    is_operation = operations["status"] != NO_OPERATION

    def split(*keys: pd.Series) -> pd.DataFrame:
        return tallies[is_operation].groupby([key[is_operation] for key in keys]).sum()

    def compared(table: pd.DataFrame) -> pd.DataFrame:
        return _with_rates(_with_signals(table, cohort), cohort)

    month = operations["operation_time"].dt.to_period("M").rename("month")
    group = operations[cohort.by].fillna(NOT_GIVEN)
    steady = ~stray_dates(operations["operation_time"])
    calendar = pd.period_range(month[steady].min(), month[steady].max(), name="month")
    months = split(month)
    months = months.reindex(months.index.union(calendar), fill_value=0)
    splits = {
        name: spelt_alike(operations[column].astype("string")).fillna(NOT_GIVEN).rename(name)
        for name, column in cohort.splits().items()
    }
    depths = split(depth)[[CONFIRMED, FLAGGED]].reindex([*reversed(_DEPTHS), _UNKNOWN], fill_value=0)
    depths.insert(0, "operations", tallies["operations"].sum())
    return Rates(
        by=cohort.by,
        overall=_with_rates(tallies.groupby(np.zeros(len(tallies))).sum().reset_index(drop=True), cohort),
        months=compared(months.reset_index().astype({"month": str})),
        groups=compared(split(group).reset_index()),
        both=_with_rates(split(month, group).reset_index().astype({"month": str}), cohort),
        weeks=_weekly_cases(operations[steady], cohort.kinds[0]),
        depths=_with_rates(depths.reset_index(), cohort),
        splits={name: compared(split(key).reset_index()) for name, key in splits.items()},
    )


def _depths(given: pd.Series) -> pd.Series:
    words = given.fillna("").str.strip().str.lower()
    tests = [words.str.contains(pattern).to_numpy(bool) for pattern in _DEPTHS.values()]
    return pd.Series(np.select(tests, list(_DEPTHS), _UNKNOWN), given.index, name="depth")


def _tallies(cohort: RateCohort, depth: pd.Series) -> pd.DataFrame:
    """What each operation adds to each count."""
    operations = cohort.operations
    status, risk = operations["status"], operations["expected_risk"]
    is_open = (operations["window"] == "open") & (status != NO_OPERATION)
    counted = ~is_open & ~status.isin([UNLABELLED, NO_OPERATION])
    tallies = {
        "operations": counted,
        **{kind: counted & (status == kind) for kind in (CONFIRMED, FLAGGED)},
        "open_operations": is_open,
        **{f"open_{kind}": is_open & (status == kind) for kind in (CONFIRMED, FLAGGED)},
    }
    if risk.isna().all():
        return pd.DataFrame(tallies)
    is_case = status == cohort.kinds[0]
    is_unread = (status == FLAGGED) & ~is_case  # its reviewer may yet find any depth
    # An operation with no expected risk is left out of both sides. So, for CMS, is one with PATOS.
    rated = counted & risk.notna()
    no_patos = rated & ~(is_case & operations["patos"].fillna(False).astype(bool))
    is_deep, may_be_deep = depth.isin(["deep", "organ_space"]), depth != "superficial"
    for sir, among, surely, possibly in (("", rated, True, True), ("deep_", no_patos, is_deep, may_be_deep)):
        tallies[f"{sir}observed"] = among & is_case & surely
        tallies[f"{sir}observed_{MOST}"] = among & ((is_case & possibly) | is_unread)
        tallies[f"{sir}expected"] = risk.where(among, 0)
    return pd.DataFrame(tallies)


def _weekly_cases(operations: pd.DataFrame, kind: str) -> pd.DataFrame:
    """Cases by the Monday of the operation's week. Open windows count, to warn early."""
    status = operations["status"]
    cases = (status == kind).where(~status.isin([UNLABELLED, NO_OPERATION])).astype(float)
    weeks = cases.groupby(mondays(operations["operation_time"])).sum(min_count=1)
    return weeks.asfreq("7D").astype("Int64").rename_axis("date").reset_index(name="count")


def most_cases(table: pd.DataFrame, kind: str) -> pd.Series:
    """The cases of this kind that each row can come to."""
    return table[kind] + table[FLAGGED] * (kind == CONFIRMED)


def limits_of(
    table: pd.DataFrame, kind: str, sizes: np.ndarray, tail: float
) -> tuple[np.ndarray, np.ndarray]:
    """Control limits around the rate of all the table's rows together, wherever in its range that ends up."""
    operations = max(table["operations"].sum(), 1)
    least, most = table[kind].sum() / operations, most_cases(table, kind).sum() / operations
    return control_limits(least, sizes, tail)[0], control_limits(most, sizes, tail)[1]


def _with_signals(table: pd.DataFrame, cohort: RateCohort) -> pd.DataFrame:
    """Mark the rows that lie beyond the control limits, however their unread cases are decided."""
    sizes = table["operations"]
    for kind in cohort.kinds:
        lower, upper = limits_of(table, kind, sizes.to_numpy(), ALARM)
        beyond = [table[kind] / sizes > upper + 1e-12, most_cases(table, kind) / sizes < lower - 1e-12]
        table[f"{kind}_signal"] = np.select(beyond, ["high", "low"], "")
    return table


def _with_rates(table: pd.DataFrame, cohort: RateCohort) -> pd.DataFrame:
    sizes = table["operations"]
    for kind in (CONFIRMED, FLAGGED):
        # Where nothing is reviewed, no confirmed case is not a rate of zero.
        cases = table[kind].to_numpy() if kind in cohort.kinds else np.full(len(table), np.nan)
        table[f"{kind}_rate"] = cases / sizes
        table[f"{kind}_lower"], table[f"{kind}_upper"] = exact_interval(cases, sizes.to_numpy())
    most = most_cases(table, CONFIRMED)
    table[f"{MOST}_rate"] = most / sizes
    table[f"{MOST}_upper"] = exact_interval(most.to_numpy(), sizes.to_numpy())[1]
    if "expected" not in table:
        return table
    for sir in SIRS:
        # As in NHSN, the SIR is withheld when fewer than one infection is expected.
        expected = table[f"{sir}expected"].where(table[f"{sir}expected"].round(9) >= 1)
        least, most = table[f"{sir}observed"], table[f"{sir}observed_{MOST}"]
        table[f"{sir}sir"], table[f"{sir}sir_{MOST}"] = least / expected, most / expected
        table[f"{sir}sir_lower"] = mid_p_interval(least.to_numpy())[0] / expected
        table[f"{sir}sir_upper"] = mid_p_interval(most.to_numpy())[1] / expected
    return table.assign(sir_of=cohort.kinds[0])
