"""Looks things up in a pack's parsed YAML, whatever its shape, before the schema has passed it."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from chartsift.config import Text

CONDITION_KEYS = (
    "from",
    "all",
    "any",
    "none",
    "about",
    "rivals",
    "is",
    "is_not",
    "not_onset",
    "onset_wording",
)


def entries(holder: Any, key: str) -> dict[Text, Any]:
    """The mapping under this key, or an empty one if anything else stands there."""
    found = holder.get(key) if isinstance(holder, dict) else None
    return found if isinstance(found, dict) else {}


def rules_under(pack: Any, kind: str) -> dict[Any, dict[Any, Any]]:
    """By name, those entries of one kind that have the shape of a rule."""
    return {name: rule for name, rule in entries(pack, kind).items() if isinstance(rule, dict)}


def values_under(data: Any, keys: Collection[str]) -> Iterator[tuple[str, Text]]:
    """Each scalar that stands under one of these keys, at any depth outside examples."""
    if isinstance(data, list):
        for item in data:
            if not isinstance(item, str):
                yield from values_under(item, keys)
    elif isinstance(data, dict):
        for key, value in data.items():
            if key in keys and not isinstance(value, dict):
                items = value if isinstance(value, list) else [value]
                yield from ((key, item) for item in items if isinstance(item, Text))
            elif key not in ("examples", "with"):
                yield from values_under(value, keys)


def texts_under(pack: dict[str, Any], kinds: Iterable[str], keys: Collection[str]) -> list[Text]:
    """What the rules of these kinds have under these keys."""
    rules = [rule for kind in kinds for rule in entries(pack, kind).values()]
    return [text for _, text in values_under(rules, keys)]
