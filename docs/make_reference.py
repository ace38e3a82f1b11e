"""Writes reference.md from the docstrings of the public names: python docs/make_reference.py"""

import ast
import inspect
import re
from functools import cached_property
from pathlib import Path
from textwrap import dedent

import chartsift

PAGE = Path(__file__).with_name("reference.md")
# The public names under each heading, with the methods and properties that users may rely on.
CONTENTS = {
    "Running rules": """run RunResult RunResult.tables run_spark SparkResult ReadOptions open_run Run
        Run.table Run.notes Run.operations Run.pack""",
    "Packs and single notes": """load_pack Pack explain Explanation Explanation.evidence qualify Context
        plain_text load""",
    "Stages of your own": "Stage StageNote StageNote.add StageMention",
    "Scoring": "score Score Score.table Score.errors Score.problems Score.unread",
    "Studies and features": """load_study Study features find_onsets build_dataset Dataset Feature
        NoteFeatures""",
    "Models": """evaluate Evaluation Evaluation.conclusion Evaluation.predictions Evaluation.importances
        render_evaluation train load_model TrainedModel TrainedModel.predict TrainedModel.save""",
    "Errors": "ChartsiftError",
}
NAMES = " ".join(CONTENTS.values()).split()
_OPENING = """# Python reference

Every name here is imported from `chartsift` itself; the modules below it may change between releases.
[Using chartsift from Python](python.md) is the introduction. `python docs/make_reference.py` writes this page
from the docstrings, whose examples are tested."""
_COLUMNS = {"Args": "Argument", "Attributes": "Attribute", "Raises": "Raises"}


def find(name):
    """The function or class behind a name such as `Run.table`."""
    owner, _, member = name.partition(".")
    found = getattr(chartsift, owner)
    return inspect.getattr_static(found, member) if member else found


def _signature(name, function):
    """The call with its defaults as the source spells them. The table below it explains the types."""
    [definition] = ast.parse(dedent(inspect.getsource(function))).body
    arguments = definition.args
    arguments.args = [argument for argument in arguments.args if argument.arg != "self"]
    for node in ast.walk(arguments):
        if isinstance(node, ast.arg):
            node.annotation = None
    result = ast.unparse(definition.returns).strip("'")
    parts = re.split(r", (?=[\w*])", ast.unparse(arguments))
    lines = [f"{name}({parts[0]}"]
    for part in parts[1:]:
        if len(lines[-1]) + len(part) > 85:
            lines[-1:] = [f"{lines[-1]},", f"    {part}"]
        else:
            lines[-1] += f", {part}"
    return "```py\n" + "\n".join(lines) + f") -> {result}\n```"


def _section(title, body):
    body = dedent(body).strip()
    if title == "Example":
        return f"```pycon\n{body}\n```"
    if title == "Returns":
        return f"**Returns:** {' '.join(body.split())}"
    entries = (
        " ".join(entry.split()).replace("|", r"\|").split(": ", 1) for entry in re.split(r"\n(?! )", body)
    )
    rows = [f"| `{name}` | {meaning} |" for name, meaning in entries]
    return "\n".join([f"| {_COLUMNS[title]} | Meaning |", "|---|---|", *rows])


def _entry(name):
    found = find(name)
    prose, *rest = re.split(r"^(Args|Attributes|Returns|Raises|Example):$", inspect.getdoc(found), flags=re.M)
    blocks = [f"{'####' if '.' in name else '###'} {name}"]
    if inspect.isfunction(found):
        blocks.append(_signature(name, found))
    elif isinstance(found, property | cached_property):
        prose = f"A property. {prose}"
    return [*blocks, prose.strip(), *map(_section, rest[::2], rest[1::2])]


def _anchor(name):
    """A heading's link. That of `Run` gets a number, as `run` comes before it."""
    earlier = [own.lower() for own in NAMES[: NAMES.index(name)]].count(name.lower())
    return name.lower() + (f"-{earlier}" if earlier else "")


def page():
    """The whole page, as Markdown."""
    index, entries = ["| Topic | Names |", "|---|---|"], []
    for heading, names in CONTENTS.items():
        links = [f"[`{name}`](#{_anchor(name)})" for name in names.split() if "." not in name]
        index.append(f"| {heading} | {', '.join(links)} |")
        entries += [f"## {heading}", *(block for name in names.split() for block in _entry(name))]
    return "\n\n".join([_OPENING, "\n".join(index), *entries]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
