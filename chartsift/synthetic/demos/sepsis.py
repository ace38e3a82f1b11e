"""Severe sepsis from notes and readings, on four years of synthetic stays."""

from pathlib import Path

from chartsift.synthetic.demo import Demo
from chartsift.synthetic.tables import write_study
from chartsift.synthetic.ward.chart import Bout, Patient, Ward

STAYS = 1_500
LABS = ("WBC", "Lactate", "Creatinine", "Bilirubin", "Platelets", "INR")
SETTINGS = """\
features:
  words: {size: 40}
  negation: {size: 40}
protocol:
  holdout: {since: 2024-01-01}
"""


def write(folder: Path, seed: int, stays: int = STAYS) -> None:
    ward = Ward(seed)
    for number in range(stays):
        patient = ward.admit(number, ward.random.uniform(24, 130), years=4)
        onset, fate = ward.random.uniform(2, patient.hours - 2), ward.random.random()
        if fate < 0.14:
            _turn_septic(ward, patient, onset)
        elif fate < 0.3:  # an infection that is treated in time, or something that looks like one
            patient.bouts.append(Bout(onset, ward.random.uniform(12, 60), peak=0.45))
            ward.work_up(patient, onset, "No growth", days=2)
        ward.period("stays", patient, 0, patient.hours)
        ward.measure("vitals", patient, every=8)
        ward.measure("labs", patient, every=24, names=LABS)
        ward.write_notes(patient, every=16)
    write_study(ward.tables, folder, "sepsis", "Severe sepsis (synthetic)", SETTINGS)


def _turn_septic(ward: Ward, patient: Patient, onset: float) -> None:
    """The generator gives no label: the study finds these onsets from the events."""
    patient.bouts.append(Bout(onset, ward.random.uniform(10, 90)))
    ward.work_up(patient, onset - 1.5, ward.random.choice(["No growth", "Escherichia coli"]), days=5)
    ward.result("vitals", patient, onset - 0.5, "Temperature", ward.random.uniform(38.3, 39.8))
    ward.result("vitals", patient, onset - 0.5, "Heart rate", ward.random.uniform(100, 135))
    ward.result("labs", patient, onset, "Lactate", ward.random.uniform(2.3, 6))


DEMO = Demo(write)
