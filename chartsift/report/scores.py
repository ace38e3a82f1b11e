"""Shows a score against a gold standard: as text for the terminal, and as a page of the errors."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from chartsift.annotations.comparison import Difference, Part, Score
from chartsift.annotations.measures import MEASURES
from chartsift.report.frame import render
from chartsift.report.highlights import Highlight, pieces
from chartsift.tables import write_table
from chartsift.wording import aligned, counted

_SHOWN = 500  # of each kind of difference on the page; errors.csv has them all
_AROUND = 160  # characters on each side of a span
_OPENING = 400  # characters of a note in which nothing is marked
_LONGEST_NOTE = 100_000
_WIDEST_MATRIX = 12
_KINDS = {
    "label": ("wrong label", "labels differ"),
    "missed": ("missed", "only the first"),
    "extra": ("false alarm", "only the second"),
    "class": ("wrong class", "classes differ"),
    "value": ("wrong attribute", "attributes differ"),
    "boundary": ("other boundaries", "boundaries differ"),
}


def _sides(score: Score) -> tuple[str, str]:
    return ("first", "second") if score.agreement else ("gold", "found")


def _heading(part: Part) -> str:
    return (
        f"Attribute {part.name}" if part.level == "attribute" else f"{part.level.capitalize()}s, {part.name}"
    )


def _estimate(value: float, low: float, high: float) -> str:
    return "-" if pd.isna(value) else f"{value:.2f} ({low:.2f} to {high:.2f})"


def _view(score: Score, part: Part) -> dict[str, Any]:
    """Lay out one part of the score as rows of text. With one class, the averages are left out."""
    table = part.table if len(part.table) > 3 else part.table[:1]
    rows = [
        [
            row["class"],
            *("" if pd.isna(row[side]) else f"{row[side]:,}" for side in ("gold", "found", "tp")),
            *(_estimate(row[name], row[f"{name}_low"], row[f"{name}_high"]) for name in MEASURES),
        ]
        for row in table.to_dict("records")
    ]
    kappa = part.kappa and f"Kappa{' by word' if part.level == 'mention' else ''} {_estimate(*part.kappa)}"
    has_matrix = part.name != "strict" and len(part.confusion) <= _WIDEST_MATRIX
    return {
        "heading": _heading(part),
        "header": ["", *_sides(score), "both", "precision", "recall", "F1"],
        "rows": rows,
        "kappa": kappa,
        "matrix": part.confusion if has_matrix else None,
    }


def _opening(score: Score) -> str:
    count = counted(score.compared, score.gold.unit)
    if score.agreement:
        return f"Agreement of {score.gold.name} (first) and {score.found.name} (second) on {count}."
    return f"{score.found.name} against the gold standard {score.gold.name}, on {count}."


def _kinds(score: Score) -> dict[str, tuple[str, int]]:
    counts = Counter(found.kind for found in score.differences)
    return {kind: (words[score.agreement], counts[kind]) for kind, words in _KINDS.items() if counts[kind]}


def _aligned(rows: list[list[str]]) -> Iterator[str]:
    return aligned(rows, numbers=range(1, len(rows[0])))


def score_text(score: Score) -> str:
    """Return the score as tables of plain text."""
    lines = [_opening(score), "In brackets: 95% intervals."]
    for part in score.parts:
        view = _view(score, part)
        lines += ["", view["heading"], *_aligned([view["header"], *view["rows"]])]
        if (matrix := view["matrix"]) is not None:
            corner = " \\ ".join(_sides(score))
            cells = [[label, *(f"{count:,}" for count in counts)] for label, counts in matrix.iterrows()]
            lines += ["", *_aligned([[corner, *matrix.columns], *cells])]
        lines += [f"  {view['kappa']}"] if view["kappa"] else []
    word = "Disagreements" if score.agreement else "Errors"
    counts = ", ".join(f"{count:,} {words}" for words, count in _kinds(score).values())
    return "\n".join([*lines, "", *score.remarks, f"{word}: {counts or 'none'}."])


def _pieces(text: str, found: Difference, start: int, end: int) -> list[tuple[str, str]]:
    sides = {"gold": found.gold_spans, "found": found.found_spans}
    marks = [Highlight(first - start, last - start, side) for side in sides for first, last in sides[side]]
    return [
        (piece, " ".join({mark.kind: None for mark in over}))
        for piece, over in pieces(text[start:end], marks)
    ]


def _excerpts(text: str, found: Difference) -> list[list[tuple[str, str]]]:
    windows: list[list[int]] = []
    for start, end in sorted({*found.gold_spans, *found.found_spans})[:20]:
        start, end = max(start - _AROUND, 0), min(min(end, start + 2 * _OPENING) + _AROUND, len(text))
        if windows and start <= windows[-1][1]:
            windows[-1][1] = max(end, windows[-1][1])
        else:
            windows.append([start, end])
    return [
        [("… " * (start > 0), ""), *_pieces(text, found, start, end), (" …" * (end < len(text)), "")]
        for start, end in windows[:3] or [[0, min(_OPENING, len(text))]]
    ]


def write_score(score: Score, folder: Path) -> None:
    """Write the score's tables to a folder, with a page that shows each error in its note."""
    cells = [
        (part.level, part.name, gold, found, count)
        for part in score.parts
        for (gold, found), count in part.confusion.stack().items()  # type: ignore[misc]
    ]
    write_table(score.table, folder / "scores.csv")
    write_table(
        pd.DataFrame(cells, columns=["level", "name", "gold", "found", "count"]), folder / "confusion.csv"
    )
    write_table(score.errors, folder / "errors.csv")
    seen: Counter[str] = Counter()
    cards, notes = [], {}
    for found in score.differences:
        seen[found.kind] += 1
        if seen[found.kind] <= _SHOWN:
            text = score.gold.documents[found.id].text
            cards.append({"difference": found, "excerpts": _excerpts(text, found) if text else []})
            notes[found.id] = (text or "")[:_LONGEST_NOTE]
    page = render(
        "scores.html",
        title="Agreement" if score.agreement else "Score",
        score=score,
        opening=_opening(score),
        sides=_sides(score),
        views=[_view(score, part) for part in score.parts],
        kinds=_kinds(score),
        cards=cards,
        notes=list(notes.items()),
        problems=score.unread + score.problems,
    )
    (folder / "report.html").write_text(page, "utf-8")
