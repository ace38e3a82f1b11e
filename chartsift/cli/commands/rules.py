"""`chartsift rules`: the rule author's tools."""

import sys
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option, Typer

from chartsift.cli import medspacy_rules
from chartsift.cli.options import (
    NOTES_HELP,
    PACK_HELP,
    Annotator,
    Limit,
    OptionalOut,
    Overwrite,
    Rules,
    SchemaFile,
    Topic,
)
from chartsift.cli.problems import exit_if_unread
from chartsift.cli.table_options import reads_tables
from chartsift.wording import counted


def register(app: Typer) -> None:
    rules = Typer(
        help="Check, compare, extend and convert rule packs.", no_args_is_help=True, rich_markup_mode=None
    )
    for command in (check, diff, suggest, schema):
        rules.command()(command)
    medspacy_rules.register(rules)
    app.add_typer(rules, name="rules")


@reads_tables
def check(
    pack: Annotated[str, Argument(metavar="PACK", help=PACK_HELP)],
    notes: Annotated[str | None, Argument(metavar="NOTES", help="Count how often each rule fires.")] = None,
    strict: Annotated[bool, Option("--strict", help="Fail on warnings too.")] = False,
    *,
    reading: Any,
) -> None:
    """Find problems in a pack and run its examples.

    The exit status is 1 if an example fails, and 2 if the pack cannot be loaded.
    """
    from chartsift.authoring.dead_terms import dead_terms
    from chartsift.authoring.examples import run_examples
    from chartsift.nlp.engine import Engine
    from chartsift.report.rule_tools import firing_lines
    from chartsift.rules.lints import lint
    from chartsift.rules.loading import load_pack

    engine = Engine(load_pack(pack))
    warnings = [*lint(engine.pack), *dead_terms(engine)]
    outcomes = list(run_examples(engine))
    failed = [outcome for outcome in outcomes if outcome.failure]
    unread: list[str] = []
    if notes is not None:
        from chartsift.authoring.rule_counts import count_firings
        from chartsift.runs.note_stream import NoteStream

        stream = NoteStream(notes, reading)
        _show([*firing_lines(count_firings(engine, stream), stream.count), ""])
        unread = stream.problems
    _show(f"{found.where}: warning: {found.message}" for found in warnings)
    _show(f"{found.where}: example failed: {found.rule}: {found.failure}" for found in failed)
    passed = f"{len(outcomes) - len(failed):,} of {counted(len(outcomes), 'example')} passed"
    _show(
        [f"{engine.pack.name}: {passed if outcomes else 'no examples'}, {counted(len(warnings), 'warning')}."]
    )
    exit_if_unread(unread)
    if failed or (strict and warnings):
        raise Exit(1)


@reads_tables
def diff(
    old: Annotated[str, Argument(metavar="OLD", help=PACK_HELP)],
    new: Annotated[str, Argument(metavar="NEW", help=PACK_HELP)],
    notes: Annotated[str, Argument(metavar="NOTES", help=NOTES_HELP)],
    gold: Annotated[
        Path | None,
        Option(metavar="PATH", help="A gold standard, as for score: shows what is fixed and broken."),
    ] = None,
    topic: Topic = None,
    annotator: Annotator = None,
    schema: SchemaFile = None,
    limit: Limit = 10,
    out: OptionalOut = None,
    overwrite: Overwrite = False,
    *,
    reading: Any,
) -> None:
    """List the notes whose mentions or labels differ between two packs, grouped by rule.

    --out also writes every change to changes.csv.
    """
    from chartsift.authoring.changes import Change, find_changes
    from chartsift.nlp.engine import Engine
    from chartsift.report.rule_tools import change_lines, progress_lines
    from chartsift.rules.loading import load_pack
    from chartsift.runs.note_stream import NoteStream
    from chartsift.tables import result_folder, write_table
    from chartsift.tables.folders import check_free

    before, after = load_pack(old), load_pack(new)
    if out:
        check_free(out, overwrite, "rules diff")
    scored = []
    if gold:
        from chartsift.annotations.progress import progress

        chosen = {"topic": topic, "annotators": [annotator] if annotator else [], "schema": schema}
        scored = [
            "",
            *progress_lines(progress(gold, before, after, notes=notes, options=reading, **chosen), limit),
        ]
    stream = NoteStream(notes, reading)
    changes = list(find_changes(Engine(before), Engine(after), stream))
    _show([*change_lines(changes, stream.count, limit), *scored])
    if out:
        import pandas as pd

        table = pd.DataFrame(changes, columns=list(Change._fields)).astype({"start": "Int64", "end": "Int64"})
        with result_folder(out, overwrite, "rules diff") as folder:
            write_table(table, folder / "changes.csv")
    exit_if_unread(stream.problems)


@reads_tables
def suggest(
    concept: Annotated[str, Argument(metavar="CONCEPT", help="The concept to find more terms for.")],
    notes: Annotated[str, Argument(metavar="NOTES", help=NOTES_HELP)],
    rules: Rules = "ssi",
    limit: Limit = 10,
    max_notes: Annotated[
        int, Option(metavar="N", min=1, help="Notes to read; they are held in memory.")
    ] = 20_000,
    *,
    reading: Any,
) -> None:
    """Propose misspellings and synonyms for a concept, from your own notes."""
    from chartsift.authoring.term_suggestions import suggest
    from chartsift.nlp.engine import Engine
    from chartsift.report.rule_tools import suggestion_lines
    from chartsift.rules.loading import load_pack
    from chartsift.runs.note_stream import NoteStream

    pack, stream = load_pack(rules), NoteStream(notes, reading)
    found = suggest(Engine(pack), concept, islice(stream, max_notes), limit or None)
    is_inherited = not pack.where("concepts", concept).startswith(f"{Path(rules)}:")
    _show(suggestion_lines(concept, found, stream.count, is_inherited))
    if stream.count == max_notes:
        print(f"Only the first {max_notes:,} notes were read; --max-notes raises this.", file=sys.stderr)
    exit_if_unread(stream.problems)


def schema() -> None:
    """Print the JSON Schema with which editors complete and check packs."""
    from chartsift.rules.json_schema import pack_schema

    print(pack_schema(), end="")


def _show(lines: Iterable[str]) -> None:
    from chartsift.report.highlights import printable

    for line in lines:
        print(printable(line))
