"""How often our flags agree with medspaCy's, given its default rules, its sentences and its targets.

Needs the medspacy extra. A mention agrees when all five flags do. With --show, each difference is printed.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from chartsift.nlp.pipelines.components import ContextComponent, SectionsComponent
from chartsift.nlp.pipelines.medspacy_views import import_medspacy
from chartsift.rules.loading import pack_from_yaml
from chartsift.rules.medspacy_files import default_files
from chartsift.rules.medspacy_format import FLAG_OF
from chartsift.rules.medspacy_import import import_rules
from chartsift.rules.schema import FLAGS

TARGETS = """infection, abscess, cellulitis, pus, erythema, swelling, tenderness, fever, chills,
drainage, hematoma, incision, wound, surgery, pneumonia, sepsis, ulcer, pain, chest pain, nausea,
vomiting, diarrhea, constipation, cough, dyspnea, shortness of breath, wheezing, headache, dizziness,
weakness, numbness, seizure, stroke, edema, rash, mass, lesion, fracture, bleeding, cancer, tumor,
diabetes, hypertension, asthma, depression, anxiety, murmur, effusion, stenosis, obstruction, hernia,
anemia, arthritis, heart disease, coronary artery disease, weight loss, lymphadenopathy, complications,
distress, allergies"""


def flags_of(span):
    return {flag for flag in FLAGS if span._.get(f"is_{flag}")}


def kind_of(ours, theirs, flag, with_sections):
    """Why one flag differs, from the cue on the side that set it."""
    if with_sections:
        return "a section starts or ends elsewhere"
    is_ours = flag in flags_of(ours)
    cues = [cue for cue in (ours if is_ours else theirs)._.modifiers if FLAG_OF.get(cue.category) == flag]
    start, end = min(cues, key=lambda cue: abs(cue.modifier_span[0] - ours.start)).modifier_span
    doc, between = theirs.doc, theirs.doc[min(end, ours.end) : max(start, ours.start)]
    seen = {cue.modifier_span for cue in doc._.context_graph.modifiers}
    if doc[start].sent != doc[ours.start].sent:
        return "a cue carries on into the list under it"
    if (start, end) not in seen:
        overlaps = any(first < end and start < last for first, last in seen)
        return "overlapping cues" if overlaps else "a cue that medspaCy's tokens hide"
    if not is_ours and ")" in between.text:
        return "a cue in brackets stops at the closing one"
    return "a scope ends elsewhere"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="folder that holds mtsamples/notes.jsonl")
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    with open(options.data / "mtsamples" / "notes.jsonl", encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines][:: 6 if options.quick else 1]

    medspacy = import_medspacy()
    nlp = medspacy.load(medspacy_enable=["medspacy_tokenizer", "medspacy_pyrush", "medspacy_target_matcher"])
    targets = [
        medspacy.target_matcher.TargetRule(" ".join(term.split()), "TARGET") for term in TARGETS.split(",")
    ]
    nlp.get_pipe("medspacy_target_matcher").add(targets)
    pack = pack_from_yaml(import_rules(default_files()).yaml)
    stages = {
        "ConText rules": (medspacy.context.ConText(nlp), ContextComponent(pack)),
        "ConText and section rules": (medspacy.section_detection.Sectionizer(nlp), SectionsComponent(pack)),
    }
    mentions, flagged, differing, kinds = 0, Counter(), Counter(), Counter()
    for theirs in nlp.pipe(texts):
        ours, explained = theirs.copy(), set()
        mentions += len(theirs.ents)
        for name, (their_stage, our_stage) in stages.items():
            for mine, other in zip(our_stage(ours).ents, their_stage(theirs).ents, strict=True):
                flagged[name] += bool(flags_of(other))
                if not (different := flags_of(mine) ^ flags_of(other)):
                    continue
                differing[name] += 1
                if mine.start not in explained:
                    explained.add(mine.start)
                    kind = kind_of(mine, other, min(different), isinstance(our_stage, SectionsComponent))
                    kinds[kind] += 1
                    if options.show:
                        around = theirs[max(mine.start - 20, 0) : mine.end + 6].text
                        print(
                            f"{kind}: {mine.text}: {flags_of(mine)}, medspaCy {flags_of(other)}: {around!r}"
                        )
    print(f"{mentions:,} mentions in {len(texts):,} notes; medspaCy {medspacy.__version__}")
    for name in stages:
        share = 1 - differing[name] / mentions
        print(f"{name:28}{share:8.2%} agree  ({differing[name]:,} differ; medspaCy flags {flagged[name]:,})")
    for kind, count in kinds.most_common():
        print(f"{count:6,}  {kind}")


if __name__ == "__main__":
    main()
