"""Keeps a parsed note on a spaCy `Doc` as plain values, which survive `DocBin`, pickling and workers."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from datetime import datetime
from functools import partial
from operator import itemgetter
from typing import Any

import numpy as np
from spacy.attrs import IDX, LENGTH, SENT_START
from spacy.tokens import Doc, Span, Token
from spacy.util import filter_spans

from chartsift.nlp.results import NO_DETAILS, Details, Mention, Modifier, ParsedNote, Section, in_order
from chartsift.rules.medspacy_format import OTHER_HEADING
from chartsift.rules.references import BITS

SPANS = "mentions"  # the span group with every mention, as `doc.ents` cannot hold overlapping ones
_TWIN = "chartsift_twin_"  # starts the id of a span that repeats another with other attributes
_GOES_ON = ~np.uint64(0)  # how spaCy marks a token that starts no sentence
_BIT_OF = {f"is_{flag}": bit for flag, bit in BITS.items()}

# A document keeps a mention as a plain tuple: the first seven fields of `Mention`, its modifiers, the
# positions of its support among the others, the text of its cues, and then its case, details and twin.
# Tuples stand for lists throughout, because the garbage collector soon stops looking at them.
_SUPPORT, _CUE = 8, 9


def _as_plain(found: Mention, support: list[int], text: str) -> tuple[Any, ...]:
    return (
        *(found.start, found.end, found.concept, found.head, found.flags, found.sentence, found.section),
        tuple(map(tuple, found.modifiers)),
        tuple(support),
        found.cue(text) if found.modifiers else None,
        found.case,
        () if found.details == NO_DETAILS else tuple(found.details),
        found.twin,
    )


def _from_plain(plain: Sequence[Any]) -> Mention:
    """The mention that `_as_plain` stored, without its support. A saved document may lack the last fields."""
    mention = Mention(*plain[:7])
    mention.modifiers = tuple(map(Modifier._make, plain[7]))
    if later := plain[_CUE + 1 :]:
        mention.case, details, mention.twin = later
        mention.details = Details(*details) if details else NO_DETAILS
    return mention


def state(doc: Doc) -> dict[str, Any]:
    return doc.user_data.setdefault("chartsift", {})


def stored(doc: Doc) -> dict[str, Any]:
    """Like `state`, for reading: a document that none of our components has seen stays as it is."""
    return doc.user_data.get("chartsift", {})


def key_of(span: Span) -> str:
    twin = span.id_ if span.id and span.id_.startswith(_TWIN) else ""
    return f"{span.start_char}:{span.end_char}:{span.label_}{twin}"


def _plain_of(span: Span) -> Sequence[Any] | None:
    kept = stored(span.doc)
    position = kept.get("positions", {}).get(key := key_of(span))
    return kept.get("grouped", {}).get(key) if position is None else kept["mentions"][position]


def modifiers(doc: Doc) -> dict[str, list[Modifier]]:
    """The cues and headings that changed each mention, by the mention's key."""
    kept = stored(doc)
    own = {key: kept["mentions"][position] for key, position in kept.get("positions", {}).items()}
    return {key: list(_from_plain(plain).modifiers) for key, plain in (kept.get("grouped", {}) | own).items()}


def extension_key(holder: Doc | Span | Token, name: str) -> Any:
    """Where spaCy keeps the value of an ordinary extension."""
    if isinstance(holder, Span):
        return "._.", name, holder.start_char, holder.end_char
    return "._.", name, holder.idx if isinstance(holder, Token) else None, None


def set_by_hand(holder: Any, value: Any, name: str) -> None:
    holder.doc.user_data[extension_key(holder, name)] = value


def _get_flag(span: Span, name: str, bit: int) -> bool:
    plain = _plain_of(span)
    return span.doc.user_data.get(extension_key(span, name), bool(plain and _from_plain(plain).flags & bit))


def _section_category(span: Span) -> str | None:
    if sections := stored(span.doc).get("sections"):
        return sections[bisect_right(sections, span.start_char, key=itemgetter(0)) - 1][2]
    theirs = span[0]._.section if span[0].has_extension("section") else None  # medspaCy's sectionizer
    return getattr(theirs, "category", None)


def _rule(span: Span) -> str | None:
    plain = _plain_of(span)
    return f"{'mentions' if plain[_SUPPORT] else 'concepts'}.{span.label_}" if plain else None


def _get_detail(span: Span, name: str) -> Any:
    plain = _plain_of(span)
    return copy(getattr(_from_plain(plain).details if plain else NO_DETAILS, name))


def register_extensions() -> None:
    """Under medspaCy's names. Getters, because spaCy would give spans with the same edges the same value."""
    for name, bit in _BIT_OF.items():
        getter, setter = partial(_get_flag, name=name, bit=bit), partial(set_by_hand, name=name)
        _offer(Span, name, getter=getter, setter=setter)
    _offer(Span, "section_category", getter=_section_category)
    _offer(Span, "rule", getter=_rule)
    _offer(Span, "cue", getter=lambda span: (plain := _plain_of(span)) and plain[_CUE])
    for name in ("value", "unit", "code", "codes", "concept_id", "attributes"):
        _offer(Span, name, getter=partial(_get_detail, name=name))
    _offer(Doc, "verdicts", getter=lambda doc: state(doc).get("verdicts", {}))
    if not Doc.has_extension("note_time"):
        Doc.set_extension("note_time", getter=_get_note_time, setter=partial(set_by_hand, name="note_time"))
    if not Doc.has_extension("note_type"):
        Doc.set_extension("note_type", default=None)


def _offer(owner: Any, name: str, **definition: Any) -> None:
    """Ours is always there as `chartsift_NAME`, and also as `NAME` unless the user has taken that."""
    owner.set_extension(f"chartsift_{name}", force=True, **definition)
    known = owner.get_extension(name)
    # A flag that is merely declared, as medspaCy declares them, waits for a component to fill it in.
    to_fill = known and name in _BIT_OF and known[0] is False
    if known is None or to_fill or (getattr(known[2], "__module__", None) or "").startswith("medspacy."):
        owner.set_extension(name, force=True, **definition)


def _get_note_time(doc: Doc) -> Any:
    return doc.user_data.get(extension_key(doc, "note_time"))


def note_time(doc: Doc) -> datetime | None:
    """An extension of that name which the user declared is read if it holds a time, and never changed."""
    time = doc._.note_time
    if Doc.get_extension("note_time")[2] is not _get_note_time:
        with suppress(ValueError):
            time = datetime.fromisoformat(time) if isinstance(time, str) else time
        return time if isinstance(time, datetime) else None
    if isinstance(time, datetime):
        doc._.note_time = time.isoformat()  # a datetime cannot be serialized
    return datetime.fromisoformat(time) if isinstance(time, str) else time


def note_type(doc: Doc) -> str | None:
    """Asking spaCy for a plain extension would store its default in every document."""
    default, _, getter, _ = Doc.get_extension("note_type")
    given = getter(doc) if getter else doc.user_data.get(extension_key(doc, "note_type"), default)
    return given if isinstance(given, str) else None


def set_sentences(doc: Doc, parsed: ParsedNote, starts: list[int]) -> None:
    """Give the document and its parsed note these sentences, each from the next start of a token."""
    mark_sentences(doc, starts)
    parsed.sentence_starts = _sentence_starts(doc, parsed.text)


def mark_sentences(doc: Doc, starts: list[int]) -> None:
    """Start a sentence at the first token from each of these offsets on, of which the first is 0."""
    if len(doc):
        marks = np.full(len(doc) + 1, _GOES_ON)
        marks[doc.to_array(IDX).searchsorted(np.array(starts, np.uint64))] = 1
        doc.from_array([SENT_START], marks[:-1])  # type: ignore[arg-type]


def _sentence_starts(doc: Doc, text: str) -> list[int]:
    """The offsets at which the sentences of `doc.sents` start, whichever component set them."""
    if not doc.has_annotation(SENT_START):
        return [0]
    columns = doc.to_array([IDX, SENT_START]).reshape(-1, 2)
    return _past_space(text, columns[columns[:, 1] == 1, 0].tolist())


def _past_space(text: str, token_starts: list[int]) -> list[int]:
    """The starts of the sentences that open with these tokens. Only the first takes in white space."""
    starts = {0}
    for start in token_starts[1:]:
        while start < len(text) and text[start].isspace():
            start += 1
        starts.add(start)
    return sorted(starts - {len(text)}) or [0]


def store_sections(doc: Doc, parsed: ParsedNote) -> None:
    state(doc)["sections"] = tuple(map(tuple, parsed.sections))


def sections_of(doc: Doc) -> list[Section]:
    """The document's sections: ours, or else those of medspaCy's sectionizer."""
    if sections := stored(doc).get("sections"):
        return [Section(*section) for section in sections]

    def offset(token: int) -> int:
        return doc[token].idx if token < len(doc) else len(doc.text)

    found = {0: Section(0, 0, None)}
    listed = doc.user_data.get(extension_key(doc, "sections"))
    for theirs in listed if isinstance(listed, list | tuple) else ():
        if hasattr(theirs, "body_end") and theirs.title_start < len(doc):
            start, name = offset(theirs.title_start), theirs.category
            title = doc[theirs.title_start : theirs.title_end]
            found[start] = Section(
                start, title.end_char if title else start, None if name == OTHER_HEADING else name
            )
            # The next section takes this place, unless max_scope ended this one.
            if theirs.body_end < len(doc):
                end = offset(theirs.body_end)
                found[end] = Section(end, end, None)
    return sorted(found.values(), key=itemgetter(0))


def load_parsed_note(doc: Doc, text: str) -> ParsedNote:
    """What earlier components have set, ours or anyone else's."""
    kept = state(doc)
    parsed = ParsedNote(text, note_time(doc), sections_of(doc), _sentence_starts(doc, text))
    parsed.note_type = note_type(doc)
    parsed.lead_ins = dict(kept.get("lead_ins", ()))
    mentions = list(map(_from_plain, plains := kept.get("mentions", ())))
    for mention, plain in zip(mentions, plains, strict=True):
        if plain[_SUPPORT]:
            mention.support = tuple(mentions[position] for position in plain[_SUPPORT])
    if mentions or doc.spans or doc.ents:
        parsed.mentions = _with_others_changes(doc, mentions)
    return parsed


def _with_others_changes(doc: Doc, mentions: list[Mention]) -> list[Mention]:
    """Entities that other components added or removed, and flags that they set.

    Those components see only `doc.ents`, so what they do to an entity holds for the mentions under it.
    """
    kept = state(doc)
    entities = {key_of(span): span for span in doc.ents}
    keys = {position: key for key, position in kept.get("positions", {}).items()}
    # Another tokenizer may leave two mentions in one token, and only the later has that span's key.
    by_key = {keys.get(at) or f"{own.start}:{own.end}:{at}": own for at, own in enumerate(mentions)}
    if removed := [_edges(key) for key in kept.get("entities", ()) if key not in entities]:
        by_key = {key: by_key[key] for key in by_key if key in entities or not _overlapping(removed, key)}
    for key, span in entities.items():
        if key not in by_key:
            by_key[key] = _as_mention(span)
    # Another component may use the name of our group, and its spans must not be lost when we write that.
    if len(group := doc.spans.get(SPANS, ())) != len(mentions):
        known = kept.get("positions", {})
        by_key = {
            key_of(span): _as_mention(span) for span in group if len(span) and key_of(span) not in known
        } | by_key
    extensions: Any = doc.user_data
    if has_flags_set(doc):
        edges = list(map(_edges, entities))
        for key, mention in by_key.items():
            for place in filter(None, [_overlapping(edges, key), _edges(key)]):
                for name, bit in _BIT_OF.items():
                    if (value := extensions.get(("._.", name, *place))) is not None:
                        mention.flags = mention.flags | bit if value else mention.flags & ~bit
    return sorted(by_key.values(), key=in_order)


def is_unread(doc: Doc) -> bool:
    """Whether the document holds no mention, entity, span or flag as yet."""
    return not (doc.spans or doc.ents or (doc.user_data and (stored(doc) or has_flags_set(doc))))


def has_flags_set(doc: Doc) -> bool:
    """Whether the user or another component has set a flag on any span."""
    return any(isinstance(key, tuple) and key[1:2] and key[1] in _BIT_OF for key in doc.user_data)


def _edges(key: str) -> tuple[int, int]:
    start, end, _ = key.split(":", 2)
    return int(start), int(end)


def _overlapping(entities: list[tuple[int, int]], key: str) -> tuple[int, int] | None:
    start, end = _edges(key)
    before = bisect_left(entities, (end,))
    return entities[before - 1] if before and entities[before - 1][1] > start else None


def _spans(doc: Doc, mentions: list[Mention]) -> list[Span]:
    """For each mention, the span of the tokens that it touches."""
    if not mentions:
        return []
    starts, lengths = doc.to_array([IDX, LENGTH]).reshape(-1, 2).T.astype(np.int64)
    firsts = (starts + lengths).searchsorted([mention.start for mention in mentions], side="right")
    lasts = starts.searchsorted([mention.end for mention in mentions])
    return [
        Span(doc, first, last, mention.concept, span_id=f"{_TWIN}{mention.twin}" if mention.twin else 0)
        for mention, first, last in zip(mentions, firsts.tolist(), lasts.tolist(), strict=True)
    ]


def store_mentions(doc: Doc, parsed: ParsedNote, as_entities: bool = False) -> None:
    """Keep the mentions on the document. With `as_entities`, the longest uninferred become its entities."""
    kept, mentions = state(doc), parsed.mentions
    doc.spans[SPANS] = spans = _spans(doc, mentions)
    position_of = {id(mention): position for position, mention in enumerate(mentions)}
    kept["positions"] = {key_of(span): position for position, span in enumerate(spans)}
    kept["lead_ins"] = tuple(parsed.lead_ins.items())
    kept["mentions"] = tuple(
        _as_plain(found, [position_of[id(source)] for source in found.grounds(position_of)], parsed.text)
        for found in mentions
    )
    if as_entities and spans:
        found = [span for span, own in zip(spans, mentions, strict=True) if not (own.support or own.twin)]
        doc.set_ents(filter_spans(found), default="unmodified")
    kept["entities"] = tuple(map(key_of, doc.ents))


def claim_entities(doc: Doc, mentions: list[Mention]) -> None:
    """The longest mentions become entities wherever there is none yet."""
    if spans := _spans(doc, mentions):
        taken = {token for span in doc.ents for token in range(span.start, span.end)}
        free = [span for span in spans if taken.isdisjoint(range(span.start, span.end))] if taken else spans
        doc.set_ents(filter_spans(free), default="unmodified")


def renew_entities(doc: Doc, mentions: list[Mention]) -> None:
    """Like `claim_entities`, where some of the earlier mentions are gone, and their entities with them."""
    keys = set(map(key_of, _spans(doc, mentions)))
    doc.ents = [span for span in doc.ents if key_of(span) in keys]  # type: ignore[assignment]
    claim_entities(doc, mentions)


def group_targets(doc: Doc) -> dict[str, Mention]:
    """The spans that other components keep in `doc.spans`, by their keys, with any context that they have."""
    if not doc.spans:
        return {}
    known = stored(doc).get("grouped", {})
    return {
        key: _from_plain(known[key]) if key in known else _as_mention(span)
        for name, group in doc.spans.items()
        if name != SPANS
        for span in group
        if len(span) and (key := key_of(span))
    }


def store_group_targets(doc: Doc, targets: dict[str, Mention], text: str) -> None:
    state(doc)["grouped"] = {key: _as_plain(found, [], text) for key, found in targets.items()}


def _as_mention(span: Span) -> Mention:
    return Mention(span.start_char, span.end_char, span.label_, span.start_char)
