"""The onsets that a study's outcome finds, to check against the chart."""

from pathlib import Path

import pandas as pd

from chartsift.ehr.events import Events
from chartsift.errors import ChartsiftError
from chartsift.ml.study import Study, load_study


def find_onsets(study: str | Path | Study) -> pd.DataFrame:
    """`patient_id`, `time` and any `evidence`. `attrs["remarks"]` tells what could not be used."""
    study = load_study(study)
    if study.outcome is None:
        raise ChartsiftError(f'{study.source.name}: the study has no "outcome" to find onsets with')
    with Events(study.open_tables(), study.groups) as events:
        onsets = study.outcome.find(events)
    onsets.attrs["remarks"] = events.remarks
    return onsets
