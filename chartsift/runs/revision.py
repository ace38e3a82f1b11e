"""Drafts the next state of a run's tables, and rewrites no more of a large one than it must."""

import shutil
from contextlib import ExitStack
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from chartsift.runs.commit import CommitPlan
from chartsift.runs.folder import Run, table_file
from chartsift.tables.writers import table_writer
from chartsift.tables.written import column_types, read_written, scan_written

_PART_BYTES = 64 << 20  # in memory; a part ends with the rows that bring it to this size
_SMALL_PART = 1 << 20  # bytes on disk; a last part this small is written again, with the new rows


class Revision(ExitStack):
    """The tables of `earlier` less some rows and plus others. With no earlier run, they start empty."""

    def __init__(self, earlier: Run | None, draft: Path, table_format: str, number: int) -> None:
        super().__init__()
        self.earlier, self.draft, self.table_format, self.number = earlier, draft, table_format, number
        self.plan = CommitPlan()
        self.counts: dict[str, int] = {}
        self.columns: dict[str, dict[str, str]] = {}
        self.files: dict[str, list[Path]] = {}  # of each finished table, in the run's folder or in the draft
        self._open: dict[str, _PartWriter] = {}
        self._staying: dict[str, dict[Path, int]] = {}

    def start(self, name: str, schema: pa.Schema, key: str = "", dropped: pa.Array | None = None) -> None:
        """Begin a table with its earlier rows, but for those whose `key` is among the `dropped`.

        Without a `key`, no earlier row stays.
        """
        file = table_file(name, self.table_format)
        writer = self._open[name] = self.enter_context(_PartWriter(self.draft / file, schema, self.number))
        self.columns[name], self._staying[name] = column_types(schema), {}
        run = self.earlier
        if not run or (name not in run.manifest.columns and name not in run.manifest.kept):
            return
        parts = run.parts(name)
        for path, rows in parts.items():
            is_parquet, types = path.suffix == ".parquet", run.manifest.columns.get(name)
            is_small = path == next(reversed(parts)) and path.exists() and path.stat().st_size < _SMALL_PART
            if key and is_parquet and not is_small and not _holds(path, rows, key, dropped):
                self._staying[name][path] = rows
                continue
            self.plan.dropped.append(path.relative_to(run.folder).as_posix())
            for table in scan_written(path, types, None, rows) if key else ():
                writer.add(table.filter(pc.invert(pc.is_in(table[key], dropped))))

    def add(self, name: str, table: pa.Table) -> None:
        self._open[name].add(table)

    def finish(self, name: str) -> None:
        staying, writer = self._staying.pop(name), self._open.pop(name)
        self.files[name] = [*staying, *writer.finish(is_alone=not staying)]
        self.counts[name] = sum(staying.values()) + writer.rows
        file = table_file(name, self.table_format)
        if writer.rows and self.earlier and self.earlier.folder / file in staying:
            self.plan.renamed[file] = f"{file}/{_part_name(0, 0)}"

    def replace(self, name: str, table: pa.Table) -> None:
        """Write a small table whole."""
        self.start(name, table.schema)
        self.add(name, table)
        self.finish(name)

    def read(self, name: str, columns: list[str]) -> pa.Table:
        """Some columns of a table that is finished."""
        return pa.concat_tables(read_written(path, self.columns[name], columns) for path in self.files[name])


def _holds(path: Path, rows: int, key: str, values: pa.Array) -> bool:
    return bool(len(values)) and any(
        pc.any(pc.is_in(table[key], values)).as_py() for table in scan_written(path, None, [key], rows)
    )


def _part_name(update: int, number: int) -> str:
    return f"part-{update:05}-{number:04}.parquet"


class _PartWriter(ExitStack):
    """Writes a table's new files into a folder of the table's name. A CSV table is always one file."""

    def __init__(self, path: Path, schema: pa.Schema, update: int) -> None:
        super().__init__()
        self.path, self.schema, self.update = path, schema, update
        self.rows, self._size = 0, 0
        self._files: list[Path] = []
        path.mkdir(parents=True)
        self._next_file()

    def _next_file(self) -> None:
        self.close()
        self._files.append(
            (self.path / _part_name(self.update, len(self._files))).with_suffix(self.path.suffix)
        )
        self._write, self._size = self.enter_context(table_writer(self._files[-1], self.schema)), 0

    def add(self, table: pa.Table) -> None:
        if not len(table):
            return
        if self._size >= _PART_BYTES and self.path.suffix == ".parquet":
            self._next_file()
        self._write(table.cast(self.schema))
        self.rows, self._size = self.rows + len(table), self._size + table.nbytes

    def finish(self, is_alone: bool) -> list[Path]:
        """The files that were written. One that is the whole table takes the place of the folder."""
        self.close()
        if is_alone and len(self._files) == 1:
            single = self._files[0].replace(self.path.with_suffix(".whole"))
            self.path.rmdir()
            return [single.replace(self.path)]
        if not self.rows:
            shutil.rmtree(self.path)
            return []
        return self._files
