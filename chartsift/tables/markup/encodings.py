"""Recovers notes whose bytes were packed or wrongly decoded, and refuses those that are not text."""

import base64
import re
from contextlib import suppress

from chartsift.errors import ChartsiftError
from chartsift.tables.decoding import decode, windows_1252

# The first two bytes of a UTF-8 character, as Windows-1252 or Latin-1, Mac Roman and DOS show them.
MOJIBAKE = "[Â-ô][\xa0-¿€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]|[\x80-\x9f]|Â |‚[Äâòñú]|[¬√][^\\x00-\\x7f]|Γ[Çëÿû]|┬"
_LOST_APOSTROPHE = "n(?:\ufffd+|\\?|\\?\\?\\?|â€\\??|â\\?\\?)t\\b"
# Word and some interfaces use the control characters that are left out here as punctuation.
_CONTROL = r"[\x01-\x06\x08\x0e-\x17\x1a]"
_PACKED = r"^\s*(?:data:[\w/+;=.-]+,|\\x)?[A-Za-z0-9+/_-]{12}"
_SPACED = r"^(?:[^ ] ){12}"
_ONLY_PACKED = _PACKED + r"(?:[A-Za-z0-9+/_-]{28}|[A-Za-z0-9+/_=-]*\s*$)"
SIGNS = (
    r"[\x00-\x06\x08\x0e-\x17\x1a\x80-\x9f" + "\ufffd]",  # binary data, or characters that were lost
    "[Â-ô‚¬√Γ┬](?:[^\\x00-\\x7f]|\\?)",  # what may be mojibake
    *("Â ", r"\?t\b", r"^\s*%PDF-", _SPACED, _ONLY_PACKED),
)
_NOT_TEXT = "the note is not text but {}; export its text instead"
_LONGER_THAN_WORDS = 40  # characters


class NotTextError(ChartsiftError):
    """The note holds something from which no text can be had."""


def from_packed(text: str) -> str:
    """The text of a note that is wholly base64 or hexadecimal, as binary columns are exported."""
    if not re.match(_PACKED, text):
        return text
    *lines, last = re.sub(r"^\s*(?:data:[\w/+;=.-]+,|\\x|0x)", "", text).replace("\\n", "\n").split()
    packed = "".join([*lines, last]).replace("\\r", "").rstrip("=")
    if any(len(line) < _LONGER_THAN_WORDS for line in lines) or not re.fullmatch(r"[\w+/-]+", packed, re.A):
        return text
    is_hex = bool(re.fullmatch("[0-9A-Fa-f]+", packed))
    with suppress(ValueError):
        unpacked = decode(bytes.fromhex(packed) if is_hex else base64.b64decode(packed + "==", "-_"))
        letters = unpacked.replace("\0", "")
        # One long word is valid base64 too, but what it decodes to has no words.
        if len(re.findall(r"[ -~\s]", letters)) > 0.9 * len(letters) and re.search(r"[\s<]|\.$", letters):
            return unpacked
    kinds = ("[0-9]", "[A-Fa-f]") if is_hex else ("[a-z][A-Z]", "[A-Z]{2}", "[0-9+/]")
    if len(packed) >= _LONGER_THAN_WORDS and all(re.search(kind, packed) for kind in kinds):
        raise NotTextError(_NOT_TEXT.format("encoded binary data, such as a PDF or an image"))
    return text


def from_wide(text: str) -> str:
    """The text of UTF-16 that was read a byte at a time, which leaves a NUL or a space after each letter."""
    if re.match(_SPACED, text) and not text[1::2].strip() and re.search("[a-z]{3} ", text[::2], re.I):
        return text[::2]
    if 4 * text.count("\0") < len(text) or not re.search(r"(?:[ -~]\x00{1,3}){3}", text):
        return text
    letters = text.lstrip("ÿþ\ufffd\ufeff")
    with suppress(UnicodeError):
        data = letters.encode("latin-1" if max(letters) <= "\xff" else windows_1252())
        wide = (data + b"\0" * (len(data) % 2)).decode("utf-16-be" if data[0] == 0 else "utf-16-le")
        if len(wide.encode("ascii", "ignore")) > 0.9 * len(wide):
            return wide.replace("\0", "")
    return letters.replace("\0", "")


def refuse_binary(text: str) -> str:
    """The same text, unless it is a PDF or is riddled with characters that no one types."""
    if re.match(r"\s*%PDF-", text):
        raise NotTextError(_NOT_TEXT.format("a PDF"))
    if text.lstrip().startswith("{\\rtf"):  # its pictures may be binary
        return text
    controls = len(re.findall(_CONTROL, text))
    if (
        re.match("PK\x03\x04|ÐÏ\x11|\x1f[\x8b‹]\x08|.PNG\\s+\x1a|ÿØÿ", text)
        or controls > max(2, 0.03 * len(text))
        or text.count("\ufffd") > max(3, 0.3 * len(text))
        or ("\0" in text and not text.strip("\0 \r\n"))
    ):
        raise NotTextError(_NOT_TEXT.format("binary data"))
    return text


def from_mojibake(text: str) -> str:
    """The text with the characters that a wrong encoding garbled, such as â€™ for an apostrophe, restored."""
    if text.isascii() and "?t" not in text.lower():
        return text
    if re.search(MOJIBAKE, text):
        from ftfy import fix_encoding

        # The library takes a few signs, such as a garbled ™, to be meant where they stand alone.
        text = fix_encoding(text).replace("â„¢", "™").replace("Ã…", "Å")
    # Where the apostrophe is beyond repair, "doesn?t" must still negate.
    return re.sub(f"(?i)(?<=[a-z]){_LOST_APOSTROPHE}", "n't", text)
