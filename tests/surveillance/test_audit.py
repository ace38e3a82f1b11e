from pathlib import Path

import pyarrow.parquet as pq
import pytest

from chartsift.surveillance.audit import draw_audit, open_audit, weighted_labels


def drawn(casebook):
    return open_audit(casebook).sample()["patient_id"].tolist()


def test_the_sample_is_seeded_and_favours_high_scores(hospital, cli):
    casebook = hospital.operate(infected=3, red=10, clean=90).operate("2024-05-20", clean=5).run()
    assert "No sample" in cli("audit", "run").out
    printed = cli("audit", "run", "--draw", 13, "--seed", 4).out
    first = drawn(casebook)
    assert printed.splitlines()[-13:] == [f"op-{patient}" for patient in first]
    strata = open_audit(casebook).strata()
    assert strata[["operations", "drawn"]].to_numpy().tolist() == [[10, 4], [90, 9]]  # no open window

    for seed, is_same in ((4, True), (5, False)):
        Path("run/audit.parquet").unlink()
        draw_audit(casebook, 13, seed)
        assert (drawn(casebook) == first) == is_same


def test_weights_add_up_to_the_operations_and_their_ssis(hospital):
    casebook = hospital.operate(infected=3, red=10, clean=90).run()
    hospital.decide(["infected0", "infected1", "infected2", "clean50"], True)
    assert "sample_weight" not in weighted_labels(casebook)
    draw_audit(casebook, 13)
    red = [patient for patient in drawn(casebook) if patient.startswith("red")]
    hospital.decide(red[:1], True)
    hospital.decide(set(drawn(casebook)) - set(red[:1]), False)
    weights = weighted_labels(casebook).set_index("patient_id")["sample_weight"]
    assert weights[["infected0", "clean50", red[0], red[1]]].tolist() == [1, 1, 2.5, 2.5]
    assert weights.sum() == pytest.approx(103)


def test_the_sample_outlasts_new_ids_new_operations_and_new_verdicts(hospital):
    draw_audit(hospital.operate(red=10, clean=40).run(), 8)
    first = drawn(hospital.run())
    hospital.rows[first[0]]["text"] = "Surgical site infection, with pus from the incision."
    casebook = hospital.operate("2024-02-01", clean=50).run(prefix="new-")
    assert drawn(casebook) == first[1:]
    assert open_audit(casebook).operations["covered"].sum() == 50

    audit = draw_audit(casebook, 8)
    assert drawn(casebook)[:7] == first[1:]
    assert audit.operations["covered"].all()
    assert audit.strata()["operations"].groupby("draw").sum().tolist() == [49, 50]
    assert audit.strata()["drawn"].min() > 0


def test_a_draw_stops_at_the_last_chart_and_a_bad_file_is_named(hospital, cli):
    hospital.operate(clean=3).run()
    assert "Drew 3 charts, as no more are left" in cli("audit", "run", "--draw", 9).out
    table = pq.read_table("run/audit.parquet")
    pq.write_table(table.replace_schema_metadata({"chartsift": '{"format": 9}'}), "run/audit.parquet")
    assert "has format 9" in cli("audit", "run").err
    Path("run/audit.parquet").write_text("")
    assert "audit.parquet: is damaged" in cli("audit", "run", "--draw", 1).err


def test_the_sample_outlasts_an_update(hospital, cli):
    first = draw_audit(hospital.operate(clean=12).run(), 4).sample()["patient_id"].tolist()
    late = f"note_id,patient_id,note_time,text\nlate,{first[0]},2024-01-25,Surgical site infection.\n"
    Path("late.csv").write_text(late)
    done = cli("run", "late.csv", "--operations", "o.csv", "--out", "run", "--update", "--jobs", 1)
    assert done.status == 0, done.err
    assert cli("audit", "run").out.splitlines()[2:] == [f"op-{patient}" for patient in first[1:]]
