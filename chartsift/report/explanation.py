"""Shows why a note got its labels, as text for a terminal and as HTML for a notebook or a page."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from typing import TYPE_CHECKING

from markupsafe import Markup
from rich.text import Text

from chartsift.authoring.note_account import Account, account_for
from chartsift.authoring.traces import Step, effect_of
from chartsift.errors import ChartsiftError
from chartsift.nlp.engine import engine_for
from chartsift.nlp.results import Verdict
from chartsift.nlp.staged_engine import with_stages
from chartsift.nlp.stages import StageSource, user_stages
from chartsift.report.highlights import Highlight, highlight, pieces, printable
from chartsift.rules.loading import PackSource
from chartsift.tables.markup import plain_text

if TYPE_CHECKING:
    import pandas as pd

# Later styles are laid over earlier ones.
_STYLES = {
    "scope": "underline",
    "heading": "bold",
    "mention": "cyan",
    "flagged": "blue",
    "cue": "bold magenta",
    "evidence": "bold black on yellow",
}
_LABEL_STYLES = {"positive": "bold red", "probable": "bold yellow", "negative": "bold green"}
_BRACKETS = {"mention": "[]", "flagged": "[]", "evidence": "[]", "cue": "{}"}


def explain(
    text: str,
    rules: PackSource = "ssi",
    *,
    note_time: datetime | date | str | None = None,
    note_type: str | None = None,
    why_not: str | None = None,
    everything: bool = False,
    stages: Iterable[StageSource] = (),
) -> "Explanation":
    """Show why a note got its labels, rule by rule.

    Args:
        text: The text of one note. Markup is converted as in a run, and offsets index `plain_text(text)`.
        rules: A shipped pack's name, the path of your own, a dict, or a loaded pack.
        note_time: When the note was written, by which the dates in it are judged.
        note_type: The note's type, for rules that depend on it.
        why_not: A rule or a verdict that you expected, such as `wound_pus` or `ssi.positive`.
        everything: Whether to list internal mentions too and, in a long note, those that are only conditions.
        stages: Your own functions or models, as `run` takes them.

    Returns:
        An `Explanation`. Print it, or leave it last in a notebook's cell.

    Example:
        >>> import chartsift
        >>> explanation = chartsift.explain("Pus from the incision.")
        >>> [(verdict.topic, verdict.label) for verdict in explanation.verdicts]
        [('ssi', 'positive')]
    """
    if not isinstance(text, str):
        raise ChartsiftError(f"explain takes the text of one note, not a {type(text).__name__}")
    note_type = note_type if isinstance(note_type, str) else None  # as pandas' missing values are not
    engine = with_stages(engine_for(rules), user_stages(stages))
    account = account_for(engine, plain_text(text), _time(note_time), why_not, everything, note_type)
    return Explanation(account, why_not)


def _time(value: datetime | date | str | None) -> datetime | None:
    if value is None or value != value:  # pandas' missing values differ from themselves
        return None
    try:
        return datetime.fromisoformat(str(value).strip()).replace(tzinfo=None)
    except ValueError:
        raise ChartsiftError("write the time of the note as 2024-03-31 or 2024-03-31T14:05") from None


class Explanation:
    """Why a note got its labels, as `explain` gives it. It prints as text, and is HTML in a notebook.

    Attributes:
        mentions: What was found, each with its `start`, `end`, `concept` and flags such as `negated`.
        verdicts: For each `topic`, the note's `label` and the mentions that are its `evidence`.
    """

    def __init__(self, account: Account, question: str | None = None) -> None:
        self.account, self.question = account, question
        self.mentions, self.verdicts = account.parsed.mentions, account.parsed.verdicts

    @property
    def evidence(self) -> "pd.DataFrame":
        """The note's rows of the evidence table, as a run would write them."""
        import pyarrow as pa  # the terminal does without Arrow

        from chartsift.nlp.note_tables import read_batch
        from chartsift.tables.readers import to_frame

        parsed = self.account.parsed
        note = {"text": [parsed.text], "note_time": [parsed.note_time], "note_type": [parsed.note_type]}
        return to_frame(read_batch(self.account.engine, pa.table(note)).evidence)

    def highlights(self) -> Iterator[Highlight]:
        account = self.account
        for start, end, name in account.parsed.sections:
            if name:
                yield Highlight(start, end, "heading", f"section {name}")
        decisive = {(mention.start, mention.end) for mention in account.decisive}
        for mention in account.listed:
            span = mention.start, mention.end
            kind = "evidence" if span in decisive else "flagged" if mention.flags else "mention"
            yield Highlight(*span, kind, ", ".join([mention.concept, *mention.flag_names]))
            for cue in mention.modifiers:
                if cue.kind == "cues":
                    yield Highlight(
                        cue.start, cue.end, "cue", f"cue {cue.rule} {effect_of(cue, account.pack)}"
                    )
                    yield Highlight(cue.scope_start, cue.scope_end, "scope", f"scope of {cue.rule}")

    def html(self, styled: bool = True) -> Markup:
        """A fragment. A page that embeds several includes explanation.css once, and passes `styled=False`."""
        from chartsift.report.frame import environment  # the terminal does without Jinja

        template = environment().get_template("explanation.html")
        note = highlight(self.account.parsed.text, self.highlights())
        return Markup(
            template.render(
                account=self.account,
                question=self.question,
                note=note,
                styled=styled,
                details=_details,
                printable=printable,
                left_out=self._left_out(),
            )
        )

    def _repr_html_(self) -> str:
        return str(self.html())

    def text(self, colour: bool = False) -> Text:
        """For a terminal. Without colour, brackets mark the mentions and braces the cues."""
        account, blocks = self.account, []
        for verdict, steps in account.conclusions:
            label = (printable(verdict.label), _LABEL_STYLES.get(verdict.label, "bold"))
            title = Text.assemble((f"{verdict.topic}: ", "bold"), label, _details(verdict))
            blocks.append(_block(title, steps))
        if self.question:
            blocks.append(_block(Text(f"Why not {self.question}?", "bold"), account.answers))
        if colour:
            key = Text(" ").join(Text(kind, style) for kind, style in reversed(_STYLES.items()))
            blocks.append(Text.assemble(("Note", "bold"), "  (", key, ")\n", self._coloured()))
        else:
            blocks.append(Text(f"Note, with [mentions] and {{cues}}\n{self._bracketed()}"))
        blocks.append(
            _block(Text("Mentions" if account.listed else "No mentions to list", "bold"), account.sections)
        )
        if account.left_out:
            blocks.append(Text(f"{self._left_out()} --all lists them.", "dim"))
        return Text("\n\n").join(blocks)

    def _left_out(self) -> str:
        counts = ", ".join(f"{name} {count:,}" for name, count in self.account.left_out.items())
        return f"Also found, but no evidence by themselves: {counts}."

    def _coloured(self) -> Text:
        note = Text()
        for piece, covering in pieces(self.account.parsed.text.rstrip(), self.highlights()):
            kinds = {span.kind for span in covering}
            note.append(piece, " ".join(style for kind, style in _STYLES.items() if kind in kinds))
        return note

    def _bracketed(self) -> str:
        marked = [span for span in self.highlights() if span.kind in _BRACKETS]
        parts, was_open = [], set[str]()
        for piece, covering in [*pieces(self.account.parsed.text.rstrip(), marked), ("", [])]:
            now_open = {_BRACKETS[span.kind] for span in covering}
            parts += [pair[1] for pair in sorted(was_open - now_open)]
            parts += [pair[0] for pair in sorted(now_open - was_open, reverse=True)] + [piece]
            was_open = now_open
        return "".join(parts)

    def __rich__(self) -> Text:
        return self.text(colour=True)

    def __repr__(self) -> str:
        return self.text().plain


def _details(verdict: Verdict) -> str:
    values = {**verdict.attributes, "onset": verdict.onset and verdict.onset.date()}
    said = [
        f"{name} {str(value).lower() if isinstance(value, bool) else value}"
        for name, value in values.items()
        if value is not None
    ]
    return printable(f" ({', '.join(said)})") if said else ""


def _block(title: Text, steps: Sequence[Step]) -> Text:
    rows = [row for step in steps for row in step.walk()]
    width = max((len(step.where) for _, step in rows), default=0)
    lines = [
        Text.assemble((f"  {printable(step.where):{width}}  ", "dim"), "  " * depth, printable(step.text))
        for depth, step in rows
    ]
    return Text("\n").join([title, *lines])
