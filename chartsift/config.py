"""The one YAML loader: scalars stay text, values keep their line, and all problems come at once."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.inputs import as_input

MAX_BYTES = 20_000_000
MAX_DEPTH = 20
MAX_VALUES = 1_000_000  # counted with aliases expanded, as are the bytes
MAX_PROBLEMS = 100  # finding the likely fix for each of thousands would take minutes


class Text(str):
    """A key or scalar that knows its place, as `file:line`."""

    __slots__ = ("where",)
    where: str

    @staticmethod
    def at(value: str, where: str) -> "Text":
        text = Text(value)
        text.where = where
        return text

    def __reduce__(self) -> tuple[Any, ...]:
        return Text.at, (str(self), self.where)  # thrice as fast as the default, for packs sent to workers


class Settings(BaseModel):
    """Base of every YAML schema: an unknown key is an error that suggests the nearest known one."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @model_validator(mode="wrap")
    @classmethod
    def _suggest_keys(cls, data: Any, validate: Any) -> Any:
        try:
            return validate(data)
        except ValidationError as error:
            known = [spec.alias or name for name, spec in cls.model_fields.items()]
            details: list[Any] = []
            for found in error.errors()[: MAX_PROBLEMS + 1]:
                kind, message = found["type"], _describe(found, known)
                if kind in ("extra_forbidden", "missing") and len(found["loc"]) == 1:
                    kind = "key"
                details.append({**found, "type": PydanticCustomError(f"chartsift_{kind}", message)})
            raise ValidationError.from_exception_data(cls.__name__, details) from None


Schema = TypeVar("Schema", bound=Settings)


def _describe(error: ErrorDetails, known: Sequence[str]) -> str:
    kind, value = error["type"], error["input"]
    if kind.startswith("chartsift_"):  # a nested schema has worded it
        return error["msg"]
    key = next((part for part in reversed(error["loc"]) if isinstance(part, str)), "")
    if kind == "extra_forbidden":
        return f'unknown key "{key}"{did_you_mean(key, known)}'
    if kind == "missing":
        return f'"{key}" is missing'
    if kind == "value_error":
        return error["msg"].removeprefix("Value error, ")
    if kind == "literal_error" and isinstance(value, str):
        allowed = re.findall(r"'([^']*)'", error["msg"]) or re.findall(r"\d+", error["msg"])
        return f'"{key}" cannot be "{value}"{did_you_mean(value, allowed)}'
    shapes = {"list": "a list, such as [a, b]", "string": "text", "dict": "keys and values"}
    shapes |= {"model": shapes["dict"], "tuple": shapes["list"]}
    subject = f'"{key}"' if key else "this place"
    if kind.endswith("_type") and (shape := shapes.get(kind.removesuffix("_type"))):
        return f"{subject} should hold {shape}"
    return f"{subject}: {error['msg'][0].lower()}{error['msg'][1:]}"


@dataclass
class Source:
    """A parsed YAML file, and the problems found in it so far."""

    name: str
    data: Any = None
    problems: list[str] = field(default_factory=list)
    _keys: dict[int, dict[str, str]] = field(default_factory=dict, repr=False, compare=False)

    def where(self, *keys: str | int) -> str:
        """`file:line` of the value under these keys, or of the nearest enclosing one that exists."""
        place, value = f"{self.name}:1", self.data
        for key in keys:
            if isinstance(value, dict) and key in value:
                place = getattr(self._key(value, key), "where", place)
            elif isinstance(value, list) and isinstance(key, int) and key < len(value):
                first = next(texts_in(value[key]), None)
                place = first.where if first is not None else place
            else:
                continue  # pydantic also lists the branch of a union
            value = value[key]
        return place

    def _key(self, mapping: dict[Any, Any], key: Any) -> Any:
        """The key as the file has it. A dict cannot give that back, so a large one gets an index."""
        if len(mapping) < 100 or key not in self._keys.get(id(mapping), ()):
            self._keys[id(mapping)] = {own: own for own in mapping}
        return self._keys[id(mapping)][key]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_keys": {}}

    def report(self, keys: Sequence[str | int], message: str) -> None:
        self.problems.append(f"{self.where(*keys)}: {message}")

    def check(self, schema: type[Schema]) -> Schema | None:
        """The data as a schema object, or None with the problems noted."""
        try:
            return schema.model_validate(self.data)
        except ValidationError as error:
            for found in error.errors()[: MAX_PROBLEMS + 1]:
                self.report(found["loc"], found["msg"])
            return None

    def validate(self, schema: type[Schema]) -> Schema:
        """The data as a schema object; raises every problem noted so far."""
        checked = self.check(schema)
        if checked is None or self.problems:
            problems = sorted(dict.fromkeys(self.problems[:MAX_PROBLEMS]), key=self._in_file_order)
            if len(self.problems) > MAX_PROBLEMS:
                problems.append(f"{self.name}: has further problems; fix these first")
            raise ChartsiftError(*problems)
        return checked

    def _in_file_order(self, problem: str) -> tuple[bool, str, int]:
        place = re.match(r"(.*?):(\d+):", problem)
        return (place[1] != self.name, place[1], int(place[2])) if place else (True, "", 0)


def texts_in(value: Any) -> Iterator[Text]:
    """Every key and scalar of parsed YAML, in file order."""
    if isinstance(value, Text):
        yield value
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from texts_in([key, item])
    elif isinstance(value, list):
        for item in value:
            yield from texts_in(item)


def read_yaml(path: Path) -> Source:
    return parse_yaml(yaml_bytes(path), str(path))


def yaml_bytes(path: Path) -> bytes:
    """Read a file's bytes or, if it is too large, only enough for `parse_yaml` to refuse it."""
    try:
        with as_input(path).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ChartsiftError(f"{path}: cannot be read: {error.strerror}") from None


def parse_yaml(content: str | bytes, name: str) -> Source:
    """Parse YAML so that each key and scalar knows its line. `name` stands for the file in messages."""
    if len(content) > MAX_BYTES:
        raise ChartsiftError(f"{name}: larger than the limit of {MAX_BYTES // 1_000_000} MB")
    source = Source(name)
    try:
        events = iter(getattr(yaml, "CBaseLoader", yaml.BaseLoader)(content).get_event, None)
        builder = _YamlBuilder(source, events)
        for event in events:
            if isinstance(event, yaml.NodeEvent):
                if source.data is not None:
                    raise ChartsiftError(f'{builder.place(event)}: a second document; remove the "---"')
                source.data = builder.build(event, depth=1)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise ChartsiftError(
            f"{name}:{line}: not valid YAML: {error.problem}; indent with spaces, close brackets, "
            "and quote text that holds : # [ ] { } or a comma"
        ) from None
    except (yaml.YAMLError, UnicodeError):
        raise ChartsiftError(f"{name}: holds bytes that are not text; save it as UTF-8") from None
    source.data = source.data or {}
    return source


def yaml_text(data: Any, **style: Any) -> str:
    """YAML that `parse_yaml` reads back. `style` is as for `yaml.dump`."""
    plain = json.loads(json.dumps(data))  # with no subclasses, and nothing shared that would need an alias
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    return yaml.dump(plain, Dumper=dumper, sort_keys=False, allow_unicode=True, **style)


class _YamlBuilder:
    """Builds from parser events, so that the limits hold before anything large is made."""

    def __init__(self, source: Source, events: Iterator[Any]) -> None:
        self.source, self.events = source, events
        self.anchors: dict[str, tuple[Any, int, int, int]] = {}
        self.values = self.characters = 0
        self.deepest = 0

    def place(self, event: Any) -> str:
        return f"{self.source.name}:{event.start_mark.line + 1}"

    def count(self, event: Any, values: int, characters: int, depth: int) -> None:
        self.values += values
        self.characters += characters
        if depth > self.deepest:
            self.deepest = depth
        if depth > MAX_DEPTH:
            raise ChartsiftError(f"{self.place(event)}: nested deeper than the limit of {MAX_DEPTH} levels")
        if self.values > MAX_VALUES or self.characters > MAX_BYTES:
            raise ChartsiftError(
                f"{self.place(event)}: more than the limit of {MAX_VALUES:,} values "
                f"or {MAX_BYTES // 1_000_000} MB, with aliases expanded"
            )

    def build(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.ScalarEvent):
            self.count(event, 1, len(event.value), depth)
            value: Any = Text.at(event.value, self.place(event))
            if event.anchor:
                self.anchors[event.anchor] = (value, 1, len(value), 0)
            return value
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise ChartsiftError(
                    f'{self.place(event)}: unknown alias "*{event.anchor}"; quote text that starts with *'
                )
            value, values, characters, height = self.anchors[str(event.anchor)]
            self.count(event, values, characters, depth + height)
            return value
        values, characters, outer, self.deepest = self.values, self.characters, self.deepest, 0
        self.count(event, 1, 0, depth)
        value = []
        while not isinstance(child := next(self.events), yaml.CollectionEndEvent):
            value.append(self.build(child, depth + 1))
        if isinstance(event, yaml.MappingStartEvent):
            value = self.pair(event, value)
        if event.anchor:
            size = self.values - values, self.characters - characters, self.deepest - depth
            self.anchors[event.anchor] = (value, *size)
        self.deepest = max(outer, self.deepest)
        return value

    def pair(self, event: Any, items: list[Any]) -> dict[Text, Any]:
        mapping: dict[Text, Any] = {}
        first: dict[str, str] = {}
        for key, value in zip(items[::2], items[1::2], strict=True):
            if not isinstance(key, Text):
                self.source.problems.append(f"{self.place(event)}: a key should be plain text")
            elif key in first:
                self.source.problems.append(
                    f'{key.where}: duplicate key "{key}" (first at {first[key]}); merge them'
                )
            elif key == "<<" and isinstance(value, dict):  # YAML's merge key; the mapping's own keys win
                mapping |= {name: merged for name, merged in value.items() if name not in mapping}
            else:
                mapping.pop(key, None)
                mapping[key], first[key] = value, key.where
        return mapping
