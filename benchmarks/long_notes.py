"""Time for one note as it grows tenfold, on the shapes that make other engines quadratic; and its memory."""

import argparse
import subprocess
import sys
import time
from pathlib import Path

from chartsift.nlp.engine import engine_for

SHAPES = {
    "one sentence of cues and mentions": "no pus, possible abscess or ",
    "one cue, then a list": "pus, ",
    "backward cues": "abscess was excluded and ",
    "evidence to link": "POD 4 colectomy wound infection at the incision with pus ",
    "dates": "abscess in 2011 3/4/2012 ",
    "fields": "Fever: no Pus: yes ",
    "list items": "Denies:\n- pus\n- fever\n",
    "headings": "PMH: abscess today.  Plan  ",
    "brackets": "no ( pus [ ] ",
    "one word": "ectomy",
    "white space": " \n",
}
CASES = Path(__file__).parents[1] / "tests" / "nlp" / "cases"
# It runs in a process of its own, and first, since a process inherits the peak memory of its parent.
DENSE_NOTE = """
import json, pathlib, resource, sys, chartsift
lines = [line for path in sorted(pathlib.Path().glob("notes*.jsonl")) for line in path.open(encoding="utf-8")]
text, size = "\\n".join(json.loads(line)["text"] for line in lines), int(sys.argv[1])
mentions = chartsift.run([(text * (size // len(text) + 1))[:size]], jobs=1).mentions
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
print(f"{size / 1e6:.0f} MB, {len(mentions):,} mentions, at most {peak:.2f} GB")
"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="not used")
    parser.add_argument("--quick", action="store_true")
    largest = 10_000 if parser.parse_args().quick else 100_000
    print("`chartsift.run` on one note of the short SSI test notes, end to end and over again:", flush=True)
    subprocess.run([sys.executable, "-c", DENSE_NOTE, str(largest * 190)], cwd=CASES, check=True)
    engine = engine_for("ssi")
    print(f"{'CPU seconds for repeats':36}{largest // 10:>9,}{largest:>9,}")
    for name, piece in SHAPES.items():
        seconds = []
        for repeats in (largest // 10, largest):
            start = time.process_time()
            engine.read("Denies " + piece * repeats + " pus")
            seconds.append(time.process_time() - start)
        print(f"{name:36}{seconds[0]:9.2f}{seconds[1]:9.2f}", flush=True)


if __name__ == "__main__":
    main()
