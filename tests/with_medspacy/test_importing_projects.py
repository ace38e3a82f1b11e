import json
import random
import re

import pandas as pd
import pytest

import chartsift
from chartsift.nlp.engine import engine_for
from chartsift.rules.loading import pack_from_yaml
from chartsift.rules.medspacy_format import FLAG_OF
from chartsift.rules.medspacy_import import import_rules
from chartsift.rules.schema import FLAGS
from tests.with_medspacy import medspacy_project as project


def described(text, start, end, concept, flags, attributes):
    given = [f"{name}={str(value).lower()}" for name, value in sorted(attributes.items())]
    return " ".join([f"[{text[start:end]}]", concept, *sorted(flags), *given])


def ours(engine, text):
    return [
        described(text, m.start, m.end, m.concept, m.flag_names, m.details.attributes)
        for m in engine.read(text).mentions
    ]


@pytest.fixture(scope="module")
def whole_project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "tags.json").write_text(json.dumps({"target_rules": project.TAG_RULES}))
    rules = {"target_rules": project.TARGET_RULES, "context_rules": project.CONTEXT_RULES}
    (folder / "rules.json").write_text(json.dumps(rules))
    return import_rules([folder / "rules.json"], "project", [folder / "tags.json"], project.FLAGS)


def medspacy_reader():
    """The project in medspaCy itself, as a function from one sentence to its entities."""
    from spacy.tokens import Span

    from chartsift.nlp.pipelines.medspacy_views import import_medspacy

    medspacy = import_medspacy()
    nlp = medspacy.load(medspacy_enable=["medspacy_tokenizer"])
    for rule in project.TARGET_RULES:
        for name in rule["attributes"] or ():
            if not Span.has_extension(name):
                Span.set_extension(name, default=False)
    as_target = medspacy.target_matcher.TargetRule.from_dict
    nlp.add_pipe("medspacy_concept_tagger").add(list(map(as_target, project.TAG_RULES)))
    nlp.add_pipe("medspacy_target_matcher").add(list(map(as_target, project.TARGET_RULES)))
    context = nlp.add_pipe("medspacy_context", config={"rules": None})
    context.add([medspacy.context.ConTextRule(**rule) for rule in project.CONTEXT_RULES])
    lemmas = {form: lemma for lemma, forms in project.LEMMAS.items() for form in forms.split()}
    flag_of = FLAG_OF | project.FLAGS

    def read(text):
        doc = nlp.make_doc(text)
        for token in doc:
            token.lemma_, token.is_sent_start = lemmas.get(token.lower_, token.lower_), token.i == 0
        for ent in nlp(doc).ents:
            categories = {modifier.category for modifier in ent._.modifiers}
            given = dict(ent._.target_rule.attributes or {})
            flags = {flag for flag in FLAGS if given.pop(f"is_{flag}", False)}
            flags |= {flag_of[name] for name in categories if name in flag_of}
            given |= {name.lower(): True for name in categories if name not in flag_of}
            yield described(text, ent.start_char, ent.end_char, ent.label_.replace("-", "_"), flags, given)

    return lambda text: list(read(text))


def made_up_sentences(count, seed):
    """Cues and targets in random order, each spelt out from one of the project's rules."""
    chance = random.Random(seed)
    words = re.findall(r"\w+", " ".join(project.SENTENCES).lower())

    def spelt(rule):
        if not isinstance(rule.get("pattern"), list):
            return "" if rule.get("pattern") else rule["literal"]
        needed = [spec for spec in rule["pattern"] if spec.get("OP") in (None, "+") or chance.random() < 0.5]
        return " ".join(filter(None, map(word, needed)))

    def word(spec):
        if "_" in spec:
            tag = spec["_"]["concept_tag"]
            return spelt(chance.choice([rule for rule in project.TAG_RULES if rule["category"] == tag]))
        if "LEMMA" in spec:
            return chance.choice(project.LEMMAS[spec["LEMMA"]].split())
        test = spec.get("LOWER") or spec.get("TEXT") or {}
        if isinstance(test, str) or "IN" in test:
            return test if isinstance(test, str) else chance.choice(test["IN"])
        if "REGEX" in test:
            return chance.choice([own for own in words if re.search(test["REGEX"], own)] or [""])
        return chance.choice(["2", "ten"]) if "LIKE_NUM" in spec else "" if "IS_SPACE" in spec else "quite"

    for _ in range(count):
        kinds = [project.TARGET_RULES] * chance.randint(1, 2) + [project.CONTEXT_RULES] * chance.randint(1, 2)
        parts = [spelt(chance.choice(kind)) for kind in chance.sample(kinds, len(kinds))]
        text = chance.choice([" ", " some "]).join(filter(None, parts))
        yield re.sub(r" (?=n't|'d|:)|(?<=can) (?=not)|(?<=gon) | (?=-)|(?<=-) ", "", f"Seen {text} here.")


@pytest.mark.slow
def test_every_rule_of_a_project_imports(whole_project):
    assert all(carried == total > 80 for carried, total in whole_project.counts.values())


@pytest.mark.slow
@pytest.mark.medspacy
def test_a_project_finds_what_it_finds_in_medspacy(whole_project):
    engine, theirs = engine_for(pack_from_yaml(whole_project.yaml)), medspacy_reader()
    assert [text for text in project.SENTENCES if ours(engine, text) != theirs(text)] == [
        "Contact with covid and pt also covid positive.",  # terminated_by names a rule that became a regex
        "Negative for RSV and influenza A.",  # spaCy takes "A." for an initial
        "She cannot afford rent.",  # medspaCy lets a cue in the middle of a target act on it
    ]
    texts = list(made_up_sentences(500, seed=1))
    assert sum(ours(engine, text) == theirs(text) for text in texts) >= 0.94 * len(texts)


@pytest.fixture
def run_import(cli, tmp_path):
    """Imports lists of rules; gives a function from a text to its mentions, and the command's result."""

    def run(targets=(), cues=(), tags=(), options=()):
        lists = {"target_rules": list(targets), "context_rules": list(cues)}
        (tmp_path / "rules.json").write_text(json.dumps({key: own for key, own in lists.items() if own}))
        (tmp_path / "tags.json").write_text(json.dumps({"target_rules": list(tags)}))
        pack = tmp_path / "p.yaml"
        arguments = [tmp_path, "--concept-tags", tmp_path / "tags.json", "--out", pack, *options]
        result = cli("rules", "import", *arguments)
        return lambda text: ours(engine_for(pack), text), result

    return run


def rules(written, category="X", **settings):
    return list(project.rules(written, category=category, **settings))


@pytest.mark.parametrize(
    ("pattern", "text", "found"),
    [
        ("can not", "cannot, can not, can't", ["cannot", "can not"]),
        ("can ^* not|never walk", "He cannot walk", ["cannot walk"]),
        ('"can not walk"', "cannot walk", ["cannot walk"]),
        ('"cannot walk"', "can not walk", ["can not walk"]),
        ("not _? walk", "cannot yet walk", ["cannot yet walk"]),
        ("ca|wo|do n't|nt go", "can’t go, wont go, don't go", ["can’t go", "wont go", "don't go"]),
        ("do n't gon na", "don't gonna", ["don't gonna"]),
        ("does _ have", "doesn't have, does have", ["doesn't have"]),
        ("he does", "he doesn't", ["he doesn't"]),
        ('"ca"', "CA, can't", ["CA"]),
        ("# mg", "10mg, ten mg, 2.5 mg, x mg", ["10mg", "ten mg", "2.5 mg"]),
        ("covid - 19", "covid-19, covid - 19", ["covid-19", "covid - 19"]),
        ("covid -", "covid- and covid", ["covid-"]),
        ("covid _? pos", "covid: pos, covid is now pos", ["covid: pos"]),
        ("covid _*", "Covid is here. Then more.", ["Covid is here"]),
        ("red !eye|cells", "red eye, red wound, red eyelid", ["red wound", "red eyelid"]),
        ("=ALL", "all ALL", ["ALL"]),
        ("~live ~be", "living was, lives is, liver is", ["living was", "lives is"]),
        ("no /itis$/", "no colitis, no colitises", ["no colitis"]),
        ("red? hot?", "red hot, hot", ["red hot", "hot"]),
    ],
)
def test_token_patterns(run_import, pattern, text, found):
    read, result = run_import(rules(pattern), rules('"zzz"', "FAMILY"))
    assert "1 of 1 target rule" in result.out
    assert read(text) == [f"[{words}] X" for words in found]


def test_rules_build_on_concept_tags_and_the_longest_stays(run_import):
    tags = (
        rules('"covid"; corona virus', "VIRUS") + rules('"detected"', "POS") + rules('"not detected"', "NEG")
    )
    targets = rules("<VIRUS>+") + rules("<VIRUS>+ _? <POS>", attributes={"result": "seen once", "code": 7})
    read, result = run_import(targets + rules('"virus"', "Y"), rules('"zzz"', "FAMILY"), tags)
    assert "4 of 4 concept tag rules" in result.out
    assert read("Corona virus was detected. Covid not detected. A virus.") == [
        "[Corona virus was detected] X code_attribute=7 result=seen_once",
        "[Covid] X",
        "[virus] Y",
    ]


def test_a_tag_too_large_for_one_regex(run_import):
    tags = [{"literal": f"germ number{number}", "category": "GERM"} for number in range(400)]
    read, _ = run_import(rules("<GERM>+ _? grew"), tags=tags)
    assert read("Germ number399 then grew. Germ number0 grew.") == [
        "[Germ number399 then grew] X",
        "[Germ number0 grew] X",
    ]


def test_categories_become_attributes_or_flags(run_import):
    cues = rules('"wants"', "GOAL", direction="FORWARD", allowed_types=["x"], terminated_by=["absent"])
    cues += rules('"lacks"', "ABSENT", direction="FORWARD") + rules('"but"', "END", direction="TERMINATE")
    read, _ = run_import(rules('"home"') + rules('"car"', "Y"), cues, options=["--flag", "absent=negated"])
    assert read("Wants a car and a home but has a home.") == ["[car] Y", "[home] X goal=true", "[home] X"]
    assert read("Wants work and lacks a home.") == ["[home] X negated"]


@pytest.mark.parametrize(
    ("flag", "message"),
    [("ABSNT=negated", "from ABSENT"), ("ABSENT=gone", "choose from negated"), ("ABSENT", "CATEGORY=FLAG")],
)
def test_a_wrong_flag_is_refused(run_import, flag, message):
    _, result = run_import(cues=rules('"lacks"', "ABSENT"), options=["--flag", flag])
    assert result.status == 2 and message in result.err


def test_a_rule_without_its_effect_is_not_counted(run_import):
    targets = rules('"pus"; <MISSING>; "fell! 2 cuts"') + rules('"pus"', "Y")
    cues = rules('"no"; "no"', "FAMILY") + rules('"old"', "AGE", allowed_types=["Y"])
    _, result = run_import(targets, cues, rules('"red"', "COLOUR"))
    assert result.out.splitlines()[:3] == [
        "0 of 1 concept tag rule",
        "1 of 4 target rules",
        "2 of 3 context rules",
    ]
    said = " ".join(result.err.split())
    assert "has no effect: it runs over the end of a sentence" in said
    for reason in ["uses the tag COLOUR", 'concept_tag "MISSING"', "this one goes to", "its allowed_types"]:
        assert reason in said


def test_a_concept_counts_as_a_known_one():
    with pytest.raises(Exception, match='unknown concept "puss"'):
        pack_from_yaml("concepts: {pus: {terms: [pus]}, old: {terms: [old pus], counts_as: puss}}")


@pytest.mark.slow
def test_an_imported_project_passes_the_strict_check(whole_project, cli, tmp_path):
    (tmp_path / "p.yaml").write_text(whole_project.yaml)
    assert cli("rules", "check", tmp_path / "p.yaml", "--strict").status == 0


@pytest.mark.slow
@pytest.mark.medspacy
def test_medspacys_engine_keeps_the_longest_under_its_category(run_import, tmp_path):
    targets = rules('"covid"') + rules('"covid positive"', attributes={"sure": True})
    run_import(targets, rules('"no"', "NEGATED_EXISTENCE", allowed_types=["X"]))
    notes = pd.DataFrame({"note_id": ["1"], "text": ["No covid positive result."]})
    found = chartsift.run(notes, tmp_path / "p.yaml", engine="medspacy").mentions
    assert found[["text", "concept", "negated", "sure"]].values.tolist() == [
        ["covid positive", "X", True, "true"]
    ]
