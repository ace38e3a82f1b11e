"""Opens a run for review, with its notes, scores and study, and opens it again when they change."""

from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import Any

from chartsift.authoring.watched_files import stamp
from chartsift.errors import ChartsiftError
from chartsift.nlp.engine import Engine
from chartsift.runs.folder import MANIFEST, is_run, open_run
from chartsift.surveillance.review.casebook import Casebook
from chartsift.surveillance.review.learned_order import LEARNED_FILE
from chartsift.surveillance.review.note_index import NoteIndex, source_files
from chartsift.surveillance.review.timeline import Timeline, run_timeline, study_timeline
from chartsift.surveillance.review.worklist import Worklist
from chartsift.tables import ReadOptions, match_ids

SCORES, STUDY = "scores.csv", "study.yaml"


def run_folder_in(folder: Path) -> Path:
    """The folder itself, or the run inside it, as the demo leaves one."""
    return folder / "run" if not is_run(folder) and is_run(folder / "run") else folder


def open_casebook(folder: Path) -> Casebook:
    """The decisions on the run in this folder, or in the demo's."""
    return Casebook(open_run(run_folder_in(folder)))


@dataclass(frozen=True)
class Sources:
    """The files that the user gave the workbench. Any that is left out is found from the run."""

    folder: Path
    notes: str | None = None
    scores: Path | None = None
    study: Path | None = None
    options: ReadOptions | None = None  # for the notes and scores that are named


class Review:
    """A run with its notes, events and worklist, as they stood when it was opened."""

    def __init__(self, sources: Sources) -> None:
        folder = run_folder_in(sources.folder)
        self.run = run = open_run(folder)
        # A run that was updated finds its notes itself, and its manifest changes whenever they do.
        notes = sources.notes or (None if run.manifest.updates else run.manifest.notes)
        scores = sources.scores or folder / SCORES
        self._files = [
            folder / MANIFEST,
            folder / LEARNED_FILE,
            scores,
            *(source_files(notes) if notes else ()),
        ]
        self._stamp = stamp(self._files)
        options = run.note_options(sources.notes, sources.options)
        self.notes, self.engine = NoteIndex(run, notes, options), Engine(run.pack)
        self.remarks = list(self.notes.remarks)
        self.worklist: Worklist | None = None
        self.timeline: Timeline | None = None
        # The patients whose ids the notes or the events spell otherwise than the operations, as 7 for 007.
        self.ids_in_notes: dict[str, str] = {}
        self.ids_in_events: dict[str, str] = {}
        if run.operations is not None:
            self.worklist = Worklist(
                run, scores if sources.scores or scores.exists() else None, sources.options
            )
            self.remarks += self.worklist.remarks
            self.timeline = self._timeline(sources.study)
            patients = run.operations["patient_id"].tolist()
            self.ids_in_notes = match_ids(patients, self.notes.patients())
            self.ids_in_events = match_ids(patients, self.timeline.patients if self.timeline else [])
        self.topic = self.worklist.topic if self.worklist else next(iter(run.pack.documents), None)
        self.labels = self._note_labels()
        self.check_tables: dict[str, list[dict[str, Any]]] = {
            name: run.arrow_table(name).to_pylist() if name in run.manifest.columns else []
            for name in ("passages", "unattributed", "errors")
        }

    def id_in_operations(self, patient_id: str) -> str:
        """A note's patient, as the table of operations spells that id."""
        return next((ours for ours, theirs in self.ids_in_notes.items() if theirs == patient_id), patient_id)

    def is_stale(self) -> bool:
        return stamp(self._files) != self._stamp

    def _note_labels(self) -> dict[str, str]:
        """By note id, the labels other than the default."""
        topics, topic = self.run.pack.documents, self.topic
        if topic is None:
            return {}
        notable = {case.label for case in topics[topic].cases} - {topics[topic].default}
        found = self.run.table("documents", ["note_id", "label"], topic=[topic], label=notable)
        return dict(zip(found["note_id"].tolist(), found["label"].tolist(), strict=True))

    def _timeline(self, named: Path | None) -> Timeline | None:
        """The events of the study that is named, or the run's own, or those of a study beside the run.

        That last serves only if it has the same operations: ids alone could coincide.
        """
        if named:
            return study_timeline(named)
        if self.run.manifest.tables:
            return run_timeline(self.run)
        path = self.run.folder.resolve().parent / STUDY
        if not path.is_file():
            return None
        # Studies take a third of the time to start, and most runs have none.
        from chartsift.ml.study.study_file import load_study

        try:
            study = load_study(path)
            theirs, ours = study.locations.get("operations"), self.run.manifest.operations
            return study_timeline(study) if Path(str(theirs)).resolve() == Path(str(ours)).resolve() else None
        except ChartsiftError as error:  # nobody asked for it, so it does not stop the review
            self.remarks.append(f"The study beside the run cannot be read: {error}")
            return None


class LiveReview:
    """Holds a `Review`, and opens it again whenever one of its files has changed."""

    def __init__(self, sources: Sources) -> None:
        self._sources, self._review, self._lock = sources, Review(sources), Lock()

    def current(self) -> Review:
        with self._lock:
            if self._review.is_stale():
                self._review = Review(self._sources)
            return self._review
