"""What the parts of a study must agree on: tables, columns, groups, feature sets and models."""

from collections.abc import Iterable
from pathlib import Path

from chartsift.config import Source
from chartsift.ehr.groupings import Groupings
from chartsift.errors import did_you_mean
from chartsift.ml.study.schema import Study
from chartsift.tables.layout import PROCEDURE_DETAILS
from chartsift.tables.notes import LINE
from chartsift.tables.versions import VERSION_COLUMNS


def names_block(entry: str, blocks: Iterable[str]) -> bool:
    """Whether an entry of a feature set is a block, or a feature or pattern within one."""
    return any(entry == block or entry.startswith((f"{block}_", "*")) for block in blocks)


def drop_later_blocks(study: Study, source: Source, shipped: Path) -> bool:
    """Take out of `source` the shipped blocks that are newer than the study's format. Were there any?"""
    later = [
        name
        for name, block in study.features.items()
        if block.first_format > study.format and source.where("features", name).startswith(str(shipped))
    ]
    for name in later:
        del source.data["features"][name]
    return bool(later)


def drop_unavailable(study: Study, source: Source, shipped: Path) -> list[str]:
    """Take out of `source` the shipped blocks whose table the site does not have, and say which."""
    absent = {
        name: missing
        for name, block in study.features.items()
        if source.where("features", name).startswith(str(shipped))
        and (missing := [table for table in block.layouts() if table not in study.tables])
    }
    if not absent:
        return []
    for name in absent:
        del source.data["features"][name]
    kept = [name for name in study.features if name not in absent]
    gone: list[str] = []
    for name, entries in study.feature_sets.items():
        lost = [
            entry
            for entry in entries
            if entry in (*gone, *absent) or (names_block(entry, absent) and not names_block(entry, kept))
        ]
        left = [entry for entry in entries if entry not in lost]
        if lost and len(left) <= 1 and set(left) <= set(study.feature_sets):  # it would repeat another set
            gone.append(name)
            del source.data["feature_sets"][name]
        elif lost:
            source.data["feature_sets"][name] = left
    tables = dict.fromkeys(table for missing in absent.values() for table in missing)
    sets = f", and so are the feature sets {', '.join(gone)}" if gone else ""
    return [
        f"The study has no table of {' or '.join(tables)}, "
        f"so the blocks {', '.join(absent)} are left out{sets}."
    ]


def check_study(study: Study, source: Source, groups: Groupings | None) -> None:
    """Report to `source` each place where the parts of the study do not fit together."""
    for keys, part in study.parts.items():
        for table in part.layouts():
            if table not in study.tables:
                source.report(keys, f'"{keys[-1]}" reads the table "{table}"; add it under "tables"')
        for problem in part.problems(groups) if groups else ():
            source.report(keys, problem)
    _check_tables(study, source)
    if not study.features:
        source.report(
            ["features"], 'the study has no features; name a table of notes or events under "tables"'
        )
    earlier: list[str] = []
    for name, entries in study.feature_sets.items():
        for at, entry in enumerate(entries):
            if entry not in earlier and not names_block(entry, study.features):
                hint = did_you_mean(entry, [*earlier, *study.features])
                source.report(
                    ["feature_sets", name, at], f'"{entry}" is no block, feature or earlier set{hint}'
                )
        earlier.append(name)
    wanted: list[tuple[list[str | int], str | None]] = [(["protocol", "baseline"], study.protocol.baseline)]
    wanted += [(["models", at], name) for at, model in enumerate(study.models) for name in model.feature_sets]
    for place, named in wanted:
        if named and named not in (earlier or ["ALL"]):
            source.report(place, f'unknown feature set "{named}"{did_you_mean(named, earlier)}')


def _check_tables(study: Study, source: Source) -> None:
    layouts = study.layouts
    for name, spec in study.tables.items():
        if name not in layouts:
            source.report(["tables", name], f'nothing reads a table "{name}"{did_you_mean(name, layouts)}')
            continue
        known = [column.name for column in spec.with_columns(layouts[name]).columns]
        known += [column.name for column in PROCEDURE_DETAILS.columns if name == "operations"]
        known += [column.name for column in (LINE, *VERSION_COLUMNS) if "text" in known]
        named = {
            ("columns",): spec.columns,
            ("lookup", "columns"): spec.lookup.columns if spec.lookup else {},
        }
        for keys, columns in named.items():
            for column in columns:
                if column not in known:
                    source.report(
                        ["tables", name, *keys, column],
                        f'{name} have no column "{column}"{did_you_mean(column, known)}',
                    )
        if spec.wide and not {"name", "value"} <= set(known):
            source.report(["tables", name, "wide"], 'only a table of measurements can be "wide"')
