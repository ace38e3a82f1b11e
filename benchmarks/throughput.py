"""Notes per core: chartsift's corpus path and its spaCy pipeline against tuned medspaCy, side by side.

Needs the medspacy extra. Each side's figure is its best of several alternating rounds, in CPU time and
without start-up. Tuned medspaCy is its sectionizer, ConText and 60 literal terms on spaCy's sentencizer.
"""

import argparse
import json
import time
from pathlib import Path

import medspacy
import pandas as pd
import spacy
from medspacy.target_matcher import TargetRule

import chartsift

TERMS = """infection, infected, abscess, cellulitis, pus, purulent, erythema, redness, swelling, warmth,
induration, fluctuance, tenderness, fever, chills, drainage, dehiscence, seroma, hematoma, collection, leak,
incision, wound,
staples, sutures, mesh, graft, prosthesis, drain, anastomosis, abdomen, pelvis, groin, sternum, culture, mrsa,
staph, antibiotics, vancomycin, cefazolin, cephalexin, debridement, washout, surgery, resection, colectomy,
appendectomy, laparotomy, postoperative, pneumonia, uti, sepsis, peritonitis, osteomyelitis, empyema, ulcer,
wound infection, surgical site infection, purulent drainage, fluid collection"""


def tuned_medspacy():
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("medspacy_target_matcher").add(
        [TargetRule(term.strip(), "TERM") for term in TERMS.split(",")]
    )
    nlp.add_pipe("medspacy_context")
    nlp.add_pipe("medspacy_sectionizer")
    return nlp


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="folder that holds mtsamples/notes.jsonl")
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    with open(options.data / "mtsamples" / "notes.jsonl", encoding="utf-8") as lines:
        notes = pd.DataFrame(map(json.loads, lines))[: 300 if options.quick else None]
    texts = notes["text"].tolist()
    theirs, ours = tuned_medspacy(), chartsift.load("ssi")
    sides = {
        f"tuned medspaCy {medspacy.__version__}": lambda: sum(1 for _ in theirs.pipe(texts)),
        "chartsift.run (tables in and out)": lambda: chartsift.run(notes, jobs=1),
        "chartsift.load (spaCy pipeline)": lambda: sum(1 for _ in ours.pipe(texts)),
    }
    seconds = dict.fromkeys(sides, float("inf"))
    for _ in range(2 if options.quick else 3):
        for name, side in sides.items():
            start = time.process_time()
            side()
            seconds[name] = min(seconds[name], time.process_time() - start)
    megabytes, baseline = sum(len(text.encode()) for text in texts) / 1e6, next(iter(seconds.values()))
    for name, spent in seconds.items():
        print(f"{name:36} {megabytes / spent:6.2f} MB/s {baseline / spent:6.1f}x")


if __name__ == "__main__":
    main()
