from types import SimpleNamespace

import pandas as pd
import pytest

import chartsift

START = pd.Timestamp("2025-03-01")


def _frame(rows, time, hour):
    frame = pd.DataFrame(rows)
    frame[time] = START + pd.to_timedelta(frame.pop("day"), unit="D") + pd.Timedelta(hours=hour)
    return frame.assign(patient_id=frame.get("patient_id", "p"))


@pytest.fixture(scope="session")
def judge():
    """Run a pack on rows that have a `day` for their time. The result's onsets are such days too.

    Rows without a `patient_id` are one patient's. Each further keyword is a table of events.
    """

    def run(operations, notes, rules="ssi-nhsn", shuffle=None, **tables):
        operations = _frame(operations, "operation_time", 9)
        operations["operation_id"] = [f"o{number:03}" for number in range(len(operations))]
        notes = _frame(notes, "note_time", 15)
        notes["note_id"] = [f"n{number}" for number in range(len(notes))]
        if shuffle is not None:
            notes, operations = (own.sample(frac=1, random_state=shuffle) for own in (notes, operations))
        tables = {name: _frame(rows, "time", 12) for name, rows in tables.items()}
        result = chartsift.run(notes, rules, operations, tables=tables)
        episodes = result.episodes.sort_values("operation_id", ignore_index=True)
        episodes["flagged"] = episodes["label"].isin(["positive", "probable"])
        episodes["onset"] = (episodes["onset"] - START).dt.days
        return SimpleNamespace(
            episodes=episodes,
            evidence=result.evidence,
            passages=result.passages,
            unattributed=result.unattributed,
        )

    return run
