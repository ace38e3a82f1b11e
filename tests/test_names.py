"""Each class name has one meaning in the package."""

import ast
from collections import defaultdict
from pathlib import Path

import chartsift

PACKAGE = Path(chartsift.__file__).parent


def test_no_class_name_is_used_twice():
    places = defaultdict(list)
    for path in PACKAGE.rglob("*.py"):
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.ClassDef):
                places[node.name].append(path.relative_to(PACKAGE).as_posix())
    assert len(places) > 100
    assert {name: files for name, files in places.items() if len(files) > 1} == {}
