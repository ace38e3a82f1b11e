import re
from base64 import b64decode
from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom, binomtest

from chartsift import ChartsiftError
from chartsift.runs.folder import open_run
from chartsift.surveillance.rates.cohort import read_cohort
from chartsift.surveillance.rates.intervals import control_limits
from chartsift.surveillance.rates.tallies import ssi_rates
from chartsift.surveillance.review.casebook import Casebook
from chartsift.surveillance.review.decisions import ReviewDecision

INFECTED = "The incision is infected, with purulent drainage. Superficial surgical site infection."


def labelled(cases, size, day="2023-01-10", **columns):
    ids = [f"{day} {columns} {number}" for number in range(size)]
    labels = [1] * cases + [0] * (size - cases)
    return pd.DataFrame({"operation_id": ids, "operation_time": day, "label": labels, **columns})


def overall(table, **options):
    return ssi_rates(read_cohort(table, **options)).overall.iloc[0]


@pytest.fixture
def run(cli, tmp_path):
    """Operations 1 to 3 and 6 are flagged. The window of 6 is still open at the latest note."""
    ids, days = list("123456"), pd.to_datetime(["2024-01-10"] * 5 + ["2024-03-01"])
    operations = pd.DataFrame({"operation_id": ids, "patient_id": ids, "operation_time": days})
    operations.assign(procedure="<b>Colectomy</b>", expected_risk=0.4, data="synthetic").to_csv(
        tmp_path / "o.csv", index=False
    )
    texts = [INFECTED] * 3 + ["The wound is clean and dry."] * 2 + [INFECTED]
    notes = {"note_id": ids, "patient_id": ids, "note_time": days + pd.Timedelta(days=8), "text": texts}
    pd.DataFrame(notes).to_csv(tmp_path / "n.csv", index=False)

    def again(status=0):
        arguments = [
            "--operations",
            tmp_path / "o.csv",
            "--out",
            tmp_path / "run",
            "--jobs",
            1,
            "--overwrite",
        ]
        assert cli("run", tmp_path / "n.csv", *arguments).status == status
        return tmp_path / "run"

    return again


def test_confirmed_flagged_and_open_are_kept_apart(cli, run, tmp_path):
    store = Casebook(open_run(run()))
    store.save(ReviewDecision("1", "1", True, "deep", True, date(2024, 1, 15), "=SUM(A1)"), "ip")
    store.save(ReviewDecision("2", "2", False), "ip")
    store.save(ReviewDecision("4", "4", True), "ip")
    gone = store.draft(ReviewDecision("5", "5", True), "ip")
    with store.store.adding() as add:
        add(replace(gone, decision=ReviewDecision("5", "another patient", True)))
    done = cli("rates", run(), "--out", tmp_path / "out")
    assert "5 operations with closed windows; 1 still open" in done.out
    assert "Confirmed: 2, with 1 flagged and still unread" in done.out
    assert "the rate may be 40.0% to 60.0% (5.3% to 94.7%)" in done.out
    assert "SIR of confirmed cases: between 1.00 and 1.50" in done.out
    assert "without PATOS: between 0.00 and 1.25" in done.out  # one has no depth, and one is unread
    assert "not in this run, which are left out: 1." in done.out
    for cases in (
        pd.read_csv(tmp_path / "out/line_list.csv"),
        pd.read_excel(tmp_path / "out/line_list.xlsx", engine="openpyxl"),
    ):
        assert cases[["operation_id", "status", "window"]].to_numpy().tolist() == [
            [1, "confirmed", "closed"],
            [4, "confirmed", "closed"],
            [3, "flagged", "closed"],
            [6, "flagged", "open"],
        ]
        assert cases.loc[0, ["depth", "patos", "days_to_onset", "reviewer"]].tolist() == [
            "deep",
            True,
            5,
            "ip",
        ]
        assert cases.loc[0, "comment"].lstrip("'") == "=SUM(A1)"
    page = (tmp_path / "out/report.html").read_text("utf-8")
    assert "&lt;b&gt;Colectomy" in page and "Synthetic data" in page
    assert cli("alerts", tmp_path / "out/weekly_counts.csv", "--out", tmp_path / "a").out.startswith(
        "8 weeks"
    )


def test_without_review_nothing_is_confirmed(cli, run):
    folder = run()
    for source in (folder, folder / "episodes.parquet"):
        found = overall(source, as_of=date(2024, 12, 31))
        assert found[["operations", "confirmed", "flagged"]].tolist() == [6, 0, 4]
        assert np.isnan(found["confirmed_rate"])
    assert "holds a run" in cli("rates", folder, "--out", folder, "--overwrite").err


def test_the_sir_has_its_mid_p_interval_and_needs_one_expected_case():
    found = overall(labelled(8, 100, expected_risk=0.05))
    assert found[["sir", "sir_lower", "sir_upper"]].tolist() == pytest.approx([1.6, 0.743, 3.038], abs=5e-4)
    none = overall(labelled(0, 10, expected_risk=0.1))
    assert none["sir"] == 0 and np.isnan(none["sir_lower"])
    assert none["sir_upper"] == pytest.approx(np.log(20))
    assert np.isnan(overall(labelled(1, 9, expected_risk=0.1))["sir"])


def test_an_operation_without_a_risk_is_on_neither_side_of_the_sir():
    table = labelled(3, 12)
    found = overall(table, expected=table[["operation_id"]][2:].assign(risk=0.2))
    assert found[["confirmed", "observed", "sir"]].tolist() == pytest.approx([3, 1, 0.5])


def test_a_procedure_is_one_group_however_it_is_typed():
    table = labelled(1, 4).assign(procedure=["Hip repair", "HIP  REPAIR", "Hip repair", None])
    groups = ssi_rates(read_cohort(table)).groups
    assert groups.set_index("procedure")["operations"].to_dict() == {"(not given)": 1, "Hip repair": 3}


def test_a_blank_label_is_not_a_negative():
    table = labelled(1, 4).assign(label=["yes", "No", None, None])
    assert overall(table)["confirmed_rate"] == 0.5


def test_rates_by_month_and_group_mark_the_outlier():
    months = [labelled(4, 200, f"2023-{month:02}-10", Surgeon="a") for month in (1, 2, 3, 4, 6)]
    rates = ssi_rates(
        read_cohort(pd.concat([*months, labelled(9, 30, "2023-07-01", Surgeon="b")]), by="surgeon")
    )
    assert rates.months["confirmed_signal"].tolist() == [""] * 6 + ["high"]
    assert rates.groups["confirmed_signal"].tolist() == ["", "high"]
    row = rates.table().set_index(["month", "Surgeon"]).loc["2023-07", "b"]
    assert row[["confirmed_lower", "confirmed_upper"]].tolist() == pytest.approx(
        binomtest(9, 30).proportion_ci()
    )


@given(st.floats(0.001, 0.5), st.integers(1, 2000))
def test_control_limits_are_exact(rate, size):
    lower, upper = control_limits(rate, np.array([size]), 0.025)
    counts = np.arange(size + 1)
    assert ((counts / size > upper + 1e-12) == (binom.sf(counts - 1, size, rate) <= 0.025)).all()
    assert ((counts / size < lower - 1e-12) == (binom.cdf(counts, size, rate) <= 0.025)).all()


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (labelled(1, 3, expected_risk=4.5), {}, "not a percentage"),
        (labelled(1, 3), {"by": "procedur"}, 'did you mean "procedure"'),
        (labelled(1, 3).assign(label=None), {}, '"label" is empty'),
        (labelled(1, 3).assign(label="maybe"), {}, "neither yes nor no"),
        (labelled(1, 3), {"expected": pd.DataFrame({"operation_id": ["x"], "risk": [0.1]})}, "none of the"),
    ],
)
def test_bad_tables_are_refused(table, options, message):
    with pytest.raises(ChartsiftError, match=message):
        read_cohort(table, **options)


def test_notes_that_the_run_could_not_read_are_counted(run, tmp_path):
    with (tmp_path / "n.csv").open("a") as notes:
        notes.write(f"7,4,last week,{INFECTED.replace(',', '')}\n")
    assert "could not read, whose infections may be missed: 1." in " ".join(read_cohort(run(1)).remarks)


def test_names_in_the_funnel_plot_do_not_cover_each_other(cli, tmp_path):
    groups = [labelled(4, 100, procedure=name) for name in ("Colectomy", "Hernia repair", "Hip")]
    pd.concat(groups).to_csv(tmp_path / "o.csv", index=False)
    assert cli("rates", tmp_path / "o.csv", "--out", tmp_path / "out").status == 0
    funnel = re.findall(r'base64,([^"]+)', (tmp_path / "out" / "report.html").read_text("utf-8"))[-1]
    heights = re.findall(r'y="([\d.]+)"[^>]*>(?:Colectomy|Hernia|Hip)', b64decode(funnel).decode())
    assert len(heights) == 3 and np.diff(sorted(map(float, heights))).min() >= 8


def test_a_stray_date_is_remarked_on_and_stretches_no_calendar():
    days = [labelled(1, 5, f"2023-01-{day}") for day in range(10, 15)]
    cohort = read_cohort(pd.concat([*days, labelled(1, 1, "1900-01-01")]))
    rates = ssi_rates(cohort)
    assert "such as 1900-01-01" in " ".join(cohort.remarks)
    assert rates.months["month"].tolist() == ["1900-01", "2023-01"] and rates.overall["confirmed"][0] == 6
    assert rates.weeks["count"].tolist() == [5]


def test_one_answer_among_many_flagged_cases_gives_a_range_and_no_signal(hospital, cli):
    hospital.operate(infected=30, clean=30).operate("2024-02-10", infected=30, clean=30).run()
    pd.read_csv("o.csv").assign(risk=0.1).to_csv("risks.csv", index=False)
    hospital.decide(["infected0"], False)
    printed = cli("rates", ".", "--expected", "risks.csv", "--out", "out").out  # as the demo lays it out
    assert "the rate may be 0.0% to 49.2%" in printed and "cases: between 0.00 and 4.92" in printed
    page = Path("out/report.html").read_text("utf-8")
    assert "<b>0.00 to 4.92</b>" in page and "<b>0.00</b>" not in page
    assert pd.read_csv("out/rates_by_category.csv")[["category", "operations"]].values.tolist() == [
        ["COLO", 120]
    ]

    hospital.decide([f"infected{number}" for number in range(1, 30)], True)  # January is read first
    assert ssi_rates(read_cohort("run")).months["confirmed_signal"].tolist() == ["", ""]


@pytest.mark.parametrize(
    "spellings", [("superficial", "organ_space", "deep"), ("SIP", "Organ/Space", "Deep incisional")]
)
def test_the_deep_sir_leaves_patos_out_of_both_sides(spellings):
    table = labelled(3, 5, expected_risk=0.5).assign(depth=[*spellings, None, None], patos=[0, 1, 0, 0, 0])
    assert overall(table)[["sir", "deep_sir", "deep_sir_most"]].tolist() == pytest.approx([1.2, 0.5, 0.5])


def test_rates_by_depth_and_surgeon_account_for_every_case():
    table = labelled(3, 6).assign(depth=["deep", "?", *[None] * 4], **{"Primary Surgeon": [*"aAbbb", None]})
    rates = ssi_rates(read_cohort(table.assign(label=[1, 1, 1, 0, "Unknown", 0])))
    assert rates.depths.set_index("depth")["confirmed_rate"].to_dict() == {
        "superficial": 0,
        "deep": 0.2,
        "organ_space": 0,
        "unknown": 0.4,
    }
    assert rates.splits["surgeon"][["operations", "confirmed"]].values.tolist() == [[1, 0], [2, 2], [2, 1]]


def test_unknown_operations_and_other_rows_are_in_no_rate(hospital, cli):
    hospital.operate(infected=1, clean=3).run()
    with Path("o.csv").open("a") as operations:
        operations.write("gap,nobody,2023-12-05,Colectomy\nscan,clean1,2024-01-12,CT abdomen\n")
    assert (
        cli("run", "n.csv", "--operations", "o.csv", "--out", "run", "--overwrite", "--jobs", 1).status == 0
    )
    Casebook(open_run("run")).save(ReviewDecision("scan", "clean1", False), "ip")
    for source in ("run", "run/episodes.parquet"):
        cohort = read_cohort(source)
        rates = ssi_rates(cohort)
        assert rates.months["operations"].tolist() == [0, 4] and pd.isna(rates.weeks["count"][0])
        assert "no record in their window, which are left out of the rates: 1." in " ".join(cohort.remarks)


def test_a_month_of_two_operations_does_not_flatten_the_chart(cli, tmp_path):
    months = [labelled(4, 200, f"2023-{month:02}-10") for month in range(1, 6)]
    pd.concat([*months, labelled(1, 2, "2023-06-01")]).to_csv(tmp_path / "o.csv", index=False)
    assert cli("rates", tmp_path / "o.csv", "--out", tmp_path / "out").status == 0
    chart = re.findall(r'base64,([^"]+)', (tmp_path / "out" / "report.html").read_text("utf-8"))[0]
    chart = b64decode(chart).decode()
    assert max(map(float, re.findall(r">([\d.]+)%<", chart))) < 10 and ">1 of 2<" in chart


def test_the_months_at_the_edges_are_shown_for_what_they_are(cli, tmp_path):
    months = [labelled(4, 50, f"2023-{month:02}-10") for month in range(1, 8)]
    edges = ("1900-01-01", "2023-07-31 23:59", "2023-08-01 00:00", "2023-08-20", "2023-09-05")
    pd.concat([*months, *(labelled(0, 2, day) for day in edges)]).to_csv(tmp_path / "o.csv", index=False)
    assert cli("rates", tmp_path / "o.csv", "--as-of", "2023-09-10", "--out", tmp_path / "out").status == 0
    page = (tmp_path / "out" / "report.html").read_text("utf-8")
    chart = b64decode(re.findall(r'base64,([^"]+)', page)[0]).decode()
    assert sorted(re.findall(r">(\d{4}-\d\d)<", chart)) == ["2023-02", "2023-04", "2023-06", "2023-08"]
    table = re.sub("<[^>]+>", " ", page.partition("By month of operation")[2].partition("</table>")[0])
    table = " ".join(table.split())
    assert "1900-01 2 0" in table and "2023-07 52 4" in table and "2023-08 2 (and 2 still open) 0" in table
