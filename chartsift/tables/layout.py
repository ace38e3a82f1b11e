"""What a table should hold, how to read it, and which of a file's columns is which."""

import codecs
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import ClassVar, Literal, Self
from zoneinfo import available_timezones

from pydantic import field_validator

from chartsift.config import Settings
from chartsift.errors import ChartsiftError, did_you_mean

Kind = Literal["id", "text", "time", "number", "flag"]
_HEADING = re.compile(r"(?i)(\w+ ){0,3}(id|no|nbr|num|number|#|date|time|name|type|code|category)")


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind = "text"
    required: bool = False  # the table must have the column
    aliases: Sequence[str] = ()  # other names for it, the best first
    filled: bool = False  # where the column exists, a row without a value is a problem
    unique: bool = False
    fallbacks: Sequence[str] = ()  # columns that fill its empty cells, such as a date for a time
    is_note: bool = False  # its markup is converted to plain text
    expected: bool = False  # results are poorer without it, so a run says when it may have overlooked it


@dataclass(frozen=True)
class Layout:
    name: str
    columns: Sequence[Column]
    keep_others: bool = False
    takes_options: bool = True  # false for a table that a pack names, whose columns no option can rename

    def requiring(self, *names: str) -> Self:
        """This layout, for a job that needs these columns and a value in each of their rows."""
        columns = [replace(c, required=True, filled=True) if c.name in names else c for c in self.columns]
        return replace(self, columns=tuple(columns))

    def with_markup(self) -> Self:
        """This layout, for a job that needs the notes as they were exported."""
        return replace(self, columns=tuple(replace(c, is_note=False) for c in self.columns))

    def spellings(self, options: "ReadOptions") -> set[str]:
        """The key of every name under which one of its columns may be found."""
        names = [name for c in self.columns for name in (c.name, *c.aliases, *c.fallbacks)]
        names += [name for theirs in options.columns.values() for name in (theirs, *theirs.split("|"))]
        return set(map(name_key, names))


class ReadOptions(Settings):
    """What a table cannot say about itself. Each is also an option of the command line.

    Args:
        columns: For each of our names, the table's name for that column, or `A|B` where tables differ.
        date_order: "dmy" or "mdy", for dates such as 03/04/2024 where no other date settles it.
        decimal: "point" or "comma", for numbers such as 1,234 where no other number settles it.
        timezone: The zone, such as "America/Denver", to which times that have a zone are converted.
        encoding: The encoding of a text file that is neither Unicode nor Windows-1252.
        sheet: The sheet of a workbook to read.
        query: The SQL query to run, where the source is a database URL.
        line_join: What stands between the rows of a note that is split: "nothing", "space" or "newline".

    Example:
        >>> import chartsift, pandas as pd
        >>> notes = pd.DataFrame({"REPORT_BODY": ["Pus from the incision."]})
        >>> options = chartsift.ReadOptions(columns={"text": "REPORT_BODY"})
        >>> chartsift.run(notes, options=options).documents["label"].tolist()
        ['positive']
    """

    columns: dict[str, str] = {}
    date_order: Literal["dmy", "mdy"] | None = None
    decimal: Literal["point", "comma"] | None = None
    timezone: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    query: str | None = None
    line_join: Literal["nothing", "space", "newline"] | None = None
    plain: ClassVar[bool] = True  # notes are converted to plain text, and their latest versions chosen

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, zone: str | None) -> str | None:
        if zone is not None and zone not in (known := available_timezones()):
            raise ValueError(f'unknown time zone "{zone}"{did_you_mean(zone, known)}')
        return zone

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, encoding: str | None) -> str | None:
        try:
            return encoding and codecs.lookup(encoding).name
        except LookupError:
            raise ValueError(f'unknown encoding "{encoding}"; try utf-8 or cp1252') from None


class VerbatimOptions(ReadOptions):
    """Reads notes as the runs of release 0.1 did, whose offsets index every version with its markup."""

    plain: ClassVar[bool] = False


def how_to_set(option: str, value: str) -> str:
    """Names a reading option for the command line, study files and Python alike."""
    return f'--{option.replace("_", "-")} {value} (in a study file or ReadOptions: "{option}")'


PATIENT_ALIASES = ("person_id", "subject_id", "pat_id", "mrn", "pat_mrn_id", "patient")

NOTES = Layout(
    "notes",
    (
        Column(
            "note_id",
            "id",
            aliases=("document_id", "doc_id", "report_id", "note_csn_id", "row_id", "id"),
            filled=True,
            unique=True,
            expected=True,
        ),
        Column("patient_id", "id", aliases=PATIENT_ALIASES),
        Column(
            "note_time",
            "time",
            aliases=("note_datetime", "charttime", "note_dttm", "datetime", "timestamp"),
            fallbacks=("note_date", "chartdate", "contact_date", "date_of_service", "date", "time"),
        ),
        Column("note_type", aliases=("category", "note_title", "document_type", "type"), expected=True),
        Column(
            "text",
            required=True,
            aliases=("note_text", "report_text", "document_text", "note", "report", "body", "content"),
            filled=True,
            is_note=True,
        ),
    ),
)

OPERATIONS = Layout(
    "operations",
    (
        Column(
            "operation_id",
            "id",
            aliases=("procedure_occurrence_id", "surgery_id", "case_id", "or_case_id", "log_id", "id"),
            unique=True,
        ),
        Column("patient_id", "id", aliases=PATIENT_ALIASES),
        Column(
            "operation_time",
            "time",
            aliases=("operation_datetime", "procedure_datetime", "surgery_datetime", "surgery_time"),
            fallbacks=("operation_date", "procedure_date", "surgery_date", "chartdate", "date"),
        ),
        Column("procedure", aliases=("procedure_name", "procedure_source_value", "operation"), expected=True),
        Column("label", "flag"),
    ),
    keep_others=True,
).requiring("operation_id", "patient_id", "operation_time")

# Optional columns that tell what an operation is. They stand apart from the layout, so that a column of the
# same name that holds something else keeps its name and type for rates and models.
PROCEDURE_DETAILS = Layout(
    "operations",
    (
        Column("procedure_code", aliases=("icd_code", "cpt_code", "cpt", "icd10pcs", "proc_code")),
        Column("category", aliases=("nhsn_category", "nhsn_code", "procedure_category")),
        Column("side", aliases=("laterality", "cpt_modifier", "modifier")),
    ),
)

ANY_TABLE = Layout("table", (), keep_others=True)


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """The form in which names are compared, so that `Note ID`, `NOTE_ID` and `noteId` are one."""
    return re.sub(r"[\s_.\-\ufeff]", "", name).casefold()


def or_as_usual(theirs: str) -> str:
    """A name that may be meant for another table. Where a table lacks it, the usual names are sought."""
    return f"{theirs}|"


def match_columns(names: Sequence[str], layout: Layout, options: ReadOptions) -> dict[str, list[int]]:
    """For each column of the layout that is among `names`: its position, then those of its fallbacks."""
    exact = {name: place for place, name in enumerate(names)}
    keys = {name_key(name): place for place, name in reversed(list(enumerate(names)))}
    mapped = {name_key(ours): theirs for ours, theirs in options.columns.items()}
    claimed = {name_key(name) for theirs in mapped.values() for name in theirs.split("|")}
    claimed |= {name_key(column.name) for column in layout.columns}

    def positions(spellings: Sequence[str]) -> list[int]:
        return [exact.get(name, keys[name_key(name)]) for name in spellings if name_key(name) in keys]

    found = {}
    for column in layout.columns:
        theirs = mapped.get(name_key(column.name), "")
        places = positions([theirs, *filter(None, theirs.split("|"))])[:1] if theirs else []
        if not places and not _is_binding(theirs):
            # Clarity's id of a version also names the note, where nothing else does.
            taken = claimed - {"notecsnid"}
            aliases, fallbacks = (
                [name for name in group if name_key(name) not in taken]
                for group in (column.aliases, column.fallbacks)
            )
            places = (positions([column.name, *aliases])[:1] + positions(fallbacks))[:2]
        if places:
            found[column.name] = places
    return found


def _is_binding(theirs: str) -> bool:
    return bool(theirs) and not theirs.endswith("|")


def showable_names(names: Sequence[str], any_known: bool) -> list[str]:
    """Where the header is missing, the "names" are a patient's data, which no message may repeat."""
    is_header = any_known or (
        sum(bool(_HEADING.fullmatch(name)) for name in names) >= 2
        and not any(name[:1].isdigit() for name in names)
    )
    shape = r"[\w ./#?()%&-]{1,40}" if is_header else r"[^\W\d]\w{0,39}"
    return [name for name in names if re.fullmatch(shape, name)]


def check_columns(file: str, names: Sequence[str], layout: Layout, options: ReadOptions) -> None:
    """Refuse a table that lacks a column, or has two by a name that is needed."""
    found = match_columns(names, layout, options)
    shown = showable_names(names, bool(found))[:30]
    others = f", and {len(names) - len(shown):,} more" if len(names) > len(shown) else ""
    has = f" (it has: {', '.join(shown)}{others})" if shown else ""
    problems = []
    for column in layout.columns:
        if column.name in found:
            continue
        if _is_binding(theirs := options.columns.get(column.name, "")):
            problems.append(f'{file}: no column "{theirs}" to read as "{column.name}"{has}')
        elif column.required:
            remedy = (
                f"; if it has another name, add --column {column.name}=NAME "
                '(in a study file or ReadOptions: "columns")'
            )
            problems.append(f'{file}: no column "{column.name}"{has}{remedy * layout.takes_options}')
    used = {names[place] for places in found.values() for place in places}
    problems += [
        f'{file}: two columns are named "{name}"; rename one'
        for name, count in Counter(names).items()
        if count > 1 and (layout.keep_others or name in used)
    ]
    if problems:
        raise ChartsiftError(*problems)
