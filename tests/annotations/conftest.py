import pytest


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes files, to the byte, into an empty working folder."""
    monkeypatch.chdir(tmp_path)

    def files(contents):
        for name, content in contents.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)

    return files


@pytest.fixture(scope="session")
def knowtator():
    """An eHOST file from (class, spans, quote, attributes, annotator), the last two being optional."""

    def element(key, kind, spans, quote, attributes=(), annotator="first"):
        offsets = "".join(f'<span start="{start}" end="{end}"/>' for start, end in spans)
        slots = "".join(
            f'<stringSlotMention id="{key}{name}"><mentionSlot id="{name}"/>'
            f'<stringSlotMentionValue value="{attributes[name]}"/></stringSlotMention>'
            for name in attributes
        )
        links = "".join(f'<hasSlotMention id="{key}{name}"/>' for name in attributes)
        return (
            f'<annotation><mention id="{key}"/><annotator id="eHOST_2010">{annotator}</annotator>{offsets}'
            f"<spannedText>{quote}</spannedText><creationDate>Mon Mar 04 09:15:00 MST 2024</creationDate>"
            f'</annotation>{slots}<classMention id="{key}">{links}<mentionClass id="{kind}"/></classMention>'
        )

    def file(*annotations):
        body = "\n".join(element(f"EHOST_{number}", *found) for number, found in enumerate(annotations, 1))
        return f'<?xml version="1.0"?>\n<annotations textSource="n.txt">\n{body}\n</annotations>'

    return file
