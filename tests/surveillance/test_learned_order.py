import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from chartsift.ml.corrections import Corrector, LabelledRows, ranking_trial
from chartsift.runs.folder import open_run
from chartsift.surveillance.audit import draw_audit, open_audit
from chartsift.surveillance.review.sources import LiveReview, Sources
from chartsift.surveillance.review.worklist import Worklist, WorklistFilters
from chartsift.workbench.app import create_app

FILE = Path("run/learned_weights.json")


def of_kind(hospital, kind):
    return [patient for patient in hospital.rows if patient.startswith(kind)]


def listed(worklist=None):
    """The kinds of note, in the order in which the list first shows each."""
    worklist = worklist or Worklist(open_run("run"), None, None)
    patients = worklist.table["patient_id"].take(worklist.select(WorklistFilters()))
    return list(dict.fromkeys(patients.str.rstrip("0123456789")))


@pytest.fixture
def contrary(hospital):
    """A site whose reviewers reject what the rules flag, and find SSIs where a wound is only red."""
    hospital.operate(infected=12, red=12, clean=60).run()
    hospital.decide(of_kind(hospital, "infected")[:10], False)
    hospital.decide(of_kind(hospital, "red")[:10], True)
    return hospital


def test_an_open_workbench_takes_up_an_order_that_ranks_better(contrary, cli):
    live = LiveReview(Sources(Path("run")))
    assert listed(live.current().worklist)[0] == "infected"
    done = cli("train", "run")
    assert "20 decisions, 10 with an SSI" in done.out and "There is no audit sample" in done.out
    assert "so the workbench uses it" in done.out
    worklist = live.current().worklist
    assert listed(worklist)[0] == "red"
    assert worklist.table["flagged"].sum() == 12  # the order changes, and no verdict does
    app, guard = create_app(Sources(Path("run")), None, "first")
    page = app.test_client().get("/", query_string={"token": guard.token}, follow_redirects=True).text
    assert "Model score" in page and "learned from 20 decisions" in page
    assert not any(word in FILE.read_text() for word in ("red15", "infected1", "tender"))

    pd.DataFrame({"operation_id": ["op-clean70"], "probability": [0.9]}).to_csv("run/scores.csv")
    assert listed(live.current().worklist)[0] == "clean"
    assert "ranks by that instead" in cli("train", "run").out


def test_it_outlasts_reruns_and_updates_but_not_other_rules(contrary, cli):
    cli("train", "run")
    contrary.operate(red=1).run(prefix="new-")
    assert listed()[0] == "red"
    Path("o2.csv").write_text("operation_id,patient_id,operation_time,procedure\nz,z,2024-02-01,Colectomy\n")
    Path("n2.csv").write_text(
        "note_id,patient_id,note_time,text\nz,z,2024-02-09,The incision is red and tender."
    )
    assert cli("run", "n2.csv", "--operations", "o2.csv", "--out", "run", "--update").status == 0
    scores = Worklist(open_run("run"), None, None).table.set_index("patient_id")["probability"]
    assert scores["z"] == scores["red15"] > scores["infected0"]

    cli("run", "n.csv", "--operations", "o.csv", "--out", "run", "--overwrite", "--rules", "ssi-nhsn")
    worklist = Worklist(open_run("run"), None, None)
    assert listed(worklist)[0] == "infected" and "rules changed" in worklist.remarks[0]
    cli("train", "run")
    assert listed()[0] == "red"


def test_the_rules_order_stays_unless_it_is_beaten(hospital, cli):
    hospital.operate(infected=8, red=8, clean=30).run()
    assert "nothing to learn from" in cli("train", "run").err and not FILE.exists()
    hospital.decide(of_kind(hospital, "infected"), True)
    assert "Too few to learn from" in cli("train", "run").out
    draw_audit(hospital.casebook, 12)
    sample = open_audit(hospital.casebook).sample()["patient_id"].tolist()
    hospital.decide(sample, False)
    done = cli("train", "run")
    assert "stand for 46 operations" in done.out and "keeps the rules' order" in done.out
    worklist = Worklist(open_run("run"), None, None)
    assert not worklist.scored and "not shown to rank better" in worklist.remarks[0]


def test_a_damaged_or_later_file_does_not_stop_a_review(contrary, cli):
    cli("train", "run")
    later = json.dumps(json.loads(FILE.read_text()) | {"format": 2})
    for content, cause in ((later, "upgrade chartsift"), ("{", "is damaged")):
        FILE.write_text(content)
        worklist = Worklist(open_run("run"), None, None)
        assert listed(worklist)[0] == "infected" and cause in worklist.remarks[0]
    assert "--out does not apply" in cli("train", "run", "--out", "model").err
    assert "--model does not apply" in cli("train", "run", "--model", "logistic").err
    assert "say with --out" in cli("train", "o.csv").err


def test_weights_undo_the_bias_of_a_sample_that_favours_cases():
    labels = np.repeat([1, 0], 200)  # of a population in which 1 in 11 is a case
    rows = LabelledRows([()] * 400, np.zeros(400), labels, np.arange(400), np.where(labels, 1.0, 10.0))
    assert Corrector(rows, 1.0).corrections()[0] == pytest.approx(np.log(1 / 10), abs=0.03)


def test_signs_that_are_noise_are_seldom_taken_for_an_improvement():
    passed = 0
    for seed in range(10):
        random = np.random.default_rng(seed)
        start = random.normal(0, 2, 50).round()
        labels = (random.logistic(size=50) < start).astype(int)
        signs = [[str(name) for name in np.flatnonzero(random.random(30) < 0.2)] for _ in labels]
        rows = LabelledRows(signs, start, labels, np.arange(50), np.ones(50))
        passed += ranking_trial(rows, Corrector(rows, 1.0).held_out(seed), seed).is_better
    assert passed <= 1
