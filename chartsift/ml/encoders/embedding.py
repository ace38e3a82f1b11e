"""The dimensions of an embedding: numbers that mean something only together, so none is selected away."""

from chartsift.ml.encoders.numeric import Numeric


class Embedding(Numeric):
    selectable = False

    def original(self, column: int, value: float) -> None:  # type: ignore[override]
        return None


ENCODER = Embedding
