import ast
import doctest
import inspect
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import chartsift

ROOT = Path(__file__).parents[2]
REFERENCE = runpy.run_path(str(ROOT / "docs" / "make_reference.py"))
NAMES, find = REFERENCE["NAMES"], REFERENCE["find"]
CALLS = [name for name in NAMES if inspect.isfunction(find(name))]
FITS_MODELS = re.compile(r"chartsift\.(evaluate|train)\(")


def test_the_page_is_current():
    assert REFERENCE["PAGE"].read_text("utf-8") == REFERENCE["page"](), "run: python docs/make_reference.py"


def test_python_type_checkers_and_the_page_have_the_same_names():
    stub = ast.parse(Path(chartsift.__file__).with_suffix(".pyi").read_text("utf-8"))
    lines = [line for line in stub.body if isinstance(line, ast.ImportFrom)]
    imported = {name.asname: line.module for line in lines for name in line.names}
    assert imported == chartsift._PUBLIC
    assert {name for name in NAMES if "." not in name} == set(dir(chartsift))


def test_importing_loads_nothing_heavy():
    code = "import chartsift, sys; assert not {'pandas', 'pyarrow', 'spacy', 'pydantic'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0


@pytest.mark.parametrize("name", CALLS)
def test_a_call_describes_its_arguments_and_its_result(name):
    text, signature = inspect.getdoc(find(name)), inspect.signature(find(name))
    described = re.findall(r"^    \**(\w+): ", text.partition("Args:\n")[2].partition("\n\n")[0], re.M)
    assert described == [own for own in signature.parameters if own != "self"]
    assert ("Returns:" in text) == (signature.return_annotation is not None)
    assert "." in name or "Example:" in text


def test_an_argument_has_one_name():
    names = {"ReadOptions": "options", "Pack": "rules", "Stage": "stages", "Study": "study"}
    for call in CALLS:
        for name, parameter in inspect.signature(find(call)).parameters.items():
            for kind in set(re.findall(r"\w+", str(parameter.annotation))) & set(names):
                assert name == names[kind], call


def examples():
    for name in NAMES:
        text = inspect.getdoc(find(name))
        if ">>>" in text and name != "run_spark":  # its example runs with the tests of Spark
            yield pytest.param(text, id=name, marks=[pytest.mark.slow] if FITS_MODELS.search(text) else [])


@pytest.mark.parametrize("text", list(examples()))
def test_the_example_gives_what_it_shows(text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = doctest.DocTestParser().get_doctest(text, {}, "example", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(example)
    assert attempted and not failed
