"""Converts the notes of a whole column, looking closely only at those that show a sign of markup."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.tables.chunks import as_mask, raw_text
from chartsift.tables.decoding import MAX_CELL, TOO_LARGE
from chartsift.tables.markup import SIGNS, NotTextError, plain_text
from chartsift.tables.markup.encodings import MOJIBAKE, from_mojibake


def plain_texts(texts: pa.Array, problems: dict[int, str]) -> tuple[pa.Array, int]:
    """The plain text of each note, and how many were converted.

    A note that is not text becomes null, and its cause is added to `problems` under its position.
    """
    return _rewritten(texts, SIGNS, plain_text, problems)


def repaired_cells(cells: pa.Array) -> pa.Array:
    """Ids and names without mojibake, which one stray byte would otherwise spread over a whole file."""
    if not pa.types.is_string(cells.type) or raw_text(cells)[0].max(initial=0) < 128:
        return cells
    coded = cells.dictionary_encode()
    return _rewritten(coded.dictionary, MOJIBAKE, from_mojibake, {})[0].take(coded.indices)


def _rewritten(
    texts: pa.Array, signs: str, rewrite: Callable[[str], str], problems: dict[int, str]
) -> tuple[pa.Array, int]:
    changed: dict[int, str | None] = {}
    for position in np.flatnonzero(as_mask(pc.match_substring_regex(texts, signs))).tolist():
        try:
            if texts[position].as_buffer().size > MAX_CELL:
                raise NotTextError(TOO_LARGE)
            text = texts[position].as_py()
            if (plain := rewrite(text)) != text:
                changed[position] = plain
        except NotTextError as error:
            problems.setdefault(position, str(error))
            changed[position] = None
    if not changed:
        return texts, 0
    where = np.zeros(len(texts), bool)
    where[list(changed)] = True
    new = pa.array(changed.values(), pa.string())
    return pc.replace_with_mask(texts, pa.array(where), new), len(new) - new.null_count
