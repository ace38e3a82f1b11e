"""Streams the rows of a query from a database that the user names."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa

from chartsift.errors import ChartsiftError, import_extra
from chartsift.inputs import as_input
from chartsift.tables.chunks import Chunk
from chartsift.tables.frames import column_from_objects
from chartsift.tables.layout import ReadOptions, how_to_set

_ROWS = 2000
_SECRET = r"(?i)pass|pwd|secret|token|key|credential"


def is_database(source: object) -> bool:
    return isinstance(source, str) and bool(re.match(r"[A-Za-z][\w+]+://", source))


def without_password(url: str) -> str:
    """The address for messages and manifests. Drivers take secrets among its parameters too."""
    address, _, query = re.sub(r"(://[^:/]*):.*@", r"\1@", url).partition("?")
    kept = [pair for pair in query.split("&") if pair and not re.search(_SECRET, pair)]
    return f"{address}?{'&'.join(kept)}" if kept else address


def read_query(url: str, options: ReadOptions) -> Iterator[Chunk]:
    name = without_password(url)
    if not options.query:
        example = '"SELECT * FROM note"'
        raise ChartsiftError(f"{name}: say what to read with {how_to_set('query', example)}")
    sqlalchemy = import_extra("sqlalchemy", "sql")
    try:
        address = sqlalchemy.make_url(re.sub(r"^postgres(ql)?://", "postgresql+psycopg://", url))
        if address.get_backend_name() == "sqlite" and not as_input(Path(address.database or "")).is_file():
            raise ChartsiftError(f"{name}: no such database file")  # connecting would make one
        engine = sqlalchemy.create_engine(address, poolclass=sqlalchemy.NullPool)
        # The transaction is never committed. Without parameters, : and % in the query stay as typed.
        with engine.connect().execution_options(stream_results=True, no_parameters=True) as connection:
            if engine.name == "sqlite":  # its driver would commit a DROP at once
                connection.exec_driver_sql("PRAGMA query_only = ON")
            result = connection.exec_driver_sql(options.query)
            names, row = list(result.keys()), 1
            while (rows := result.fetchmany(_ROWS)) or row == 1:
                problems: dict[int, str] = {}
                columns = [column_from_objects([r[n] for r in rows], problems) for n in range(len(names))]
                table = pa.table(columns, names=names)
                yield Chunk(name, table, np.arange(row, row + len(rows)), problems, typed=True)
                row += _ROWS
    except ImportError as error:
        raise ChartsiftError(f'{name}: install the driver "{error.name}" for this database') from None
    except sqlalchemy.exc.SQLAlchemyError as error:
        raise ChartsiftError(f"{name}: the query failed: {_cause(error)}") from None


def _cause(error: Exception) -> str:
    """The first line, with quoted names but no other quotation: those may repeat a row's values."""
    line = str(getattr(error, "orig", error)).partition("\n")[0]
    quotation = r"""(?<!\w)(["'])(?:([\w.:-]+\1)|.*)"""
    return re.sub(quotation, lambda found: found[0] if found[2] else "...", line)
