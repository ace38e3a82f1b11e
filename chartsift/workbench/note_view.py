"""Shows a note to a reviewer: the operation's evidence is marked, and templates and copies are folded."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from markupsafe import Markup

from chartsift.authoring.note_account import account_for
from chartsift.report.explanation import Explanation
from chartsift.report.highlights import Highlight, highlight
from chartsift.surveillance.review.case_evidence import QUOTED, Exhibit
from chartsift.surveillance.review.chart import Chart
from chartsift.surveillance.review.note_index import ChartNote
from chartsift.surveillance.review.sources import Review

_FOLD = Markup('<details class="fold"><summary>{}</summary>{}</details>')
_REASONS = {"template": "Template text", "copied": "Copied from an earlier note"}
_SHORTEST_FOLD = 200  # characters; less than this is quicker to read than to open
Stretch = tuple[int, int]


class NoteViews:
    """The notes of one operation's chart, as HTML."""

    def __init__(self, review: Review, chart: Chart) -> None:
        self._review, self._chart = review, chart
        self._places = {note_id: place for place, note_id in enumerate(chart.notes)}
        self._first_written: dict[tuple[str, str], int] = {}  # by pair of lines, the place of the note
        self._compared = 0

    def plain(self, note: ChartNote) -> Markup:
        return highlight(note.text, [])

    def marked(self, note: ChartNote, every_finding: bool = False) -> Markup:
        """The note with the run's evidence. `every_finding` reads it again, for all else that it mentions."""
        marks, ignored = list(self._evidence_marks(note)), []
        for exhibit in self._chart.set_aside:
            if exhibit.source_id == note.note_id and (spans := self._spans(exhibit, note)):
                ignored.append((_sentence_at(note.text, exhibit, spans), _REASONS[exhibit.findings[0]]))
        ignored += [(stretch, _REASONS["copied"]) for stretch in self._copied(note)]
        counted = [mark for mark in marks if "evidence" in mark.kind]
        if every_finding:
            account = account_for(self._review.engine, note.text, note.note_time, note_type=note.note_type)
            # What gives the note its own label need not count for this operation.
            marks += [
                mark._replace(kind="mention") if mark.kind == "evidence" else mark
                for mark in Explanation(account).highlights()
            ]
            leaflets = {
                (cue.scope_start, cue.scope_end)
                for mention in account.parsed.mentions
                for cue in mention.modifiers
                if cue.kind == "cues" and account.pack.cues[cue.rule].scope == "passage"
            }
            ignored += [(own, _REASONS["template"]) for own in leaflets if own[1] - own[0] >= _SHORTEST_FOLD]
        return _folded(note.text, marks, ignored, counted)

    def sentence(self, exhibit: Exhibit) -> Markup:
        """An exhibit's sentence, with the words that count marked."""
        note = self._chart.notes.get(exhibit.source_id)
        if not note or not (spans := self._spans(exhibit, note)):
            return highlight(exhibit.text or "The note has changed since the run.", [])
        start, end = _sentence_at(note.text, exhibit, spans)
        first, last = max(start, spans[0][0] - QUOTED), min(end, spans[-1][1] + QUOTED)
        before, after = "…" * (first > start), "…" * (last < end)
        shift, kind = len(before) - first, "evidence" if exhibit.decides else "mention"
        marks = [Highlight(low + shift, high + shift, kind) for low, high in spans]
        return highlight(before + note.text[first:last] + after, marks)

    def _evidence_marks(self, note: ChartNote) -> Iterator[Highlight]:
        """The first mark of each exhibit has the class by which the page's script finds it."""
        for exhibit in self._chart.exhibits:
            if exhibit.is_note and exhibit.source_id == note.note_id:
                kind = "evidence" if exhibit.decides else "mention"
                kind += " new" if exhibit.key in self._chart.new else ""
                title = "; ".join(exhibit.criteria or exhibit.findings)
                for place, span in enumerate(self._spans(exhibit, note)):
                    yield Highlight(*span, kind + ("" if place else f" at-{exhibit.key}"), title)

    def _spans(self, exhibit: Exhibit, note: ChartNote) -> list[Stretch]:
        """The run's offsets, where they still hold its words. A run of format 1 did not keep the words."""
        return sorted(
            (start, end)
            for (start, end), words in exhibit.spans.items()
            if (note.text[start:end] == words if words else not self._review.notes.changed)
        )

    def _copied(self, note: ChartNote) -> Iterator[Stretch]:
        """The long stretches whose lines stand, in the same order, in earlier notes of the chart."""
        place = self._places[note.note_id]
        for earlier in list(self._chart.notes.values())[self._compared : place]:
            for pair in pairwise(filter(None, map(str.strip, earlier.text.splitlines()))):
                self._first_written.setdefault(pair, self._compared)
            self._compared += 1
        lines, start = [], 0
        for line in note.text.splitlines(keepends=True):
            if words := line.strip():
                lines.append((words, start, start + len(line)))
            start += len(line)
        for is_old, run in groupby(
            pairwise(lines), lambda two: self._first_written.get((two[0][0], two[1][0]), place) < place
        ):
            pairs = list(run)
            if is_old and pairs[-1][1][2] - pairs[0][0][1] >= _SHORTEST_FOLD:
                yield pairs[0][0][1], pairs[-1][1][2]


def _sentence_at(text: str, exhibit: Exhibit, spans: list[Stretch]) -> Stretch:
    """Where the exhibit's sentence stands. If the run did not keep it, the line of its words serves."""
    low, high = spans[0][0], max(end for _, end in spans)
    start = text.rfind(exhibit.sentence, 0, low + len(exhibit.sentence)) if exhibit.sentence else -1
    if start >= 0 and start + len(exhibit.sentence) >= high:
        return start, start + len(exhibit.sentence)
    end = text.find("\n", high)
    return text.rfind("\n", 0, low) + 1, len(text) if end < 0 else end


def _folded(
    text: str, marks: list[Highlight], ignored: list[tuple[Stretch, str]], counted: list[Highlight]
) -> Markup:
    """The marked text, with each ignored stretch folded unless it holds evidence that counts."""

    def part(start: int, end: int) -> Markup:
        start = end - len(text[start:end].lstrip("\r\n")) if start else start
        own = [mark._replace(start=mark.start - start, end=mark.end - start) for mark in marks]
        return highlight(text[start:end], own) if text[start:end].strip() else Markup()

    parts, done = [], 0
    for (start, end), reason in sorted(ignored, key=lambda own: (own[0][0], -own[0][1])):
        start = max(start, done)
        if text[start:end].strip() and not any(mark.start < end and start < mark.end for mark in counted):
            words = len(text[start:end].split())
            parts += [part(done, start), _FOLD.format(f"{reason} ({words:,} words)", part(start, end))]
            done = end
    return Markup().join([*parts, part(done, len(text))])
