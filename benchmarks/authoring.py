"""CPU seconds of the rule author's commands, start-up included; with the extra, medspaCy's visualizer too."""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

NOTE = "POD 6 after colectomy. Incision red, 10 mL of pus expressed. No fever."
MEDSPACY = f"""
import medspacy
from medspacy.target_matcher import TargetRule
from medspacy.visualization import visualize_ent
nlp = medspacy.load()
nlp.get_pipe("medspacy_target_matcher").add([TargetRule(word, word) for word in ("pus", "fever")])
visualize_ent(nlp({NOTE!r}), jupyter=False)
"""


def cpu_seconds(arguments: list[str], repeats: int, cache: str) -> float:
    """The best of a few runs, with bytecode cached as it is after an install."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
    times = []
    for _ in range(repeats):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([sys.executable, *arguments], env=environment, capture_output=True, check=True)
        times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="the folder that holds mtsamples/notes.jsonl")
    parser.add_argument("--quick", action="store_true", help="fewer repeats")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        site = Path(folder, "site.yaml")
        site.write_text("extends: [ssi]\nconcepts: {pus: {add: [exudate]}}\n")
        commands = {"explain, one note": ["explain", NOTE], "rules check ssi": ["rules", "check", "ssi"]}
        if options.data:
            notes = str(options.data / "mtsamples" / "notes.jsonl")
            commands["rules check ssi NOTES"] = ["rules", "check", "ssi", notes]
            commands["rules diff"] = ["rules", "diff", "ssi", str(site), notes]
            commands["rules suggest"] = ["rules", "suggest", "erythema", notes]
        jobs = {name: ["-m", "chartsift", *command] for name, command in commands.items()}
        if find_spec("medspacy"):
            jobs["medspaCy visualize_ent, one note"] = ["-c", MEDSPACY]
        for name, arguments in jobs.items():
            print(f"{name:<34}{cpu_seconds(arguments, 2 if options.quick else 4, folder):6.2f} s", flush=True)


if __name__ == "__main__":
    main()
