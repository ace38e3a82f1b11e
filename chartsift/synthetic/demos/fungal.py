"""`chartsift demo fungal`: invasive fungal disease in synthetic CT reports."""

from pathlib import Path

from chartsift.synthetic.demo import Demo
from chartsift.synthetic.scans import ct_reports
from chartsift.synthetic.tables import write_tables

PATIENTS = 300
STUDY = """\
# A study of synthetic patients. Run it again with: chartsift evaluate study.yaml --out results
extends: fungal
name: Invasive fungal disease in synthetic CT reports
synthetic: true
tables:
  reports: data/reports.csv
  sentences: data/sentences.csv
  patients: data/patients.csv
"""


def write(folder: Path, seed: int, patients: int = PATIENTS) -> None:
    write_tables(ct_reports(patients, seed), folder)
    (folder / "study.yaml").write_text(STUDY, "utf-8")


DEMO = Demo(write)
