"""What a stage of your own is given, and how it is loaded and called. docs/stages.md is the manual."""

import hashlib
import os
import pickle
import sys
import traceback
import uuid
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from chartsift.errors import ChartsiftError, did_you_mean

if TYPE_CHECKING:
    from chartsift.nlp.note_model import NoteModel

NOTE_MODEL = "note_model.json"  # marks the folder of a model that was trained as a stage
_USUAL_NAME = "stage"  # of the function or class, where only a file or a module is given
_Result = TypeVar("_Result")


@dataclass(slots=True)
class StageMention:
    """A span of a note's text that names one of the pack's concepts. A stage may change any field.

    A flag that is None is left to the pack's cues and sections. True or False overrules them.

    Attributes:
        start: The offset of the span's first character.
        end: The offset after its last character.
        concept: The name of a concept of the pack.
        negated: The flag for a denial. `uncertain`, `historical`, `hypothetical` and `family` are the others.
        value: The number that the mention gives, in its `unit`.
        code: Its code in a terminology.
        attributes: The value of each attribute that it has, such as `{"side": "left"}`.
    """

    start: int
    end: int
    concept: str
    negated: bool | None = None
    uncertain: bool | None = None
    historical: bool | None = None
    hypothetical: bool | None = None
    family: bool | None = None
    value: float | None = None
    unit: str | None = None
    code: str | None = None
    attributes: dict[str, str] = field(default_factory=dict)


@dataclass(slots=True)
class StageNote:
    """A note as a stage sees it.

    Attributes:
        text: The note's plain text, which all offsets index.
        mentions: Those found so far, with their context. A stage may add, change and remove them.
        sentences: The start and end of each sentence.
        sections: The start, end and name of each section.
        note_id: The note's id as text. Only a corpus run knows it.
        note_time: When the note was written, if that is known.
        note_type: The note's type, if that is known.
    """

    text: str = field(repr=False)
    mentions: list[StageMention] = field(default_factory=list)
    sentences: list[tuple[int, int]] = field(default_factory=list)
    sections: list[tuple[int, int, str | None]] = field(default_factory=list)
    note_id: str | None = None
    note_time: datetime | None = None
    note_type: str | None = None

    def add(self, start: int, end: int, concept: str, **fields: Any) -> StageMention:
        """Add a mention, which gets its context when the stage returns.

        Args:
            start: The offset of the span's first character.
            end: The offset after its last character.
            concept: The name of a concept of the pack.
            **fields: Any other fields of a `StageMention`.

        Returns:
            The new mention.
        """
        self.mentions.append(mention := StageMention(start, end, concept, **fields))
        return mention


class Stage(Protocol):
    """A function, or an object that can be called, which changes the mentions of some notes in place.

    It is given a sequence of `StageNote` and returns nothing.

    Example:
        >>> import chartsift
        >>> def slang(notes):
        ...     for note in notes:
        ...         if (start := note.text.find("Gunk")) >= 0:
        ...             note.add(start, start + 4, "pus")
        >>> chartsift.run(["Gunk from the incision."], stages=[slang]).documents["label"].tolist()
        ['positive']
    """

    def __call__(self, notes: Sequence[StageNote], /) -> None: ...


# A class is made once in each process. Text is `module:name`, `file.py:name` or a note model's folder.
StageSource = Stage | type[Stage] | str | Path


class UserStage:
    """A stage as the user gave it. It can be sent to another process, which loads it on first use."""

    def __init__(self, source: StageSource) -> None:
        self._given: Any = None
        self._code: bytes | None = None  # a file travels with the stage, so that every worker runs the same
        self._folder = Path.cwd()
        self.model: NoteModel | None = None
        if isinstance(source, str | Path) and os.path.isfile(Path(source).expanduser() / NOTE_MODEL):
            from chartsift.nlp import note_model  # which builds on this module

            self.name, self.model = str(source), note_model.NoteModel(Path(source).expanduser())
        elif isinstance(source, str | Path):
            self.name = str(source)
            place, _, name = self.name.rpartition(":")
            is_named = bool(place) and name.isidentifier()
            self._place, self._attribute = (place, name) if is_named else (self.name, _USUAL_NAME)
            if self._place.lower().endswith(".py"):
                if not (path := Path(self._place).expanduser().resolve()).is_file():
                    raise ChartsiftError(f"{self._place}: there is no such file of a stage")
                self._place, self._folder, self._code = str(path), path.parent, path.read_bytes()
            elif not all(part.isidentifier() for part in self._place.split(".")):
                raise ChartsiftError(
                    f'give the stage "{self.name}" as FILE.py:NAME or MODULE:NAME, or as the folder that '
                    '"chartsift train --as-stage" wrote'
                )
        elif callable(source):
            self._given, named = source, source if hasattr(source, "__qualname__") else type(source)
            self.name = f"{named.__module__}:{named.__qualname__}"
        else:
            raise ChartsiftError(
                f"a stage should be a function, a class or FILE.py:NAME, not {type(source).__name__}"
            )

    def __getstate__(self) -> dict[str, Any]:
        from joblib import wrap_non_picklable_objects  # a notebook's functions have no module to import

        state = {key: value for key, value in vars(self).items() if key not in ("_module", "_function")}
        sent = wrap_non_picklable_objects([self._given], keep_wrapper=False)  # in a list, a class stays one
        failure = "cannot be sent to other processes; give its class, or a file and a name"
        return state | {"_given": self._guarded(lambda: pickle.dumps(sent), failure, has_notes=False)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        [self._given] = self._guarded(lambda: pickle.loads(self._given), "cannot be loaded", has_notes=False)

    def __call__(self, notes: Sequence[StageNote]) -> None:
        function = self._function
        if self._guarded(lambda: function(notes), "failed") is not None:
            raise ChartsiftError(
                f"the stage {self.name} should return nothing: have it call note.add, or change note.mentions"
            )

    @cached_property
    def _module(self) -> ModuleType:
        if str(self._folder) not in sys.path:  # as for a script, the modules beside it can be imported
            sys.path.append(str(self._folder))
        if self._code is None:
            return import_module(self._place)
        module = ModuleType(f"chartsift_stage_{hashlib.sha256(self._code).hexdigest()[:16]}")
        module.__file__, sys.modules[module.__name__] = self._place, module
        exec(compile(self._code, self._place, "exec"), vars(module))
        return module

    @cached_property
    def _function(self) -> Callable[[Sequence[StageNote]], Any]:
        found = self.model or self._given
        if found is None:
            module = self._guarded(lambda: self._module, "cannot be loaded", has_notes=False)
            if not callable(found := getattr(module, self._attribute, None)):
                own = [name for name, value in vars(module).items() if _module_of(value) == module.__name__]
                raise ChartsiftError(
                    f'the stage {self.name}: there is no function or class "{self._attribute}"'
                    + did_you_mean(self._attribute, own)
                )
        return self._guarded(found, "cannot be loaded", has_notes=False) if isinstance(found, type) else found

    def _guarded(self, call: Callable[[], _Result], failure: str, has_notes: bool = True) -> _Result:
        """Where an exception's message could quote a note, only its kind and place are told."""
        try:
            return call()
        except (Exception, SystemExit) as error:
            frames = [own for own in traceback.extract_tb(error.__traceback__) if own.filename != __file__]
            places = [f"{Path(own.filename).name}:{own.lineno}" for own in frames if own.filename[0] != "<"]
            cause = type(error).__name__ + (f" at {' > '.join(places)}" if places else "")
            cause += "; its message is not shown, as it could quote a note" if has_notes else f": {error}"
        # Raised out here, so that it does not carry the first exception along.
        raise ChartsiftError(f"the stage {self.name} {failure}: {cause}")

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the stage's code, of the modules beside it, and of its `version` or else its data."""
        if self.model:
            return self.model.version
        import joblib

        function = self._function
        module = self._module if self._given is None else sys.modules.get(_module_of(function) or "")
        names = vars(module) if module else {}
        beside = Path(names.get("__file__") or "").parent
        loaded = [
            Path(str(getattr(own, "__dict__", {}).get("__file__"))) for own in list(sys.modules.values())
        ]
        files = [path for path in loaded if path.suffix == ".py" and _is_beside(path, beside)]
        code = [self._code, *sorted({path.read_bytes() for path in files if path.is_file()})]
        if (data := getattr(function, "version", None)) is None:
            data = [getattr(function, "__dict__", None), getattr(function, "__defaults__", None)]
            data += [cell.cell_contents for cell in getattr(function, "__closure__", None) or ()]
            data += [value for name, value in names.items() if name[:2] != "__" and _is_data(value)]
        try:
            return str(joblib.hash([self.name, code, data]))[:16]
        except Exception:  # what cannot be compared is never taken for the same
            return uuid.uuid4().hex[:16]


def _module_of(value: Any) -> str | None:
    return getattr(value, "__module__", None) if callable(value) else None


def _is_data(value: Any) -> bool:
    return not isinstance(value, ModuleType) and not (callable(value) and hasattr(value, "__qualname__"))


def _is_beside(path: Path, folder: Path) -> bool:
    """Whether a module is the user's own: under that folder, and in no environment that lies there too."""
    return path.is_relative_to(folder) and "site-packages" not in path.relative_to(folder).parts


def user_stages(sources: "Iterable[StageSource | UserStage] | StageSource | None") -> tuple[UserStage, ...]:
    """The stages in the order given. One may stand without a list."""
    listed: Any = [sources] if isinstance(sources, str | Path) or callable(sources) else sources or ()
    return tuple(own if isinstance(own, UserStage) else UserStage(own) for own in listed)
