"""The lines that the rule author's commands print."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from chartsift.wording import aligned, counted

if TYPE_CHECKING:
    from chartsift.annotations.progress import Progress
    from chartsift.authoring.changes import Change
    from chartsift.authoring.rule_counts import Firing
    from chartsift.authoring.term_suggestions import Suggestions


def firing_lines(firings: "list[Firing]", notes: int) -> Iterator[str]:
    kinds = list(dict.fromkeys(found.rule.partition(".")[0] for found in firings))

    def order(found: "Firing") -> tuple[int, int]:
        kind = found.rule.partition(".")[0]
        return kinds.index(kind), 0 if kind == "documents" else -found.times

    rows = [
        [rule, f"{times:,}", f"{in_notes:,}", "" if affirmed is None else f"{affirmed:,}", where]
        for rule, where, times, in_notes, affirmed in sorted(firings, key=order)
        if times
    ]
    yield f"In {counted(notes, 'note')}:"
    yield from aligned([["rule", "times", "notes", "affirmed", ""], *rows], numbers=(1, 2, 3))
    for kind in kinds:
        idle = [f.rule.partition(".")[2] for f in firings if not f.times and f.rule.startswith(f"{kind}.")]
        if idle:
            yield f"Never fired, {kind}: {', '.join(idle)}"


def change_lines(changes: "list[Change]", notes: int, limit: int) -> Iterator[str]:
    """The changes under their rules: those of labels first, and then the largest group first."""
    relabelled = {change.note_id for change in changes if change.kind == "label"}
    changed = {change.note_id for change in changes}
    yield f"{len(changed):,} of {counted(notes, 'note')} changed, {len(relabelled):,} with another label."
    groups: dict[tuple[bool, str], list[Change]] = {}
    for change in changes:
        groups.setdefault((change.kind != "label", change.rule), []).append(change)
    for (_, rule), group in sorted(groups.items(), key=lambda item: (item[0][0], -len(item[1]))):
        kinds = Counter(change.kind for change in group)
        words = {"label": "relabelled", "flags": "with other flags", "span": "with another span"}
        tally = ", ".join(f"{count:,} {words.get(kind, kind)}" for kind, count in kinds.items())
        yield ""
        yield f"{rule} ({group[0].where}): {tally}"
        yield from aligned([[c.note_id, _what(c), c.context] for c in group], limit=limit)


def _what(change: "Change") -> str:
    if change.kind in ("added", "removed"):
        return f"{change.kind}, {change.new or change.old}"
    return f"{change.name}: {change.old or 'none'} -> {change.new or 'none'}"


def progress_lines(progress: "Progress", limit: int) -> Iterator[str]:
    yield (
        f"Against the gold standard ({counted(progress.compared, 'note')}): {len(progress.fixed):,} fixed, "
        f"{len(progress.broken):,} broken, {len(progress.still_wrong):,} still wrong."
    )
    yield from progress.remarks
    for title, tense, found in (("Broken", "now", progress.broken), ("Fixed", "was", progress.fixed)):
        rows = []
        for error in found:
            if error.level == "document":
                rows.append([error.id, error.name, f"gold {error.gold}, {tense} {error.found}"])
                continue
            start, end = (error.gold_spans or error.found_spans)[0]
            said = (
                f"gold {error.gold}, {tense} {error.found}"
                if error.kind == "value"
                else f"{tense} {error.kind}"
            )
            rows.append([error.id, f"{error.name} at {start}:{end}", said])
        if rows:
            yield f"{title}:"
            yield from aligned(rows, limit=limit)


def suggestion_lines(concept: str, found: "Suggestions", notes: int, is_inherited: bool) -> Iterator[str]:
    yield f"{concept} matches {counted(found.known, 'time')} in {counted(notes, 'note')}."
    titles = {"misspelling": "Misspellings", "word form": "Word forms", "related": "Used in the same way"}
    for kind, title in titles.items():
        rows = [
            [term, f"{times:,}", reason, f"{note_id}: {example}"]
            for own_kind, term, times, reason, note_id, example in found.proposed
            if own_kind == kind
        ]
        if rows:
            yield from ("", f"{title}:", *aligned(rows, numbers=(1,)))
    if not found.proposed:
        yield "Nothing to propose; more notes, or more terms to start from, would help."
        return
    if is_inherited:
        yield "\nAdd those that you accept to a pack that extends this one:"
        yield f"concepts:\n  {concept}: {{add: [TERM, TERM]}}"
    else:
        yield f"\nAdd those that you accept to the terms of {concept}."
