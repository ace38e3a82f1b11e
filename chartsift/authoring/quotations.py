"""Short quotations from a note."""

_QUOTED = 70  # characters
_AROUND = 30  # characters of context on each side


def quote(text: str, start: int, end: int) -> str:
    words = " ".join(text[start:end].split())
    half = _QUOTED // 2
    return f'"{words}"' if len(words) <= _QUOTED else f'"{words[:half]} ... {words[-half:]}"'


def context(text: str, start: int, end: int) -> str:
    """A span in brackets, with a few words on each side."""
    floor = max(start - _AROUND, 0)
    before, after = text[floor:start], text[end : end + _AROUND]
    before = before.partition(" ")[2] if floor else before
    after = after.rpartition(" ")[0] if end + _AROUND < len(text) else after
    return " ".join(f"{before}[{quote(text, start, end)[1:-1]}]{after}".split())
