"""Trains the note model of `nlp.note_model` on a site's labelled notes, and writes its folder."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

from chartsift.config import yaml_text
from chartsift.errors import ChartsiftError
from chartsift.ml.corrections import FEWEST, FOLDS, Corrector, LabelledRows, RankingTrial, ranking_trial
from chartsift.ml.dataset import Dataset, Feature
from chartsift.ml.harness.labels import TableSource, labelled, labels_by_id
from chartsift.ml.harness.repeats import with_copies_together
from chartsift.ml.harness.statistics import Measures, from_counts, patient_numbers
from chartsift.ml.plain_table import NO_PATIENTS, as_labels, read_with_labels
from chartsift.nlp.engine import engine_for
from chartsift.nlp.note_model import TRAINED_WITH, NoteWeights, label_of, note_signs, score_concept
from chartsift.nlp.stages import NOTE_MODEL
from chartsift.rules.loading import Pack, load_pack
from chartsift.rules.schema import FORMAT
from chartsift.tables import NOTES, Column, Layout, ReadOptions, read_table
from chartsift.tables.folders import RULES
from chartsift.tables.layout import or_as_usual
from chartsift.tables.origin import name_of
from chartsift.wording import counted, counted_remarks

SPREAD = 0.3  # log-odds; a note has a hundred signs, so each may move less than an operation's
_REACH = 2.0  # the log-odds of the pack's first label; its default label has as much against it
_MEASURES = {"sensitivity": "Sensitivity", "ppv": "PPV", "f1": "F1"}


@dataclass(frozen=True)
class TrainedNoteModel:
    """A fitted model, with its cross-validation."""

    pack: Pack
    weights: NoteWeights
    threshold: float
    trial: RankingTrial
    measures: dict[str, dict[str, float]]  # for the "rules" and for what was "learned"
    remarks: list[str]

    def lines(self) -> list[str]:
        """What the command prints."""
        rules, learned = self.measures["rules"], self.measures["learned"]
        lines = [*self.remarks, f"Cross-validation by patient, in {FOLDS} folds:", *self.trial.lines()]
        lines += [
            f"  {title:<18}{rules[name]:>7.3f}{learned[name]:>9.3f}" for name, title in _MEASURES.items()
        ]
        ranks = "It ranks better" if self.trial.is_better else "It is not shown to rank better"
        labels = "higher" if learned["f1"] > rules["f1"] else "no higher"
        return [
            *lines,
            f"{ranks} than the rules alone, and its F1 is {labels}.",
            f"A note is positive from a probability of {self.threshold:.3f}.",
        ]

    def write(self, folder: Path) -> None:
        """Write the model's three files to a folder that exists."""
        topic, concept = self.weights.topic, score_concept(self.weights.topic)
        case = {"name": "the model's threshold is reached", "label": "positive"}
        cases = [case | {"any": [f"{concept} >= {self.threshold:.6f}"]}]
        added = {"format": FORMAT, "name": self.pack.name, "extends": [TRAINED_WITH]}
        added |= {"concepts": {concept: {"terms": []}}, "documents": {f"{topic}_model": {"cases": cases}}}
        (folder / TRAINED_WITH).write_text(self.pack.to_yaml(), "utf-8")
        (folder / RULES).write_text(yaml_text(added, default_flow_style=None), "utf-8")
        (folder / NOTE_MODEL).write_text(self.weights.model_dump_json(indent=1), "utf-8")


def train_note_model(
    source: TableSource,
    rules: str | Path | Pack = "ssi",
    *,
    label: str | None = None,
    positive: str | None = None,
    labels: TableSource | None = None,
    options: ReadOptions | None = None,
    seed: int = 0,
) -> TrainedNoteModel:
    """Fit a logistic model to the mentions and verdicts of labelled notes, starting from the rules' verdict.

    The labels are in the notes' column `label`, or in `labels`, a table with that column and `note_id`.
    `positive` is the label of a case, where it is not 1, yes or positive.
    """
    pack = load_pack(rules)
    if not pack.documents:
        raise ChartsiftError(f"the pack {pack.name} labels no notes; give --rules a pack that has documents")
    topic = "ssi" if "ssi" in pack.documents else next(iter(pack.documents))
    dataset = _labelled_notes(source, label or "label", positive, labels, options or ReadOptions())
    notes = dataset.table.reindex(columns=["text", "note_time", "note_type"]).astype(object)
    texts, times, types = (own.tolist() for _, own in notes.where(notes.notna(), None).items())
    parsed = engine_for(pack).read_many(texts, times, note_types=types)
    rule = pack.documents[topic]
    named = list(dict.fromkeys(case.label for case in rule.cases if case.label != rule.default))
    starts = {name: _REACH * (1 - at / len(named)) for at, name in enumerate(named)} | {rule.default: -_REACH}
    rows = LabelledRows(
        [list(note_signs(note, topic)) for note in parsed],
        np.array([starts[label_of(note, topic)] for note in parsed]),
        dataset.table["label"].to_numpy(int),
        patient_numbers(dataset.table),
        np.ones(len(parsed)),
    )
    if not rows.are_enough():
        raise ChartsiftError(
            f"{dataset.name}: too few to learn from; label notes of at least {FEWEST} positive and "
            f"{FEWEST} negative patients, and aim for 50 of each"
        )
    corrector = Corrector(rows, SPREAD)
    held_out = corrector.held_out(seed)
    trial = ranking_trial(rows, held_out, seed)
    # The rules get their best threshold too, which settles whether "probable" counts.
    measures = {
        name: _measures(rows.labels, scores, corrector.folds(seed))
        for name, scores in (("rules", rows.start), ("learned", held_out))
    }
    card = {"trained_on": date.today(), "notes": len(parsed), "positives": int(rows.labels.sum())}
    card |= {
        "rules": measures["rules"] | dict(trial.rules),
        "learned": measures["learned"] | dict(trial.learned),
    }
    shift, corrections = corrector.corrections()
    return TrainedNoteModel(
        pack,
        NoteWeights(topic=topic, shift=shift, labels=starts, corrections=corrections, card=card),
        float(expit(_best_cut(rows.labels, held_out))),
        trial,
        measures,
        [f"{counted(len(parsed), 'labelled note')}, {card['positives']:,} positive.", *dataset.remarks],
    )


def _labelled_notes(
    source: TableSource, label: str, positive: str | None, labels: TableSource | None, options: ReadOptions
) -> Dataset:
    """The notes that have a label and some text, read as a run reads them."""
    name = name_of(source)
    answer = Column(label, "flag" if positive is None else "text", required=True)
    if labels is None:
        given = notes = read_with_labels(source, replace(NOTES, columns=(*NOTES.columns, answer)), options)
    else:
        notes = read_table(source, NOTES, options)
        layout = Layout("labels", (replace(NOTES.columns[0], required=True, unique=False), answer))
        theirs = {own: or_as_usual(named) for own, named in options.columns.items() if own == "note_id"}
        given = read_with_labels(labels, layout, ReadOptions(columns=theirs, encoding=options.encoding))
    origin = name if labels is None else name_of(labels)
    known = labels_by_id(
        given["note_id"], as_labels(given[label], positive, origin), notes["note_id"], origin
    )
    strangers = int((~known.index.isin(notes["note_id"])).sum())
    is_blank = notes["text"].fillna("").str.strip() == ""
    patients = notes.reindex(columns=["patient_id"])["patient_id"].astype("string")
    table = notes.assign(
        episode_id=notes["note_id"],
        patient_id=patients.fillna("note " + notes["note_id"]),
        label=notes["note_id"].map(known.astype(float)),
    )[~is_blank]
    remarks = [NO_PATIENTS] * bool(patients.isna().all()) + counted_remarks(
        {"Notes with no text, left out": is_blank.sum(), "Labels whose id is that of no note": strangers}
    )
    dataset = labelled(Dataset(table, [], {}, [], remarks, name=name, unit="note"))
    return with_copies_together(dataset, [Feature("text", "text")])


def _best_cut(labels: np.ndarray, scores: np.ndarray) -> float:
    """The score from which on calling notes positive gives the highest F1, midway to the next lower one."""
    levels = pd.Series(labels).groupby(scores).agg(["sum", "size"])[::-1].cumsum()
    best = int((levels["sum"] / (levels["size"] + labels.sum())).argmax())
    return float(np.mean(levels.index[best : best + 2]))


def _measures(
    labels: np.ndarray, scores: np.ndarray, folds: Iterable[tuple[np.ndarray, np.ndarray]]
) -> dict[str, float]:
    """Sensitivity, PPV and F1, with each fold's threshold chosen on the other folds."""
    flagged = np.zeros(len(labels), bool)
    for others, fold in folds:
        flagged[fold] = scores[fold] >= _best_cut(labels[others], scores[others])
    cells = np.bincount(2 * ~flagged + (labels == 0), minlength=4)  # TP, FP, FN, TN
    found: Measures = from_counts(*cells)
    return {name: float(np.nan_to_num(found[name])) for name in _MEASURES}
