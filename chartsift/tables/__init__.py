"""The only code that reads or writes users' tables."""

from chartsift.tables.folders import atomic_file, result_folder
from chartsift.tables.ids import match_ids
from chartsift.tables.layout import NOTES, OPERATIONS, Column, Layout, ReadOptions
from chartsift.tables.reading import read_table, stream_table
from chartsift.tables.writing import write_table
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
    "stream_table",
    "write_table",
]
