"""Works out what each column of a plain table is. Ids, times and copies of the label are never features."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_datetime64_any_dtype, is_numeric_dtype, is_timedelta64_dtype

from chartsift.ml.dataset import FOLD_GROUP, Kind
from chartsift.tables.layout import PATIENT_ALIASES, name_key
from chartsift.tables.values import FALSE, TRUE

PEOPLE = ("patient", "pat", "pt", "subject", "subj", "person", "participant", "member")
CARE = ("episode", "operation", "op", "surgery", "case", "encounter", "enc", "visit", "stay", "admission")
RECORDS = (*CARE, "record", "chart", "account", "study", "note", "row")
NUMBERED = ("id", "number", "num", "no", "nr", "nbr", "key", "code")

# In order of preference; case, spaces and underscores do not matter.
PATIENT_NAMES = (
    "patient_id",
    *PATIENT_ALIASES,
    *(f"{person}_{word}" for word in NUMBERED for person in PEOPLE),
    *(f"id_{person}" for person in PEOPLE),
    "pid",
    "subject",
    "participant",
    "medical_record_number",
)
EPISODES = ("episode", "operation", "case", "note", "report", "encounter", "stay", "hadm", "visit", "record")
EPISODE_NAMES = (*(f"{noun}_id" for noun in EPISODES), "surgery_id", "id", "uid")
TIME_NAMES = ("time", "operation_time", "prediction_time", "note_time", "date", "operation_date", "datetime")
RESERVED = ("episode_id", "patient_id", "time", "label", "window_open", "fold", FOLD_GROUP, "subclass")

FLAGS = dict.fromkeys(TRUE, "1") | dict.fromkeys(FALSE, "0")
ID_WORDS = {"id", "ids", "uid", "uuid", "guid", "identifier", "mrn", "csn", "ssn", "accession", "rownames"}
TIME_WORDS = {"time", "date", "datetime", "timestamp", "dob", "dt", "dttm"}
# With few values, such a column is a kind or an ordinal: "op_code", "visit_number".
SERIAL_NAMES = {record + word for record in RECORDS for word in (*NUMBERED, "")} - {"stay"}  # in days
NUMBER_WORDS = {"number", "num", "no", "nr", "nbr", "key", "ref"}
_CODE = r"\S*\d\S*|[\d -]+"  # such as "H0012" or "943 476 5919"
# What `chartsift features` calls the columns that the shipped studies draw from notes.
FROM_NOTES = re.compile(
    r"(nd|nm|kw|mentions)_\w+_(bin|fre|nor)|verdict_\w+_(positive|probable|possible|first_day)"
)
FEWEST_PAIRS = 10  # of rows whose labels chance would make differ; with fewer, agreement shows nothing
MOST_CATEGORIES = 50
LONGEST_CATEGORY = 30  # characters, on average; longer values are phrases from notes
MOSTLY = 0.8
ROWS_TO_JUDGE = 20  # in fewer rows, "all different" and "always equal" happen by chance


def columns_named(columns: Iterable[str], names: Iterable[str]) -> list[str]:
    """Return the columns that have one of these names, however it is typed, in the order of the names."""
    keys = [(name_key(column), column) for column in columns]
    return [column for name in names for key, column in keys if key == name_key(name)]


def id_columns(episodes: pd.DataFrame) -> list[str]:
    """Return the id columns by which users find an episode again."""
    return columns_named(episodes, (*EPISODE_NAMES, "patient_id"))


def as_numbers(column: pd.Series) -> pd.Series:
    """Read a column as numbers. A bound such as "<0.5" gives its value, and other words count as missing."""
    if is_timedelta64_dtype(column):
        return column / pd.Timedelta(days=1)
    if not is_numeric_dtype(column):
        codes, distinct = pd.factorize(column.astype("string"), use_na_sentinel=False)
        text = pd.Series(distinct).str.strip().str.lstrip("<>=≤≥ ").str.lower()
        # Among other words, "N" and "F" are North and female.
        flags = FLAGS if text.dropna().isin(list(FLAGS)).all() else {"true": "1", "false": "0"}
        column = pd.to_numeric(text.replace(flags), errors="coerce").take(codes).set_axis(column.index)
    return column.astype(float)


def _words(name: str) -> list[str]:
    return re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def is_named_id(name: str, distinct: int) -> bool:
    """Whether the name of a column with this many different values marks it as an id."""
    words = _words(name)
    return bool(
        columns_named([name], (*PATIENT_NAMES, *EPISODE_NAMES, "index", "row"))
        or ID_WORDS.intersection(words[-1:])
        or (words[:1] in (["id"], ["unnamed"]) and distinct > 2)
        or (name_key(name) in SERIAL_NAMES and distinct > MOST_CATEGORIES)
    )


def is_prose(column: pd.Series) -> bool:
    """Whether most of a column's cells hold several words, as a "note" may and an id does not."""
    return bool(column.dropna().head(1000).astype(str).str.contains(r"[^\W\d]\W*\s+[^\W\d]").mean() > 0.5)


def unfit_because(name: str, column: pd.Series, labels: pd.Series) -> str | None:
    """Return the reason why a column cannot be a feature, as the end of a remark, or None if it can."""
    known = column.dropna()
    if known.empty:
        return "they are empty"
    distinct = known.nunique()
    if is_named_id(name, distinct):
        return "they are ids"
    if is_datetime64_any_dtype(column) or _looks_like_times(known, bool(TIME_WORDS & set(_words(name)))):
        return "they are times"
    if name in RESERVED:
        return "their names are reserved"
    if columns_named([name], ["sample_weight"]):  # in exported labels, it tells which cases were flagged
        return "they say how the rows were sampled"
    if distinct == 2 and _copies(column, labels):
        return "they repeat the label"
    if is_numeric_dtype(column) and not is_bool_dtype(column) and _looks_like_serials(known, distinct):
        return "they are ids"
    if kind_of(column) == "text":
        return "they are free text or ids (--text COL uses a text)"
    return None


def marks_patients(name: str, column: pd.Series, labels: pd.Series) -> bool:
    """Whether a column of an unknown name is the id of a patient who has several rows.

    It must look like an id or a name, and the rows that share a value must mostly share their label too. A
    code for a procedure or a surgeon does the first, but not the second.
    """
    rows = pd.DataFrame({"value": column, "label": labels.astype(float)}).dropna()
    values, distinct = rows["value"], rows["value"].nunique()
    if not ROWS_TO_JUDGE <= distinct < len(rows) or len(rows) < MOSTLY * labels.count():
        return False
    counts = rows.groupby("value", observed=True)["label"].agg(["size", "sum", "mean"])
    share = rows["label"].mean()
    by_chance = 2 * share * (1 - share)  # how often two rows differ in their label
    if is_datetime64_any_dtype(values) or _looks_like_times(values, bool(TIME_WORDS & set(_words(name)))):
        return False
    if is_named_id(name, distinct) or NUMBER_WORDS.intersection(_words(name)[-1:]) or name.endswith("#"):
        shaped = True
    elif kind_of(values) in ("text", "category"):
        is_name = bool({"name", "surname", *PEOPLE}.intersection(_words(name)))
        shaped = distinct > MOST_CATEGORIES and (
            is_name or values.astype("string").str.fullmatch(_CODE).all()
        )
    else:
        counts = counts.groupby(as_numbers(counts.index.to_series()).to_numpy()).first()
        numbers = counts.index.to_numpy()
        long = numbers.min() >= 10_000 and (numbers % 10 != 0).mean() > 0.5
        serial = distinct > MOST_CATEGORIES and np.ptp(numbers) == distinct - 1
        shaped = not (numbers % 1).any() and (long or serial)
        # Unlike an id, a measure that tells of the label tells the same at the next value.
        means = counts["mean"].to_numpy()
        by_chance = np.mean(means[1:] * (1 - means[:-1]) + means[:-1] * (1 - means[1:]))
    pairs = (counts["size"] * (counts["size"] - 1) / 2).sum()
    differing = (counts["sum"] * (counts["size"] - counts["sum"])).sum()
    return bool(shaped and by_chance * pairs >= FEWEST_PAIRS and differing < by_chance * pairs / 3)


def kind_of(column: pd.Series) -> Kind:
    """Judge from its values whether a column holds flags, counts, measures, categories or text."""
    known = column.dropna()
    numbers = as_numbers(known).dropna()
    if len(numbers) >= MOSTLY * len(known) and not isinstance(column.dtype, pd.CategoricalDtype):
        if numbers.isin([0, 1]).all():
            return "binary"
        return "count" if (numbers % 1 == 0).all() and numbers.min() == 0 else "measure"
    values = known.astype("string")
    distinct = values.nunique()
    repeats = distinct <= min(MOST_CATEGORIES, len(values) / 2) or distinct <= len(values) / 10
    short = values.str.len().mean() <= LONGEST_CATEGORY
    return "category" if repeats and short else "text"


def _looks_like_times(known: pd.Series, named_so: bool) -> bool:
    if is_numeric_dtype(known):
        # Small numbers are durations; large ones are 20240131, a spreadsheet's day or Unix time.
        return named_so and known.min() > 20_000
    dated = known.head(1000).astype("string").str.match(r"\s*(\d{1,4}[-/.]\w{1,9}[-/.]\d{2,4}|\d{1,2}:\d\d)")
    return dated.mean() >= MOSTLY


def _looks_like_serials(known: pd.Series, distinct: int) -> bool:
    """Whether a column holds serial numbers: whole numbers that never repeat, and that run on with few gaps,
    only rise, or are all equally long.
    """
    if distinct < max(len(known), ROWS_TO_JUDGE) or (known % 1 != 0).any():
        return False
    same_length = known.min() >= 100_000 and int(np.log10(known.min())) == int(np.log10(known.max()))
    return same_length or known.is_monotonic_increasing or known.max() - known.min() < 2 * distinct


def _copies(column: pd.Series, labels: pd.Series) -> bool:
    """Whether a column of two values is the label under another name or coding."""
    pairs = pd.DataFrame({"value": column, "label": labels}).dropna()
    return len(pairs) >= ROWS_TO_JUDGE and len(pairs.drop_duplicates()) == 2 == pairs.nunique().min()
