"""Tells of columns that a run did without, though its tables may hold them under other names."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

from chartsift.episodes.operations import options_of_operations
from chartsift.runs.writer import RunRequest
from chartsift.tables import OPERATIONS, Layout, ReadOptions
from chartsift.tables.layout import NOTES, PROCEDURE_DETAILS, match_columns, showable_names
from chartsift.tables.notes import wider_layout
from chartsift.tables.origin import name_of
from chartsift.tables.sources import read_source
from chartsift.tables.sql import is_database
from chartsift.wording import listed


def overlooked_columns(request: RunRequest) -> Iterator[str]:
    """A sentence for each table that lacks an `expected` column and has some that were not recognised."""
    options = request.options
    operations = Layout(OPERATIONS.name, (*OPERATIONS.columns, *PROCEDURE_DETAILS.columns))
    yield from _of_table(request.notes, wider_layout(NOTES, options), options)
    yield from _of_table(request.operations, operations, options_of_operations(options))
    for table in request.tables.tables.values():
        if any(column.expected for column in table.layout.columns):
            yield from _of_table(table.source, table.layout, table.spec)


def _of_table(source: Any, layout: Layout, options: ReadOptions) -> Iterator[str]:
    if source is None or is_database(source):  # a query is not run again for this
        return
    found, others = found_and_other_columns(source, layout, options)
    lacking = [column.name for column in layout.columns if column.expected and column.name not in found]
    if lacking and others:
        yield (
            f"{name_of(source)}: read without {' and '.join(lacking)}. Its other columns are "
            f"{listed(others)}; to use one, add --column {lacking[0]}=NAME."
        )


def found_and_other_columns(source: Any, layout: Layout, options: ReadOptions) -> tuple[set[str], list[str]]:
    """The layout's columns that a table has, and those of its other names that a message may show."""
    with closing(read_source(source, layout, options)) as chunks:
        headers = (chunk.table.column_names for chunk in chunks if chunk.table.num_columns)
        names: list[str] = next(headers, [])
    found = match_columns(names, layout, options)
    used = {names[place] for places in found.values() for place in places}
    others = [name for name in showable_names(names, True) if name not in used and "unnamed_" not in name]
    return set(found), others
