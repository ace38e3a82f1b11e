"""Notes as record systems export them give the clean note's text."""

import base64
import gzip
import html
import json
import random

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import chartsift
from chartsift import ChartsiftError, plain_text
from chartsift.tables import NOTES, read_table

CLEAN = "POD 8, 38.9°C\nNo fever\nPus from the incision; she doesn’t have pain. I&D if WBC <4 or >11."


def rtf(text):
    body = "".join(c if c.isascii() else f"\\'{c.encode('cp1252').hex()}" for c in text)
    return r"{\rtf1\ansi{\fonttbl{\f0 Arial;}}\f0 " + body.replace("\n", "\\par\r\n") + "}"


def paragraphs(text):
    return "".join(f"<p>{html.escape(line)}</p>\n" for line in text.split("\n"))


def hl7(text):
    return text.replace("\\", "\\E\\").replace("&", "\\T\\").replace("\r", "").replace("\n", "\\.br\\")


def garbled(text, encoding="cp1252"):
    return text.encode().decode(encoding)


def packed(content):
    return base64.encodebytes(content if isinstance(content, bytes) else content.encode()).decode()


EXPORTS = {
    "paragraphs": paragraphs,
    "breaks": lambda text: html.escape(text).replace("\n", "<BR>\n"),
    "page": lambda text: (
        '<?xml version="1.0" encoding="UTF-8"?><!DOCTYPE html><html><head><title>SSI</title><style/>'
        f"<script>if (a<b) pus()</script><style>p {{}}</style></head><body>{paragraphs(text)}</body></html>"
    ),
    "inline tags": lambda text: text.replace("POD 8", "<b>POD 8</b>"),
    "entities": lambda text: html.escape(text).replace(" ", "&nbsp;").replace("’", "&#8217;"),
    "escaped html": lambda text: html.escape(paragraphs(text)),
    "rtf": rtf,
    "rtf with unicode": lambda text: rtf(text).replace("\\'92", "\\u8217?"),
    "two rtf documents": lambda text: "".join(map(rtf, text.split("\n", 1))),
    "rtf cut short": lambda text: rtf(text)[:-1],
    "rtf in hl7": lambda text: hl7(rtf(text)),
    "rtf in json": lambda text: json.dumps(rtf(text))[1:-1],
    "rtf in base64": lambda text: packed(rtf(text)),
    "hl7": hl7,
    "hl7 hex": lambda text: text.replace("\n", "\\X0D\\\\X0A\\"),
    "hl7 repeats": lambda text: text.replace("\n", "~"),
    "literal n": lambda text: text.replace("\n", "\\n"),
    "literal rn": lambda text: text.replace("\n", "\\r\\n"),
    "json twice": lambda text: json.dumps(json.dumps(text)[1:-1])[1:-1],
    "html in json": lambda text: json.dumps(paragraphs(text))[1:-1],
    "excel": lambda text: text.replace("\n", "_x000D_\n"),
    "mojibake": garbled,
    "latin-1": lambda text: garbled(text, "latin-1"),
    "mac": lambda text: garbled(text, "mac-roman"),
    "double mojibake": lambda text: garbled(garbled(text)),
    "mojibake in html": lambda text: garbled(paragraphs(text)),
    "base64": packed,
    "base64 of utf-16": lambda text: packed(text.encode("utf-16")),
    "hexadecimal": lambda text: "0x" + text.encode().hex().upper(),
    "nuls": lambda text: text.encode("utf-16").decode("latin-1"),
    "nuls first": lambda text: text.encode("utf-16-be").decode("latin-1"),
    "nuls between": "\0".join,
}
PLAIN = [
    "POD 6. Temp <38, WBC >11. Pus from the incision.",
    r"Photos in C:\new\notes and S:\nursing\temp\room4, or \\nas01\notes\today.",
    "From: Ann Lee <a.lee@example.org>\nDrainage: <none>, p <0.05, <b but >a",
    r"Abdomen soft\nontender, c\d\i, no M\R\G or F\C\N\V, w\no pus, d\t pain, s\p colectomy",
    "I&D; H&P; T&C; ~2 cm, 5~10 mL",
    "38°C, 5 µg, naïve, CAFÉ’s, “quoted”, ☐ pus ☒ dry, гной",
    "Unremarkable",
    "Cholecystectomy/appendectomy/herniorrhaphy/colectomy",
    "_" * 80,
    "  two  spaces\r\n\r\n\r\nand a stray \0 \n",
]
NOT_TEXT = [
    "%PDF-1.7\n1 0 obj <</Type /Catalog>>",
    packed(b"%PDF-1.7\n1 0 obj <</Type /Catalog>> endobj"),
    packed(gzip.compress(CLEAN.encode(), mtime=0)),
    random.Random(0).randbytes(300).decode("latin-1"),
    random.Random(0).randbytes(300).decode(errors="replace"),
    "\0" * 20,
    "<p>" + "<span>" * 5000 + "Pus.</p>",
]


@pytest.mark.parametrize("kind", EXPORTS)
def test_every_export_gives_the_clean_note(kind):
    exported = EXPORTS[kind](CLEAN)
    assert plain_text(exported) == CLEAN
    assert read_table(pd.DataFrame({"text": [exported]}), NOTES)["text"][0] == CLEAN


@pytest.mark.parametrize("text", PLAIN)
def test_plain_notes_are_left_alone(text):
    assert plain_text(text) == text


@pytest.mark.parametrize(
    ("exported", "text"),
    [
        ("<p>There is no\n\n   pus.</p>", "There is no pus."),
        ("<p>Drainage <scant pus> by <a@b.org></p></html>Red", "Drainage <scant pus> by <a@b.org>\nRed"),
        ("<table><tr><td><p>Pus</p><td nowrap><p>No</p><tr><td>Red<td>Yes</td></table>", "Pus\tNo\nRed\tYes"),
        ("<table><tr><td>Pus<td> <tr><td>No<td>fever</table>", "Pus\nNo\tfever"),
        ("<table><tr><td>No<td>fever<tr><td><td>Pus</table>", "No\tfever\n\tPus"),
        ("<ul><li>Red<li>Hot</ul><p>&nbsp;</p>", "* Red\n* Hot"),
        ("<p>Plan</p><p>&nbsp;</p><p>Home</p>", "Plan\n\nHome"),
        ("<div>No fever\nPus from the\n  incision</div>", "No fever\nPus from the incision"),
        ("<p><input type=checkbox>Pus <input type=checkbox checked>Dry</p>", "[ ] Pus [x] Dry"),
        ("<p>Drainage: <select><option>Pus<option selected>None</select></p>", "Drainage: None"),
        ("<dl><dt>Fever</dt><dd>none</dd><dt>Pus</dt><dd>yes</dd></dl>", "Fever\tnone\nPus\tyes"),
        ("<p>Red<span style='display: none'> pus</span><!-- pus --></p>", "Red"),
        ("<p>" + "<font>" * 1000 + "Pus.</p>", "Pus."),
        (r"{\rtf1\trowd\intbl Pus\cell No\cell\row\trowd Red\cell Yes\cell\row}", "Pus\tNo\nRed\tYes"),
        (r"{\rtf1 Pus \u-10179?\u-8700?} Signed", "Pus 😄\nSigned"),
        (r"No fever\par Pus\par", "No fever\nPus"),
        (r"\H\Wound\N\ red \F\ hot\.sp2\Pus", "Wound red | hot\nPus"),
        (r"A:\nWound infection\nP:\nkeflex", "A:\nWound infection\nP:\nkeflex"),
        (r"no fever\npus, see C:\new\notes\nHome", "no fever\npus, see C:\\new\\notes\nHome"),
        ("She doesn\ufffdt and didn?t", "She doesn't and didn't"),
    ],
)
def test_what_exports_hold(exported, text):
    assert plain_text(exported) == text


PIECES = [
    *"<>&\\{}~ \n\0;nNEé",
    "<p>",
    "</p>",
    "<td>",
    "<br>",
    "&amp;",
    "&lt;",
    "{\\rtf1 ",
    "\\par ",
    "\\u-9",
]
PIECES += ["\\.br\\", "\\X0D\\", "\\E\\", "Ã", "â€™", "Pus", "C:", "UHVzIGhlcmUu", "&#0;", "\\ud800", "\\'8"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_converting_twice_changes_nothing_and_a_column_agrees(text):
    try:
        plain = plain_text(text)
    except ChartsiftError:
        return
    assert plain_text(plain) == plain
    if plain.strip() and text != "\\N":
        assert read_table(pd.DataFrame({"text": [text]}), NOTES)["text"][0] == plain


def test_a_note_that_is_not_text_is_an_error_and_has_no_label():
    with pytest.warns(UserWarning, match="could not be read"):
        result = chartsift.run(pd.DataFrame({"text": [*NOT_TEXT, "Fine."]}), jobs=1)
    assert len(result.documents) == 1
    assert result.errors["error"].str.contains("not text|damaged").tolist() == [True] * len(NOT_TEXT)


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("filler", [0, 1100])
def test_one_stray_byte_changes_no_other_row(saved, start, filler):
    texts = ["x " * 500] * filler + [
        "☐ Wound infection",
        "It doesn’t look “red”.",
        "No\xa0pus, ≥5 µg, à 38°C, Vac™",
    ]
    rows = "".join(f'{number},Müller,"{text}"\n' for number, text in enumerate(texts, 1))
    path = saved(start + b'"note_id",patient_id,text\n0,a,Caf\xe9\n' + rows.encode())
    notes = read_table(path, NOTES)
    assert notes["text"].tolist() == ["Café", *texts]
    assert set(notes["patient_id"]) == {"a", "Müller"}


@pytest.mark.parametrize(
    ("name", "content", "place"),
    [
        ("a.csv", "note_id,text\n1,a\n2,{line}\n3,b\n", "row 3"),
        ("a.csv", 'note_id,text\n1,"a\nb"\n2,"{lines}"\n3,b\n', "row 3"),
        ("a.jsonl", '{{"text": "a"}}\n{{"text": "{line}"}}\n', "line 2"),
        ("a.json", '[{{"text": "a"}}, {{"text": "{line}"}}]', "line 1"),
    ],
)
def test_a_huge_cell_is_refused_by_its_place(saved, small_blocks, monkeypatch, name, content, place):
    for module in ("decoding", "delimited"):
        monkeypatch.setattr(f"chartsift.tables.{module}.MAX_CELL", 1000)
    path = saved(content.format(line="No pus. " * 1000, lines="No pus, no fever.\n" * 1000), name)
    with pytest.raises(ChartsiftError, match=f"{name}: {place}: a cell is larger than the limit"):
        read_table(path, NOTES)


def test_a_long_line_of_small_cells_is_read(saved, small_blocks, monkeypatch):
    monkeypatch.setattr("chartsift.tables.decoding.MAX_CELL", 1000)
    assert len(read_table(saved("text\r" + "No pus.\r" * 1000), NOTES)) == 1000
    assert len(read_table(saved(json.dumps([{"text": "No pus."}] * 1000), "a.json"), NOTES)) == 1000
