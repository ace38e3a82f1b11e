"""The JSON Schema with which editors complete and check packs.

After a change to schema.py, run: chartsift rules schema > chartsift/rules/pack.schema.json
"""

import json
from typing import Any

from chartsift.rules.schema import KINDS, PackFile

# A pack's scalars are all text to us, but an editor sees numbers and truth values among them.
_TEXT = {"type": ["string", "number", "boolean", "null"]}
_TEXTS = {"anyOf": [_TEXT, {"type": "array", "items": _TEXT}]}
_EDITS = {
    "add": "Adds to the rule that an extended pack has by this name.",
    "remove": "Takes values out of it.",
    "replace": "Replaces the given keys of it.",
}


def pack_schema() -> str:
    generated = PackFile.model_json_schema()
    rules = {name: _loosened(rule) for name, rule in generated.pop("$defs").items()}
    schema = _loosened(generated)
    rules["Texts"] = _TEXTS
    _allow_short_attributes(rules)
    fixed = {"layout": "LayoutWords", "templates": "TemplateRules"}  # the kinds whose entries have set names
    for kind in KINDS:
        holder = rules[fixed[kind]] if kind in fixed else schema["properties"][kind]
        holder["type"] = ["object", "null"]  # a heading may have nothing under it yet
        if kind in fixed:
            holder["properties"] = {name: _changeable(v, rules) for name, v in holder["properties"].items()}
        else:
            holder["additionalProperties"] = _changeable(holder["additionalProperties"], rules)
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "chartsift rule pack"}
    return json.dumps(head | schema | {"$defs": rules}, indent=1) + "\n"


def _allow_short_attributes(rules: dict[str, Any]) -> None:
    """A value may be just its terms, and need not stand under `values`. An attribute may be a list."""
    attribute, texts = rules["Attribute"], {"$ref": "#/$defs/Texts"}
    value = {"anyOf": [texts, {"$ref": "#/$defs/AttributeValue"}]}
    attribute["properties"]["values"] = {"anyOf": [texts, {"type": "object", "additionalProperties": value}]}
    attribute |= {"type": ["object", "array", "null"], "items": _TEXT, "additionalProperties": value}


def _loosened(node: dict[str, Any]) -> dict[str, Any]:
    node = {key: value for key, value in node.items() if key not in ("title", "default", "format")}
    for key in ("items", "additionalProperties"):
        if isinstance(node.get(key), dict):
            node[key] = _loosened(node[key])
    if "properties" in node:
        node["properties"] = {name: _loosened(value) for name, value in node["properties"].items()}
    if "anyOf" in node:
        node["anyOf"] = [_loosened(choice) for choice in node["anyOf"] if choice != {"type": "null"}]
    described = {key: node[key] for key in ("description",) if key in node}
    if node.get("type") == "string" and "enum" not in node:
        return node | _TEXT
    if "true" in node.get("enum", ()):
        return described | {"enum": [True, False, *node["enum"]]}
    if node.get("type") == "integer":
        return node | {"type": ["integer", "string"], "pattern": r"^[+-]?\d+$"}
    if node.get("items") == _TEXT and "minItems" not in node:
        return described | {"$ref": "#/$defs/Texts"}
    if "enum" in node.get("items", {}) or node.get("items") == _TEXT:
        return described | {"anyOf": [node["items"], node]}  # one value may stand without brackets
    return node


def _changeable(entry: dict[str, Any], rules: dict[str, Any]) -> dict[str, Any]:
    """An entry as it is, or removed, or edited with any of its keys."""
    if "$ref" not in entry:  # lists of terms under names of the pack's own choosing
        return entry | {
            "additionalProperties": {"anyOf": [entry["additionalProperties"], {"type": "object"}]}
        }
    name = entry["$ref"].rpartition("/")[2]
    texts = {"$ref": "#/$defs/Texts"}
    keys: dict[str, Any] = {
        key: {"$ref": f"{entry['$ref']}/properties/{key}"} for key in rules[name].get("properties", {})
    }
    edit: dict[str, Any] = {key: keys[key] for key in ("examples",) if key in keys}
    if "attributes" in keys:  # which are removed by name
        keys["attributes"] = {"anyOf": [keys["attributes"], texts]}
    rules[f"{name}Change"] = {"anyOf": [texts, _only(keys)]} if keys else texts
    if name == "Attribute":  # whose values are edited by their own names
        rules["AttributeChange"] = {"anyOf": [texts, {"$ref": entry["$ref"]}]}
    edit |= {key: {"description": text, "$ref": f"#/$defs/{name}Change"} for key, text in _EDITS.items()}
    is_edit = {"anyOf": [{"required": [key]} for key in _EDITS]}
    described = {key: entry[key] for key in ("description",) if key in entry}
    return described | {"anyOf": [{"$ref": entry["$ref"]}, {"const": "remove"}, _only(edit) | is_edit]}


def _only(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "additionalProperties": False}
