"""Lets a spaCy pipeline read a note with markup as a run reads it."""

from weakref import WeakKeyDictionary

from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

from chartsift.tables.markup import plain_text

_texts: WeakKeyDictionary[Doc, str] = WeakKeyDictionary()


class PlainTextTokenizer(Tokenizer):
    """Makes the `Doc` from the note's plain text, so that `doc.text` is what its offsets index."""

    def __call__(self, string: str) -> Doc:
        doc = super().__call__(text := plain_text(string))
        _texts[doc] = text
        return doc


def is_from_our_tokenizer(doc: Doc) -> bool:
    return doc in _texts


def text_of(doc: Doc) -> str:
    """The same as `doc.text`, which spaCy puts together from the tokens each time."""
    return _texts.get(doc) or doc.text


def read_plain_text(nlp: Language) -> None:
    """Have the pipeline convert each text before its tokenizer, whose rules stay as they are, splits it."""
    if type(nlp.tokenizer) is Tokenizer:
        nlp.tokenizer = PlainTextTokenizer(*nlp.tokenizer.__reduce__()[1])
