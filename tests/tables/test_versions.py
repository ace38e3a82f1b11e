"""The latest version of a note is read, from tables and from FHIR."""

import base64
import json
from datetime import datetime
from pathlib import Path

import pandas as pd
import pytest

import chartsift
from chartsift import ChartsiftError
from chartsift.tables import NOTES, ReadOptions, read_table

EXPORTS = Path(__file__).parent / "exports"


def texts(source, **options):
    notes = read_table(source, NOTES, ReadOptions(**options))
    return dict(zip(notes["note_id"], notes["text"], strict=True))


def test_clarity():
    assert texts(EXPORTS / "clarity_versions.csv") == {
        "1": "POD 6. Incision clean. Addendum: purulent drainage from the incision.",
        "2": "POD 6. Incision clean.",
    }
    assert texts(EXPORTS / "clarity_csn_only.csv") == {
        "501": "POD 6. There is no purulent drainage from the incision."
    }


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("column", "earlier", "later"),
    [
        ("Version", "9", "10"),
        ("NOTE_CSN_ID", "999", "1000"),
        ("CONTACT_DATE_REAL", "66907.09", "66907.1"),
        ("last_updated", "31/01/2024 10:00", "01/02/2024 09:00"),
        ("Modified At", "2024-03-01T10:00+02:00", "2024-03-01T09:00Z"),
        ("last_changed", "", "2024-03-01"),
    ],
)
def test_the_latest_version_is_read_wherever_it_stands(saved, small_blocks, column, earlier, later, order):
    rows = [f"1,{earlier},old", *(f"{n},,other note" for n in range(2, 9)), f"1,{later},new"][::order]
    found = texts(saved("\n".join([f"note_id,{column},text", *rows])))
    assert (len(found), found["1"]) == (8, "new")


def test_versions_of_a_split_note_are_not_mixed():
    rows = [(7, 1, "01:00", "Old "), (7, 2, "01:01", "and "), (7, 3, "01:02", "long")]
    rows += [(5, 2, "02:00", "one"), (5, 1, "02:01", "New ")]
    table = pd.DataFrame(rows, columns=["NOTE_CSN_ID", "LINE", "updated", "text"]).assign(note_id=1)
    table["updated"] = "2024-03-01 " + table["updated"]
    assert texts(table) == {"1": "New one"}
    assert texts(table[3:].drop(columns="NOTE_CSN_ID")) == {"1": "New one"}


@pytest.mark.parametrize(
    "rows", ["1,a,2024-03-01,x\n1,a,2024-03-01,y", "1,a,2024-03-01,x\n1,b,2024-03-02,y", "1,a,soon,x\n1,a,,y"]
)
def test_rows_that_are_not_plainly_versions_stay_duplicates(saved, rows):
    with pytest.raises(ChartsiftError, match="is a duplicate"):
        texts(saved(f"note_id,patient_id,updated,text\n{rows}"))


def test_any_column_may_be_named_the_version(saved):
    path = saved("note_id,Fassung,text\n1,2,Pus from the incision.\n1,1,Well.")
    result = chartsift.run(path, jobs=1, options=ReadOptions(columns={"version": "Fassung"}))
    assert result.documents["label"].tolist() == ["positive"]


def test_every_fhir_resource_with_text_is_read():
    result = chartsift.run(EXPORTS / "fhir.ndjson", operations=EXPORTS / "fhir_ops.csv", jobs=1)
    negative = result.episodes.loc[result.episodes["label"] == "negative", "operation_id"]
    assert (set(negative), len(result.episodes)) == ({"old", "htmlwrap", "xhtml"}, 14)
    assert "old" not in set(result.documents["note_id"])
    assert list(texts(EXPORTS / "fhir_bundle.json")) == ["plain"]


def data(text):
    return {"contentType": "text/plain", "data": base64.b64encode(text.encode()).decode()}


def document(name, attachment=None, **fields):
    content = [{"attachment": attachment or data(name)}]
    return {"resourceType": "DocumentReference", "id": name, "content": content} | fields


def lines(*resources):
    return "".join(json.dumps(resource) + "\n" for resource in resources)


def test_binaries_and_later_versions_may_be_in_other_files(saved, tmp_path):
    def replacing(name):
        return [{"code": "replaces", "target": {"reference": f"DocumentReference/{name}"}}]

    linked = document("a", {"url": "https://example.org/fhir/Binary/7/_history/1"})
    saved(lines(linked, document("b"), document("e", data("first"), meta={"versionId": "9"})), "1.ndjson")
    addendum = document("d", relatesTo=[{"code": "appends", "target": {"reference": "DocumentReference/a"}}])
    again = document("e", data("second"), meta={"versionId": "10"})
    saved(lines(document("c", relatesTo=replacing("b")), addendum, again), "2.ndjson")
    saved(lines({"resourceType": "Binary", "id": "7"} | data("linked")), "Binary.ndjson")
    assert texts(tmp_path) == {"a": "linked", "c": "c", "d": "d", "e": "second"}
    with pytest.raises(ChartsiftError, match=r"row 1: .* a Binary among the files given"):
        texts(tmp_path / "1.ndjson")


@pytest.mark.parametrize("indent", [None, 1])
def test_a_bundle_resolves_its_own_addresses(saved, indent):
    subject = {"reference": "urn:uuid:p"}
    resources = {
        "p": {"resourceType": "Patient", "id": "007"},
        "b": {"resourceType": "Binary"} | data("linked"),
        "d": document("1", {"url": "urn:uuid:b"}, subject=subject),
        "r": {"resourceType": "DiagnosticReport", "id": "1", "subject": subject, "conclusion": "Abscess."},
        "l": {"resourceType": "DiagnosticReport", "id": "2", "subject": subject, "result": []},
    }
    entries = [{"fullUrl": f"urn:uuid:{name}", "resource": own} for name, own in resources.items()]
    path = saved(json.dumps({"resourceType": "Bundle", "entry": entries}, indent=indent), "a.json")
    assert texts(path) == {"1": "linked", "DiagnosticReport/1": "Abscess."}
    assert set(read_table(path, NOTES)["patient_id"]) == {"007"}


@pytest.mark.parametrize(
    ("start", "end", "made", "day"),
    [(4, 4, 20, 4), (4, None, 20, 4), (None, 8, 20, 8), (1, 12, 8, 8), (1, 12, 20, 12), (None, None, 20, 20)],
)
def test_the_time_of_a_fhir_note(saved, start, end, made, day):
    start, end, made = (own and f"2024-03-{own:02}T10:00:00Z" for own in (start, end, made))
    note = document("a", date=made, context={"period": {"start": start, "end": end}})
    assert read_table(saved(lines(note), "a.ndjson"), NOTES)["note_time"][0] == datetime(2024, 3, day, 10)
