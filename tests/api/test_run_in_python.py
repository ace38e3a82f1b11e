from uuid import UUID

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import chartsift
from chartsift import ChartsiftError
from chartsift.runs import workers

TEXTS = ["Pus from the incision.", "No sign of wound infection."]
LABELS = ["positive", "negative"]
RASH = {"extends": ["core"], "concepts": {"rash": {"terms": ["rash", "no"]}}}


@pytest.mark.parametrize("kind", [list, tuple, np.array, pd.Series, pd.Index, pd.array])
def test_texts_are_numbered_from_zero(kind):
    documents = chartsift.run(kind(TEXTS)).documents
    assert documents[["note_id", "label"]].to_numpy().tolist() == [[0, "positive"], [1, "negative"]]


@pytest.mark.parametrize("index", [[30, 10], ["b", "a"], pd.date_range("2024-03-01", periods=2)])
def test_a_series_keeps_its_index(index):
    texts = pd.Series(TEXTS, pd.Index(index, name="accession"), name="body")
    labels = chartsift.run(texts).documents.set_index("note_id")["label"]
    assert texts.to_frame().assign(label=labels)["label"].tolist() == LABELS


def test_the_levels_of_an_index_are_columns():
    index = pd.MultiIndex.from_tuples([(7, 1), (7, 2)], names=["patient_id", "note_id"])
    documents = chartsift.run(pd.Series(TEXTS, index)).documents
    assert documents[["patient_id", "note_id"]].to_numpy().tolist() == [[7, 1], [7, 2]]


def test_no_texts_and_missing_texts():
    assert chartsift.run([]).documents.empty
    with pytest.warns(UserWarning, match="1 of the notes"):
        result = chartsift.run([None, TEXTS[0]])
    assert result.errors["note_id"].tolist() == [0]
    assert result.documents["label"].tolist() == ["negative", "positive"]


@pytest.mark.parametrize(
    ("notes", "message"),
    [
        ([{"text": "Pus."}], "should hold texts, not dict"),
        (pd.Series([1, 2]), "should hold texts, not int"),
        (pd.Series(TEXTS, [0, 0]), "reset_index"),
        ([__file__], "names of files"),
    ],
)
def test_what_is_no_list_of_texts_is_refused(notes, message):
    with pytest.raises(ChartsiftError, match=message):
        chartsift.run(notes)


@pytest.mark.parametrize(
    "ids",
    [
        pd.Series([2**62 + 1, 5]),
        pd.Series([9, 5], dtype="int32"),
        pd.Series([9, 5], dtype="Int64"),
        pd.Series([9, 5], dtype="int64[pyarrow]"),
        pd.Series([9.0, 5.0]),
        pd.Series([9, 5], dtype="category"),
        pd.Series(["b", "a"], dtype="category"),
        pd.Series(["007", "7 "]),
        pd.Series([9, "a"]),
        pd.Series([UUID(int=9), UUID(int=5)]),
    ],
    ids=lambda ids: str(ids.dtype),
)
def test_results_merge_with_the_callers_tables(ids):
    notes = pd.DataFrame({"note_id": ids, "patient_id": ids, "note_time": "2024-03-08", "text": TEXTS})
    operations = pd.DataFrame({"operation_id": ids, "patient_id": ids, "date": "2024-03-01"})
    result = chartsift.run(notes, operations=operations, omop=True)
    assert notes.merge(result.documents, on=["note_id", "patient_id"])["label"].tolist() == LABELS
    assert operations.merge(result.episodes, on=["operation_id", "patient_id"])["label"].tolist() == LABELS
    for table in (result.mentions, result.documents, result.note_nlp):
        assert table["note_id"].dtype == ids.dtype
    assert set(result.evidence["operation_id"].dropna()) <= set(ids)
    assert set(result.evidence["patient_id"]) == set(ids)


@given(st.lists(st.integers(-(2**63), 2**63 - 1), min_size=1, max_size=5, unique=True))
def test_any_whole_numbers_come_back(ids):
    assert (
        chartsift.run(pa.table({"id": ids, "text": ["Pus."] * len(ids)})).documents["note_id"].tolist() == ids
    )


def test_each_table_keeps_its_own_type_of_patient():
    notes = pd.DataFrame({"Key": [1], "Who": "007", "note_time": "2024-03-08", "text": TEXTS[0]})
    operations = pd.DataFrame({"id": [1, 2], "mrn": [7, 8], "date": "2024-03-01"})
    options = chartsift.ReadOptions(columns={"note_id": "Key", "patient_id": "Who"})
    result = chartsift.run(notes, operations=operations, options=options)
    assert result.documents[["note_id", "patient_id"]].to_numpy().tolist() == [[1, "007"]]
    assert result.episodes[["patient_id", "label"]].to_numpy().tolist() == [[7, "positive"], [8, "unknown"]]


def test_evidence_on_a_patient_without_notes_keeps_the_type():
    notes = pd.DataFrame({"note_id": [1], "patient_id": 7, "note_time": "2024-03-08", "text": TEXTS[0]})
    operations = pd.DataFrame({"id": [1, 2], "patient_id": [7, 8], "date": "2024-03-01"})
    cultures = pd.DataFrame(
        {"patient_id": [8], "time": "2024-03-08", "specimen": "Wound", "organism": "MRSA"}
    )
    evidence = chartsift.run(notes, operations=operations, tables={"cultures": cultures}).evidence
    assert set(evidence["patient_id"]) == {7, 8}


def test_gaps_among_ids_stay_gaps():
    notes = pa.table({"note_id": [1, None, 3], "patient_id": [2**62 + 1, 5, None], "text": ["Pus."] * 3})
    with pytest.warns(UserWarning, match="1 of the notes"):
        result = chartsift.run(notes)
    assert result.documents["patient_id"].tolist() == [2**62 + 1, pd.NA]
    assert result.errors["note_id"].isna().all()


def test_omop_rows_are_those_of_the_command(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(workers.BATCH_BYTES, "chartsift", 50)
    pd.DataFrame({"note_id": ["a", "b"], "text": TEXTS}).to_csv(notes := tmp_path / "notes.csv", index=False)
    assert cli("run", notes, "--omop", "--jobs", 1, "--out", tmp_path / "out").status == 0
    rows = chartsift.run(notes, jobs=1, omop=True).note_nlp
    assert set(rows["note_id"]) == {"a", "b"}
    pd.testing.assert_frame_equal(rows, chartsift.open_run(tmp_path / "out").table("note_nlp"))
    assert chartsift.run(notes).note_nlp is None


def test_a_result_shows_its_sizes_and_no_text():
    assert repr(chartsift.run(["Fine."])).startswith("<RunResult: mentions 0, documents 1, episodes 0")


def test_a_dict_is_the_pack_that_its_file_would_be(tmp_path):
    (tmp_path / "rules.yaml").write_text("extends: [core]\nconcepts: {rash: {terms: [rash, no]}}")
    assert chartsift.load_pack(RASH).digest == chartsift.load_pack(tmp_path / "rules.yaml").digest
    assert chartsift.load_pack(RASH) is chartsift.load_pack(RASH)
    assert chartsift.run(["A rash."], RASH).mentions["concept"].tolist() == ["rash"]
    assert [mention.concept for mention in chartsift.explain("A rash.", RASH).mentions] == ["rash"]


def test_a_dict_follows_the_file_that_it_extends(tmp_path):
    rules = {"extends": [tmp_path / "site.yaml"], "concepts": {"itch": {"terms": {"itch"}}}}
    for term in ("rash", "spot"):
        (tmp_path / "site.yaml").write_text(f"concepts: {{skin: {{terms: [{term}]}}}}")
        assert chartsift.run(["rash spot itch"], rules).mentions["text"].tolist() == [term, "itch"]


def test_a_fault_in_a_dict_is_named_by_its_keys():
    with pytest.raises(ChartsiftError) as refused:
        chartsift.load_pack({"concepts": {"rash": {"terms": ["rash"], "trems": ["spot"]}}})
    assert str(refused.value).startswith('rules["concepts"]["rash"]["trems"]: unknown key "trems"')
    with pytest.raises(ChartsiftError, match="not a function"):
        chartsift.load_pack({"concepts": {"rash": lambda: None}})
