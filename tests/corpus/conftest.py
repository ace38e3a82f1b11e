import random
from datetime import datetime, timedelta

import pandas as pd
import pytest

SENTENCES = [
    "Purulent drainage from the incision.",
    "The incision is clean, dry and intact.",
    "No fever or chills.",
    "Return if the wound turns red.",
    "Walking in the hall, eating well, and asking about going home.",
    "Possible surgical site infection; will watch.",
]


@pytest.fixture(scope="session")
def cohort():
    """Makes distinct notes, and an operation for each of their patients and for one who has none."""

    def make(count, sentences=4):
        chance, patients = random.Random(count), count // 4 + 1
        start = datetime(2024, 3, 1, 9)
        notes = pd.DataFrame(
            {
                "note_id": f"{n:06}",
                "patient_id": f"{chance.randrange(patients):04}",
                "note_time": start + timedelta(days=chance.randrange(45)),
                "text": f"Visit {n}.\n"
                + " ".join(chance.choices(SENTENCES, [1, 9, 9, 9, 30, 1], k=sentences)),
            }
            for n in range(count)
        )
        operations = pd.DataFrame(
            {
                "operation_id": f"op{n}",
                "patient_id": f"{n:04}",
                "operation_time": start,
                "procedure": "colectomy",
            }
            for n in range(patients + 1)
        )
        return notes, operations

    return make
