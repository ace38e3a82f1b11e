"""Runs the examples that a pack's rules carry."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from chartsift.authoring.missing_values import why_no_value
from chartsift.authoring.note_mentions import NoteMentions
from chartsift.authoring.traces import decisions_in
from chartsift.episodes.procedures import procedure_reader
from chartsift.nlp.attributes.constants import Keys
from chartsift.nlp.engine import Engine
from chartsift.nlp.results import Mention, ParsedNote
from chartsift.rules.conditions import Query
from chartsift.rules.loading import Pack
from chartsift.rules.references import STATES, Reference
from chartsift.rules.schema import EpisodeExample, Example, ProcedureExample


class Outcome(NamedTuple):
    where: str
    rule: str
    failure: str | None


def run_examples(engine: Engine) -> Iterator[Outcome]:
    pack = engine.pack
    kinds = ("sections", "cues", "concepts", "mentions", "documents", "episodes", "procedures")
    rules: dict[Keys, Any] = {
        (kind, name): rule for kind in kinds for name, rule in getattr(pack, kind).items()
    }
    rules[()] = pack
    rules |= _cases_of(pack)
    plain = [example for rule in rules.values() for example in rule.examples if isinstance(example, Example)]
    texts, times = [example.text for example in plain], [example.note_time for example in plain]
    parsed_notes = iter(engine.read_many(texts, times, True, [example.note_type for example in plain]))
    for keys, rule in rules.items():
        kind, name, *path = map(str, keys or ("", ""))
        title = ".".join(map(str, keys[:2])) + (f", case {rule.name or int(path[-1]) + 1}" if path else "")
        for position, example in enumerate(rule.examples):
            if path:
                failure = _case_failure(engine, keys, example, next(parsed_notes))
            elif kind == "episodes":
                failure = _episode_failure(engine, name, example)
            elif kind == "procedures":
                failure = _procedure_failure(engine, example)
            else:
                failure = _failure(engine, kind, name, example, next(parsed_notes))
            yield Outcome(pack.where(*keys, "examples", position), title or "examples", failure)
    for topic, episodes in pack.episodes.items():
        for number, case in enumerate(episodes.cases):
            for position, timeline in enumerate(case.examples):
                where = pack.where("episodes", topic, "cases", number, "examples", position)
                yield Outcome(
                    where, f"episodes.{topic}", _episode_failure(engine, topic, timeline, case.name)
                )


def _cases_of(pack: Pack) -> dict[Keys, Any]:
    holders = [(("mentions", name), rule) for name, rule in pack.mentions.items()]
    return {
        (*keys, "cases", position): case
        for keys, rule in [*holders, *decisions_in(pack)]
        for position, case in enumerate(rule.cases)  # type: ignore[attr-defined]
    }


def _case_failure(engine: Engine, keys: Keys, example: Example, parsed: ParsedNote) -> str | None:
    """An example that expects what its case concludes must get it by that very case. Any other must not."""
    kind, name, decision, position = str(keys[0]), str(keys[1]), str(keys[-3]), int(keys[-1])
    expected = [_qualified(wanted, kind, decision) for wanted in example.expect]
    if expected and (
        failure := _failure(engine, "", "", example.model_copy(update={"expect": expected}), parsed)
    ):
        return failure
    if kind == "mentions":
        rule: Any = engine.pack.mentions[name]
        own = [Query.parse(text) for text in expected if Reference.parse(text).name == name]
        index = NoteMentions(engine, parsed)
        held = [{mention.case for mention in index.select(query)} for query in own or [Query.parse(name)]]
        is_expected = bool(own)
    else:
        rule = dict(decisions_in(engine.pack))[keys[:-2]]  # type: ignore[index]
        held = [{own.rulings[decision].case for own in parsed.verdicts if own.topic == name}]
        is_expected = f"{decision}.{rule.cases[position].label}" in expected
    if not is_expected:
        return "false alarm: this case holds" if position in held[0] else None
    if (others := next((cases for cases in held if position not in cases), None)) is None:
        return None
    other = min(others - {None}, default=None)  # type: ignore[type-var]
    by = "the default" if other is None else f"case {rule.cases[other].name or other + 1}"
    return f"missed by this case; it is {by} that gives it"


def _failure(engine: Engine, kind: str, name: str, example: Example, parsed: ParsedNote) -> str | None:
    if example.target is not None:
        return _flag_failure(engine, example, example.target)
    if kind == "cues":
        return "a cue's example needs a target: the words whose flags it expects"
    found = _findings(parsed)
    expected = [_qualified(wanted, kind, name) for wanted in example.expect]
    if missed := [wanted for wanted in expected if not _holds(engine, wanted, found, parsed)]:
        stems = set(map(_stem, missed))
        described = {_described(engine.pack, parsed, own) for own in parsed.mentions if own.concept in stems}
        related = sorted(described | {fact for fact in _conclusions(parsed) if _stem(fact) in stems})
        return f"missed {', '.join(missed)}" + (f"; found {', '.join(related)}" if related else "")
    own = _qualified(name, kind, name)
    if own not in map(_stem, expected) and own in found and own not in expected:
        return f"false alarm: found {own}"
    if not expected and kind in ("documents", ""):
        raised = [
            v
            for v in parsed.verdicts
            if v.label != engine.pack.documents[v.topic].default and name in ("", v.topic)
        ]
        return f"false alarm: found {raised[0].topic}.{raised[0].label}" if raised else None
    return None


def _qualified(wanted: str, kind: str, name: str) -> str:
    """Within its own rule, a label or a section needs no prefix."""
    if "." in wanted or kind not in ("documents", "sections") or Reference.parse(wanted).requirements:
        return wanted
    return f"{name}.{wanted}" if kind == "documents" else f"section.{wanted}"


def _stem(fact: str) -> str:
    return Reference.parse(fact).name.partition(".")[0]


def _findings(parsed: ParsedNote) -> set[str]:
    return {":".join([own.concept, *own.flag_names]) for own in parsed.mentions} | _conclusions(parsed)


def _conclusions(parsed: ParsedNote) -> set[str]:
    """The note's sections, labels and their attributes, as an example would expect them."""
    found = {f"section.{section.name}" for section in parsed.sections if section.name}
    for verdict in parsed.verdicts:
        values = {verdict.topic: verdict.label, **verdict.attributes}
        found |= {
            f"{name}.{str(value).lower() if isinstance(value, bool) else value}"
            for name, value in values.items()
        }
    return found


def _described(pack: Pack, parsed: ParsedNote, mention: Mention) -> str:
    """A mention as an example would expect it, and the reason if it lacks its value."""
    details, said = mention.details, ":".join([mention.concept, *mention.flag_names])
    if details.value is not None:
        said += f" = {details.value:g}"
    attributes = {**details.attributes, "code": "|".join(details.codes)}
    if tests := [f"{name}={value}" for name, value in attributes.items() if value]:
        said += f" with {' and '.join(tests)}"
    reason = why_no_value(pack, parsed.text, mention)
    return f"{said} (it {reason})" if reason else said


def _holds(engine: Engine, wanted: str, found: set[str], parsed: ParsedNote) -> bool:
    if wanted in found or Reference.parse(wanted).state not in STATES:
        return wanted in found
    return bool(NoteMentions(engine, parsed).select(Query.parse(wanted)))


def _flag_failure(engine: Engine, example: Example, words: str) -> str | None:
    start = example.text.find(words)
    if start < 0 or not words:
        return f'the target "{words}" is not in the text'
    target = Mention(start, start + len(words), "", start)
    engine.qualify(example.text, [target], example.note_time)
    given = [*target.flag_names, *map("=".join, target.details.attributes.items())]
    # An example that names no attribute is about flags alone.
    given = given if any("=" in wanted for wanted in example.expect) else target.flag_names
    if set(given) == set(example.expect):
        return None
    kind = "missed" if set(example.expect) - set(given) else "false alarm"
    cue = f" ({target.cue(example.text)})" if target.modifiers else ""
    expected, found = ", ".join(example.expect), ", ".join(given)
    return f'{kind}: "{words}" should be [{expected}] but is [{found}]{cue}'


def _procedure_failure(engine: Engine, example: ProcedureExample) -> str | None:
    [found] = procedure_reader(engine.pack).describe([(example.name, "", "", "")])
    facts = [found.category or "no_category", found.side or "no_side"]
    facts += [] if found.is_operation else ["no_operation"]
    if not set(example.expect) <= set(facts):
        return f"expected [{', '.join(example.expect)}] but got [{', '.join(facts)}]"
    if example.sites is not None and tuple(example.sites) != found.sites:
        return f"expected the sites [{', '.join(example.sites)}] but got [{', '.join(found.sites)}]"
    return None


def _episode_failure(
    engine: Engine, topic: str, example: EpisodeExample, case: str | None = None
) -> str | None:
    """With `case`, that case must be among the criteria of the first operation that gets its label."""
    # Imported here, as packs without episode examples should not wait for pandas.
    from chartsift.episodes.examples import judge_example

    rows = judge_example(engine, topic, example)
    labels = [wanted for wanted in example.expect if "." not in wanted]
    found = {f"{name}.{str(value).lower()}" for row in rows for name, value in row.items()}
    if [row["label"] for row in rows] != labels:
        return f"expected [{', '.join(labels)}] but got [{', '.join(row['label'] for row in rows)}]"
    if missed := [wanted for wanted in example.expect if "." in wanted and wanted.lower() not in found]:
        return f"missed {', '.join(missed)}"
    met = [row["criteria"] for row in rows if isinstance(row["criteria"], str)]
    return f'met "{met[0]}", but not this case' if case and met and case not in met[0] else None
