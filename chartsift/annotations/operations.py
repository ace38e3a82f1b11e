"""What scoring operations needs beyond labels: a check of how they were chosen, and their notes."""

from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.special import bdtr, bdtrc

from chartsift.annotations.comparison import Score
from chartsift.annotations.model import Corpus, Span
from chartsift.errors import ChartsiftError
from chartsift.evidence import NOTES_SOURCE
from chartsift.runs.folder import Run
from chartsift.tables import ReadOptions, match_ids
from chartsift.tables.readers import to_frame

_NEARLY_ALL = 0.95  # with this share of the operations labelled, it matters little how they were chosen
_CHANCE = 0.001
_MOST_CHARTS = 500  # as many as the report shows


def weigh_or_withhold(score: Score, run: Run | None) -> None:
    """Keep only the operations that have weights or, if a selection has none, withhold its figures.

    Reviewers read mostly what was flagged, so their labels flatter unless each is weighed.
    """
    gold = score.gold
    if weighed := {name: own for name, own in gold.documents.items() if own.weight is not None}:
        score.remarks.append(
            'The labels are a sample, so counts and figures are weighed by "sample_weight". '
            "While flagged cases are unread, use the intervals of chartsift validate."
        )
        if rest := len(gold.documents) - len(weighed):
            score.remarks.append(f"Left out, as they have no weight: {rest:,} of the operations.")
        gold.documents = weighed
    elif _is_selected(gold, _verdicts(score, run)):
        score.withheld = True
        score.remarks.append(
            "Precision, recall and kappa are withheld: the labelled operations are no random part of the "
            "whole, and have no weights. Draw a sample with chartsift audit and review it; then use "
            "chartsift validate, or export the labels again."
        )


def _verdicts(score: Score, run: Run | None) -> pd.Series:
    """By id, the other side's label for each operation that could have been reviewed."""
    if not run:
        return pd.Series(
            {name: own.labels[0].value for name, own in score.found.documents.items() if own.labels}
        )
    topics = [label.topic for own in score.gold.documents.values() for label in own.labels]
    topic = next((name for name in topics if name in run.pack.episodes), next(iter(run.pack.episodes)))
    rows = run.table("episodes", topic=[topic]).set_index("operation_id")
    is_open = rows["window_end"] > (run.manifest.latest_note_time or pd.Timestamp.max)
    is_blank = is_open | (rows["label"] == (run.pack.episodes[topic].no_record or ""))
    return rows.loc[~is_blank, "label"]


def _is_selected(gold: Corpus, verdicts: pd.Series) -> bool:
    """Whether the labels are the workbench's, or favour some verdict more than chance would."""
    spellings = match_ids(gold.documents, verdicts.index)
    is_labelled = verdicts.index.isin([spellings.get(name, name) for name in gold.documents])
    if verdicts.empty or is_labelled.mean() >= _NEARLY_ALL:
        return False
    groups = pd.Series(is_labelled).groupby(verdicts.to_numpy())
    labelled, sizes, share = groups.sum().to_numpy(), groups.size().to_numpy(), is_labelled.mean()
    tails = np.minimum(bdtr(labelled, sizes, share), bdtrc(labelled - 1, sizes, share))
    return gold.from_workbench or bool(tails.min() < _CHANCE)


def add_charts(score: Score, run: Run, notes: Any, options: ReadOptions | None) -> None:
    """Give each wrongly labelled operation its notes as one text, with the rules' evidence marked."""
    names = list(dict.fromkeys(found.id for found in score.differences))[:_MOST_CHARTS]
    if not names:
        return
    episodes = run.table("episodes").drop_duplicates("operation_id").set_index("operation_id")
    spellings = match_ids(names, episodes.index)
    wrong = episodes.loc[[spellings.get(name, name) for name in names]]
    known = run.table("documents", ["patient_id"])["patient_id"].dropna().unique()
    patients = match_ids(wrong["patient_id"], known)
    wrong["patient_id"] = [patients.get(name, name) for name in wrong["patient_id"]]
    among = set(wrong["patient_id"])
    try:
        parts = list(run.note_tables(notes, options, patient_id=among))
    except ChartsiftError:
        if notes is not None:
            raise
        score.found.problems.append(f"{run.folder}: its notes cannot be read again; give them with --notes")
        return
    charts = to_frame(pa.concat_tables(parts)).sort_values(["note_time", "note_id"])
    marks, spans = _evidence(run, {*among, *episodes.loc[wrong.index, "patient_id"]}), {}
    for name, (operation_id, operation) in zip(names, wrong.iterrows(), strict=True):
        own, chart = marks[operation_id], charts[charts["patient_id"] == operation["patient_id"]]
        window = operation["operation_time"].normalize(), operation["window_end"]
        chart = chart[chart["note_time"].dt.normalize().between(*window) | chart["note_id"].isin(own)]
        text, spans[name] = _as_one_text(chart, own)
        score.gold.documents[name].text = text or None
    score.differences = [found._replace(found_spans=spans.get(found.id, ())) for found in score.differences]


def _evidence(run: Run, patients: set[str]) -> dict[Any, dict[str, set[Span]]]:
    """By operation and note, the words that met a criterion or, where none did, all that counted."""
    columns = ["operation_id", "source_id", "number", "start", "end", "grounds", "criteria"]
    rows = run.arrow_table("evidence", columns, source=[NOTES_SOURCE], patient_id=patients).to_pylist()
    numbered = {(row["source_id"], row["number"]): row for row in rows}
    decided = {row["operation_id"] for row in rows if row["criteria"]}
    marks: dict[Any, dict[str, set[Span]]] = defaultdict(lambda: defaultdict(set))
    for row in rows:
        if row["criteria"] or row["operation_id"] not in decided:
            note = row["source_id"]
            # A note's verdict has no offsets, and stands on other rows of that note.
            grounds = [numbered[note, number] for number in row["grounds"] or ()]
            for words in grounds if row["start"] is None else [row]:
                marks[row["operation_id"]][note].add((words["start"], words["end"]))
    return marks


def _as_one_text(notes: pd.DataFrame, marks: dict[str, set[Span]]) -> tuple[str, tuple[Span, ...]]:
    text, spans = "", []
    for note in notes.to_dict("records"):
        text += f"[Note {note['note_id']}, {note['note_time']:%Y-%m-%d}]\n"
        spans += [(len(text) + start, len(text) + end) for start, end in marks.get(note["note_id"], ())]
        text += f"{'' if pd.isna(note['text']) else note['text']}\n\n"
    return text.rstrip(), tuple(sorted(spans))
