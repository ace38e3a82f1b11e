"""Synthetic CT reports of haematology patients, some of whom develop invasive fungal disease.

As in the paper, some patients are annotated by sentence, some by report, and the rest only as patients.
"""

from collections import defaultdict
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from typing import Any

from chartsift.synthetic.prose import Prose

SCANS = {"chest": 8, "sinuses": 1, "abdomen": 1}
# How a scan is described, with and without the disease: some are missed, and some are mimics.
LOOKS = {True: {"fungal": 96, "other": 4}, False: {"fungal": 3, "other": 50, "clear": 47}}
BY_SENTENCE, BY_REPORT = 0.45, 0.7  # the shares of patients annotated that closely, or more


def _report(prose: Prose, scan: str, looks: str, ill: bool) -> tuple[str, dict[str, bool]]:
    """Write one report, and return its text and the label of each sentence of its findings and conclusion."""
    random = prose.random
    labels = {prose.write(f"{scan}.{looks}", {}): ill for _ in range(random.randint(1, 2))}
    labels |= {prose.write(f"{scan}.normal", {}): False for _ in range(3)}
    findings = " ".join(random.sample(list(labels), len(labels)))
    request, conclusion = prose.write("request", {}), prose.write(f"{looks}.conclusion", {})
    labels[conclusion] = ill and looks == "fungal" and "likely infective" not in conclusion
    return (
        f"CT {scan.upper()}\nClinical notes: {request}\nFindings: {findings}\nConclusion: {conclusion}",
        labels,
    )


def ct_reports(patients: int, seed: int) -> dict[str, list[dict[str, Any]]]:
    """Return the rows of the `reports`, `sentences` and `patients` tables for so many patients."""
    random = Random(seed)
    prose = Prose(Path(__file__).with_suffix(".yaml"), random)
    tables: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for number in range(1, patients + 1):
        patient, ill, closeness = f"P{number:04}", random.random() < 0.45, number / patients
        times = [datetime(2024, 1, 1, 9) + timedelta(random.randrange(200), hours=random.randrange(9))]
        for _ in range(random.randint(0, 3) + ill):
            times.append(times[-1] + timedelta(random.randint(4, 16)))
        onset = random.choice(times)
        shows = ill and random.random() < 0.93  # the others are diagnosed by blood tests alone
        for time in times:
            [scan] = random.choices(list(SCANS), list(SCANS.values()))
            fungal = shows and (time == onset or (time > onset and random.random() < 0.8))
            looks = random.choices(list(LOOKS[fungal]), list(LOOKS[fungal].values()))[0]
            text, sentences = _report(prose, scan, looks, fungal)
            ids = {"note_id": f"R{len(tables['reports']) + 1:05}", "patient_id": patient}
            label = str(int(fungal)) if closeness <= BY_REPORT else None
            tables["reports"].append(
                ids | {"note_time": time, "scan_type": scan, "label": label, "text": text}
            )
            for sentence, mark in sentences.items() if closeness <= BY_SENTENCE else ():
                tables["sentences"].append({"note_id": ids["note_id"], "text": sentence, "label": int(mark)})
        diagnosed = onset + timedelta(random.randint(-2, 9)) if ill else None
        tables["patients"].append({"patient_id": patient, "label": int(ill), "diagnosis_time": diagnosed})
    return tables
