"""`chartsift explain`: why one note got its labels."""

import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, Typer

from chartsift.cli.options import Rules, Stages
from chartsift.cli.table_options import reads_tables
from chartsift.errors import ChartsiftError

if TYPE_CHECKING:
    from chartsift.tables import ReadOptions

_TABLE = r"\.(csv|tsv|jsonl?|ndjson|parquet|xlsx?|gz)"


def register(app: Typer) -> None:
    app.command()(explain)


@reads_tables
def explain(
    text_or_file: Annotated[
        str,
        Argument(
            metavar="TEXT_OR_FILE",
            help="A note's text, a text file, - for standard input, or a table with --note.",
        ),
    ],
    rules: Rules = "ssi",
    why_not: Annotated[
        str | None,
        Option(metavar="RULE", help="Say why a rule, or a verdict such as ssi.positive, did not fire."),
    ] = None,
    note: Annotated[str | None, Option(metavar="ID", help="The note to take from a table or folder.")] = None,
    note_time: Annotated[
        str | None, Option(metavar="TIME", help="When the note was written, as in 2024-03-31.")
    ] = None,
    note_type: Annotated[
        str | None, Option(metavar="TYPE", help="The note's type, for rules that test it.")
    ] = None,
    everything: Annotated[bool, Option("--all", help="List every mention, internal ones too.")] = False,
    stage: Stages = None,
    *,
    reading: "ReadOptions",
) -> None:
    """Show why a note gets its labels: mentions, cues, and the rules behind them."""
    from rich.console import Console

    from chartsift.report.explanation import explain

    if note is None:
        text, time, kind = _text(text_or_file, reading.encoding), None, None
    else:
        text, time, kind = _from_table(text_or_file, note, reading)
    explanation = explain(
        text,
        rules,
        note_time=note_time or time,
        note_type=note_type or kind,
        why_not=why_not,
        everything=everything,
        stages=stage or (),
    )
    console = Console()
    if console.is_terminal and not console.no_color:
        console.print(explanation, soft_wrap=True)
    else:
        print(explanation)


def _text(given: str, encoding: str | None) -> str:
    # os.path, unlike pathlib, does not raise for a note that is too long to be a file's name.
    if (os.path.isdir(given) and given != ".") or (
        os.path.isfile(given) and re.search(f"{_TABLE}$", given, re.I)
    ):
        raise ChartsiftError(f"{given}: holds many notes; choose one with --note ID")
    if given == "-" or os.path.isfile(given):
        from chartsift.tables.decoding import decode

        return decode(sys.stdin.buffer.read() if given == "-" else Path(given).read_bytes(), encoding)
    if re.fullmatch(rf".*(\.txt|\.md|\.text|{_TABLE})", given, re.I):
        raise ChartsiftError(
            "there is no such file; to explain these words themselves, end them with a space"
        )
    return given


def _from_table(source: str, note_id: str, reading: "ReadOptions") -> tuple[str, Any, str | None]:
    from chartsift.runs.note_stream import find_note

    note = find_note(source, note_id, reading)
    return note.text, note.time, note.type
