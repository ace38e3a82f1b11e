"""The only code that reads or writes users' tables."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from chartsift.tables.folders import atomic_file, result_folder, scratch_folder
from chartsift.tables.layout import NOTES, OPERATIONS, Column, Layout, ReadOptions

if TYPE_CHECKING:
    from chartsift.tables.ids import match_ids
    from chartsift.tables.readers import read_table, stream_table
    from chartsift.tables.writers import write_table
    from chartsift.tables.zones import Zones

__all__ = [
    "NOTES",
    "OPERATIONS",
    "Column",
    "Layout",
    "ReadOptions",
    "Zones",
    "atomic_file",
    "match_ids",
    "read_table",
    "result_folder",
    "scratch_folder",
    "stream_table",
    "write_table",
]

# These need Arrow, which commands that only read a text file should not wait for.
_ON_FIRST_USE = {
    "match_ids": "ids",
    "read_table": "readers",
    "stream_table": "readers",
    "write_table": "writers",
    "Zones": "zones",
}


def __getattr__(name: str) -> Any:
    if name not in _ON_FIRST_USE:
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.{_ON_FIRST_USE[name]}"), name)
