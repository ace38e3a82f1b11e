import pandas as pd
import pytest

import chartsift
from chartsift.nlp.engine import engine_for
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


TWINS = pack_from_yaml("""
extends: [core]
attributes:
  site: {a: [hip], b: [knee], c: [foot], d: [hand], e: [arm], f: [leg], g: [neck], h: [back]}
concepts:
  rash: {terms: [rash], takes: [site]}
  fever: {terms: [fever]}
mentions:
  spreading: {from: fever, all: [2 of rash@note]}
  repeated: {from: rash, all: [rash@note]}
""")


@pytest.mark.parametrize(
    ("text", "inferred"),
    [
        ("Fever. Rash of the hip and knee.", set()),
        ("Fever. Rash of the hip and knee. Rash.", {"spreading", "repeated"}),
        ("Fever. Rash of hip, knee, foot, hand, arm, leg, neck and back. Rash.", {"spreading", "repeated"}),
    ],
)
def test_a_mention_with_several_values_counts_once_and_hides_no_other(text, inferred):
    mentions = chartsift.run([text], TWINS).mentions
    assert set(mentions.loc[mentions["inferred"], "concept"]) == inferred


def test_a_count_rests_on_different_mentions():
    parsed = engine_for(TWINS).read("Fever. Rash of the hip and knee. Rash.")
    [spreading] = [own for own in parsed.mentions if own.concept == "spreading"]
    assert [own.start for own in spreading.support] == [0, 7, 33]


def test_a_rule_keeps_the_longest_of_sources_that_start_together():
    rules = {
        "concepts": {
            "pus": {"terms": ["pus"]},
            "pocket": {"terms": ["pus pocket"], "counts_as": "pus", "with": {"level": "deep"}},
        },
        "mentions": {"sign": {"from": "pus"}},
    }
    mentions = chartsift.run(["A pus pocket."], rules).mentions
    assert mentions.loc[mentions["inferred"], "text"].tolist() == ["pus pocket"]


@pytest.mark.parametrize("order", [1, -1])
def test_topics_may_share_an_attribute_that_is_boolean_in_one(order):
    def decided(label):
        return {"cases": [{"label": label, "any": ["pus"]}]}

    topics = {
        label: decided("positive") | {"attributes": {"grade": decided(label)}} for label in ("true", "x")
    }
    rules = {"concepts": {"pus": {"terms": ["pus"]}}, "documents": dict(list(topics.items())[::order])}
    assert chartsift.run(["Pus."], rules).documents["grade"].tolist() == ["true", "x"][::order]


@pytest.mark.parametrize("name", ["scan", "scanned"])
@pytest.mark.parametrize("others", [[], ["Fever."]])
def test_an_internal_name_keeps_a_date_from_the_onset_in_every_note(name, others):
    pack = pack_from_yaml(f"""
    concepts:
      pus: {{terms: [pus]}}
      fever: {{terms: [fever]}}
      scan: {{terms: [scan], internal: true}}
    mentions:
      febrile: {{from: fever}}
      scanned: {{from: scan, internal: true}}
    documents:
      ssi: {{cases: [{{label: positive, any: [pus]}}], not_onset: [{name}]}}
    episodes:
      ssi: {{window: {{from: 0d, through: 30d}}, cases: [{{label: positive, any: [ssi.positive]}}]}}
    """)
    documents = chartsift.run(
        ["Pus was seen on the scan of POD 5.", "Pus on POD 4.", *others], pack
    ).documents
    assert documents["postop_day"].fillna(0).tolist()[:2] == [0, 4]
