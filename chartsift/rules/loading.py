"""Loads a rule pack by name or path, with everything that it extends."""

import hashlib
import json
import logging
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from functools import cache, cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import PrivateAttr

from chartsift.config import MAX_PROBLEMS, Source, Text, parse_yaml, texts_in, yaml_bytes, yaml_text
from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.inputs import as_input
from chartsift.rules.condition_sets import tie_sets
from chartsift.rules.dictionaries import STORED_BELOW, Dictionary, DictionaryFinder, stored_text
from chartsift.rules.overlay import is_change
from chartsift.rules.pack_checks import find_problems
from chartsift.rules.parsed import entries
from chartsift.rules.procedure_entries import inline_code_maps
from chartsift.rules.schema import FORMAT, PackFile
from chartsift.rules.terms import Expander, Expansions
from chartsift.rules.values import overlay_with_values, value_problems

PACKS = Path(__file__).resolve().parent / "packs"  # a large pack has its parts in a folder of its name
# The packs as release 0.1.0 shipped them. They never change: sites' packs of that time name their rules.
FROZEN_PACKS = PACKS / "0.1.0"
# A file with any other key was written for a later release.
_FROZEN_KINDS = ("lists", "layout", "sections", "concepts", "cues", "mentions", "documents", "episodes")
_FROZEN_KEYS = {"format", "name", "description", "extends", "examples", *_FROZEN_KINDS}
MAX_EXTENDS = 20  # not counting shipped files
_DICT_NAME = "rules"  # what messages call a pack that is given as a dict
_KEPT_PACKS = 8

Built = TypeVar("Built")


class Pack(PackFile):
    """A checked pack, merged with those that it extends."""

    _source: Source = PrivateAttr()
    _files: list[Path] = PrivateAttr()
    _dictionaries: dict[str, Dictionary] = PrivateAttr()
    _misfits: list[str] = PrivateAttr(default=[])

    @property
    def misfits(self) -> list[str]:
        """If the pack was laid over the frozen packs, the problems that it has with the current ones."""
        return self._misfits

    @property
    def source(self) -> Source:
        """The merged YAML, in which each key and scalar knows its file and line."""
        return self._source

    @property
    def files(self) -> list[Path]:
        """The files that the pack was read from, its own last."""
        return self._files

    @property
    def dictionaries(self) -> dict[str, Dictionary]:
        """The tables of coded terms, by the labels that the concepts have under `dictionary`."""
        return self._dictionaries

    def where(self, *keys: str | int) -> str:
        """`file:line` of a rule or a part of one, as in `where("documents", "ssi", "cases", 0)`."""
        return self._source.where(*keys)

    def expander(self) -> Expander:
        """Writes out terms that may use this pack's lists."""
        return Expander(self.lists, self._expansions)

    @cached_property
    def _expansions(self) -> Expansions:
        return {}

    @cached_property
    def digest(self) -> str:
        """Changes whenever a rule or the content of a dictionary does."""
        return hashlib.sha256(json.dumps(self._rules()).encode()).hexdigest()[:16]

    def to_yaml(self) -> str:
        """One self-contained file, which `pack_from_yaml` and `load_pack` read back."""
        return self._yaml + stored_text(self._dictionaries)

    @cached_property
    def _yaml(self) -> str:  # a spaCy pipeline saves it with each component
        return yaml_text(self._rules(), default_flow_style=None)

    def _rules(self) -> dict[str, Any]:
        data = self._source.data
        return {"format": FORMAT, "name": self.name} | {
            key: data[key] for key in sorted(data.keys() - {"format"})
        }


PackSource = str | Path | Mapping[str, Any] | Pack  # what the `rules` of any call may be


class PerPack(Generic[Built]):
    """Wraps a function of a pack, so that it runs once for packs with the same rules.

    Only the results for the last few packs are kept.
    """

    def __init__(self, build: Callable[[Pack], Built]) -> None:
        self._build, self.kept = build, dict[str, Built]()

    def __call__(self, rules: PackSource) -> Built:
        pack = load_pack(rules)
        if (built := self.kept.get(pack.digest)) is None:
            built = self.kept[pack.digest] = self._build(pack)
            for digest in list(self.kept)[:-_KEPT_PACKS]:
                self.kept.pop(digest, None)  # another thread may have been first
        return built


@cache
def shipped_packs() -> list[str]:
    return sorted(path.stem for path in PACKS.glob("*.yaml"))


@lru_cache(maxsize=1_000)
def shipped_name(path: Path) -> str | None:
    """What messages call a shipped file, such as core/negation.yaml."""
    return path.relative_to(PACKS).as_posix() if path.is_relative_to(PACKS) else None


def load_pack(rules: PackSource = "ssi") -> Pack:
    """Read and check a rule pack, with every pack that it extends.

    Args:
        rules: A shipped pack's name, the path of a YAML file, or a dict with the keys of such a file. Paths
            in a dict start from the current folder. A `Pack` is returned as it is.

    Returns:
        The `Pack`, which every call that takes `rules` accepts.

    Raises:
        ChartsiftError: The pack has problems. All are listed at once, each with its file and line, or with
            its keys in the dict.

    Example:
        >>> import chartsift
        >>> pack = chartsift.load_pack({"extends": ["core"], "concepts": {"rash": {"terms": ["rash"]}}})
        >>> chartsift.run(["No rash."], pack).mentions[["concept", "negated"]]
          concept  negated
        0    rash     True
    """
    if isinstance(rules, Pack):
        return rules
    if isinstance(rules, Mapping):
        return _from_mapping(rules)
    if rules in shipped_packs():
        return _shipped(rules)
    return _current(locate_pack(str(rules), Path()))


def _current(path: Path, text: str | None = None) -> Pack:
    """The pack at this path, or with this text, read again only if one of its files has changed."""
    pack, contents = _remembered(path, path.resolve(), text)
    # By content, as an edit may leave a file's size and time as they were.
    if all(_holds(file, content) for file, content in contents.items()):
        return pack
    _remembered.cache_clear()
    return _remembered(path, path.resolve(), text)[0]


def _from_mapping(rules: Mapping[str, Any]) -> Pack:
    """A dict is read as the YAML that it stands for, so that it means just what a file would."""
    text = yaml_text(_as_yaml_values(rules))
    try:
        return _current(Path(_DICT_NAME), text)
    except ChartsiftError as error:
        places = dict(_key_paths(parse_yaml(text, _DICT_NAME).data, _DICT_NAME))
        line = re.compile(rf"(?<![\w/]){_DICT_NAME}:\d+")
        raise ChartsiftError(
            *(line.sub(lambda found: places.get(found[0], _DICT_NAME), own) for own in error.problems)
        ) from None


def _as_yaml_values(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {str(_as_yaml_values(key)): _as_yaml_values(item) for key, item in value.items()}
    if isinstance(value, re.Pattern | bytes) or callable(value):
        raise ChartsiftError(
            f"{_DICT_NAME}: a pack holds text, numbers, lists and dicts, not a {type(value).__name__}"
        )
    if isinstance(value, Iterable) and not isinstance(value, str):
        items = sorted(value, key=str) if isinstance(value, Set) else value
        return [_as_yaml_values(item) for item in items]
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _key_paths(value: Any, path: str) -> Iterator[tuple[str, str]]:
    """The place of each key and scalar of parsed YAML, with the subscripts that lead to it."""
    if isinstance(value, Text):
        yield value.where, path
    elif isinstance(value, dict):
        for key, item in value.items():
            yield key.where, f'{path}["{key}"]'
            yield from _key_paths(item, f'{path}["{key}"]')
    elif isinstance(value, list):
        for place, item in enumerate(value):
            yield from _key_paths(item, f"{path}[{place}]")


def _holds(file: Path, content: bytes) -> bool:
    try:
        same_size = file.is_file() and file.stat().st_size == len(content)
        return same_size and as_input(file).read_bytes() == content
    except OSError:
        return False


def pack_from_yaml(text: str, name: str = "rules.yaml") -> Pack:
    content = text.encode(errors="surrogatepass")
    return _assembled(lambda own: parse_yaml(own.dictionaries.without_stored(content), name), Path(name))[0]


def locate_pack(name: str, folder: Path, where: str = "") -> Path:
    """The file of a shipped pack, or one in `folder`. `where` starts the message if there is none."""
    if name in shipped_packs():
        return PACKS / f"{name}.yaml"
    if os.path.isfile(folder / name):  # unlike pathlib, never raises for a name that no file can have
        return folder / name
    near = [*shipped_packs(), *(path.name for path in folder.glob("*.yaml"))]
    raise ChartsiftError(f'{where}no shipped pack or file "{name}"{did_you_mean(name, near)}')


@cache
def _shipped(name: str) -> Pack:
    return load_pack(PACKS / f"{name}.yaml")


@lru_cache(maxsize=8)
def _remembered(path: Path, _resolved: Path, text: str | None) -> tuple[Pack, dict[Path, bytes]]:
    """A pack, and what each of its files held."""
    return _assembled(lambda own: own.read(path) if text is None else parse_yaml(text, str(path)), path)


def _assembled(read: Callable[["_Assembly"], Source], path: Path) -> tuple[Pack, dict[Path, bytes]]:
    """Lay a pack over the current shipped packs or, if it only fits those, over the frozen ones.

    A site's pack names rules and terms of the packs that it extends, and these change between releases.
    To skip the edits that do not fit would lose the site's work, so it gets the packs it was written for.
    So does a pack with a rule of its own whose name the shipped packs have taken since.
    """
    current, frozen, pack = _Assembly(PACKS), _Assembly(FROZEN_PACKS), None
    try:
        pack, misfits = current.pack(read(current), path), []
    except ChartsiftError as error:
        if shipped_name(path) or not any(map(shipped_name, current.contents)):
            raise
        misfits = error.problems
    if pack and (current.is_recent or not current.twice_defined):
        return pack, current.contents
    try:
        earlier = frozen.pack(read(frozen), path)
    except ChartsiftError:
        if pack:
            return pack, current.contents
        raise ChartsiftError(*misfits) from None
    earlier._misfits = [
        f'{name.where}: the shipped packs now have their own "{name}" under {kind}; rename yours, or '
        "change theirs with add, remove or replace"
        for (kind, _), name in current.twice_defined.items()
        if (kind, name) not in frozen.twice_defined
    ] + list(misfits)
    if pack and not earlier.misfits:
        return pack, current.contents
    logging.getLogger("chartsift").warning(
        f"{path}: warning: this pack does not fit the current shipped packs, so it extends those of "
        f"chartsift {FROZEN_PACKS.name} and misses every later improvement to them. To move on, change the "
        f"lines that `chartsift rules check` lists. The first is:\n  {earlier.misfits[0]}"
    )
    return earlier, frozen.contents


class _Assembly:
    """Merges one pack with all that it extends. `shipped` is the folder in which it finds shipped packs."""

    def __init__(self, shipped: Path) -> None:
        self._shipped = shipped
        self.contents: dict[Path, bytes] = {}
        self.dictionaries = DictionaryFinder()
        self._laid: list[Path] = []
        self._defined: dict[bool, dict[tuple[str, str], Text]] = {True: {}, False: {}}  # by whether shipped
        self.is_recent = False  # a site's file has a key that the frozen packs' release lacked

    @property
    def twice_defined(self) -> dict[tuple[str, str], Text]:
        """The site's entries, by kind and name, that a shipped pack defines too."""
        return {key: name for key, name in self._defined[False].items() if key in self._defined[True]}

    def read(self, path: Path) -> Source:
        self.contents[path] = yaml_bytes(path)
        if STORED_BELOW in self.contents[path]:  # stored dictionaries do not count towards a file's limit
            self.contents[path] = path.read_bytes()
        return parse_yaml(
            self.dictionaries.without_stored(self.contents[path]), shipped_name(path) or str(path)
        )

    def pack(self, top: Source, path: Path) -> Pack:
        merged = Source(top.name, {})
        self._lay(merged, top, path, [path.resolve()])
        if "name" not in top.data:
            merged.data[Text.at("name", top.name)] = Text.at(path.stem, top.name)
        dictionaries = self.dictionaries.resolve(merged)
        self.contents |= self.dictionaries.contents
        expansions: Expansions = {}
        merged.problems += islice(find_problems(merged.data, expansions), MAX_PROBLEMS + 1)
        merged.problems += islice(value_problems(merged.data), MAX_PROBLEMS + 1)
        pack = merged.validate(Pack)
        tie_sets(pack)
        pack._source, pack._files = merged, [*self.dictionaries.contents, *self._laid]
        pack._dictionaries = dictionaries
        pack._expansions.update(expansions)
        return pack

    def _lay(self, merged: Source, source: Source, path: Path, chain: list[Path]) -> None:
        """Lay down what a file extends, each file once, and then the file itself."""
        if not source.data or not isinstance(source.data, dict):
            raise ChartsiftError(f"{source.name}:1: a pack should hold keys such as extends and concepts")
        merged.problems += source.problems
        self.dictionaries.folders[source.name] = path.parent
        for name in texts_in(source.data.get("extends")):
            parent = locate_pack(name, path.parent, f"{name.where}: ")
            if name in shipped_packs():
                parent = (FROZEN_PACKS if chain[-1].parent == FROZEN_PACKS else self._shipped) / parent.name
            if (resolved := parent.resolve()) in chain:
                raise ChartsiftError(f'{name.where}: packs extend each other in a circle, through "{name}"')
            if resolved in self._laid:
                continue
            if sum(not shipped_name(file) for file in [*self._laid, *chain, resolved]) > MAX_EXTENDS:
                raise ChartsiftError(f"{name.where}: more than the limit of {MAX_EXTENDS} extended packs")
            self._lay(merged, self.read(parent), parent, [*chain, resolved])
        is_shipped = bool(shipped_name(path))
        self.is_recent |= not (is_shipped or source.data.keys() <= _FROZEN_KEYS)
        for kind in _FROZEN_KINDS:
            whole = (name for name, entry in entries(source.data, kind).items() if not is_change(entry))
            self._defined[is_shipped] |= {(kind, name): name for name in whole}
        self.contents |= inline_code_maps(source.data, path.parent)
        overlay_with_values(merged, {key: value for key, value in source.data.items() if key != "extends"})
        self._laid.append(chain[-1])
