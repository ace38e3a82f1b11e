"""`chartsift rules import` and `chartsift rules export`"""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from chartsift.cli.options import PACK_HELP, Out, Overwrite
from chartsift.cli.problems import show_problems
from chartsift.errors import ChartsiftError
from chartsift.wording import counted


def register(rules_app: Typer) -> None:
    rules_app.command("import")(import_)
    rules_app.command()(export)


def import_(
    out: Annotated[Path, Option(metavar="FILE", help="The pack to write, such as mine.yaml.")],
    files: Annotated[
        list[Path] | None,
        Argument(metavar="JSON", help="Files of target, ConText or section rules, or their folder."),
    ] = None,
    concept_tags: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="The concept tagger's rules, on which others build. May be repeated."),
    ] = None,
    flag: Annotated[
        list[str] | None,
        Option(
            metavar="CATEGORY=FLAG",
            help="Have a category set a flag, as in ABSENT=negated, and not an attribute. May be repeated.",
        ),
    ] = None,
    defaults: Annotated[
        bool, Option("--defaults", help="Also take the installed medspaCy's own ConText and section rules.")
    ] = False,
    overwrite: Overwrite = False,
) -> None:
    """Make a pack of medspaCy's JSON rules, and name what cannot be carried over."""
    from chartsift.authoring.dead_terms import unmatched_concept_terms
    from chartsift.rules.medspacy_files import default_files, rule_noun
    from chartsift.rules.medspacy_import import import_rules
    from chartsift.tables.folders import check_file_free, result_file

    sources = _json_files(files) + (default_files() if defaults else [])
    flags: dict[str, str] = {}
    for pair in flag or ():
        category, _, name = pair.rpartition("=")
        if not category or not name:
            raise ChartsiftError(f'--flag: write "{pair}" as CATEGORY=FLAG, as in ABSENT=negated')
        if flags.setdefault(category.upper(), name) != name:
            raise ChartsiftError(f"--flag: {category} is given two flags; choose one")
    if not sources:
        raise ChartsiftError("give medspaCy's JSON files, or --defaults for the rules that it ships with")
    if out.suffix.lower() not in (".yaml", ".yml"):
        raise ChartsiftError(f"{out}: give --out a file that ends in .yaml")
    check_file_free(out, overwrite, "rules import")
    imported = import_rules(sources, out.stem, _json_files(concept_tags), flags, unmatched_concept_terms)
    with result_file(out, overwrite, "rules import") as draft:
        draft.write_text(imported.yaml, "utf-8")
    show_problems(imported.remarks)
    for kind, (carried, total) in imported.counts.items():
        print(f"{carried:,} of {counted(total, rule_noun(kind))}")
    print(f"Wrote {out}")


def export(
    pack: Annotated[str, Argument(metavar="PACK", help=PACK_HELP)],
    out: Out,
    overwrite: Overwrite = False,
) -> None:
    """Write a pack as medspaCy's JSON rules, and name what cannot be carried over."""
    from chartsift.rules.loading import load_pack
    from chartsift.rules.medspacy_export import export_rules
    from chartsift.rules.medspacy_files import rule_noun
    from chartsift.rules.medspacy_format import FILES
    from chartsift.tables import result_folder

    exported = export_rules(load_pack(pack))
    with result_folder(out, overwrite, "rules export") as folder:
        for kind, rules in exported.rules.items():
            lines = ",\n".join(f"  {json.dumps(rule)}" for rule in rules)
            (folder / FILES[kind]).write_text(f'{{"{kind}": [\n{lines}\n]}}\n', "utf-8")
    show_problems(exported.remarks)
    for kind, rules in exported.rules.items():
        print(f"{counted(len(rules), rule_noun(kind))} in {out / FILES[kind]}")


def _json_files(paths: list[Path] | None) -> list[Path]:
    return [
        file for path in paths or () for file in (sorted(path.glob("*.json")) if path.is_dir() else [path])
    ]
