"""Assembles the `chartsift` command, and turns errors that a user can fix into plain messages."""

import atexit
import gc
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from io import TextIOWrapper
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from chartsift import __version__
from chartsift.errors import ChartsiftError
from chartsift.inputs import guarding_inputs
from chartsift.plugins import modules_in


class _Group(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        """Each with its whole first sentence, which would otherwise be cut at the end of the line."""
        rows = [(name, (self.commands[name].help or "").split("\n\n")[0]) for name in sorted(self.commands)]
        with formatter.section("Commands"):
            formatter.write_dl(rows)


app = typer.Typer(
    cls=_Group,
    help="Find infections in clinical notes and EHR tables. Start with: chartsift demo",
    epilog="Exit status: 0 done; 1 done, but notes could not be read or a check failed; 2 could not be done.",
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
    from chartsift.scratch import clear_abandoned

    clear_abandoned()


for module in modules_in("cli.commands"):
    module.register(app)


@contextmanager
def _tidying_up_when_stopped() -> Iterator[None]:
    """By default these signals end Python on the spot, which would leave note text in temporary folders."""
    received: list[int] = []

    def stop(number: int, frame: object) -> None:
        received.append(number)
        sys.exit(128 + number)

    for kind in (getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)):
        if signal.getsignal(kind) == signal.SIG_DFL:  # nohup has it ignored
            signal.signal(kind, stop)
    try:
        yield
    finally:
        if received:  # DuckDB turns an exit during a query into an error of its own
            sys.exit(128 + received[0])


def main(arguments: list[str] | None = None) -> None:
    if arguments is None:  # the process is ours
        gc.set_threshold(50_000)  # imports and rules are many objects and no garbage
        atexit.register(gc.freeze)  # nor need they be searched for it at exit
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a pipe may not take every character of a note
    try:
        with guarding_inputs(), _tidying_up_when_stopped() if arguments is None else nullcontext():
            app(arguments, prog_name="chartsift")
    except (ChartsiftError, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
