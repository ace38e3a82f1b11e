"""The keys of a study file."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, PrivateAttr

from chartsift.config import Settings, Source
from chartsift.ehr.groupings import Groupings
from chartsift.ehr.layouts import STANDARD
from chartsift.ehr.sources import Table, TableSpec, locate
from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.formats import known_format
from chartsift.ml.protocol import DEFAULT_MODELS, Models, Protocol
from chartsift.ml.study.parts import Block, StudyOutcome, StudyPart, Unit
from chartsift.plugins import load_listed
from chartsift.rules.loading import Pack
from chartsift.rules.schema import Texts
from chartsift.tables import Layout, Zones
from chartsift.tables.layout import PROCEDURE_DETAILS

# In format 1, `follow_up` is day 30 for every operation, and features count template and copied text.
FORMAT = 2
# The class in `chartsift.ml` of each `kind` that a study file may name. It is imported only when named, so
# that checking a study file loads no learning library.
KINDS = {
    "episode": {
        "before_onset": "episodes.periods:BeforeOnset",
        "operations": "episodes.operations:Operations",
        "positive_tests": "episodes.positive_tests:PositiveTests",
        "reports": "episodes.reports:Reports",
        "rows": "episodes.rows:Rows",
        "schedule": "episodes.periods:Schedule",
        "stays": "episodes.stays:Stays",
    },
    "outcome": {
        "onsets": "outcomes:Onsets",
        "serious_infection": "outcomes:SeriousInfection",
        "severe_sepsis": "outcomes:SevereSepsis",
    },
    "feature": {
        "attributes": "features.patients:Attributes",
        "columns": "features.recent_values:NumberColumns",
        "criteria": "features.verdicts:RuleCriteria",
        "cultures": "features.events:Cultures",
        "diagnoses": "features.events:Diagnoses",
        "drugs": "features.events:Drugs",
        "elapsed": "features.patients:Elapsed",
        "embeddings": "features.texts:Embeddings",
        "encounters": "features.events:Encounters",
        "imaging": "features.events:Imaging",
        "measurements": "features.measurements:Measurements",
        "note_values": "features.findings:NoteValues",
        "onset": "features.findings:InfectionOnset",
        "readings": "features.recent_values:RecentMeasurements",
        "record": "features.record:Record",
        "reoperation": "features.events:Reoperation",
        "report": "features.report:Report",
        "restart": "features.events:Restart",
        "rules": "features.findings:RuleFindings",
        "text": "features.texts:NoteText",
        "trend": "features.measurements:Trend",
        "verdict": "features.verdicts:RuleVerdict",
        "word_vectors": "features.texts:SummedWordVectors",
    },
}


def _part_of(noun: str) -> Callable[[Any], Any]:
    def build(data: Any) -> Any:
        if isinstance(data, dict) and isinstance(data.get("kind"), str):
            return load_listed(noun, data["kind"], KINDS[noun], "ml").model_validate(data)
        return data

    return build


def _with_kinds(blocks: Any) -> Any:
    """A block is of the kind that it is named after, unless it says otherwise."""
    if not isinstance(blocks, dict):
        return blocks
    return {
        name: {"kind": name, **(keys or {})} if isinstance(keys or {}, dict) else keys
        for name, keys in blocks.items()
    }


class Study(Settings):
    """A checked study file, as `load_study` returns it. The fields are the keys of the file."""

    format: Annotated[int, known_format("study", FORMAT)] = FORMAT
    name: str = ""
    label: str = Field(
        default="infection", description="What a positive label marks, for pages and messages."
    )
    synthetic: bool = False
    remarks: Texts = Field(default=[], description="Shown with the results.")
    folder: str = Field(default=".", description="Where the tables are, from the study file.")
    tables: dict[str, TableSpec]
    rules: str = "ssi"
    groupings: Texts = Field(default=[])
    episodes: Annotated[Unit, BeforeValidator(_part_of("episode"))]
    outcome: Annotated[StudyOutcome, BeforeValidator(_part_of("outcome"))] | None = None
    features: Annotated[
        dict[str, Annotated[Block, BeforeValidator(_part_of("feature"))]], BeforeValidator(_with_kinds)
    ]
    feature_sets: dict[str, Texts] = Field(default={})
    set_titles: dict[str, str] = Field(default={}, description="What feature sets hold, in words.")
    models: Models = DEFAULT_MODELS
    protocol: Protocol = Protocol()

    _source: Source = PrivateAttr()
    _pack: Pack = PrivateAttr()
    _groups: Groupings = PrivateAttr()
    _home: Path = PrivateAttr()
    _locations: dict[str, Any] = PrivateAttr()
    _templates: frozenset[str] = PrivateAttr(default=frozenset())

    @property
    def source(self) -> Source:
        """The merged YAML, in which each key knows its file and line."""
        return self._source

    @property
    def pack(self) -> Pack:
        return self._pack

    @property
    def groups(self) -> Groupings:
        return self._groups

    @property
    def home(self) -> Path:
        """The folder of the study file."""
        return self._home

    @property
    def known_templates(self) -> frozenset[str]:
        """In a saved model's study, the digests of the templates that were learned in training."""
        return self._templates

    @property
    def follows_rules(self) -> bool:
        """Whether the pack decides each operation's window, and which text is a template or a copy."""
        return self.format > 1 and self.episodes.kind == "operations" and bool(self.pack.episodes)

    @property
    def parts(self) -> dict[tuple[str, ...], StudyPart]:
        """The unit, the outcome and the blocks, each under the keys that lead to it in the file."""
        parts: dict[tuple[str, ...], StudyPart] = {("episodes",): self.episodes}
        parts |= {("outcome",): self.outcome} if self.outcome else {}
        return parts | {("features", name): block for name, block in self.features.items()}

    @property
    def layouts(self) -> dict[str, Layout]:
        """For each table that the study could name, the columns that any part reads."""
        layouts: dict[str, Layout] = {}
        for part in self.parts.values():
            for name, layout in (part.layouts() | part.optional_layouts()).items():
                layouts[name] = _union(layouts.get(name, layout), layout)
        return STANDARD | layouts

    @property
    def locations(self) -> dict[str, Any]:
        """Where each table is read from, and as `NAME.lookup` each lookup."""
        return self._locations

    def with_tables(self, tables: Mapping[str, Any]) -> Self:
        """This study, reading some tables from other paths or from DataFrames."""
        study = self.model_copy()
        study._locations = dict(self._locations)
        for name, table in tables.items():
            if name not in self._locations:
                hint = did_you_mean(name, self._locations)
                raise ChartsiftError(f'{self._source.name}: the study has no table "{name}"{hint}')
            study._locations[name] = locate(str(table), Path()) if isinstance(table, str | Path) else table
        return study

    def open_tables(self) -> dict[str, Table]:
        """The study's tables by name, ready to be read."""
        layouts, places, zones = self.layouts, self._locations, Zones()
        return {
            name: Table(name, spec, layouts[name], places[name], places.get(f"{name}.lookup"), zones)
            for name, spec in self.tables.items()
        }

    def feature_tables(self) -> dict[str, Table]:
        """The same tables, with the operations' codes, categories and sides where the rules need them."""
        tables = self.open_tables()
        if self.follows_rules:
            tables["operations"].layout = _union(tables["operations"].layout, PROCEDURE_DETAILS)
        return tables


def _union(first: Layout, second: Layout) -> Layout:
    names = {column.name for column in first.columns}
    required = {column.name for column in second.columns if column.required}
    columns = [*first.columns, *(column for column in second.columns if column.name not in names)]
    return replace(first, columns=[replace(c, required=c.required or c.name in required) for c in columns])
