import io
import re
import shutil
import subprocess
import sys
from html import unescape
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import chartsift
from chartsift.report.highlights import Highlight, highlight, printable


def lines(out):
    return [" ".join(line.split()) for line in out.splitlines()]


def test_the_verdict_comes_first_with_its_chain_down_to_the_terms(cli, pack):
    shown = lines(cli("explain", "Purulent drainage at the incision.", "--rules", pack).out)
    assert shown[:5] == [
        "ssi: positive",
        "wounds.yaml:30 documents.ssi.case1: positive, by any [wound_pus]",
        'wounds.yaml:19 wound_pus "Purulent drainage"',
        'wounds.yaml:9 pus "Purulent drainage"',
        'wounds.yaml:11 site "incision"',
    ]
    assert "[Purulent drainage] at the [incision]." in shown


def test_cues_scopes_and_sections_are_shown(cli, pack):
    shown = lines(cli("explain", "No pus but red wound.\nReturn precautions: ulcer", "--rules", pack).out)
    assert "{No} [pus] but [red] [wound]." in shown
    assert 'wounds.yaml:15 cue absent "No" sets negated; scope "pus"' in shown
    assert "wounds.yaml:4 section plan" in shown
    assert 'wounds.yaml:12 ulcer "ulcer" (hypothetical)' in shown
    assert 'wounds.yaml:26 red_site "red", by its case 1' in shown


def test_a_term_that_a_site_added_points_at_the_sites_file(cli, pack, write):
    write("site.yaml", "extends: wounds.yaml\nconcepts:\n  pus: {add: [gunk]}")
    assert 'site.yaml:3 pus "Gunk"' in lines(cli("explain", "Gunk in the wound", "--rules", "site.yaml").out)


@pytest.mark.parametrize(
    ("text", "rule", "answer"),
    [
        ("Dry.", "pus", "concepts.pus did not fire: none of its terms is in the note"),
        ("Pus in urine.", "pus", 'wounds.yaml:10 "Pus" is within "Pus in urine", which is under unless'),
        ("Pus in urine.", "ssi.positive", "which is under unless"),
        ("Purulent.\n\nDrainage.", "pus", "none of its terms"),
        ("Pus.", "concepts.pus", "concepts.pus did fire"),
        ("Pus seen. Wound dry.", "wound_pus", 'site "Wound" is not in the same sentence'),
        ("Pus seen, no wound.", "wound_pus", 'site "wound" (negated) is not in that state'),
        ("Pus in the ulcer by the wound.", "wound_pus", "wounds.yaml:22 is ruled out by ulcer"),
        ("Red ulcer far from the wound.", "red_site", 'case 1 loses to the nearer rival ulcer "ulcer"'),
        ("Red.", "red_site", "case 1 needs site in the sentence"),
        ("Dry.", "red_site", "needs redness, which the note lacks"),
        ("No pus in the wound.", "ssi.positive", 'wound_pus "pus" (negated) is not in that state'),
        ("Red wound with pus.", "ssi.probable", "holds, but documents.ssi.case1 comes first"),
        ("No change in pus.", "absent", '"No" is hidden by the longer cue not_negation "No change"'),
        ("No fever but pus.", "cues.absent", 'scope "fever", which holds no mention'),
        ("No fever but pus.", "contrast", '"but" matches, and ends the scope of other cues'),
        ("We gave return precautions to her.", "plan", "is not set apart as a heading"),
    ],
)
def test_why_not(cli, pack, text, rule, answer):
    out = cli("explain", text, "--rules", pack, "--why-not", rule).out
    assert answer in " ".join(out.partition("Why not")[2].partition("Note, with")[0].split())


def test_why_not_suggests_a_name(cli, pack):
    result = cli("explain", "Pus.", "--rules", pack, "--why-not", "wound_puss")
    assert result.status == 2
    assert 'did you mean "wound_pus"?' in result.err


def test_a_long_note_counts_the_mentions_that_only_serve_as_conditions(cli, pack):
    text = "Wound dry. " * 30 + "No pus."
    out = cli("explain", text, "--rules", pack).out
    assert "site 30" in out
    assert 'site "Wound"' not in out
    assert cli("explain", text, "--rules", pack, "--all").out.count('site "Wound"') == 30


def test_a_note_comes_from_a_file_a_table_or_standard_input(cli, pack, notes, monkeypatch):
    expected = cli("explain", "Café: pus in the wound", "--rules", pack).out
    Path("note.txt").write_bytes("Café: pus in the wound".encode("cp1252"))
    assert cli("explain", "note.txt", "--rules", pack).out == expected
    table = notes("Dry.", "Café: pus in the wound")
    assert cli("explain", table, "--note", "n2", "--rules", pack).out == expected
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("Café: pus in the wound".encode())))
    assert cli("explain", "-", "--rules", pack).out == expected
    assert "--note ID" in cli("explain", table).err
    assert 'no note has the id "n9"' in cli("explain", table, "--note", "n9").err
    assert "no such file" in cli("explain", "missing.txt").err


def test_only_the_chosen_note_of_a_table_has_to_be_readable(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("export.csv").write_text("note_id,note_time,text\na,soon,Dry.\nb,2024-03-31,Wound infection.\n")
    assert cli("explain", "export.csv", "--note", "b").out.startswith("ssi: positive")
    assert 'export.csv: row 2: "note_time"' in cli("explain", "export.csv", "--note", "a").err


def test_the_time_of_the_note_dates_its_mentions(cli):
    text = "Wound infection on 2021-03-02."
    assert cli("explain", text, "--note-time", "2021-03-04").out.startswith("ssi: positive")
    assert cli("explain", text, "--note-time", "2024-03-04").out.startswith("ssi: negative")
    assert "2024-03-31" in cli("explain", text, "--note-time", "yesterday").err


@pytest.mark.parametrize("colour", ["", "1"])
def test_note_text_is_neither_markup_nor_terminal_codes(cli, pack, monkeypatch, colour):
    monkeypatch.setenv("FORCE_COLOR", colour)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    out = cli("explain", "[bold]x[/red] :smile: No \x1b[2J\x9b\x07 pus", "--rules", pack).out
    assert ("\x1b[" in out) == bool(colour)
    assert "[bold]x[/" in out
    assert ":smile:" in out
    assert not re.search("\x1b\\[2J|\x9b|\x07", out)


def test_explaining_loads_no_heavy_library(pack, write):
    script = (
        "import sys\nfrom chartsift.cli.app import app\n"
        f"app(['explain', '{write('note.txt', 'Pus.')}', '--rules', '{pack}'], standalone_mode=False)\n"
        "print(sorted({'pandas', 'pyarrow', 'spacy'} & set(sys.modules)))"
    )
    out = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert out.splitlines()[-1] == "[]"


@given(
    st.text("ab<>&\"' \r\n\x1b", max_size=30), st.lists(st.tuples(st.integers(-2, 32), st.integers(0, 32)))
)
def test_highlighting_keeps_the_text_whatever_the_spans(text, spans):
    page = highlight(text, [Highlight(start, end, title=text) for start, end in spans])
    assert unescape(re.sub("<[^>]*>", "", str(page))) == printable(text)


def test_every_rule_of_the_shipped_pack_can_be_asked_about():
    pack = chartsift.load_pack("ssi")
    text = "POD 6 after colectomy. Incision red, no pus. Possible abscess. Call if fever."
    for kind in ("mentions", "documents"):
        for name in getattr(pack, kind):
            answers = chartsift.explain(text, why_not=f"{kind}.{name}").account.answers
            assert re.fullmatch(r"[\w/-]+\.yaml:\d+", answers[0].where)
            assert answers[0].text.startswith(f"{kind}.{name}")


@pytest.mark.browser
def test_the_notebook_view_shows_the_note_as_text(pack):
    from playwright.sync_api import sync_playwright

    text = "<img src=x onerror=\"document.title='run'\"> No ulcer.\nPus in the wound."
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content(chartsift.explain(text, pack)._repr_html_())
        assert page.inner_text(".chartsift-note") == text
        assert page.locator(".chartsift-note mark.evidence").all_inner_texts() == ["Pus", "wound"]
        assert page.locator(".chartsift-note mark.cue").all_inner_texts() == ["No"]
        assert page.inner_text(".label") == "positive"
        assert page.locator("img").count() == 0
