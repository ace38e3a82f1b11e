"""The stage that `chartsift train --as-stage` makes: a logistic model over what the rules find in a note.

A model's folder holds its weights, the pack that it was trained with, and `rules.yaml`, which adds a concept
and a topic to that pack. The stage gives each note one mention of that concept, with the probability as its
value, and the topic turns it into a label. Loading a model runs no code.
"""

import json
import math
import re
from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256
from itertools import combinations
from pathlib import Path

from pydantic import BaseModel, FiniteFloat

from chartsift.errors import ChartsiftError
from chartsift.formats import check_format
from chartsift.inputs import as_input
from chartsift.nlp.engine import engine_for
from chartsift.nlp.results import Mention, ParsedNote
from chartsift.nlp.stages import NOTE_MODEL, StageNote
from chartsift.rules.loading import load_pack
from chartsift.rules.references import BITS
from chartsift.tables.folders import RULES

FORMAT = 1
TRAINED_WITH = "trained_with.yaml"
_MOST_PAIRED = 40  # concepts of one sentence, since the pairs in a long list grow with its square
_WORD = re.compile(r"\S{1,40}")


class NoteWeights(BaseModel):
    """The content of `note_model.json`. Its names are the pack's, so it holds no patient's words."""

    format: int = FORMAT
    topic: str  # the pack's, whose verdict the model starts from
    shift: FiniteFloat
    labels: dict[str, FiniteFloat]  # the log-odds that each verdict starts with
    corrections: dict[str, FiniteFloat]
    card: dict[str, object] = {}  # how it was trained and how well it did; scoring needs none of this


def score_concept(topic: str) -> str:
    """The concept of the mention that carries a note's probability."""
    return f"{topic}_probability"


def label_of(found: ParsedNote, topic: str) -> str:
    """The rules' verdict on a note."""
    return next(verdict.label for verdict in found.verdicts if verdict.topic == topic)


def note_signs(found: ParsedNote, topic: str) -> dict[str, Mention | None]:
    """What the model weighs in a note, each with the first mention that shows it.

    The signs are the note's verdict, each concept with each of its flags, and each pair of concepts that one
    sentence affirms. A pair tells an abscess after an operation from one that is named far from it.
    """
    signs: dict[str, Mention | None] = {f"{topic}.{label_of(found, topic)}": None}
    affirmed: dict[int, dict[str, Mention]] = defaultdict(dict)  # by sentence and concept
    for mention in found.mentions:
        for flag in mention.flag_names or ["affirmed"]:
            signs.setdefault(f"{mention.concept}:{flag}", mention)
        if not mention.flags:
            affirmed[mention.sentence].setdefault(mention.concept, mention)
    for together in affirmed.values():
        for one, other in combinations(sorted(together)[:_MOST_PAIRED], 2):
            signs.setdefault(f"{one} & {other}", together[one])
    return signs


class NoteModel:
    """A trained model as a stage. It reads each note with its own rules, whatever the run's are."""

    def __init__(self, folder: Path) -> None:
        path = folder / NOTE_MODEL
        try:
            content = json.loads(written := as_input(path).read_bytes())
            check_format(path, int(content["format"]), FORMAT)
            self.weights = NoteWeights.model_validate(content)
        except ChartsiftError:
            raise
        except (ValueError, LookupError, TypeError):
            raise ChartsiftError(f"{path}: the model is damaged; copy it again, or train it again") from None
        self.rules = folder / RULES
        self.pack, self.concept = load_pack(folder / TRAINED_WITH), score_concept(self.weights.topic)
        if self.weights.topic not in self.pack.documents:
            raise ChartsiftError(
                f"{folder / TRAINED_WITH}: is not the pack of this model; copy the folder again"
            )
        self.version = sha256(written + self.pack.digest.encode()).hexdigest()[:16]

    def __call__(self, notes: Sequence[StageNote]) -> None:
        texts, times, types = ([getattr(n, own) for n in notes] for own in ("text", "note_time", "note_type"))
        parsed = engine_for(self.pack).read_many(texts, times, note_types=types)
        for note, found in zip(notes, parsed, strict=True):
            if word := _WORD.search(note.text):  # a blank note has no place for a mention
                probability, leading = self._score(found)
                start, end = (leading.start, leading.end) if leading else word.span()
                note.add(start, end, self.concept, value=probability, **dict.fromkeys(BITS, False))

    def _score(self, found: ParsedNote) -> tuple[float, Mention | None]:
        """The note's probability, and the mention that raised it most."""
        weights, signs = self.weights, note_signs(found, self.weights.topic)
        moves = {name: weights.corrections.get(name, 0.0) for name in signs}
        odds = weights.shift + weights.labels.get(label_of(found, weights.topic), 0.0) + sum(moves.values())
        leading = max((name for name in signs if signs[name]), key=moves.__getitem__, default=None)
        return round(0.5 + math.tanh(odds / 2) / 2, 6), signs[leading] if leading else None
