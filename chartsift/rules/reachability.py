"""Finds conditions that no note can meet, and cases that an earlier case always takes first."""

from collections.abc import Iterator, Sequence
from graphlib import TopologicalSorter

from chartsift.rules import schema
from chartsift.rules.loading import Pack
from chartsift.rules.references import EVERY_FLAG, NOTE_TYPE, STATES, Reference, bits_of

Keys = tuple[str | int, ...]
Found = tuple[str, str]  # the place and the message

# The places that lie wholly within another.
_WITHIN = {"sentence": ("phrase", "before"), "nearby": ("phrase", "before"), "earlier": ("before",)}
_MAX_CASES = 300  # each is compared with all before it


def unreachable(pack: Pack) -> Iterator[Found]:
    judge = _Reachability(pack)
    for name, rule in pack.mentions.items():
        keys = ("mentions", name)
        yield from judge.impossible_states((*keys, "from"), rule.source, default="any")
        yield from judge.cases([(keys, rule)], "mentions")
        yield from judge.cases(_cases(keys, rule.cases), "mentions")
    for kind in ("documents", "episodes"):
        for name, topic in getattr(pack, kind).items():
            yield from judge.cases(_cases((kind, name), topic.cases), kind)
            for attribute, decision in topic.attributes.items():
                yield from judge.cases(_cases((kind, name, "attributes", attribute), decision.cases), kind)


def _cases(keys: Keys, cases: Sequence[schema.Conditions]) -> list[tuple[Keys, schema.Conditions]]:
    return [((*keys, "cases", position), case) for position, case in enumerate(cases[:_MAX_CASES])]


def _accepted(state: str) -> set[int]:
    """Every combination of flags that a state accepts."""
    required, allowed = STATES[state]
    return {bits for bits in range(EVERY_FLAG + 1) if bits & required == required and not bits & ~allowed}


_ACCEPTED = {state: _accepted(state) for state in STATES}


class _Reachability:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        settable = bits_of([flag for cue in pack.cues.values() for flag in cue.sets])
        settable |= bits_of([flag for section in pack.sections.values() for flag in section.sets])
        clearable = bits_of([flag for cue in pack.cues.values() for flag in cue.clears])
        # For each concept and mention rule: the combinations of flags that its mentions can have,
        # and the names that are always found on the same words with the same flags.
        self.flags: dict[str, set[int]] = {}
        self.also: dict[str, set[str]] = {}
        for name, concept in pack.concepts.items():
            own = bits_of(concept.sets)
            in_context = {bits & (settable | own) | own & ~clearable for bits in _ACCEPTED["any"]}
            self.flags[name] = {own} if name in pack.internal else in_context
            self.also[name] = {name}
        sources = {name: list(map(Reference.parse, rule.source)) for name, rule in pack.mentions.items()}
        order = TopologicalSorter({name: [source.name for source in sources[name]] for name in sources})
        for name in filter(sources.__contains__, order.static_order()):
            added = bits_of(pack.mentions[name].sets)
            self.flags[name] = {
                bits | added
                for source in sources[name]
                for bits in self.flags[source.name] & _ACCEPTED[source.state or "any"]
            }
            shared = set.intersection(*(self.also[source.name] for source in sources[name]))
            self.also[name] = {name} if added else {name, *shared}

    def impossible_states(
        self, keys: Keys, names: Sequence[str], default: str = "", beside_source: bool = False
    ) -> Iterator[Found]:
        for position, text in enumerate(names):
            name, state, *_ = Reference.parse(text)
            if not (possible := self.flags.get(name)):
                continue
            required = STATES[state or default][0]
            # What stands beside a source may share the source's flags, whatever they are.
            accepted = {bits for bits in possible if bits & required == required}
            if not (accepted if beside_source else possible & _ACCEPTED[state or default]):
                cause = (
                    f"its rule always gives it a flag that this excludes; name the state, as in {name}:any"
                    if accepted
                    else f'nothing makes "{name}" {state}; that takes a cue, as in core, and no "internal"'
                )
                yield self.pack.where(*keys, position), f'"{text}" is never met: {cause}'

    def cases(self, cases: Sequence[tuple[Keys, schema.Conditions]], kind: str) -> Iterator[Found]:
        for position, (keys, case) in enumerate(cases):
            for key in ("all", "any", "none"):
                yield from self.impossible_states((*keys, key), getattr(case, key), "", kind == "mentions")
            ways = [[*case.all, text] for text in case.any] or [case.all]
            ways = [way for way in ways if not self._contradicts(way, case.none, kind)]
            if not ways:
                yield self.pack.where(*keys), "this can never hold: its conditions contradict each other"
                continue
            earlier = [
                next((at for at, other in cases[:position] if self._takes(other, way, case, kind)), None)
                for way in ways
            ]
            if all(earlier):
                places = ", ".join(dict.fromkeys(self.pack.where(*at) for at in earlier if at))
                yield (
                    self.pack.where(*keys),
                    f"this case is never reached: whenever it holds, so does an earlier one ({places}); "
                    "move it up or remove it",
                )

    def _contradicts(self, present: list[str], absent: list[str], kind: str) -> bool:
        # A note has one label on each topic, but the notes of an episode may have several.
        verdicts = {
            text
            for text in present
            if "." in Reference.parse(text).name and not text.startswith(NOTE_TYPE) and kind != "episodes"
        }
        return len({text.partition(".")[0] for text in verdicts}) < len(verdicts) or any(
            self._implies(text, other, kind) for text in present for other in absent
        )

    def _takes(
        self, earlier: schema.Conditions, present: list[str], case: schema.Conditions, kind: str
    ) -> bool:
        """Whether the earlier case holds wherever `present` is there and `case.none` is not."""

        def is_met(wanted: str) -> bool:
            return any(self._implies(text, wanted, kind) for text in present)

        subjects = [
            [getattr(c, key, None) for key in ("about", "rivals", "look_back")] for c in (earlier, case)
        ]
        return (
            all(map(is_met, earlier.all))
            and all(getattr(earlier, key, []) in ([], getattr(case, key, [])) for key in ("is_", "is_not"))
            and (not earlier.any or any(map(is_met, earlier.any)))
            and all(any(self._implies(text, other, kind) for other in case.none) for text in earlier.none)
            and (not subjects[0][0] or subjects[0] == subjects[1])
        )

    def _implies(self, text: str, other_text: str, kind: str) -> bool:
        if isinstance(text, schema.SetName) or isinstance(other_text, schema.SetName):
            return text == other_text
        one, other = Reference.parse(text), Reference.parse(other_text)
        if not _ACCEPTED[one.state] <= _ACCEPTED[other.state] or one.at_least < other.at_least:
            return False
        if other.requirements not in (None, one.requirements):
            return False
        if kind != "mentions" and not other.requirements:  # a rule may change the attributes of its source
            return other.name in self.also.get(one.name, {one.name})
        place, wider = one.place or "sentence", other.place or "sentence"
        is_within = place == wider or (wider == "note" and place != "here") or place in _WITHIN.get(wider, ())
        return one.name == other.name and is_within
