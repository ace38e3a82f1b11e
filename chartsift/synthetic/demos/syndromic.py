"""`chartsift demo syndromic`: an outbreak of diarrhoea, and one of an illness that no rule knows."""

from pathlib import Path

from chartsift.report.syndromic import summary, write_syndromic
from chartsift.surveillance.alerts.limits import Limits
from chartsift.surveillance.syndromic.by_rules import RuleClassifier
from chartsift.surveillance.syndromic.complaints import classify, read_complaints
from chartsift.surveillance.syndromic.monitoring import monitor
from chartsift.synthetic.complaints import complaints
from chartsift.synthetic.demo import Demo
from chartsift.synthetic.tables import write_tables

_SYNDROMES = {"flu": "flu_like", "respiratory": "acute_respiratory", "diarrhoea": "diarrhoea"}


def write(folder: Path, seed: int) -> None:
    table = complaints(days=540, each_day=70, seed=seed)
    labelled = table[:3000].assign(syndrome=table["kind"].map(_SYNDROMES).fillna("other"))
    write_tables(
        {"complaints": table.drop(columns="kind"), "labelled": labelled[["text", "syndrome"]]}, folder
    )


def run(folder: Path, jobs: int | None) -> list[str]:
    classified = classify(read_complaints(folder / "data" / "complaints.csv"), RuleClassifier(jobs=jobs))
    watched = monitor(classified, Limits())
    write_syndromic(classified, watched, Limits(), folder)
    return [f"On synthetic data: {summary(classified, watched)}"]


DEMO = Demo(write, run)
