import gzip

import numpy as np
import pandas as pd
import pytest

from chartsift import ChartsiftError
from chartsift.ml.api import evaluate, load_model, train
from chartsift.ml.pretrained.vector_files import look_up

VECTORS = {"Fever": [9, 9], "fever": [1, 0], "chills": [0, 1], "Today": [0.5, 0.5]}
LINES = "".join(f"{word} {first} {second}\n" for word, (first, second) in VECTORS.items())
BINARY = b"4 2\n" + b"".join(
    f"{word} ".encode() + np.float32(own).tobytes() + b"\n" for word, own in VECTORS.items()
)
FILES = {
    "glove.txt": f"{LINES}. . . 3 4\n".encode(),
    "word2vec.vec": f"4 2\n{LINES}".replace("\n", " \r\n").encode(),
    "glove.txt.gz": gzip.compress(LINES.encode()),
    "word2vec.bin": BINARY,
    "word2vec.bin.gz": gzip.compress(BINARY),
}
EXPECTED = {"fever": [1, 0], "today": [0.5, 0.5]}


@pytest.fixture(autouse=True)
def words_of_three_patients(monkeypatch):
    """The cohorts here are too small for any word to be common."""
    monkeypatch.setattr("chartsift.ml.encoders.text.FEWEST_PATIENTS", 3)


@pytest.mark.parametrize("name", FILES)
def test_each_form_of_file_gives_the_same_vectors(tmp_path, name):
    (tmp_path / name).write_bytes(FILES[name])
    assert look_up(str(tmp_path / name), ("fever", "today", "unknown")).T.to_dict("list") == EXPECTED


@pytest.mark.slow
def test_a_spacy_pipeline_gives_them_too(tmp_path):
    import spacy

    nlp = spacy.blank("en")
    for word, vector in VECTORS.items():
        nlp.vocab.set_vector(word, np.float32(vector))
    nlp.to_disk(tmp_path)
    assert look_up(str(tmp_path), ("fever", "today", "unknown")).T.to_dict("list") == EXPECTED
    with pytest.raises(ChartsiftError, match="not a file of word vectors"):
        look_up(str(tmp_path / "absent.txt"), ("fever",))


@pytest.mark.parametrize(
    "content", [b"fever 1 2\nchills 3\n", b"fever one two\n", BINARY, b"", b"other 1 2\n"]
)
def test_a_damaged_or_useless_file_is_refused(tmp_path, content):
    (tmp_path / "vectors.txt").write_bytes(content)
    with pytest.raises(ChartsiftError, match=r"vectors\.txt: "):
        look_up(str(tmp_path / "vectors.txt"), ("fever", "chills"))


@pytest.fixture
def same_words(study, tmp_path):
    """The ill and the well have the same words in their notes."""
    (tmp_path / "glove.txt").write_text(LINES)
    rows = pd.DataFrame({"patient_id": range(40), "time": "2024-03-01 12:00", "label": [0, 1] * 20})
    texts = ["No fever. Chills today.", "No chills. Fever today."] * 20
    notes = rows[["patient_id"]].assign(note_time="2024-03-01 08:00", text=texts)

    def write(keys):
        blocks = (
            f"plain: {{kind: word_vectors, {keys}}}, marked: {{kind: word_vectors, negation: yes, {keys}}}"
        )
        rest = "episodes: {kind: rows}\nfeature_sets: {PLAIN: plain, MARKED: marked}\nmodels: ridge\n"
        rest += "protocol: {outer_folds: 2, inner_folds: 1, bootstrap: 0}\n"
        return study(f"{rest}features: {{{blocks}}}", rows=rows, notes=notes)

    return write


@pytest.mark.parametrize("keys", ["size: 4", "vectors: glove.txt"])
def test_only_negation_tells_them_apart(same_words, keys):
    aurocs = evaluate(same_words(keys), jobs=1).metrics.set_index("feature_set")["auroc"]
    assert aurocs.to_dict() == {"PLAIN": 0.5, "MARKED": 1}


def test_a_saved_model_needs_no_vector_file(same_words, tmp_path):
    train(same_words("vectors: glove.txt"), jobs=1).save(tmp_path / "model")
    (tmp_path / "glove.txt").unlink()
    scored = load_model(tmp_path / "model").predict(tmp_path)
    assert set(scored["patient_id"][:20].astype(int) % 2) == {1}
