import pandas as pd
import pytest

import chartsift
from chartsift.authoring.examples import run_examples
from chartsift.nlp.engine import engine_for


@pytest.mark.parametrize("name", ["hai", "fungal"])
def test_the_examples_hold(name):
    assert [outcome for outcome in run_examples(engine_for(name)) if outcome.failure] == []


def test_the_fungal_pack_needs_no_training():
    texts = [
        "HISTORY: AML, query aspergillosis.\nFINDINGS: The lungs are clear. No nodules.",
        "Clinical notes: neutropenic fever. There is a 2 cm nodule with a halo of ground glass.",
        "IMPRESSION: Bibasal consolidation; the differential includes bacterial and fungal infection.",
    ]
    documents = chartsift.run(pd.DataFrame({"text": texts}), rules="fungal", jobs=1).documents
    assert documents["label"].tolist() == ["negative", "positive", "probable"]
