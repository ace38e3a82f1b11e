"""Reads one token of a spaCy pattern, such as `{"LOWER": {"IN": [...]}, "OP": "+"}`, as a `Slot`."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from chartsift.rules.regexes import compile_regex, parse_regex
from chartsift.rules.terms import MAX_GAP

_parser = re._parser  # type: ignore[attr-defined]  # the standard library has no public regex parser

EDGE = r"(?!\B\w)"  # not in the middle of a word
# medspaCy splits at every sign but a full stop within a word. The end of a sentence is no token here.
ANY_TOKEN = r"(?:\w++(?:\.\w++)*+|[^\w\s.]|\.(?=\S))"
_LETTER = r"[^\W\d_]"
_KINDS = {
    "IS_DIGIT": r"\d+",
    "IS_ALPHA": f"{_LETTER}+",
    "IS_PUNCT": r"[^\w\s$+<=>^`|~]",
    "IS_BRACKET": r"[][(){}<>]",
    "IS_QUOTE": "['\"`]",
    "IS_CURRENCY": "[$£€¥]",
    "IS_UPPER": r"(?-i:\d*[A-Z][A-Z\d]*)",
    "IS_LOWER": r"(?-i:\d*[a-z][a-z\d]*)",
    "IS_TITLE": r"(?-i:[A-Z][a-z]*\d*)",
}
_PARTS_OF_SPEECH = {"PUNCT": "IS_PUNCT", "NUM": "LIKE_NUM", "SPACE": "IS_SPACE"}  # told without a model
_WORD_KEYS = ("LOWER", "TEXT", "ORTH", "NORM", "LEMMA")
_REPEATS = {"": (1, 1), "1": (1, 1), "!": (1, 1), "?": (0, 1), "*": (0, MAX_GAP), "+": (1, MAX_GAP)}
_LENGTHS = {"==": "{%d}", ">=": "{%d,}", "<=": "{1,%d}", ">": "{%d}\\w+", "<": "{1,%d}(?<!\\w{%d})"}
_AS_NOTES_ARE_READ = str.maketrans("‘’“”–—", "''\"\"--")
_MOST_WORDS = 100  # a regex that stands for more is kept as a regex


class NotCarried(ValueError):
    """Says why a rule has no counterpart."""


class _NeedsModel(NotCarried):
    """The test reads something that only a trained pipeline or the user's own code sets."""


class Slot(NamedTuple):
    """What may stand at one place of a pattern, and how many times."""

    regexes: tuple[str, ...]  # one for each choice
    terms: tuple[str, ...] = ()  # the same choices in the term syntax, if it can say them all
    words: tuple[str, ...] = ()  # and as plain words, if they are that
    tags: tuple[str, ...] = ()  # the concept tags whose phrases they are
    is_open: bool = False  # it takes nearly any token
    least: int = 1
    most: int = 1

    @property
    def regex(self) -> str:
        if len(self.regexes) == 1:
            return self.regexes[0]
        return f"(?:{'|'.join(sorted(self.regexes, key=len, reverse=True))})"


class TokenLabels(NamedTuple):
    """What earlier components of a project put on tokens. Each label comes with its phrases."""

    tags: Mapping[str, Slot] = {}  # by the concept tagger
    entities: Mapping[str, Slot] = {}  # by the target matcher


_OPEN = Slot((ANY_TOKEN,), is_open=True)
_SPACE = Slot(())  # no slot of its own: any white space may stand between two others


def as_term(literal: str) -> str:
    """The text with nothing in it that the term syntax would read."""
    return re.sub(r"[$(|)*\\]|(?<=\.)\.", r"\\\g<0>", " ".join(literal.lower().split()))


def matching_all(regex: str) -> Callable[[str], Any]:
    """A test of whether the regex matches the whole of a text."""
    try:
        return compile_regex(rf"(?:{regex})\Z").match
    except (re.error, RecursionError, OverflowError) as error:
        raise NotCarried(f"its regex cannot be read: {error}") from None


def word_slot(words: Iterable[str]) -> Slot:
    """A slot for any of these words, in any letter case."""
    own = tuple(dict.fromkeys(word.lower().translate(_AS_NOTES_ARE_READ) for word in words))
    return Slot(tuple(map(re.escape, own)), tuple(map(as_term, own)), own)


def either(slots: list[Slot]) -> Slot:
    """A slot with the choices of all these."""

    def gathered(field: str) -> tuple[str, ...]:
        lists = [getattr(slot, field) for slot in slots]
        return tuple(dict.fromkeys(item for own in lists for item in own)) if all(lists) else ()

    return Slot(gathered("regexes"), gathered("terms"), gathered("words"), gathered("tags"))


def read_token(spec: dict[str, Any], labels: TokenLabels, changes: list[str]) -> Slot | None:
    """The token's slot, or None if the pattern does without it. `changes` is told how it differs."""
    spec = {key.upper(): value for key, value in spec.items()}
    operator = str(spec.pop("OP", ""))
    least, most = _repeats(operator)
    if not isinstance(extensions := spec.pop("_", {}), dict):
        raise NotCarried('a token\'s "_" should hold names and values')
    tests = [*spec.items(), *((f"_.{name}", value) for name, value in extensions.items())]
    wanted: list[Slot] = []
    refused: list[Slot] = []
    unseen = []
    for key, test in tests:
        for how, value in test.items() if isinstance(test, dict) else [("==", test)]:
            try:
                is_wanted, slot = _test(key, how.upper(), value, labels, changes)
            except _NeedsModel as reason:
                unseen.append(reason)
            except NotCarried as reason:
                if least:
                    raise
                changes.append(f"an optional token is left out: {reason}")
                return None
            else:
                (wanted if is_wanted else refused).append(slot)
    if unseen and (operator == "!" or not wanted):
        if least:
            raise unseen[0]
        changes.append(f"an optional token is left out: {unseen[0]}")
        return None
    changes += [f"{reason}, so only its other tests hold" for reason in unseen]
    slot = _all_of(wanted, [slot for slot in refused if slot != _SPACE])
    if operator == "!":
        return _all_of([], [slot] if slot != _SPACE else [])
    return None if slot == _SPACE else slot._replace(least=least, most=most)


def _repeats(operator: str) -> tuple[int, int]:
    if operator in _REPEATS:
        return _REPEATS[operator]
    if not (found := re.fullmatch(r"\{(\d{0,2})(,?)(\d{0,2})\}", operator)):
        raise NotCarried(f'the operator "{operator}" has no counterpart')
    least = int(found[1] or 0)
    return least, int(found[3] or max(least, MAX_GAP)) if found[2] else least


def _all_of(wanted: list[Slot], refused: list[Slot]) -> Slot:
    """The slot of a token that passes the tests of `wanted` and none of `refused`."""
    if _SPACE in wanted:
        return _SPACE
    first, *others = sorted(wanted, key=lambda slot: (not slot.words, not slot.tags)) or [_OPEN]
    if not others and not refused:
        return first
    ahead = "".join(
        f"(?{sign}{slot.regex}{EDGE})" for sign, slots in (("=", others), ("!", refused)) for slot in slots
    )
    if first.words and "(?-i:" not in ahead:
        if not (words := [word for word in first.words if compile_regex(ahead).match(word)]):
            raise NotCarried("no word passes all the tests of one of its tokens")
        return word_slot(words)
    tags = tuple(tag for slot in (*wanted, *refused) for tag in slot.tags)
    return Slot((ahead + first.regex,), tags=tags, is_open=first.is_open)


def _test(key: str, how: str, value: Any, labels: TokenLabels, changes: list[str]) -> tuple[bool, Slot]:
    """The tokens that a test names, and whether it asks for those or for all others."""
    if key in ("POS", "TAG") and isinstance(value, str) and value in _PARTS_OF_SPEECH:
        key, value = _PARTS_OF_SPEECH[value], True
    if isinstance(value, bool) and how == "==" and key in (*_KINDS, "IS_SPACE", "LIKE_NUM"):
        return value, Slot((_KINDS[key],)) if key in _KINDS else _SPACE if key == "IS_SPACE" else _numbers()
    if key == "LENGTH" and how in _LENGTHS and isinstance(value, int):
        return True, Slot((r"\w" + _LENGTHS[how].replace("%d", str(value)),))
    if key not in (*_WORD_KEYS, "ENT_TYPE") and not key.startswith("_."):
        raise _NeedsModel(f"a token is tested for {key}, which packs cannot see")
    values = value if how in ("IN", "NOT_IN") and isinstance(value, list) else [value]
    is_text = all(isinstance(own, str) for own in values)
    if key.startswith("_.") and not is_text:
        raise _NeedsModel(f"a token is tested for {key}, which packs cannot see")
    if how not in ("==", "IN", "NOT_IN", "REGEX") or not is_text:
        raise NotCarried(f"a token's {key} is tested with {how if is_text else 'something other than text'}")
    try:
        if key not in _WORD_KEYS:
            return _label_test(key, how, values, labels, changes)
        if how == "REGEX":
            return True, _searched(value, key in ("TEXT", "ORTH") and not value.startswith("(?i)"))
    except (re.error, RecursionError, OverflowError) as error:
        raise NotCarried(f"its regex cannot be read: {error}") from None
    if how == "NOT_IN":  # a word that no token can be refuses nothing
        possible = _possible(key, values)
        return False, _words(key, possible) if possible else _SPACE
    if values and all(word.isspace() for word in values):
        return True, _SPACE
    possible = _possible(key, values)
    impossible = ", ".join(f'"{word}"' for word in values if word not in possible and not word.isspace())
    reason = f"medspaCy never matches {impossible} as one {key} token" if impossible else ""
    if not possible:
        raise NotCarried(reason or "a token has no words")
    changes += [f"{reason}, so that is left out"] * bool(reason)
    changes += ["LEMMA finds the forms that an English dictionary lists"] * (key == "LEMMA")
    return True, _words(key, possible)


def _label_test(
    key: str, how: str, names: list[str], labels: TokenLabels, changes: list[str]
) -> tuple[bool, Slot]:
    known = labels.entities if key == "ENT_TYPE" else labels.tags
    is_wanted = how != "NOT_IN"
    if how == "REGEX":
        names = [name for name in known if re.search(names[0], name)] or names
    elif "" in names:  # the label of a token that has none, so the test is about all the other labels
        names, is_wanted = [name for name in known if name not in names], not is_wanted
    if not (slots := [known[name] for name in names if name in known]) and not is_wanted:
        return False, _SPACE
    missing = ", ".join(f'"{name}"' for name in names if name not in known)
    if key == "ENT_TYPE":
        reason = f"no earlier rule finds entities of the type {missing}"
    else:
        reason = f"no rule under --concept-tags gives a token {key[2:]} {missing}"
    if not slots:
        raise NotCarried(reason)
    changes += [reason] * bool(missing and is_wanted)
    return is_wanted, either(slots)


def _possible(key: str, words: list[str]) -> list[str]:
    return [word for word in words if word.split() == [word] and (key != "LOWER" or word == word.lower())]


def _words(key: str, words: list[str]) -> Slot:
    if key == "LEMMA":
        return word_slot(form for word in words for form in (word, *_forms().get(word.lower(), ())))
    if key == "NORM":
        return word_slot([*words, *(piece for piece, norm in piece_norms().items() if norm in words)])
    if key != "LOWER" and any(word.lower() != word.upper() for word in words):
        return Slot(tuple(f"(?-i:{re.escape(word.translate(_AS_NOTES_ARE_READ))})" for word in words))
    return word_slot(words)


@cache
def _forms() -> dict[str, list[str]]:
    """The other forms of each English word."""
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    forms, lemmas = defaultdict(list), DefaultDictionaryFactory().get_dictionary("en")
    for form, lemma in lemmas.items():
        if form.isalpha() and form.islower() and len(form) > 1:
            forms[lemma].append(form)
            # The dictionary has "living" and "confirmed" only as words in their own right.
            if form == lemma and (stem := re.sub("(?<=...)(ing|ed)$", "", form)) != form:
                bases = [f"{stem}e", stem, stem[:-1] if stem[-1] == stem[-2] else stem]
                for base in dict.fromkeys(bases):
                    forms[base] += [form] * (base in lemmas)
    return forms


@cache
def _numbers() -> Slot:
    from spacy.lang.en import lex_attrs

    words = [*lex_attrs._num_words, *lex_attrs._ordinal_words]
    return Slot((r"\d+(?:[.,]\d+)*(?:st|nd|rd|th)?", *words))


@cache
def _special_cases() -> list[list[tuple[str, str]]]:
    """For each word that spaCy's English tokenizer splits, the text and the norm of each piece."""
    from spacy.attrs import NORM, ORTH
    from spacy.lang.en.tokenizer_exceptions import TOKENIZER_EXCEPTIONS

    return [
        [(piece[ORTH].lower(), piece.get(NORM, piece[ORTH]).lower()) for piece in pieces]
        for word, pieces in TOKENIZER_EXCEPTIONS.items()
        if len(pieces) > 1 and word.isascii()
    ]


@cache
def split_words() -> dict[str, tuple[str, ...]]:
    """The words that spaCy splits, such as "cannot", "don't" and "gonna", each with its pieces."""
    return {"".join(own): own for own in (tuple(text for text, _ in case) for case in _special_cases())}


@cache
def piece_norms() -> dict[str, str]:
    """What each of those pieces stands for, such as "can" for the "ca" of "can't"."""
    return {text: norm for case in _special_cases() for text, norm in case}


def _searched(regex: str, keeps_case: bool) -> Slot:
    """The slot for a `REGEX` test. spaCy searches within one token, so an anchor is the edge of the word."""
    regex = regex.removeprefix("(?i)").translate(_AS_NOTES_ARE_READ)
    spellings = _spellings(parse_regex(regex))
    search = compile_regex(regex).find_all
    is_space = all(not own.strip("\0").strip() for own in spellings) if spellings else not search("aA1._-")
    if is_space and not search("") and (search("\n\n") or search("\r\n") or search("  ")):
        return _SPACE
    if spellings and all(re.search(r"\S\s+\S", own) for own in spellings):
        raise NotCarried(f'medspaCy never matches "{regex}" within one token')
    # Escapes and character sets are passed over.
    meanings = {"^": r"(?<!\w)", "$": r"(?!\w)", ".": r"[\w.]", r"\s": "(?!)", " ": "(?!)"}
    inner = re.sub(
        r"\\.|\[\^?\]?(?:\\.|[^\]])*\]|[$^. ]", lambda found: meanings.get(found[0], found[0]), regex
    )
    slot = Slot((rf"\w*?(?{'-i' * keeps_case}:{inner})\w*",))
    if keeps_case or not spellings or not all(re.fullmatch("\0?[a-z0-9]+\0?", own) for own in spellings):
        return slot
    if all(own[0] == own[-1] == "\0" for own in spellings):
        return word_slot(own.strip("\0") for own in spellings)
    return slot._replace(terms=tuple(re.sub(r"\*\0|\0\*", "", f"*{own}*") for own in spellings))


def _spellings(items: Any) -> list[str]:
    """Every text that a simple regex matches, with a zero character for an anchor; else nothing."""
    found = [""]
    for kind, value in items:
        choices: list[str] = []
        if kind is _parser.LITERAL:
            choices = [chr(value)]
        elif kind is _parser.AT and value in (_parser.AT_BEGINNING, _parser.AT_END):
            choices = ["\0"]
        elif kind is _parser.SUBPATTERN:
            choices = _spellings(value[-1])
        elif kind in (_parser.BRANCH, _parser.IN):
            parts = [_spellings(own) for own in (value[1] if kind is _parser.BRANCH else zip(value))]
            choices = [own for part in parts for own in part] if all(parts) else []
        elif kind is _parser.MAX_REPEAT and value[:2] == (0, 1) and (once := _spellings(value[2])):
            choices = [*once, ""]
        if not 0 < len(found) * len(choices) <= _MOST_WORDS:
            return []
        found = list(map("".join, product(found, choices)))
    return found
