"""Scores a pack, a run or a second annotator against a gold standard."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from chartsift.annotations import findings, operations, sides
from chartsift.annotations.comparison import Comparison, Score
from chartsift.annotations.model import Corpus, Label
from chartsift.annotations.plain import plain_label
from chartsift.annotations.reading import add_notes, move_to_plain_text, read_annotations
from chartsift.annotations.schema import Schema, load_schema
from chartsift.errors import ChartsiftError, did_you_mean
from chartsift.rules.loading import Pack, PackSource, load_pack
from chartsift.runs.folder import Run, is_run, open_run
from chartsift.tables import ReadOptions

Probable = Literal["positive", "negative", "apart"]


def score(
    gold: Any,
    other: Any = None,
    *,
    rules: PackSource | None = None,
    notes: Any = None,
    schema: str | Path | None = None,
    topic: str | None = None,
    annotators: Sequence[str] = (),
    agreement: bool = False,
    probable: Probable | None = None,
    sentences: bool = False,
    realign: bool = False,
    options: ReadOptions | None = None,
) -> Score:
    """Compare a gold standard with what a pack finds in its notes, with a run, or with another annotator.

    Args:
        gold: An eHOST project, a brat folder, a table or a DataFrame, or what `read_annotations` gave.
        other: One of those, or a run's folder. By default, `rules` are run on the gold standard's notes.
        rules: A shipped pack's name, the path of your own, a dict, or a loaded pack. By default it is `ssi`.
        notes: The table of notes, where the gold standard does not hold their text.
        schema: A YAML file that ties the annotators' classes to the pack's names.
        topic: The topic of labels that name none.
        annotators: Whose annotations to take. The first is from `gold`; the second is from `other` if that is
            given, and otherwise from `gold` too.
        agreement: Whether to measure agreement between two equals, of whom neither is taken to be right.
        probable: What the label "probable" counts as: "positive", "negative", or a label "apart". By default
            it counts as positive where the gold standard only says yes or no.
        sentences: Whether to widen each found mention to its sentence, for annotators who marked sentences.
        realign: Whether to move a span that disagrees with its quoted text to the nearest place that agrees.
        options: How to read the tables, where they cannot say it themselves.

    Returns:
        A `Score`, with the measures in its `table` and each difference in its `errors`.

    Example:
        >>> import chartsift, pandas as pd
        >>> texts = ["Pus from the incision.", "Healing well."]
        >>> gold = pd.DataFrame({"note_id": ["a", "b"], "text": texts, "label": ["yes", "yes"]})
        >>> chartsift.score(gold).errors[["note_id", "gold", "found"]]
          note_id      gold     found
        0       b  positive  negative
    """
    if len(annotators) > 2:
        raise ChartsiftError("--annotator: give one to choose the gold standard, or two to compare them")
    first, second = [*annotators, None, None][:2]
    run = open_run(other) if isinstance(other, str | Path) and is_run(other) else None
    is_by_hand = not run and (other is not None or second is not None)
    if rules and (other is not None or second):
        raise ChartsiftError("--rules: there are two sides to compare already; leave it out")
    if not is_by_hand and (agreement or second):
        raise ChartsiftError("agreement needs a second set of annotations, or --annotator twice")
    if is_by_hand and sentences:
        raise ChartsiftError("--sentences: widens the mentions of a pack or a run, and neither is given")
    pack = run.pack if run else None if is_by_hand else load_pack(rules or "ssi")
    described = load_schema(schema, pack)

    def read(source: Any) -> Corpus:
        return source if isinstance(source, Corpus) else read_annotations(source, options, realign)

    source = read(gold)
    truth = sides.one_side(source, described, first)
    if not truth.documents:
        raise ChartsiftError(f"{truth.name}: holds no annotated {truth.unit}")
    sides.name_classes(truth, ())
    if notes is not None and truth.unit == "note" and not run:
        add_notes(truth, notes, options, realign)
    if run and run.manifest.counts.get("converted") and truth.unit == "note":
        _add_annotated_texts(truth, run, notes, options, realign)
    if pack and (not run or run.manifest.plain_text):
        move_to_plain_text(truth)
    if pack:
        found, classes, remarks = _findings(truth, pack, run, described, notes, options, sentences)
    else:
        found = sides.one_side(source if other is None else read(other), described, second)
        sides.name_ids(found, truth.documents)
        sides.name_classes(found, truth.all_classes())
        classes, remarks = _shared_classes(truth, found)
    result = Score(truth, found, agreement or second is not None, remarks=remarks)
    _align_labels(result, pack, topic, probable)
    if truth.unit == "operation" and not result.agreement:
        operations.weigh_or_withhold(result, run)
    _compare(result, classes, realign)
    if truth.unit == "operation" and run:
        operations.add_charts(result, run, notes, options)
    return result


def _add_annotated_texts(
    gold: Corpus, run: Run, notes: Any, options: ReadOptions | None, realign: bool
) -> None:
    """Spans that came without their notes may index the text from before the run converted it."""
    bare = {name: own for name, own in gold.documents.items() if own.text is None and own.annotations}
    source = run.manifest.notes if notes is None else notes
    with suppress(ChartsiftError):  # notes that cannot be read again are reported with the run's findings
        if bare:
            add_notes(
                Corpus(gold.name, bare, problems=gold.problems),
                source,
                run.note_options(notes, options),
                realign,
            )


def _findings(
    gold: Corpus,
    pack: Pack,
    run: Run | None,
    schema: Schema,
    notes: Any,
    options: ReadOptions | None,
    sentences: bool,
) -> tuple[Corpus, set[str], list[str]]:
    used = list(dict.fromkeys(found.kind for found in gold.annotations if found.spans))
    classes = schema.for_classes(used, pack)
    remarks = [
        f'The class "{kind}" is not scored, as the pack reports no such name; a --schema can tie it to one.'
        for kind in used
        if kind not in classes
    ]
    # A class that the annotators were given and never used still has its false alarms counted.
    if used:
        classes = schema.for_classes([*used, *gold.classes], pack)
    if run:
        found = findings.from_run(gold, run, classes, notes, options)
    else:
        found = findings.from_rules(gold, pack, classes)
    if sentences:
        for name, document in found.documents.items():
            document.text = document.text or gold.documents[name].text
        findings.widen_to_sentences(found, pack)
    return found, set(classes), remarks


def _shared_classes(gold: Corpus, found: Corpus) -> tuple[set[str], list[str]]:
    if gold.unit != found.unit:
        raise ChartsiftError(f"{gold.name} labels {gold.unit}s, and {found.name} labels {found.unit}s")
    ours, theirs = ({span.kind for span in side.annotations if span.spans} for side in (gold, found))
    for side, kinds, others in ((gold, ours, theirs), (found, theirs, ours)):
        if others and not kinds and sides.topics_of(side) and not side.classes:
            return set(), [f"Mentions are not scored, as {side.name} has only labels."]
    return ours | theirs, []


def _align_labels(result: Score, pack: Pack | None, topic: str | None, probable: Probable | None) -> None:
    gold, found = result.gold, result.found
    known = [name for name in sides.topics_of(found) if name] or [
        name for name in sides.topics_of(gold) if name
    ]
    if topic and known and topic.casefold() not in map(str.casefold, known):
        raise ChartsiftError(f'--topic: there is no topic "{topic}"{did_you_mean(topic, known)}')
    for side in (gold, found):
        sides.name_topics(side, known, topic)
    for name in sides.topics_of(gold):
        if name not in sides.topics_of(found):
            result.remarks.append(f'The topic "{name}" is not scored, as {found.name} gives it no labels.')
            continue
        for side in (gold, found):
            _relabel(side, name, _by_topic_name(name, pack, gold.unit))
        ours, theirs = (_values(side, name) for side in (gold, found))
        is_yes_or_no = not result.agreement and "probable" not in ours and ours & {"positive", "negative"}
        becomes = probable or ("positive" if is_yes_or_no else "apart")
        renamed: dict[str, str] = {} if becomes == "apart" else {"probable": becomes}
        if renamed and "probable" in ours | theirs:
            why = "" if probable else ", as the gold standard has no such label; --probable changes this"
            result.remarks.append(f'For {name}, "probable" counts as "{becomes}"{why}.')
        for side in (gold, found):
            _relabel(side, name, renamed)
        if pack:
            possible = {*_pack_labels(pack, name, gold.unit), "probable"}
            unknown = [
                f'The pack never labels {name} "{value[:40]}"{did_you_mean(value, possible) or "."}'
                for value in sorted(ours - possible)[:10]
            ]
            if ours.isdisjoint(possible):  # every score would be 0, whatever the pack had found
                raise ChartsiftError(f"{gold.name}: has none of the pack's labels; rename its own", *unknown)
            result.remarks += unknown


def _pack_labels(pack: Pack, topic: str, unit: str) -> set[str]:
    return set(map(plain_label, (pack.documents if unit == "note" else pack.episodes)[topic].labels))


def _by_topic_name(topic: str, pack: Pack | None, unit: str) -> dict[str, str]:
    """Reviewers write "SSI" and "no SSI". A pack's own labels keep their meaning."""
    name, own = plain_label(topic), _pack_labels(pack, topic, unit) if pack else set()
    if own and not {"positive", "negative"} <= own:
        return {}
    words = {name: "positive"} | {
        f"{no}{gap}{name}": "negative" for no in ("no", "not", "non") for gap in " _-"
    }
    return {word: label for word, label in words.items() if word not in own}


def _relabel(corpus: Corpus, topic: str, renamed: dict[str, str]) -> None:
    def relabelled(label: Label) -> Label:
        return label._replace(value=renamed.get(label.value, label.value)) if label.topic == topic else label

    if renamed:
        sides.change_labels(corpus, relabelled)


def _values(corpus: Corpus, topic: str) -> set[str]:
    labels = (label for document in corpus.documents.values() for label in document.labels)
    return {label.value for label in labels if label.topic == topic}


def _compare(result: Score, classes: set[str], realign: bool) -> None:
    gold, found = result.gold, result.found
    shared = [name for name in gold.documents if name in found.documents]
    if not shared:
        example = f", such as {next(iter(gold.documents))}"
        raise ChartsiftError(f"{found.name}: has none of the annotated {gold.unit}s of {gold.name}{example}")
    for name in shared:
        sides.share_text(gold, found, name, realign)
    comparison = Comparison(result, classes)
    for name in shared:
        comparison.add(gold.documents[name], found.documents[name])
    result.compared = len(shared)
    for side, other in ((gold, found), (found, gold)):
        if alone := [name for name in side.documents if name not in other.documents]:
            result.remarks.append(
                f"Left out, as only in {side.name}: {len(alone):,} of its {gold.unit}s, such as {alone[0]}."
            )
    result.remarks += [
        f"Left out of {topic}, as a side gives no label: {len(shared) - count:,} of the {gold.unit}s."
        for topic, count in comparison.labelled.items()
        if count < len(shared)
    ]
    if not comparison.finish().parts:
        raise ChartsiftError(
            f"{gold.name} and {found.name} have no topic or class to compare", *result.remarks
        )
