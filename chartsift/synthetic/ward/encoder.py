"""A tiny untrained BERT, so that embeddings can be shown and tested without a download."""

from collections.abc import Iterable
from pathlib import Path

from chartsift.errors import import_extra
from chartsift.ml.pretrained.devices import seeded
from chartsift.ml.pretrained.embedding import quiet
from chartsift.nlp.marked_words import WORD

SPECIAL = ("[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]")
SIZES = {"hidden_size": 48, "intermediate_size": 48, "num_hidden_layers": 1, "num_attention_heads": 2}
LONGEST = 64  # tokens


def write_encoder(texts: Iterable[str], folder: Path, seed: int) -> None:
    transformers = import_extra("transformers", "deep")
    words = [*SPECIAL, *sorted({word for text in texts for word in WORD.findall(text.lower())})]
    config = transformers.BertConfig(vocab_size=len(words), max_position_embeddings=LONGEST, **SIZES)
    with seeded(seed), quiet(transformers):
        transformers.BertModel(config).save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(words), "utf-8")
