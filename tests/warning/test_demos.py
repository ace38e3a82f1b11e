import socket
from importlib.util import find_spec

import pandas as pd
import pytest

pytestmark = pytest.mark.slow


@pytest.fixture
def demo(cli, tmp_path, monkeypatch):
    """Runs a demo, then trains on its study and scores its patients without any table of outcomes."""
    attempts = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *address, **_: attempts.append(address) or [])

    def run(name, *choice):
        out = tmp_path / name
        result = cli("demo", name, "--out", out, "--jobs", 1)
        assert result.status == 0 and "On synthetic data" in result.out
        trained = cli("train", out / "study.yaml", "--out", tmp_path / "model", "--jobs", 1, *choice)
        assert trained.status == 0, trained.err
        for answers in ("cultures.csv", "onsets.csv"):
            (out / "data" / answers).unlink(missing_ok=True)
        scored = cli("predict", tmp_path / "model", out, "--out", tmp_path / "scores")
        assert scored.status == 0, scored.err
        for table in (*out.rglob("*.csv"), *(tmp_path / "scores").glob("*.csv")):
            assert set(pd.read_csv(table)["data"]) == {"synthetic"}
        assert not attempts
        return result.out, (out / "report.html").read_text("utf-8"), pd.read_csv(out / "metrics.csv")

    return run


def test_sepsis(demo, tmp_path):
    _, page, metrics = demo("sepsis", "--feature-set", "BOTH")
    yields = pd.read_csv(tmp_path / "sepsis" / "yield.csv")
    assert yields.groupby(["validation", "ahead"]).size().to_dict() == {
        (validation, ahead): 5
        for validation in ("cross-validation", "holdout")
        for ahead in ("4h", "8h", "24h")
    }
    aurocs = metrics.groupby("feature_set")["auroc"].mean()
    assert aurocs["TEXT WITH NEGATION"] > aurocs["TEXT"] > 0.55
    assert "Top 10%" in page and "no text in the window" in page


@pytest.mark.parametrize("deep", [False, pytest.param(True, marks=pytest.mark.deep)])
def test_bloodstream(demo, deep):
    if not deep and find_spec("torch"):
        pytest.skip("shows the demo without the deep extra")
    choice = (
        ("--model", "bilstm", "--feature-set", "STRUCTURED + EMBEDDINGS")
        if deep
        else ("--feature-set", "TF-IDF")
    )
    printed, page, metrics = demo("bloodstream", *choice)
    assert metrics.groupby("model").size().to_dict() == (
        {"bilstm": 5, "boosting": 5} if deep else {"boosting": 3}
    )
    assert all(("Left out, as the deep extra" in text) != deep for text in (printed, page))
    assert (metrics["auprc_low"] < metrics["auprc"]).all() and metrics["auroc"].min() > 0.55
    assert "rank-sum" in page and "chi-square" in page and "alerts per 100 patient-days" in printed


def test_biomarker(demo):
    printed, page, metrics = demo("biomarker")
    [row] = metrics.to_dict("records")
    assert row["avoidable"] > 0 and row["review_npv"] > 1 - row["positives"] / row["episodes"]
    assert f"would avoid {row['avoidable']} of {row['episodes']} treatments" in printed
    assert "NPV reached" in page
