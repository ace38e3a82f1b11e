"""Triage of single positive tests for aspergillosis, in synthetic patients who are screened twice a week."""

from pathlib import Path

from chartsift.synthetic.demo import Demo
from chartsift.synthetic.tables import write_study
from chartsift.synthetic.ward.chart import Bout, Patient, Ward

PATIENTS = 400
WEEK = 168  # hours
BLOOD_COUNTS = ("ANC", "WBC", "Hemoglobin", "Platelets")
LABS = (*BLOOD_COUNTS, "Urea", "Creatinine", "ALT", "AST", "GGT", "Bilirubin", "LDH")


def write(folder: Path, seed: int, patients: int = PATIENTS) -> None:
    ward = Ward(seed)
    random = ward.random
    for number in range(patients):
        patient = ward.admit(number, 13 * WEEK, years=3)
        smoking, steroids = random.choice(["never", "never", "former", "current"]), random.random() < 0.4
        traits = {
            "age": random.randint(18, 78),
            "bmi": round(random.gauss(26, 4), 1),
            "sex": random.choice("FM"),
        }
        ward.add("patients", patient, **traits, smoking=smoking)
        onset = random.uniform(4 * WEEK, patient.hours)
        if infected := random.random() < 0.14 + 0.14 * steroids + 0.05 * (smoking == "current"):
            patient.bouts.append(Bout(onset, random.uniform(1, 3) * WEEK, peak=random.uniform(0.5, 1.1)))
            ward.add("onsets", patient, time=patient.time(onset))
        for _ in range(2):  # chemotherapy, and fevers of other causes
            patient.bouts.append(Bout(random.uniform(0, patient.hours), 2 * WEEK, random.uniform(0.2, 0.8)))
        if steroids:
            ward.give(
                patient, "Prednisolone", "PO", onset - random.uniform(1, 3) * WEEK, random.randint(5, 21)
            )
        _screen(ward, patient, onset if infected else None)
        ward.measure("labs", patient, every=WEEK, names=LABS)
        ward.measure("vitals", patient, every=WEEK / 3, names=["Temperature"])
    write_study(
        ward.tables, folder, "biomarker", "Biomarker triage (synthetic)", "label: invasive aspergillosis\n"
    )


def _screen(ward: Ward, patient: Patient, onset: float | None) -> None:
    for hour in ward.rounds(patient, WEEK / 2):
        brewing = onset is not None and abs(hour - onset) < WEEK
        for name in ("Galactomannan", "Aspergillus PCR"):
            result = "positive" if ward.random.random() < (0.45 if brewing else 0.035) else "negative"
            times = {"time": patient.time(hour), "stored_time": patient.time(hour + 8)}
            ward.add("tests", patient, **times, name=name, result=result)


DEMO = Demo(write)
