"""The options of every command that reads a table.

    @reads_tables
    def rates(file: Path, reading: "ReadOptions") -> None: ...

gives the command --column, --date-order and the rest in place of `reading`, which receives them.
"""

import inspect
import re
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

from typer import Option

from chartsift.errors import ChartsiftError

READING_OPTIONS = {
    "column": ("OURS=THEIRS", "Read a column under another name, as in text=REPORT. May be repeated."),
    "date_order": ("dmy|mdy", "How to read 03/04/2024, where no other date settles it."),
    "decimal": ("point|comma", "The decimal mark, where 1,234 could be read either way."),
    "timezone": ("ZONE", "Convert times that carry a zone to this one, as in America/Denver."),
    "encoding": ("NAME", "The text encoding, if it is not UTF-8, UTF-16 or Windows-1252."),
    "sheet": ("NAME", "The sheet to read, where several of a workbook could be meant."),
    "query": ("SQL", "What to read, where the source is a database URL."),
    "line_join": ("nothing|space|newline", "What goes between the numbered lines of a split note."),
}


def reads_tables(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def with_options(**arguments: Any) -> None:
        given = {name: arguments.pop(name) for name in READING_OPTIONS}
        command(**arguments, reading=read_options(given))

    parameters = [p for p in inspect.signature(command).parameters.values() if p.name != "reading"]
    for name, (metavar, description) in READING_OPTIONS.items():
        option = Option(f"--{name.replace('_', '-')}", metavar=metavar, help=description)
        kind: Any = list[str] | None if name == "column" else str | None
        annotation = Annotated[kind, option]
        parameters.append(
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
        )
    with_options.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_options.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_options


def read_options(given: dict[str, Any]) -> Any:
    from pydantic import ValidationError

    from chartsift.tables import ReadOptions

    pairs = [pair.partition("=") for pair in given.pop("column") or ()]
    if not all(ours and theirs for ours, _, theirs in pairs):
        raise ChartsiftError("--column: give our name and yours, as in --column text=REPORT")
    columns: dict[str, list[str]] = {}
    for ours, _, theirs in pairs:
        columns.setdefault(ours.strip().lower(), []).append(theirs.strip())
    try:
        return ReadOptions(columns={ours: "|".join(theirs) for ours, theirs in columns.items()}, **given)
    except ValidationError as error:
        raise ChartsiftError(
            *(f"--{str(found['loc'][0]).replace('_', '-')}: {found['msg']}" for found in error.errors())
        ) from None


def table_files(pairs: list[str]) -> dict[str, str]:
    """The file of each table, from the values of --table."""
    files: dict[str, str] = {}
    for pair in pairs:
        name, _, file = pair.partition("=")
        if not file or not re.fullmatch(r"[\w -]+", name := name.strip()):  # an address may hold a password
            raise ChartsiftError("--table: give a name and a file, as in --table cultures=micro.csv")
        if name.lower() in map(str.lower, files):
            raise ChartsiftError(
                f"{name.lower()} are given twice; for several files, give a folder or a glob"
            )
        files[name] = file
    return files
