"""Notes per core: chartsift's corpus path and its spaCy pipeline against medspaCy and EDS-NLP, side by side.

Needs the medspacy extra, and times EDS-NLP too if it is installed. Tuned medspaCy is its sectionizer, ConText
and 60 literal terms on spaCy's sentencizer. EDS-NLP gets the same terms, with its own sentences, sections and
four qualifiers; their cues are French, so it finds fewer than it would in its own language.

Every side remembers words that it has met, so in each round each is built anew, warms up on half of the
texts, and is timed on the other half. Figures are the best of the rounds, in CPU time.
"""

import argparse
import json
import textwrap
import time
from importlib.util import find_spec
from pathlib import Path

import medspacy
import pandas as pd
import spacy
from medspacy.target_matcher import TargetRule

import chartsift
from chartsift.nlp.engine import engine_for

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


def eds_nlp():
    import edsnlp
    import edsnlp.pipes as eds

    nlp = edsnlp.blank("eds")
    matcher = eds.matcher(terms={"term": [term.strip() for term in TERMS.split(",")]}, attr="LOWER")
    qualifiers = eds.negation(), eds.hypothesis(), eds.family(), eds.history()
    for pipe in (eds.sentences(), eds.normalizer(), eds.sections(), matcher, *qualifiers):
        nlp.add_pipe(pipe)
    return nlp


def piped(nlp):
    return lambda notes: sum(1 for _ in nlp.pipe(notes["text"].tolist()))


SIDES = {
    f"tuned medspaCy {medspacy.__version__}": lambda: piped(tuned_medspacy()),
    **({"EDS-NLP": lambda: piped(eds_nlp())} if find_spec("edsnlp") else {}),
    "chartsift.run": lambda: lambda notes: chartsift.run(notes, jobs=1),
    "chartsift.load": lambda: piped(chartsift.load("ssi")),
}


def texts_in(path):
    with open(path, encoding="utf-8") as lines:
        return [json.loads(line)["text"] for line in lines]


def kinds_of_text(data):
    notes = texts_in(data / "mtsamples" / "notes.jsonl")
    charts = pd.concat(map(pd.read_csv, sorted(data.glob("charts/*/notes.csv.gz"))), ignore_index=True)
    texts = {
        "MTSamples notes": notes,
        "surgical charts": charts[["note_time", "note_type", "text"]],
        "case reports": texts_in(data / "ssi-labels" / "whole-case-reports.jsonl"),
        "MTSamples, wrapped at 72": [
            "\n".join(textwrap.fill(line, 72) for line in own.split("\n")) for own in notes
        ],
        "40 characters of MTSamples": [
            own[start : start + 40] for own in notes for start in range(0, 400, 40) if own[start:].strip()
        ],
        "short notes, all about SSI": [
            text
            for path in sorted(Path(__file__).parents[1].glob("tests/nlp/cases/notes*.jsonl"))
            for text in texts_in(path)
        ],
    }
    return {
        kind: pd.DataFrame({"text": own}) if isinstance(own, list) else own for kind, own in texts.items()
    }


def best_seconds(notes, sides, rounds):
    """Each side's time on texts that are new to it, and the size of those in MB."""
    warm_up, timed = notes[::2], notes[1::2]
    seconds = dict.fromkeys(sides, float("inf"))
    for _ in range(rounds):
        for name in sides:
            engine_for.kept.clear()
            read = SIDES[name]()
            read(warm_up)
            start = time.process_time()
            read(timed)
            seconds[name] = min(seconds[name], time.process_time() - start)
    return seconds, sum(len(text.encode()) for text in timed["text"]) / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--data", type=Path, required=True, help="folder with mtsamples, charts and ssi-labels"
    )
    parser.add_argument("--quick", action="store_true", help="one round on the first kind of text")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", nargs="+", default=[""], help="words of the kinds of text to time")
    parser.add_argument("--without", nargs="+", default=[], help="sides to leave out, such as EDS-NLP")
    options = parser.parse_args()
    sides = [name for name in SIDES if name not in options.without]
    kinds = [
        own for own in kinds_of_text(options.data).items() if any(word in own[0] for word in options.only)
    ]
    print(f"{'':52}{'MB/s':>6}{'times':>7}")
    for kind, notes in kinds[: 1 if options.quick else None]:
        seconds, megabytes = best_seconds(notes, sides, 1 if options.quick else options.rounds)
        for name, own in seconds.items():
            print(f"{kind:28}{name:24}{megabytes / own:6.2f}{seconds[sides[0]] / own:7.1f}", flush=True)


if __name__ == "__main__":
    main()
