import json
import re

import jsonschema
import pandas as pd
import pytest
import yaml

import chartsift
from chartsift import ChartsiftError, load_pack
from chartsift.rules.loading import PACKS, pack_from_yaml, shipped_name, shipped_packs

BASE = """\
cues:
  absent: {terms: [no], sets: negated}
  possible: {terms: [maybe], sets: uncertain}
concepts:
  pus: {terms: [pus]}
  site: {terms: [wound]}
mentions:
  wound_pus: {from: pus, all: [site]}
"""


@pytest.fixture
def check(cli, write):
    """The warnings for a pack that extends a small one."""

    def check(content):
        write("base.yaml", BASE)
        result = cli("rules", "check", write("site.yaml", f"extends: base.yaml\n{content}"))
        assert result.status == 0, result.err
        return result.out.splitlines()[:-1]

    return check


def cases(*conditions):
    lines = (f"      - {{label: l{number}, {text}}}\n" for number, text in enumerate(conditions))
    return "documents:\n  ssi:\n    cases:\n" + "".join(lines)


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.slow] * (n != "ssi")) for n in shipped_packs()]
)
def test_shipped_packs_are_clean(cli, name):
    result = cli("rules", "check", name, "--strict")
    assert result.status == 0, result.out
    assert re.fullmatch(r"\S+: (\d+) of \1 examples passed, 0 warnings.\n", result.out)


def test_a_failing_example_is_named_and_sets_the_status(cli, write):
    content = """\
        concepts:
          pus:
            terms: [pus]
            examples:
              - {text: Pus., expect: [pus]}
              - {text: Purulence., expect: [pus]}
              - {text: Pus., expect: []}
    """
    result = cli("rules", "check", write("a.yaml", content))
    assert result.status == 1
    assert result.out.splitlines() == [
        "a.yaml:6: example failed: concepts.pus: missed pus",
        "a.yaml:7: example failed: concepts.pus: false alarm: found pus",
        "a: 1 of 3 examples passed, 0 warnings.",
    ]


def test_only_strict_fails_on_a_warning(cli, write):
    write("a.yaml", "lists: {spare: [a]}")
    assert [cli("rules", "check", "a.yaml", *more).status for more in ([], ["--strict"])] == [0, 1]


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        ("lists:\n  spare: [a]", 'site.yaml:3: warning: the list "spare" is not used'),
        ("concepts:\n  x: {terms: [x], internal: true}", '"x" is internal, but no mention rule reads it'),
        ("cues:\n  c: {terms: [x], reach: 3}", 'the cue "c" has "reach" but no effect'),
        ("concepts:\n  x: {terms: [in urine, y], unless: [urine]}", '"urine" under unless always blocks it'),
        ("cues:\n  x: {terms: [(no|not) way], unless: [way]}", "can never match"),
        ("concepts:\n  x: {terms: ['\\bpus\\b']}", "terms are not regular expressions"),
        ("concepts:\n  x: {terms: [x], unless: ['x \\d+']}", "terms are not regular expressions"),
        ("lists: {e: []}\nconcepts:\n  x: {terms: [$e]}", "its list is empty"),
        ("concepts:\n  x: {terms: [red ..2 now? yes ..2 pus]}", "runs over the end of a sentence"),
        ('concepts:\n  x: {regex: ["\\bpus"]}', "use single quotes"),
        ("concepts:\n  x: {regex: ['isn’t']}", "plain quotes"),
        ("concepts:\n  x: {regex: ['pod[[:digit:]]']}", "Python reads [:digit:] letter by letter"),
        (cases("any: [pus, site]", "any: [pus]"), "site.yaml:6: warning: this case is never reached"),
        (cases("any: [pus]", "any: [site]", "any: [site, pus]"), "(site.yaml:6, site.yaml:5)"),
        (cases("any: [pus]", "all: [pus, site]"), "never reached"),
        (cases("any: [pus:possible]", "any: [pus:uncertain]"), "never reached"),
        (cases("any: [pus]", "any: [wound_pus]"), "never reached"),
        (cases("none: [pus]", "none: [pus:any, site]"), "never reached"),
        (cases("", "any: [pus]"), "never reached"),
        (cases("all: [pus], none: [pus:any]"), "contradict each other"),
        (cases("any: [pus:historical]"), 'nothing makes "pus" historical'),
        ("mentions:\n  gone: {from: pus:negated}\n" + cases("any: [gone]"), "as in gone:any"),
        ("mentions:\n  m: {from: pus, cases: [{all: site@note}, {all: site}]}", "never reached"),
    ],
)
def test_lints(check, content, warning):
    [found] = check(content)
    assert warning in found


@pytest.mark.parametrize(
    "content",
    [
        "lists: {inner: [a], outer: [$inner b]}\nconcepts:\n  x: {terms: [$outer]}",
        "concepts:\n  x: {terms: [(pus|urine)], unless: [urine]}",
        "concepts:\n  x: {terms: [opened ..2 wound], unless: [opened wound]}",
        "concepts:\n  x: {terms: ['*ectomy', 'drain*', e. coli, '[x]', 'infection?'], regex: ['\\bpus']}",
        cases("all: [pus, site]", "any: [pus]"),
        cases("any: [wound_pus]", "any: [pus]"),
        cases("any: [pus]", "any: [pus:possible]"),
        cases("any: [pus], none: [site]", "any: [pus]"),
        "mentions:\n  m: {from: pus, cases: [{all: site}, {all: site@note}], none: [site@phrase]}",
    ],
)
def test_sound_rules_get_no_warning(check, content):
    assert check(content) == []


def regex_pack(pattern):
    return pack_from_yaml(json.dumps({"concepts": {"x": {"regex": [pattern]}}}))


def test_a_regex_that_runs_out_of_time_puts_only_its_note_in_errors(monkeypatch):
    monkeypatch.setattr("chartsift.rules.regexes.SECONDS_ALLOWED", 0.05)
    pack, slow = regex_pack(r"(a|aa)+\s\d"), "Secret " + "a" * 70 + " b"
    with pytest.warns(match="1 of the notes"):
        result = chartsift.run(pd.DataFrame({"note_id": list("xyz"), "text": ["aa 1", slow, "a 2"]}), pack)
    assert result.mentions["text"].tolist() == ["aa 1", "a 2"]
    assert result.errors["note_id"].tolist() == ["y"]
    assert result.errors["error"][0].startswith(r'the regex "(a|aa)+\s\d" ran out of time')
    with pytest.raises(ChartsiftError, match="ran out of time") as raised:
        chartsift.explain(slow, rules=pack)
    assert "Secret" not in str(raised.value) + result.errors["error"][0]


@pytest.mark.filterwarnings("ignore:Possible nested set")
@pytest.mark.parametrize(
    "pattern", [r"(\w+ ?)+:", "x{e}", "x{1,2}y{,2}", "[[:digit:]]", r"\N{DEGREE SIGN}\{", "[{:]", r"\[:"]
)
def test_a_regex_means_what_it_does_in_python(pattern):
    text = "wound site: x{e} xxy 7 d] °{ [:"
    found = chartsift.run(pd.DataFrame({"text": [text]}), regex_pack(pattern)).mentions["text"].tolist()
    assert found == [own[0].strip() for own in re.finditer(pattern, text, re.IGNORECASE)] != []


def test_firing_counts(cli, pack, notes):
    table = notes("Pus at the wound. No pus, no change.", "No pus but an ulcer.", "Dry.")
    rows = [" ".join(line.split()) for line in cli("rules", "check", pack, table).out.splitlines()]
    assert rows[0] == "In 3 notes:"
    assert {
        "concepts.pus 3 2 1 wounds.yaml:6",
        "cues.absent 2 2 wounds.yaml:15",
        "cues.not_negation 1 1 wounds.yaml:16",
        "cues.contrast 1 1 wounds.yaml:17",
        "mentions.wound_pus 1 1 1 wounds.yaml:19",
        "documents.ssi.case1 (positive) 1 1 wounds.yaml:30",
        "documents.ssi.default (negative) 2 2 wounds.yaml:28",
        "Never fired, concepts: redness",
        "Never fired, documents: ssi.case2 (probable)",
    } <= set(rows)


def test_a_bad_row_is_reported_and_the_rest_counted(cli, pack, notes):
    result = cli("rules", "check", pack, notes("Pus.", None))
    assert (result.status, result.out.splitlines()[0]) == (1, "In 1 note:")
    assert "row 2" in result.err


SCHEMA = (PACKS.parent / "pack.schema.json").read_text("utf-8")
VALIDATOR = jsonschema.Draft202012Validator(json.loads(SCHEMA))


def test_the_shipped_json_schema_is_current(cli):
    assert cli("rules", "schema").out == SCHEMA, (
        "run: chartsift rules schema > chartsift/rules/pack.schema.json"
    )
    VALIDATOR.check_schema(VALIDATOR.schema)


@pytest.mark.parametrize("path", sorted(PACKS.rglob("*.yaml")), ids=shipped_name)
def test_shipped_packs_meet_the_json_schema(path):
    with path.open("rb") as file:
        data = yaml.load(file, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    VALIDATOR.validate(json.loads(json.dumps(data, default=str)))


@pytest.mark.parametrize(
    ("content", "is_valid"),
    [
        ("concepts: {pus: {add: [gunk, no, 5]}}\ncues: {contrast: remove}", True),
        ("concepts: {pus: {remove: {terms: pus}, examples: [{text: a, expect: []}]}}", True),
        ("cues: {absent: {replace: {reach: 4, sets: uncertain}}}", True),
        ("documents: {ssi: {add: {cases: [{label: true, any: pus}]}}}", True),
        ("lists: {site: {add: cut}, one: word}\nlayout: {verbs: [is]}\nsections:", True),
        ("attributes: {a: {x: [b], y: c}, d: [e, f], g: {values: {h: {regex: i}}, look_back: 2}}", True),
        ("mentions: {m: {from: pus, with: {a: b}, cases: [{name: n, is: pus, examples: []}]}}", True),
        ("note_types: {scan: ct}\nconditions: {c: {any: [pus, note_type.scan]}}", True),
        ("attributes: {a: {x: {trems: [b]}}}", False),
        ("attributes: {a: {x: [b], look_back: far}}", False),
        ("concpets: {}", False),
        ("concepts: {pus: {add: {trems: [a]}}}", False),
        ("concepts: {pus: {add: [a], terms: [b]}}", False),
        ("cues: {c: {terms: a, sets: negative}}", False),
        ("cues: {c: {terms: a, reach: far}}", False),
        ("mentions: {m: {all: [pus]}}", False),
    ],
)
def test_the_json_schema_agrees_with_the_loader(pack, write, content, is_valid):
    content = f"extends: {pack}\n{content}"
    assert VALIDATOR.is_valid(yaml.safe_load(content)) == is_valid
    if is_valid:
        load_pack(write("site.yaml", content))
    else:
        with pytest.raises(ChartsiftError):
            load_pack(write("site.yaml", content))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Left drain put out 45 mL.", 'the way to 45 is barred by "put", "out"'),
        ("Left drain in the old wound, now shed 45 mL.", 'the way to 45 is barred by "shed";'),
        ("Left drain #2 output: 45 mL", '"output" is under value_words.other_names'),
        ("Left drain 9000 mL", "9000 does not fit the measure volume"),
        ("Left drain is in. It gave 45 mL.", "no number follows it"),
    ],
)
def test_a_missed_value_is_given_its_reason(cli, write, text, reason):
    write("drains.csv", "term,code\ndrain,D1\n")
    content = f"""\
        measures: {{volume: {{unit: mL, plausible: [0, 5000]}}}}
        attributes: {{side: {{left: [left]}}}}
        concepts:
          drain:
            dictionary: drains.csv
            value: volume
            takes: [side]
            examples: [{{text: "{text}", expect: [drain = 45]}}]
    """
    said = cli("rules", "check", write("a.yaml", content)).out
    assert f"missed drain = 45; found drain with side=left and code=D1 (it has no value: {reason}" in said
    write("b.yaml", "extends: [a.yaml]\nconcepts: {drain: {replace: {needs_value: true}}}")
    for pack in ("a.yaml", "b.yaml"):
        assert f"has no value: {reason}" in cli("explain", text, "--rules", pack, "--why-not", "drain").out
