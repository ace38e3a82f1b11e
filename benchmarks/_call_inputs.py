"""The inputs of calls.py: a small and a large folder that hold files of the same names."""

import html
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd


class Size(NamedTuple):
    characters: int  # in note.txt
    notes: int  # of 3 KB, in notes.csv
    records: int  # of 1 MB, in records.csv
    complaints: int  # of about 40 characters, in complaints.csv
    terms: int  # in terms.csv and added to ssi by pack.yaml, and rules in targets.json (a tenth as many)
    operations: int  # in study.yaml, each with 50 events; ten times as many rows are in rows.csv
    days: int  # in counts.csv


SIZES = {
    "small": Size(3_000, 200, 1, 1_000, 10, 100, 60),
    "large": Size(1_000_000, 5_000, 10, 100_000, 100_000, 1_000, 20_000),
}
COMPLAINT = "pus from incision, no fever since monday"
FINDINGS = ["Incision clean and dry.", "No erythema or drainage.", "Purulent drainage from the incision."]
EVENTS = {
    "labs": {"name": ["WBC", "Lactate", "Creatinine"], "value": [1.1, 2.6, 7.5, 14.0]},
    "vitals": {"name": ["Pulse", "Respiratory rate"], "value": [18, 24, 44, 52]},
    "drugs": {"name": ["Cefepime 2 g IV", "Vancomycin", "Heparin", "Paracetamol"]},
    "cultures": {"specimen": ["Blood", "Wound", "Urine"], "organism": ["No growth", "Escherichia coli"]},
    "diagnoses": {"code": ["T81.41XA", "I10", "E11.9", "K35.80"]},
}
STUDIES = {
    "study.yaml": "extends: ssi\ntables: {operations: operations.csv, notes: notes.csv, %s}\n",
    "sepsis.yaml": "episodes: {kind: schedule, every: 6h, horizon: 12h}\noutcome: {kind: severe_sepsis}\n"
    "features: {vitals: {kind: readings, table: vitals}}\ntables: {stays: stays.csv, %s}\n",
}
STAGE = "def opening(notes):\n    for note in notes:\n        note.add(0, 8, 'incision')\n"
START, HOUR = np.datetime64("2022-01-03T08:00"), np.timedelta64(1, "h")


def write_inputs(folder: Path, size: Size, data: Path) -> None:
    folder.mkdir(parents=True)
    random = np.random.default_rng(0)
    with open(data / "mtsamples" / "notes.jsonl", encoding="utf-8") as lines:
        prose = "\n".join(json.loads(line)["text"] for line in lines)

    def passages(count, characters):
        return [prose[at : at + characters] for at in random.integers(len(prose) - characters, size=count)]

    def write(name, /, **columns):
        pd.DataFrame(columns).to_csv(folder / f"{name}.csv", index=False)

    (folder / "complaint.txt").write_text(COMPLAINT)
    (folder / "note.txt").write_text(passages(1, size.characters)[0], "utf-8")
    write("one", text=passages(1, size.characters))
    write("records", text=passages(size.records, 1_000_000))

    ids = np.arange(size.operations)
    operated, infected = START + random.integers(700 * 24, size=len(ids)) * HOUR, ids % 4 == 0
    write("operations", operation_id=ids, patient_id=ids, operation_time=operated, label=infected)
    write("stays", patient_id=ids, start_time=operated, end_time=operated + 240 * HOUR)

    def events(count):
        patient = random.choice(ids, count)
        return {"patient_id": patient, "time": operated[patient] + random.integers(240, size=count) * HOUR}

    for name, columns in EVENTS.items():
        drawn = {column: random.choice(values, len(ids) * 10) for column, values in columns.items()}
        write(name, **events(len(ids) * 10), **drawn)
    for name, study in STUDIES.items():
        (folder / name).write_text(study % ", ".join(f"{table}: {table}.csv" for table in EVENTS))

    patient, time = events(size.notes).values()
    finding = random.integers(2, size=size.notes) + infected[patient]
    texts = [
        f"{FINDINGS[own]}\n{text}" for own, text in zip(finding, passages(size.notes, 3_000), strict=True)
    ]
    write("notes", note_id=range(size.notes), patient_id=patient, note_time=time, text=texts)
    write("tonight", note_id=range(-size.notes // 100, 0), patient_id=0, note_time=operated[0], text=texts[0])
    write("exported", text=[f"<p>{html.escape(text)}</p>".replace("\n", "<br>") for text in texts])
    write("labels", operation_id=ids, label=infected)
    (folder / "stage.py").write_text(STAGE)
    write("gold", note_id=range(size.notes), label=np.where(finding == 2, "positive", "negative"))
    write("reports", text=[text[:400] for text in texts], label=infected[patient])

    label = random.random(len(ids) * 10) < 0.15
    write("rows", label=label, **{f"x{n}": random.normal(label / (n + 1)).round(2) for n in range(20)})
    write(
        "counts", date=pd.date_range(end="2023-12-31", periods=size.days), count=random.poisson(9, size.days)
    )
    complaints = pd.read_csv(data / "complaints" / "synthetic_data_2021.csv")["cc"]
    days = random.integers(max(60, size.complaints // 100), size=size.complaints)
    write("complaints", date=START + days * 24 * HOUR, text=random.choice(complaints, size.complaints))

    words = sorted({word for word in prose.lower().split() if word.isalpha()})
    terms = [" ".join(own[: 2 + n % 2]) for n, own in enumerate(random.choice(words, (size.terms, 3)))]
    listed = "".join(f"      - {term}\n" for term in terms)
    (folder / "pack.yaml").write_text(
        f"extends: [ssi]\nconcepts:\n  pus: {{add: [exudate]}}\n  lexicon:\n    terms:\n{listed}", "utf-8"
    )
    write("terms", term=terms, code=range(len(terms)))
    (folder / "coded.yaml").write_text("extends: [core]\nconcepts: {problem: {dictionary: terms.csv}}\n")
    targets = [{"literal": term, "category": f"KIND{n % 20}"} for n, term in enumerate(terms[::10])]
    (folder / "targets.json").write_text(json.dumps({"target_rules": targets}))
