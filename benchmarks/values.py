"""How many vital signs and blood results the measurements pack reads rightly in labelled sentences.

    python benchmarks/values.py SENTENCES.jsonl [--part aside|rest] [--errors]

Each line holds `text` and `values`, a list of [measure, value]. A pair is right if the measure agrees and the
value is within the labels' rounding. Only the measures that the file labels are scored.
"""

import argparse
import json
import random
from pathlib import Path

import pandas as pd

import chartsift

SEED, SHARE_ASIDE = 17, 0.4


def part_of(lines: list[str], part: str) -> list[str]:
    order = list(range(len(lines)))
    random.Random(SEED).shuffle(order)
    aside = set(order[: round(SHARE_ASIDE * len(lines))])
    return [line for at, line in enumerate(lines) if part == "all" or (at in aside) == (part == "aside")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, nargs="?")
    parser.add_argument(
        "--data", type=Path, help="in place of a path: the folder with values/sentences.jsonl"
    )
    parser.add_argument("--quick", action="store_true", help="changes nothing, as the set is small")
    parser.add_argument("--part", choices=["all", "aside", "rest"], default="all")
    parser.add_argument("--errors", action="store_true", help="print each sentence with an error")
    options = parser.parse_args()
    if not (options.path or options.data):
        parser.exit(message="Skipped: give a path or --data.\n")
    lines = (options.path or options.data / "values/sentences.jsonl").read_text(encoding="utf-8").splitlines()
    labelled = {measure for line in lines for measure, _ in json.loads(line)["values"]}
    cases = [json.loads(line) for line in part_of(lines, options.part)]
    notes = pd.DataFrame({"note_id": range(len(cases)), "text": [case["text"] for case in cases]})
    mentions = chartsift.run(notes, rules="measurements", jobs=1).mentions
    mentions = mentions[mentions["concept"].isin(labelled)]
    by_note = dict(list(mentions.groupby(mentions["note_id"].astype(int))))
    right = missed = extra = 0
    for number, case in enumerate(cases):
        rows = by_note.get(number, mentions[:0])
        found, lacking = list(zip(rows["concept"], rows["value"], strict=True)), []
        for measure, value in case["values"]:
            slack = 0.051 if measure == "temperature" else max(0.0051, 0.005 * value)
            if same := [pair for pair in found if pair[0] == measure and abs(pair[1] - value) <= slack]:
                found.remove(same[0])
                right += 1
            else:
                lacking.append((measure, value))
        missed, extra = missed + len(lacking), extra + len(found)
        if options.errors and (lacking or found):
            print(f"{case['text']}\n  missed {lacking}, extra {found}")
    print(
        f"{len(cases)} sentences, {right + missed} values: {right} right, {missed} missed, {extra} extra; "
        f"precision {right / (right + extra):.3f}, recall {right / (right + missed):.3f}, "
        f"F1 {2 * right / (2 * right + missed + extra):.3f}"
    )


if __name__ == "__main__":
    main()
