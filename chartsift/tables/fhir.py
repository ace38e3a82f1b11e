"""Takes the note out of a FHIR R4 DocumentReference."""

import base64
import re
from html.parser import HTMLParser
from typing import Any

from chartsift.tables.decoding import decode

_RENDITIONS = ("text/plain", "text/html", "application/xhtml+xml")  # the best first
_BLOCK_TAGS = {"p", "div", "br", "li", "tr", "table", "section", "h1", "h2", "h3", "h4", "h5", "h6"}


def note_from_resource(resource: dict[str, Any]) -> tuple[dict[str, Any], str | None]:
    """The note's columns, and what is wrong with it. Other kinds of resource give nothing."""
    if resource["resourceType"] != "DocumentReference":
        return {}, None
    subject = _at(resource, "subject", "reference")
    note = {
        "note_id": resource.get("id"),
        "patient_id": subject and re.sub(r"^(.*/)?Patient/|^urn:uuid:|/_history/.*", "", str(subject)),
        # `date` is only when the reference was made.
        "note_time": _at(resource, "context", "period", "start") or resource.get("date"),
        "note_type": _at(resource, "type", "text") or _at(resource, "type", "coding", 0, "display"),
        "text": None,
    }
    if "entered-in-error" in (resource.get("status"), resource.get("docStatus")):
        return note, "is marked as entered in error"
    try:
        note["text"] = _text([content["attachment"] for content in resource["content"]])
    except (ValueError, LookupError, TypeError, AttributeError):
        return note, "has an attachment that cannot be decoded"
    return note, None if note["text"] else "has no plain text or HTML in it; links are not followed"


def _at(value: Any, *path: str | int) -> Any:
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value


def _text(attachments: list[dict[str, str]]) -> str | None:
    for rendition in _RENDITIONS:
        for attachment in attachments:
            content_type = attachment.get("contentType", "text/plain").lower()
            if content_type.startswith(rendition) and attachment.get("data"):
                charset = re.search(r'charset="?([\w-]+)', content_type)
                data = base64.b64decode("".join(attachment["data"].split()), validate=True)
                text = decode(data, charset[1] if charset else None)
                return text if rendition == "text/plain" else _PageText().of(text)
    return None


class _PageText(HTMLParser):
    def of(self, page: str) -> str:
        self.pieces: list[str] = []
        self.hidden = False
        self.feed(page)
        self.close()
        return "".join(self.pieces).strip()

    def handle_starttag(self, tag: str, attrs: Any) -> None:
        self.handle_endtag(tag)
        self.hidden = tag in ("script", "style")

    def handle_endtag(self, tag: str) -> None:
        self.hidden = False
        self.pieces.append("\n" if tag in _BLOCK_TAGS else " " if tag in ("td", "th") else "")

    def handle_data(self, data: str) -> None:
        if not self.hidden:
            self.pieces.append(data)
