import pytest


@pytest.fixture
def saved(tmp_path):
    """Saves text or bytes as a file."""

    def save(content, name="table.csv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def small_blocks(monkeypatch):
    """Makes a small file span many blocks, as a large one does."""
    monkeypatch.setattr("chartsift.tables.delimited._SAMPLE", 40)
    for module in ("delimited", "json_lines", "sources", "frames"):
        monkeypatch.setattr(f"chartsift.tables.{module}.BLOCK_SIZE", 40)
