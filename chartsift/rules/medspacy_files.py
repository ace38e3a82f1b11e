"""Reads medspaCy's JSON rule files."""

import json
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from chartsift.errors import ChartsiftError, did_you_mean, import_extra
from chartsift.inputs import as_input
from chartsift.rules.medspacy_format import FILES

TAG_RULES = "concept_tag_rules"  # our name for a concept tagger's rules, which medspaCy saves as target rules


class MedspacyRule(BaseModel):
    """A target, ConText or section rule as medspaCy saves it. Keys that we cannot use are kept as extras."""

    model_config = ConfigDict(extra="allow")

    literal: str
    category: str
    pattern: str | list[dict[str, Any]] | None = None
    attributes: dict[str, Any] | None = None
    direction: str | None = None
    allowed_types: list[str] | None = None
    excluded_types: list[str] | None = None
    terminated_by: list[str] | None = None
    max_scope: int | None = Field(default=None, ge=1)


def default_files() -> list[Path]:
    """The English ConText and section rules of the installed medspaCy."""
    spec = find_spec("medspacy") or import_extra("medspacy", "medspacy").__spec__
    folder = Path(str(spec and spec.origin)).parents[1] / "resources" / "en"
    return [folder / FILES["context_rules"], folder / FILES["section_rules"]]


def read_rules(path: Path, are_tags: bool = False) -> Iterator[tuple[str, str, MedspacyRule]]:
    """The kind of each rule in a file, its place as messages name it, and the rule."""
    try:
        content = json.loads(as_input(path).read_bytes())
        json.dumps(content, ensure_ascii=False).encode()  # JSON can spell half a character
    except (ValueError, RecursionError) as error:
        raise ChartsiftError(f"{path}: cannot be read as JSON: {error}") from None
    kinds = {"target_rules", TAG_RULES} if are_tags else {*FILES, TAG_RULES}
    if not isinstance(content, dict) or not content:
        others = "" if are_tags else ", or context_rules or section_rules"
        raise ChartsiftError(f'{path}: should hold {{"target_rules": [...]}}{others}')
    problems = []
    for key, rules in content.items():
        if key not in kinds or not isinstance(rules, list):
            noun = "concept tag rules" if are_tags else "rules"
            problems.append(f'{path}: "{key}" is not a list of {noun}{did_you_mean(key, kinds - {key})}')
            continue
        kind = TAG_RULES if are_tags else key
        for number, rule in enumerate(rules, 1):
            where = f"{path}: {rule_noun(kind)} {number}"
            try:
                found = MedspacyRule.model_validate(rule)
            except ValidationError as error:
                first = error.errors()[0]
                problems.append(": ".join([where, *map(str, first["loc"][:1]), first["msg"].lower()]))
            else:
                yield kind, f'{where} ("{found.literal}")', found
    if problems:
        raise ChartsiftError(*problems)


def rule_noun(kind: str) -> str:
    """What messages call one rule of a kind, such as "target rule"."""
    return kind.removesuffix("s").replace("_", " ")
