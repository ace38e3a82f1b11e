import pandas as pd
import pytest

from chartsift.runs.folder import open_run
from chartsift.surveillance.review.casebook import Casebook
from chartsift.surveillance.review.decisions import ReviewDecision

TEXTS = {
    "infected": "The incision is infected, with purulent drainage. Superficial surgical site infection.",
    "red": "The incision is red and tender.",
    "clean": "The wound is clean and dry.",
}


class Hospital:
    """Colectomies with one note each, in the present folder. A patient's id starts with the note's kind."""

    def __init__(self, cli):
        self.cli, self.rows = cli, {}

    def operate(self, day="2024-01-10", **kinds):
        for kind, count in kinds.items():
            for _ in range(count):
                self.rows[f"{kind}{len(self.rows)}"] = {"day": pd.Timestamp(day), "text": TEXTS[kind]}
        return self

    def run(self, prefix="op-", until="2024-06-01 15:12"):
        rows = pd.DataFrame(self.rows).T.rename_axis("patient_id").reset_index()
        rows["operation_id"] = rows["note_id"] = prefix + rows["patient_id"]
        rows = rows.assign(procedure="Colectomy", operation_time=rows["day"], note_type="Clinic")
        rows[["operation_id", "patient_id", "operation_time", "procedure"]].to_csv("o.csv", index=False)
        notes = rows.assign(note_time=pd.to_datetime(rows["day"]) + pd.Timedelta(days=8))
        days = pd.date_range(end=until, periods=5)  # another patient's, so that the data reaches that day
        late = {"note_id": days.day, "patient_id": "other", "note_time": days, "text": "Well."}
        pd.concat([notes, pd.DataFrame(late)])[[*late, "note_type"]].to_csv("n.csv", index=False)
        done = self.cli("run", "n.csv", "--operations", "o.csv", "--out", "run", "--jobs", 1, "--overwrite")
        assert done.status == 0, done.err
        self.casebook = Casebook(open_run("run"))
        return self.casebook

    def decide(self, patients, ssi):
        for patient in patients:
            self.casebook.save(ReviewDecision(f"op-{patient}", patient, ssi), "first")


@pytest.fixture
def hospital(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Hospital(cli)
