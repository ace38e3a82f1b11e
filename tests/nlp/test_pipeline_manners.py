"""The spaCy components keep no note, and take no extension that is the user's."""

import gc
import weakref
from datetime import datetime

import pytest
from spacy.tokens import Doc, Span
from spacy.tokens.underscore import Underscore

import chartsift


@pytest.fixture
def no_extensions(monkeypatch):
    for kind in ("doc", "span", "token"):
        monkeypatch.setattr(Underscore, f"{kind}_extensions", {})


@pytest.mark.parametrize("read", [lambda nlp, text: nlp(text), lambda nlp, text: next(nlp.pipe([text]))])
def test_no_note_outlives_its_document(read):
    nlp, words = chartsift.load("ssi"), ["No", "pus", "from", "the", "quokka", "bite"]
    doc = read(nlp, " ".join(words))
    if Doc.has_extension("context_graph"):
        assert doc._.context_graph.edges
    known = weakref.ref(doc)
    del doc
    gc.collect()
    held = gc.get_referents(*gc.get_objects())
    assert known() is None
    assert not [text for text in held if type(text) is str and " ".join(words[2:]) in text]


@pytest.mark.parametrize("definition", [{"default": "mine"}, {"getter": lambda holder: "mine"}])
def test_a_users_extensions_stay_theirs(no_extensions, definition):
    names = {Span: ["rule", "cue", "is_negated", "section_category", "modifiers"]}
    names[Doc] = ["verdicts", "note_time", "sections"]
    for owner, own in names.items():
        for name in own:
            owner.set_extension(name, **definition)
    doc = chartsift.load("ssi")("No fever.")
    assert {doc._.get(name) for name in names[Doc]} == {"mine"}
    assert {doc.ents[0]._.get(name) for name in names[Span]} == {"mine"}
    assert (doc.ents[0]._.chartsift_rule, doc.ents[0]._.chartsift_is_negated) == ("concepts.fever", True)
    assert doc._.chartsift_verdicts["ssi"]["label"] == "negative"


def test_a_declared_flag_is_filled_in_and_a_users_time_is_not_rewritten(no_extensions):
    Span.set_extension("is_negated", default=False)
    Doc.set_extension("note_time", default=None)
    nlp = chartsift.load("ssi")
    doc = nlp.make_doc("No fever.")
    doc._.note_time = datetime(2024, 3, 1)
    assert nlp(doc).ents[0]._.is_negated
    assert doc._.note_time == datetime(2024, 3, 1)
