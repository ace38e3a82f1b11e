"""eHOST projects: corpus/X.txt, saved/X.txt.knowtator.xml and config/projectschema.xml."""

import colorsys
import re
from datetime import UTC, datetime
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from chartsift.annotations import files
from chartsift.annotations.model import Annotation, Classes, Corpus, Document, Relation
from chartsift.annotations.offsets import EHOST, EHOST_JOINT, Ruler, checked_span, own_quote, place
from chartsift.errors import ChartsiftError

SUFFIX = ".knowtator.xml"
_SCHEMA = "config/projectschema.xml"
_USUAL_ANNOTATOR_ID = "eHOST_2010"
_LARGEST_ELEMENT = 300  # bounds the depth, as writing XML recurses
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def is_annotation_file(path: Path) -> bool:
    return path.name.lower().endswith(SUFFIX)


def read_ehost(source: Path, encoding: str | None = None, realign: bool = False) -> Corpus:
    """A project, a folder of projects, a project's saved or adjudication folder, or one annotation file."""
    corpus, adjudicated = Corpus(str(source)), Corpus(str(source / files.ADJUDICATION))
    projects = [folder.parent for folder in sorted(source.rglob("corpus")) if folder.is_dir()]
    for project in projects:
        for layer, name in ((corpus, "saved"), (adjudicated, files.ADJUDICATION)):
            saved = list(files.files_under(project / name))
            if layer is corpus or saved:
                _read_layer(layer, project, saved, files.batch_of(project, source), encoding, realign)
        _read_schema(corpus, project)
    if projects:
        read = {project / name for project in projects for name in ("saved", files.ADJUDICATION)}
        others = {path.parent for path in files.files_under(source) if is_annotation_file(path)} - read
        corpus.problems += [f"{folder}: not read; give this folder to read it" for folder in sorted(others)]
    else:
        folder, saved = (
            (source, list(files.files_under(source))) if source.is_dir() else (source.parent, [source])
        )
        project = folder.parent if folder.name not in ("", "..") else folder.resolve().parent
        _read_layer(corpus, project, saved, "", encoding, realign)
        _read_schema(corpus, project)
        corpus.documents = {key: found for key, found in corpus.documents.items() if found.annotated}
    if adjudicated.documents:
        corpus.adjudicated = adjudicated
    return corpus


def _read_layer(
    corpus: Corpus, project: Path, saved: list[Path], batch: str, encoding: str | None, realign: bool
) -> None:
    texts = {path.name: path for path in files.files_under(project / "corpus")}
    annotated = {path.name[: -len(SUFFIX)]: path for path in saved if is_annotation_file(path)}
    for name in sorted(texts.keys() | annotated.keys()):
        document = Document(files.note_id_of(name), annotated=name in annotated, batch=batch)
        path = texts.get(name) or annotated[name].with_name(name)
        if path.is_file():
            document.text = files.read_text(path, encoding)
        else:
            corpus.problems.append(f"{annotated[name]}: its note is not in {project / 'corpus'}")
        if name in annotated:
            corpus.problems += _read_annotations(annotated[name], document)
            corpus.problems += place(document, EHOST, str(annotated[name]), realign)
        files.add_document(corpus, document, path)


class _NoEntities(ElementTree.TreeBuilder):
    def doctype(self, *_: object) -> None:
        raise ValueError("it has a DOCTYPE, which eHOST never writes")


def _parse(path: Path, root_tag: str) -> Element:
    content = files.read_bytes(path)
    try:
        root = ElementTree.fromstring(content, ElementTree.XMLParser(target=_NoEntities()))
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise ChartsiftError(f"{path}: cannot be read as XML: {error}") from None
    if root.tag != root_tag:
        raise ChartsiftError(f"{path}: is not an eHOST file, which would start with <{root_tag}>")
    return root


def _id(parent: Element, tag: str) -> str:
    child = parent.find(tag)
    return "" if child is None else child.get("id", "")


def _read_annotations(path: Path, document: Document) -> list[str]:
    root = _parse(path, "annotations")
    classes = {found.get("id"): found for found in root.iterfind("classMention")}
    slots = {found.get("id"): found for found in root if found.tag.endswith("SlotMention")}
    ids, problems = set(), []
    for number, element in enumerate(root.iterfind("annotation"), 1):
        key = _id(element, "mention")
        where = f"{path}: {key or f'annotation {number}'}"
        if key in ids:
            raise ChartsiftError(f"{where}: two annotations have this id")
        if key not in classes or not (kind := _id(classes[key], "mentionClass")):
            raise ChartsiftError(f"{where}: no <classMention> gives its class")
        ids.add(key)
        try:
            spans = tuple(
                checked_span(span.get("start"), span.get("end")) for span in element.iterfind("span")
            )
        except ValueError as error:
            raise ChartsiftError(f"{where}: {error}") from None
        annotation = Annotation(
            key,
            kind,
            spans,
            element.findtext("spannedText", ""),
            annotator=element.findtext("annotator", "").strip(),
            annotator_id=_id(element, "annotator").replace(_USUAL_ANNOTATOR_ID, ""),
            comment=element.findtext("annotationComment", ""),
            created=element.findtext("creationDate", ""),
        )
        for slot_id in dict.fromkeys(link.get("id") for link in classes[key].iterfind("hasSlotMention")):
            if slot_id not in slots or not (name := _id(slots[slot_id], "mentionSlot")):
                problems.append(f"{where}: its attribute {slot_id} is not in the file")
                continue
            for value in slots[slot_id]:
                if value.tag == "complexSlotMentionValue":
                    document.relations.append(Relation(name, key, value.get("value", "")))
                elif value.tag.endswith("SlotMentionValue") and value.get("value"):
                    annotation.add(name, value.get("value", ""))
                elif value.tag == "attribute":
                    problems.append(f'{where}: the attributes of its relation "{name}" are not read')
        document.annotations.append(annotation)
    problems += [
        f'{path}: {link.source}: its relation "{link.kind}" leads to no annotation, and is left out'
        for link in document.relations
        if link.target not in ids
    ]
    document.relations = [link for link in document.relations if link.target in ids]
    document.ehost_elements = _work_in_progress(root, ids, path)
    return problems


def _work_in_progress(root: Element, annotations: set[str], path: Path) -> list[str]:
    """Whatever no annotation refers to."""
    classes = [found for found in root.iterfind("classMention") if found.get("id") in annotations]
    read = annotations | {
        link.get("id", "") for found in classes for link in found.iterfind("hasSlotMention")
    }
    others = [found for found in root if found.tag != "annotation" and found.get("id") not in read]
    if any(sum(1 for _ in found.iter()) > _LARGEST_ELEMENT for found in others):
        raise ChartsiftError(
            f"{path}: holds an element with more than {_LARGEST_ELEMENT} parts, as eHOST never does"
        )
    return [ElementTree.tostring(found, "unicode").strip() for found in others]


def _read_schema(corpus: Corpus, project: Path) -> None:
    def attributes(parent: Element, path: str) -> dict[str, list[str]]:
        return {
            name: [option.text for option in found.iterfind("attributeDefOptionDef") if option.text]
            for found in parent.iterfind(path)
            if (name := found.findtext("Name"))
        }

    if not (path := project / _SCHEMA).is_file():
        return
    root = _parse(path, "eHOST_Project_Configure")
    public = attributes(root, "attributeDefs/attributeDef")
    for found in root.iterfind("classDefs/classDef"):
        if name := found.findtext("Name"):
            inherited = public if found.findtext("InHerit_Public_Attributes") != "false" else {}
            corpus.classes.setdefault(name, {}).update(inherited | attributes(found, "attributeDef"))
    corpus.settings.setdefault(_SCHEMA, path.read_bytes())


def write_ehost(corpus: Corpus, folder: Path) -> None:
    """Write the corpus into the folder, as one eHOST project for each batch."""
    classes = corpus.all_classes()
    is_declared = _SCHEMA in corpus.settings and len(corpus.batches()) == 1
    schema = corpus.settings[_SCHEMA] if is_declared else _xml(_schema(classes))
    for batch, documents in corpus.batches().items():
        files.write_new(folder / batch / _SCHEMA, schema)
        for document in documents:
            files.write_new(
                folder / batch / "corpus" / f"{files.file_stem(document.id)}.txt", document.text or ""
            )
    for layer, name in ((corpus, "saved"), (corpus.adjudicated, files.ADJUDICATION)):
        for document in layer.documents.values() if layer else ():
            if document.annotated:
                text_name = f"{files.file_stem(document.id)}.txt"
                content = _xml(_annotations(document, text_name))
                files.write_new(folder / document.batch / name / f"{text_name}{SUFFIX}", content)


def _xml(root: Element) -> str:
    ElementTree.indent(root, "    ")
    body = _NOT_XML.sub(" ", ElementTree.tostring(root, "unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'


def _add(parent: Element, tag: str, text: object, **attributes: str) -> None:
    SubElement(parent, tag, attributes).text = str(text)


def _annotations(document: Document, text_name: str) -> Element:
    root, text = Element("annotations", textSource=text_name), document.text or ""
    ruler, now = Ruler(text, EHOST), f"{datetime.now(UTC):%a %b %d %H:%M:%S UTC %Y}"
    # eHOST takes ids to be unique within a project, and brat's T1 is in every file.
    ids = {
        found.id: f"{text_name}_{found.id}" if re.fullmatch(r"[TL]\d+", found.id) else found.id
        for found in document.annotations
    }
    relations: dict[str, list[Relation]] = {}
    for link in document.relations:
        relations.setdefault(link.source, []).append(link)
    for found in document.annotations:
        key, quote = ids[found.id], own_quote(found, text) or EHOST_JOINT.join(found.pieces(text))
        quote = quote.replace("\r\n", "\n")
        element = SubElement(root, "annotation")
        SubElement(element, "mention", id=key)
        _add(element, "annotator", found.annotator, id=found.annotator_id or _USUAL_ANNOTATOR_ID)
        for start, end in ruler.offsets(found.spans):
            SubElement(element, "span", start=str(start), end=str(end))
        _add(element, "spannedText", quote)
        if found.comment:
            _add(element, "annotationComment", found.comment)
        _add(element, "creationDate", found.created or now)
        mention = Element("classMention", id=key)
        slots = [("string", name, value) for name, value in found.attributes.items()]
        slots += [("complex", link.kind, ids[link.target]) for link in relations.get(found.id, ())]
        for number, (kind, name, value) in enumerate(slots, 1):
            slot = SubElement(root, f"{kind}SlotMention", id=f"{key}_slot{number}")
            SubElement(slot, "mentionSlot", id=name)
            SubElement(slot, f"{kind}SlotMentionValue", value=value)
            SubElement(mention, "hasSlotMention", id=f"{key}_slot{number}")
        _add(mention, "mentionClass", quote, id=found.kind)
        root.append(mention)
    root.extend(map(ElementTree.fromstring, document.ehost_elements))
    return root


def _schema(classes: Classes) -> Element:
    root = Element("eHOST_Project_Configure", Version="1.0")
    SubElement(root, "attributeDefs")
    SubElement(root, "Relationship_Rules")
    definitions = SubElement(root, "classDefs")
    for position, (name, attributes) in enumerate(classes.items()):
        definition = SubElement(definitions, "classDef")
        _add(definition, "Name", name)
        for channel, share in zip("RGB", colorsys.hls_to_rgb(position * 0.382 % 1, 0.75, 0.9), strict=True):
            _add(definition, f"RGB_{channel}", round(255 * share))
        _add(definition, "InHerit_Public_Attributes", "true")
        for attribute, values in attributes.items():
            element = SubElement(definition, "attributeDef")
            _add(element, "Name", attribute)
            _add(element, "isCode", "false")
            for value in values:
                _add(element, "attributeDefOptionDef", value)
        _add(definition, "Source", "eHOST")
    return root
