"""Loads a rule pack by name or path, with everything that it extends."""

import hashlib
import json
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from typing import Any

import yaml
from pydantic import PrivateAttr

from chartsift.config import MAX_PROBLEMS, Source, Text, parse_yaml, read_yaml, texts_in
from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.rules.checking import find_problems
from chartsift.rules.extending import overlay
from chartsift.rules.schema import FORMAT, PackFile

PACKS = Path(__file__).resolve().parent / "packs"  # a large pack has its parts in a folder of its name
MAX_EXTENDS = 20  # not counting shipped files


class Pack(PackFile):
    """A checked pack, merged with those that it extends."""

    _source: Source = PrivateAttr()
    _files: list[Path] = PrivateAttr()

    @property
    def source(self) -> Source:
        """The merged YAML, in which each key and scalar knows its file and line."""
        return self._source

    @property
    def files(self) -> list[Path]:
        """The files that the pack was read from, its own last."""
        return self._files

    def where(self, *keys: str | int) -> str:
        """`file:line` of a rule or a part of one, as in `where("documents", "ssi", "cases", 0)`."""
        return self._source.where(*keys)

    @cached_property
    def digest(self) -> str:
        """Changes whenever a rule does."""
        return hashlib.sha256(json.dumps(self._plain()).encode()).hexdigest()[:16]

    def to_yaml(self) -> str:
        """One self-contained file, which `pack_from_yaml` and `load_pack` read back."""
        dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
        return yaml.dump(
            self._plain(), Dumper=dumper, sort_keys=False, allow_unicode=True, default_flow_style=None
        )

    def _plain(self) -> dict[str, Any]:
        data = json.loads(json.dumps(self._source.data))
        return {"format": FORMAT, "name": self.name} | {
            key: data[key] for key in sorted(data.keys() - {"format"})
        }


def shipped_packs() -> list[str]:
    return sorted(path.stem for path in PACKS.glob("*.yaml"))


def load_pack(rules: str | Path | Pack = "ssi") -> Pack:
    """A shipped pack by name, or a YAML file. Raises every problem at once, each with file and line."""
    if isinstance(rules, Pack):
        return rules
    if rules in shipped_packs():
        return _shipped(rules)
    path = _locate(str(rules), Path())
    return _assemble(_read(path), path)


def pack_from_yaml(text: str, name: str = "rules.yaml") -> Pack:
    return _assemble(parse_yaml(text, name), Path(name))


@cache
def _shipped(name: str) -> Pack:
    path = PACKS / f"{name}.yaml"
    return _assemble(_read(path), path)


def _locate(name: str, folder: Path, where: str = "") -> Path:
    if name in shipped_packs():
        return PACKS / f"{name}.yaml"
    try:
        if (folder / name).is_file():
            return folder / name
    except (OSError, ValueError):  # not a name that a file can have
        pass
    near = [*shipped_packs(), *(path.name for path in folder.glob("*.yaml"))]
    raise ChartsiftError(f'{where}no shipped pack or file "{name}"{did_you_mean(name, near)}')


def shipped_name(path: Path) -> str | None:
    """What messages call a shipped file, such as core/negation.yaml."""
    return path.relative_to(PACKS).as_posix() if path.is_relative_to(PACKS) else None


def _read(path: Path) -> Source:
    return read_yaml(path, shipped_name(path))


def _assemble(top: Source, path: Path) -> Pack:
    merged = Source(top.name, {})
    files: list[Path] = []
    _add(merged, top, [path.resolve()], path, files)
    if "name" not in top.data:
        merged.data[Text.at("name", top.name)] = Text.at(path.stem, top.name)
    merged.problems += islice(find_problems(merged.data), MAX_PROBLEMS + 1)
    pack = merged.validate(Pack)
    pack._source, pack._files = merged, files
    return pack


def _add(merged: Source, source: Source, chain: list[Path], path: Path, files: list[Path]) -> None:
    """Lay down what a file extends, each file once, and then the file itself."""
    if not source.data or not isinstance(source.data, dict):
        raise ChartsiftError(f"{source.name}:1: a pack should hold keys such as extends and concepts")
    merged.problems += source.problems
    for name in texts_in(source.data.get("extends")):
        parent = _locate(name, path.parent, f"{name.where}: ")
        if parent.resolve() in chain:
            raise ChartsiftError(f'{name.where}: packs extend each other in a circle, through "{name}"')
        if not shipped_name(parent) and sum(not shipped_name(file) for file in chain + files) >= MAX_EXTENDS:
            raise ChartsiftError(f"{name.where}: more than the limit of {MAX_EXTENDS} extended packs")
        if parent.resolve() not in files:
            _add(merged, _read(parent), [*chain, parent.resolve()], parent, files)
    overlay(merged, {key: value for key, value in source.data.items() if key != "extends"})
    files.append(path.resolve())
