"""A sentence as a row of pieces, with the questions that can be asked about each place in it."""

from collections.abc import Iterator
from itertools import count

from chartsift.nlp.values.pieces import BOUNDS, EDGE, SEPARATORS, SURE_STOP, Name, Piece, PieceCutter
from chartsift.nlp.values.quantities import Quantity, QuantityReader
from chartsift.nlp.values.reference_ranges import without_references
from chartsift.rules.schema import PLAIN_NUMBER

HARMLESS = frozenset({"fillers", "links", "series", "open", "close", "date", *BOUNDS})
_GRAMMAR = HARMLESS | SEPARATORS | {"asides", "in_order", "references", "weak_references", "labels"}
_KNOWN = _GRAMMAR | {"quantity", "name"}
_UNMEASURED = frozenset({"instructions", "not_patient"})
_LASTING = _UNMEASURED | {"thresholds", "other_specimens"}  # these bear on all later numbers of a clause
_CHANGING = _LASTING | {"stop", "blood", "name"}


class _Pieces(dict[int, Piece]):
    """Pieces by their places, cut when they are first asked for. Beyond either end there is a stop."""

    def __init__(self, earlier: Iterator[Piece], later: Iterator[Piece]) -> None:
        self._earlier, self._later = earlier, enumerate(later)

    def __missing__(self, at: int) -> Piece:
        for place, piece in self._later if at >= 0 else zip(count(-1, -1), [*self._earlier][::-1]):
            self[place] = piece
            if place == at >= 0:
                break
        return self.setdefault(at, EDGE)


class Passage:
    """One sentence. A place is a key of `pieces`, and 0 is the last sure stop before the first name."""

    def __init__(self, text: str, names: list[Name], cutter: PieceCutter, reader: QuantityReader) -> None:
        self.text, self._cutter, self.reader = text, cutter, reader
        self._last_mark = max([name.own.start if name.own else name.start for name in names])
        stops = [stop.start() for stop in SURE_STOP.finditer(text, 0, names[0].start + 1)]
        # What was sampled holds beyond a stop.
        start = stops[-1] if stops and not any(name.in_blood for name in names) else 0
        earlier, later = cutter.cut(text[:start], (), 0), cutter.cut(text, names, start)
        self.pieces = _Pieces(without_references(earlier), without_references(later))
        self._contexts: list[frozenset[str]] = []

    def named_places(self) -> list[int]:
        """The places of the pieces that hold names."""
        places, at = [], 0
        while (piece := self.pieces[at]) is not EDGE:
            if piece.names:
                places.append(at)
            if piece.end > self._last_mark:
                break
            at += 1
        return places

    def _context_at(self, place: int) -> frozenset[str]:
        """The roles up to a place that bear on a number there, such as an instruction."""
        contexts = self._contexts
        context = contexts[-1] if contexts else frozenset()
        for at in range(len(contexts), place + 1):
            roles = self.pieces[at].roles
            if not roles.isdisjoint(_CHANGING):
                if "stop" in roles:
                    context &= {"other_specimens"}
                elif "other_specimens" in context and self._says_blood(at):
                    context -= {"other_specimens"}
                if "asides" in roles:  # "for" makes a threshold only of the name that follows it
                    roles -= {"thresholds"}
                context |= roles & _LASTING
            contexts.append(context)
        return contexts[place]

    def _says_blood(self, at: int) -> bool:
        piece = self.pieces[at]
        roles = self._cutter.roles_in(piece.word) if "name" in piece.roles else piece.roles
        return "blood" in roles and not self.has_role(at - 1, "other_specimens")

    def has_role(self, at: int, *roles: str) -> bool:
        return not self.pieces[at].roles.isdisjoint(roles)

    def written(self, at: int) -> str:
        return self.pieces[at].word

    def is_unknown(self, at: int) -> bool:
        return self.pieces[at].roles.isdisjoint(_KNOWN)

    def is_label(self, at: int) -> bool:
        """Whether the number is a day, a difference or the like, by the word before it."""
        before = at - 1
        while self.written(before) in ("about", "approximately", "~", "+"):
            before -= 1
        if self.written(before) == "and" and self.written(before - 2).endswith("s"):  # "days 1 and 2"
            before -= 2 * self.has_role(before - 1, "quantity")
        return self.has_role(before, "labels")

    def values(self, name: Name, at: int, own_unit_only: bool = False) -> list[float]:
        quantity, measure = self.pieces[at].quantity, self.reader.measures[name.measure]
        if not quantity or (quantity.is_time and not self.reader.has_unit_of(name.measure, quantity)):
            return []
        if measure.is_size and self.has_role(at + 1, "distances"):
            return []
        if measure.after_slash:
            if quantity.after_slash:
                quantity = quantity._replace(numbers=quantity.after_slash)
            elif name.shares_term:  # "BP 120" is the systolic pressure alone
                return []
        elif quantity.after_slash and not self._takes_slash(name, at, quantity):
            return []
        if len(quantity.numbers) > 1 and quantity.numbers[0] > 3 * quantity.numbers[1]:
            quantity = quantity._replace(numbers=quantity.numbers[:1])  # a dash that is only punctuation
        return self.reader.values(name.measure, quantity, own_unit_only)

    def _takes_slash(self, name: Name, at: int, quantity: Quantity) -> bool:
        """Whether "120/80" or "7/10" holds this measure first, and is no date."""
        is_date = quantity.numbers[0] <= 12 and not quantity.numbers[0] % 1 and not quantity.unit
        is_score = name.measure == PLAIN_NUMBER or not self.reader.measures[name.measure].unit
        return not is_date or (is_score and not self.has_role(at - 1, "asides"))

    def take(self, name: Name, name_at: int, at: int, values: list[float] | None = None) -> None:
        """Gives the name this number, unless it is a threshold or was measured in something else."""
        piece, context = self.pieces[at], self._context_at(last := max(at, name_at))
        piece.is_taken = True
        before = at - 1 - (self.written(at - 1) in ("of", "to"))
        bound = min(self.pieces[before].roles & BOUNDS, default="")
        if self.written(at + 1) == "or" and self.written(at + 2) in ("above", "higher", "more", "greater"):
            bound = "lower_bounds"
        is_threshold = bound and (
            "thresholds" in context or any(self.has_role(name_at - back, "thresholds") for back in (1, 2, 3))
        )
        if is_threshold or not context.isdisjoint(_UNMEASURED):
            return
        in_other = self.written(last + 1) == "in" and self.has_role(last + 2, "other_specimens")
        if name.in_blood and (in_other or "other_specimens" in self._context_at(name_at)):
            return
        lowest, highest = self.reader.measures[name.measure].normal or (-1e300, 1e300)
        for value in self.values(name, at) if values is None else values:
            # "Below 39" says nothing of a fever, while "CRP < 5" and "above 39" are as good as their number.
            is_vague = value > highest if bound == "upper_bounds" else bool(bound) and value < lowest
            if piece.quantity and not is_vague:
                name.values.append((value, piece.quantity, bound))
