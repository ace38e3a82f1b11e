"""brat's standoff format: X.txt beside X.ann, and annotation.conf.

What brat has no field for travels in comments: an annotator's name and the like in X.ann, and the true
spelling of a name that brat cannot hold in annotation.conf.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from chartsift.annotations import files
from chartsift.annotations.model import Annotation, Corpus, Document, Relation, Span
from chartsift.annotations.offsets import PLAIN, checked_span, own_quote, place
from chartsift.errors import ChartsiftError

_CONF = "annotation.conf"
_SETTINGS = (_CONF, "visual.conf", "tools.conf", "kb_shortcuts.conf")
_NOTES = "AnnotatorNotes"
_FIELDS = {"Annotator": "annotator", "AnnotatorId": "annotator_id", "Created": "created", "Quoted": "quote"}
_LINE = re.compile(r"([TAMREN#]\S*+|\*)[\t ]++([^\t]*+)(?:\t(.*))?", re.DOTALL)
_TYPED = re.compile(r"(\S+) +(.*)", re.DOTALL)
_EVENT = re.compile(r"(\S++) *(.*)", re.DOTALL)  # an event may have no arguments after its trigger
_RELATION = re.compile(r"(\S+) +Arg1:(\S+) +Arg2:(\S+)")
_SPELLED = re.compile(r'# spelled (\S+) (".*")')
_BREAKS = "\n\r\x0b\x0c\x1c\x1d\x1e\x85\u2028\u2029"  # brat ends a line at each of these
_ON_ONE_LINE = re.compile(f"[^{_BREAKS}]+")
_COMMENT_BREAK = " ¶ "


def read_brat(source: Path, encoding: str | None = None, realign: bool = False) -> Corpus:
    """A folder, with those inside it, or one .ann file."""
    root = source if source.is_dir() else source.parent
    corpus, adjudicated = Corpus(str(source)), Corpus(str(source / files.ADJUDICATION))
    paths = list(files.files_under(root)) if source.is_dir() else [source, source.with_suffix(".txt")]
    names = _read_conf(corpus, root, encoding)
    pairs: dict[Path, dict[str, Path]] = {}
    for path in paths:
        if path.suffix.lower() in (".txt", ".ann") and path.is_file():
            pairs.setdefault(path.with_suffix(""), {})[path.suffix.lower()] = path
    for stem, pair in pairs.items():
        batch = files.batch_of(stem.parent, root)
        layer = adjudicated if batch.split("/")[0] == files.ADJUDICATION else corpus
        batch = batch.partition("/")[2] if layer is adjudicated else batch
        document = Document(files.note_id_of(f"{stem.name}.txt"), annotated=".ann" in pair, batch=batch)
        if ".txt" in pair:
            document.text = files.read_text(pair[".txt"], encoding)
        else:
            layer.problems.append(f"{pair['.ann']}: its note, {stem.name}.txt, is not beside it")
        if path_of_ann := pair.get(".ann"):
            _read_lines(path_of_ann, files.read_text(path_of_ann, encoding), document, names)
            layer.problems += place(document, PLAIN, str(path_of_ann), realign)
            for found in document.annotations:
                found.spans = _rejoined(found.spans, document.text or "")
        files.add_document(layer, document, stem)
    if adjudicated.documents:
        corpus.adjudicated = adjudicated
    return corpus


def _read_conf(corpus: Corpus, root: Path, encoding: str | None) -> dict[str, str]:
    """Note the declared classes, and give the true spelling of the names that had to change."""
    folder = next((path for path in (root, root.resolve().parent) if (path / _CONF).is_file()), None)
    if folder is None:
        return {}
    corpus.settings = {
        name: files.read_bytes(folder / name) for name in _SETTINGS if (folder / name).is_file()
    }
    lines = [line.strip() for line in files.read_text(folder / _CONF, encoding).split("\n")]
    names = {}
    for found in filter(None, map(_SPELLED.fullmatch, lines)):
        with suppress(ValueError):  # somebody's own comment
            names[found[1]] = json.loads(found[2]).encode().decode()
    part = ""
    for line in lines:
        if line.startswith("["):
            part = line
        elif part == "[entities]" and line[:1].isalnum() and (name := line.split()[0]):
            corpus.classes.setdefault(names.get(name, name), {})
        elif part == "[attributes]" and line[:1].isalnum():
            name = line.split()[0]
            owners, values = (re.search(rf"{key}:([^,\s]+)", line) for key in ("Arg", "Value"))
            kinds = [names.get(kind, kind) for kind in owners[1].split("|")] if owners else []
            for kind in corpus.classes.keys() & kinds if "<ENTITY>" not in kinds else corpus.classes:
                options = values[1].split("|") if values else ["true"]
                corpus.classes[kind][names.get(name, name)] = [names.get(v, v) for v in options if v]
    return names


def _read_lines(path: Path, content: str, document: Document, names: dict[str, str]) -> None:
    spans: dict[str, Annotation] = {}
    others, problems, ids = [], [], set()
    for number, line in enumerate(re.split(r"\r\n|\n|\r", content), 1):
        if not line.strip():
            continue
        shape = _EVENT if line[0] == "E" else _TYPED
        if not (parts := _LINE.fullmatch(line)) or not (typed := shape.fullmatch(parts[2].strip())):
            problems.append(
                f"{path}:{number}: not a line of brat's format, such as T1<tab>Class 0 5<tab>text"
            )
            continue
        key = parts[1]
        if key[0] == "T" and key in ids:
            problems.append(f"{path}:{number}: an earlier line has the same id")
        ids.add(key)
        if key[0] != "T":
            others.append((number, line, key, typed[1], typed[2], parts[3] or ""))
            continue
        try:
            offsets = [piece.strip().partition(" ") for piece in typed[2].split(";")]
            placed = tuple(checked_span(start, end) for start, _, end in offsets)
        except ValueError as error:
            problems.append(f"{path}:{number}: {error}, with a tab before the quoted text")
            continue
        kind = names.get(typed[1], typed[1])
        spans[key] = Annotation(key, kind, () if placed == ((0, 0),) else placed, parts[3] or "")
    for number, line, key, kind, rest, tail in others:
        target, _, value = rest.partition(" ")
        relation = _RELATION.fullmatch(f"{kind} {rest}")
        if key[0] in "AM#" and target not in ids:
            problems.append(f"{path}:{number}: refers to an id that no line has")
        elif key[0] in "AM" and target in spans:
            spans[target].add(names.get(kind, kind), names.get(value.strip(), value.strip()) or "true")
        elif key[0] == "#" and target in spans and kind == _NOTES and not spans[target].comment:
            spans[target].comment = tail.replace(_COMMENT_BREAK, "\n").strip()
        elif key[0] == "#" and target in spans and kind in _FIELDS:
            setattr(spans[target], _FIELDS[kind], tail)
        elif key[0] == "R" and relation and relation[2] in spans and relation[3] in spans:
            document.relations.append(Relation(names.get(kind, kind), relation[2], relation[3]))
        else:
            document.brat_lines.append(line)
    if problems:
        raise ChartsiftError(*problems[:10])
    # A line that is kept as it is may refer to a relation, which must then keep its id too.
    cited = {word for line in document.brat_lines for word in re.split(r"[\s:]", line)[1:]}
    for _, line, key, kind, rest, _ in others:
        if key[0] == "R" and key in cited and (relation := _RELATION.fullmatch(f"{kind} {rest}")):
            with suppress(ValueError):
                document.relations.remove(Relation(names.get(kind, kind), relation[2], relation[3]))
                document.brat_lines.append(line)
    document.annotations = list(spans.values())


def _rejoined(spans: tuple[Span, ...], text: str) -> tuple[Span, ...]:
    """brat cuts a span at each line break."""
    joined: list[Span] = []
    for start, end in spans:
        gap_start = joined[-1][1] if joined else start
        if gap_start < start <= min(gap_start + 100, len(text)) and not text[gap_start:start].strip(_BREAKS):
            start = joined.pop()[0]
        joined.append((start, end))
    return tuple(joined)


class _Names(dict[str, str]):
    """For each of our names, one that brat allows."""

    def __init__(self, names: list[str]) -> None:
        taken = {name for name in names if re.fullmatch(r"[A-Za-z0-9][\w-]*", name, re.ASCII)}
        super().__init__({name: name for name in taken})
        for name in dict.fromkeys(names):
            if name not in self:
                plain = re.sub(r"[^\w-]", "_", name, flags=re.ASCII).lstrip("_-") or "x"
                numbered = (f"{plain}_{number}" if number > 1 else plain for number in count(1))
                self[name] = next(candidate for candidate in numbered if candidate not in taken)
                taken.add(self[name])


def write_brat(corpus: Corpus, folder: Path) -> None:
    classes = corpus.all_classes()
    layers = [
        (corpus, folder),
        *([(corpus.adjudicated, folder / files.ADJUDICATION)] if corpus.adjudicated else []),
    ]
    values: dict[str, dict[str, None]] = {}
    for attributes in classes.values():
        for name, options in attributes.items():
            values.setdefault(name, {}).update(dict.fromkeys(options))
    documents = [(document, root) for layer, root in layers for document in layer.documents.values()]
    relations = list(dict.fromkeys(link.kind for document, _ in documents for link in document.relations))
    names = _Names(
        [*classes, *values, *(value for options in values.values() for value in options), *relations]
    )
    binary = {name for name, options in values.items() if set(options) <= {"true"}}
    for document, root in documents:
        stem = root / document.batch / files.file_stem(document.id)
        files.write_new(Path(f"{stem}.txt"), document.text or "")
        if document.annotated:
            files.write_new(
                Path(f"{stem}.ann"), "".join(f"{line}\n" for line in _lines(document, names, binary))
            )

    conf = ["[entities]", *(names[kind] for kind in classes), "", "[attributes]"]
    for name, choices in values.items():
        owners = "|".join(names[kind] for kind in classes if name in classes[kind])
        allowed = "" if name in binary else f", Value:{'|'.join(names[value] for value in choices)}"
        conf.append(f"{names[name]}\tArg:{owners}{allowed}")
    conf += ["", "[relations]", "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>"]
    conf += [*(f"{names[kind]}\tArg1:<ENTITY>, Arg2:<ENTITY>" for kind in relations), "", "[events]", ""]
    settings = {name: corpus.settings[name] for name in _SETTINGS if name in corpus.settings}
    content = settings.pop(_CONF, "\n".join(conf).encode())
    spelled = (
        f"# spelled {ours} {json.dumps(name)}\n".encode() for name, ours in names.items() if ours != name
    )
    settings[_CONF] = b"".join(line for line in spelled if line not in content) + content
    for name in settings:
        files.write_new(folder / name, settings[name])


def _lines(document: Document, names: _Names, binary: set[str]) -> Iterator[str]:
    text = document.text or ""
    taken = {line.split()[0] for line in document.brat_lines}
    fresh = {
        mark: filter(lambda key: key not in taken, map(f"{mark}{{}}".format, count(1))) for mark in "AR#"
    }
    is_ours = all(re.fullmatch(r"T\S*", found.id) for found in document.annotations)
    ids = {
        found.id: found.id if is_ours else f"T{number}"
        for number, found in enumerate(document.annotations, 1)
    }
    for found in document.annotations:
        key, spans = ids[found.id], [piece for span in found.spans for piece in _cut(span, text)] or [(0, 0)]
        offsets = ";".join(f"{start} {end}" for start, end in spans)
        covered = " ".join(text[start:end] for start, end in spans)
        yield f"{key}\t{names[found.kind]} {offsets}\t{' '.join(_ON_ONE_LINE.findall(covered))}"
        for name, value in found.attributes.items():
            yield f"{next(fresh['A'])}\t{names[name]} {key}{'' if name in binary else f' {names[value]}'}"
        comments = {kind: getattr(found, field) for kind, field in _FIELDS.items()}
        for kind, comment in (comments | {"Quoted": own_quote(found, text), _NOTES: found.comment}).items():
            if comment:
                joint = _COMMENT_BREAK if kind == _NOTES else " "
                yield f"{next(fresh['#'])}\t{kind} {key}\t{joint.join(_ON_ONE_LINE.findall(comment))}"
    for link in document.relations:
        yield f"{next(fresh['R'])}\t{names[link.kind]} Arg1:{ids[link.source]} Arg2:{ids[link.target]}"
    yield from document.brat_lines


def _cut(span: Span, text: str) -> list[Span]:
    if span[1] > len(text):
        return [span]
    return [found.span() for found in _ON_ONE_LINE.finditer(text, *span)] or [span]
