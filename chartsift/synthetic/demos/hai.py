"""`chartsift demo hai`: hospital-acquired infection in synthetic stays."""

from pathlib import Path

from chartsift.synthetic.demo import Demo
from chartsift.synthetic.stays import hospital_stays
from chartsift.synthetic.tables import write_study

PATIENTS = 100
SMALLER_SEARCH = """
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


def write(folder: Path, seed: int, patients: int = PATIENTS) -> None:
    name = "Hospital-acquired infection in synthetic stays"
    write_study(hospital_stays(patients, seed), folder, "hai", name, SMALLER_SEARCH)


DEMO = Demo(write)
