"""`chartsift demo fungal`: invasive fungal disease in synthetic CT reports."""

from pathlib import Path

from chartsift.synthetic.demo import Demo
from chartsift.synthetic.scans import ct_reports
from chartsift.synthetic.tables import write_study

PATIENTS = 300


def write(folder: Path, seed: int, patients: int = PATIENTS) -> None:
    write_study(
        ct_reports(patients, seed), folder, "fungal", "Invasive fungal disease in synthetic CT reports"
    )


DEMO = Demo(write)
