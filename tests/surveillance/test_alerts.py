import runpy
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartsift import ChartsiftError
from chartsift.surveillance.alerts import Limits
from chartsift.surveillance.alerts.counts import read_counts

ALARMS = ["c1_alarm", "c2_alarm", "c3_alarm", "cusum_alarm"]


def series(counts, step="D", start="2021-01-04"):
    return pd.DataFrame({"date": pd.date_range(start, periods=len(counts), freq=step), "count": counts})


def alerts(table, **limits):
    return read_counts(table).alerts(Limits(**limits))


def test_the_command_writes_a_row_a_period(cli, tmp_path):
    series([3, 5, 4, 6, 2, 4, 4, 11]).to_csv(tmp_path / "counts.csv", index=False)
    done = cli("alerts", tmp_path / "counts.csv", "--out", tmp_path / "out", "--alpha", 0.05, "--min-sd", 0)
    assert "EARS C1 alarms: 1, the latest on 2021-01-11" in done.out
    assert "EARS C2 alarms: the series is too short" in done.out
    last = pd.read_csv(tmp_path / "out/alerts.csv").iloc[7]
    assert last[["date", "count", "c1_alarm"]].tolist() == ["2021-01-11", 11, 1]
    assert last["c1_upper"] == pytest.approx(4 + 1.6448536 * (10 / 6) ** 0.5)
    assert "--overwrite" in cli("alerts", tmp_path / "counts.csv", "--out", tmp_path / "out").err


@pytest.mark.parametrize("alpha", [0.001, 0.05])
@pytest.mark.parametrize("name", ["campyDE", "husO104_daily", "salmNewport"])
def test_c1_and_c2_equal_r(shared_data, name, alpha):
    path = shared_data / f"ears/{name}.csv"
    ours, theirs = alerts(path, alpha=alpha, min_sd=0), pd.read_csv(path)
    for column in ("1_upper", "1_alarm", "2_upper", "2_alarm"):
        wanted = theirs[f"C{column[0]}_a{alpha}{column[1:]}"]
        np.testing.assert_allclose(ours[f"c{column}"].astype(float), wanted, rtol=1e-12)


@given(st.lists(st.integers(0, 30), min_size=12, max_size=30))
def test_c3_is_the_published_sum_of_three_terms(counts):
    def term(day):
        baseline = counts[day - 9 : day - 2]
        return max(0, (counts[day] - np.mean(baseline)) / max(np.std(baseline, ddof=1), 0.75) - 1)

    last, total = alerts(series(counts)).iloc[-1], sum(map(term, range(len(counts) - 3, len(counts))))
    assert last["c3"] == pytest.approx(total)
    assert last["c3_alarm"] == (last["c3"] > 2)
    if counts[-1] and abs(total - 2) > 1e-9:
        assert last["c3_alarm"] == (counts[-1] > last["c3_upper"])


@pytest.mark.parametrize("step", ["D", "7D"])
@pytest.mark.parametrize("alpha", [0.001, 0.05])
def test_one_case_after_zeros_does_not_alarm_but_a_cluster_does(step, alpha):
    assert not alerts(series([0] * 40 + [1, 0, 0], step), alpha=alpha)[ALARMS].any(axis=None)
    assert alerts(series([0] * 40 + [6], step), alpha=alpha)[ALARMS].iloc[-1].all()
    assert alerts(series([0] * 40 + [1], step), alpha=alpha, min_sd=0)["c1_alarm"].iloc[-1]


def test_missing_days_do_not_lower_the_baseline():
    counts = read_counts(series([20] * 60).drop(range(40, 50)))
    table = counts.alerts(Limits())
    assert table.iloc[40:50].drop(columns="date").isna().all(axis=None)
    assert not table[ALARMS].any(axis=None)
    assert table["expected"].iloc[50:].to_numpy() == pytest.approx(20)
    assert "--absent-is-zero" in counts.remarks[-1]
    assert read_counts(series([2, 2, 2]).drop(1), absent_is_zero=True).series[""].tolist() == [2, 0, 2]


@pytest.mark.parametrize(("step", "length"), [("D", 800), ("7D", 160)])
def test_later_data_changes_nothing_earlier(step, length):
    random = np.random.default_rng(1)
    counts = series(random.poisson(9, length), step)
    whole = alerts(counts)
    for cut in [5, 22, *random.integers(23, length, 4)]:
        pd.testing.assert_frame_equal(alerts(counts[:cut]), whole[:cut])
    counts.loc[length - 1, "count"] = 500
    limits = [name for name in whole if name.endswith("_upper")]
    pd.testing.assert_frame_equal(alerts(counts)[limits], whole[limits])


def test_the_cusum_expects_mondays_and_winters():
    dates = pd.date_range("2021-01-04", periods=1100)
    mean = 40 * np.where(dates.day_of_week == 0, 2, 1) * np.exp(0.7 * np.cos(dates.day_of_year / 58.13))
    counts = np.random.default_rng(2).poisson(mean)
    counts[1000] += 60
    table = alerts(series(counts))[730:]
    assert np.median(abs(table["expected"] / mean[730:] - 1)) < 0.04
    assert table["cusum_alarm"][1000] and table["cusum_alarm"].sum() <= 3
    assert (table["cusum_alarm"] == (table["count"] > table["cusum_upper"])).all()


@pytest.mark.slow
def test_at_equal_false_alerts_the_cusum_beats_c2_on_weekday_series():
    measure = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/outbreaks.py"))["measure"]
    rows = measure("weekdays, 20 a day", repeats=6).set_index(["setting", "detector"]).loc["matched"]
    assert rows["false a year"]["cusum"] == pytest.approx(rows["false a year"]["c2"], abs=0.5)
    assert rows["found, 2 SD"]["cusum"] > rows["found, 2 SD"]["c2"] + 0.3


def test_sites_are_watched_apart_whatever_the_order_of_rows():
    both = pd.concat([series([1] * 9 + [9]).assign(site="a"), series([9] * 10).assign(site="b")])
    table = alerts(both.sample(frac=1, random_state=0))
    assert table.groupby("site")["c1_alarm"].sum().to_dict() == {"a": 1, "b": 0}


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (series([1, -2]), "2021-01-05 has a count that is negative"),
        (pd.concat([series([1, 2])] * 2), "2021-01-04 has several rows"),
        (series([1] * 12, "MS"), "a month apart"),
        (pd.concat([series([1] * 5, "7D"), series([1], start="2021-02-09")]), "2021-02-09 is not a Monday"),
        (series([980, 1.2]), "2021-01-05 has a count that is not whole"),
        (series([]), "holds no counts"),
    ],
)
def test_bad_series_are_refused(table, message):
    with pytest.raises(ChartsiftError, match=message):
        read_counts(table)


@pytest.mark.parametrize("option", [("--alpha", 5), ("--alpha", "nan"), ("--min-sd", -1)])
def test_bad_limits_are_refused(cli, tmp_path, option):
    done = cli("alerts", "counts.csv", "--out", tmp_path, *option)
    assert done.status == 2 and done.err.startswith(option[0])


WEEKS = [(2020, 52), (2020, 53), (2021, 1), (2021, 3)]


@pytest.mark.parametrize(
    ("header", "spelling"),
    [
        ("date", "{0}-W{1:02}"),
        ("Week", "{0}w{1}"),
        ("period", "Week {1}, {0}"),
        ("YearWeek", "{0}{1:02}"),
        ("date", "{0}-{1:02}"),
        ("week", "{1}/{0}"),
        ("Year;Week", "{0};{1}"),
        ("wk;iso_year", "W{1:02};{0}"),
    ],
)
def test_numbered_weeks_are_dated_by_their_monday(tmp_path, header, spelling):
    rows = [f"{header};count", *(f"{spelling.format(*week)};{week[1]}" for week in WEEKS)]
    (tmp_path / "c.csv").write_text("\n".join(rows))
    counts = read_counts(tmp_path / "c.csv")
    assert counts.weekly and "ISO" in counts.remarks[0] and len(counts.series[""]) == 5
    assert counts.series[""].dropna().to_dict() == {pd.Timestamp.fromisocalendar(*w, 1): w[1] for w in WEEKS}


@pytest.mark.parametrize(
    ("column", "weeks", "first"),
    [("week", [(2014, 53), (2015, 1)], "2014-12-28"), ("MMWR week", [(2024, 1), (2024, 2)], "2023-12-31")],
)
def test_the_cdc_s_weeks_are_told_by_their_week_53_or_their_column(column, weeks, first):
    counts = read_counts(pd.DataFrame(weeks, columns=["year", column]).assign(count=1))
    assert counts.series[""].index.tolist() == pd.date_range(first, periods=2, freq="7D").tolist()
    assert "MMWR" in counts.remarks[0]


def test_dates_stay_dates_beside_week_numbers_and_under_the_name_week():
    days = series([1] * 9)
    assert not read_counts(days.assign(year=2021, week=1)).weekly
    assert read_counts(series([1] * 9, "7D").rename(columns={"date": "week"}).assign(year=2021)).remarks == []


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"week": [5, 6]}, "the weeks have no year"),
        ({"week": ["2023-W52", "2023-W53"]}, '"2023-W53" is no week'),
        ({"week": ["2023-W52", "Total"]}, '"Total" is no week'),
        ({"date": ["2024-01", "2024-02"]}, "may be a month"),
        ({"year": 2024, "month": 1, "day": [13, 14]}, "is not a date"),
    ],
)
def test_bad_weeks_are_refused(columns, message):
    with pytest.raises(ChartsiftError, match=message):
        read_counts(pd.DataFrame({**columns, "count": 1}))


def test_a_stray_date_is_left_out_but_a_rare_disease_s_lone_case_is_not():
    usual = series([20] * 30)
    counts = read_counts(pd.concat([usual, series([1], start="1900-01-01")]), absent_is_zero=True)
    pd.testing.assert_frame_equal(counts.alerts(Limits()), alerts(usual))
    assert counts.remarks == ["Rows dated far from the rest, such as 1900-01-01, which are left out: 1."]
    assert read_counts(pd.concat([usual, series([1], start="2019-05-01")]), absent_is_zero=True).remarks == []
