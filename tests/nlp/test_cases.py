"""Fictional cases, model-written and model-labelled, on which the packs were developed.

They guard against regressions and say nothing of accuracy: benchmarks/accuracy.py measures that.
A case that the packs still get wrong is marked `known_miss`, and must be unmarked once it is fixed.
"""

import json
from pathlib import Path

import pandas as pd
import pytest

import chartsift


def cases(name):
    with open(Path(__file__).parent / "cases" / f"{name}.jsonl", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def known_misses(listed):
    return [case["text"] for case in listed if case.get("known_miss")]


def test_context_flags():
    snippets, missed = cases("snippets"), []
    for case in snippets:
        [found] = chartsift.qualify(case["text"], [(case["start"], case["end"])])
        if any(getattr(found, flag) != value for flag, value in case["expect"].items()):
            missed.append(case["text"])
    assert missed == known_misses(snippets)


@pytest.mark.parametrize("name", ["notes", "passages"])
def test_verdicts(name):
    notes = pd.DataFrame(cases(name))
    labels = chartsift.run(notes[["text"]]).documents["label"]
    assert notes["text"][labels != notes["label"]].tolist() == known_misses(cases(name))
