import csv
import random
from pathlib import Path

import pytest


def rows(out):
    return [" ".join(line.split()) for line in out.splitlines()]


@pytest.fixture
def edited(pack, write):
    return write(
        "new.yaml",
        """\
        extends: wounds.yaml
        concepts:
          pus: {add: [gunk, pus pocket]}
          redness: {replace: {terms: [erythema]}}
        cues:
          cleared: {terms: [cleared of], sets: negated}
        """,
    )


@pytest.fixture
def corpus(notes):
    return notes("Gunk in the wound.", "Red wound.", "Wound cleared of pus.", "A pus pocket.", "Dry.")


def test_changes_are_grouped_by_rule_with_labels_first(cli, pack, edited, corpus):
    shown = rows(cli("rules", "diff", pack, edited, corpus).out)
    assert shown[:5] == [
        "4 of 5 notes changed, 3 with another label.",
        "",
        "documents.ssi.case1 (wounds.yaml:30): 2 relabelled",
        "n1 ssi: negative -> positive [Gunk] in the wound.",
        "n3 ssi: positive -> negative Wound cleared of [pus].",
    ]
    assert {
        "concepts.pus (wounds.yaml:6): 1 added, 1 with another span",
        'n4 pus: "pus" affirmed -> "pus pocket" affirmed A [pus pocket].',
        "concepts.redness (wounds.yaml:13): 1 removed",
        "cues.cleared (new.yaml:6): 1 with other flags",
        "n3 pus: affirmed -> negated Wound cleared of [pus].",
    } <= set(shown)


def test_the_same_pack_changes_nothing(cli, pack, corpus):
    assert cli("rules", "diff", pack, pack, corpus).out == "0 of 5 notes changed, 0 with another label.\n"


def test_a_gold_standard_shows_what_was_fixed_and_broken(cli, pack, edited, corpus, write):
    gold = write("gold.csv", "note_id,label\nn1,yes\nn2,yes\nn3,no\nn4,yes\nn5,no\n")
    shown = rows(cli("rules", "diff", pack, edited, corpus, "--gold", gold).out)
    assert "Against the gold standard (5 notes): 2 fixed, 1 broken, 1 still wrong." in shown
    assert shown[-5:] == [
        "Broken:",
        "n2 ssi gold positive, now negative",
        "Fixed:",
        "n1 ssi gold positive, was negative",
        "n3 ssi gold negative, was positive",
    ]


def test_gold_spans_are_compared_too(cli, pack, edited, corpus, write):
    gold = write("gold.csv", "note_id,start,end,class\nn1,0,4,pus\nn2,0,3,redness\n")
    shown = rows(cli("rules", "diff", pack, edited, corpus, "--gold", gold).out)
    assert shown[-4:] == ["Broken:", "n2 redness at 0:3 now missed", "Fixed:", "n1 pus at 0:4 was missed"]


def test_a_long_list_is_cut_on_screen_and_whole_in_the_file(cli, pack, edited, notes):
    command = ("rules", "diff", pack, edited, notes(*["Gunk \x1b[2J."] * 12), "--out", "out")
    out = cli(*command).out
    assert "and 2 more" in out
    assert "\x1b" not in out
    with Path("out/changes.csv").open(encoding="utf-8-sig") as file:
        changes = [(row["kind"], row["rule"], row["start"], row["end"]) for row in csv.DictReader(file)]
    assert changes == [("added", "concepts.pus", "0", "4")] * 12
    assert "--overwrite" in cli(*command).err


def test_suggestions_come_with_counts_and_examples(cli, write, notes):
    pack = write(
        "a.yaml", "concepts: {found: {terms: [wound infection, erythema], unless: [erythema nodosum]}}"
    )
    chance = random.Random(0)
    signs = ["Spreading {} around the incision.", "Mild {} and warmth noted.", "There is less {} today."]
    drugs = ["Give {} twice daily.", "She takes {} for pain.", "Stop {} before surgery."]
    texts = [
        chance.choice(frames).format(word)
        for frames, words in ((signs, ["erythema", "redness"]), (drugs, ["aspirin", "tramadol"]))
        for word in words * 15
    ]
    texts += ["Has a wound infeciton."] * 2 + ["Ear infeciton.", "A wound injection.", "Wound infections."]
    texts += ["Eyrthema nodosum."]
    shown = rows(cli("rules", "suggest", "found", notes(*texts), "--rules", pack).out)
    assert shown[:8] == [
        "found matches 15 times in 66 notes.",
        "",
        "Misspellings:",
        "wound infeciton 2 like infection n61: Has a [wound infeciton].",
        "",
        "Word forms:",
        "wound infections 1 like infection n65: [Wound infections].",
        "",
    ]
    assert shown[9].startswith("redness 15 similarity")
    assert not any("aspirin" in line for line in shown)


@pytest.mark.parametrize("text", [".", "Pus.", "İİ ß . pus"])
def test_too_little_text_gives_no_suggestion(cli, pack, notes, text):
    assert "Nothing to propose" in cli("rules", "suggest", "pus", notes(text), "--rules", pack).out


def test_an_unknown_concept_is_named(cli, pack, notes):
    assert 'did you mean "pus"?' in cli("rules", "suggest", "puss", notes("Pus."), "--rules", pack).err
