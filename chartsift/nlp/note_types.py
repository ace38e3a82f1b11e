"""Tells which of a pack's `note_types` a note's own type, such as "CT Imaging Report", belongs to."""

from chartsift.nlp.matching.matcher import Matcher, Pattern, tokens_of
from chartsift.rules.loading import Pack
from chartsift.rules.references import NOTE_TYPE

_REMEMBERED = 10_000  # types; a hospital has some hundreds


class NoteTypes(dict[str | None, frozenset[str]]):
    """For a type as a table spells it, the names that conditions know it by."""

    def __init__(self, pack: Pack) -> None:
        self._names = [NOTE_TYPE + name for name in pack.note_types]
        expander = pack.expander()
        self._matcher = Matcher(
            [Pattern(key, expander.expand_all(terms)) for key, terms in enumerate(pack.note_types.values())]
        )

    def __missing__(self, note_type: str | None) -> frozenset[str]:
        if not note_type or not self._names:
            return frozenset()
        # Exports often spell a type as a code, such as RADIOLOGY_REPORT.
        hits = self._matcher.find(tokens_of([note_type, note_type.replace("_", " ")]))
        names = frozenset(self._names[key] for key in hits.key.tolist())
        if len(self) < _REMEMBERED:
            self[note_type] = names
        return names
