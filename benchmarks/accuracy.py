"""Accuracy of the ssi pack on the cases that were set aside, and never used to write a rule.

Of each public set, a third is held out, by a checksum of the text. `benchmarks/cases/held-out` holds
model-written, model-labelled cases whose writer did not see the rules. To keep these figures first-try,
do not read the held-out errors: move a set to `tests/nlp/cases` first, and have a new one written.

The last rows need no labels: they count the mentions in MTSamples whose flags change under MIMIC's masks.
"""

import argparse
import calendar
import json
import re
import zlib
from functools import partial
from pathlib import Path

import pandas as pd
from sklearn.metrics import f1_score

import chartsift
from chartsift.rules.loading import load_pack
from chartsift.rules.schema import FLAGS

HELD_OUT = Path(__file__).parent / "cases" / "held-out"
_DAY = rf"(?:{'|'.join(calendar.month_name[1:])}) \d\d?(?:th)?(?:, \d{{4}})?"
# What a de-identifier takes out, as far as its shape tells, with MIMIC-III's mask for it.
IDENTIFIERS = {
    "[**Known lastname 12**]": r"(?:(?<=\b[DM][rs]\. )|(?<=\bMrs\. ))[A-Z]\w*|\b(?:ABCD?|XYZ|Sample \w+)\b",
    "[**Age over 90 **]": r"\b\d{1,3}(?=[- ](?:year|month|yr)s?[- ]old| y/?o\b| years of age)",
    "[**Date 34**]": rf"\b(?:\d\d?/\d\d?/\d{{2,4}}|MM/DD/YYYY|Month DD, YYYY|{_DAY})\b",
}
# MTSamples says "the patient" where a hospital's note has a name.
PATIENT = r"\b[Tt]he patient\b"
YEAR = r"\b(?:19|20)\d\d\b"


def read(path, third=False):
    with open(path, encoding="utf-8") as lines:
        cases = [json.loads(line) for line in lines]
    return [case for case in cases if not third or zlib.crc32(case["text"].lower().encode()) % 3 == 0]


def flags(cases):
    found = [chartsift.qualify(case["text"], [(case["start"], case["end"])])[0]._asdict() for case in cases]
    expected = pd.DataFrame([case["expect"] for case in cases])
    return expected, pd.DataFrame(found)[expected.columns]


def all_flags_right(cases):
    expected, found = flags(cases)
    return f"all flags right {((expected == found) | expected.isna()).all(axis=1).mean():.3f}"


def f1_by_flag(cases):
    expected, found = flags(cases)
    names = ["negated", "historical", "hypothetical"]
    return ", ".join(
        f"{name} F1 {f1_score(expected[name], found[name]):.3f} ({expected[name].sum()})" for name in names
    )


def labels(cases):
    table = pd.DataFrame(cases)
    return table["label"], chartsift.run(table[["text"]]).documents["label"]


def verdicts(cases):
    expected, found = labels(cases)
    flagged = f1_score(expected != "negative", found != "negative")
    return f"three-way accuracy {(expected == found).mean():.3f}, F1 of flagged {flagged:.3f}"


def false_alarms(cases):
    expected, found = labels(cases)
    flagged = found[expected == "negative"] != "negative"
    return f"negatives flagged {flagged.mean():.1%} ({flagged.sum()} of {len(flagged)})"


def masked(text, style, years):
    """The text with MIMIC-IV's or MIMIC-III's masks, and for each offset of the text, its place there."""
    masks = list(IDENTIFIERS.items())
    masks += [("Mr. [**Known lastname 12**]", PATIENT), *[("[**Year 56**]", YEAR)] * years]
    pieces, places, passed, length = [], [], 0, 0
    for found in re.finditer("|".join(f"({pattern})" for _, pattern in masks), text):
        mask = masks[found.lastindex - 1][0]
        mask = re.sub(r"\[.*", "___", mask) if style == "MIMIC-IV" else mask
        kept = text[passed : found.start()]
        places += [*range(length, length + len(kept)), *[None] * len(found[0])]
        pieces += [kept, mask]
        passed, length = found.end(), length + len(kept) + len(mask)
    places += range(length, length + len(text) - passed)
    return "".join(pieces) + text[passed:], places


def flags_of_mentions(texts):
    mentions = chartsift.run(pd.DataFrame({"note_id": range(len(texts)), "text": texts})).mentions
    mentions = mentions[mentions["concept"].isin(list(load_pack("ssi").concepts))]
    keys = zip(mentions["note_id"].astype(int), mentions["start"], mentions["concept"], strict=True)
    return dict(zip(keys, mentions[list(FLAGS)].to_numpy().tolist(), strict=True))


def changed_by_masks(cases, style, years=False):
    """The share of the dictionary's mentions that masking gives other flags, or loses."""
    texts = [case["text"] for case in cases]
    hidden, places = zip(*(masked(text, style, years) for text in texts), strict=True)
    before, after = flags_of_mentions(texts), flags_of_mentions(hidden)
    changed = sum(
        after.get((note, places[note][start], concept)) != own
        for (note, start, concept), own in before.items()
    )
    return f"flags changed {changed / len(before):.2%} ({changed} of {len(before)} mentions)"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="folder that holds assertions/, ssi-labels/ and mtsamples/")
    parser.add_argument("--quick", action="store_true", help="makes no difference")
    data = parser.parse_args().data
    sets = [
        ("Fresh snippets", read(HELD_OUT / "snippets.jsonl"), all_flags_right),
        ("Fresh notes", read(HELD_OUT / "notes.jsonl"), verdicts),
        ("Fresh passages", read(HELD_OUT / "passages.jsonl"), verdicts),
    ]
    if data:
        sets += [
            ("NegEx kit", read(data / "assertions/negex-kit.jsonl", third=True), f1_by_flag),
            ("Written snippets", read(data / "assertions/written.jsonl", third=True), all_flags_right),
            ("Written notes", read(data / "ssi-labels/written.jsonl", third=True), verdicts),
            ("Case reports", read(data / "ssi-labels/case-reports.jsonl", third=True), verdicts),
            ("Whole case reports", read(data / "ssi-labels/whole-case-reports.jsonl", third=True), verdicts),
            ("MTSamples", read(data / "ssi-labels/mtsamples.jsonl", third=True), false_alarms),
        ]
        notes = read(data / "mtsamples/notes.jsonl")
        sets += [
            ("MIMIC-III masks", notes, partial(changed_by_masks, style="MIMIC-III")),
            ("MIMIC-IV masks", notes, partial(changed_by_masks, style="MIMIC-IV")),
            ("The same, years too", notes, partial(changed_by_masks, style="MIMIC-IV", years=True)),
        ]
    for name, cases, measure in sets:
        print(f"{name:20}{len(cases):5} cases  {measure(cases)}")


if __name__ == "__main__":
    main()
