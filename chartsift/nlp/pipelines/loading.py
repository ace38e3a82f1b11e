"""Builds the spaCy pipeline for a pack."""

import re
from collections.abc import Iterable
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokenizer import Tokenizer

from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.nlp.pipelines.components import OWN_STAGES, STAGES, add_stages
from chartsift.nlp.stages import StageSource, user_stages
from chartsift.rules.loading import Pack, PackSource, load_pack

_SIGN = r"[\W_]"
_MAX_CHARACTERS = 50_000_000  # spaCy's own limit guards a parser's memory, and there is none here


def load(
    rules: PackSource = "ssi", engine: str = "chartsift", *, stages: Iterable[StageSource] = ()
) -> Language:
    """Build a spaCy pipeline with one component for each stage of reading a note.

    A text with markup is converted as a run converts it, and `doc.text` is then its plain text.

    Args:
        rules: A shipped pack's name, the path of your own, a dict, or a loaded pack.
        engine: "chartsift", or "medspacy" to put medspaCy's components in the first four stages.
        stages: Your own functions or models, as `run` takes them.

    Returns:
        A spaCy `Language`. For many notes, `run` gives the same results faster.

    Example:
        >>> import chartsift
        >>> nlp = chartsift.load("ssi")
        >>> nlp("<p>No&nbsp;wound infection.</p>").text.split()
        ['No', 'wound', 'infection.']
    """
    nlp = _pipeline(pack := load_pack(rules), engine)
    if own := user_stages(stages):
        component: Any = nlp.add_pipe(OWN_STAGES, before="chartsift_mentions", config={"rules": pack.name})
        component.rules, component.stages = pack, own
    return nlp


def _pipeline(pack: Pack, engine: str) -> Language:
    if engine == "medspacy":
        from chartsift.nlp.pipelines.medspacy_engine import medspacy_pipeline

        return medspacy_pipeline(pack)
    if engine != "chartsift":
        raise ChartsiftError(f'unknown engine "{engine}"{did_you_mean(engine, ["chartsift", "medspacy"])}')
    nlp = spacy.blank("en")
    nlp.max_length = _MAX_CHARACTERS
    # Every sign is a token of its own, so that tokens end wherever a term or a sentence can.
    nlp.tokenizer = Tokenizer(
        nlp.vocab, prefix_search=re.compile(f"^{_SIGN}").search, infix_finditer=re.compile(_SIGN).finditer
    )
    return add_stages(nlp, STAGES, pack)
