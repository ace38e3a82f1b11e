"""Gives a pack that takes values the shipped measures and wording, and checks what it says about values."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from chartsift.config import Source, Text, parse_yaml, texts_in
from chartsift.errors import did_you_mean
from chartsift.rules.overlay import overlay
from chartsift.rules.parsed import CONDITION_KEYS, rules_under, texts_under
from chartsift.rules.references import Reference
from chartsift.rules.schema import KINDS, PLAIN_NUMBER
from chartsift.rules.units import Scale

VALUE_KEYS = ("measures", "unit_words", "value_words")
_PACKAGE = Path(__file__).resolve().parents[1]
_MEASUREMENTS = "ehr/groups/measurements.yaml"  # so that a note and a lab table agree on every measure
_WORDS = "values/words.yaml"


@cache
def _shipped() -> dict[Text, Any]:
    tables = parse_yaml((_PACKAGE / _MEASUREMENTS).read_bytes(), _MEASUREMENTS).data
    measures = {
        name: {key: value for key, value in group.items() if key in Scale.model_fields}
        for name, group in tables["measurements"].items()
    }
    return {
        **parse_yaml((_PACKAGE / "rules/packs" / _WORDS).read_bytes(), _WORDS).data,
        Text.at("measures", _MEASUREMENTS): {name: scale for name, scale in measures.items() if scale},
        Text.at("unit_words", _MEASUREMENTS): tables["unit_words"],
    }


def overlay_with_values(merged: Source, layer: dict[Text, Any]) -> None:
    """Apply one file of a pack. The shipped definitions go under the first file that needs them."""
    is_first = "value_words" not in merged.data
    kinds = (*KINDS, "unit_words")
    if is_first and layer.keys() & set(VALUE_KEYS):
        overlay(merged, _shipped(), kinds)
    overlay(merged, layer, kinds)
    if "value_words" not in merged.data and any(
        "value" in rule for rule in rules_under(merged.data, "concepts").values()
    ):
        overlay(merged, _shipped(), kinds)


def value_problems(pack: dict[str, Any]) -> Iterator[str]:
    """Measures that nothing defines, and keys that mean nothing without a value."""
    concepts, measures = rules_under(pack, "concepts"), pack.get("measures")
    known = [PLAIN_NUMBER, *(measures if isinstance(measures, dict) else ())]
    read = (
        {Reference.parse(text).name for text in texts_under(pack, ["mentions"], CONDITION_KEYS)}
        if measures
        else ()
    )
    for name, rule in concepts.items():
        if isinstance(measure := rule.get("value"), Text) and measure not in known:
            hint = did_you_mean(measure, known) or "; define it under measures, or write value: number"
            yield f'{measure.where}: unknown measure "{measure}"{hint}'
        for key in rule:
            if key in ("needs_value", "in_blood") and "value" not in rule:
                yield f'{key.where}: "{key}" only qualifies "value"; add it to "{name}"'
        if "value" in rule and str(rule.get("internal")).lower() == "true" and name in read:
            yield f'{name.where}: mention rules cannot read an internal value; remove "internal"'
        for text in texts_in(rule.get("includes")):
            reference = Reference.parse(text)
            if "value" not in concepts.get(reference.name, {}):
                valued = [other for other in concepts if "value" in concepts[other]]
                hint = did_you_mean(reference.name, valued)
                yield f'{text.where}: "{reference.name}" is no concept with a value{hint}'
            elif reference.state or reference.place or reference.at_least != 1 or not reference.requirements:
                yield f'{text.where}: "includes" takes a concept and a comparison, as in "temperature > 38"'
