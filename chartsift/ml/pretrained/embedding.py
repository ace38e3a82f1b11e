"""Transformer embeddings of notes, and the choice of PyTorch's device and random state.

Long notes are read in chunks, and each note is embedded only once.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Any

import numpy as np

from chartsift.errors import ChartsiftError, import_extra

CACHE_FORMAT = 1  # part of each cache file's name, so that no release reads another's
LONGEST_CHUNK = 512  # tokens
BATCH_TOKENS = {"cpu": 2_048, "cuda": 65_536}
NOTES_AT_ONCE = 2_048  # between writes to the cache, so that an interrupted run loses little
_DESCRIBING, _WEIGHTS = ["*.json", "*.txt", "*.model"], ["model*.safetensors", "pytorch_model*.bin"]


def best_device() -> str:
    """Return "cuda" if PyTorch sees a GPU, and otherwise "cpu". An empty CUDA_VISIBLE_DEVICES hides GPUs."""
    return "cuda" if import_extra("torch", "deep").cuda.is_available() else "cpu"


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Seed PyTorch inside the block, and give the calling program its random state back afterwards."""
    torch = import_extra("torch", "deep")
    with torch.random.fork_rng(devices=range(torch.cuda.device_count())):
        torch.manual_seed(seed)
        yield


def encoder_folder(name: str, home: Path, download: bool) -> Path:
    """Find a transformer's folder: beside the study, in the hub's cache or, if allowed, by a download."""
    hub = import_extra("huggingface_hub", "deep")
    if (folder := home / Path(name).expanduser()).is_dir():
        return folder
    for online in (False, True) if download else (False,):
        for weights in _WEIGHTS:
            try:
                patterns = [*_DESCRIBING, weights]
                folder = Path(
                    hub.snapshot_download(name, allow_patterns=patterns, local_files_only=not online)
                )
            except Exception:  # the hub's client has a different error for each transport and release
                continue
            if any(folder.glob(weights)):
                return folder
    remedy = (
        "the hub did not supply it"
        if download
        else 'to fetch it from the hub, add "download: yes" beside "encoder"'
    )
    raise ChartsiftError(f'the encoder "{name}" is no folder in {home} and has not been downloaded; {remedy}')


class Embedder:
    """Turns texts into vectors with the transformer in one folder."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.device = folder, best_device()
        self.torch, self.transformers = (import_extra(name, "deep") for name in ("torch", "transformers"))

    @cached_property
    def digest(self) -> str:
        """A fingerprint of the transformer, which changes with its weights, vocabulary and configuration."""
        whole = sha256()
        weights = next((own for own in _WEIGHTS if any(self.folder.glob(own))), _WEIGHTS[0])
        for path in sorted(path for own in (*_DESCRIBING, weights) for path in self.folder.glob(own)):
            with path.open("rb") as file:
                whole.update(file_digest(file, "sha256").digest())
        return whole.hexdigest()[:16]

    @cached_property
    def _parts(self) -> tuple[Any, Any]:
        safely = {"local_files_only": True, "trust_remote_code": False}
        try:
            with quiet(self.transformers):
                tokenizer = self.transformers.AutoTokenizer.from_pretrained(self.folder, **safely)
                model = self.transformers.AutoModel.from_pretrained(self.folder, **safely)
        except Exception as error:  # any library behind transformers may be the one to object
            raise ChartsiftError(
                f"{self.folder}: not a transformers encoder: {str(error).splitlines()[0]}"
            ) from None
        if (
            not tokenizer.sep_token
            or not tokenizer.pad_token
            or len(tokenizer) <= len(tokenizer.all_special_ids)
        ):
            raise ChartsiftError(f"{self.folder}: not an encoder of the BERT kind with its vocabulary")
        return tokenizer, model.float().to(self.device).eval()

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """For each text of any length, return the mean of the last hidden layer over all its tokens."""
        tokenizer, model = self._parts
        longest = min(LONGEST_CHUNK, tokenizer.model_max_length, model.config.max_position_embeddings)
        *opening, closing_token = tokenizer("")["input_ids"]  # such as [CLS] and [SEP]
        room = longest - len(opening) - 1
        # Cut here, as some releases of the tokenizers return only the start of what overflows.
        wholes = tokenizer(list(texts), add_special_tokens=False, truncation=False, verbose=False)
        chunks = [
            (n, whole[at : at + room])
            for n, whole in enumerate(wholes["input_ids"])
            for at in range(0, len(whole) or 1, room)
        ]
        owners = np.array([n for n, _ in chunks])
        tokens = [[*opening, *own, closing_token] for _, own in chunks]
        lengths = np.array([len(chunk) for chunk in tokens])
        sums = np.zeros((len(texts), model.config.hidden_size))
        # Chunks of like length share a batch, with little padding.
        waiting = np.argsort(-lengths, kind="stable")
        while len(waiting):
            batch, waiting = np.split(waiting, [max(1, BATCH_TOKENS[self.device] // lengths[waiting[0]])])
            real = np.arange(lengths[batch[0]]) < lengths[batch, None]
            padded = np.full(real.shape, tokenizer.pad_token_id)
            padded[real] = np.concatenate([tokens[chunk] for chunk in batch])
            ids, mask = (self.torch.tensor(array, device=self.device) for array in (padded, real.astype(int)))
            with self.torch.inference_mode():
                states = model(input_ids=ids, attention_mask=mask).last_hidden_state
            np.add.at(sums, owners[batch], (states * mask[..., None]).sum(dim=1).cpu().numpy())
        return (sums / np.bincount(owners, weights=lengths)[:, None]).astype(np.float32)

    def embed_cached(self, texts: Sequence[str], cache: Path) -> np.ndarray:
        """Embed texts through a cache, which holds each text's digest and vector but never the text."""
        keys = {text: sha256(text.encode()).digest() for text in texts}
        with _opened(cache / f"{CACHE_FORMAT}-{self.digest}.sqlite") as database:
            query = "SELECT vector FROM embeddings WHERE digest = ?"
            stored = {
                text: row[0]
                for text, key in keys.items()
                if (row := database.execute(query, [key]).fetchone())
            }
            new = [text for text in keys if text not in stored]
            for start in range(0, len(new), NOTES_AT_ONCE):
                part = new[start : start + NOTES_AT_ONCE]
                stored |= {
                    text: vector.tobytes() for text, vector in zip(part, self.embed(part), strict=True)
                }
                with database:
                    rows = [(keys[text], stored[text]) for text in part]
                    database.executemany("INSERT OR REPLACE INTO embeddings VALUES (?, ?)", rows)
        return np.stack([np.frombuffer(stored[text], np.float32) for text in texts])


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)  # much of a note can be recovered from its embedding
        with closing(sqlite3.connect(path, timeout=60)) as database:
            database.execute("CREATE TABLE IF NOT EXISTS embeddings (digest BLOB PRIMARY KEY, vector BLOB)")
            yield database
    except (OSError, sqlite3.Error) as error:
        raise ChartsiftError(
            f"{path}: the cache of embeddings cannot be used ({error}); "
            'delete it, or name another folder as "cache"'
        ) from None


@contextmanager
def quiet(transformers: Any) -> Iterator[None]:
    """Hide the library's progress bars, and its report that a checkpoint's task head goes unused."""
    logging = transformers.logging
    verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if bars:
            logging.enable_progress_bar()
