"""A sentence as a row of pieces, with the questions that can be asked about each place in it."""

from chartsift.nlp.values.pieces import Name, Piece, PieceCutter
from chartsift.nlp.values.quantities import Quantity, QuantityReader
from chartsift.rules.schema import PLAIN_NUMBER

BOUNDS = {"upper_bounds", "lower_bounds"}
SEPARATORS = {"comma", "conjunctions", "stop"}
HARMLESS = {"fillers", "links", "series", "open", "close", "date", *BOUNDS}
_GRAMMAR = {*HARMLESS, *SEPARATORS, "asides", "in_order", "references", "weak_references", "labels"}
_EDGE = Piece(0, 0, frozenset({"stop"}))


class Passage:
    """One sentence. A place is an index into `pieces`, and beyond either end there is a stop."""

    def __init__(self, text: str, names: list[Name], cutter: PieceCutter, reader: QuantityReader) -> None:
        self.text, self._cutter, self.reader = text, cutter, reader
        self.pieces = self._without_references(cutter.cut(text, names))
        self._sharing = {id(name) for piece in self.pieces if len(piece.names) > 1 for name in piece.names}
        self._contexts = self._find_contexts()

    def _find_contexts(self) -> list[frozenset[str]]:
        """For each piece, the roles before it that bear on a number there, such as an instruction."""
        context: set[str] = set()  # the roles that bear on all later numbers of the clause
        contexts = []
        for at, piece in enumerate(self.pieces):
            roles = piece.roles
            if piece.names and not piece.quantity:
                roles = frozenset(self._cutter.roles_in(self.text[piece.start : piece.end]) & {"blood"})
            if "stop" in roles:
                context &= {"other_specimens"}
            elif "blood" in roles and not self.has_role(at - 1, "other_specimens"):
                context.discard("other_specimens")
            if "asides" in roles:  # "for" makes a threshold only of the name that follows it
                roles -= {"thresholds"}
            context |= roles & {"instructions", "thresholds", "not_patient", "other_specimens"}
            contexts.append(frozenset(context))
        return contexts

    def piece_at(self, at: int) -> Piece:
        return self.pieces[at] if 0 <= at < len(self.pieces) else _EDGE

    def has_role(self, at: int, *roles: str) -> bool:
        return not self.piece_at(at).roles.isdisjoint(roles)

    def written(self, at: int) -> str:
        return self.text[self.piece_at(at).start : self.piece_at(at).end].lower()

    def is_unknown(self, at: int) -> bool:
        return self.piece_at(at).roles.isdisjoint(_GRAMMAR) and not self.has_role(at, "quantity", "name")

    def is_label(self, at: int) -> bool:
        """Whether the number is a day, a difference or the like, by the word before it."""
        before = at - 1
        while self.written(before) in ("about", "approximately", "~", "+"):
            before -= 1
        if self.written(before) == "and" and self.written(before - 2).endswith("s"):  # "days 1 and 2"
            before -= 2 * self.has_role(before - 1, "quantity")
        return self.has_role(before, "labels")

    def _without_references(self, pieces: list[Piece]) -> list[Piece]:
        """Leaves out reference ranges, each with the words that announce it."""
        self.pieces, kept, at = pieces, [], 0
        while at < len(pieces):
            announced = self.has_role(at, "references")
            ranges = self.has_role(at, "weak_references") or (
                self.written(at) == "rr" and self.has_role(at - 1, "open")
            )
            opens_bracket = self.has_role(at - 1, "open")
            end = at + 1
            while (
                (announced or ranges)
                and end < at + 8
                and not self.has_role(end, "quantity", "stop", "close", "name")
            ):
                end += 1
            quantity = self.piece_at(end).quantity
            if quantity and (announced or ranges):
                is_range = (
                    len(quantity.numbers) > 1
                    or self.has_role(end - 1, *BOUNDS)
                    or self.written(end + 1) == "to"
                )
                says_was = any(self.written(own) in ("at", "with") for own in range(at, end))
                is_near = end <= at + 3 and (self.has_role(at - 1, *SEPARATORS, "open", "quantity"))
                is_own = says_was or (not is_range and bool(pieces[at].names or not is_near))
                if not is_own and (announced or (is_near and (is_range or opens_bracket))):
                    at = end + (
                        3 if self.written(end + 1) == "to" and self.has_role(end + 2, "quantity") else 1
                    )
                    continue
            kept.append(pieces[at])
            at += 1
        return kept

    def values(self, name: Name, at: int, own_unit_only: bool = False) -> list[float]:
        quantity, measure = self.piece_at(at).quantity, self.reader.measures[name.measure]
        if not quantity or (quantity.is_time and not self.reader.has_unit_of(name.measure, quantity)):
            return []
        if measure.is_size and self.has_role(at + 1, "distances"):
            return []
        if measure.after_slash:
            if quantity.after_slash:
                quantity = quantity._replace(numbers=quantity.after_slash)
            elif self._shares_term(name):  # "BP 120" is the systolic pressure alone
                return []
        elif quantity.after_slash and not self._takes_slash(name, at, quantity):
            return []
        if len(quantity.numbers) > 1 and quantity.numbers[0] > 3 * quantity.numbers[1]:
            quantity = quantity._replace(numbers=quantity.numbers[:1])  # a dash that is only punctuation
        return self.reader.values(name.measure, quantity, own_unit_only)

    def _shares_term(self, name: Name) -> bool:
        return id(name) in self._sharing

    def _takes_slash(self, name: Name, at: int, quantity: Quantity) -> bool:
        """Whether "120/80" or "7/10" holds this measure first, and is no date."""
        is_date = quantity.numbers[0] <= 12 and not quantity.numbers[0] % 1 and not quantity.unit
        is_score = name.measure == PLAIN_NUMBER or not self.reader.measures[name.measure].unit
        return not is_date or (is_score and not self.has_role(at - 1, "asides"))

    def take(self, name: Name, name_at: int, at: int, values: list[float] | None = None) -> None:
        """Gives the name this number, unless it is a threshold or was measured in something else."""
        piece, context = self.pieces[at], self._contexts[max(at, name_at)]
        piece.is_taken = True
        before = at - 1 - (self.written(at - 1) in ("of", "to"))
        bound = min(self.piece_at(before).roles & BOUNDS, default="")
        if self.written(at + 1) == "or" and self.written(at + 2) in ("above", "higher", "more", "greater"):
            bound = "lower_bounds"
        is_asked = "thresholds" in context or any(
            self.has_role(name_at - back, "thresholds") for back in (1, 2, 3)
        )
        if context & {"instructions", "not_patient"} or (bound and is_asked):
            return
        last = max(at, name_at)
        in_other = self.written(last + 1) == "in" and self.has_role(last + 2, "other_specimens")
        if name.in_blood and ("other_specimens" in self._contexts[name_at] or in_other):
            return
        lowest, highest = self.reader.measures[name.measure].normal or (-1e300, 1e300)
        for value in self.values(name, at) if values is None else values:
            # "Below 39" says nothing of a fever, while "CRP < 5" and "above 39" are as good as their number.
            is_vague = value > highest if bound == "upper_bounds" else bool(bound) and value < lowest
            if piece.quantity and not is_vague:
                name.values.append((value, piece.quantity, bound))
