"""Small charts and notes, each of a kind that is easily misjudged."""

import json
from pathlib import Path

import pandas as pd
import pytest

import chartsift
from chartsift.runs.folder import open_run
from chartsift.surveillance.rates.cohort import read_cohort
from chartsift.surveillance.rates.tallies import ssi_rates

HERE = Path(__file__).parent
EXPORTS = HERE / "exports"
HEADING = "Riverside General Hospital\nMRN 44120 Ward 7, bed 3\nAuthor: K. Marsh\nSigned and locked 14:02\n\n"


def cases(name):
    lines = (HERE / name).read_text("utf-8").splitlines()
    return [pytest.param(case, id=f"{n}-{case['kind']}") for n, case in enumerate(map(json.loads, lines), 1)]


@pytest.mark.parametrize("chart", cases("charts.jsonl"))
def test_each_operation_gets_its_verdict(judge, chart):
    operations = [{"day": own["day"], "procedure": own["procedure"]} for own in chart["operations"]]
    episodes = judge(operations, chart["notes"]).episodes.rename(columns={"flagged": "ssi"})
    for expected, found in zip(chart["operations"], episodes.to_dict("records"), strict=True):
        names = expected.keys() - {"day", "procedure"}
        assert {name: found[name] for name in names} == {name: expected[name] for name in names}


def test_one_passage_in_a_quiet_chart_gives_its_depth_or_no_flag(judge):
    passages = pd.read_csv(HERE / "passages.tsv", sep="\t", keep_default_na=False)
    passages["patient_id"] = passages.index.astype(str)
    written = passages.assign(text=HEADING + passages["text"].str.replace("\\n", "\n"))
    quiet = passages.assign(day=1, text="Comfortable. Eating and walking.")
    notes = pd.concat([written, quiet], ignore_index=True)[["patient_id", "day", "text"]]
    episodes = judge(passages[["patient_id", "procedure"]].assign(day=0), notes).episodes
    found = episodes["depth"].fillna("unstated").where(episodes["flagged"], "no_ssi")
    assert passages["text"][found != passages["expect"]].tolist() == []


@pytest.mark.parametrize("note", cases("single_notes.jsonl"))
def test_each_note_gets_its_label(note):
    [label] = chartsift.run(pd.DataFrame([note]).filter(["text", "note_time"])).documents["label"]
    assert (label != "negative") == note["flagged"]


def test_an_omop_export_ties_the_infection_to_the_operation_and_not_to_a_venipuncture(cli, tmp_path):
    notes, operations = EXPORTS / "omop_note.csv", EXPORTS / "omop_procedure.csv"
    done = cli("run", notes, "--operations", operations, "--rules", "ssi-nhsn", "--out", tmp_path / "run")
    assert done.status == 0
    episodes = open_run(tmp_path / "run").table("episodes").set_index("operation_id")
    flagged = episodes[episodes["label"].isin(["positive", "probable"])]
    assert flagged["category"].to_dict() == {"1": "COLO", "3": "KPRO"}
    assert episodes.loc["2", "label"] == "unknown"


def test_operations_in_a_gap_of_the_notes_are_unknown_and_in_no_rate(cli, tmp_path):
    notes, operations = EXPORTS / "gap_notes.csv", EXPORTS / "gap_ops.csv"
    assert cli("run", notes, "--operations", operations, "--out", tmp_path / "run").status == 0
    episodes = open_run(tmp_path / "run").table("episodes")
    assert set(episodes["label"][episodes["operation_time"].dt.month == 1]) == {"unknown"}
    months = ssi_rates(read_cohort(tmp_path / "run")).months
    assert months["operations"].sum() == (episodes["label"] != "unknown").sum() == 2
