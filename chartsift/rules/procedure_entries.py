"""Checks the entries under a pack's `procedures`, and reads the code maps that they name into the pack."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unicodedata import normalize

from chartsift.config import Text, texts_in, yaml_bytes
from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.rules.parsed import rules_under
from chartsift.rules.terms import Expander, TermError, loose_words

WORD_KEYS = ("terms", "hints", "starts", "unless")
_CODE_FORMS = {
    "icd10pcs": (r"([0-9A-Z?]|\[[0-9A-Z-]+\]){1,7}", 'the start of a code in capitals, such as "0SR[CD]"'),
    "icd9": (r"([\d?.]|\[[\d-]+\]){1,5}", 'the start of a code, such as "81.5[45]"'),
    "cpt": (r"\d{5}(-\d{5})?", "five digits, or a range such as 44140-44160"),
}


def code_key(code: str) -> str:
    """A site's code or name, without what spreadsheets change: case, spaces, leading zeros and ".0"."""
    return " ".join(normalize("NFKC", code).upper().split()).removesuffix(".0").lstrip("0") or code.strip()


def inline_code_maps(layer: dict[str, Any], folder: Path) -> dict[Path, bytes]:
    """Put the rows of each code map in place of its file's name, so that a stored pack stands alone.

    Returns what each of those files held, by which a later change to one is noticed.
    """
    contents = {}
    for entry in rules_under(layer, "procedures").values():
        for holder in (entry, entry.get("replace")):
            if isinstance(holder, dict) and isinstance(name := holder.get("codes"), Text):
                if not (path := folder / name).is_file():
                    raise ChartsiftError(f'{name.where}: no file "{name}" beside the pack')
                contents[path] = yaml_bytes(path)
                holder["codes"] = _read_code_map(path)
    return contents


def _read_code_map(path: Path) -> dict[Text, Text]:
    # Imported here, as packs without a code map should not wait for Arrow.
    from chartsift.tables import Column, Layout, stream_table

    columns = (
        Column("code", "id", aliases=("procedure_code", "procedure", "name")),
        Column("category", aliases=("nhsn_category", "nhsn_code")),
    )
    layout = Layout("codes", columns, takes_options=False).requiring("code", "category")
    mapped: dict[Text, Text] = {}
    for row in (row for batch in stream_table(path, layout) for row in batch.to_pylist()):
        code, category = (Text.at(row[name].strip(), str(path)) for name in ("code", "category"))
        if mapped.setdefault(code, category).upper() != category.upper():
            raise ChartsiftError(f'{path}: the code "{code}" is both {mapped[code]} and {category}; keep one')
    return mapped


def procedure_problems(pack: dict[str, Any]) -> Iterator[str]:
    """Bad terms, bad patterns of codes, and mapped codes whose category or entry does not exist."""
    entries, lists = rules_under(pack, "procedures"), pack.get("lists")
    named = lists.items() if isinstance(lists, dict) else ()
    expander = Expander({str(name): list(texts_in(terms)) for name, terms in named})
    targets = {*entries, *(name for entry in entries.values() for name in texts_in(entry.get("category")))}
    known, checked = {name.upper() for name in targets}, set[str]()
    for entry in entries.values():
        for term in texts_in([entry.get(key) for key in WORD_KEYS]):
            try:
                for word in set(loose_words(term) or [term]) - checked:
                    expander.expand(word)
                    checked.add(word)
            except TermError as error:
                yield f"{term.where}: {error}"
        for system, (form, wanted) in _CODE_FORMS.items():
            for code in texts_in(entry.get(system)):
                if not re.fullmatch(form, code):
                    yield f'{code.where}: "{code}" under {system} should be {wanted}'
        codes = entry.get("codes")
        for target in dict.fromkeys(texts_in(list(codes.values())) if isinstance(codes, dict) else ()):
            if target.upper() not in known:
                yield f'{target.where}: unknown category "{target}"{did_you_mean(target, targets)}'
