"""A small seeded grammar for writing notes."""

import re
from collections.abc import Mapping
from pathlib import Path
from random import Random

from chartsift.config import read_yaml

_PLACEHOLDER = re.compile(r"<([\w.]+)>")
_CHOICE = re.compile(r"\[([^\[\]]*)\]")


class Prose:
    """Writes text at random from a YAML file of names, each with a list of wordings.

    In a wording, `[a|b|]` is a choice, and `<name>` is a given value or else one of that name's wordings.
    """

    def __init__(self, path: Path, random: Random) -> None:
        self.wordings: dict[str, list[str]] = read_yaml(path).data
        self.random = random

    def write(self, name: str, values: Mapping[str, object]) -> str:
        """Write out the given value of this name, or else one of its wordings."""
        return self.fill(
            str(values[name]) if name in values else self.random.choice(self.wordings[name]), values
        )

    def fill(self, wording: str, values: Mapping[str, object]) -> str:
        """Make the choices in a wording, and write out its placeholders."""
        wording = _CHOICE.sub(lambda choice: self.random.choice(choice[1].split("|")), wording)
        return _PLACEHOLDER.sub(lambda name: self.write(name[1], values), wording)
