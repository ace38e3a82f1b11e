import pickle

import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import chartsift

TEXTS = ["Pus from the wound. More pus from the wound.", "No pus.", "Pus in a cup.", "Eating well."]
NOTES = pd.DataFrame(
    {
        "patient_id": "p1",
        "note_time": [
            "2024-03-08",
            "2024-03-01",
            "2024-03-31 23:59",
            "2024-03-02",
            "2024-04-01",
            "2024-02-29",
        ],
        "text": [*TEXTS, "The wound has pus.", "No pus yet."],
        "signed": ["N", "Y", "Y", "Y", "Y", "Y"],
    }
).to_csv(index=False)


def test_three_levels_in_three_forms_over_days_0_to_30(write_study):
    table = chartsift.features(write_study(notes=NOTES))
    expected = {
        "nd_ssi_positive": [1, 1, 0.25],
        "nd_ssi_probable": [1, 1, 0.25],
        "nm_wound_pus": [1, 2, 0.5],
        "nm_pus": [1, 3, 0.75],
        "kw_pus": [1, 4, 1],
    }
    for name, values in expected.items():
        assert table.loc[0, [f"{name}_bin", f"{name}_fre", f"{name}_nor"]].tolist() == values
    assert "kw_wound_pus_bin" not in table
    assert table[["verdict_ssi_positive", "verdict_ssi_first_day"]].to_numpy().tolist() == [[1, 7], [0, 31]]
    assert not table.filter(regex="^(nd|nm|kw)_").iloc[1].any()  # the operation without notes


def test_feature_sets_are_those_of_the_paper(write_study):
    sets = chartsift.features(write_study(notes=NOTES)).attrs["feature_sets"]
    assert len(sets) == 14
    assert sets["NO NLP"] == ["reoperation"]
    assert sets["ND BIN"] == ["reoperation", "nd_ssi_positive_bin", "nd_ssi_probable_bin"]
    assert set(sets["ND NM"]) == {*sets["ND ALL"], *sets["NM ALL"]}


def test_filters_and_unusable_notes_are_counted(write_study):
    notes = NOTES + "p1,2024-03-09,,Y\np1,,Pus from the wound.,Y\np9,2024-03-09,Pus.,Y"
    table = chartsift.features(write_study(notes=notes, options={"notes": "keep: {signed: yes}"}))
    assert table["nd_ssi_positive_bin"].tolist() == [0, 0]
    remarks = "\n".join(table.attrs["remarks"])
    assert "notes: 1 of 9 rows removed, as signed is not yes." in remarks
    assert "notes: left out 2 rows with no patient_id or no note_time or no text" in remarks
    assert "not in the cohort: notes 1 (1 row)" in remarks


def test_transformer_gives_the_columns_of_the_study(write_study):
    study = write_study(notes=NOTES)
    transformer = chartsift.NoteFeatures(
        study.parent / "rules.yaml", levels=["documents", "mentions", "keywords"]
    )
    found = transformer.set_output(transform="pandas").fit_transform([TEXTS, None])
    expected = chartsift.features(study).filter(regex="^(nd|nm|kw)_").astype(float)
    pd.testing.assert_frame_equal(found, expected, check_column_type=False)


def test_transformer_works_in_a_pipeline(write_study):
    features = chartsift.NoteFeatures(write_study().parent / "rules.yaml")
    model = clone(make_pipeline(features, LogisticRegression())).fit(pd.Series(TEXTS), [1, 0, 1, 0])
    assert pickle.loads(pickle.dumps(model)).predict(["Wound with pus.", "no pus", ""]).tolist() == [1, 0, 0]
    with pytest.raises(chartsift.ChartsiftError, match='did you mean "keywords"'):
        features.set_params(levels="keyword").fit(TEXTS)


def test_values_in_notes_are_summarised(write_study):
    notes = "patient_id,note_time,text\np1,2024-03-05,Temp 101.3F then 37.5C\np1,2024-06-02,Temp 40"
    study = write_study("features: {nv: {kind: note_values}}", notes=notes)
    concept = "concepts:\n  temp: {terms: [temp], value: temperature}"
    rules = (study.parent / "rules.yaml").read_text().replace("concepts:", concept)
    (study.parent / "rules.yaml").write_text(rules)
    table = chartsift.features(study)
    assert table.loc[:, "nv_temp_min":"nv_temp_max"].to_numpy()[0].tolist() == [37.5, 38, 38.5]
    assert pd.isna(table["nv_temp_max"].iloc[1])
