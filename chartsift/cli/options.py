"""Options and arguments that several commands share, declared once so that they mean the same everywhere."""

from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Option

PACK_HELP = "A shipped pack's name, or a YAML file."
NOTES_HELP = "A table of notes, a folder, a glob or a database URL."
ANNOTATIONS_HELP = "An eHOST project, a brat folder or a table."


class OutputFormat(StrEnum):
    parquet = "parquet"
    csv = "csv"


def rules_option(default: str | bool = True) -> Any:
    """`default` says in words which pack is used, where that depends on the other arguments."""
    return Option("--rules", metavar="PACK", help=PACK_HELP, show_default=default)


_OUT = Option("--out", metavar="DIR", help="The folder to write to.")
_SEED = Option(
    "--seed", metavar="N", min=0, help="The same seed gives the same result. By default a study's own, or 0."
)
_LABEL = Option("--label", metavar="COL", help="The column that says which rows are cases.")
_ANNOTATOR = Option("--annotator", metavar="NAME", help="Whose annotations to take.")

Out = Annotated[Path, _OUT]
OptionalOut = Annotated[Path | None, _OUT]
Overwrite = Annotated[
    bool, Option("--overwrite", help="Replace what this command wrote there, if nobody has changed it.")
]
TableFormat = Annotated[OutputFormat, Option("--format", help="The format of the main tables.")]
Rules = Annotated[str, rules_option()]
Stages = Annotated[
    list[str] | None,
    Option(
        "--stage",
        metavar="FILE.py:NAME",
        help="Your own function or class, which adds or changes mentions; also MODULE:NAME, or the folder "
        "of a model from train --as-stage. May be repeated.",
    ),
]
Notes = Annotated[
    str | None, Option("--notes", metavar="NOTES", help="Where the notes are, if not with the other inputs.")
]
Tables = Annotated[
    list[str] | None,
    Option("--table", metavar="NAME=FILE", help="One of a study's tables, as in cultures=micro.csv."),
]
Jobs = Annotated[int | None, Option("--jobs", metavar="N", min=1, help="Cores to use. By default all.")]
Seed = Annotated[int, _SEED]
OptionalSeed = Annotated[int | None, _SEED]
Limit = Annotated[int, Option("--limit", metavar="N", min=0, help="Lines under each heading; 0 for all.")]
Label = Annotated[str | None, _LABEL]
Labels = Annotated[list[str] | None, _LABEL]
AsOf = Annotated[
    datetime | None,
    Option(
        "--as-of",
        metavar="YYYY-MM-DD",
        formats=["%Y-%m-%d"],
        help="The last day of follow-up. By default, that of a run's latest note.",
    ),
]

# Gold standards
Topic = Annotated[str | None, Option("--topic", metavar="NAME", help="The topic that the labels are about.")]
Annotator = Annotated[str | None, _ANNOTATOR]
Annotators = Annotated[list[str] | None, _ANNOTATOR]
SchemaFile = Annotated[
    Path | None,
    Option("--schema", metavar="FILE", help="YAML that ties the annotators' classes to a pack's rules."),
]
Realign = Annotated[
    bool,
    Option("--realign", help="Move a span that disagrees with its quoted text to where that text stands."),
]
Sentences = Annotated[bool, Option("--sentences", help="Widen each of the pack's mentions to its sentence.")]

# Outbreak detectors
Alpha = Annotated[float, Option(metavar="A", help="Nominal chance of a false alarm in a period; not for C3.")]
MinSd = Annotated[float, Option(metavar="S", help="Least SD of a baseline; 0 for no floor.")]
C3Limit = Annotated[float, Option(metavar="L", help="The sum above which C3 alarms.")]
