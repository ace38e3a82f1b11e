"""Folds text for matching, so that case, accents and typography do not matter."""

import re
import unicodedata
from functools import cache

INVISIBLE, EMPTY_BOX, TICKED_BOX = "\x00", "\x01", "\x02"
# Whatever has no plain form, such as the letters of other scripts, is one of these in simplified text.
OTHER_SIGN, OTHER_LETTER = "\x03", "\xe0"

_LOOK_ALIKES = {
    character: plain
    for characters, plain in {
        "‘’‚‛′´ʼ": "'",
        "“”„″": '"',
        "‐‑‒–—―−": "-",
        "•◦▪●·‣⁃∙\uf0b7": "*",
        "☐□◻❑❏○◯": EMPTY_BOX,
        "☑☒✓✔✗✘⊠■◉✅": TICKED_BOX,
        "…": ".",
        "\x85\u2028\u2029\x0b\x0c": "\n",
        "\x00\x01\x02\x03": " ",
        "µ": "u",
    }.items()
    for character in characters
}
# MIMIC-III's masks, as in "[**Known lastname 12**]". Those without a letter are shifted dates, and stay.
_NAMED_MASK = re.compile(r"\[\*\* ?[A-Za-z][^\]\[*]{0,80}\*\*\]")
_LONE_RETURN = re.compile(r"\r(?!\r?\n)")  # the line end of HL7 messages and old Macs
_USUAL = bytes([9, 10, 13, *range(32, 127)])
_FEW_KINDS = 32  # of unusual characters in one note


@cache
def _plain_character(character: str) -> str:
    if character in _LOOK_ALIKES:
        return _LOOK_ALIKES[character]
    if unicodedata.category(character) in ("Cf", "Mn"):
        return INVISIBLE
    if character.isspace():
        return " "
    base = unicodedata.normalize("NFKD", character)[0]
    if base.isascii() and base.isprintable() and base.isalnum() == character.isalnum():
        return base
    return OTHER_LETTER if character.isalnum() else OTHER_SIGN


def simplify(text: str) -> str:
    """The text in plain characters, one for one, so that offsets carry over. Case and layout stay.

    A mask becomes one meaningless name, so that its words and brackets are not read as the note's own.
    A carriage return that ends a line by itself becomes a newline.
    """
    if "\r" in text:
        text = _LONE_RETURN.sub("\n", text)
    if "[**" in text:
        text = _NAMED_MASK.sub(lambda found: "X".ljust(len(found[0]), "x"), text)
    return in_plain_characters(text)


def in_plain_characters(text: str) -> str:
    """The text with a plain character in the place of each unusual one."""
    unusual = _unusual_characters(text)
    return _replaced(text, {own: _plain_character(own) for own in unusual}) if unusual else text


def for_regex(text: str) -> str:
    """The text as a regex sees it: with plain spaces, quotes and dashes, and all else as it is written."""
    unusual = _unusual_characters(text)
    return _replaced(text, {own: plain for own in unusual if (plain := _plain_character(own)) in " '\"-"})


def _unusual_characters(text: str) -> set[str]:
    return set(text.encode(errors="surrogatepass").translate(None, _USUAL).decode(errors="surrogatepass"))


def _replaced(text: str, table: dict[str, str]) -> str:
    # One `translate` takes as long as dozens of `replace`, but does not replace what it has put in.
    if len(table) > _FEW_KINDS or not table.keys().isdisjoint(table.values()):
        return text.translate(str.maketrans(table))
    for character, plain in table.items():
        text = text.replace(character, plain)
    return text


@cache
def _spelt(character: str) -> str:
    if unicodedata.category(character) == "Cs":  # what is left of a broken byte, which cannot be encoded
        return "\ufffd"
    plain = _plain_character(character)
    if plain not in (OTHER_SIGN, OTHER_LETTER):
        return plain.lower().strip(INVISIBLE)
    parts = unicodedata.normalize("NFKD", character.casefold())
    return "".join(part for part in parts if _plain_character(part) != INVISIBLE)


def spelling(word: str) -> str:
    """The form in which a word or a sign of a note must equal that of a term."""
    return "".join(map(_spelt, word))
