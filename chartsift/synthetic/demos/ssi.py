"""`chartsift demo ssi`: the whole SSI study on a synthetic surgical cohort."""

import shlex
from pathlib import Path

from chartsift.ml.evaluation import Evaluation
from chartsift.ml.study.run_request import run_request
from chartsift.ml.study.study_file import load_study
from chartsift.runs.folder import MANIFEST
from chartsift.runs.writer import write_run
from chartsift.synthetic.demo import Demo
from chartsift.synthetic.surgery.chart import surgical_cohort
from chartsift.synthetic.tables import write_tables
from chartsift.tables import write_table
from chartsift.tables.folders import record_amendment
from chartsift.tables.origin import marked_synthetic

PATIENTS = 1500
STUDY = """\
# A study of synthetic patients. Run it again with: chartsift evaluate study.yaml --out results
extends: ssi
name: Surgical site infection in a synthetic cohort
synthetic: true
tables:
  operations: data/operations.csv
  patients: data/patients.csv
  notes:
    file: data/notes.csv
    keep: {signed: yes}
  diagnoses: data/diagnoses.csv
  drugs: data/drugs.csv
  imaging: data/imaging.csv
  encounters: data/encounters.csv
  labs: data/labs.csv
  vitals: data/vitals.csv
  cultures: data/cultures.csv
episodes:
  drop: {reoperation: yes}
  exclude_death_within: 30d
"""


def write(folder: Path, seed: int) -> None:
    write_tables(surgical_cohort(PATIENTS, seed), folder)
    (folder / "study.yaml").write_text(STUDY, "utf-8")


def finish(folder: Path, out: Path, evaluation: Evaluation, jobs: int | None) -> list[str]:
    """Leave a run of the notes and tables with the best model's scores, for the workbench and for rates."""
    run, _ = write_run(run_request(load_study(folder / "study.yaml"), {}), folder / "run", jobs)
    # The manifest names the files of the draft, which are about to move.
    places = {name: str(out.resolve() / "data" / f"{name}.csv") for name in ("notes", "operations")}
    tables = {name: str(out.resolve() / "data" / f"{name}.csv") for name in run.manifest.tables}
    study = str(out.resolve() / "study.yaml")
    moved = run.manifest.model_copy(update={**places, "tables": tables, "study": study})
    (run.folder / MANIFEST).write_text(moved.model_dump_json(indent=2), "utf-8")
    record_amendment(run.folder, MANIFEST)
    scores = evaluation.best.predictions[["episode_id", "patient_id", "probability", "flagged"]]
    write_table(marked_synthetic(scores), run.folder / "scores.csv")
    place = shlex.quote(str(out / "run"))
    return [f"Review its cases with: chartsift workbench {place}"]


DEMO = Demo(write, finish=finish)
