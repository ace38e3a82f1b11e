import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

import chartsift
from chartsift.nlp import concepts
from chartsift.nlp.engine import engine_for
from chartsift.nlp.matching.matcher import tokens_of


@pytest.mark.parametrize(
    "written",
    [
        "wound infection",
        "WOUND INFECTION",
        "WOUND\nINFECTION",
        "Wound  Infection",
        "wound\r\n   infection",
        "wound\u00a0infection",
        "wou\u200bnd in\u00adfection",
        "wound\u200binfection",
        "wound-infection",
        "wóund infe\u0301ction",
    ],
)
def test_a_term_survives_case_spacing_and_typography(found, written):
    assert found("{a: {terms: [wound infection]}}", f"“Ünder” 😀 review: a {written}.") == [written]


@pytest.mark.parametrize(
    ("term", "text", "expected"),
    [
        ("pus", "corpus, pustule, pus2, pus.", ["pus"]),
        ('"crohn\'s"', "Crohn’s disease", ["Crohn’s"]),
        ("post-op", "postop, post op, post-op", ["postop", "post op", "post-op"]),
        ("infect*", "infect, infected, disinfect", ["infect", "infected"]),
        ("'*ectomy'", "Colectomy, ectomy, colectomyish", ["Colectomy", "ectomy"]),
        ("infect* $site", "infected  incision", ["infected  incision"]),
        ("(deep|) $site", "deep wound; incision", ["deep wound", "incision"]),
        ("opened ..2 $site", "opened the lower wound", ["opened the lower wound"]),
        ("opened ..2 $site", "opened all the lower wound", []),
        ("opened ..2 $site", "It was opened. The wound is dry.", []),
        ("wound infection", "wound, infection", []),
        ("wound infection", "Site: abdominal wound\nInfection: no", []),
        ("wound infection", "wound\n\ninfection", []),
        ("рана", "Рана, лапа, рано, раны", ["Рана"]),
    ],
)
def test_term_syntax(found, term, text, expected):
    assert found(f"{{a: {{terms: [{term}]}}}}", text) == expected


def test_a_zero_width_space_has_only_its_own_note_searched_again(monkeypatch):
    again = []
    monkeypatch.setattr(concepts, "tokens_of", lambda texts: again.append(texts) or tokens_of(texts))
    texts = ["No fever.", "Has\u200bfever.", "Dry é.", "Fe\u200bver and\u200bpus."]
    readings = engine_for("ssi").read_many(texts, [None] * 4)
    assert again == [["Has fever.", "Fe ver and pus."]]
    assert readings == [engine_for("ssi").read(text) for text in texts]


def test_longest_of_one_concept_wins_and_other_concepts_nest(found):
    rules = "{a: {terms: [infection, wound infection]}, b: {terms: [wound]}}"
    assert found(rules, "A wound infection.") == ["wound infection", "wound"]


def test_unless_blocks_only_where_it_overlaps(found):
    assert found(
        "{a: {terms: [pus, thick pus], unless: [pus in urine]}}", "Thick pus in urine; PUS here."
    ) == ["PUS"]


def test_regex_ignores_case_and_odd_spaces(found):
    assert found(r"{a: {regex: ['temp \d+', '\bI&D\b']}}", "TEMP\u00a039, i&d") == ["TEMP\u00a039", "i&d"]


@pytest.mark.parametrize("tail", ["", "x*"], ids=["tried at each sign", "sought in the whole note"])
def test_a_regex_that_opens_with_a_sign_sees_the_note_as_it_is_written(found, tail):
    rules = "{a: {regex: ['-(?<=[a-z] -)-? %s', '\\*\\*N%s', ':$%s']}}" % (tail, tail, tail)  # noqa: UP031
    assert found(rules, "é a -- b – c, 1 - 2: [**Name**] x:") == ["--", "–", "**N", ":"]


def test_a_cue_inside_a_gap_counts():
    pack = chartsift.load_pack("ssi")
    [pus] = [
        m
        for m in engine_for(pack).read("The drainage is not thick or yellow.").mentions
        if m.concept == "pus"
    ]
    assert pus.negated


@pytest.mark.parametrize("name", ["core", "ssi", "ssi-nhsn"])
def test_shipped_packs_are_clean_and_every_rule_has_examples(cli, name):
    assert cli("rules", "check", name, "--strict").status == 0
    pack = chartsift.load_pack(name)
    kinds = (pack.sections, pack.cues, pack.concepts, pack.mentions, pack.documents, pack.episodes)
    parts = {name: [rule, *getattr(rule, "cases", ())] for rules in kinds for name, rule in rules.items()}
    assert [name for name, own in parts.items() if not any(part.examples for part in own)] == []


@given(
    st.lists(
        st.sampled_from(["no", "pus", "wound infection", "PMH", "[x]", *":.\n\t ?-1(é\u200b\r"])
        | st.text(max_size=3)
    )
)
def test_any_text_gives_ordered_offsets_within_it(pieces):
    text = "".join(pieces)
    reading = engine_for("ssi").read(text)
    assert reading.sentence_starts == sorted(set(reading.sentence_starts))
    assert all(start < max(len(text), 1) for start in reading.sentence_starts)
    assert all(0 <= found.start < found.end <= len(text) for found in reading.mentions)


def test_a_byte_that_could_not_be_decoded_is_only_a_sign(found):
    text = b"Caf\xe9 pus \xff".decode(errors="surrogateescape")
    assert found("{a: {terms: [pus, infect*]}}", text) == ["pus"]


@pytest.mark.parametrize(
    "others", ["", "à", "".join(map(chr, range(0x410, 0x450)))], ids=["few", "à", "many"]
)
def test_unusual_characters_are_simplified_alike_whatever_else_the_note_holds(found, others):
    text = f"Straße, straae, café\u00a0noir {others}"
    assert found("{a: {terms: [straße, cafe noir]}}", text) == ["Straße", "café\u00a0noir"]


@pytest.mark.parametrize("accent", ["", " é"])
def test_a_regex_reads_a_null_as_a_space_in_any_note(found, accent):
    assert found(r"{a: {regex: ['\W*temp \d+']}}", f"\x00temp\x0039{accent}") == ["temp\x0039"]


@pytest.mark.parametrize(
    ("terms", "text", "expected"),
    [
        ([f"the ..9 x{number}" for number in range(400)], "the a x7 x7, " * 3000, ["the a x7"] * 3000),
        (["a* ..30 a* ..30 a* ..30 a*"], "a " * 400, ["a a a a"] * 100),
    ],
    ids=["many terms", "many gaps"],
)
def test_terms_that_branch_widely_take_little_memory(found, terms, text, expected):
    tracemalloc.start()
    try:
        assert found(f"{{a: {{terms: {terms}}}}}", text) == expected
        assert tracemalloc.get_traced_memory()[1] < 200 << 20
    finally:
        tracemalloc.stop()


def test_terms_that_begin_alike_keep_their_own_concepts(found):
    rules = "{a: {terms: [opened ..2 wound]}, b: {terms: [opened ..2 drain ..1 out, opened ..1 seam]}}"
    text = (
        "Opened the old wound. Opened a drain right out. Opened a drain. Opened the old seam. Opened a seam."
    )
    assert found(rules, text) == ["Opened the old wound", "Opened a drain right out", "Opened a seam"]
