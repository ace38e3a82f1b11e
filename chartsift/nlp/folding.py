"""Folds text for matching, so that case, accents, spacing and typography do not matter.

The folded stream has one byte for each visible character and none for white space. A letter's byte also
says whether it starts or ends its word. Phrases are folded in the same way, so a plain byte search finds
whole words only, across any run of spaces or line wraps.
"""

import re
import string
import unicodedata
from functools import cache

import numpy as np

from chartsift.rules.terms import REST_OF_WORD

EMPTY_BOX, TICKED_BOX = "\x01", "\x02"
_INVISIBLE, _OTHER_SIGN, _WILDCARD = "\x00", "\x03", "\xff"
# Letters of other scripts share these few codes, so a match on them has to be confirmed.
_SHARED = "".join(map(chr, range(0xE0, 0xF0)))

_WORD_CHARACTERS = string.ascii_lowercase + string.digits + _SHARED + _WILDCARD
_STARTS, _ENDS = 64, 128
_LAST = len(_WORD_CHARACTERS)
_SIGNS = string.punctuation + EMPTY_BOX + TICKED_BOX + _OTHER_SIGN
_SIGN_CODES = dict(zip(_SIGNS, (code for code in range(256) if code % 64 > _LAST), strict=False))
_WORD_CODES = {letter: code for code, letter in enumerate(_WORD_CHARACTERS, start=1)}
_WORD_CODES |= {letter.upper(): _WORD_CODES[letter] for letter in string.ascii_lowercase}
_CODES = bytes((_WORD_CODES | _SIGN_CODES).get(chr(byte), 0) for byte in range(256))
_IS_WORD = bytes(chr(byte) in _WORD_CODES for byte in range(256))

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
_UNUSUAL = re.compile(r"[^\t\n\r -~]")
_USUAL = bytes([9, 10, 13, *range(32, 127)])


def _letters(marks: int) -> bytes:
    return b"[\\x%02x-\\x%02x]" % (marks + 1, marks + _LAST)


# Pieces for regular expressions over the stream.
WILDCARD, LEADING_WILDCARD = bytes([_LAST + _ENDS]), bytes([_LAST + _STARTS])
WORD_END = _letters(0) + b"*+" + _letters(_ENDS)
WORD = b"(?:%b%b|%b)" % (_letters(_STARTS), WORD_END, _letters(_STARTS + _ENDS))
SIGN_IN_GAP = b"[%b]" % re.escape(bytes(code for sign, code in _SIGN_CODES.items() if sign not in ";:!?"))


@cache
def _plain_character(character: str) -> str:
    if character in _LOOK_ALIKES:
        return _LOOK_ALIKES[character]
    if unicodedata.category(character) in ("Cf", "Mn"):
        return _INVISIBLE
    if character.isspace():
        return " "
    base = unicodedata.normalize("NFKD", character)[0]
    if base.isascii() and base.isprintable() and base.isalnum() == character.isalnum():
        return base
    return _SHARED[ord(base.casefold()[0]) % len(_SHARED)] if character.isalnum() else _OTHER_SIGN


def simplify(text: str) -> str:
    """The text in plain characters, one for one, so that offsets carry over. Case and layout stay."""
    if text.isascii() and not text.encode().translate(None, _USUAL):
        return text
    return _UNUSUAL.sub(lambda found: _plain_character(found[0]), text)


def for_regex(text: str) -> str:
    """Like `simplify`, but only spaces, quotes and dashes change."""
    if text.isascii():
        return text
    return _UNUSUAL.sub(
        lambda found: plain if (plain := _plain_character(found[0])) in " '\"-" else found[0], text
    )


def needs_confirming(phrase: str) -> bool:
    return not phrase.isascii() and bool(re.search(f"[{_SHARED}{_OTHER_SIGN}]", simplify(phrase)))


def exact_form(text: str) -> str:
    """What must agree when a match on shared codes is confirmed."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if _plain_character(letter) in _SHARED + _OTHER_SIGN)


def _mark(raw: bytes) -> np.ndarray:
    """A code for each byte: zero for white space, and for a hyphen that follows a word."""
    word = np.frombuffer(b"\0" + raw.translate(_IS_WORD) + b"\0", np.uint8)
    before, own, after = word[:-2], word[1:-1], word[2:]
    codes = np.frombuffer(raw.translate(_CODES), np.uint8) + (own > before).view(np.uint8) * _STARTS
    codes += (own > after).view(np.uint8) * _ENDS
    if b"-" in raw:
        codes[(codes == _SIGN_CODES["-"]) & before.view(bool)] = 0
    return codes


def fold(plain: str) -> tuple[bytes, memoryview]:
    """The stream for simplified text, and the offset in the text of each of its bytes."""
    raw = plain.encode("latin-1")
    codes = _mark(raw.replace(b"\0", b""))
    offsets = codes.astype(bool).nonzero()[0]
    stream = codes.take(offsets).tobytes()
    if len(codes) < len(raw):
        offsets = np.frombuffer(raw, np.uint8).nonzero()[0].take(offsets)
    return stream, offsets.astype(np.int32).data


def starts_mid_word(stream: bytes) -> bool:
    return not stream[0] & _STARTS and stream[0] % 64 <= _LAST


def word_start(stream: bytes, position: int) -> int:
    """For a position inside a word."""
    while position and not stream[position] & _STARTS:
        position -= 1
    return position


def fold_phrases(phrases: list[str]) -> list[bytes]:
    """The stream of each phrase, made in one go."""
    plain = [
        phrase
        if phrase.isascii()
        else _WILDCARD.join(map(simplify, phrase.split(REST_OF_WORD))).replace("\0", "")
        for phrase in phrases
    ]
    codes = _mark(" ".join(plain).encode("latin-1")).tobytes()
    streams, start = [], 0
    for phrase in plain:
        streams.append(codes[start : start + len(phrase)].replace(b"\0", b""))
        start += len(phrase) + 1
    return streams
