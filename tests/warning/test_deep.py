import os
import socket

import numpy as np
import pandas as pd
import pytest

from chartsift import ChartsiftError
from chartsift.ml.api import evaluate, train
from chartsift.ml.dataset import Dataset, Feature
from chartsift.ml.harness.matrices import ModelInput
from chartsift.ml.models import find_model
from chartsift.ml.pretrained.embedding import Embedder, encoder_folder
from chartsift.ml.study.feature_table import features
from chartsift.synthetic.demos.early_warning import ENCODER_TOKENS, write_encoder

pytestmark = pytest.mark.deep
SETTINGS = {"steps": 4, "hidden": 16, "epochs": 25, "batch_size": 128, "learning_rate": 0.02, "dropout": 0.0}
PROTOCOL = {"outer_folds": 2, "inner_folds": 1, "downsample": None, "select": None, "bootstrap": 0}
STAYS = ["patient_id,start_time,end_time", "a,2024-03-01 12:00,2024-03-03 13:00"]


@pytest.fixture(scope="module")
def sequences():
    """The label is in the episode two before, where no model of single rows can find it."""
    random = np.random.default_rng(0)
    table = pd.DataFrame({"patient_id": np.repeat(range(100), 8).astype(str), "x": random.normal(size=800)})
    table = table.assign(episode_id=table.index, time=pd.to_datetime(table.index, unit="D"))
    table["label"] = (table.groupby("patient_id")["x"].shift(2) > 0.8).astype(int)
    return Dataset(table, [Feature("x")], {"ALL": ["x"]})


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    write_encoder(["calm fever rigors stable plan assessment allergies penicillin"], folder, seed=0)
    return folder


def test_the_search_finds_a_network_that_remembers(sequences):
    grid = SETTINGS | {"trials": 3, "learning_rate": [0.01, 0.03]}
    evaluation = evaluate(
        sequences, models=[{"name": "bilstm", "grid": grid}, "logistic"], protocol=PROTOCOL, jobs=1
    )
    aurocs = evaluation.metrics.set_index("model")["auroc"]
    assert aurocs["bilstm"] > 0.95 and aurocs["logistic"] < 0.6
    assert 0.01 < evaluation.best.predictors[0].candidate["learning_rate"] < 0.03


def test_a_score_depends_on_earlier_rows_of_the_same_patient_only(sequences):
    model, table = find_model("bilstm"), sequences.table
    values, candidate = table[["x"]].to_numpy(), SETTINGS | {"epochs": 1, "alpha": 0.75, "gamma": 2}
    estimator = model.fit(candidate, ModelInput(values, table, table["label"].to_numpy()), seed=0)
    before = model.score(estimator, ModelInput(values, table))
    for row, reached in {9: [9, 10, 11, 12], 14: [14, 15]}.items():
        changed = values + 3 * (np.arange(len(values)) == row)[:, None]
        assert list(np.flatnonzero(model.score(estimator, ModelInput(changed, table)) != before)) == reached
    assert model.is_sound(estimator, 1) and not model.is_sound(estimator, 2)


def test_focal_loss_follows_its_formula():
    import torch

    from chartsift.ml.models._network import focal_loss

    loss = focal_loss(torch.logit(torch.tensor([0.9, 0.3])), torch.tensor([1.0, 0.0]), alpha=0.25, gamma=2)
    assert loss.item() == pytest.approx(
        -(0.25 * 0.1**2 * np.log(0.9) + 0.75 * 0.3**2 * np.log(0.7)) / 2, rel=1e-4
    )


@pytest.mark.parametrize(
    ("grid", "protocol", "message"),
    [
        ({"hiden": 8}, {}, 'did you mean "hidden"'),
        ({"dropout": 2}, {}, "dropout"),
        ({}, {"downsample": 1}, "downsampl"),
    ],
)
def test_what_the_network_cannot_do_is_refused(sequences, grid, protocol, message):
    with pytest.raises(ChartsiftError, match=message):
        evaluate(sequences, models=[{"name": "bilstm", "grid": grid}], protocol=PROTOCOL | protocol)


def test_the_end_of_a_long_note_counts_and_its_neighbours_do_not(encoder):
    embedder, opening = Embedder(encoder), "calm " * 3 * ENCODER_TOKENS
    vectors = embedder.embed([opening + "fever " * 20, opening + "stable " * 20, "rigors"])
    assert np.abs(vectors[0] - vectors[1]).max() > 0.01
    np.testing.assert_allclose(vectors[2], embedder.embed(["rigors"])[0], atol=1e-5)


def test_chosen_sections_are_embedded_once_into_a_private_cache(study, encoder, tmp_path, monkeypatch):
    notes = ["patient_id,note_time,text", 'a,2024-03-03 08:00,"Allergies: penicillin\nAssessment: fever"']
    keys = "episodes: {kind: schedule}\n"
    keys += f"features: {{embeddings: {{encoder: {encoder}, sections: assessment}}}}"
    path = study(keys, stays=STAYS, notes=notes)
    first = features(path).filter(regex=r"embeddings_\d")
    assert first.iloc[0].isna().all()
    np.testing.assert_allclose(first.iloc[1], Embedder(encoder).embed(["Assessment: fever"])[0], atol=1e-5)

    monkeypatch.delattr(Embedder, "embed")
    pd.testing.assert_frame_equal(features(path).filter(regex=r"embeddings_\d"), first)
    [cache] = (tmp_path / "embeddings-cache").iterdir()
    assert b"fever" not in cache.read_bytes() and (os.name == "nt" or cache.stat().st_mode & 0o077 == 0)


def test_a_model_refuses_another_encoder(cohort):
    keys = "models: [{name: ridge, feature_sets: EMBEDDINGS}]\nprotocol: {outer_folds: 2, holdout: remove}"
    study = cohort("bloodstream", 50, keys)
    model = train(study, jobs=1)
    write_encoder(["fever"], study.parent / "encoder", seed=1)
    with pytest.raises(ChartsiftError, match="has changed since the model was trained"):
        model.predict(study.parent)


def test_no_encoder_is_fetched_unasked(tmp_path, monkeypatch):
    attempts = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *address, **_: attempts.append(address) or [])
    with pytest.raises(ChartsiftError, match='add "download: yes"'):
        encoder_folder("example/not-downloaded", tmp_path, download=False)
    assert not attempts


@pytest.mark.slow
def test_a_hub_encoder_puts_like_notes_together(tmp_path):
    embedder = Embedder(encoder_folder("sentence-transformers/all-MiniLM-L6-v2", tmp_path, download=True))
    vectors = embedder.embed(
        ["Febrile with rigors.", "High temperature and chills.", "Walked with physiotherapy."]
    )
    similarity = np.corrcoef(vectors)[0]
    assert similarity[1] > similarity[2]


def test_the_gpu_agrees_with_the_cpu(sequences, encoder, monkeypatch):
    import torch

    if not torch.cuda.is_available():
        pytest.skip("needs a GPU")
    model, table = find_model("bilstm"), sequences.table
    rows = ModelInput(table[["x"]].to_numpy(), table, table["label"].to_numpy())
    torch.cuda.reset_peak_memory_stats()
    estimator = model.fit(SETTINGS | {"alpha": 0.75, "gamma": 2}, rows, seed=0)
    assert torch.cuda.max_memory_allocated() > torch.cuda.memory_allocated()
    on_gpu = model.score(estimator, rows), Embedder(encoder).embed(["fever " * 200, "calm"])
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    np.testing.assert_allclose(model.score(estimator, rows), on_gpu[0], atol=1e-3)
    np.testing.assert_allclose(Embedder(encoder).embed(["fever " * 200, "calm"]), on_gpu[1], atol=1e-4)
