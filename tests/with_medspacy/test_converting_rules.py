import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import chartsift
from chartsift.nlp.engine import engine_for
from chartsift.rules.loading import pack_from_yaml
from chartsift.rules.medspacy_export import export_rules


@pytest.fixture
def imported(cli, tmp_path):
    """Imports lists of rules; gives a function from a text to its mentions, and what was printed."""

    def run(**rules):
        (tmp_path / "rules.json").write_text(json.dumps(rules))
        result = cli("rules", "import", tmp_path / "rules.json", "--out", tmp_path / "p.yaml", "--overwrite")
        assert result.status == 0, result.err
        engine = engine_for(tmp_path / "p.yaml")

        def mentions(text):
            return [" ".join([text[m.start : m.end], *m.flag_names]) for m in engine.read(text).mentions]

        return mentions, result.err

    return run


def target(literal, category="PROBLEM", **more):
    return {"literal": literal, "category": category, **more}


def cue(literal, direction, category="NEGATED_EXISTENCE", **more):
    return target(literal, category, direction=direction, **more)


@pytest.mark.parametrize(
    ("pattern", "text", "found"),
    [
        (
            [{"LOWER": "wound"}, {"LOWER": {"IN": ["pus", "gap"]}, "OP": "?"}],
            "Wound gap, wound",
            ["Wound gap", "wound"],
        ),
        (
            [{"lower": "open"}, {"OP": "?"}, {"OP": "?"}, {"LOWER": "wound"}],
            "open a b wound; open a b c wound",
            ["open a b wound"],
        ),
        ([{"LOWER": {"REGEX": "^infect"}}], "infected, disinfect", ["infected"]),
        (
            [{"LOWER": "type"}, {"LIKE_NUM": True}, {"LOWER": "dm"}],
            "type 2 DM, subtype 2 dm, type x dm",
            ["type 2 DM"],
        ),
        ([{"LOWER": "very", "OP": "+"}, {"LOWER": "red"}], "very very red, red", ["very very red"]),
        (
            [{"LOWER": "does"}, {"LOWER": {"IN": ["not", "n't"]}}],
            "doesn't, does not",
            ["doesn't", "does not"],
        ),
        ([{"TEXT": "("}, {"TEXT": "+"}, {"TEXT": ")"}], "pus (+) ok", ["(+)"]),
        (r"temp\w* \d+", "Temperature 39", ["Temperature 39"]),
    ],
)
def test_patterns(imported, pattern, text, found):
    assert imported(target_rules=[target("x", pattern=pattern)])[0](text) == found


def test_a_literal_is_never_read_as_term_syntax(imported):
    literals = ["(a|b)", "$cost", "c*", "d ..3 e", "no", "f\\g"]
    mentions, _ = imported(target_rules=list(map(target, literals)), context_rules=[cue("zzz", "FORWARD")])
    assert mentions("a, cat, d x e, " + ", ".join(literals)) == literals


def test_rules_keep_their_meaning(imported):
    mentions, said = imported(
        target_rules=[
            target("pus"),
            target("pus cells", "LAB"),
            target("rash"),
            target("old mi", attributes={"is_historical": True}),
        ],
        context_rules=[
            cue("no", "FORWARD"),
            cue(": no", "BACKWARD"),
            cue("not", "FORWARD", pattern=[{"LOWER": {"IN": ["not", "n't"]}}]),
            cue("no change", "PSEUDO"),
            cue("but", "terminate"),
            cue("maybe", "FORWARD", "POSSIBLE_EXISTENCE", allowed_types=["lab"]),
            cue("mother", "BIDIRECTIONAL", "FAMILY", max_scope=2),
        ],
        section_rules=[target("PMH:", "past_medical_history"), target("Plan:", "plan")],
    )
    assert mentions("No pus but a rash. No change in pus.") == ["pus negated", "rash", "pus"]
    assert mentions("Maybe pus cells or rash. Old MI.") == [
        "pus cells uncertain",
        "rash",
        "Old MI historical",
    ]
    assert mentions("Rash: no. Skin:  No pus. Cannot see pus. Didn't see rash.") == [
        *("Rash negated", "pus negated", "pus negated", "rash negated")
    ]
    assert mentions("Rash in mother and then some pus") == ["Rash family", "pus"]
    assert mentions("PMH: rash\n\nSkin: pus\nPlan: pus") == ["rash historical", "pus historical", "pus"]
    assert "max_scope now counts words" in said


def test_what_cannot_be_carried_over_is_named(imported):
    _, said = imported(
        target_rules=[
            target("pus", metadata={"code": 1}, attributes={"icd": ["T81"]}),
            target("noun", pattern=[{"POS": "NOUN"}]),
            target("bad", pattern="(unclosed"),
        ],
        context_rules=[cue("no", "FORWARD", max_targets=1), cue("allergic to", "FORWARD", "ALLERGY")],
        section_rules=[target("Plan:", "plan", parents=["visit"], parent_required=True, max_scope=9)],
    )
    for words in [
        'target rule 1 ("pus"): the attribute icd',
        "metadata cannot",
        'target rule 2 ("noun"): left out: a token is tested for POS',
        'target rule 3 ("bad"): left out',
        "max_targets cannot",
        'ALLERGY sets "allergy" to true',
        "max_scope and parents and parent_required cannot",
    ]:
        assert words in said


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"target_rules": [', "line 1"),
        ("[]", "should hold"),
        ('{"target_rule": []}', 'did you mean "target_rules"'),
        ('{"target_rules": [{"literal": "x"}]}', "target rule 1: category: field required"),
    ],
)
def test_bad_files(cli, tmp_path, content, message):
    (tmp_path / "r.json").write_text(content)
    result = cli("rules", "import", tmp_path / "r.json", "--out", tmp_path / "p.yaml")
    assert result.status == 2 and message in result.err and not (tmp_path / "p.yaml").exists()


PACK = """
sections: {family_history: {terms: [family (history|hx)], sets: family}, plan: {terms: [plan]}}
concepts:
  pus: {terms: [pus, purulen*], unless: [pus in urine]}
  opened: {terms: ["opened ..2 (wound|incision)"]}
cues:
  absent: {terms: [no, without], sets: negated, scope: sentence, unless: [no change]}
  gone: {terms: [resolved], sets: negated, direction: backward, at: end}
  contrast: {terms: [but], stops: [negated, uncertain, historical, hypothetical, family]}
mentions: {open_pus: {from: pus, all: [opened]}}
"""
TEXT = "No pus but we opened the wound. No change in purulence. Pus resolved.\nFamily hx: pus.\nPlan: pus"
FOUND = ["pus negated", "opened the wound", "purulence", "Pus negated", "pus family", "pus"]


@pytest.fixture
def exported(cli, tmp_path):
    (tmp_path / "mine.yaml").write_text(PACK)
    return cli("rules", "export", tmp_path / "mine.yaml", "--out", tmp_path / "json")


def test_an_export_names_its_losses_and_imports_again(exported, imported, tmp_path):
    assert "mine.yaml:4: concepts.pus: not carried over: unless" in exported.err
    assert "medspaCy has no rules for mentions; left out: open_pus" in exported.err
    files = [json.loads(path.read_text()) for path in (tmp_path / "json").glob("*.json")]
    assert imported(**{kind: rules for file in files for kind, rules in file.items()})[0](TEXT) == FOUND


@pytest.mark.medspacy
@pytest.mark.usefixtures("exported")
def test_an_export_runs_in_medspacy(tmp_path):
    from chartsift.nlp.pipelines.medspacy_views import import_medspacy

    medspacy, folder = import_medspacy(), tmp_path / "json"
    nlp = medspacy.load(medspacy_disable=["medspacy_context"])
    nlp.get_pipe("medspacy_target_matcher").add(
        medspacy.target_matcher.TargetRule.from_json(folder / "target_rules.json")
    )
    nlp.add_pipe("medspacy_context", config={"rules": str(folder / "context_rules.json")})
    nlp.add_pipe("medspacy_sectionizer", config={"rules": str(folder / "section_patterns.json")})
    flags = [
        [ent.text, *(name[3:] for name, on in ent._.context_attributes.items() if on)]
        for ent in nlp(TEXT).ents
    ]
    assert list(map(" ".join, flags)) == FOUND


@pytest.mark.medspacy
def test_medspacys_default_rules_import(cli, tmp_path):
    result = cli("rules", "import", "--defaults", "--out", tmp_path / "defaults.yaml")
    assert "101 of 102 context rules" in result.out and "140 of 140 section rules" in result.out
    assert 'medspaCy never matches "risks of"' in result.err
    assert chartsift.qualify("Denies pus.", [(7, 10)], rules=tmp_path / "defaults.yaml")[0].negated
    assert "--overwrite" in cli("rules", "import", "--defaults", "--out", tmp_path / "defaults.yaml").err


WORDS = st.sampled_from(["pus", "pustule", "red", "reddish", "wound", "a"])
PARTS = st.sampled_from(["pus*", "red*", "(pus|red|wound)", "wound (a|) red*", "*dish"])


@given(PARTS, st.sampled_from(["", " ..1 wound", " ..2 (pus|red)"]), st.lists(WORDS, max_size=8))
def test_an_exported_term_matches_where_ours_does(first, rest, words):
    pack, text = pack_from_yaml(f"concepts: {{c: {{terms: ['{first}{rest}']}}}}"), " ".join(words)
    rules = export_rules(pack).rules["target_rules"]
    regex = "|".join(rule.get("pattern") or rf"\b{rule['literal']}\b" for rule in rules)
    assert [m.span() for m in re.finditer(regex, text)] == [
        (m.start, m.end) for m in engine_for(pack).read(text).mentions
    ]
