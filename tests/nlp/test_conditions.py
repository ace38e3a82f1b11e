import pandas as pd
import pytest

import chartsift
from chartsift.rules.loading import pack_from_yaml
from chartsift.rules.references import Reference

PACK = pack_from_yaml("""
extends: [core]
concepts:
  sign: {terms: [red, hot, swollen]}
  wound: {terms: [wound]}
mentions:
  inflamed: {from: wound, all: [2 of sign]}
documents:
  signs: {cases: [{label: many, all: [3 of sign]}, {label: inflamed, any: [inflamed]}]}
""")


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("The wound is red.", "negative"),
        ("The wound is red and hot.", "inflamed"),
        ("The wound is red but not hot.", "negative"),
        ("The wound is red. It is hot.", "negative"),
        ("Red. Hot. Swollen.", "many"),
    ],
)
def test_a_condition_can_count(text, label):
    assert chartsift.run(pd.DataFrame({"text": [text]}), PACK).documents["label"].tolist() == [label]


@pytest.mark.parametrize(
    ("condition", "value", "attributes", "is_met"),
    [
        ("fever >= 38", 38, {}, True),
        ("fever > 38", 38, {}, False),
        ("fever >= 38", None, {}, False),
        ("fever:any@note > 36 < 38.5", 38.4, {}, True),
        ("pus with side=left|right and site!=none", None, {"side": "left", "site": "hip"}, True),
        ("pus with side=left|right and site!=none", None, {"side": "left"}, False),
    ],
)
def test_a_condition_can_compare_values_and_attributes(condition, value, attributes, is_met):
    assert Reference.parse(condition).requirements.are_met(value, attributes) is is_met
