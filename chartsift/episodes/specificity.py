"""Judges whether a finding's sentence tells of one patient, or could be printed for any.

Printed text has endless wordings, but few words show that a sentence reports a finding: "noted", "opened",
a place on the body, an amount. The pack lists such kinds of words, and the kinds that general text has. A
sentence is what most of its kinds say. Words of who and when, such as "she" and "today", only tip the scale.
"""

import re
from collections import defaultdict
from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from chartsift.nlp.matching.matcher import Matcher, Pattern, by_text, tokens_of
from chartsift.rules.conditions import parse_all
from chartsift.rules.loading import Pack, PerPack
from chartsift.rules.schema import WORDING

SPECIFIC, GENERAL = "specific", "general"  # most of its kinds of words say so
DOUBTFUL = "doubtful"  # about as many say one as the other, or it has none and stands among general sentences
PLAIN, BARE = "plain", "bare"  # it has none; a bare sentence has little besides the finding
_SETTING, _COUNTED = "setting", "counted"
_BARE_WORDS = 3
_NEAR = 400  # characters
_WORD = re.compile(r"[^\W\d_]+")


def row_wordings(pack: Pack, evidence: pa.Table) -> dict[int, str]:
    """The wording of each row that would show or support an infection, by its position in the evidence."""
    findings = [own for rule in pack.episodes.values() for own in rule.findings.values()]
    names = {
        query.name
        for own in findings
        for text, query in zip(own.source, parse_all(own.source), strict=True)
        if pack.templates.general and (WORDING in text or (own.role != "background" and not own.filled_in))
    }
    is_judged = pc.and_(
        pc.is_in(evidence["concept"], pa.array(names, pa.string())), evidence["sentence"].is_valid()
    )
    is_judged = pc.and_not(is_judged, pc.or_(evidence["negated"], evidence["hypothetical"]))
    rows = evidence.select(["sentence", "text", "source_id", "start"]).filter(is_judged)
    said = list(zip(*(rows[name].to_pylist() for name in ("sentence", "text")), strict=True))
    judged = sentence_wordings(pack, said)
    found = [judged[own] for own in said]
    places = list(zip(rows["source_id"].to_pylist(), rows["start"].to_pylist(), strict=True))
    telling = defaultdict(list)
    for (note, start), wording in zip(places, found, strict=True):
        if wording in (SPECIFIC, GENERAL):
            telling[note].append((start, wording))
    for row, (note, start) in enumerate(places):
        if found[row] in (PLAIN, BARE) and {
            wording for other, wording in telling.get(note, ()) if abs(other - start) <= _NEAR
        } == {GENERAL}:
            found[row] = DOUBTFUL
    return dict(zip(np.flatnonzero(is_judged).tolist(), found, strict=True))


def sentence_wordings(pack: Pack, said: Iterable[tuple[str, str]]) -> dict[tuple[str, str], str]:
    """The wording of each pair of a sentence and the finding's words in it, by that sentence alone."""
    # "Pus from the wound, will monitor" is no order to monitor for pus, so general words count in its clause.
    clauses = {own: _through_clause(*own) for own in set(said)}
    if not clauses:
        return {}
    texts = list({*(sentence for sentence, _ in clauses), *clauses.values()})
    matcher, meanings = _matcher(pack)
    tokens = tokens_of(texts)
    kinds = {
        text: [meanings[key] for key in {key for *_, key in hits}]
        for text, hits in zip(texts, by_text(tokens.sheet, matcher.find(tokens)), strict=True)
    }

    def wording(sentence: str, words: str) -> str:
        specific, printed = kinds[sentence].count(SPECIFIC), kinds[clauses[sentence, words]].count(GENERAL)
        own = specific + (_SETTING in kinds[sentence])
        is_bare = len(_WORD.findall(sentence)) - len(_WORD.findall(words)) <= _BARE_WORDS
        if (own > printed and (specific or is_bare)) or _COUNTED in kinds[sentence]:
            return SPECIFIC
        if printed:
            return DOUBTFUL if own >= printed or (specific and printed - own < 2) else GENERAL
        return BARE if is_bare else PLAIN

    return {own: wording(*own) for own in clauses}


def _through_clause(sentence: str, words: str) -> str:
    """The sentence up to the end of the clause, or the list, that holds these words."""
    before, words, after = sentence.partition(" ".join(words.split()))
    after = after.partition(";")[0]
    is_list = "," in before[-3:] or after.count(",") > 1
    return before + words + (after if is_list else after.partition(",")[0])


@PerPack
def _matcher(pack: Pack) -> tuple[Matcher, list[str]]:
    """A matcher with a key for each of the pack's kinds of words, and what each of those kinds says."""
    rules = pack.templates
    kinds = [(_SETTING, rules.setting), (_COUNTED, rules.count)]
    kinds += [(SPECIFIC, terms) for terms in rules.specific.values()]
    kinds += [(GENERAL, terms) for terms in rules.general.values()]
    patterns = [Pattern(key, pack.expander().expand_all(terms)) for key, (_, terms) in enumerate(kinds)]
    return Matcher(patterns), [meaning for meaning, _ in kinds]
