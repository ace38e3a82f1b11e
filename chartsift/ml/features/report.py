"""What a report is classified on: its sentences, its type of scan, and the verdict of the study's pack."""

import re
from collections.abc import Sequence

import pandas as pd

from chartsift.ehr.events import Events
from chartsift.errors import ChartsiftError
from chartsift.ml.episodes.reports import REPORTS, read_reports
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.parts import Block, Columns
from chartsift.nlp.engine import engine_for
from chartsift.nlp.marked_words import Sentence, marked_texts
from chartsift.tables import Column, Layout, match_ids
from chartsift.wording import counted

SENTENCES = Layout(
    "sentences",
    (
        Column("note_id", "id", aliases=("report_id",)),
        Column("text", aliases=("sentence",), is_note=True),
        Column("start", "number"),
        Column("label", "flag"),
    ),
).requiring("note_id", "text", "label")


class Report(Block):
    """What a report is classified on: its sentences, its type of scan, and the verdict of the study's pack.

    The block also gives each report `rule_positive` and, where it was annotated, `sentence_labels`.
    """

    answer_tables = ("sentences",)

    def layouts(self) -> dict[str, Layout]:
        return {"reports": REPORTS}

    def optional_layouts(self) -> dict[str, Layout]:
        return {"sentences": SENTENCES}

    def build(self, cohort: Cohort, columns: Columns) -> None:
        if not cohort.pack.documents:
            raise ChartsiftError(
                f'{columns.block}: the pack "{cohort.pack.name}" has no topic under "documents"'
            )
        reports, engine = read_reports(cohort.events), engine_for(cohort.pack)
        parsed, split = zip(*marked_texts(engine, reports["text"].tolist()), strict=True)
        tokens = ["\n".join(" ".join(own.words + own.concepts) for own in sentences) for sentences in split]
        description = "Each sentence's words and concepts, with their context"
        columns.add("sentences", pd.Series(tokens, dtype=object), "text", description, encoder="sentences")
        columns.add("scan_type", reports["scan_type"], "category", "The type of scan")
        # The pack's last topic, which is a site's own where it extends another pack.
        verdicts = pd.Series([own.verdicts[-1].label for own in parsed])
        columns.add("verdict", verdicts, "category", "The verdict of the rules")
        cohort.episodes["rule_positive"] = verdicts != engine.topics[-1].rule.default
        if "sentences" in cohort.events.tables:
            cohort.episodes["sentence_labels"] = _annotations(cohort.events, reports, split)


def _annotations(events: Events, reports: pd.DataFrame, split: Sequence[list[Sentence]]) -> pd.Series:
    """For each report with any span, a digit for each sentence: 1 where it overlaps a positive span."""
    spans, where = events.frame("sentences"), events.tables["sentences"].where
    spans["note_id"] = spans["note_id"].replace(match_ids(spans["note_id"], reports["note_id"]))
    rows = pd.Index(reports["note_id"]).get_indexer(spans["note_id"])
    if strays := int((rows < 0).sum()):
        events.remarks.append(f"sentences: left out {counted(strays, 'row')} of no known report.")
    marks = pd.Series(None, reports.index, dtype=object)
    for row, own in spans[rows >= 0].groupby(rows[rows >= 0]):
        text, positive = reports["text"][row], []
        for words, start, label in own[["text", "start", "label"]].to_numpy():
            if not (places := _places(text, words, start)):
                raise ChartsiftError(
                    f'{where}: the text of a row is not in its report, "{reports["note_id"][row]}"; '
                    "copy the words as they stand there"
                )
            positive += places if label else []
        marks[row] = "".join(
            "1" if any(start < part.end and end > part.start for start, end in positive) else "0"
            for part in split[row]
        )
    return marks


def _places(text: str, words: str, start: float) -> list[tuple[int, int]]:
    """By its words, as offsets shift when line ends change. `start` only chooses among repeats."""
    pattern = r"\s+".join(map(re.escape, words.split()))
    places = [found.span() for found in re.finditer(pattern, text, re.IGNORECASE)]
    return places if pd.isna(start) else sorted(places, key=lambda place: abs(place[0] - start))[:1]
