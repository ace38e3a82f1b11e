import pickle
import subprocess
import sys

import pandas as pd
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import DocBin

import chartsift
from chartsift.nlp.pipelines import doc_state
from chartsift.nlp.pipelines.components import STAGES

FLAGS = ["negated", "uncertain", "historical", "hypothetical", "family"]
NOTE = "PMH: MRSA abscess\nExam: no fever.Pus from the incision. Possible wound infection."
WORDS = [
    "no",
    "possible",
    "if",
    "mother has",
    "s/p",
    "colectomy",
    "POD 3",
    "wound",
    "infection",
    "pus",
    "abscess",
]
WORDS += [
    "incision",
    "PMH:",
    "Plan:",
    "Denies:",
    "in 2011",
    "TKA",
    "Pus",
    "[ ]",
    "but",
    "is absent",
    "wo\u200bund",
]
GLUE = [" ", " ", " ", "  ", ". ", ".", ", ", "\n", "\n- ", "\n\n", "\u00a0", "/", "? ", "\t", "\r\n"]


@pytest.fixture(scope="module")
def nlp():
    return chartsift.load("ssi")


def rows(doc):
    return [
        [
            span.start_char,
            span.end_char,
            span.label_,
            *(span._.get(f"is_{flag}") for flag in FLAGS),
            span._.section_category,
            span._.rule,
            span._.cue,
        ]
        for span in doc.spans["mentions"]
    ]


@given(st.lists(st.tuples(st.sampled_from(GLUE), st.sampled_from(WORDS)), min_size=1, max_size=25))
def test_same_results_as_the_corpus_path(nlp, pieces):
    text = "".join(glue + word for glue, word in pieces)
    doc, result = nlp(text), chartsift.run(pd.DataFrame({"text": [text]}))
    table = result.mentions[["start", "end", "concept", *FLAGS, "section", "rule", "cue"]].astype(object)
    assert rows(doc) == table.where(table.notna(), None).values.tolist()
    assert doc._.verdicts["ssi"]["label"] == result.documents["label"].item()


@given(st.lists(st.lists(st.tuples(st.sampled_from(GLUE), st.sampled_from(WORDS)), max_size=12), max_size=7))
def test_documents_read_together_get_what_each_gets_alone(nlp, notes):
    def results(doc):
        return rows(doc), doc._.verdicts, [sentence.start_char for sentence in doc.sents]

    texts = ["".join(word + glue for glue, word in pieces) for pieces in notes] + [
        " ",
        NOTE,
        "Denies:",
        "- pus",
    ]
    assert list(map(results, nlp.pipe(texts, batch_size=5))) == [results(nlp(text)) for text in texts]


def test_entities_have_medspacy_attributes(nlp):
    found = {ent.text: (ent._.is_negated, ent._.is_historical, ent._.is_uncertain) for ent in nlp(NOTE).ents}
    assert found["fever"] == (True, False, False)
    assert found["abscess"] == (False, True, False)
    assert found["wound infection"] == (False, False, True)


def test_flags_survive_docbin_pickling_and_processes(nlp):
    expected = rows(nlp(NOTE))
    stored = DocBin(docs=[nlp(NOTE)], store_user_data=True).to_bytes()
    assert rows(next(DocBin().from_bytes(stored).get_docs(nlp.vocab))) == expected
    assert rows(pickle.loads(pickle.dumps(nlp(NOTE)))) == expected
    assert rows(pickle.loads(pickle.dumps(nlp))(NOTE)) == expected
    assert [rows(doc) for doc in nlp.pipe([NOTE] * 3, n_process=2)] == [expected] * 3


def test_a_saved_pipeline_keeps_its_rules_and_loads_through_entry_points(tmp_path):
    pack = tmp_path / "site.yaml"
    pack.write_text("extends: [core]\nconcepts: {gunk: {terms: [gunk]}}")
    chartsift.load(pack).to_disk(tmp_path / "saved")
    pack.unlink()
    program = (
        "import spacy, sys; nlp = spacy.load(sys.argv[1]); "
        "print([(e.label_, e._.is_negated) for e in nlp('No gunk.').ents])"
    )
    done = subprocess.run([sys.executable, "-c", program, tmp_path / "saved"], capture_output=True, text=True)
    assert done.stdout.strip() == "[('gunk', True)]", done.stderr


def test_other_components_can_take_a_stage():
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "RASH", "pattern": "rash"}])
    nlp.add_pipe("chartsift_context")
    assert [ent._.is_negated for ent in nlp("No rash. Now a rash.").ents] == [True, False]
    nlp.add_pipe("chartsift_sections")
    docs = nlp.pipe(["No rash.", "", "Well.", "Family history: rash", "Rash, a rash"])
    flags = [[(ent._.is_negated, ent._.is_family) for ent in doc.ents] for doc in docs]
    assert flags == [[(True, False)], [], [], [(False, True)], [(False, False)]]


@spacy.Language.component("overrule_first")
def overrule_first(doc):
    if doc.ents:
        doc.ents[0]._.is_negated = False
        doc.ents = doc.ents[:-1] or doc.ents
    return doc


@settings(max_examples=20)
@given(
    st.permutations([*STAGES, "overrule_first", "entity_ruler"]), st.sets(st.sampled_from(STAGES), max_size=2)
)
def test_any_order_of_components_gives_the_same_in_a_stream_as_one_by_one(order, disable):
    mixed = spacy.Language()
    for name in order:
        mixed.add_pipe(name)
    mixed.get_pipe("entity_ruler").add_patterns([{"label": "RASH", "pattern": "rash"}])
    texts = [NOTE, "", "No rash. Denies:\n- pus\n- fever", "No pus/pus.pus from the left and right incision"]

    def results(doc):
        return doc.to_json(), doc.user_data

    together = mixed.pipe(texts, disable=disable)
    assert list(map(results, together)) == [results(mixed(text, disable=disable)) for text in texts]


def test_a_stream_stores_the_mentions_of_each_document_once(nlp, monkeypatch):
    stored, store = [], doc_state.store_mentions
    monkeypatch.setattr(doc_state, "store_mentions", lambda doc, own: stored.append(doc) or store(doc, own))
    assert list(nlp.pipe([NOTE, "No pus."], disable=["chartsift_sections"])) == stored
