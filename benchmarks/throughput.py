"""Notes per core: chartsift's corpus path and its spaCy pipeline against tuned medspaCy, side by side.

Needs the medspacy extra. Tuned medspaCy is its sectionizer, ConText and 60 literal terms on spaCy's
sentencizer. Both sides remember words that they have met, so in each round each is built anew, warms up on
half of the texts, and is timed on the other half. Figures are the best of the rounds, in CPU time.
"""

import argparse
import json
import textwrap
import time
from pathlib import Path

import medspacy
import pandas as pd
import spacy
from medspacy.target_matcher import TargetRule

import chartsift
from chartsift.nlp import engine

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


def piped(nlp):
    return lambda notes: sum(1 for _ in nlp.pipe(notes["text"].tolist()))


SIDES = {
    f"tuned medspaCy {medspacy.__version__}": lambda: piped(tuned_medspacy()),
    "chartsift.run": lambda: lambda notes: chartsift.run(notes, jobs=1),
    "chartsift.load": lambda: piped(chartsift.load("ssi")),
}


def texts_in(path):
    with open(path, encoding="utf-8") as lines:
        return [json.loads(line)["text"] for line in lines]


def kinds_of_text(data):
    notes = texts_in(data / "mtsamples" / "notes.jsonl")
    return {
        "MTSamples notes": notes,
        "the same, wrapped at 72": [
            "\n".join(textwrap.fill(line, 72) for line in own.split("\n")) for own in notes
        ],
        "40 characters of them": [
            own[start : start + 40] for own in notes for start in range(0, 400, 40) if own[start:].strip()
        ],
        "short notes, all about SSI": [
            text
            for path in sorted(Path(__file__).parents[1].glob("tests/nlp/cases/notes*.jsonl"))
            for text in texts_in(path)
        ],
    }


def best_seconds(texts, rounds):
    """For each side: on texts that are new to it, and on the same texts again."""
    warm_up, timed = (pd.DataFrame({"text": texts[half::2]}) for half in range(2))
    seconds = {name: [float("inf")] * 2 for name in SIDES}
    for _ in range(rounds):
        for name, build in SIDES.items():
            engine._ENGINES.clear()
            read = build()
            read(warm_up)
            for turn in range(2):
                start = time.process_time()
                read(timed)
                seconds[name][turn] = min(seconds[name][turn], time.process_time() - start)
    return seconds, sum(len(text.encode()) for text in timed["text"]) / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="folder that holds mtsamples/notes.jsonl")
    parser.add_argument("--quick", action="store_true", help="one round on the first kind of text")
    options = parser.parse_args()
    print(f"{'':52}{'MB/s':>6}{'times':>7}{'again':>7}")
    for kind, texts in list(kinds_of_text(options.data).items())[: 1 if options.quick else None]:
        seconds, megabytes = best_seconds(texts, 1 if options.quick else 3)
        theirs = next(iter(seconds.values()))
        for name, (new, again) in seconds.items():
            print(
                f"{kind:28}{name:24}{megabytes / new:6.2f}{theirs[0] / new:7.1f}{theirs[1] / again:7.1f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
