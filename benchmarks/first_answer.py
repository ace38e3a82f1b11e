"""Seconds until `--help` and `explain` have answered and, with the extra, until medspaCy's visualizer has."""

import argparse
import tempfile
import time
from importlib.util import find_spec

from calls import cache_bytecode, cpu_seconds

NOTE = "POD 6 after colectomy. Incision red, 10 mL of pus expressed. No fever."
MEDSPACY = f"""
import medspacy
from medspacy.target_matcher import TargetRule
from medspacy.visualization import visualize_ent
nlp = medspacy.load()
nlp.get_pipe("medspacy_target_matcher").add([TargetRule(word, word) for word in ("pus", "fever")])
visualize_ent(nlp({NOTE!r}), jupyter=False)
"""


def wall_and_cpu(arguments):
    started = time.monotonic()
    cpu = cpu_seconds(arguments)
    return time.monotonic() - started, cpu


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="not needed")
    parser.add_argument("--quick", action="store_true", help="fewer rounds")
    options = parser.parse_args()
    jobs = {"--help": ["-m", "chartsift", "--help"], "explain": ["-m", "chartsift", "explain", NOTE]}
    if find_spec("medspacy"):
        jobs["medspaCy"] = ["-c", MEDSPACY]
    with tempfile.TemporaryDirectory() as folder:
        cache_bytecode(folder)
        rounds = [{name: wall_and_cpu(jobs[name]) for name in jobs} for _ in range(3 if options.quick else 7)]
    best = {name: [min(times[name][clock] for times in rounds) for clock in (0, 1)] for name in jobs}
    print(f"{'best of the rounds':<24}{'wall':>6}{'CPU':>6}")
    if "medspaCy" in best:
        best["medspaCy / explain"] = [
            theirs / ours for theirs, ours in zip(best["medspaCy"], best["explain"], strict=True)
        ]
    for name, (wall, cpu) in best.items():
        print(f"{name:<24}{wall:6.2f}{cpu:6.2f}")


if __name__ == "__main__":
    main()
