import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def make_table():
    """Operations in which `crp` and `fever` tell of infection, and `age` does not."""

    def make(rows=300, seed=0, prevalence=0.2):
        random = np.random.default_rng(seed)
        infected = (random.random(rows) < prevalence).astype(int)
        return pd.DataFrame(
            {
                "operation_id": [f"op{n:05}" for n in range(rows)],
                "patient_id": [f"p{n:05}" for n in random.integers(rows * 2, size=rows)],
                "age": random.integers(20, 90, rows),
                "crp": (random.normal(50, 10, rows) + 20 * infected).round(1),
                "fever": (random.random(rows) < 0.1 + 0.5 * infected).astype(int),
                "ssi": infected,
            }
        )

    return make


@pytest.fixture
def quick():
    """Arguments of `evaluate` for tests that are not about the models."""
    return {
        "models": [{"name": "logistic", "grid": {"C": 1}}],
        "protocol": {"inner_folds": 2, "bootstrap": 50},
        "jobs": 1,
    }
