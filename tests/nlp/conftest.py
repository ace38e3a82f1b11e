import pytest

from chartsift.nlp.engine import engine_for
from chartsift.rules.loading import pack_from_yaml


@pytest.fixture(scope="session")
def found():
    """The text of each mention that a small pack finds."""

    def find(concepts, text):
        engine = engine_for(
            pack_from_yaml(f"extends: [core]\nlists: {{site: [wound, incision]}}\nconcepts: {concepts}")
        )
        return [text[mention.start : mention.end] for mention in engine.read(text).mentions]

    return find
