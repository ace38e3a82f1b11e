import base64
import gzip
import json
import os
import random
import sqlite3
from contextlib import closing
from datetime import datetime

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from chartsift.errors import ChartsiftError
from chartsift.tables import NOTES, ReadOptions, read_table, stream_table, write_table

TABLE = pd.DataFrame(
    {
        "note_id": ["1", "2", "3"],
        "patient_id": ["007", "007", "008"],
        "note_time": [datetime(2024, 3, 4, 10, 15), datetime(2024, 3, 5), datetime(2024, 3, 6)],
        "text": ["Pus at 38°C.\nPlan: open.", "2024-01-01", "Fine."],
    }
)
ROWS = TABLE.to_numpy().tolist()


def rows(source, **options):
    return read_table(source, NOTES, ReadOptions(**options)).to_numpy().tolist()


@pytest.mark.parametrize(
    "name", ["a.csv", "a.CSV.gz", "a.tsv", "a.txt", "a.parquet", "a.jsonl", "a.ndjson.gz", "a.json", "a.xlsx"]
)
def test_each_format_gives_the_same_table(tmp_path, name, small_blocks):
    path = tmp_path / name
    if "json" in name:
        TABLE.to_json(path, orient="records", lines=name != "a.json", date_format="iso")
    elif name.endswith((".parquet", ".xlsx")):
        write_table(TABLE.astype({"note_id": int}), path)
    else:
        TABLE.to_csv(path, index=False, sep="," if "csv" in name.lower() else "\t")
    assert rows(path) == ROWS


def test_folders_and_globs_may_mix_formats_and_spellings(tmp_path, saved):
    write_table(TABLE[:1].rename(columns=str.upper), tmp_path / "a.csv")
    write_table(TABLE[1:].astype({"note_id": float}), tmp_path / "later" / "b.parquet")
    for clutter in ("_SUCCESS", ".a.csv", "~$a.xlsx"):
        saved("", clutter)
    assert rows(tmp_path) == ROWS
    assert rows(f"{tmp_path}/**/*.parquet") == ROWS[1:]
    write_table(TABLE[:1], tmp_path / "z.csv")
    with pytest.raises(ChartsiftError, match=r"z\.csv: row 2: .* duplicate"):
        rows(tmp_path)


def test_partitioned_parquet_keeps_its_partition_column(tmp_path):
    TABLE.to_parquet(tmp_path, partition_cols=["patient_id"])
    assert rows(tmp_path) == ROWS


def test_a_folder_of_text_files(tmp_path, saved):
    saved("Naïve, 38°C\r\n".encode("cp1252"), "007.txt")
    saved("note, text".encode("utf-16"), "ward/007.TXT")
    saved(gzip.compress(b"Fine. " * 100), "z.txt.gz")
    assert rows(tmp_path) == [["007", "Naïve, 38°C\r\n"], ["ward/007", "note, text"], ["z", "Fine. " * 100]]
    saved("text\nx", "more.csv")
    with pytest.raises(ChartsiftError, match=r"both \.txt files and tables"):
        rows(tmp_path)


def test_json_lines_may_differ_from_one_another(saved):
    lines = (
        '{"note_id": 12345678901234567890123, "text": "a"}\n\n{"NOTE_ID": "x", "Text": "b", "more": [1]}\n'
    )
    assert rows(saved(lines, "a.jsonl")) == [["12345678901234567890123", "a"], ["x", "b"]]
    with pytest.raises(ChartsiftError, match=r"(?s)row 4: is not a JSON object.*row 5: holds bytes"):
        rows(saved(lines + '{"note_id": 3, "te\n{"note_id": 4, "text": "\\ud800"}', "a.jsonl"))


def test_a_workbook_s_sheet_is_found_or_asked_for(tmp_path):
    def save(**sheets):
        with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
            for name, table in sheets.items():
                table.to_excel(book, sheet_name=name, index=False, startrow=2, startcol=1)
        return tmp_path / "a.xlsx"

    assert rows(save(About=pd.DataFrame({"made": ["today"]}), Notes=TABLE)) == ROWS
    with pytest.raises(ChartsiftError, match=r"several sheets .*\(March, April\).*--sheet"):
        rows(save(March=TABLE[:1], April=TABLE[1:]))
    assert rows(tmp_path / "a.xlsx", sheet="april") == ROWS[1:]


def test_omop_and_mimic_tables_fall_back_on_the_date(saved):
    omop = "note_id,person_id,note_date,note_datetime,note_title,note_text\n"
    mimic = "ROW_ID,SUBJECT_ID,CHARTDATE,CHARTTIME,CATEGORY,TEXT,ISERROR\n"
    lines = "1,9,2150-01-02,2150-01-02 08:00:00,Nursing,a{0}\n2,9,2150-01-03,,Discharge,b{0}\n"
    expected = [
        ["1", "9", datetime(2150, 1, 2, 8), "Nursing", "a"],
        ["2", "9", datetime(2150, 1, 3), "Discharge", "b"],
    ]
    assert rows(saved(omop + lines.format(""))) == rows(saved(mimic + lines.format(","))) == expected
    with pytest.raises(ChartsiftError, match="row 2: is marked as entered in error"):
        rows(saved(mimic + lines.format(",1")))


def test_the_date_and_the_time_of_day_may_have_a_column_each(saved):
    table = read_table(saved("note_date,note_time,text\n1/31/2024,2:05 PM,a\n2/1/2024,,b\n"), NOTES)
    assert table["note_time"].tolist() == [datetime(2024, 1, 31, 14, 5), datetime(2024, 2, 1)]


def test_no_secret_of_a_database_address_is_repeated():
    with pytest.raises(ChartsiftError, match=r"^postgresql://me@127\.0\.0\.1/db\?sslmode=require: say what"):
        rows("postgresql://me:p@ss?@127.0.0.1/db?password=x&sslmode=require")


def split_notes(pieces):
    lines = [
        {"NOTE_ID": f"0{note}", "LINE": line, "PAT_ID": "Z1" if line == 1 else None, "NOTE_TEXT": piece}
        for note in range(3)
        for line, piece in enumerate(pieces, 1)
    ]
    random.Random(0).shuffle(lines)
    return pd.DataFrame(lines)


@pytest.mark.parametrize(
    ("pieces", "text"),
    [
        (list("Purulent-drainage"), "Purulent-drainage"),
        (["No wound infe", "ction is seen", "."], "No wound infection is seen."),
        (["No wound ", "infection is ", "seen."], "No wound infection is seen."),
        (["No", " ", "pus"], "No pus"),
        (["No wound", "infection is", "seen."], "No wound\ninfection is\nseen."),
    ],
)
def test_split_notes_are_joined_in_line_order(tmp_path, pieces, text, small_blocks):
    split_notes(pieces).to_csv(tmp_path / "a.csv", index=False)
    assert sorted(rows(tmp_path / "a.csv")) == [[f"0{note}", "Z1", text] for note in range(3)]


def test_split_notes_with_a_lost_line_are_reported():
    lines = split_notes(["a", "b", "c"])
    assert rows(lines, line_join="space")[0][-1] == "a b c"
    with pytest.raises(ChartsiftError, match="line numbers repeat or have a gap"):
        rows(lines[lines["LINE"] != 2])


def reference(*attachments, **fields):
    content = [
        {"attachment": {"contentType": kind, "data": base64.b64encode(data).decode()}}
        for kind, data in attachments
    ]
    resource = {"resourceType": "DocumentReference", "id": "d1", "subject": {"reference": "Patient/007"}}
    period = {"period": {"start": "2024-03-04T23:15:00-05:00"}}
    return (
        json.dumps(
            resource | {"date": "2025-01-01T00:00:00Z", "context": period, "content": content} | fields
        )
        + "\n"
    )


def test_fhir_bulk_export(tmp_path, saved):
    page = ("text/html", b"<style>p {}</style><p>No&nbsp;<b>pus</b></p>Fine")
    plain = ("text/plain; charset=ISO-8859-1", "38°C".encode("latin-1"))
    saved(reference(page, plain) + reference(page, id="d2"), "DocumentReference.ndjson")
    saved('{"resourceType": "Patient", "id": "007"}\n', "Patient.ndjson")
    notes = read_table(tmp_path, NOTES)
    assert notes["text"].tolist() == ["38°C", "No pus\nFine"]
    assert notes.iloc[0].tolist()[:3] == ["d1", "007", datetime(2024, 3, 4, 23, 15)]
    bad = reference(plain, status="entered-in-error") + reference(("application/pdf", b"%PDF"), id="d2")
    with pytest.raises(
        ChartsiftError, match=r"(?s)row 1: is marked as entered in error.*row 2: has no plain text"
    ):
        rows(saved(bad, "DocumentReference.ndjson"))


def test_the_public_fhir_sample(shared_data):
    notes = read_table(shared_data / "fhir", NOTES)
    assert len(notes) == 1215
    assert notes.notna().all(axis=None)


def test_an_empty_table_still_streams_its_columns(saved):
    [batch] = stream_table(saved("text\n"), NOTES)
    assert (len(batch), batch.schema.names[-1]) == (0, "text")


@pytest.mark.sql
def test_sqlite(tmp_path):
    with closing(sqlite3.connect(tmp_path / "a.db")) as database:
        TABLE.to_sql("note", database)
    url = f"sqlite:///{tmp_path}/a.db"
    with pytest.raises(ChartsiftError, match="readonly"):
        rows(url, query="DROP TABLE note")
    assert rows(url, query="SELECT * FROM note WHERE text NOT LIKE '%:x%'") == ROWS
    assert rows(url, query="SELECT * FROM note WHERE 0") == []
    with pytest.raises(ChartsiftError, match="no such table: notes"):
        rows(url, query="SELECT * FROM notes")
    with pytest.raises(ChartsiftError, match="--query"):
        rows(url)
    with pytest.raises(ChartsiftError, match="no such database file"):
        rows(f"{url}x", query="SELECT 1")


@pytest.mark.sql
@pytest.mark.skipif("CHARTSIFT_TEST_POSTGRES" not in os.environ, reason="needs the server of .ci/postgres.sh")
def test_postgresql(cli, tmp_path):
    url = os.environ["CHARTSIFT_TEST_POSTGRES"]
    password = url.split(":")[2].partition("@")[0]
    notes = """SELECT n::numeric AS note_id, md5(mod(n, 10)::text)::uuid AS person_id,
        date '2024-03-05' AS note_date,
        CASE WHEN n > 4000 THEN timestamptz '2024-03-06 03:00Z' END AS note_datetime,
        CASE WHEN n = 4321 THEN 'Pus from the incision.' ELSE 'Eats 100%: fine.' END AS note_text
        FROM generate_series(1, 4500) n"""
    operations = "SELECT 1 AS operation_id, md5('1')::uuid AS person_id, date '2024-03-01' AS operation_date"
    common = ["--query", notes, "--timezone", "America/Denver", "--out", tmp_path / "out"]

    refused = cli("run", url.replace(password, "not-the-password"), *common)
    assert (refused.status, "authentication failed" in refused.err) == (2, True)
    assert "not-the-password" not in refused.err
    assert cli("run", url, "--operations-query", operations, *common).status == 0

    documents = pd.read_parquet(tmp_path / "out" / "documents.parquet")
    assert documents["note_time"].iloc[[0, -1]].tolist() == [datetime(2024, 3, 5), datetime(2024, 3, 5, 20)]
    assert len(documents) == 4500
    assert pd.read_parquet(tmp_path / "out" / "episodes.parquet")["evidence"].tolist() == ["4321"]
    assert password not in (tmp_path / "out" / "manifest.json").read_text()


def test_notes_may_lie_beyond_two_gigabytes_of_their_column():
    data = np.zeros(2**31 + 4, np.uint8)  # never touched but for its end, so it takes no memory
    data[-4:] = list(b"Pus.")
    offsets = pa.py_buffer(np.array([0, 2**31, 2**31 + 4]))
    texts = pa.LargeStringArray.from_buffers(2, offsets, pa.py_buffer(data))
    assert read_table(pa.table({"text": texts[1:]}), NOTES)["text"].tolist() == ["Pus."]


@pytest.mark.parametrize("separator", "|\t;,")
def test_a_txt_table_with_unknown_names_is_not_one_note(cli, tmp_path, separator):
    rows = [
        "Ward notes",
        "",
        "Doc No.|Hosp No|Narrative",
        "a|1|No pus.",
        "b|2|Pus from the incision.",
        "c|2|Well.",
    ]
    (tmp_path / "export.txt").write_text("\n".join(rows).replace("|", separator))
    refused = cli("run", tmp_path / "export.txt", "--out", tmp_path / "first")
    assert refused.status and 'no column "text"' in refused.err
    read = cli("run", tmp_path / "export.txt", "--column", "text=Narrative", "--out", tmp_path / "second")
    assert "1 positive, 2 negative" in read.out


@pytest.mark.parametrize(
    "note",
    ["Fever, chills.\nWound red, warm.\nPus, thick.\n", "Seen today, doing well\nNo pus.\nHome.\n", "Well."],
)
def test_a_txt_note_with_commas_stays_a_note(tmp_path, note):
    (tmp_path / "a.txt").write_text(note)
    assert read_table(tmp_path / "a.txt", NOTES)["note_id"].tolist() == ["a"]
