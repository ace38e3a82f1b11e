"""Takes the text out of HTML and RTF. A row of a table becomes one line, with a tab between its cells."""

import re
from functools import cache
from textwrap import dedent
from typing import Any

from chartsift.tables.markup.encodings import NotTextError
from chartsift.tables.markup.escapes import with_whole_characters

# The narrative of a CDA document has paragraph, list, item and content.
_BLOCKS = (
    "div|p|h1|h2|h3|h4|h5|h6|ul|ol|li|table|tr|td|th|dl|dt|dd|pre|blockquote|section|paragraph|list|item"
)
_INLINE = "span|font|b|i|u|em|strong|a|sup|sub|content"
_OTHERS = "html|head|body|title|style|script|meta|link|br|hr|img|input|col|colgroup|tbody|thead|tfoot|option"
_KNOWN = frozenset(f"{_BLOCKS}|{_INLINE}|{_OTHERS}".split("|"))
_UNSPACED_BLOCKS = "div|p|li|dl|dt|hr|section|caption|center|paragraph|list|item"
_ATTRIBUTES = r"(?:\s+[\w:-]+\s*=[^<>]*)?\s*/?>"
_CLOSING = rf"/(?:{_BLOCKS}|{_INLINE}|html|body|br|style)\s*>"
_TAG = rf"(?i:{_CLOSING}|(?:br|hr|p|div|li|tr|html){_ATTRIBUTES})"
_RTF_BODY = r"\\(?:par|pard|line)(?:[ \\\r\n]|$)"
SIGNS = (f"<{_TAG}",)  # RTF has backslashes, which are among the signs of escapes

_NEXT_CELL, _END_OF_ROW = "\ufdd0", "\ufdd1"  # Unicode keeps these for a program's own use
_UNREADABLE = "the note's {} is damaged; export it as plain text"


def from_html(text: str) -> str:
    """The text that a browser would show, if the note has HTML tags."""
    if not re.search(f"<{_TAG}", text):
        return text
    from inscriptis.html_engine import Inscriptis
    from lxml import etree, html

    is_page = bool(re.search(r"(?i)<(?:html|body)\b", text))
    parser = html.HTMLParser(huge_tree=True, remove_comments=True, remove_pis=True)
    try:
        tree = html.document_fromstring(f"<html><body>{_well_formed(text)}", parser)
        if parser.error_log.filter_from_fatals():  # the parser has given up on the rest
            raise NotTextError(_UNREADABLE.format("HTML"))
        _flatten_tables(tree)
        _show_answers(tree)
        etree.strip_tags(tree, "font", "b", "i", "u")  # left open, they nest without end
        return _tidied(Inscriptis(tree, _html_settings(is_page)).get_text())
    except (ValueError, RecursionError, etree.LxmlError):
        raise NotTextError(_UNREADABLE.format("HTML")) from None


def _well_formed(text: str) -> str:
    """The HTML without what would make the parser drop words, such as <no pus> or text after </html>."""
    closed = {name.lower() for name in re.findall(r"</([\w:-]+)\s*>", text)}

    def tag_or_words(found: re.Match[str]) -> str:
        name, is_shaped = found[1].lower(), found[2] is not None
        if is_shaped and (found[2].endswith("/>") or "=" in found[2] or name in closed):
            return found[0]
        # An attribute may lack a value, as in <td nowrap>.
        if name in _KNOWN and (is_shaped or (name in closed and len(name) > 1)):
            return found[0]
        return f"&lt;{found[0][1:]}"

    if len(re.findall(rf"(?i)<(?:{_BLOCKS}|br)\b", text)) < 2:  # a plain note in a wrapper keeps its lines
        text = re.sub(r"\n(?=[A-Z*-])(?![^<>]{0,200}=[^<>]{0,200}>)", "<br>", text)
    text = re.sub(r"(?i)<p\b[^<>]*>(?:\s|&nbsp;)*</p>", "<div><br></div>", text)
    text = text.replace("\0", " ").replace("<![CDATA[", "").replace("]]>", "")
    text = re.sub(r"(?i)</?(?:html|body|head)\b[^<>]*>|<(?:title|style|script|textarea)\b[^<>]*/>", "", text)
    text = re.sub(r"(?i)<(?:br\b[^<>]*>(?:</br>)?|/br>)(?:[ \t]*\r?\n)?", "<br>", text)
    text = text.replace("\r\n<br>", "\n<br>").replace("\n<br>", "<br>")
    text = re.sub(rf"(?i)(</(?:{_BLOCKS})\s*>)\s+", r"\1", text)
    attributes = r"(?:\s+[\w:-]+)*\s*=[^<>]*|\s+(?:selected|checked|nowrap|noshade)"
    return re.sub(rf"<([A-Za-z][\w:-]*)((?:{attributes})?\s*/?>)?", tag_or_words, text)


def _flatten_tables(tree: Any) -> None:
    """Columns laid side by side would interleave the lines of long cells, so each cell follows the last."""
    for element in list(tree.iter("table", "tr", "td", "th", "dd")):
        if element.tag in ("td", "th", "dd"):
            follows = element.getprevious() is not None
            element.text = _NEXT_CELL * follows + (element.text or "")
        elif element.tag == "tr":
            element.tail = _END_OF_ROW + (element.tail or "")  # or an empty cell would join two rows
        element.tag = "div"


def _show_answers(tree: Any) -> None:
    """A form shows whether each box is ticked, and only the chosen one of a list of options."""
    for box in tree.xpath("//input[@type='checkbox' or @type='radio']"):
        box.tail = ("[ ] " if box.get("checked") is None else "[x] ") + (box.tail or "")
    for option in tree.xpath("//option[not(@selected)]"):
        option.drop_tree()


@cache
def _html_settings(is_page: bool) -> Any:
    """Outside a whole page, text between the blocks is a plain note with some tags, and keeps its lines."""
    from inscriptis.css_profiles import CSS_PROFILES
    from inscriptis.html_properties import Display, WhiteSpace
    from inscriptis.model.config import ParserConfig
    from inscriptis.model.html_element import HtmlElement

    css = dict(CSS_PROFILES["strict"])
    for name in _UNSPACED_BLOCKS.split("|"):
        css[name] = HtmlElement(display=Display.block, whitespace=WhiteSpace.normal)
    css["body"] = HtmlElement(whitespace=WhiteSpace.normal if is_page else WhiteSpace.pre)
    css["xml"] = css["style"]  # Word keeps its settings there
    return ParserConfig(css=css)


def from_rtf(text: str) -> str:
    """The text of each RTF document in the note, with whatever stands between them."""
    if "{\\rtf" not in text:
        # An interface may pass on the body of a document without its header.
        is_body = re.search(_RTF_BODY, text) and not re.search(r"\\\\(?:rtf|par)|\\E\\|\b[A-Za-z]:\\", text)
        return _rtf_text(f"{{\\rtf1 {text}}}") if is_body else text
    pieces, depth, start = [], 0, 0
    for found in re.finditer(r"\{\\rtf|\\.|[{}]", text):
        if not depth and found[0] == "{\\rtf":
            pieces.append(text[start : found.start()])
            depth, start = 1, found.start()
        elif depth and found[0][0] != "\\":
            depth += -1 if found[0] == "}" else 1
            if not depth:
                pieces.append(_rtf_text(text[start : found.end()]))
                start = found.end()
    pieces.append(_rtf_text(text[start:] + "}") if depth else text[start:].strip("\0"))
    return "\n".join(piece.strip() for piece in pieces if piece.strip())


def _rtf_text(document: str) -> str:
    from striprtf.striprtf import rtf_to_text

    document = re.sub(r"\\r\\n|\\\.br\\|\\X0[AD](?:0A)?\\", "\n", document)
    document = re.sub(r"(?<!\\)\\(?:nest)?cell(?![a-z]) ?", f" {_NEXT_CELL}", document)
    document = re.sub(r"\\nestrow\b", r"\\row", document)
    try:
        text = rtf_to_text(document, errors="replace")
    except (ValueError, LookupError, TypeError, OverflowError):
        raise NotTextError(_UNREADABLE.format("RTF")) from None
    return _tidied(re.sub(f"{_NEXT_CELL} *(?:\n|$)", _END_OF_ROW, with_whole_characters(text)))


def _tidied(text: str) -> str:
    """The text with tabs between cells, and without the spacing that only served the layout."""
    text = text.replace("\xa0", " ").replace("\xad", "").replace("\r\n", "\n")
    first, *cells = text.split(_NEXT_CELL)
    text = re.sub(f"{_END_OF_ROW}\n?", _END_OF_ROW, "\t".join([first.rstrip(), *map(str.strip, cells)]))
    text = text.replace(f"\n{_END_OF_ROW}", "\n").replace(_END_OF_ROW, "\n")
    text = "\n".join(line.rstrip() for line in dedent(text).split("\n"))
    return re.sub(r"\n\n\n+", "\n\n", text).strip("\n")
