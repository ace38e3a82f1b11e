"""Blocks of features from the rules' judgement of each operation, on what was known when its window ended."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa

from chartsift.ehr.evidence_rows import event_evidence
from chartsift.ehr.layouts import EVENT_TABLES, NOTES, OPERATIONS, STANDARD
from chartsift.episodes.verdicts import Judged, decide_episodes
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.parts import Columns, TableBlock
from chartsift.rules.conditions import case_name
from chartsift.tables import Layout


class VerdictBlock(TableBlock):
    """A block that reads the verdicts of the pack's episode rules."""

    table: str = "notes"

    def layouts(self) -> dict[str, Layout]:
        return {self.table: NOTES, "operations": OPERATIONS}

    def judge(self, cohort: Cohort, *more: pa.Table) -> Judged:
        """Judge the operations from the notes and any further evidence."""
        evidence = pa.concat_tables([cohort.evidence(self.table).evidence, *more])
        templates = cohort.templates(self.table) if cohort.follows_rules else None
        return decide_episodes(cohort.pack, evidence, cohort.operations(self.window), templates)


def _of_cohort(cohort: Cohort, verdicts: pd.DataFrame, topic: str) -> pd.DataFrame:
    """One topic's verdicts, in the order of the cohort's episodes."""
    own = verdicts[verdicts["topic"] == topic].set_index("operation_id")
    return own.reindex(cohort.episodes["episode_id"]).reset_index()


class RuleVerdict(VerdictBlock):
    """The verdict that the rules reach from the notes, and the day of its first evidence."""

    def build(self, cohort: Cohort, columns: Columns) -> None:
        stop, dates = cohort.bounds(self.window)["stop"], cohort.episodes["time"].dt.normalize()
        verdicts = self.judge(cohort).episodes
        for topic, rule in cohort.pack.episodes.items():
            own = _of_cohort(cohort, verdicts, topic)
            inside = (own["onset"] < stop).to_numpy()
            for label in rule.labels:
                if label != rule.default:
                    holds = (own["label"] == label).to_numpy(bool, na_value=False)
                    columns.add(
                        f"{topic}_{label}",
                        holds & inside,
                        "binary",
                        f"The rules call the operation {label} for {topic}",
                    )
            day = np.where(inside, (own["onset"] - dates).dt.days, cohort.days_to_stop(self.window))
            columns.add(
                f"{topic}_first_day",
                day,
                "measure",
                f"Day of the first evidence of {topic} (the day after the window if none)",
            )


class RuleCriteria(VerdictBlock):
    """The score, criteria, findings and attributes that a run gives, from the notes and the tables."""

    first_format = 2

    def optional_layouts(self) -> dict[str, Layout]:
        return {name: STANDARD[name] for name in EVENT_TABLES}

    def build(self, cohort: Cohort, columns: Columns) -> None:
        ids, pack = cohort.episodes["episode_id"], cohort.pack
        judged = self.judge(
            cohort, event_evidence(cohort.events, patients=set(cohort.episodes["patient_id"]))
        )
        links = judged.evidence.select(["operation_id", "topic", "findings"]).drop_null()
        findings = links.to_pandas().explode("findings")
        for topic, rule in pack.episodes.items():
            own = _of_cohort(cohort, judged.episodes, topic)
            columns.add(f"{topic}_score", own["score"], "measure", f"The rules' score for {topic}")
            listed = "; " + own["criteria"].fillna("") + "; "
            names = [case.name or case_name("episodes", topic, at) for at, case in enumerate(rule.cases)]
            met: dict[str, list[str]] = {}  # names that differ only in punctuation share a column
            for name in names:
                met.setdefault("_".join(re.findall(r"\w+", name.lower())), []).append(name)
            for key, alike in met.items():
                holds = listed.str.contains("|".join(re.escape(f"; {name}; ") for name in alike))
                columns.add(f"{topic}_met_{key}", holds, "binary", f"Criterion of {topic}: {alike[0]}")
            for name in rule.findings:
                having = findings["operation_id"][
                    (findings["topic"] == topic) & (findings["findings"] == name)
                ]
                words = name.replace("_", " ")
                columns.add(f"{topic}_has_{name}", ids.isin(having), "binary", f"Finding of {topic}: {words}")
            for name, attribute in rule.attributes.items():
                values = own[name].astype("string").str.lower().fillna("")
                for label in attribute.labels:
                    if label != attribute.default:
                        description = f"The rules give {topic} the {name} {label}".replace("_", " ")
                        columns.add(f"{topic}_{name}_{label}", values == label.lower(), "binary", description)
        if cohort.follows_rules:
            days = (cohort.episodes["window_end"] - cohort.episodes["time"].dt.normalize()).dt.days + 1
            columns.add("window_days", days, "count", "Days for which the rules watch the operation")
