"""The demos that classify texts: CT reports, the records of hospital stays, and chief complaints."""

from pathlib import Path

from chartsift.report.syndromic import summary, write_syndromic
from chartsift.surveillance.alerts import Limits
from chartsift.surveillance.syndromic.by_rules import RuleClassifier
from chartsift.surveillance.syndromic.complaints import classify, read_complaints
from chartsift.surveillance.syndromic.daily_alerts import monitor
from chartsift.synthetic.complaints import complaints
from chartsift.synthetic.demo import Demo
from chartsift.synthetic.scans import ct_reports
from chartsift.synthetic.stays import hospital_stays
from chartsift.synthetic.tables import write_study, write_tables

_SMALLER_HAI_SEARCH = """
# The paper's whole search takes many minutes. To run it, delete everything below.
remarks:
  - To be quick, this demo tunes on 2 inner folds, and boosting only on stems and a part of the paper's grid.
protocol: {inner_folds: 2}
models:
  - {name: majority, feature_sets: [Record length]}
  - {name: SVM, kind: rbf_svm, grid: {C: 1, gamma: 0.001}}
  - {name: SVM tuned, kind: rbf_svm}
  - name: GTB
    kind: tree_boosting
    grid: {learning_rate: 0.1, subsample: 1.0, max_depth: 3, n_estimators: 100}
  - name: GTB tuned
    kind: tree_boosting
    grid: {max_depth: [1, 3], n_estimators: [25, 50, 100, 200]}
    feature_sets: [Stem]
  - {name: two_step, feature_sets: [Context, SS-TFIDF 1000]}
"""
_SYNDROMES = {"flu": "flu_like", "respiratory": "acute_respiratory", "diarrhoea": "diarrhoea"}


def write_fungal(folder: Path, seed: int, patients: int = 300) -> None:
    """Write a study of invasive fungal disease in synthetic CT reports."""
    write_study(
        ct_reports(patients, seed), folder, "fungal", "Invasive fungal disease in synthetic CT reports"
    )


def write_hai(folder: Path, seed: int, patients: int = 100) -> None:
    """Write a study of hospital-acquired infection in synthetic stays."""
    name = "Hospital-acquired infection in synthetic stays"
    write_study(hospital_stays(patients, seed), folder, "hai", name, _SMALLER_HAI_SEARCH)


def write_complaints(folder: Path, seed: int) -> None:
    """Write complaints that hold an outbreak of diarrhoea, and one of an illness that no rule knows."""
    table = complaints(days=540, each_day=70, seed=seed)
    labelled = table[:3000].assign(syndrome=table["kind"].map(_SYNDROMES).fillna("other"))
    write_tables(
        {"complaints": table.drop(columns="kind"), "labelled": labelled[["text", "syndrome"]]}, folder
    )


def run_syndromic(folder: Path, jobs: int | None) -> list[str]:
    """Classify and monitor those complaints, write the report, and return the lines to print."""
    classified = classify(read_complaints(folder / "data" / "complaints.csv"), RuleClassifier(jobs=jobs))
    watched = monitor(classified, Limits())
    write_syndromic(classified, watched, Limits(), folder)
    return [f"On synthetic data: {summary(classified, watched)}"]


FUNGAL = Demo(write_fungal)
HAI = Demo(write_hai)
SYNDROMIC = Demo(write_complaints, run_syndromic)
