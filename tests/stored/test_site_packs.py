"""A site's pack that was written over the packs of 0.1.0 opens whole, whichever of their rules it names."""

import hashlib
import json
from collections import defaultdict
from pathlib import Path

import pandas as pd
import pytest

import chartsift
from chartsift.rules.loading import FROZEN_PACKS, pack_from_yaml

RELEASED = ["core", "ssi", "ssi-nhsn", "hai", "fungal", "syndromes"]
RULE_KINDS = ["sections", "concepts", "cues", "mentions", "documents", "episodes"]
SITE = """format: 1
extends: [ssi]
concepts:
  pus: {add: [gunk]}
mentions:
  wound_seen: {from: pus, none: [surgical_wound@before]}
  unfounded_worry: {replace: {description: Ours}}
"""


def released(name):
    """The merged YAML of a released pack, with an empty mapping for each kind of entry that it lacks."""
    return defaultdict(dict, chartsift.load_pack(FROZEN_PACKS / f"{name}.yaml").source.data)


def site_pack(name, edits):
    return pack_from_yaml(json.dumps({"format": 1, "extends": [name], **edits}, ensure_ascii=False))


@pytest.mark.parametrize("name", RELEASED)
def test_every_released_rule_can_be_edited(name):
    rules = released(name)
    edits = {
        kind: {rule: {"replace": {"description": "Ours"}} for rule in rules[kind]} for kind in RULE_KINDS
    }
    edits |= {kind: {key: {"add": ["zzz"]} for key in rules[kind]} for kind in ("lists", "layout")}
    pack = site_pack(name, edits)
    assert rules["cues"]
    assert all(getattr(pack, kind)[rule].description == "Ours" for kind in RULE_KINDS for rule in rules[kind])
    assert all("zzz" in pack.lists[key] for key in rules["lists"])


@pytest.mark.parametrize("name", RELEASED)
def test_every_released_term_can_be_removed(name):
    rules = released(name)
    edits = {
        kind: {
            key: {"remove": rule["terms"], "add": ["zzz"]}
            for key, rule in rules[kind].items()
            if "terms" in rule
        }
        for kind in ("sections", "concepts", "cues")
    }
    pack = site_pack(name, edits)
    for kind, changes in edits.items():
        for key, change in changes.items():
            assert not set(getattr(pack, kind)[key].terms) & set(change["remove"])


def test_a_pack_that_names_retired_rules_runs_and_says_how_to_move_on(tmp_path, monkeypatch, caplog, cli):
    monkeypatch.chdir(tmp_path)
    Path("site.yaml").write_text(SITE)
    Path("ward.yaml").write_text("extends: [site.yaml]")
    pack = chartsift.load_pack("ward.yaml")
    assert "those of chartsift 0.1.0" in caplog.text and "site.yaml:6" in caplog.text
    notes = pd.DataFrame({"note_id": ["a"], "text": ["Gunk is draining from the incision."]})
    assert {"pus", "wound_seen"} <= set(chartsift.run(notes, pack).mentions["concept"])
    assert pack_from_yaml(pack.to_yaml()).digest == pack.digest  # as a run stores it
    checked = cli("rules", "check", "site.yaml").out
    assert all(f"site.yaml:{line}: warning: this keeps the pack on" in checked for line in (6, 7))


def test_a_pack_that_fits_gets_the_current_packs_and_no_warning(caplog):
    pack = site_pack("ssi", {"concepts": {"pus": {"add": ["gunk"]}}})
    assert pack.mentions == chartsift.load_pack("ssi").mentions
    assert not pack.misfits and not caplog.text


@pytest.mark.parametrize("kind", ["lists", "concepts"])
def test_a_name_that_the_shipped_packs_have_taken_keeps_its_meaning(kind, caplog):
    old = released("ssi")
    name = next(name for name in getattr(chartsift.load_pack("ssi"), kind) if name not in old[kind])
    own = {kind: {name: ["zzz"] if kind == "lists" else {"terms": ["zzz"]}}}
    pack = site_pack("ssi", own)
    assert pack.mentions.keys() == old["mentions"].keys()
    assert f'rules.yaml:1: the shipped packs now have their own "{name}" under {kind}' in caplog.text


def test_a_pack_may_still_replace_a_rule_whole(caplog):
    later = {"concepts": {"body_temperature": {"terms": ["zzz"], "value": "temperature", "internal": True}}}
    for own in ({"concepts": {"pus": {"terms": ["zzz"]}}}, later | {"note_types": {"ours": ["zzz"]}}):
        assert site_pack("ssi", own).mentions == chartsift.load_pack("ssi").mentions
    assert not caplog.text


def test_a_pack_that_fits_neither_is_told_of_the_current_packs():
    with pytest.raises(chartsift.ChartsiftError, match='no extended pack has "puss"'):
        site_pack("ssi", {"concepts": {"puss": {"add": ["gunk"]}}})


def test_the_frozen_packs_never_change():
    texts = sorted(path.read_text("utf-8") for path in FROZEN_PACKS.rglob("*.yaml"))
    assert hashlib.sha256("".join(texts).encode()).hexdigest()[:16] == "e2ed34169b344b31"
