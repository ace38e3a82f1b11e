"""Tells a rule's author the likely reason why a mention of a concept with a `value` has none."""

import re
from collections import defaultdict

from chartsift.nlp.results import Mention
from chartsift.rules.loading import Pack
from chartsift.wording import listed

_PASSED_OVER = ("fillers", "links", "series", "conjunctions", "labels", "upper_bounds", "lower_bounds")
_END = re.compile(r"[.!?](?!\S)|;|\n\s*(?![a-z\s])|\Z")  # a line that starts in lower case is a wrap
_REACH = 200  # characters


def why_no_value(pack: Pack, text: str, mention: Mention) -> str | None:
    """A clause that starts with "has no value", or None if the mention has one or needs none.

    This only looks at the words up to the next number. The engine's own search has many more cases.
    """
    rule = pack.concepts.get(mention.concept)
    if not rule or not rule.value or mention.details.value is not None:
        return None
    rest = _END.split(text[mention.end : mention.end + _REACH], maxsplit=1)[0]
    roles = defaultdict[str, set[str]](set)
    for role, listing in pack.value_words.items():
        roles[role].update(map(str.lower, listing))
    known = (own for role in (*_PASSED_OVER, "asides", "other_names") for own in roles[role])
    phrases = sorted((own for own in known if " " in own), key=len, reverse=True)
    pieces = "".join(rf"{re.escape(phrase)}\b|" for phrase in phrases) + r"\d+(?:\.\d+)?|\w[\w']*|[,:#]"
    obstacles: list[str] = []
    previous, in_aside = "", False
    for word in re.findall(pieces, " ".join(rest.lower().split())):
        if word[0].isdigit():
            if previous != "#" and previous not in roles["labels"]:
                return f"has no value: {_refusal(word, obstacles, rule.value)}"
        elif word in roles["other_names"] and not in_aside:
            return f'has no value: "{word}" is under value_words.other_names, which end the search'
        elif word in roles["asides"] or word == "at":
            in_aside = True
        elif word in ",:#" or (word in roles["links"] and word not in ("of", "to")):
            in_aside = False
        elif not (in_aside or word.endswith("ly") or any(word in roles[role] for role in _PASSED_OVER)):
            obstacles.append(f'"{word}"')
        previous = word
    return "has no value: no number follows it in its clause"


def _refusal(number: str, obstacles: list[str], measure: str) -> str:
    if obstacles:
        return f"the way to {number} is barred by {listed(obstacles, 5)}; see value_words.links and fillers"
    return f"{number} does not fit the measure {measure}, or is a threshold, a distance or another's value"
