"""The shipped packs stay shallow enough for a clinician to follow."""

from functools import cache

import pytest

from chartsift.rules.loading import load_pack, shipped_packs
from chartsift.rules.references import Reference
from chartsift.rules.schema import Take, plain_conditions


def names_read_by(rule):
    texts = [*rule.source, *(Take.parse(text).partner or "" for text in rule.takes)]
    for own in (rule, *rule.cases):
        texts += [*own.all, *own.any, *own.none, *own.about, *own.rivals, *own.is_, *own.is_not]
    return {Reference.parse(text).name for text in plain_conditions(texts)}


@pytest.mark.parametrize("pack", shipped_packs())
def test_no_chain_of_mention_rules_is_over_five_deep(pack):
    rules = load_pack(pack).mentions

    @cache
    def chain(name):
        below = (chain(own) for own in sorted(names_read_by(rules[name]) & rules.keys()))
        return name, *max(below, key=len, default=())

    assert [chain(name) for name in rules if len(chain(name)) > 5] == []
