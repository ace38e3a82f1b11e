"""Undoes the escapes of HL7 version 2, of programming languages and of HTML."""

import html
import re
from html.entities import name2codepoint

from chartsift.tables.decoding import decode

_ENTITY = r"&(?:(?:#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6}|[A-Za-z][A-Za-z0-9]{1,7});|nbsp)"
_REPEAT = r"[A-Za-z0-9.:]~+[A-Z][a-z]"
SIGNS = (r"\\", "_x000[9AD]_", _ENTITY, "~[A-Z][a-z]")

# A Windows path keeps its backslashes. S:, O:, A: and P: are more often the headings of a SOAP note.
_WORD_WITH_N = r"n(?:o|ot|otes?|one|on-?[a-z]{4,}|ormal|eg|egative|ausea|ew|urs[a-z]+|umb[a-z]*|ight)\b"
_FOLDER = r"\\(?!r\\n|n(?![a-z])|\.[a-z]{2}\\|X0[AD])[\w$.-]+"
_PATH = (
    rf"(?:(?<!\w)(?![SOAP]:\\(?!{_WORD_WITH_N})[nt])[A-Za-z]:|(?<!\S)\\{_FOLDER})"
    rf"{_FOLDER}(?:{_FOLDER}|(?: [A-Z(][\w)]*){{1,3}}{_FOLDER})*"
)

_HL7_LAYOUT = r"\.(?:br|sp|ce|fi|nf|in|ti|sk) ?[+-]?\d*|X(?:[0-9A-Fa-f]{2})+"
_HL7 = rf"{_PATH}|\\({_HL7_LAYOUT}|[FSTREHN])\\"
_HL7_SIGNS = {"F": "|", "S": "^", "T": "&", "R": "~", "E": "\\", "H": "", "N": ""}
_HL7_COMMANDS = {".br": "\n", ".sp": "\n", ".ce": "\n", ".sk": " "}

_BACKSLASHED = rf"""{_PATH}|\\{{1,8}}(r\\{{1,8}}n|[nrt"'/]|u[0-9A-Fa-f]{{4}})"""
_CHARACTERS = {"n": "\n", "r": "\n", "t": "\t"}


def from_hl7(text: str) -> str:
    r"""The text with HL7's escapes, such as \.br\ for a line break, replaced by what they stand for."""
    if "~" in text and "\n" not in text and re.search(_REPEAT, text):  # it parts a repeated field's lines
        text = re.sub(r"(?<=[^\s~])~+(?=[A-Za-z])", lambda found: "\n" * len(found[0]), text)
    if "\\" not in text:
        return text
    # People type M\R\G and F\C\N\V with the wrong slash.
    codes = {
        found[1]
        for found in re.finditer(_HL7, text)
        if found[1] not in ("F", "S")
        or not re.search(r"\b[A-Z]$", text[max(found.start() - 2, 0) : found.start()])
    }
    if not codes - {None, "R", "H", "N"} and not codes >= {"H", "N"}:
        return text
    return _whole_lines(re.sub(_HL7, _hl7_meaning, text))


def _hl7_meaning(found: re.Match[str]) -> str:
    if not (code := found[1]):
        return found[0]
    if code.startswith("X"):
        # A character may be spelled a byte at a time, which the repair of mojibake then puts together.
        return decode(bytes.fromhex(code[1:]), "latin-1")
    return _HL7_SIGNS.get(code, _HL7_COMMANDS.get(code[:3], ""))


def _whole_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def from_backslashes(text: str) -> str:
    r"""The text with a literal \n and its like, or Excel's _x000D_, replaced by the character itself."""
    if "_x000" in text:
        text = re.sub(r"_x000D_(?:_x000A_|\r?\n)?|_x000A_", "\n", text).replace("_x0009_", "\t")
    if "\\" not in text:
        return text
    if "{\\\\rtf" in text:  # RTF as JSON holds it, with each of its own backslashes doubled
        return re.sub(r'\\([\\"nrt])', lambda found: _CHARACTERS.get(found[1], found[1]), text)
    has_lines = "\n" in text.strip()
    if not any(_is_escape(found, has_lines) for found in re.finditer(_BACKSLASHED, text)):
        return text
    return with_whole_characters(re.sub(_BACKSLASHED, _backslash_meaning, text))


def _is_escape(found: re.Match[str], has_lines: bool) -> bool:
    r"""Whether this is surely an escape, and not a slash typed the wrong way, as in soft\nontender."""
    if not (code := found[1]) or code in '"/':
        return False
    before, after = (
        found.string[found.start() - 1 : found.start()],
        found.string[found.end() : found.end() + 20],
    )
    if len(code) > 1 or code == "'":
        return code != "'" or (before.isalpha() and after[:1].isalpha())
    if not after[:1].islower():
        # In d\t and c\r the letter is a word of its own.
        return code == "n" or after[:1].isupper()
    if code != "n" or re.match(_WORD_WITH_N, code + after):
        return False
    return not has_lines or not before.isalnum()


def _backslash_meaning(found: re.Match[str]) -> str:
    if not (code := found[1]):
        return found[0]
    return chr(int(code[1:], 16)) if code[0] == "u" else _CHARACTERS.get(code[0], code)


def with_whole_characters(text: str) -> str:
    """The text with each pair of surrogates, as JSON and RTF spell an emoji, joined into one character."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def from_entities(text: str) -> str:
    """The text with entities such as &nbsp; replaced. "I&D;" and the like are no entities, and stay."""

    def meaning(found: re.Match[str]) -> str:
        name = found[0].strip("&;")
        known = name[0] == "#" or name == "apos" or name in name2codepoint
        return html.unescape(found[0]).replace("\xa0", " ") if known else found[0]

    return re.sub(_ENTITY, meaning, text)
