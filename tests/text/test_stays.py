import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chartsift.errors import ChartsiftError
from chartsift.ml.study.feature_table import build_dataset

START = pd.Timestamp("2024-03-01 10:00")


def at(hours):
    return None if hours is None else START + pd.Timedelta(hours=hours)


def stays_of(folder, admissions, notes=((1, "Admitted."),), more="", **tables):
    """Admissions are (from, to, label, subclass) and notes (hour, text), all of one patient."""
    rows = [(f"A{own[0]}", at(own[0]), at(own[1]), *own[2:]) for own in admissions]
    names = ["admission_id", "admit_time", "discharge_time", "label", "subclass"]
    tables["admissions"] = pd.DataFrame(rows, columns=names[: len(rows[0])])
    tables["notes"] = pd.DataFrame([(at(hour), text) for hour, text in notes], columns=["note_time", "text"])
    for name, table in tables.items():
        table.assign(patient_id="P1").to_csv(folder / f"{name}.csv", index=False)
    listed = ", ".join(f"{name}: {name}.csv" for name in tables)
    (folder / "study.yaml").write_text(f"extends: hai\ntables: {{{listed}}}\n{more}")
    return build_dataset(folder / "study.yaml", jobs=1)


def test_admissions_merge_up_to_24_hours_apart_and_short_stays_are_excluded(tmp_path):
    admissions = [
        (0, 30, 0, None),
        (54, 60, 1, "UTI"),  # 24 hours later
        (55, 58, 0, "Sepsis; UTI"),  # inside the last
        (85, 133, 0, None),  # 25 hours later, and 48 hours long
        (200, 247, 1, None),
    ]
    dataset = stays_of(tmp_path, admissions)
    assert dataset.table["episode_id"].tolist() == ["A0", "A85"]
    assert dataset.table["end_time"].tolist() == [at(60), at(133)]
    assert dataset.table["label"].tolist() == [1, 0]
    assert dataset.table["subclass"][0] == "Sepsis; UTI"
    assert [count for _, count in dataset.flow] == [5, 3, 2]


@settings(max_examples=8)
@given(st.lists(st.tuples(st.integers(0, 400), st.integers(0, 90)), max_size=6, unique_by=lambda own: own[0]))
def test_stays_are_the_runs_of_admissions_in_any_row_order(tmp_path_factory, spans):
    admissions = [(900, 999), *((start, start + length) for start, length in spans)]
    runs = []
    for start, end in sorted(admissions):
        if runs and start - runs[-1][1] <= 24:
            runs[-1][1] = max(runs[-1][1], end)
        else:
            runs.append([start, end])
    only_record = (
        "features: {mentions: remove, onset: remove}\nfeature_sets: remove\nmodels: [svm]\nrules: core"
    )
    table = stays_of(tmp_path_factory.mktemp("stays"), admissions, more=only_record).table
    expected = [[at(start), at(end)] for start, end in runs if end - start >= 48]
    assert table[["time", "end_time"]].to_numpy().tolist() == expected


def test_the_record_holds_all_four_sources_up_to_24_hours_after_discharge(tmp_path):
    notes = [(-20, "before"), (-10, "dated"), (5, "inside"), (96, "edge"), (97, "beyond")]
    dataset = stays_of(
        tmp_path,
        [(0, 72)],
        notes,
        drugs=pd.DataFrame({"time": [at(6), at(99)], "name": ["Cefazolin", "Meropenem"]}),
        cultures=pd.DataFrame({"time": [at(7)], "specimen": ["Urine"], "organism": ["E. coli"]}),
        vitals=pd.DataFrame({"time": at(8), "name": ["Temperature", "Pulse"], "value": [101.3, 88]}),
    )
    lines = ["dated", "inside", "Cefazolin", "Urine E. coli", "38°C", "edge"]
    assert dataset.table["record"][0].split("\n\n") == lines
    assert dataset.table["record_length"][0] == pytest.approx(0.954, abs=0.001)  # log10(1 + 8)


@pytest.mark.parametrize(
    ("notes", "onset"),
    [
        ([(48, "Pneumonia.")], "early"),
        ([(49, "Pneumonia.")], "late"),
        ([(2, "No pneumonia."), (80, "Pneumonia.")], "late"),
        ([(2, "Possible pneumonia."), (80, "Pneumonia.")], "early"),
        ([(2, "Pneumonia."), (80, "Pneumonia. New UTI.")], "late"),
        ([(2, "Surgical site infection.")], "late"),
        ([(80, "Possible UTI. History of pneumonia.")], "none"),
    ],
)
def test_onset(tmp_path, notes, onset):
    assert stays_of(tmp_path, [(0, 200)], notes).table["onset"].tolist() == [onset]


def test_a_culture_dates_an_infection_that_the_rules_cannot_read(tmp_path):
    cultures = pd.DataFrame({"time": [at(3), at(70)], "specimen": "Blood", "organism": ["No growth", "MRSA"]})
    dataset = stays_of(tmp_path, [(0, 200)], [(70, "Feber och frossa.")], cultures=cultures)
    assert dataset.table["onset"].tolist() == ["late"]


def test_a_patient_still_in_hospital_has_an_open_window_with_every_note(tmp_path):
    table = stays_of(tmp_path, [(0, None)], [(500, "Fever.")]).table
    assert table["window_open"].tolist() == [True]
    assert table["record"][0] == "Fever."


@pytest.mark.parametrize(
    ("admissions", "message"),
    [([(0, None), (100, 200)], 'admitted again, such as "A0"'), ([(100, 0)], "before they start")],
)
def test_impossible_admissions_are_refused(tmp_path, admissions, message):
    with pytest.raises(ChartsiftError, match=message):
        stays_of(tmp_path, admissions)


def test_a_text_block_keeps_the_chosen_sections(tmp_path):
    block = "features: {plan: {kind: text, sections: [plan], encoder: context_words}}"
    notes = [(5, "Exam: chest clear.\nPlan: stop heparin."), (2, "Plan: walk.")]
    assert (
        stays_of(tmp_path, [(0, 72)], notes, block).table["plan"][0] == "Plan: walk.\n\nPlan: stop heparin."
    )


@pytest.mark.parametrize("kind", ["text", "word_vectors"])
def test_a_misspelt_section_is_refused_rather_than_read_as_empty(tmp_path, kind):
    with pytest.raises(ChartsiftError, match='did you mean "plan"'):
        stays_of(tmp_path, [(0, 72)], more=f"features: {{plan: {{kind: {kind}, sections: [plann]}}}}")
