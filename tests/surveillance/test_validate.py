import re
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import hypergeom

import chartsift
from chartsift.surveillance.accuracy import ReviewCounts, measures
from chartsift.surveillance.audit import draw_audit, open_audit


@cache
def estimated(sizes, charts, found, confirmed=70, unread=0):
    strata = pd.DataFrame({"operations": sizes, "read": charts, "found": found, "known_ssi": found})
    strata = strata.assign(skipped=0, known_clear=strata["read"] - strata["found"])
    strata["estimate"] = strata["found"] / strata["read"] * strata["operations"]
    return measures(ReviewCounts(120, confirmed, unread, confirmed, sum(sizes), 0, 0, strata))


@pytest.mark.parametrize(
    ("sizes", "charts", "missed", "unread", "ssis_unread"),
    [
        ((190, 380, 1330), (27, 27, 46), (18, 7, 5), 0, 0),
        ((190, 380, 1330), (16, 16, 28), (1, 1, 3), 0, 0),  # most samples find none
        ((190, 380, 1330), (16, 16, 28), (0, 0, 0), 0, 0),
        ((190, 380, 1330), (16, 16, 28), (0, 0, 90), 0, 0),  # all where the scores do not point
        ((190, 380, 1330), (16, 16, 28), (18, 7, 5), 60, 10),  # the best flagged cases were read first
        ((30,) * 60, (1,) * 60, (1,) * 50 + (0,) * 10, 0, 0),  # many small draws
    ],
)
def test_the_interval_holds_the_truth_in_500_samples(sizes, charts, missed, unread, ssis_unread):
    random, truth = np.random.default_rng(0), 70 / (70 + sum(missed))
    samples = random.hypergeometric(missed, np.subtract(sizes, missed), charts, (500, len(sizes)))
    if len(set(sizes)) == 1:
        samples.sort()  # equal strata give equal intervals, which are then worked out once
    found = [estimated(sizes, charts, tuple(own), 70 - ssis_unread, unread)["sensitivity"] for own in samples]
    assert np.mean([own.lower <= truth <= own.upper for own in found]) >= 0.93
    assert np.mean([own.upper - own.lower for own in found]) < 0.8


@pytest.mark.parametrize("found", [0, 3])
def test_one_stratum_has_the_exact_bound(found):
    exact = max(missed for missed in range(500) if hypergeom.cdf(found, 500, missed, 50) > 0.025)
    assert estimated((500,), (50,), (found,))["missed"].upper == pytest.approx(exact, abs=3)


def accuracy(cli):
    done = cli("validate", "run", "--out", "out", "--overwrite")
    assert done.status == 0, done.err
    return done.out, pd.read_csv("out/accuracy.csv", index_col="measure")


def test_validate_follows_the_review_from_nothing_read_to_everything(hospital, cli):
    casebook = hospital.operate(infected=8, red=10, clean=90).operate("2024-05-20", infected=1).run()
    printed, table = accuracy(cli)
    assert "Sensitivity: not known (0.0% to 100.0%)" in printed and "No audit sample" in printed
    assert table.loc["work_saved", "estimate"] == pytest.approx(100 / 108)
    assert pd.read_csv("out/missed.csv").empty
    assert "SSIs that the rules missed" not in Path("out/report.html").read_text("utf-8")

    hospital.decide([f"infected{number}" for number in range(6)], True)
    hospital.decide(["infected6"], False)
    sample = draw_audit(casebook, 13).sample()
    red = sample.loc[sample["band"] == "high", "patient_id"].tolist()
    hospital.decide(red[-1:], True)
    hospital.decide(set(sample["patient_id"]) - set(red[-2:]), False)
    printed, skipping = accuracy(cli)
    assert "passed over, for which the intervals allow any answer: 1." in printed
    assert skipping.loc["ppv", ["lower", "upper"]].tolist() == [6 / 8, 7 / 8]

    hospital.decide([red[-2], "infected7"], False)
    printed, table = accuracy(cli)
    assert table.loc["sensitivity", "estimate"] == pytest.approx(6 / 8.5)  # not 6 of the 7 that were seen
    assert table.loc["missed", "upper"] < skipping.loc["missed", "upper"]
    plans = pd.read_csv("out/more_charts.csv")
    assert plans["more_drawn"].tolist() == [30, 60, 87] and (plans["upper"] - plans["lower"]).diff().max() < 0
    assert "more charts, of which" in printed
    assert pd.read_csv("out/missed.csv")["patient_id"].tolist() == red[-1:]
    assert "70.6%" in Path("out/report.html").read_text("utf-8")

    rows = open_audit(casebook).operations
    hospital.decide(rows.loc[rows["label"].isna(), "patient_id"], False)
    printed, table = accuracy(cli)
    assert "Sensitivity: 85.7% (exact)" in printed and "Every chart has been read" in printed
    assert table.loc["sensitivity", "lower_for_others"] == pytest.approx(0.42, abs=0.02)  # Clopper-Pearson's


def test_as_of_says_which_windows_have_closed(hospital, cli):
    hospital.operate(infected=1, clean=4).operate("2024-03-10", clean=3).operate("2024-05-20", clean=2).run()

    def validated(*options):
        return cli("validate", "run", "--out", "out", "--overwrite", *options).out

    assert validated().startswith("8 operations")
    assert validated("--as-of", "2024-03-01").startswith("5 operations")
    later = validated("--as-of", "2024-07-01")
    assert later.startswith("10 operations") and "--draw N --as-of 2024-07-01" in later
    assert "Drew 9 charts" in cli("audit", "run", "--draw", 20, "--as-of", "2024-07-01").out
    assert validated().startswith("10 operations")  # the workbench too must offer all that was drawn
    refused = cli("audit", "run", "--draw", 1, "--as-of", "2024-03-01")
    assert "already covers windows up to 2024-07-01" in refused.err


def test_a_feed_that_stops_is_named_and_steady_ones_are_not(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    days = pd.date_range("2024-01-01", "2024-06-04").repeat(3)  # the last week has two days
    operations = pd.DataFrame({"operation_time": days}).rename_axis("operation_id")
    operations.assign(patient_id=operations.index).to_csv("o.csv")
    leaflet = "Signs of a wound infection include redness, and pus from the incision may be seen by anyone."

    def notes(kind, day, text):
        return pd.DataFrame(
            {"patient_id": operations.index, "note_time": days + pd.Timedelta(days=day)}
        ).assign(note_type=kind, text=text)

    clinic, taught = notes("<Clinic>", 10, "Well."), notes("Nursing", 0, leaflet)
    parts = [
        notes("Ward", 0, "Well."),
        notes("Op note", 0, "Done."),
        clinic[clinic["note_time"] < "2024-04-15"],
    ]
    pd.concat([*parts, taught[taught["note_time"] >= "2024-03-04"]]).to_csv("n.csv", index=False)
    done = cli("run", "n.csv", "--operations", "o.csv", "--out", "run", "--jobs", 1)
    assert done.status == 0, done.err
    warnings = [line.strip() for line in accuracy(cli)[0].splitlines() if line.startswith("  ")]
    assert (
        warnings[0]
        == "Notes: <Clinic> fell from about 21 a week to 0, in the weeks of 2024-04-15 to 2024-06-03."
    )
    assert len(warnings) == 2 and warnings[1].startswith("The share followed up was")
    weekly = pd.read_csv("out/weekly.csv", index_col="week")
    assert weekly.loc["2024-02-05", ["notes: Ward", "operations", "share_followed"]].tolist() == [21, 21, 1]
    assert weekly.index[weekly["new_templates"] > 0].tolist() == ["2024-03-04"]
    assert "&lt;Clinic&gt; fell" in Path("out/monitoring.html").read_text("utf-8")


def test_score_weighs_the_workbenchs_labels_or_withholds_its_figures(hospital, cli):
    def scored():
        assert cli("workbench", "run", "--export", "labels.csv", "--overwrite").status == 0
        done = cli("score", "labels.csv", "run", "--out", "scored", "--overwrite")
        assert done.status == 0, done.err
        return done.out, pd.read_csv("scored/scores.csv", index_col="class").loc["positive"]

    casebook = hospital.operate(infected=7, red=10, clean=90).run()
    hospital.decide([f"infected{number}" for number in range(6)], True)
    hospital.decide(["infected6"], False)
    sample = draw_audit(casebook, 13).sample()
    printed, positive = scored()
    assert "withheld" in printed and np.isnan(positive["recall"]) and positive["tp"] == 6

    missed = sample.loc[sample["band"] == "high", "patient_id"].tolist()[:1]
    hospital.decide(missed, True)
    hospital.decide(set(sample["patient_id"]) - set(missed), False)
    _, positive = scored()
    assert positive[["recall", "precision"]].tolist() == pytest.approx([6 / 8.5, 6 / 7])
    page = Path("scored/report.html").read_text("utf-8")
    assert "red and tender" in page and re.search(r'<mark class="found">[^<]*(infect|purulent)', page)

    bare = pd.read_csv("labels.csv")[["operation_id", "label"]]
    assert chartsift.score(bare, "run").withheld
    every_third = casebook.verdicts[["operation_id"]][::3].assign(label=0)
    assert not chartsift.score(every_third, "run").withheld
    with pytest.raises(chartsift.ChartsiftError, match="above 0"):
        chartsift.score(bare.assign(sample_weight=0), "run")


def test_the_advice_asks_only_for_reading_that_would_tell_something(hospital, cli):
    casebook = hospital.operate(infected=4, clean=6).run()
    hospital.decide(["infected0"], True)
    sample = draw_audit(casebook, 6).sample()
    printed, _ = accuracy(cli)
    assert "Reading 9 more charts, which already wait, would give the sensitivity exactly." in printed
    assert "Draw charts" not in printed

    hospital.decide(sample["patient_id"], False)
    printed, _ = accuracy(cli)
    assert "Sensitivity: 100.0% (exact)" in printed and "sensitivity exactly" not in printed
    assert "Reading 3 more flagged cases would give the positive predictive value exactly." in printed
    assert "Draw charts" not in printed and pd.read_csv("out/more_charts.csv").empty

    hospital.operate("2024-02-01", clean=2).run()
    assert "Draw charts" in accuracy(cli)[0]


def test_a_type_of_note_that_was_always_rare_raises_no_warning(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    days = pd.date_range("2024-01-01", "2024-04-28")
    operations = pd.DataFrame({"patient_id": days.day_of_year, "operation_time": days})
    operations.rename_axis("operation_id").to_csv("o.csv")
    notes = pd.DataFrame(
        {"patient_id": days.day_of_year, "note_time": days, "note_type": "Ward", "text": "Well."}
    )
    pd.concat([notes, notes.iloc[[8, 15]].assign(note_type="Message")]).to_csv("n.csv", index=False)
    assert cli("run", "n.csv", "--operations", "o.csv", "--out", "run", "--jobs", 1).status == 0
    assert "fell" not in accuracy(cli)[0]
