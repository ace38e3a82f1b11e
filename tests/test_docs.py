"""Runs the README and each page of docs/ in an empty folder: pytest --slow tests/test_docs.py -k PAGE

- A fenced block with title="NAME" is written to that file.
- In a `console` block each `$` line is run. It must succeed, unless it ends in `# exits with N`. The lines
  under it must appear in its output, in order; `...` stands for any text, and spacing does not count.
- `python` blocks run in one namespace; one that starts with `>>>` is a doctest.
- `<!-- needs: medspacy, sql -->` skips a page where those extras are not installed.
"""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

ROOT = Path(__file__).parents[1]
FENCE = re.compile(r"^( *)(`{3,})(\w*)([^\n`]*)\n(.*?)^\1\2 *$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def pages():
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        needs = re.findall(r"\w+", " ".join(re.findall(r"<!-- *needs:(.*?)-->", path.read_text("utf-8"))))
        yield pytest.param(path, id=path.stem, marks=[getattr(pytest.mark, name) for name in needs])


def run_page(path):
    page, namespace = path.read_text("utf-8"), {"__name__": "__main__"}
    for block in FENCE.finditer(page):
        language, options, body = block[3], block[4], dedent(block[5])
        line = page.count("\n", 0, block.start(5))
        if title := re.search(r'title="([^"]+)"', options):
            Path(title[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(title[1]).write_text(body, "utf-8")
        elif language == "console":
            for found in COMMAND.finditer(body):
                offset = body.count("\n", 0, found.start()) + 1
                run_command(found[1], found[2], f"{path.name}:{line + offset}")
        elif language == "python" and body.startswith(">>>"):
            test = doctest.DocTestParser().get_doctest(body, namespace, path.name, str(path), line)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
            assert not runner.run(test, clear_globs=False).failed, f"{path.name}:{line}: another result"
            namespace |= test.globs
        elif language == "python":
            exec(compile("\n" * line + body, str(path), "exec"), namespace)


def run_command(command, shown, where):
    if folder := re.fullmatch(r"cd (\S+)", command):
        return os.chdir(folder[1])
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    result = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        env=os.environ | {"PATH": path, "COLUMNS": "120", "NO_COLOR": "1", "PYTHONUNBUFFERED": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=900,
    )
    context = f"\n$ {command}\n{result.stdout}"
    status = int(stated[1]) if (stated := re.search(r"# exits with (\d+)$", command)) else 0
    assert result.returncode == status, f'{where}: if meant, add "# exits with {result.returncode}"{context}'
    rest = " ".join(result.stdout.split())
    for line in shown.splitlines():
        for part in filter(None, (" ".join(part.split()) for part in line.split("..."))):
            _, found, rest = rest.partition(part)
            assert found, f"{where}: the output lacks, or has in another order: {line}{context}"


@pytest.mark.slow
@pytest.mark.parametrize("page", list(pages()))
def test_the_page_runs_as_shown(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_page(page)


@pytest.mark.parametrize(
    ("block", "complaint"),
    [
        ("```console\n$ cat a.txt\none ... three\n$ false  # exits with 1\n```", None),
        ("```console\n$ cat a.txt\nfour\n```", "page.md:6: the output lacks"),
        ("```console\n$ false\n```", "exits with 1"),
        ("```python\nx = 2\n```\n```python\n>>> x\n3\n```", "another result"),
    ],
)
def test_the_runner_notices_a_page_that_is_wrong(block, complaint, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = tmp_path / "page.md"
    page.write_text(f'```text title="a.txt"\none two three\n```\n\n{block}\n')
    if complaint:
        with pytest.raises(AssertionError, match=complaint):
            run_page(page)
    else:
        run_page(page)
        assert (tmp_path / "a.txt").read_text() == "one two three\n"
