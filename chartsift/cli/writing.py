"""The option of the commands that write large tables."""

from enum import StrEnum
from typing import Annotated

from typer import Option


class Format(StrEnum):
    parquet = "parquet"
    csv = "csv"


TableFormat = Annotated[Format, Option("--format", help="The format of the main tables.")]
