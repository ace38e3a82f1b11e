"""Which complaints, or how many of each day's, hold which terms."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

FEWEST_NAMED = 3  # a word in fewer complaints is no pattern, and may be someone's name
MOST_NAMED = 5

_WORD = re.compile(r"\b[^\W\d_](?:/[^\W\d_]\b)+|[^\W\d_][^\W_]+")  # "n/v/d", "fever", "h5n1"
_FUNCTION_WORDS = re.compile(
    "an|and|are|as|at|be|but|by|for|from|had|has|have|he|her|his|in|is|it|me|my|of|on|or|she|the|to|was|with"
)


@dataclass(frozen=True)
class TermCounts:
    """How often some terms occur in complaints.

    `counts` has a column for each of the `names`, and a row for each complaint or each group of them.
    """

    names: np.ndarray
    counts: sparse.csr_array

    @classmethod
    def found(cls, finds: list[tuple[int, str]], size: int) -> "TermCounts":
        """Count the finds, each a row and a term, in a table of `size` rows. A term counts once in a row."""
        columns, names = pd.factorize(np.array([term for _, term in finds], object))
        return cls(names, _marks(np.array([row for row, _ in finds], int), columns, (size, len(names))))

    def summed(self, rows: np.ndarray, groups: np.ndarray, size: int) -> "TermCounts":
        """Add each of these rows to its group, such as its day."""
        members = sparse.csr_array(
            (np.ones(len(rows), np.int32), (groups, rows)), (size, self.counts.shape[0])
        )
        return TermCounts(self.names, members @ self.counts)

    def commonest(self, row: int) -> str:
        """A row's leading terms, as in `cough (12), fever (9)`."""
        span = slice(*self.counts.indptr[row : row + 2])
        ranked = sorted(zip(-self.counts.data[span], self.names[self.counts.indices[span]], strict=True))
        return ", ".join(f"{name} ({-count})" for count, name in ranked[:MOST_NAMED])


def words_of(texts: pa.Array) -> TermCounts:
    """The words of each text, in lower case, without numbers and function words."""
    # Arrow splits at spaces, so that Python sees each distinct piece once rather than every word.
    pieces = pc.utf8_split_whitespace(pc.utf8_lower(texts))
    coded = pc.list_flatten(pieces).dictionary_encode()
    finds = [
        (row, word)
        for row, piece in enumerate(coded.dictionary.to_pylist())
        for word in _WORD.findall(piece)
        if not _FUNCTION_WORDS.fullmatch(word)
    ]
    size = len(coded.dictionary)
    words = TermCounts.found(finds, size)
    held = _marks(pc.list_parent_indices(pieces).to_numpy(), coded.indices.to_numpy(), (len(texts), size))
    return TermCounts(words.names, _once(held @ words.counts))


def _marks(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    return _once(sparse.csr_array((np.ones(len(rows), np.int32), (rows, columns)), shape))


def _once(counts: sparse.csr_array) -> sparse.csr_array:
    counts.data[:] = 1
    return counts


def trailing(days: int, first: int, last: int) -> sparse.csr_array:
    """A matrix that, times a table of days, gives each day the sum from `first` to `last` days before it."""
    rows, lags = np.indices((days, first - last + 1)).reshape(2, -1)
    columns = rows - last - lags
    return _marks(rows[columns >= 0], columns[columns >= 0], (days, days))


def at(counts: sparse.csr_array, cells: sparse.coo_array) -> np.ndarray:
    """The counts at the places that `cells` fills."""
    counts.sum_duplicates()  # sorts each row, without which every look-up would scan it
    return counts[cells.row, cells.col] if cells.nnz else np.zeros(0, int)
