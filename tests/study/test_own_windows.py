"""Features follow each operation's window, leave out repeated text, and hold the rules' judgement."""

import json

import pandas as pd
import pytest

import chartsift
from chartsift.ml.study.frozen_study import freeze_study, thaw_study

PUS = "Purulent drainage from the incision."
LEAFLET = "Wound infection with pus draining from the incision."
DAY_ZERO = pd.Timestamp("2024-03-01")


def on(day):
    return f"{DAY_ZERO + pd.Timedelta(days=day):%Y-%m-%d}"


@pytest.fixture
def study(tmp_path):
    """Write a study under ssi-nhsn. Operations are (patient, day, procedure); notes (patient, day, text)."""

    def write(operations, notes, more="", column="procedure", **tables):
        frames = {
            "operations": pd.DataFrame(operations, columns=["patient_id", "operation_time", column]),
            "notes": pd.DataFrame(notes, columns=["patient_id", "note_time", "text"]),
            **{name: pd.DataFrame(rows) for name, rows in tables.items()},
        }
        for name, frame in frames.items():
            times = {own: frame[own].map(on) for own in frame if own.endswith("time")}
            frame.assign(**times).to_csv(tmp_path / f"{name}.csv", index=False)
        files = json.dumps({name: f"{name}.csv" for name in frames})
        rules = "" if "rules:" in more else "rules: ssi-nhsn\n"
        (tmp_path / "study.yaml").write_text(f"extends: ssi\n{rules}tables: {files}\n{more}")
        return tmp_path / "study.yaml"

    return write


def late_infections(study, more="", column="procedure", kinds=("ARTHROPLASTY KNEE TOTAL", "colectomy")):
    operations = [("a", 0, kinds[0]), ("b", 0, kinds[1])]
    notes = [(patient, 47, "Prosthetic joint infection of the knee.") for patient in "ab"]
    imaging = {"patient_id": [*"aaabb"], "time": [47, 89, 90, 29, 30], "name": "CT"}
    return study(operations, notes, more, column, imaging=imaging)


@pytest.mark.parametrize(
    ("column", "kinds"),
    [
        ("procedure", ("ARTHROPLASTY KNEE TOTAL", "colectomy")),
        ("nhsn_category", ("KPRO", "COLO")),
        ("icd_code", ("0SRC0J9", "0DTN0ZZ")),
    ],
)
def test_a_joint_infection_on_day_47_is_seen(study, column, kinds):
    table = chartsift.features(late_infections(study, column=column, kinds=kinds), jobs=1)
    assert table["window_end"].tolist() == [pd.Timestamp(on(89)), pd.Timestamp(on(29))]
    assert table["nd_ssi_positive_bin"].tolist() == table["verdict_ssi_positive"].tolist() == [1, 0]
    assert table["imaging_ct"].tolist() == [2, 1]
    assert table["verdict_ssi_first_day"].tolist() == [47, 90]
    assert table["criteria_window_days"].tolist() == [90, 30]


def test_a_window_in_days_stays_as_it_is_written(study):
    table = chartsift.features(late_infections(study, "episodes: {window: {through: 30d}}"), jobs=1)
    assert table["imaging_ct"].tolist() == [0, 2]


def test_format_1_stops_at_day_30_and_says_so(study, tmp_path):
    path = late_infections(study, "format: 1")
    table = chartsift.features(path, jobs=1)
    assert (table["imaging_ct"].tolist(), table["nd_ssi_positive_bin"].tolist()) == ([0, 2], [0, 0])
    assert table.filter(regex="^(criteria|nv)_|window_end").columns.empty
    assert any("format 1" in remark for remark in table.attrs["remarks"])
    again = chartsift.features(thaw_study(freeze_study(chartsift.load_study(path)), tmp_path), jobs=1)
    pd.testing.assert_frame_equal(again.drop(columns="label"), table.drop(columns="label"))


def test_a_model_needs_the_column_that_gave_its_windows(study, tmp_path):
    frozen = freeze_study(chartsift.load_study(late_infections(study)))
    operations = pd.read_csv(tmp_path / "operations.csv").drop(columns="procedure")
    with pytest.raises(chartsift.ChartsiftError, match="procedure"):
        chartsift.features(thaw_study(frozen, tmp_path, {"operations": operations}), jobs=1)


def test_copied_text_counts_once_but_hides_no_later_infection(study):
    operations = [("a", 0, "colectomy"), ("a", 100, "colectomy")]
    notes = [
        ("a", 8, PUS),
        ("a", 9, f"Eating well. {PUS}"),
        ("a", 10, f"{PUS} Pus in the wound."),
        ("a", 109, PUS),
    ]
    more = "features: {all: {kind: rules, level: mentions, repeats: true}}"
    table = chartsift.features(study(operations, notes, more), jobs=1)
    assert table["nd_ssi_positive_fre"].tolist() == [2, 1]
    assert table["nm_pus_fre"].tolist() == table["kw_pus_fre"].tolist() == [2, 1]
    assert table["all_pus_fre"].tolist() == [4, 1]


def test_templates_are_left_out_and_a_model_remembers_them(study, tmp_path):
    operations = [(f"p{number}", 0, "colectomy") for number in range(8)]
    notes = [(patient, 1, LEAFLET) for patient, _, _ in operations] + [("p0", 9, PUS)]
    path = study(operations, notes)
    dataset = chartsift.build_dataset(path, jobs=1)
    for name in ("nd_ssi_positive_fre", "nm_pus_fre", "verdict_ssi_positive"):
        assert dataset.table[name].tolist() == [1] + [0] * 7
    frozen = freeze_study(chartsift.load_study(path), dataset.extras["templates"])
    assert "pus draining from the incision" not in json.dumps(json.loads(frozen)["templates"])
    # One patient alone could never show that the line is a template.
    study([("new", 0, "colectomy")], [("new", 5, LEAFLET)])
    assert chartsift.features(path, jobs=1)["nm_pus_fre"].tolist() == [1]
    assert chartsift.features(thaw_study(frozen, tmp_path), jobs=1)["nm_pus_fre"].tolist() == [0]


def test_criteria_score_and_values_are_features_outside_the_papers_sets(study, tmp_path):
    (tmp_path / "both.yaml").write_text("extends: [ssi-nhsn, measurements]")
    operations = [(patient, 0, "colectomy") for patient in "abc"]
    notes = [("a", 9, f"{PUS} Temp 38.9 C."), ("b", 9, "Well."), ("c", 9, "Well.")]
    cultures = {"patient_id": ["b"], "time": [9], "specimen": "Peritoneal fluid", "organism": "E. coli"}
    table = chartsift.features(study(operations, notes, "rules: both.yaml", cultures=cultures), jobs=1)
    assert table["criteria_ssi_met_pus_from_the_incision"].tolist() == [1, 0, 0]
    assert table["criteria_ssi_has_deep_culture"].tolist() == [0, 1, 0]
    assert table["criteria_ssi_depth_organ_space"].tolist() == [0, 1, 0]
    assert table["criteria_ssi_score"][:2].min() > table["criteria_ssi_score"][2]
    assert table["nv_temperature_max"][0] == 38.9
    sets = table.attrs["feature_sets"]
    assert len(sets) == 14
    assert not [name for own in sets.values() for name in own if name.startswith(("criteria", "nv_"))]


@pytest.mark.parametrize(("through", "met"), [("15d", 0), ("20d", 1)])
def test_a_course_counts_only_as_far_as_it_had_run(study, through, met):
    operations = [("a", 0, "colectomy"), ("a", 12, "colectomy")]
    drugs = {"patient_id": ["a"], "time": [12], "end_time": [33], "name": "vancomycin"}
    path = study(
        operations, [("a", 3, "Well.")], f"episodes: {{window: {{through: {through}}}}}", drugs=drugs
    )
    assert chartsift.features(path, jobs=1).filter(like="met_operated_on_again").iloc[0].tolist() == [met]
