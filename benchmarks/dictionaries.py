"""A pack with a large dictionary against the `ssi` pack: notes per core, and the time to a first answer.

No terminology may be shipped, so the terms are made up, and made to match often: a twentieth are runs of
one to four words from the notes themselves, and the rest join their words at random, with invented ones.
"""

import argparse
import json
import random
import re
import tempfile
import time
from collections import Counter
from pathlib import Path

import pandas as pd
from calls import cache_bytecode, cpu_seconds

import chartsift

NOTE = "POD 6 after colectomy. Incision red, 10 mL of pus expressed. No fever."
PACK = "extends: [core]\nconcepts:\n  problem: {dictionary: terms.csv, case_sensitive: %s}\n"


def made_up_terms(texts, count):
    rng = random.Random(0)
    words = re.findall(r"[a-z]+", " ".join(texts).lower())
    common = {word for word, _ in Counter(words).most_common(150)}
    known, terms = sorted(set(words)), set()
    invented = ["".join(rng.choices("aeioulmnprst", k=rng.randint(6, 14))) for _ in range(count // 5)]
    while len(terms) < count // 20:
        run = words[(first := rng.randrange(len(words) - 4)) : first + rng.randint(1, 4)]
        if run[0] not in common and run[-1] not in common:
            terms.add(" ".join(run))
    while len(terms) < count:
        chosen = rng.choices([words, known, invented], [2, 2, 1], k=rng.randint(2, 6))
        terms.add(" ".join(map(rng.choice, chosen)))
    terms = sorted(terms)
    terms += terms[::20]  # with a second code
    ids = range(len(terms))
    return pd.DataFrame({"term": terms, "code": [f"C{number:07}" for number in ids], "concept_id": ids})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="folder that holds mtsamples/notes.jsonl")
    parser.add_argument("--quick", action="store_true", help="leave out the million terms")
    options = parser.parse_args()
    with open(options.data / "mtsamples" / "notes.jsonl", encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    notes, megabytes = pd.DataFrame({"text": texts}), sum(map(len, texts)) / 1e6
    print(f"{'':32}{'MB/s':>6}{'of ssi':>8}{'rows a note':>13}{'first answer, s':>17}")
    with tempfile.TemporaryDirectory() as folder:
        cache_bytecode(folder)
        for count in [100_000, 1_000_000][: 1 if options.quick else None]:
            made_up_terms(texts, count).to_csv(Path(folder, "terms.csv"), index=False)
            packs = {"ssi": "ssi"}
            for case in ("false", "acronyms")[: 2 if count == 100_000 else 1]:
                packs[f"{count:,} terms, case {case}"] = path = Path(folder, f"{case}.yaml")
                path.write_text(PACK % case)
            best, rows = dict.fromkeys(packs, float("inf")), {}
            for _ in range(5):
                for name, rules in packs.items():
                    pack, start = chartsift.load_pack(rules), time.process_time()
                    rows[name] = len(chartsift.run(notes, pack, jobs=1).mentions) / len(texts)
                    best[name] = min(best[name], time.process_time() - start)
            for name, rules in packs.items():
                command = ["-m", "chartsift", "explain", NOTE, "--rules", str(rules)]
                first = min(cpu_seconds(command) for _ in range(3 if count == 100_000 else 1))
                speeds = f"{megabytes / best[name]:6.1f}{best['ssi'] / best[name]:8.2f}"
                print(f"{name:32}{speeds}{rows[name]:13.0f}{first:17.2f}", flush=True)


if __name__ == "__main__":
    main()
