"""Format 2 of a saved model: plain values in `model.json`, and the arrays that they name in `model.npz`.

Neither file names a class or a module, and reading them runs no code. Any model that can be told as
dictionaries, lists, text, numbers and arrays can be stored with `write_plain` and `read_plain`.
"""

import json
import math
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from chartsift.errors import ChartsiftError
from chartsift.formats import check_format
from chartsift.inputs import as_input

FORMAT = 2
CARD, ARRAYS = "model.json", "model.npz"
_ARRAY = "$array"  # the only key of an object that stands for an array


def write_plain(folder: Path, card: Mapping[str, Any], learned: Mapping[str, Any]) -> None:
    """Write a model's two files.

    Args:
        folder: The folder to write them to, which must exist.
        card: What the model is, in values that JSON can hold. It should name the model's `kind`.
        learned: All that scoring needs, as plain values and arrays. A checksum guards it.
    """
    arrays: dict[str, Any] = {}
    values = _without_arrays(learned, "learned", arrays)
    np.savez_compressed(packed := BytesIO(), **arrays)
    content = {"format": FORMAT, **card, "sha256": _checksum(values, packed.getvalue()), "learned": values}
    (folder / ARRAYS).write_bytes(packed.getvalue())
    (folder / CARD).write_text(json.dumps(content, indent=1, default=str), encoding="utf-8")


def read_plain(folder: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the card and the learned values that `write_plain` wrote to this folder."""
    card = read_card(folder)
    packed = read_part(folder, ARRAYS)
    with damage_reported(folder):
        values = card.pop("learned")
        if _checksum(values, packed) != card["sha256"]:
            raise mismatch(folder / ARRAYS)
        with np.load(BytesIO(packed), allow_pickle=False) as arrays:
            return card, _with_arrays(values, arrays)


def read_card(folder: Path) -> dict[str, Any]:
    """Return the content of a folder's `model.json`, if this release knows its format."""
    with damage_reported(folder):
        card = json.loads(read_part(folder, CARD))
        check_format(folder / CARD, int(card["format"]), FORMAT)
        return card


def read_part(folder: Path, name: str) -> bytes:
    """Return the bytes of one of a model's files."""
    if not (folder / name).is_file():
        raise ChartsiftError(
            f'{folder}: not a model, as it has no {name}; give the folder that "chartsift train" wrote'
        )
    return as_input(folder / name).read_bytes()


def mismatch(path: Path) -> ChartsiftError:
    """Return the error for a file whose checksum is not the one that its card gives."""
    return ChartsiftError(f"{path}: is damaged, or belongs to another {CARD}; copy both files again")


@contextmanager
def damage_reported(folder: Path) -> Iterator[None]:
    """Turn whatever goes wrong in taking a model's files apart into one clear error."""
    try:
        yield
    except ChartsiftError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, EOFError, BadZipFile, zlib.error):
        raise ChartsiftError(f"{folder}: the model is damaged; copy it again, or train it again") from None


def _checksum(values: Any, packed: bytes) -> str:
    return sha256(json.dumps(values, sort_keys=True).encode() + packed).hexdigest()


def _without_arrays(value: Any, place: str, arrays: dict[str, Any]) -> Any:
    """Return a value as JSON can hold it, having moved each array to `arrays` under the name of its place."""
    if isinstance(value, Mapping):
        return {str(key): _without_arrays(own, f"{place}/{key}", arrays) for key, own in value.items()}
    if isinstance(value, list | tuple):
        return [_without_arrays(own, f"{place}/{n}", arrays) for n, own in enumerate(value)]
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float) and not math.isfinite(value):  # JSON has no such numbers
        value = np.array(value)
    if isinstance(value, np.ndarray) and not value.dtype.hasobject:
        arrays[place] = value
        return {_ARRAY: place}
    if value is None or isinstance(value, str | int | float):
        return value
    raise ChartsiftError(f"the model cannot be saved, as {place} is not text, a number or an array")


def _with_arrays(value: Any, arrays: Mapping[str, np.ndarray]) -> Any:
    if isinstance(value, list):
        return [_with_arrays(own, arrays) for own in value]
    if not isinstance(value, dict):
        return value
    if value.keys() == {_ARRAY}:
        array = arrays[value[_ARRAY]]
        return array if array.ndim else array.item()
    return {key: _with_arrays(own, arrays) for key, own in value.items()}
