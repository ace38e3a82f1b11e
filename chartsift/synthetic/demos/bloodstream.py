"""Serious bloodstream infection in synthetic children with a central line."""

from importlib.util import find_spec
from pathlib import Path

from chartsift.synthetic.demo import Demo
from chartsift.synthetic.tables import write_study
from chartsift.synthetic.ward.chart import Bout, Patient, Ward
from chartsift.synthetic.ward.encoder import write_encoder

PATIENTS = 600
DEEP = ("torch", "transformers", "optuna")

_PROTOCOL = "protocol:\n  outer_folds: none\n  holdout: {since: 2023-07-01}\n"
_WITH_DEEP = """\
remarks:
  - The demo downloads nothing, so its encoder is a tiny untrained stand-in; study.yaml names a real one.
features:
  embeddings:
    # For Clinical BERT, write  encoder: emilyalsentzer/Bio_ClinicalBERT  and  download: yes
    encoder: encoder
models:  # with small searches, to be quick
  - name: boosting
    grid: {max_depth: 3, max_iter: [50, 100], max_features: 0.2, l2_regularization: 10}
  - name: bilstm
    grid: {trials: 4, steps: 4, hidden: [8, 24], epochs: 6, learning_rate: [0.003, 0.02]}
"""
_WITHOUT_DEEP = """\
remarks:
  - >-
    Left out, as the deep extra is not installed: the BiLSTM, and the inputs EMBEDDINGS and
    STRUCTURED + EMBEDDINGS. To add them, run: pip install "chartsift[deep]"
    (or in a clone: pip install ".[deep]")
"""


def write(folder: Path, seed: int, patients: int = PATIENTS) -> None:
    ward = Ward(seed)
    random = ward.random
    for number in range(patients):
        patient = ward.admit(number, 24 * random.uniform(0.5, 16), years=5)
        age, inserted = round(random.uniform(0, 17), 1), max(0, random.uniform(-48, 36))
        ward.add("patients", patient, age=age, sex=random.choice("FM"))
        ward.period("stays", patient, 0, patient.hours)
        ward.period(
            "lines", patient, min(inserted, patient.hours / 2), patient.hours * random.uniform(0.8, 1)
        )
        if patient.hours > 96:
            _fall_ill(ward, patient, random.uniform(60, 0.8 * patient.hours), risk=0.36 - 0.012 * age)
        ward.measure("vitals", patient, every=12)
        ward.measure("labs", patient, every=48, names=["WBC", "CRP", "Platelets", "Hemoglobin"])
        ward.write_notes(patient, every=20)
    if all(map(find_spec, DEEP)):
        write_encoder([note["text"] for note in ward.tables["notes"]], folder / "encoder", seed)
        extends, more = "bloodstream", _WITH_DEEP
    else:
        extends, more = "bloodstream-plain", _WITHOUT_DEEP
    write_study(ward.tables, folder, extends, "Bloodstream infection (synthetic)", more + _PROTOCOL)


def _fall_ill(ward: Ward, patient: Patient, onset: float, risk: float) -> None:
    """The generator gives no label. Only the first of these courses meets the definition."""
    random = ward.random
    fate = random.random()
    if fate < risk:
        patient.bouts.append(Bout(onset, random.uniform(30, 110)))
        ward.work_up(
            patient, onset, random.choice(["Staphylococcus aureus", "Klebsiella pneumoniae"]), days=10
        )
    elif fate < risk + 0.15:
        patient.bouts.append(Bout(onset, random.uniform(24, 72), peak=0.6))
        ward.work_up(patient, onset, "No growth", days=random.choice([1.5, 7]))
    elif fate < risk + 0.2:  # a contaminant, for which treatment is soon stopped
        ward.work_up(patient, onset, "Staphylococcus epidermidis", days=1)


DEMO = Demo(write)
