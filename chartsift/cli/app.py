"""Assembles the `chartsift` command, and turns errors that a user can fix into plain messages."""

import sys
from io import TextIOWrapper
from typing import Annotated

import typer

from chartsift import __version__
from chartsift.errors import ChartsiftError
from chartsift.inputs import guarding_inputs
from chartsift.plugins import modules_in

app = typer.Typer(
    help="Find infections in clinical notes and EHR tables. Start with: chartsift demo",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,  # Rich would double the time that --help takes
    pretty_exceptions_enable=False,  # those tracebacks print local variables, which hold note text
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"chartsift {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


for module in modules_in("cli.commands"):
    module.register(app)


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a pipe may not take every character of a note
    try:
        with guarding_inputs():
            app(arguments, prog_name="chartsift")
    except (ChartsiftError, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
