"""Reads, merges and compiles the French catalogues. It needs only Babel, so the build hook can use it."""

import io
import os
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parents[1]
FRENCH = ROOT / "locale" / "fr" / "LC_MESSAGES"

# A context and an English text.
Key = tuple[str | None, str]

_EPOCH = datetime(2014, 1, 1, tzinfo=UTC)
# Babel's own rule for French has a third form, for millions.
_PLURALS = "nplurals=2; plural=(n > 1);"
_HEADER = f"""msgid ""
msgstr ""
"Language: fr\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: {_PLURALS}\\n"

"""


def forms(text: object) -> tuple[str, ...]:
    """Babel holds a plain message as a string, and one with a plural as a sequence."""
    return tuple(text) if isinstance(text, list | tuple) else (str(text or ""),)


def key_of(message: Message) -> Key:
    return message.context, forms(message.id)[0]


def entries(folder: Path = FRENCH) -> Iterator[tuple[Path, Message]]:
    """Every finished translation, with its file."""
    for path in sorted(folder.glob("*.po")):
        with path.open(encoding="utf-8-sig") as file:
            catalogue = read_po(file, locale="fr", charset="utf-8", ignore_obsolete=True)
        for message in catalogue:
            if message.pluralizable:
                message.string = forms(message.string)[:2]
            if message.id and not message.fuzzy and all(forms(message.string)):
                yield path, message


def merged(folder: Path = FRENCH) -> dict[Key, Message]:
    """The first entry wins, but one with a plural beats one without, since it serves both uses."""
    messages: dict[Key, Message] = {}
    for _, message in entries(folder):
        first = messages.setdefault(key_of(message), message)
        if message.pluralizable and not first.pluralizable:
            messages[key_of(message)] = message
    return messages


def compile_catalogues(folder: Path = FRENCH) -> Path:
    compiled = io.BytesIO()
    write_mo(compiled, _catalogue(merged(folder).values()))
    return _replace(folder / "django.mo", compiled.getvalue())


def rewrite_as_one(messages: Iterable[Message], folder: Path = FRENCH) -> None:
    text = io.BytesIO()
    write_po(text, _catalogue(messages), width=110, no_location=True, omit_header=True, sort_output=True)
    kept = _replace(folder / "django.po", _HEADER.encode() + text.getvalue().rstrip() + b"\n")
    for path in set(folder.glob("*.po")) - {kept}:
        path.unlink()


def _catalogue(messages: Iterable[Message]) -> Catalog:
    # Babel would stamp the present time, and the same sources must compile to the same build.
    undated = Catalog(locale="fr", charset="utf-8", fuzzy=False, creation_date=_EPOCH, revision_date=_EPOCH)
    undated.mime_headers = [("Plural-Forms", _PLURALS)]
    for message in messages:
        undated[message.id] = message
    return undated


def _replace(path: Path, content: bytes) -> Path:
    """A running server or test never reads half a file."""
    if not path.exists() or path.read_bytes() != content:
        draft = path.with_name(f".{os.getpid()}.part")
        draft.write_bytes(content)
        draft.replace(path)
    return path


if __name__ == "__main__":
    compile_catalogues()
