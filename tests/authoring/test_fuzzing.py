"""Whatever a pack says, it is refused with a message or it works: no traceback and no hang."""

import json
import random
import re
import signal
from contextlib import contextmanager
from copy import deepcopy

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import chartsift
from chartsift import ChartsiftError
from chartsift.authoring.dead_terms import dead_terms
from chartsift.authoring.examples import run_examples
from chartsift.nlp.engine import engine_for
from chartsift.rules.lints import lint
from chartsift.rules.loading import pack_from_yaml

SEED = """\
lists: {site: [wound, incision*], side: [(left|right) $site]}
layout: {abbreviations: [dr], continues: [of], answers: ["no"], verbs: [is], conjunctions: [and]}
sections:
  plan: {terms: [plan], sets: hypothetical, keeps: [call], until: [signed]}
concepts:
  pus: {terms: [pus, "*ectomy", post-op ..2 $site], regex: ['\\bI&D'], unless: [pus in urine]}
  site: {terms: [$side, $site], internal: "true", examples: [{text: Wound., expect: [site]}]}
cues:
  absent: {terms: ["no"], sets: negated, reach: 4, until: [but], only: [pus], direction: both}
  old: {older_than: 30d, sets: historical, examples: [{text: pus in 2001, target: pus, expect: []}]}
  contrast: {terms: [but], stops: [negated], at: start}
mentions:
  wound_pus: {from: pus, all: [site@nearby], cases: [{about: [site], rivals: [pus], look_back: 1}]}
documents:
  ssi:
    cases: [{label: positive, any: ["wound_pus:possible"]}]
    attributes: {depth: {cases: [{label: deep, all: [ssi.positive]}]}}
    not_onset: [pus]
episodes:
  ssi:
    window: {from: 0d, through: 30d}
    treatments: [washout]
    other_windows: [{procedures: [hip], window: {from: 0d, through: 90d}}]
    cases: [{label: positive, any: [ssi.positive]}]
    examples: [{notes: [{day: 3, text: Pus in the wound.}], expect: [positive]}]
"""
NOTE = (
    "Plan: no pus but I&D of the left wound on 2001-02-03.\n- post-op a-b é (x) a * a a a a colectomy; 中 $"
)
SYNTAX = [
    *"ab ()|*-$\\.:@é中\u200b\0\n\uf8ffÿ\u0301☐_",
    " ..2 ",
    " ..0 ",
    "$site",
    "$side",
    "(a|)",
    "(a|b)",
    " ",
]
REGEX = [
    *"ab()|*+?.^$[]\\-",
    "(?:",
    "(?=",
    "(?<=",
    "(?>",
    "(?i)",
    "(?x)",
    "(?a)",
    "{2}",
    "{9,}",
    r"\1",
    r"\w",
    r"\b",
]
WORDS = [
    *sorted(set(re.findall(r"[\w.@:]*\w", SEED))),
    "add",
    "remove",
    "replace",
    "extends",
    "",
    "-1",
    "9" * 30,
]


@contextmanager
def cpu_limit(seconds):
    def give_up(*_):
        pytest.fail(f"still running after {seconds} s of CPU")

    previous = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


def is_refused(content, note=NOTE):
    """If not, the pack is put to every use."""
    with cpu_limit(10):
        try:
            pack = pack_from_yaml(
                content.decode(errors="surrogateescape") if isinstance(content, bytes) else content
            )
        except ChartsiftError as error:
            assert all(re.match(r"\w+\.yaml:", problem) for problem in error.problems)
            return True
        engine = engine_for(pack)
        list(lint(pack)), list(dead_terms(engine)), list(run_examples(engine))
        for name in [*pack.sections, *pack.concepts, *pack.cues, *pack.mentions]:
            explanation = chartsift.explain(note, pack, note_time="2024-01-01", why_not=name)
            assert all(0 <= found.start < found.end <= len(note) for found in explanation.mentions)
        assert pack_from_yaml(pack.to_yaml()).digest == pack.digest
        return False


def junk(chance, depth=0):
    kind = chance.randrange(4 if depth > 1 else 6)
    if kind < 2:
        return chance.choice(WORDS)
    if kind < 4:
        return "".join(chance.choices(chance.choice([SYNTAX, SYNTAX, REGEX]), k=chance.randint(1, 7)))
    items = [junk(chance, depth + 1) for _ in range(chance.randrange(3))]
    return items if kind == 4 else {chance.choice(WORDS): item for item in items}


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


PARSED = yaml.load(SEED, yaml.BaseLoader)


def mutant(chance):
    """The seed with a few values, keys or bytes changed; now and then as edits to the seed itself."""
    if chance.random() < 0.15:
        content = bytearray(SEED.encode())
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(content))
            content[at : at + chance.randrange(3)] = chance.choices(b"&*!?|>-:#[]{},'\"\n\t \xff\0", k=2)
        return bytes(content)
    pack = deepcopy(PARSED)
    if chance.random() < 0.25:
        kind = chance.choice(list(pack))
        name = chance.choice(list(pack[kind]))
        pack = {
            "extends": "seed.yaml",
            kind: {name: {chance.choice(["add", "remove", "replace"]): pack[kind][name]}},
        }
    for _ in range(chance.choice([1, 1, 2])):
        if not (places := list(slots(pack))):
            break
        (holder, key), action = chance.choice(places), chance.randrange(6)
        if action == 0:
            del holder[key]
        elif action == 1 and isinstance(holder, dict):
            holder[chance.choice(WORDS)] = holder.pop(key)
        elif action == 2:
            other, other_key = chance.choice(places)
            holder[key] = deepcopy(other[other_key])
        else:
            holder[key] = junk(chance)
    return json.dumps(pack)


@pytest.mark.parametrize("seeds", [range(100), pytest.param(range(100, 3000), marks=pytest.mark.slow)])
def test_mutated_packs(write, seeds):
    write("seed.yaml", SEED)
    assert not is_refused(SEED)
    outcomes = set()
    for seed in seeds:
        content = mutant(random.Random(seed))
        try:
            outcomes.add(is_refused(content))
        except BaseException as error:
            error.add_note(f"seed {seed}: {content!r}")
            raise
    assert outcomes == {True, False}


def joined(pieces):
    return st.lists(st.sampled_from(pieces), min_size=1, max_size=9).map("".join)


PLACES = ["concepts.terms", "concepts.unless", "cues.terms", "cues.until", "sections.terms", "sections.keeps"]


def check_pattern(place, pattern):
    kind, key = place.split(".")
    rule = {"terms": ["a"], key: [pattern]} | ({"sets": "negated"} if kind == "cues" else {})
    lists = {"site": ["wound", "b*"], "side": ["a ..1 b"]}
    note = f"{NOTE} {pattern} {'a' * 40} {'ab ' * 40}"
    is_refused(json.dumps({"lists": lists, "concepts": {"b": {"terms": "b"}}, kind: {"x": rule}}), note)


PATTERNS = st.tuples(st.sampled_from(PLACES), joined(SYNTAX)) | st.tuples(
    st.just("concepts.regex"), joined(REGEX)
)


@given(PATTERNS)
def test_any_term_or_regex(pattern):
    check_pattern(*pattern)


@pytest.mark.slow
@settings(max_examples=3000)
@given(PATTERNS)
def test_many_more_terms_and_regexes(pattern):
    check_pattern(*pattern)


CHOICES = st.lists(st.text("abc", min_size=1, max_size=3), min_size=1, max_size=6, unique=True)


@given(st.lists(CHOICES, min_size=1, max_size=5), st.randoms(use_true_random=False))
def test_a_term_matches_each_phrase_that_it_stands_for(words, chance):
    """Also when the term is too large to be written out."""
    term = " ".join(f"({'|'.join([*choices, 'z'])})" for choices in words)
    phrase = " ".join(map(chance.choice, words))
    pack = pack_from_yaml(json.dumps({"concepts": {"x": {"terms": [term]}}}))
    spans = [(found.start, found.end) for found in engine_for(pack).read(f"q {phrase} q").mentions]
    assert spans == [(2, 2 + len(phrase))]
    assert not engine_for(pack).read(f"{phrase}q").mentions
