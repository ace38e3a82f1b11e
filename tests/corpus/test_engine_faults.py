"""Reading notes one by one finds a bad note, and hides no fault of the batch engine."""

import traceback

import pandas as pd
import pytest

import chartsift
from chartsift.errors import ChartsiftError
from chartsift.nlp.engine import Engine


def fail_in_batches(monkeypatch, kind):
    def scan(engine, texts, *more, usual=Engine.scan):
        if len(texts) > 1 or "Bad." in texts:
            raise kind(texts[0])
        return usual(engine, texts, *more)

    monkeypatch.setattr(Engine, "scan", scan)


@pytest.mark.parametrize("third", ["Fine.", "Bad."])
def test_a_fault_that_no_note_explains_stops_the_run_and_quotes_no_note(monkeypatch, third):
    fail_in_batches(monkeypatch, IndexError)
    notes = pd.DataFrame({"text": ["Secret.", "Pus.", third]})
    with pytest.raises(ChartsiftError, match=r"IndexError at note_tables.py:\d+") as raised:
        chartsift.run(notes)
    assert "Secret" not in "".join(traceback.format_exception(raised.value))


def test_a_batch_too_big_for_memory_is_read_note_by_note(monkeypatch):
    notes = pd.DataFrame({"text": ["No fever.", "Pus from the incision."]})
    expected = chartsift.run(notes)
    fail_in_batches(monkeypatch, MemoryError)
    result = chartsift.run(notes)
    pd.testing.assert_frame_equal(result.mentions, expected.mentions)
    pd.testing.assert_frame_equal(result.documents, expected.documents)
