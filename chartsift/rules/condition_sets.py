"""Ties each use of a name under `conditions` to the set that it stands for, once a pack is checked.

Whatever then parses a rule's conditions gets the sets with them, and needs no pack to look them up in.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from chartsift.config import Settings
from chartsift.rules.references import Reference, handed_down
from chartsift.rules.schema import Conditions, PackFile, SetName, plain_conditions

# The keys that list alternatives.
_CHOICES = ("source", "about", "rivals", "not_onset", "onset_wording", "is_", "is_not")


def tie_sets(pack: PackFile) -> None:
    if not pack.conditions:
        return
    for rule in _parts([pack.mentions, pack.documents, pack.episodes]):
        for key, texts in vars(rule).items():
            if key in ("all", "any", "none"):
                texts[:] = [_tied(text, pack.conditions) for text in texts]
            elif key in _CHOICES:
                texts[:] = alternatives(texts, pack)


def alternatives(texts: list[str], pack: PackFile) -> list[str]:
    """These conditions, with each set, which may only have `any`, written out."""
    return list(plain_conditions([_tied(text, pack.conditions) for text in texts]))


def _tied(text: str, sets: Mapping[str, Conditions]) -> str:
    if (named := sets.get(Reference.parse(text).name)) is None:
        return text
    tied = SetName(text)
    members: dict[str, Any] = {
        key: [_tied(handed_down(text, member), sets) for member in getattr(named, key)]
        for key in ("all", "any", "none")
    }
    tied.members = Conditions.model_construct(**members)
    return tied


def _parts(value: Any) -> Iterator[Settings]:
    """Every rule and case within a part of a pack."""
    if isinstance(value, Settings):
        yield value
        value = vars(value)
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            if item and not isinstance(item, str):
                yield from _parts(item)
