"""Accuracy of the ssi pack on the cases that were set aside, and never used to write a rule.

Of each public set, a third is held out, by a checksum of the text. `benchmarks/cases/held-out` holds
model-written, model-labelled cases whose writer did not see the rules. To keep these figures first-try,
do not read the held-out errors: move a set to `tests/nlp/cases` first, and have a new one written.
"""

import argparse
import json
import zlib
from pathlib import Path

import pandas as pd
from sklearn.metrics import f1_score

import chartsift

HELD_OUT = Path(__file__).parent / "cases" / "held-out"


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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="folder that holds assertions/ and ssi-labels/")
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
            ("MTSamples", read(data / "ssi-labels/mtsamples.jsonl", third=True), false_alarms),
        ]
    for name, cases, measure in sets:
        print(f"{name:18}{len(cases):5} cases  {measure(cases)}")


if __name__ == "__main__":
    main()
