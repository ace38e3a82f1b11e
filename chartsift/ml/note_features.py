"""The features of a rule pack as a scikit-learn transformer."""

from collections.abc import Iterable, Sequence
from typing import Any, Self, TypeAlias, get_args

import numpy as np
import pandas as pd
import pyarrow as pa
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.ml.study.notes import COUNTS, FORMS, Form, Level, add_forms, count_findings, findings
from chartsift.ml.study.parts import Columns
from chartsift.rules.loading import PackSource, load_pack
from chartsift.runs.corpus import read_corpus

Samples: TypeAlias = Iterable[str | Iterable[str | None] | None] | pd.DataFrame
_PREFIXES = dict(zip(get_args(Level), ("nd", "nm", "kw", "na", "nc"), strict=True))


class NoteFeatures(TransformerMixin, BaseEstimator):
    """A scikit-learn transformer that turns notes into the columns that a study calls nd_*, nm_* and kw_*.

    Each sample is one note's text, or a list of the texts of one episode. The columns depend on the rules
    alone, so nothing is learned from the training data.

    Args:
        rules: A shipped pack's name, the path of your own, a dict, or a loaded pack.
        levels: What to count: notes by their verdict ("documents"), affirmed "mentions", "keywords"
            whatever their context, or affirmed mentions by the values of their "attributes" (na_*) or by
            their "codes" (nc_*).
        forms: How to give each count: as a flag ("bin"), as it is ("fre"), or for each note ("nor").
        jobs: The number of cores to use, or None for all.
        codes: For the level "codes", the only codes to count, with `*` for any ending. By default, all.

    Example:
        >>> import chartsift
        >>> notes = [["POD 8.", "Pus from the incision."], "Incision clean and dry."]
        >>> features = chartsift.NoteFeatures("ssi", levels=["documents"], forms=["bin"])
        >>> table = features.set_output(transform="pandas").fit_transform(notes)
        >>> table["nd_ssi_positive_bin"].tolist()
        [1.0, 0.0]
    """

    def __init__(
        self,
        rules: PackSource = "ssi",
        levels: Sequence[Level] = ("documents", "mentions"),
        forms: Sequence[Form] = FORMS,
        jobs: int | None = 1,
        codes: Sequence[str] = (),
    ) -> None:
        self.rules, self.levels, self.forms, self.jobs = rules, levels, forms, jobs
        self.codes = codes

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def fit(self, X: Samples, y: object = None) -> Self:
        """Load the rules and check the settings.

        Args:
            X: Ignored, as nothing is learned.
            y: Ignored.

        Returns:
            The transformer itself.
        """
        self.levels_ = _chosen("levels", self.levels, list(_PREFIXES))
        self.forms_ = _chosen("forms", self.forms, FORMS)
        self.pack_ = load_pack(self.rules)
        self.codes_ = [self.codes] if isinstance(self.codes, str) else list(self.codes)
        return self

    def transform(self, X: Samples) -> np.ndarray:
        """Run the rules over the notes, and count what they find.

        Args:
            X: A list or a single column, with a text or a list of texts for each sample. None is no notes.

        Returns:
            An array with a row for each sample and a column for each name in `get_feature_names_out()`.
        """
        check_is_fitted(self)
        samples = _samples(X)
        sizes = np.array([len(notes) for notes in samples], int)
        texts = pa.array([text for notes in samples for text in notes], pa.string())
        counts = [COUNTS.empty_table()]
        for _, tables in read_corpus(
            pa.table({"note_id": np.arange(len(texts)), "text": texts}), self.pack_, self.jobs
        ):
            if len(tables.errors):
                raise ChartsiftError(f"NoteFeatures: {tables.errors['error'][0]}")
            counts.append(count_findings(tables, self.pack_))
        found = pa.concat_tables(counts).to_pandas()
        found["sample"] = np.repeat(np.arange(len(samples)), sizes)[found["note_id"].to_numpy(int)]
        return np.column_stack(list(self._columns(found, sizes).values())).astype(float)

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        """Return the names of the columns that `transform` gives. `input_features` is ignored."""
        check_is_fitted(self)
        nothing = COUNTS.empty_table().to_pandas().assign(sample=0)
        return np.array(list(self._columns(nothing, np.zeros(0))), dtype=object)

    def _columns(self, found: pd.DataFrame, sizes: np.ndarray) -> dict[str, np.ndarray]:
        values: dict[str, np.ndarray] = {}
        for level in self.levels_:
            names, columns = findings(self.pack_, level, self.codes_), Columns(_PREFIXES[level])
            counts: dict[str, np.ndarray] = {name: np.zeros(len(sizes)) for name in names}
            for name, rows in found[(found["level"] == level) & found["grouped"].isin(names)].groupby(
                "grouped"
            ):
                counts[name] = np.bincount(rows["sample"], rows["found"], len(sizes))
            add_forms(columns, names, counts, sizes, self.forms_)
            values |= columns.values
        return values


def _chosen(parameter: str, given: Any, known: Sequence[str]) -> list[Any]:
    chosen = [given] if isinstance(given, str) else list(given)
    for name in chosen or [""]:
        if name not in known:
            raise ChartsiftError(f'NoteFeatures: {parameter} cannot hold "{name}"{did_you_mean(name, known)}')
    return chosen


def _samples(given: Any) -> list[list[str]]:
    """Return the texts of each sample as a list, without the missing and blank ones."""
    if isinstance(given, pd.DataFrame) and given.shape[1] == 1:
        given = given.iloc[:, 0]
    if isinstance(given, str | pd.DataFrame):
        raise ChartsiftError(
            "NoteFeatures: give one column or list, with a text or a list of texts for each sample"
        )
    samples = []
    for row, sample in enumerate(given):
        notes = [
            note
            for note in (sample if pd.api.types.is_list_like(sample) else [sample])
            if pd.isna(note) is not True
        ]
        if not all(isinstance(note, str) for note in notes):
            raise ChartsiftError(f"NoteFeatures: sample {row} holds something other than text")
        samples.append([note for note in notes if note.strip()])
    return samples
