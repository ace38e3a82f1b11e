"""Early warning on PhysioNet 2019: the whole command, window features against pandas, and accuracy."""

import argparse
import resource
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from chartsift.ml.api import evaluate
from chartsift.ml.study.feature_table import build_dataset, features
from chartsift.ml.study.study_file import load_study

HERE = Path(__file__).parent
QUICK_PATIENTS = 1_000
HOURS = (6, 24)
STATISTICS = {"mean": "mean", "sd": "std", "min": "min", "max": "max", "count": "count"}
LAST_VALUES = {
    "name": "last values",
    "kind": "boosting",
    "feature_sets": "LAST",
    "grid": {"max_depth": 4, "max_iter": [50, 100]},
}
SHOWN = ["model", "feature_set", "auroc", "auroc_low", "auroc_high", "auprc", "auprc_low", "auprc_high"]
SHOWN += [
    "alerts_per_100_patient_days",
    "onsets",
    "warned_share",
    "lead_hours_q1",
    "lead_hours",
    "lead_hours_q3",
]


def timed(work):
    started = time.process_time()
    return work(), time.process_time() - started


def window_features(hours):
    measures = list(hours.loc[:, "HR":"Platelets"])
    study = "rules: core\ntables: {rows: {file: hours.parquet, columns: {hour: ICULOS}}}\n"
    study += "episodes: {kind: rows}\nfeatures:\n"
    for length in HOURS:
        study += f"  h{length}: {{kind: columns, of: {measures}, statistics: {list(STATISTICS)}, "
        study += f"window: {{from: -{length - 1}h, through: 0h}}}}\n"
    with TemporaryDirectory() as folder:
        Path(folder, "study.yaml").write_text(study)
        ours, our_time = timed(lambda: features(Path(folder, "study.yaml"), {"rows": hours}))

    their_time, differences = 0, []
    for length in HOURS:
        rolling = hours.groupby("patient_id")[measures].rolling(length, min_periods=0)
        for statistic, method in STATISTICS.items():
            theirs, seconds = timed(getattr(rolling, method))
            their_time += seconds
            own = ours[[f"h{length}_{measure}_{statistic}" for measure in measures]].to_numpy()
            assert (np.isnan(own) == theirs.isna().to_numpy()).all()
            differences.append(np.nanmax(np.abs(own - theirs.to_numpy())))
    print(f"{len(differences) * len(measures)} window features of {len(hours):,} hours, in CPU seconds:")
    print(f"  chartsift {our_time:.1f}, pandas {their_time:.1f}: {their_time / our_time:.1f} times as fast")
    print(f"  the same cells are missing, and the largest difference is {max(differences):.1e}")


def run_study(name, hours, *beside):
    study = load_study(HERE / name).with_tables({"rows": hours})
    models = [*beside, *study.models]
    evaluation = evaluate(build_dataset(study), models=models, protocol=dict(study.protocol), jobs=1)
    row = evaluation.metrics.iloc[0]
    print(f"{name}: {row['episodes']:,} test hours, {row['positives']:,} positive")
    print(evaluation.metrics[SHOWN].round(3).T.to_string(header=False))
    print("Chosen:", *(result.predictors[0].candidate for result in evaluation.results))


def enlarged(hours, patients):
    """Repeat training patients under new ids until there are so many. Their readings get 1% of noise."""
    ids = hours["patient_id"].drop_duplicates()
    training, lacking = ids[ids.str[1:].astype(int) % 4 != 1], patients - len(ids)
    if not 0 <= lacking <= len(training):
        raise SystemExit(f"--patients must be from {len(ids):,} to {len(ids) + len(training):,}")
    again = hours[hours["patient_id"].isin(training[:lacking])].copy()
    readings = list(hours.loc[:, "HR":"Platelets"])
    noise = np.random.default_rng(0).normal(1, 0.01, again[readings].shape)
    again[readings] = (again[readings] * noise).round(2)
    again["patient_id"] = "again-" + again["patient_id"]
    return pd.concat([hours, again], ignore_index=True)


def whole_command(hours):
    """Time `chartsift evaluate` as users run it: a process of its own, from the files to the report."""
    with TemporaryDirectory() as folder:
        hours.to_parquet(Path(folder, "hours.parquet"))
        study = shutil.copy(HERE / "physionet-2019.yaml", folder)
        command = [
            sys.executable,
            "-m",
            "chartsift",
            "evaluate",
            study,
            "--out",
            str(Path(folder, "results")),
        ]
        subprocess.run(command, check=True, cwd=folder)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"chartsift evaluate on {hours['patient_id'].nunique():,} patients, {len(hours):,} hours:")
    print(f"  {used.ru_utime + used.ru_stime:.0f} CPU seconds, and at most {peak / 1e9:.2f} GB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="folder that holds physionet-2019/")
    parser.add_argument("--hours", type=Path, help="another hours.parquet")
    parser.add_argument("--quick", action="store_true", help=f"only the first {QUICK_PATIENTS:,} patients")
    parser.add_argument("--patients", type=int, help="for the part command, repeat patients up to so many")
    parser.add_argument(
        "--parts",
        nargs="+",
        choices=["command", "windows", "boosting", "bilstm"],
        default=["command", "windows"],
    )
    arguments = parser.parse_args()
    hours = pd.read_parquet(arguments.hours or arguments.data / "physionet-2019" / "hours.parquet")
    hours = hours.sort_values(["patient_id", "ICULOS"], ignore_index=True)
    if arguments.quick:
        hours = hours[hours["patient_id"].isin(hours["patient_id"].unique()[:QUICK_PATIENTS])]
    if "command" in arguments.parts:
        whole_command(enlarged(hours, arguments.patients) if arguments.patients else hours)
    if "windows" in arguments.parts:
        window_features(hours)
    if "boosting" in arguments.parts:
        run_study("physionet-2019.yaml", hours, LAST_VALUES)
    if "bilstm" in arguments.parts:
        run_study("physionet-2019-bilstm.yaml", hours)


if __name__ == "__main__":
    main()
