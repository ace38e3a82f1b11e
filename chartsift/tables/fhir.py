"""Takes the notes out of FHIR R4 resources: DocumentReference and DiagnosticReport, alone or in Bundles."""

import base64
import html
import json
import re
import sqlite3
import weakref
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any

from chartsift.tables.decoding import decode

Resource = dict[str, Any]
_NOTES = ("DocumentReference", "DiagnosticReport")
_PAGES = ("text/html", "application/xhtml+xml")
_RENDITIONS = ("text/plain", *_PAGES, "text/rtf", "application/rtf", "text/richtext")  # the best first
_NO_TEXT = "has no plain text, HTML or RTF in it; a link is followed only to a Binary among the files given"


def is_resource(record: Any) -> bool:
    return isinstance(record, dict) and "resourceType" in record


def resources_in(record: Any) -> Iterator[Any]:
    """The record itself, or the entries of a Bundle, each with the address that the Bundle gives it."""
    if not is_resource(record) or record["resourceType"] != "Bundle":
        yield record
        return
    for entry in _listed(record, "entry"):
        if is_resource(resource := _at(entry, "resource")):
            address = _at(entry, "fullUrl")
            yield from resources_in({"id": _last_part(address), "fullUrl": address} | resource)


class FhirExport:
    """The resources of all of a source's files, since one note's text or later version may be in another.

    `records` reads the files from their start. It is called once, and only if they hold a note.
    """

    def __init__(self, records: Callable[[], Iterable[Any]], plain: bool) -> None:
        self._records, self._plain = records, plain

    @cached_property
    def _index(self) -> "_Index":
        return _Index(resource for record in self._records() for resource in resources_in(record))

    def is_replaced(self, resource: Resource) -> bool:
        """Whether the export also holds a later version of this note."""
        if not self._plain or resource["resourceType"] not in _NOTES:
            return False
        index, key = self._index, _key(resource)
        if _version(resource) < index.latest.get(key, (0, "")):
            return True
        return key[0] == "DocumentReference" and not index.replaced.isdisjoint(_names(resource))

    def note(self, resource: Resource) -> tuple[dict[str, Any], str | None]:
        """The note's columns, and what is wrong with it. A resource that is no note gives nothing."""
        is_report = resource["resourceType"] == "DiagnosticReport"
        if is_report and self._plain and (resource.get("presentedForm") or resource.get("conclusion")):
            attachments, kind = _listed(resource, "presentedForm"), resource.get("code")
            period = resource.get("effectivePeriod")
            time = resource.get("effectiveDateTime") or _time(period, resource.get("issued"))
        elif resource["resourceType"] == "DocumentReference":
            attachments = [_at(content, "attachment") for content in _listed(resource, "content")]
            kind, period = resource.get("type"), _at(resource, "context", "period")
            # `date` is only when the reference was made.
            time = _at(period, "start") or resource.get("date")
            if self._plain:
                time = _time(period, _at(attachments, 0, "creation") or resource.get("date"))
        else:
            return {}, None
        # An id is only unique among resources of one type.
        is_shared = is_report and ("DocumentReference", _key(resource)[1]) in self._index.latest
        note = {
            "note_id": f"DiagnosticReport/{resource.get('id')}" if is_shared else resource.get("id"),
            "patient_id": self._patient(resource.get("subject")),
            "note_time": time,
            "note_type": _at(kind, "text") or _at(kind, "coding", 0, "display"),
            "text": None,
        }
        if _is_withdrawn(resource):
            return note, "is marked as entered in error"
        try:
            note["text"] = self._text(attachments, resource) or resource.get("conclusion")
        except (ValueError, LookupError, TypeError, AttributeError):
            return note, "has an attachment that cannot be decoded"
        return note, None if note["text"] else _NO_TEXT

    def _patient(self, subject: Any) -> Any:
        if not (reference := _at(subject, "reference")):
            return _at(subject, "identifier", "value") if self._plain else None
        named = self._index.patients.get(str(reference)) if self._plain else None
        return named or re.sub(r"^(.*/)?Patient/|^urn:uuid:|/_history/.*", "", str(reference))

    def _text(self, attachments: list[Any], resource: Resource) -> str | None:
        if self._plain:
            attachments = [self._with_data(attachment, resource) for attachment in attachments]
        for rendition in _RENDITIONS if self._plain else ("text/plain", *_PAGES):
            for attachment in attachments:
                content_type = attachment.get("contentType", "text/plain").lower()
                if content_type.startswith(rendition) and attachment.get("data"):
                    charset = re.search(r'charset="?([\w-]+)', content_type)
                    data = base64.b64decode("".join(attachment["data"].split()), validate=True)
                    text = decode(data, charset[1] if charset else None)
                    return _indexed_by_old_runs(text) if rendition in _PAGES and not self._plain else text
        return None

    def _with_data(self, attachment: Resource, resource: Resource) -> Resource:
        """The attachment, with the content of the Binary that it points to."""
        if attachment.get("data") or not (url := attachment.get("url")):
            return attachment
        binary: Resource
        if url.startswith("#"):
            binary = next((own for own in _listed(resource, "contained") if own.get("id") == url[1:]), {})
        else:
            binary = self._index.binary(url)
        return attachment | binary


def _indexed_by_old_runs(page: str) -> str:
    """The text of an HTML attachment, to the character as the offsets in runs of release 0.1 count it."""

    def spacing(tag: re.Match[str]) -> str:
        name = (tag[2] or "").lower()
        is_block = re.fullmatch("p|div|br|li|tr|table|section|h[1-6]", name)
        return ("\n" if is_block else " " * (name in ("td", "th"))) * (1 + tag[0].endswith("/>"))

    tags = r"(?is)<(script|style)\b[^>]*(?<!/)>.*?</\1\s*>|<!--.*?-->|<[!?][^>]*>|</?([a-z][^\s/>]*)[^>]*>"
    return html.unescape(re.sub(tags, spacing, page)).strip()


class _Index:
    """What reading one resource needs to know about the others.

    Binaries wait in SQLite's private temporary file, which has no name and goes with the process.
    """

    def __init__(self, resources: Iterable[Any]) -> None:
        self.latest: dict[tuple[str, str], tuple[int, str]] = {}
        self.replaced: set[str] = set()
        self.patients: dict[str, str] = {}
        self._binaries = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, self._binaries.close)
        self._binaries.execute("CREATE TABLE binaries (name PRIMARY KEY, content)")
        for resource in filter(is_resource, resources):
            if resource["resourceType"] in _NOTES:
                self._add_note(resource)
            elif resource["resourceType"] == "Binary":
                self._add_binary(resource)
            elif resource["resourceType"] == "Patient" and resource.get("fullUrl"):
                self.patients[str(resource["fullUrl"])] = resource["id"]

    def _add_note(self, resource: Resource) -> None:
        if resource.get("id"):
            self.latest[_key(resource)] = max(_version(resource), self.latest.get(_key(resource), (0, "")))
        for relation in [] if _is_withdrawn(resource) else _listed(resource, "relatesTo"):
            if "replaces" in (_at(relation, "code"), _at(relation, "code", "coding", 0, "code")):
                target = _at(relation, "target")
                name = _last_part(_at(target, "reference")) or _identifier(_at(target, "identifier"))
                self.replaced |= {name} - _names(resource) if name else set()

    def _add_binary(self, resource: Resource) -> None:
        if str(resource.get("contentType", "text/plain")).lower().startswith(_RENDITIONS):
            content = json.dumps({key: resource[key] for key in ("contentType", "data") if key in resource})
            rows = [(ascii(name), content) for name in _names(resource)]
            self._binaries.executemany("REPLACE INTO binaries VALUES (?, ?)", rows)

    def binary(self, url: str) -> Resource:
        query = "SELECT content FROM binaries WHERE name = ?"
        found = self._binaries.execute(query, [ascii(_last_part(url))]).fetchone()
        return json.loads(found[0]) if found and re.search(r"Binary/|^urn:|^[\w.-]+$", url) else {}


def _time(period: Any, written: Any) -> Any:
    """When the note's care was given. A period of over a day is a stay, whose start may lie long before."""
    start, end = _at(period, "start"), _at(period, "end")
    first, last, moment = map(_instant, (start, end, written))
    if not last or (first and last - first <= timedelta(days=1)):
        return start or end or written
    return written if moment and (first or moment) <= moment <= last else end


def _instant(time: Any) -> datetime | None:
    try:
        moment = datetime.fromisoformat(time)
    except (ValueError, TypeError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _key(resource: Resource) -> tuple[str, str]:
    return resource["resourceType"], str(resource.get("id"))


def _version(resource: Resource) -> tuple[int, str]:
    number, changed = str(_at(resource, "meta", "versionId")), _instant(_at(resource, "meta", "lastUpdated"))
    return int(number) if number.isdecimal() else 0, f"{changed.timestamp():020.6f}" if changed else ""


def _names(resource: Resource) -> set[str]:
    """All the ways in which another resource may refer to this one."""
    names = [resource.get("id"), _last_part(resource.get("fullUrl"))]
    names += map(_identifier, [resource.get("masterIdentifier"), *_listed(resource, "identifier")])
    return {str(name) for name in names if name}


def _identifier(identifier: Any) -> str | None:
    value = _at(identifier, "value")
    return value and f"{_at(identifier, 'system')}|{value}"


def _last_part(address: Any) -> str | None:
    """The id within an address such as Binary/7/_history/2 or urn:uuid:7."""
    return address and re.split("[/:]", re.sub(r"/_history/.*|\?.*", "", str(address)))[-1]


def _is_withdrawn(resource: Resource) -> bool:
    return "entered-in-error" in (resource.get("status"), resource.get("docStatus"))


def _listed(resource: Resource, key: str) -> list[Any]:
    return resource[key] if isinstance(resource.get(key), list) else []


def _at(value: Any, *path: str | int) -> Any:
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value
