"""Gives a batch's mentions their values and captured groups, and adds a mention for each further value."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Set
from functools import lru_cache, partial
from itertools import groupby

import numpy as np

from chartsift.nlp.arrays import Array, holder, integers, rows, where
from chartsift.nlp.batch import Batch, Mentions
from chartsift.nlp.matching.folding import for_regex
from chartsift.nlp.results import NO_DETAILS, Details
from chartsift.nlp.values.passage import Passage
from chartsift.nlp.values.pieces import Name, PieceCutter
from chartsift.nlp.values.quantities import QuantityReader
from chartsift.nlp.values.walks import pair
from chartsift.rules.references import Reference, Requirements, bits_of
from chartsift.rules.regexes import compile_regex
from chartsift.rules.schema import PackFile

_AROUND = 300  # characters on each side of a name in which its number and its context are sought
_NEAR = 60  # a mention grows to cover a number that is this close
_DIGITS = re.compile(r"[0-9]+(?:[.,·][0-9]+)*")
_GLUED = re.compile(r"([A-Za-z]+)[1-9][0-9]+[CFcf]?")  # a term and its number as one word, as in "T38.6"
_FULL_STOP = re.compile(r"(?:[.!?]\W*|\n\s*\n\W*|\x04\s*)\Z")
_SLIGHTLY = {"upper_bounds": -1e-6, "lower_bounds": 1e-6, "": 0}  # so that "over 38" meets "> 38"

_Row = tuple[int, int, int, int, Details]  # start, end, concept, head


class ValueTaker:
    """Holds what one pack says about values. A pack that takes none has no such object."""

    def __init__(self, pack: PackFile) -> None:
        self._rules = rules = list(pack.concepts.values())
        keys = {name: key for key, name in enumerate(pack.concepts)}
        self._reader = QuantityReader(pack)
        self._cutter = PieceCutter(pack, self._reader)
        self._flags = integers([bits_of(rule.sets) for rule in rules])
        self._hidden = {keys[name] for name in pack.internal & keys.keys()}
        self._included: dict[int, list[tuple[int, Requirements]]] = {}
        for key, rule in enumerate(rules):
            for reference in map(Reference.parse, rule.includes):
                if reference.requirements:
                    self._included.setdefault(keys[reference.name], []).append((key, reference.requirements))
        self._attributes = set(pack.mention_attributes)
        self._regexes = {
            key: regexes
            for key, rule in enumerate(rules)
            if (
                regexes := [
                    own
                    for own in map(compile_regex, rule.regex)
                    if self._captures(own.groupindex.keys(), rule.value)
                ]
            )
        }
        self._is_read = np.array([bool(rule.value) or key in self._regexes for key, rule in enumerate(rules)])
        self._whole_words = [
            set(re.findall(r"(?m)(?:^|[(|])([a-z]+)(?=$|[|)])", "\n".join(rule.terms).lower()))
            if rule.value
            else ()
            for rule in rules
        ]
        self._could_count = {key: lru_cache(20_000)(partial(self._is_included, key)) for key in self._hidden}

    def _captures(self, groups: Set[str], measure: str | None) -> bool:
        return bool(groups & self._attributes or (measure and "value" in groups))

    def take(self, batch: Batch) -> None:
        mentions = batch.mentions
        if not len(chosen := where(self._is_read.take(mentions.concept))):
            return
        kept = np.ones(len(mentions.start), bool)
        kept[chosen] = False
        starts, ends = mentions.start.take(chosen), mentions.end.take(chosen)
        found = [
            row
            for row in rows(chosen, starts, ends, mentions.concept.take(chosen), batch.sheet.note_at(starts))
            if row[3] not in self._hidden or self._may_count(batch.sheet.plain, *row[1:4])
        ]
        added = list(self._rows(batch, found)) if found else []
        batch.mentions = self._merged(batch, where(kept), added)

    def _may_count(self, plain: str, start: int, end: int, concept: int) -> bool:
        """A quick look at the numbers near an internal concept: most temperatures are no fever."""
        last = end + _NEAR + 30
        if stop := self._cutter.end_of_result.search(plain, end, last):
            last = stop.start() + 1
        return any(map(self._could_count[concept], _DIGITS.findall(plain, start - 12, last)))

    def _is_included(self, concept: int, number: str) -> bool:
        quantity, measure = self._reader.read(number, 0), self._rules[concept].value
        if not quantity or not measure:
            return False
        return any(
            wanted.are_met(value + slightly, {})
            for value in self._reader.in_any_unit(measure, quantity.numbers[0])
            for _, wanted in self._included.get(concept, ())
            for slightly in _SLIGHTLY.values()
        )

    def _rows(self, batch: Batch, found: list[tuple[int, ...]]) -> Iterator[_Row]:
        sheet, mentions, sentences = batch.sheet, batch.mentions, batch.sentence_starts.data
        for (first, last), group in groupby(found, lambda row: _passage(sheet.plain, sentences, row[1])):
            own = list(group)
            note = own[0][4]
            base = int(sheet.starts[note])
            first = max(first, base, own[0][1] - _AROUND)
            last = max(min(last, own[-1][2] + _AROUND), *(row[2] for row in own))
            text = for_regex(sheet.texts[note][first - base : last - base])
            names, details = [], []
            for position, start, end, concept, _ in own:
                rule = self._rules[concept]
                glued = _GLUED.fullmatch(sheet.plain, start, end)
                if glued and glued[1].lower() in self._whole_words[concept]:
                    end = glued.end(1)
                names.append(
                    name := Name(start - first, end - first, concept, rule.value or "", rule.in_blood)
                )
                details.append(self._captured(text, name, mentions.details.get(position, NO_DETAILS)))
            if (valued := [name for name in names if name.measure]) and _DIGITS.search(text):
                pair(Passage(text, valued, self._cutter, self._reader))
            name_starts = [name.start for name in valued if not name.own]
            for name, known, (position, *_) in zip(names, details, own, strict=True):
                sentence = int(mentions.sentence[position])
                bounds = sentences[sentence] - first, sentences[sentence + 1] - first
                head = int(mentions.head[position])
                for start, end, concept, filled in self._valued(name, known, name_starts, bounds):
                    start, end = start + first, end + first
                    yield start, end, concept, head if start <= head < end else start, filled

    def _captured(self, text: str, name: Name, details: Details) -> Details:
        """Reads the named groups of the regex that found the mention, if one did."""
        for regex in self._regexes.get(name.concept, ()):
            matches = (regex.match(text, start) for start in (name.start, max(name.start - 1, 0)))
            if not (match := next((own for own in matches if own and own.end() >= name.end), None)):
                continue
            groups = {group: words for group, words in match.groupdict().items() if words}
            if name.measure and "value" in groups and (digit := re.search(r"-?\.?[0-9]", groups["value"])):
                name.own = self._reader.captured(
                    text, match.start("value") + digit.start(), match.end("value"), groups.get("unit")
                )
            captured = {
                group: " ".join(groups[group].lower().split()) for group in groups.keys() & self._attributes
            }
            return details._replace(attributes={**details.attributes, **captured}) if captured else details
        return details

    def _valued(
        self, name: Name, details: Details, name_starts: list[int], sentence: tuple[int, int]
    ) -> Iterator[tuple[int, int, int, Details]]:
        """The span, concept and details of each mention that a name gives."""
        rule, is_shown = self._rules[name.concept], name.concept not in self._hidden
        if not name.values and is_shown and not rule.needs_value:
            yield name.start, name.end, name.concept, details
        for count, (value, quantity, bound) in enumerate(name.values):
            start, end = min(name.start, quantity.start), max(name.end, quantity.end)
            has_others = bisect_left(name_starts, end) > bisect_right(name_starts, name.start)
            is_far = end - start > _NEAR + name.end - name.start or start < sentence[0] or end > sentence[1]
            if count:
                start, end = quantity.start, quantity.end
            elif has_others or is_far:
                start, end = name.start, name.end
            filled = details._replace(value=value, unit=self._reader.measures[name.measure].unit or None)
            if is_shown:
                yield start, end, name.concept, filled
            for concept, wanted in self._included.get(name.concept, ()):
                if wanted.are_met(value + _SLIGHTLY[bound], filled.attributes):
                    yield start, end, concept, filled

    def _merged(self, batch: Batch, kept: Array, added: list[_Row]) -> Mentions:
        """The mentions that were not read, and these, in order."""
        old = batch.mentions
        columns = [column.take(kept) for column in (old.start, old.end, old.concept, old.head, old.flags)]
        details = _moved(old.details, kept, len(old.start))
        if not added:
            start, end, concept, head, flags = columns
            return Mentions(
                old.names, start, end, concept, head, flags, old.sentence.take(kept), details=details
            )
        details |= {at: row[4] for at, row in enumerate(added, len(kept)) if row[4] != NO_DETAILS}
        new = list(integers([row[:4] for row in added]).T)
        columns = list(map(np.concatenate, zip(columns, [*new, self._flags.take(new[2])], strict=True)))
        start, end, concept = columns[:3]
        longest = (end - start).max()  # one key is quick to sort, as most mentions are in place
        order = ((start * (longest + 2) - end) * len(self._rules) + concept).argsort(kind="stable")
        if self._included:
            order = order[_outermost(start.take(order), end.take(order), concept.take(order), self._included)]
        details = _moved(details, order, len(start))
        start, end, concept, head, flags = (column.take(order) for column in columns)
        sentence = holder(batch.sentence_starts, start)
        return Mentions(old.names, start, end, concept, head, flags, sentence, details=details)


def _moved(details: dict[int, Details], order: Array, count: int) -> dict[int, Details]:
    """The details by their new positions, once `order` has been taken from `count` mentions."""
    if not details:
        return {}
    places = np.full(count, -1)
    places[order] = np.arange(len(order))
    moved = zip(places.take(list(details)).tolist(), details.values(), strict=True)
    return {at: own for at, own in moved if at >= 0}


def _outermost(
    start: Array, end: Array, concept: Array, included: dict[int, list[tuple[int, Requirements]]]
) -> Array:
    """A mask without the mentions that lie inside a longer one of a concept that includes another."""
    stays = np.ones(len(start), bool)
    for key in {key for takers in included.values() for key, _ in takers}:
        own = where(concept == key)
        reach = np.maximum.accumulate(end.take(own))
        stays[own[1:]] = end.take(own[1:]) > reach[:-1]
    return stays


def _passage(plain: str, sentences: memoryview, offset: int) -> tuple[int, int]:
    """The sentence at an offset, with those that only a line break or a field's label parts from it."""
    first = bisect_right(sentences, offset) - 1
    last = first + 1
    while first and sentences[first] > offset - _AROUND and not _starts_afresh(plain, sentences[first]):
        first -= 1
    while last < len(sentences) - 1 and sentences[last] < offset + _AROUND:
        if _starts_afresh(plain, sentences[last]):
            break
        last += 1
    return sentences[first], sentences[last]


def _starts_afresh(plain: str, start: int) -> bool:
    return plain[start] == "\x04" or bool(_FULL_STOP.search(plain, start - 6, start))
