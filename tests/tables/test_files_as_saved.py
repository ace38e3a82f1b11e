import csv
import gzip
import io
from datetime import datetime

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from chartsift.errors import ChartsiftError
from chartsift.tables import NOTES, ReadOptions, read_table
from chartsift.tables.decoding import decode
from chartsift.tables.readers import stream_chunks

HEADER = "note_id,patient_id,note_time,text\n"
ROWS = '001,007,2024-03-04 10:15,"Red; 38°C – “pus”, naïve\nline two"\n002,008,2024-03-14,No pus\n'
CLEAN = HEADER + ROWS
EXPECTED = [
    ["001", "007", datetime(2024, 3, 4, 10, 15), "Red; 38°C – “pus”, naïve\nline two"],
    ["002", "008", datetime(2024, 3, 14), "No pus"],
]
reusing_fixtures = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def resaved(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(csv.reader(io.StringIO(rows)) if isinstance(rows, str) else rows)
    return text.getvalue()


VARIANTS = {
    "semicolons": resaved(CLEAN, delimiter=";"),
    "tabs": resaved(CLEAN, delimiter="\t"),
    "bars": resaved(CLEAN, delimiter="|"),
    "all quoted": resaved(CLEAN, quoting=csv.QUOTE_ALL),
    "old Mac": CLEAN.replace("text\n", "text\r").replace('"\n', '"\r').replace("pus\n", "pus\r"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "Windows": CLEAN.encode("cp1252"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "title": "Notes export, March\n\n" + CLEAN,
    "padded title": "Notes,,,\nExported,2024-04-01,,\n,,,\n" + CLEAN,
    "sep line": "sep=;\n" + resaved(CLEAN, delimiter=";"),
    "empty rows": HEADER + "\n,,,\n" + ROWS + "  \n\n",
    "no last line end": CLEAN.rstrip(),
    "trailing separator": resaved([[*row, ""] for row in csv.reader(io.StringIO(CLEAN))]),
    "spaces": HEADER.replace(",", ", ") + '001, 007, 2024-03-04 10:15, "' + ROWS.split('"')[1] + '"\n'
    "002, 008, 2024-03-14, No pus\n",
}


@pytest.mark.parametrize("layout", [NOTES, None], ids=["notes", "any table"])
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_file_as_saved_reads_like_a_clean_one(saved, variant, layout):
    table = read_table(saved(VARIANTS[variant]), layout)
    assert list(table) == ["note_id", "patient_id", "note_time", "text"]
    assert table.to_numpy().tolist() == EXPECTED


@pytest.mark.parametrize(
    "header",
    [
        "NOTE_ID,Patient ID,NoteTime,TEXT ",
        "note_id,person_id,note_datetime,note_text",
        "ROW_ID,SUBJECT_ID,CHARTTIME,TEXT",
    ],
)
def test_columns_match_in_any_case_and_by_alias(saved, header):
    assert read_table(saved(f"{header}\n{ROWS}"), NOTES).to_numpy().tolist() == EXPECTED


def test_a_list_of_columns_says_when_it_is_not_complete(saved):
    with pytest.raises(ChartsiftError, match=r"it has: Written, Narrative, and 2 more\)"):
        read_table(saved("Ann Lee,Pus was seen,Written,Narrative\n" + ROWS), NOTES)


def test_a_header_with_no_known_name_is_listed_if_it_reads_as_a_header(saved):
    with pytest.raises(ChartsiftError, match=r"it has: Doc No, Hosp Number, Written On, Narrative\)"):
        read_table(saved("Doc No,Hosp Number,Written On,Narrative\n" + ROWS), NOTES)


def test_columns_can_be_mapped_and_a_missing_one_names_the_option(saved):
    path = saved("a,b,c,Befund\n" + ROWS)
    with pytest.raises(
        ChartsiftError, match=r'table.csv: no column "text" \(it has: a, b, c, Befund\).*--column'
    ):
        read_table(path, NOTES)
    mapped = ReadOptions(columns={"note_id": "a", "patient_id": "b", "note_time": "c", "text": "BEFUND"})
    assert read_table(path, NOTES, mapped).to_numpy().tolist() == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_after_megabytes(saved, encoding):
    content = "text\n" + ("plain " * 500 + "\n") * 700 + "38°C it’s\n"
    path = saved(gzip.compress(content.encode(encoding), 1), "notes.csv.gz")
    assert read_table(path, NOTES)["text"].iloc[-1] == "38°C it’s"


@given(st.binary(max_size=6), st.text("\x01 a°’é", max_size=6))
def test_any_bytes_become_text_and_unicode_stays_as_it_is(data, text):
    assert len(decode(b"\x81" + data)) == len(data) + 1
    assert {decode(text.encode(encoding)) for encoding in ("utf-8", "utf-8-sig", "utf-16")} == {text}


def test_another_encoding_is_an_option_and_bytes_outside_it_are_reported_by_row(saved):
    assert (
        read_table(saved("text\nгной\n".encode("cp1251")), NOTES, ReadOptions(encoding="cp1251"))["text"][0]
        == "гной"
    )
    with pytest.raises(ChartsiftError, match="row 3: holds bytes that are not text"):
        read_table(saved(b"text\nfine\ncaf\xe9\n"), NOTES, ReadOptions(encoding="utf-8"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the file is empty"),
        ('note_id,text\n1,"open\n2,next\n', "row 2: a quote is left open"),
        ('note_id,text\n1,"open\n2,"next"\n3,"x\n', "row 2: a quote is left open"),
        ("note_id,text\n1,fine\n2,red, swollen\n", "row 3: has 3 cells, but the header has 2"),
        ("note_id,text\n1,a\n\n1,b\n", 'row 4: "note_id": "1" is a duplicate'),
        ("Title\nnote_id,text\n1,  \n", 'row 3: "text" is missing'),
        ("note_id,text,text\n1,a,b\n", 'two columns are named "text"'),
        ("note_id,text\n1.23457E+15,a\n", "has lost digits"),
        ("note_id,text,n\n1,a,2\nTotal,,2\n", "row 3: holds totals"),
        ("note_id,text\n1,a\nTotal notes: 1,\n", "row 3: holds totals"),
        ("note_id,text,n\n,,(kg)\n1,a,2\n", "row 2: holds units"),
    ],
)
def test_what_cannot_be_read_is_named_with_its_row(saved, content, message):
    with pytest.raises(ChartsiftError, match=message):
        read_table(saved(content), NOTES)


@pytest.mark.parametrize("content", ["1,Seen for abscess\n2,More\n", "note_time,text\nSeen for abscess,x\n"])
def test_messages_hold_no_note_text(saved, content):
    with pytest.raises(ChartsiftError) as refusal:
        read_table(saved(content), NOTES)
    assert "abscess" not in str(refusal.value)


def test_a_quote_in_unquoted_text_is_text(saved, small_blocks):
    rows = "".join(f'{n}\tA {n}" incision\n' for n in range(9)) + '9\t"two\nlines"\n'
    texts = read_table(saved("note_id\ttext\n" + rows, "notes.tsv"), NOTES)["text"].tolist()
    assert texts == [f'A {n}" incision' for n in range(9)] + ["two\nlines"]


@pytest.mark.parametrize("bad", ['"A 2" incision"', '"never closed'])
def test_a_stray_quote_costs_only_its_own_row(saved, small_blocks, bad):
    cells = ["plain", bad, *["plain"] * 9, '"two\nlines"', "plain"]
    chunks = list(
        stream_chunks(saved("note_id,text\n" + "".join(f"{n},{c}\n" for n, c in enumerate(cells))), NOTES)
    )
    assert [chunk.rows[position] for chunk in chunks for position in chunk.problems] == [3]
    texts = [text for chunk in chunks for text in chunk.table["text"].to_pylist()]
    assert texts == ["plain", None, *["plain"] * 9, "two\nlines", "plain"]


def test_a_download_that_was_cut_short_is_refused(saved):
    with pytest.raises(ChartsiftError, match="is damaged"):
        read_table(saved(gzip.compress(CLEAN.encode())[:-12], "notes.csv.gz"), NOTES)


@reusing_fixtures
@given(
    st.lists(st.text('ab ,;\t|"\r\né', max_size=60).map("x{}".format), min_size=1, max_size=12),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_any_text_survives_any_separator_encoding_and_block_edge(
    saved, small_blocks, texts, separator, encoding
):
    content = resaved([("note_id", "text"), *enumerate(texts)], delimiter=separator)
    assert read_table(saved(content.encode(encoding)), NOTES)["text"].tolist() == texts


@settings(reusing_fixtures, max_examples=100)
@given(
    st.lists(
        st.sampled_from([*'1a ,;"\n\r{}[]:', "\0", "\udce9", "text", "03/04/24", '{"text":', "1,234"]),
        max_size=25,
    ),
    st.sampled_from(["t.csv", "t.jsonl", "t.parquet", "t.xlsx", "t.csv.gz", "t.txt"]),
    st.sampled_from(["", "note_id,note_time,text\n", "note_id;line;text\n"]),
)
def test_any_bytes_give_a_table_or_a_message(saved, pieces, name, header):
    path = saved((header + "".join(pieces)).encode(errors="surrogateescape"), name)
    for read in (
        lambda: read_table(path),
        lambda: pd.concat(c.table.to_pandas() for c in stream_chunks(path, NOTES)),
    ):
        try:
            assert isinstance(read(), pd.DataFrame)
        except ChartsiftError as error:
            assert str(error).startswith(str(path))
