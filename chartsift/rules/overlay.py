"""Lays a pack over those that it extends: each entry is added, replaced, edited or removed by name."""

import json
from collections.abc import Collection
from typing import Any

from chartsift.config import MAX_PROBLEMS, Source, Text
from chartsift.errors import did_you_mean
from chartsift.rules.schema import KINDS, Attribute

EDITS = ("remove", "replace", "add")


def overlay(merged: Source, layer: dict[Text, Any], kinds: Collection[str] = KINDS) -> None:
    """Apply one file. Whatever has the wrong shape is carried over for the schema to report."""
    for key, value in layer.items():
        inherited = merged.data.pop(key, None)
        if key in kinds and value == "":  # a heading with nothing under it yet
            value = {}
        if key in kinds and isinstance(value, dict):
            entries = dict(inherited) if isinstance(inherited, dict) else {}
            for name, entry in value.items():
                if len(merged.problems) > MAX_PROBLEMS:
                    break
                _apply(entries, name, _long_form(entry) if key == "attributes" else entry, merged.problems)
            value = entries
        elif key == "examples" and isinstance(value, list) and isinstance(inherited, list):
            value = inherited + value
        merged.data[key] = value


def _long_form(entry: Any, is_removal: bool = False) -> Any:
    """An attribute, or an edit of one, with its values under `values` and their terms under `terms`."""
    if entry == "" or isinstance(entry, list):  # only the names of the values
        entry = {name: "" for name in entry if isinstance(name, Text)}
    if not isinstance(entry, dict):
        return entry
    if any(edit in entry for edit in EDITS):
        return {
            edit: _long_form(_items(own) if isinstance(own, str) else own, edit == "remove")
            for edit, own in entry.items()
        }
    long = {key: value for key, value in entry.items() if key in Attribute.model_fields}
    listed = long.get("values") or {}
    if isinstance(listed, list):
        listed = {name: "" for name in listed if isinstance(name, Text)}
    if isinstance(listed, dict) and (
        values := listed | {key: entry[key] for key in entry if key not in long}
    ):
        long[Text.at("values", next(iter(values)).where)] = {
            name: own
            if isinstance(own, dict) or (is_removal and not own)
            else {Text.at("terms", name.where): own or []}
            for name, own in values.items()
        }
    return long


def is_change(entry: Any) -> bool:
    """Whether an entry edits or removes the one of its name, and so does not define it."""
    return entry == "remove" or (isinstance(entry, dict) and any(edit in entry for edit in EDITS))


def _apply(entries: dict[Text, Any], name: Text, entry: Any, problems: list[str]) -> None:
    if is_change(entry) and name not in entries:
        problems.append(f'{name.where}: no extended pack has "{name}" to change{did_you_mean(name, entries)}')
    elif entry == "remove":
        del entries[name]
    elif is_change(entry):
        entries[name] = _edited(entries[name], entry, problems)
    else:
        entries.pop(name, None)  # so that the name carries the new file and line
        entries[name] = entry


def _edited(rule: Any, edits: dict[Text, Any], problems: list[str]) -> Any:
    plain_list = not isinstance(rule, dict)
    fields = {"terms": rule} if plain_list else dict(rule)
    for edit, change in sorted(edits.items(), key=lambda item: item[0] != "remove"):
        if edit == "examples" and not plain_list:
            edit, change = Text.at("add", edit.where), {edit: change}
        if edit not in EDITS:
            problems.append(
                f'{edit.where}: put "{edit}" under add, remove or replace, like the other changes'
            )
            continue
        if not isinstance(change, dict):
            change = {Text.at("terms", edit.where): change}
        for key, value in change.items():
            if plain_list and key != "terms":
                problems.append(f'{key.where}: a list has no "{key}"; write {edit}: [a, b]')
            elif key == "values" and isinstance(value, dict) and isinstance(fields.get(key), dict):
                fields[key] = _edited_values(fields[key], edit, value, problems)
            elif edit == "replace":
                fields.pop(key, None)
                fields[key] = value
            elif edit == "add":
                fields[key] = _added(key, fields.get(key), value)
            else:
                fields[key] = _removed(fields.get(key), value, edit, problems)
    return fields["terms"] if plain_list else fields


def _edited_values(old: dict[Text, Any], edit: Text, changes: dict[Text, Any], problems: list[str]) -> Any:
    """An attribute's values are edited one by one, as rules are."""
    values = dict(old)
    for name, change in changes.items():
        if edit == "remove":
            _apply(values, name, {edit: change} if change else "remove", problems)
        else:
            _apply(values, name, {edit: change} if name in values else change, problems)
    return values


def _items(value: Any) -> list[Any]:
    return [] if value is None else value if isinstance(value, list) else [value]


def _added(key: str, old: Any, new: Any) -> Any:
    if isinstance(new, dict) and key in ("attributes", "with", "values", "findings", "weights"):
        return {**old, **new} if isinstance(old, dict) else new
    # The first case that holds wins, so a site's own cases go first.
    return _items(new) + _items(old) if key == "cases" else _items(old) + _items(new)


def _identity(item: Any) -> str:
    return json.dumps(item, sort_keys=True)  # a case is a dict, which no set can hold


def _removed(old: Any, unwanted: Any, edit: Text, problems: list[str]) -> Any:
    present = list(old) if isinstance(old, dict) else _items(old)
    there, gone = (set(map(_identity, items)) for items in (present, _items(unwanted)))
    for item in [item for item in _items(unwanted) if _identity(item) not in there][:MAX_PROBLEMS]:
        hint = did_you_mean(str(item), [kept for kept in present if isinstance(kept, str)])
        problems.append(
            f'{getattr(item, "where", edit.where)}: cannot remove "{item}", which is not there as written'
            f"{hint or '; to keep a phrase from matching, add it to unless'}"
        )
    kept = [item for item in present if _identity(item) not in gone]
    return {key: old[key] for key in kept} if isinstance(old, dict) else kept
