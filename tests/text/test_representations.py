import numpy as np
import pandas as pd
import pytest

from chartsift.config import read_yaml
from chartsift.ml.dataset import Feature
from chartsift.ml.encoders.terms import REPRESENTATIONS, BagOfWords
from chartsift.ml.features.record import INFECTION_TERMS
from chartsift.ml.protocol import Protocol


@pytest.fixture(autouse=True)
def words_of_three_patients(monkeypatch):
    """The cohorts here are too small for any word to be common."""
    monkeypatch.setattr("chartsift.ml.encoders.terms.FEWEST_PATIENTS", 3)


def encode(texts, names, language="english", size=1000, train=None):
    """The first text's terms in each representation, fitted on the `train` rows, a patient each."""
    terms = list(map(str, read_yaml(INFECTION_TERMS).data[language]))
    settings = {"column": "record", "language": language, "size": size, "terms": terms}
    features = [
        Feature(f"record_{name}", "text", "record", settings=settings, column="record") for name in names
    ]
    prepared, encoder = BagOfWords.prepare(pd.DataFrame({"record": texts}), features), BagOfWords(features)
    train = np.arange(len(texts)) if train is None else np.array(train)
    encoder.fit_transform(prepared[train], pd.DataFrame({"patient_id": train}), Protocol())
    values = encoder.transform(prepared[np.array([0])], pd.DataFrame()).toarray()[0]
    found = {name: {} for name in names}
    for column, source, value in zip(encoder.names, encoder.sources, values, strict=True):
        found[source.removeprefix("record_")][column.split('"')[1]] = value
    return found


def test_the_eight_representations_in_english():
    found = encode(["The infections, the infection and 39°C feet."] * 3 + ["Fine."], REPRESENTATIONS)
    assert found["tf"] == {"the": 2, "infections": 1, "infection": 1, "and": 1, "39°c": 1, "feet": 1}
    assert found["lemma"] == {"the": 2, "infection": 2, "and": 1, "39°c": 1, "foot": 1}
    assert found["stem"] == {"the": 2, "infect": 2, "and": 1, "39°c": 1, "feet": 1}
    assert found["stop"] == {"infections": 1, "infection": 1, "39°c": 1, "feet": 1}
    assert found["ist"] == {"infections": 1, "infection": 1, "39°c": 1}
    assert found["tfidf"]["the"] == pytest.approx(2 / 3)
    unit = 6**-0.5
    assert found["lemma_stop_tfidf"] == pytest.approx({"infection": 2 * unit, "39°c": unit, "foot": unit})
    assert found["stem_stop_tfidf"] == pytest.approx({"infect": 2 * unit, "39°c": unit, "feet": unit})


def test_swedish():
    found = encode(
        ["Sårinfektionen och sårinfektioner på fötter"] * 3, ["lemma", "stem", "stop", "ist"], "swedish"
    )
    assert found["lemma"]["fot"] == 1
    assert found["stem"]["sårinfektion"] == 2
    assert set(found["stop"]) == {"sårinfektionen", "sårinfektioner", "fötter"}
    assert set(found["ist"]) == {"sårinfektionen", "sårinfektioner"}


def test_counts_keep_the_commonest_word_and_tfidf_the_most_telling():
    found = encode(["well well well pus"] * 3 + ["well"], ["tf", "tfidf"], size=1)
    assert (list(found["tf"]), list(found["tfidf"])) == (["well"], ["pus"])


def test_the_vocabulary_comes_from_the_training_rows_and_holds_no_rare_word():
    texts = ["pus fever"] * 3 + ["fever", "fever", "fever lindqvist lindqvist"]
    assert encode(texts, ["tf"], train=[3, 4, 5]) == {"tf": {"fever": 1}}


def test_a_record_of_200_000_tokens_is_counted_whole():
    assert encode(["fever, pus. " * 100_000, "fever", "fever"], ["stem"]) == {"stem": {"fever": 100_000}}
