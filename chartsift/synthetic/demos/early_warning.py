"""The demos that predict an onset from what a ward has recorded so far."""

from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

from chartsift.errors import import_extra
from chartsift.ml.pretrained.embedding import quiet, seeded
from chartsift.nlp.marked_words import WORD
from chartsift.synthetic.demo import Demo
from chartsift.synthetic.tables import write_study
from chartsift.synthetic.ward.chart import Bout, Inpatient, Ward

_SEPSIS_LABS = ("WBC", "Lactate", "Creatinine", "Bilirubin", "Platelets", "INR")
_SEPSIS_SETTINGS = """\
features:
  words: {size: 40}
  negation: {size: 40}
protocol:
  holdout: {since: 2024-01-01}
"""
DEEP = ("torch", "transformers", "optuna")
_BLOODSTREAM_PROTOCOL = "protocol:\n  outer_folds: none\n  holdout: {since: 2023-07-01}\n"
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
_SPECIAL_TOKENS = ("[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]")
_ENCODER_SIZES = {
    "hidden_size": 48,
    "intermediate_size": 48,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
}
ENCODER_TOKENS = 64  # the longest chunk that the stand-in encoder reads
WEEK = 168  # hours
_BLOOD_COUNTS = ("ANC", "WBC", "Hemoglobin", "Platelets")
_BIOMARKER_LABS = (*_BLOOD_COUNTS, "Urea", "Creatinine", "ALT", "AST", "GGT", "Bilirubin", "LDH")


def write_sepsis(folder: Path, seed: int, stays: int = 1_500) -> None:
    """Write a study of severe sepsis, from the notes and measurements of four years of synthetic stays."""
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
        ward.measure("labs", patient, every=24, names=_SEPSIS_LABS)
        ward.write_notes(patient, every=16)
    write_study(ward.tables, folder, "sepsis", "Severe sepsis (synthetic)", _SEPSIS_SETTINGS)


def _turn_septic(ward: Ward, patient: Inpatient, onset: float) -> None:
    """Record the events of severe sepsis. There is no label: the study finds the onset from these events."""
    patient.bouts.append(Bout(onset, ward.random.uniform(10, 90)))
    ward.work_up(patient, onset - 1.5, ward.random.choice(["No growth", "Escherichia coli"]), days=5)
    ward.result("vitals", patient, onset - 0.5, "Temperature", ward.random.uniform(38.3, 39.8))
    ward.result("vitals", patient, onset - 0.5, "Heart rate", ward.random.uniform(100, 135))
    ward.result("labs", patient, onset, "Lactate", ward.random.uniform(2.3, 6))


def write_bloodstream(folder: Path, seed: int, patients: int = 600) -> None:
    """Write a study of serious bloodstream infection in synthetic children with a central line."""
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
    write_study(
        ward.tables, folder, extends, "Bloodstream infection (synthetic)", more + _BLOODSTREAM_PROTOCOL
    )


def _fall_ill(ward: Ward, patient: Inpatient, onset: float, risk: float) -> None:
    """Record one of several courses, of which the study's definition will accept only the first."""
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


def write_encoder(texts: Iterable[str], folder: Path, seed: int) -> None:
    """Write a tiny untrained BERT, so that embeddings can be shown and tested without a download."""
    transformers = import_extra("transformers", "deep")
    words = [*_SPECIAL_TOKENS, *sorted({word for text in texts for word in WORD.findall(text.lower())})]
    config = transformers.BertConfig(
        vocab_size=len(words), max_position_embeddings=ENCODER_TOKENS, **_ENCODER_SIZES
    )
    with seeded(seed), quiet(transformers):
        transformers.BertModel(config).save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(words), "utf-8")


def write_biomarker(folder: Path, seed: int, patients: int = 400) -> None:
    """Write a study that triages positive tests for aspergillosis, in patients screened twice a week."""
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
        ward.measure("labs", patient, every=WEEK, names=_BIOMARKER_LABS)
        ward.measure("vitals", patient, every=WEEK / 3, names=["Temperature"])
    write_study(
        ward.tables, folder, "biomarker", "Biomarker triage (synthetic)", "label: invasive aspergillosis\n"
    )


def _screen(ward: Ward, patient: Inpatient, onset: float | None) -> None:
    for hour in ward.rounds(patient, WEEK / 2):
        brewing = onset is not None and abs(hour - onset) < WEEK
        for name in ("Galactomannan", "Aspergillus PCR"):
            result = "positive" if ward.random.random() < (0.45 if brewing else 0.035) else "negative"
            times = {"time": patient.time(hour), "stored_time": patient.time(hour + 8)}
            ward.add("tests", patient, **times, name=name, result=result)


SEPSIS = Demo(write_sepsis)
BLOODSTREAM = Demo(write_bloodstream)
BIOMARKER = Demo(write_biomarker)
