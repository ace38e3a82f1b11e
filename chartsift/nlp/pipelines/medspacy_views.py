"""Shows our results as the objects that medspaCy's visualizers, DocConsumer and Postprocessor read.

Those objects cannot be serialized, so they are built when asked for and never kept on the document. What
medspaCy's own components set always comes first.
"""

import sys
import warnings
import weakref
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cache, cached_property, partial
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from spacy.tokens import Doc, Span, Token

from chartsift.errors import import_extra
from chartsift.nlp.pipelines import doc_state
from chartsift.nlp.results import Modifier, Section
from chartsift.rules.medspacy_format import CATEGORIES
from chartsift.rules.references import BITS


def import_medspacy() -> ModuleType:
    with warnings.catch_warnings(action="ignore"):  # it would switch off every warning in the process
        medspacy = import_extra("medspacy", "medspacy")
    warnings.filterwarnings("ignore", r"\[W036\]", module="medspacy")  # it calls matchers that have no rules
    silence_pyrush()
    return medspacy


def silence_pyrush() -> None:
    """Switch off the log of PyRuSH, to which it writes every word of every note."""
    if "PyRuSH" in sys.modules:
        from loguru import logger

        logger.disable("PyRuSH")


class _View:
    """Builds medspaCy's objects for one document. It holds nothing that would keep the document alive."""

    def __init__(self, doc: Doc) -> None:
        self.doc, self.kept = weakref.proxy(doc), dict(doc_state.stored(doc))
        # medspaCy tells modifiers apart by identity, so each lasts while anyone holds it.
        self._made: weakref.WeakValueDictionary[Modifier, Any] = weakref.WeakValueDictionary()
        self._starts = [token.idx for token in doc]

    def _tokens(self, start: int, end: int) -> tuple[int, int]:
        first = (
            bisect_left(self._starts, start)
            if start == end
            else max(bisect_right(self._starts, start) - 1, 0)
        )
        return first, bisect_left(self._starts, end)

    @cached_property
    def sections(self) -> list[Any]:
        if "sections" not in self.kept:
            return []
        theirs = import_medspacy().section_detection
        ours = [Section(*section) for section in self.kept["sections"]]
        titles = [self._tokens(section.start, section.heading_end) for section in ours]
        ends = [*(start for start, _ in titles[1:]), len(self.doc)]
        sections = []
        for (start, body), end, (_, _, name) in zip(titles, ends, ours, strict=True):
            rule = name and theirs.SectionRule(self.doc[start:body].text, name)
            sections.append(theirs.Section(name, start, body, body, end, rule=rule))
        return sections

    def section_of(self, token: Token) -> Any:
        after = bisect_right(self.sections, token.i, key=lambda section: section.title_start)
        return self.sections[after - 1] if after else None

    def _modifier(self, cue: Modifier) -> Any:
        if (made := self._made.get(cue)) is None:
            theirs = import_medspacy().context
            start, end = self._tokens(cue.start, cue.end)
            scope = self._tokens(cue.scope_start, cue.scope_end)
            category = next(category for flag, category in CATEGORIES.items() if cue.sets & BITS[flag])
            before, after = cue.scope_start < cue.start, cue.scope_end > cue.end
            direction = "BIDIRECTIONAL" if before == after else "FORWARD" if after else "BACKWARD"
            rule = theirs.ConTextRule(self.doc[start:end].text, category, direction=direction)
            made = self._made[cue] = theirs.ConTextModifier(rule, start, end, None, *scope)
        return made

    @cached_property
    def _by_span(self) -> dict[str, list[Modifier]]:
        return doc_state.modifiers(self.doc)

    def modifiers_of(self, span: Span) -> tuple[Any, ...]:
        """A ConText modifier for each cue that set a flag on this span."""
        cues = self._by_span.get(doc_state.key_of(span), ())
        return tuple(self._modifier(cue) for cue in cues if cue.kind == "cues" and cue.sets)

    def graph(self) -> Any:
        if "mentions" not in self.kept:
            return None
        targets = list(self.doc.ents)
        edges = [(target, modifier) for target in targets for modifier in self.modifiers_of(target)]
        for modifier in self._made.values():
            modifier._targets, modifier._num_targets = [], 0
        for target, modifier in edges:
            modifier.modify(target)
        return import_medspacy().context.ConTextGraph(
            targets, list(dict.fromkeys(edge[1] for edge in edges)), edges
        )


_views: weakref.WeakKeyDictionary[Doc, _View] = weakref.WeakKeyDictionary()


def _view(doc: Doc) -> _View:
    kept, view = doc_state.stored(doc), _views.get(doc)
    if view is None or any(view.kept.get(key) is not kept[key] for key in kept):
        view = _views[doc] = _View(doc)
    return view


_VIEWS: list[tuple[Any, str, Callable[[Any], Any], Callable[[], Any]]] = [
    (Doc, "sections", lambda doc: _view(doc).sections, list),
    (Doc, "context_graph", lambda doc: _view(doc).graph(), lambda: None),
    (Span, "modifiers", lambda span: _view(span.doc).modifiers_of(span), tuple),
    (Token, "section", lambda token: _view(token.doc).section_of(token), lambda: None),
]


def _get(holder: Any, name: str, build: Callable[[Any], Any], default: Callable[[], Any]) -> Any:
    key, doc = doc_state.extension_key(holder, name), holder.doc
    if key in doc.user_data:
        return doc.user_data[key]
    return build(holder) if doc_state.stored(doc) else default()


@cache
def _is_installed() -> bool:
    return find_spec("medspacy") is not None


def _is_medspacys(extension: tuple[Any, ...], default: Any) -> bool:
    """Whether it is declared just as medspaCy declares it. Any other is the user's own."""
    return "medspacy" in sys.modules and not any(extension[1:]) and extension[0] in (default, None)


def register_views() -> None:
    """Offer the views as extensions. Call it often, as each new ConText component takes two names back."""
    for owner, name, build, default in _VIEWS if _is_installed() else ():
        if (known := owner.get_extension(name)) is None or _is_medspacys(known, default()):
            getter = partial(_get, name=name, build=build, default=default)
            owner.set_extension(
                name, getter=getter, setter=partial(doc_state.set_by_hand, name=name), force=True
            )
