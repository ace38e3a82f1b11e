import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import maximum_bipartite_matching
from scipy.stats import beta
from sklearn.metrics import cohen_kappa_score, precision_recall_fscore_support

from chartsift.annotations.reading import read_annotations
from chartsift.annotations.scoring import score

NOTES = """note_id,patient_id,note_time,text
001,1,2024-01-05,Pus from the incision. <script>document.title='x'</script>
002,2,2024-01-05,No wound infection.
003,3,2024-01-05,Possible wound infection.
004,4,2024-01-05,Incision clean and dry. Call if you see a wound infection.
"""
GOLD = "Note ID;Label\n1;Yes\n2;yes\n3;1\n4;NO\n"


def row(result, level, name, kind):
    table = result.table if hasattr(result, "parts") else pd.read_csv(Path(result) / "scores.csv")
    return table.set_index(["level", "name", "class"]).loc[level, name, kind]


def labels(values, **columns):
    return pd.DataFrame({"note_id": range(len(values)), "label": values, **columns})


def spans(*rows):
    return pd.DataFrame([("n", *found) for found in rows], columns=["note_id", "start", "end", "label"])


@pytest.mark.parametrize("arguments", [["--notes", "notes.csv"], ["run"]])
def test_labels_against_rules_or_a_run(write, cli, arguments):
    write({"notes.csv": NOTES, "gold.csv": GOLD})
    cli("run", "notes.csv", "--out", "run", "--jobs", 1)
    scored = cli("score", "gold.csv", *arguments, "--out", "out")
    assert '"probable" counts as "positive"' in scored.out and "Errors: 1 wrong label." in scored.out
    assert row("out", "document", "ssi", "positive")[["tp", "fp", "fn"]].tolist() == [2, 0, 1]
    assert pd.read_csv("out/errors.csv")[["note_id", "gold", "found"]].values.tolist() == [
        [2, "positive", "negative"]
    ]
    assert "No wound infection." in Path("out/report.html").read_text()
    assert "--overwrite" in cli("score", "gold.csv", *arguments, "--out", "out").err
    cli("score", "gold.csv", *arguments, "--probable", "negative", "--out", "out", "--overwrite")
    assert row("out", "document", "ssi", "positive")["fn"] == 2


def test_reviewed_operations_against_a_run(write, cli):
    operations = "operation_id,patient_id,operation_time\n" + "".join(
        f"o{n},{n},2024-01-01\n" for n in range(1, 5)
    )
    reviewed = "operation_id,patient_id,label,depth,reviewer\no1,1,1,deep,r\no3,3,0,,r\no4,4,,,\no9,9,1,,r\n"
    write({"notes.csv": NOTES, "operations.csv": operations, "reviewed.csv": reviewed})
    cli("run", "notes.csv", "--operations", "operations.csv", "--out", "run", "--jobs", 1)
    scored = cli("score", "reviewed.csv", "run", "--out", "out")
    assert row("out", "operation", "ssi", "positive")[["tp", "fp", "fn"]].tolist() == [1, 1, 0]
    assert "such as o9" in scored.out and "not annotated yet" in scored.err
    assert "make a run with --operations" in cli("score", "reviewed.csv").err


@pytest.mark.parametrize("to", ["ehost", "brat", "table"])
@pytest.mark.parametrize("source", ["notes.csv", "run"])
def test_an_export_has_the_ssi_schema_and_agrees_with_its_run(write, cli, to, source):
    write({"notes.csv": NOTES})
    cli("run", "notes.csv", "--out", "run", "--jobs", 1)
    assert cli("annotations", "export", source, "--to", to, "--batch-size", 3, "--out", "batches").status == 0
    corpus = read_annotations("batches")
    found = {
        name: [(a.kind, *a.attributes.values()) for a in d.annotations]
        for name, d in corpus.documents.items()
    }
    assert found == {
        "001": [("Evidence_of_SSI", "affirmative", "current"), ("SSI_Status", "affirmative")],
        "002": [("Evidence_of_SSI", "negated", "current"), ("SSI_Status", "negated")],
        "003": [("Evidence_of_SSI", "probable", "current"), ("SSI_Status", "probable")],
        "004": [("SSI_Status", "negated")],
    }
    if to != "table":
        assert [len(batch) for batch in corpus.batches().values()] == [3, 1]
        assert corpus.classes["Evidence_of_SSI"]["Temporality"] == ["current", "past"]
    result = score("batches", "run")
    assert not result.differences and len(result.parts) == 5 and (result.table["f1"] == 1).all()


def test_sentences_as_spans(write, cli):
    write({"notes.csv": "text\nSeen today. Pus from the infected incision. Home soon."})
    cli("annotations", "export", "notes.csv", "--sentences", "--out", "batches")
    assert read_annotations("batches").annotations[0].quote == "Pus from the infected incision."
    assert score("batches").differences and not score("batches", sentences=True).differences


def test_a_run_whose_notes_changed_is_not_exported(write, cli):
    write({"notes.csv": NOTES})
    cli("run", "notes.csv", "--out", "run", "--jobs", 1)
    write({"notes.csv": NOTES.replace("No wound", "Well. No wound")})
    assert "002: the note has changed" in cli("annotations", "export", "run", "--out", "batches").err


def test_another_pack_and_a_schema_of_ones_own(write, cli, knowtator):
    pack = "extends: core\nconcepts: {fall: {terms: [fell, fall]}}\n"
    pack += "documents: {falls: {cases: [{label: positive, any: fall}]}}"
    schema = "mentions: {Event: {from: fall, attributes: {assertion: {negated: absent, default: present}}}}"
    gold = knowtator(
        ("Event", [(4, 8)], "fell", {"assertion": "present"}),
        ("Event", [(13, 17)], "fall", {"assertion": "present"}),
    )
    write({"falls.yaml": pack, "schema.yaml": schema, "notes/n.txt": "She fell.\r\nNo fall."})
    write({"p/corpus/n.txt": "She fell.\nNo fall.", "p/saved/n.txt.knowtator.xml": gold})
    assert "a --schema can tie it" in cli("score", "p", "--rules", "falls.yaml").err
    cli("run", "notes", "--rules", "falls.yaml", "--out", "run", "--jobs", 1)
    result = score("p", "run", schema="schema.yaml")
    assert [found[1:6] for found in result.differences] == [
        ("attribute", "assertion", "value", "present", "absent")
    ]
    cli("annotations", "export", "run", "--out", "batches")
    assert row(score("batches", rules="falls.yaml"), "document", "falls", "positive")["tp"] == 1
    write({"schema.yaml": schema.replace("fall", "fal")})
    assert (
        'schema.yaml:1: the pack reports no "fal"; did you mean "fall"?'
        in cli("score", "p", "run", "--schema", "schema.yaml").err
    )


def test_values_are_compared(write, knowtator):
    gold = knowtator(
        ("temperature", [(0, 7)], "Temp 39", {"value": "39"}),
        ("temperature", [(9, 16)], "Temp 37", {"value": "37.5"}),
    )
    schema = "mentions: {temperature: {from: temperature, copies: [value]}}"
    write({"schema.yaml": schema, "p/corpus/n.txt": "Temp 39. Temp 37.", "p/saved/n.txt.knowtator.xml": gold})
    result = score("p", rules="measurements", schema="schema.yaml")
    assert [found[4:6] for found in result.differences] == [("37.5", "37")]


def test_codes_are_compared(write, knowtator):
    gold = knowtator(
        ("problem", [(0, 3)], "HTN", {"code": "A|B"}), ("problem", [(5, 8)], "CKD", {"code": "D"})
    )
    write({"p/corpus/n.txt": "HTN. CKD.", "p/saved/n.txt.knowtator.xml": gold})
    write(
        {
            "terms.csv": "term,code\nhtn,A\nhtn,B\nckd,C",
            "a.yaml": "concepts: {problem: {dictionary: terms.csv}}",
        }
    )
    write({"schema.yaml": "mentions: {problem: {from: problem, copies: [code]}}"})
    result = score("p", rules="a.yaml", schema="schema.yaml")
    assert [found[4:6] for found in result.differences] == [("d", "c")]


def test_two_annotators_of_one_project(write, cli, knowtator):
    marks = [
        ("Pus", [(0, 4)], "Pus ", {}, "a"),
        ("Pus", [(0, 3)], "Pus", {}, "b"),
        ("Site", [(7, 12)], "wound", {}, "b"),
    ]
    write(
        {
            "p/corpus/n.txt": "Pus at wound edge",
            "p/saved/n.txt.knowtator.xml": knowtator(*marks),
            "p/corpus/m.txt": "x",
        }
    )
    assert "add --annotator with one of a, b" in cli("score", "p").err
    agreed = cli("score", "p", "--annotator", "a", "--annotator", "b", "--out", "out")
    assert "Disagreements: 1 only the second." in agreed.out
    assert row("out", "mention", "strict", "micro")["f1"] == pytest.approx(2 / 3)
    by_word = cohen_kappa_score(["Pus", "", "", ""], ["Pus", "", "Site", ""])
    assert row("out", "mention", "overlapping", "micro")["kappa"] == pytest.approx(by_word)


def test_kinds_of_span_errors():
    gold = spans((0, 5, "A"), (10, 20, "A"), (30, 35, "A"), (40, 45, "B"))
    found = spans((0, 5, "A"), (10, 12, "A"), (14, 16, "A"), (30, 35, "B"), (45, 50, "B"))
    result = score(gold, found)
    assert row(result, "mention", "strict", "micro")[["tp", "fp", "fn"]].tolist() == [1, 4, 3]
    assert row(result, "mention", "overlapping", "micro")[["tp", "fp", "fn"]].tolist() == [2, 3, 2]
    assert sorted(found.kind for found in result.differences) == [
        "boundary",
        "class",
        "extra",
        "extra",
        "missed",
    ]


def test_a_bad_row_among_the_notes_is_reported_and_stops_nothing(write, cli):
    write({"notes.csv": NOTES + "005,5,2024-01-05,\n", "gold.csv": GOLD})
    scored = cli("score", "gold.csv", "--notes", "notes.csv")
    assert "on 4 notes" in scored.out and "notes.csv: row 6" in scored.err


def test_gold_in_a_data_frame_with_its_text():
    gold = pd.DataFrame({"text": ["Pus from the incision.", "Dry."], "label": [True, False]})
    assert row(score(gold), "document", "ssi", "micro")["tp"] == 2


def test_conflicting_labels_are_refused(write, cli):
    write({"gold.csv": "note_id,label,text\n1,yes,Pus.\n1,no,Pus.\n"})
    assert '1: is labelled both "positive" and "negative"' in cli("score", "gold.csv").err


@pytest.mark.filterwarnings("ignore")
@given(st.lists(st.tuples(*[st.sampled_from("abc")] * 2), min_size=1, max_size=30))
def test_figures_match_scikit_learn(pairs):
    gold, found = map(list, zip(*pairs, strict=True))
    result = score(labels(gold), labels(found))
    for average in ("micro", "macro"):
        expected = precision_recall_fscore_support(gold, found, average=average, zero_division=0)[:3]
        ours = row(result, "document", "label", average)
        assert ours[["precision", "recall", "f1"]].tolist() == pytest.approx(expected)
        assert 0 <= ours["f1_low"] <= ours["f1"] <= ours["f1_high"] <= 1
    assert result.parts[0].kappa.value == pytest.approx(cohen_kappa_score(gold, found), nan_ok=True)


@given(*[st.sets(st.tuples(st.integers(0, 30), st.integers(1, 8)), min_size=1, max_size=8)] * 2)
def test_overlapping_spans_make_the_most_pairs(first, second):
    gold = [(2 * start, 2 * (start + size), "A") for start, size in first]
    found = [(2 * start + 1, 2 * (start + size), "A") for start, size in second]  # never exactly the same
    touching = csr_matrix([[a < d and c < b for c, d, _ in found] for a, b, _ in gold])
    pairs = row(score(spans(*gold), spans(*found)), "mention", "overlapping", "A")["tp"]
    assert pairs == (maximum_bipartite_matching(touching) >= 0).sum()


def test_intervals_are_jeffreys_for_notes_and_wider_for_patients():
    gold, found = ["yes"] * 50, ["yes"] * 40 + ["no"] * 10
    alone = row(score(labels(gold), labels(found)), "document", "label", "positive")
    assert alone[["recall_low", "recall_high"]].tolist() == pytest.approx(
        beta.ppf([0.025, 0.975], 40.5, 10.5), abs=0.015
    )
    assert alone["precision"] == 1 and alone["precision_low"] < 0.96
    grouped = score(labels(gold, patient_id=np.arange(50) // 10), labels(found))
    assert row(grouped, "document", "label", "positive")["recall_low"] < alone["recall_low"] - 0.1


@pytest.mark.browser
@pytest.mark.slow
def test_the_page_filters_errors_and_shows_notes_as_text(write, cli):
    from playwright.sync_api import sync_playwright

    write({"notes.csv": NOTES, "gold.csv": "note_id,label\n001,no\n002,yes\n"})
    cli("score", "gold.csv", "--notes", "notes.csv", "--out", "out")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(Path("out/report.html").resolve().as_uri())
        page.fill("#words", "pus")
        assert page.locator("article:visible mark.found").all_inner_texts() == ["Pus"]
        page.click("article:visible summary")
        page.wait_for_selector("details .note:has-text('<script>')")
        assert page.title() == "Score · chartsift"


def test_labels_may_be_the_topics_name_but_not_all_unknown(cli, tmp_path):
    texts = ["Pus from the incision.", "No wound infection.", "Possible wound infection.", "Seen."]
    result = score(labels(["SSI", "No SSI", "ssi", "non-SSI"], text=texts))
    assert row(result, "document", "ssi", "micro")["f1"] == 1
    labels(["case", "control", "case", "control"], text=texts).to_csv(tmp_path / "gold.csv", index=False)
    refused = cli("score", tmp_path / "gold.csv")
    assert refused.status == 2 and 'never labels ssi "case"' in refused.err
