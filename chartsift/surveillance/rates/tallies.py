"""SSI rates. Confirmed and flagged cases are counted apart, over operations whose window has closed."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from chartsift.surveillance.rates.cohort import RateCohort
from chartsift.surveillance.rates.intervals import control_limits, exact_interval, mid_p_interval
from chartsift.surveillance.review.verdicts import CONFIRMED, FLAGGED, NO_OPERATION, UNLABELLED
from chartsift.windows.follow_up import stray_dates

ALARM, WARNING = 0.00135, 0.025  # the tails beyond three SDs and beyond two, were counts normal
NOT_GIVEN = "(not given)"


@dataclass(frozen=True)
class Rates:
    """A table for each way of splitting the operations. `by` is the column that makes the groups."""

    by: str
    overall: pd.DataFrame
    months: pd.DataFrame
    groups: pd.DataFrame
    both: pd.DataFrame
    weeks: pd.DataFrame  # date and count, as `chartsift alerts` reads them

    def table(self) -> pd.DataFrame:
        """The four in one, with "(all)" for a key that a row does not split by."""
        table = pd.concat([self.overall, self.months, self.groups, self.both], ignore_index=True)
        keys = ["month", self.by]
        return table[[*keys, *table.columns.drop(keys)]].fillna(dict.fromkeys(keys, "(all)"))


def ssi_rates(cohort: RateCohort) -> Rates:
    operations = cohort.operations
    status, risk, is_open = operations["status"], operations["expected_risk"], operations["window"] == "open"
    counted = ~is_open & ~status.isin([UNLABELLED, NO_OPERATION])
    tallies = pd.DataFrame(
        {
            "operations": counted,
            **{kind: counted & (status == kind) for kind in (CONFIRMED, FLAGGED)},
            "open_operations": is_open,
            **{f"open_{kind}": is_open & (status == kind) for kind in (CONFIRMED, FLAGGED)},
            # An operation with no expected risk is left out of both sides of the SIR.
            "observed": counted & (status == cohort.kinds[0]) & risk.notna(),
            "expected": risk.where(counted).fillna(0),
        }
    )
    month, group = (
        operations["operation_time"].dt.to_period("M").rename("month"),
        operations[cohort.by].fillna(NOT_GIVEN),
    )
    steady = ~stray_dates(operations["operation_time"])
    calendar = pd.period_range(month[steady].min(), month[steady].max(), name="month")
    overall = tallies.groupby(np.zeros(len(tallies))).sum().reset_index(drop=True)
    months = tallies.groupby(month).sum()
    months = months.reindex(months.index.union(calendar), fill_value=0).reset_index()
    groups, both = (tallies.groupby(keys).sum().reset_index() for keys in ([group], [month, group]))
    months, both = (table.astype({"month": str}) for table in (months, both))
    for table in (months, groups):
        _add_limits(table, cohort)
    overall, months, groups, both = (_with_rates(table, cohort) for table in (overall, months, groups, both))
    return Rates(cohort.by, overall, months, groups, both, _weekly_cases(operations[steady], cohort.kinds[0]))


def _weekly_cases(operations: pd.DataFrame, kind: str) -> pd.DataFrame:
    """Cases by the Monday of the operation's week. Open windows count, to warn early."""
    days = operations["operation_time"].dt.normalize()
    weeks = (operations["status"] == kind).groupby(days - pd.to_timedelta(days.dt.day_of_week, "D")).sum()
    return weeks.asfreq("7D").astype("Int64").rename_axis("date").reset_index(name="count")


def _add_limits(table: pd.DataFrame, cohort: RateCohort) -> None:
    """Mark the rows that lie beyond the control limits around the rate of all rows together."""
    sizes = table["operations"].to_numpy()
    for kind in cohort.kinds:
        lower, upper = control_limits(table[kind].sum() / max(sizes.sum(), 1), sizes, ALARM)
        rate = table[kind] / table["operations"]
        table[f"{kind}_signal"] = np.select([rate > upper + 1e-12, rate < lower - 1e-12], ["high", "low"], "")


def _with_rates(table: pd.DataFrame, cohort: RateCohort) -> pd.DataFrame:
    for kind in (CONFIRMED, FLAGGED):
        # Where nothing is reviewed, no confirmed case is not a rate of zero.
        cases = table[kind].to_numpy() if kind in cohort.kinds else np.full(len(table), np.nan)
        table[f"{kind}_rate"] = cases / table["operations"]
        table[f"{kind}_lower"], table[f"{kind}_upper"] = exact_interval(cases, table["operations"].to_numpy())
    if cohort.operations["expected_risk"].isna().all():
        return table.drop(columns=["observed", "expected"])
    # As in NHSN, the SIR is withheld when fewer than one infection is expected.
    observed, expected = (
        table["observed"].to_numpy(),
        table["expected"].where(table["expected"].round(9) >= 1),
    )
    lower, upper = mid_p_interval(observed)
    table["sir"], table["sir_lower"], table["sir_upper"] = (
        observed / expected,
        lower / expected,
        upper / expected,
    )
    return table.assign(sir_of=cohort.kinds[0])
