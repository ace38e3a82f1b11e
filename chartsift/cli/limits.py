"""The options of the commands that run the outbreak detectors."""

from typing import Annotated

from typer import Option

Alpha = Annotated[float, Option(metavar="A", help="Nominal chance of a false alarm in a period; not for C3.")]
MinSd = Annotated[float, Option(metavar="S", help="Least SD of a baseline; 0 for no floor.")]
C3Limit = Annotated[float, Option(metavar="L", help="The sum above which C3 alarms.")]
