"""Many notes are read as arrays, with short cuts that a short note alone does not take."""

import random
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import chartsift
from chartsift.nlp.engine import Engine, engine_for
from chartsift.nlp.layout.vocabulary import BULLET, may_be_bullet
from chartsift.nlp.marked_words import marked_texts
from chartsift.nlp.matching.matcher import Matcher, Pattern, by_text, tokens_of
from chartsift.nlp.matching.sheet import Sheet
from chartsift.nlp.note_tables import read_batch
from chartsift.rules.loading import pack_from_yaml

WORDS = """no No NO not denies Denies yes Yes if and or but of for the with is was pus Pus abscess fever wound
infection incision colectomy PMH PLAN Plan Wound History Family Dr dr e.g b.i.d S aureus a A I o 1 2 12 2011
3/4/2012 ago days possible negative resolved Hypertension today [x] [ ] (-) ☐ é рана ° x\u200by 😀
cholecystojejunostomy""".split()  # noqa: SIM905
WORDS.append("and the line goes on for long enough to count as a full one")
BETWEEN = [" "] * 14 + [
    "  ",
    "   ",
    "\n",
    "\n",
    "\n\n",
    "\r\n",
    "\r",
    "\t",
    " \n",
    "",
    "-",
    " - ",
    "\n- ",
    "\n1. ",
    " \u200b ",
]
MARKS = [""] * 12 + [*'..,::;?!)"#', "...", ".)"]


def random_texts(seed, count):
    rng = random.Random(seed)

    def text():
        pieces = (rng.choice(own) for _ in range(rng.randrange(16)) for own in (WORDS, MARKS, BETWEEN))
        return "".join(pieces)[rng.randrange(2) * 3 :]

    return [text() for _ in range(count)]


@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 12), marks=pytest.mark.slow)])
def test_a_note_reads_the_same_alone_as_among_others(seeds):
    engine = engine_for("ssi")
    for seed in seeds:
        texts = random_texts(seed, 1500)
        times = [
            datetime(2012, 4, 1 + position % 9) if position % 3 else None for position in range(len(texts))
        ]
        for text, time, together in zip(texts, times, engine.read_many(texts, times), strict=True):
            assert together == engine.read(text, time), repr(text)


USERS_PACK = """
extends: [core]
note_types: {scan: [radiology]}
attributes:
  side: {values: {left: [left], right: [right]}, whole_note: true, ignores: [historical]}
  site: {values: {hip: [hip], knee: [knee]}, look_back: 2, fields: [location]}
sections:
  theatre: {terms: [theatre], with: {site: hip}}
concepts:
  pus: {terms: [pus], takes: [side, site, site from wound@nearby]}
  wound: {terms: [wound], takes: [site, side from pus@earlier]}
  drain: {terms: [drain], internal: true, takes: [side]}
  temp: {terms: [temp], value: number}
mentions:
  wound_pus: {from: pus, about: wound, rivals: drain, look_back: 1, takes: [near from words of drain@section]}
  sign:
    from: [wound_pus, temp > 38]
    cases: [{all: [2 of pus@note]}, {any: [note_type.scan, section.theatre], none: [wound@later]}]
documents:
  ssi:
    cases: [{label: positive, any: [sign, "pus with side=left"]}, {label: silent, none: ["wound:any"]}]
    not_onset: [drain]
  other: {cases: [{label: positive, all: [ssi.positive, 2 of wound]}]}
episodes:
  ssi: {window: {from: 0d, through: 30d}, cases: [{label: positive, any: [wound_pus]}]}
"""
USERS_WORDS = (
    "pus|pus|wound|wound|drain|temp 39|left|right|hip and knee|hip|knee|no|prior|POD 4|Theatre|Location"
)


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 12))])
def test_other_notes_change_nothing_with_a_pack_that_uses_the_whole_language(seed):
    rng, engine = random.Random(seed), engine_for(pack_from_yaml(USERS_PACK))
    words, gaps = USERS_WORDS.split("|"), [" ", " ", " ", ", ", " and ", ". ", ": ", ":\n- ", "\n", "\r"]
    texts = [
        "".join(rng.choice(own) for _ in range(rng.randrange(12)) for own in (words, gaps)) for _ in range(60)
    ]
    types = rng.choices([None, "Radiology"], k=len(texts))
    together = engine.read_many(texts, [None] * len(texts), note_types=types)
    for text, note_type, parsed in zip(texts, types, together, strict=True):
        assert parsed == engine.read(text, note_type=note_type), repr(text)
    assert {"wound_pus", "sign"} <= {own.concept for parsed in together for own in parsed.mentions}
    notes = pa.table({"note_id": list(map(str, range(len(texts)))), "text": texts, "note_type": types})
    parts = [read_batch(engine, notes[first : first + 12]) for first in range(0, len(texts), 12)]
    assert list(read_batch(engine, notes)) == list(map(pa.concat_tables, zip(*parts, strict=True)))


def test_tables_hold_what_the_readings_hold():
    texts = [f"{text} x" for text in random_texts(20, 600)]
    result = chartsift.run(
        pd.DataFrame({"note_id": [f"n{row}" for row in range(600)], "text": texts}), jobs=1
    )
    readings = engine_for("ssi").read_many(texts, [None] * len(texts))
    expected = [
        (
            f"n{row}",
            found.start,
            found.end,
            found.rule,
            found.negated,
            found.section or "",
            found.cue(texts[row]) or "",
        )
        for row, reading in enumerate(readings)
        for found in reading.mentions
    ]
    columns = result.mentions[["note_id", "start", "end", "rule", "negated", "section", "cue"]]
    assert list(columns.astype(object).fillna("").itertuples(index=False, name=None)) == expected
    assert result.documents["label"].tolist() == [reading.verdicts[0].label for reading in readings]
    assert set(result.documents["label"]) > {"negative"}


def test_threads_may_share_an_engine():
    texts = random_texts(30, 300)
    with ThreadPoolExecutor(4) as threads:
        shared = list(threads.map(Engine(chartsift.load_pack("ssi")).read, texts))
    assert shared == engine_for("ssi").read_many(texts, [None] * len(texts))


def test_words_and_concepts_carry_their_context():
    texts = ["", "No pus. Fever if moved.", "Family history: abscess"]
    marked = [
        [own.words + own.concepts for own in sentences]
        for _, sentences in marked_texts(engine_for("ssi"), texts)
    ]
    assert marked == [
        [[]],
        [
            ["no", "negated:pus", "negated:[pus]", "negated:[unplaced_infection]"],
            ["fever", "if", "hypothetical:moved", "[fever]"],
        ],
        [["family:family", "family:history", "family:abscess", "family:[abscess]"]],
    ]


# Each piece of a term, and a regex that means the same on words with one space between them.
PIECES = {
    "ab": "ab",
    "abc": "abc",
    "ab*": r"ab\w*",
    "a*": r"a\w*",
    "(b|cab)": "(?:b|cab)",
    "abcdefghi": "abcdefghi",
    "abcdefghijklmnopqr": "abcdefghijklmnopqr",
    "яд": "яд",
}
FIRST_PIECES = PIECES | {"*ab": r"\w*ab", "*bc*": r"\w*bc\w*"}
TEXT_WORDS = ["a", "ab", "AB", "abc", "b", "cab", "x", "яд", "як", "abcdefghi", "abcdefghx"]
TEXT_WORDS += ["abcdefghijklmnopqr", "abcdefghijklmnopqx"]


@pytest.mark.parametrize("seed", range(8))
def test_terms_match_as_their_regexes_do(found, seed):
    rng = random.Random(seed)
    for _ in range(6):
        term = rng.choice(list(FIRST_PIECES))
        regex = FIRST_PIECES[term]
        for piece in rng.sample(list(PIECES), rng.randrange(3)):
            gap = rng.choice([0, 2]) if ".." not in term else 0
            term += f" ..{gap} {piece}" if gap else f" {piece}"
            regex += rf"(?: \w+){{0,{gap}}}? {PIECES[piece]}"
        text = " ".join(rng.choices(TEXT_WORDS, k=1500))
        assert found(f"{{a: {{terms: ['{term}']}}}}", text) == re.findall(rf"(?i)\b{regex}\b", text), term


@pytest.mark.parametrize("seed", range(4))
def test_a_common_first_word_loses_no_match_of_a_rare_ending(found, seed):
    rng = random.Random(seed)
    words = rng.choices(["a", "x", "b", "c", "/ " * 40 + "x"], [300, 100, 1, 1, 6], k=6000)
    text = " ".join(["a", "/ " * 58, "x " * 29, "b", *words]).replace("  ", " ")
    assert found("{a: {terms: [a c]}}", text) == re.findall("a c", text)
    gapped = found("{a: {terms: [a ..30 b]}}", text)
    pieces = re.findall(r"[^b]*b", text)  # each is too short for its first words to be sifted
    assert gapped == [match for piece in pieces for match in found("{a: {terms: [a ..30 b]}}", piece)]
    assert len(gapped[0]) > 150


def test_no_place_is_passed_over_at_which_a_bullet_starts():
    sheet = Sheet(["".join(random.Random(0).choices("-*>#([])1290abhHoOx._ \n☐☑", k=50_000))])
    offsets = np.arange(sheet.starts[0], sheet.ends[0])
    starts = np.array([bool(BULLET.match(sheet.plain, at)) for at in offsets.tolist()])
    assert starts.any()
    assert may_be_bullet(sheet, offsets)[starts].all()


# Regexes whose required text is a word, a choice, a sign, what they look around for, or not in ASCII.
REGEXES = [
    r"pus\w*",
    r"(fever|abscess)+ \w+",
    r"(?:wound )?no\b",
    r"(?:pus|\d)[,:]",
    r"-(?<=[a-z] -) \w",
    r"(?<=pus )\w+",
    r"\((?=-\))",
    r"\d(?=\W*\?|[^.]*#)",
    r"b\.i\.d",
    r"1\b\. ?",
    r"(?<!no )yes",
    r"°|😀",
    r"РАНА",
    r"known name",
]


@pytest.mark.parametrize("regex", REGEXES)
def test_a_regex_is_run_on_every_note_in_which_it_matches(regex):
    texts = [text.replace("\u200b", "") for text in random_texts(40, 600)] + ["Seen by [**Known name 1**]."]
    expected = [[own[0].strip() for own in re.finditer(regex, text, re.I)] for text in texts]
    tokens = tokens_of(texts)
    sheet, hits = tokens.sheet, Matcher([Pattern(0, [], [regex])]).find(tokens).in_order()
    found = [
        [text[start:end] for start, end, _ in own]
        for text, own in zip(texts, by_text(sheet, hits), strict=True)
    ]
    assert found == expected
    assert any(expected)
