"""A study in one piece of text, so that a saved model computes the same features from new tables."""

import json
from collections.abc import Collection, Mapping
from pathlib import Path, PurePath
from typing import Any

from chartsift.config import parse_yaml
from chartsift.ehr.groupings import Groupings
from chartsift.ehr.sources import Table
from chartsift.formats import check_format
from chartsift.ml.study.schema import FORMAT, Study
from chartsift.ml.study.study_file import assemble
from chartsift.rules.loading import pack_from_yaml
from chartsift.tables.sql import is_database

_KEPT = ("name", "label", "synthetic", "episodes", "features")
_ANSWERS = ("label", "infection", "subclass")
# New tables may do without these and the answers; every other column that the study had is required of them.
_DESCRIBING = ("admission_id", "operation_id", "note_id", "site", "procedure", "note_type", "stored_time")


def freeze_study(study: Study, templates: Collection[str] = ()) -> str:
    """The study with its rules and groupings, and without labels, patient data or passwords.

    `templates` are the digests of those that training learned, since a small month could not learn them.
    """
    data = json.loads(json.dumps(study.source.data))
    parts = (study.episodes, *study.features.values())
    needed = {name for part in parts for name in part.layouts() | part.optional_layouts()}
    needed -= {name for part in parts for name in part.answer_tables}
    tables = {name: _frozen_table(table) for name, table in study.feature_tables().items() if name in needed}
    if study.follows_rules and any(rule.other_windows for rule in study.pack.episodes.values()):
        operations = study.open_tables()["operations"]
        tables["operations"]["require"] += {"procedure"}.intersection(_columns_of(operations))
    frozen = {
        "format": study.format,
        "study": {key: data[key] for key in _KEPT if key in data} | {"tables": tables},
        "home": str(study.home),
        "templates": sorted(templates),
        "rules": study.pack.to_yaml(),
        "groupings": study.groups.model_dump(mode="json", exclude_defaults=True),
    }
    return json.dumps(frozen, ensure_ascii=False)


def _columns_of(table: Table) -> list[str]:
    next(table.unfiltered(), None)  # shows which columns it has
    return list(table.present)


def _frozen_table(table: Table) -> dict[str, Any]:
    spec = table.spec.model_dump(mode="json", exclude_defaults=True)
    spec["require"] = [name for name in _columns_of(table) if name not in _ANSWERS + _DESCRIBING]
    for answer in _ANSWERS:
        spec.get("columns", {}).pop(answer, None)
    for part in filter(None, (spec, spec.get("lookup"))):
        path = PurePath(part["file"])
        if is_database(part["file"]):
            part["file"] = f"(give --table {table.name}=ADDRESS)"
        elif path.is_absolute() or path.parts[:1] in (("..",), ("~",)):  # it would lead back to the old data
            part["file"] = path.name
    return spec


def thaw_study(text: str, folder: Path, tables: Mapping[str, Any] | None = None) -> Study:
    """The frozen study, reading files of the same names from `folder`, or those in `tables`."""
    frozen = json.loads(text)
    check_format("the model's study", frozen["format"], FORMAT)
    for spec in frozen["study"]["tables"].values():
        for part in filter(None, (spec, spec.get("lookup"))):
            path = PurePath(part["file"])
            if not (folder / path.parent).is_dir():  # the folder is that of the files themselves
                part["file"] = path.name
    frozen["study"]["format"] = frozen["format"]
    source = parse_yaml(json.dumps(frozen["study"], ensure_ascii=False), "the model's study")
    study = assemble(
        source,
        Path(frozen["home"]),
        folder,
        pack_from_yaml(frozen["rules"]),
        Groupings.model_validate(frozen["groupings"]),
    )
    study._templates = frozenset(frozen.get("templates", ()))
    unused = study.layouts.keys() - study.tables.keys()
    return study.with_tables(
        {name: table for name, table in (tables or {}).items() if name.partition(".")[0] not in unused}
    )
