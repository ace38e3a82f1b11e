"""Reads a study file: lays it over the files that it extends, and checks it."""

from os.path import expanduser
from pathlib import Path
from typing import Any

from chartsift.config import Source, Text, read_yaml, texts_in
from chartsift.ehr.groupings import Groupings, load_groupings
from chartsift.ehr.sources import locate
from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.ml.study.checks import check_study, drop_later_blocks, drop_unavailable
from chartsift.ml.study.parts import follows_operation
from chartsift.ml.study.schema import Study
from chartsift.rules.loading import Pack, load_pack, locate_pack

STUDIES = Path(__file__).parents[1] / "studies"
_MAX_EXTENDS = 20


def shipped_studies() -> list[str]:
    return sorted(path.stem for path in STUDIES.glob("*.yaml"))


def load_study(study: str | Path | Study) -> Study:
    """Read and check a study file, with the files that it extends. No table is read yet.

    Args:
        study: A study file, or a folder that holds `study.yaml`. A `Study` is returned as it is.

    Returns:
        The `Study`, which `features`, `build_dataset` and `find_onsets` accept.

    Raises:
        ChartsiftError: The study has problems. All are listed at once, each with its file and line.

    Example:
        >>> from pathlib import Path
        >>> import chartsift
        >>> _ = Path("study.yaml").write_text("{extends: ssi, tables: {operations: operations.csv}}")
        >>> list(chartsift.load_study("study.yaml").features)
        ['reoperation']
    """
    if isinstance(study, Study):
        return study
    path = Path(study)
    top = read_yaml(path / "study.yaml" if path.is_dir() else path)
    path = Path(top.name)
    merged = Source(top.name, {})
    _add(merged, top, [path])
    merged.data.setdefault(Text.at("name", top.name), Text.at(path.resolve().stem, top.name))
    pack = groups = None
    try:
        pack = load_pack(_rules(merged.data.get("rules"), path.parent))
    except ChartsiftError as error:
        merged.problems += error.problems
    try:
        groups = load_groupings(
            [_beside(name, path.parent) for name in texts_in(merged.data.get("groupings"))]
        )
    except ChartsiftError as error:
        merged.problems += error.problems
    folder = next((_beside(name, path.parent) for name in texts_in(merged.data.get("folder"))), None)
    return assemble(merged, path.parent.resolve(), folder, pack, groups)


def assemble(
    source: Source, home: Path, folder: Path | None, pack: Pack | None, groups: Groupings | None
) -> Study:
    """Check a study's merged YAML, and attach its rules, its groupings and the places of its tables.

    The pack or the groupings may only be missing if the source notes why.
    """
    study = source.check(Study) or _without_faulty_settings(source)
    if study and drop_later_blocks(study, source, STUDIES):
        study = source.check(Study)
    remarks = drop_unavailable(study, source, STUDIES) if study else []
    if remarks:
        study = source.check(Study)
    if study:
        check_study(study, source, groups)
    if not study or not pack or not groups or source.problems:
        raise ChartsiftError(*dict.fromkeys(source.problems))
    longer = any(rule.other_windows for rule in pack.episodes.values())
    if study.format == 1 and longer and follows_operation(study.episodes.window):
        remarks.append(
            "The study has format 1, so its features stop at day 30. "
            "With format 2, they follow each operation's own window."
        )
    study = study.model_copy(update={"remarks": [*study.remarks, *remarks]})
    study._source, study._pack, study._groups, study._home = source, pack, groups, home
    study._locations = {}
    for name, spec in study.tables.items():
        base = folder or _folder_of(source.where("tables", name, "file"), home)
        study._locations[name] = locate(spec.file, base)
        if spec.lookup:
            base = folder or _folder_of(source.where("tables", name, "lookup", "file"), home)
            study._locations[f"{name}.lookup"] = locate(spec.lookup.file, base)
    return study


def _without_faulty_settings(source: Source) -> Study | None:
    """The study less the settings that nothing else depends on, so that the rest is checked in this pass."""
    source.data = {key: value for key, value in source.data.items() if key in Study.model_fields}
    for key in ("models", "protocol"):
        source.data.pop(key, None)
    if isinstance(episodes := source.data.get("episodes"), dict):
        episodes.pop("window", None)
    return Source(source.name, source.data).check(Study)


def _folder_of(where: str, home: Path) -> Path:
    """A path starts from the file that gives it; one in a shipped file, from the user's."""
    folder = Path(where.rpartition(":")[0]).parent
    return home if folder == STUDIES else folder


def _beside(name: Text, home: Path) -> Path:
    return _folder_of(name.where, home) / Path(name).expanduser()


def _rules(name: Any, home: Path) -> str | Path:
    if not isinstance(name, Text):
        return "ssi"
    return locate_pack(expanduser(name), _folder_of(name.where, home), f"{name.where}: ")


def _add(merged: Source, source: Source, chain: list[Path]) -> None:
    """Lay down what a file extends, and then the file itself."""
    if not isinstance(source.data, dict):
        raise ChartsiftError(f"{source.name}:1: a study should hold keys such as extends and tables")
    merged.problems += source.problems
    for name in texts_in(source.data.get("extends")):
        parent = STUDIES / f"{name}.yaml" if name in shipped_studies() else chain[-1].parent / name
        if not parent.is_file():
            raise ChartsiftError(
                f'{name.where}: no shipped study or file "{name}"{did_you_mean(name, shipped_studies())}'
            )
        if parent.resolve() in [path.resolve() for path in chain] or len(chain) > _MAX_EXTENDS:
            raise ChartsiftError(f'{name.where}: studies extend each other in a circle, through "{name}"')
        _add(merged, read_yaml(parent), [*chain, parent])
    layer = {key: value for key, value in source.data.items() if key != "extends"}
    if isinstance(layer.get("tables"), dict):  # so that a path alone keeps the columns of a preset
        layer["tables"] = {
            name: {Text.at("file", table.where): table}
            if isinstance(table, Text) and table not in ("", "remove")
            else table
            for name, table in layer["tables"].items()
        }
    merged.data = _overlaid(merged.data, layer, merged.problems, depth=1)


def _overlaid(
    base: dict[Text, Any], layer: dict[Text, Any], problems: list[str], depth: int
) -> dict[Text, Any]:
    """Keys merge one by one and keep their order; lists replace, and `remove` takes a key away."""
    entries = {key: (key, value) for key, value in base.items()}
    for key, value in layer.items():
        inherited = base.get(key)
        if value == "remove":
            if entries.pop(key, None) is None:
                problems.append(
                    f'{key.where}: no extended study has "{key}" to remove{did_you_mean(key, base)}'
                )
        elif value == "" and (depth == 1 or inherited is not None):
            continue  # a heading with nothing under it yet
        elif isinstance(value, dict):
            # The keys of one kind of part mean nothing to another kind.
            merges = (
                isinstance(inherited, dict)
                and key != "threshold"
                and value.get("kind", inherited.get("kind")) == inherited.get("kind")
            )
            under: Any = inherited if merges else {}
            entries[key] = key, _overlaid(under, value, problems, depth + 1)
        else:
            entries[key] = key, value
    return dict(entries.values())
