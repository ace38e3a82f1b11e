"""A `~` before a word of a term also matches the word with one slip."""

import pandas as pd
import pytest

import chartsift


@pytest.fixture
def found(tmp_path):
    def run(term, text):
        (tmp_path / "pack.yaml").write_text(f"extends: [core]\nconcepts:\n  own: {{terms: ['{term}']}}\n")
        return chartsift.run(pd.DataFrame({"text": [text]}), tmp_path / "pack.yaml").mentions

    return run


@pytest.mark.parametrize("word", ["purulent", "purlent", "purullent", "purulnet", "puru lent", "PURULEN"])
def test_one_slip_matches_as_written_and_takes_its_cues(found, word):
    mentions = found("~purulent drainage", f"No {word} drainage.")
    assert mentions[["text", "negated"]].values.tolist() == [[f"{word} drainage", True]]


@pytest.mark.parametrize("word", ["purlnet", "porulent", "urulent", "mucopurulent"])
def test_other_words_do_not_match(found, word):
    assert found("~purulent", f"It is {word}.").empty


def test_only_the_marked_word_may_slip(found):
    mentions = found("(~abscess|pus) drainage", "Abcess drainage. Abscess drainge.")
    assert mentions["text"].tolist() == ["Abcess drainage"]


def test_a_tilde_before_a_number_is_plain_text(found):
    assert found("~5 cm", "It is ~5 cm, not 5 cm.")["text"].tolist() == ["~5 cm"]
