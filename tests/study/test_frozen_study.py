import pandas as pd
import pytest

import chartsift
from chartsift.ml.study.frozen_study import freeze_study, thaw_study

TABLES = {
    "notes": "patient_id,note_time,text\np1,2024-03-09,Pus from the wound.",
    "drugs": "patient_id,time,end_time,name\np1,2024-03-09,2024-03-12,housemycin",
    "labs": "patient_id,time,name,value,unit\np1,2024-03-09,Temp,101.3,F",
}
UNLABELLED = "operation_id,patient_id,operation_time\no1,p1,2024-03-01 10:00\no2,p2,2024-03-01 10:00"


@pytest.fixture
def frozen(write_study, tmp_path):
    """A study's frozen text and its features. Its own files are then gone."""
    path = write_study("groupings: groups.yaml", labels="operation_id,label\no2,1", **TABLES)
    (tmp_path / "groups.yaml").write_text("drugs: {house: {terms: [housemycin], antibiotic: true}}")
    path.write_text(path.read_text().replace("drugs.csv", str(tmp_path / "drugs.csv")))
    study = chartsift.load_study(path)
    text, table = freeze_study(study), chartsift.features(study)
    for file in tmp_path.iterdir():
        file.unlink()
    return text, table


def test_new_tables_without_labels_give_the_same_features(frozen, write_study, tmp_path):
    text, expected = frozen
    folder = write_study(folder=tmp_path / "new", operations=UNLABELLED, **TABLES).parent
    (folder / "rules.yaml").unlink()
    found = chartsift.features(thaw_study(text, folder))
    assert found["label"].isna().all()
    assert found["drugs_house_days"].tolist() == [4, 0]
    pd.testing.assert_frame_equal(found.drop(columns="label"), expected.drop(columns="label"))


def test_a_dictionary_is_kept_and_gives_features_by_code(write_study, tmp_path):
    path = write_study(
        "features: {nc: {kind: rules, level: codes, window: {from: 0d, through: 30d}}}", **TABLES
    )
    rules = tmp_path / "rules.yaml"
    rules.write_text(rules.read_text().replace("{terms: [pus]}", "{dictionary: terms.csv}"))
    (tmp_path / "terms.csv").write_text("term,code\npus,P1\npus,P2")
    text = freeze_study(chartsift.load_study(path))
    (tmp_path / "terms.csv").unlink()
    found = chartsift.features(thaw_study(text, tmp_path))
    assert found["nc_pus_P2_fre"].tolist() == found["nm_pus_fre"].tolist() == [1, 0]


def test_a_column_that_training_had_is_required(frozen, write_study, tmp_path):
    tables = TABLES | {"drugs": "patient_id,time,name\np1,2024-03-09,housemycin"}
    folder = write_study(folder=tmp_path / "new", **tables).parent
    with pytest.raises(chartsift.ChartsiftError, match=r'drugs\.csv: no column "end_time"'):
        chartsift.features(thaw_study(frozen[0], folder))
