"""Extracts the translatable strings with Babel, and checks the French catalogues against them.

Django's `makemessages` would need GNU gettext, which a fresh machine lacks.
"""

import argparse
import ast
import io
import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from babel.messages import Message
from babel.messages.extract import extract
from django.utils.translation.template import templatize

from scripts import catalogues
from scripts.catalogues import ROOT, Key, forms, key_of

# For each function, where its text, plural and context ("c") are, counted from 1: Babel's "keywords".
_KEYWORDS = {
    **dict.fromkeys(("_", "gettext", "gettext_lazy", "gettext_noop", "Refusal", "Phrase"), (1,)),
    **dict.fromkeys(("ngettext", "ngettext_lazy"), (1, 2)),
    **dict.fromkeys(("pgettext", "pgettext_lazy"), ((1, "c"), 2)),
    **dict.fromkeys(("npgettext", "npgettext_lazy"), ((1, "c"), 2, 3)),
}
_PLACEHOLDER = re.compile(r"%%|%\(\w+\)[-.\d]*[a-z]|%[sdr]|\{\w*\}")


@dataclass(frozen=True)
class Use:
    path: str
    line: int
    text: str
    plural: str | None = None
    context: str | None = None

    @property
    def key(self) -> Key:
        return self.context, self.text


def uses(root: Path = ROOT) -> Iterator[Use]:
    for package in ("tournament", "games", "scoring"):
        for path in sorted((root / package).rglob("*.py")):
            if "migrations" not in path.parts:
                yield from python_uses(path.read_text(encoding="utf-8"), path.relative_to(root).as_posix())
    for path in sorted((root / "templates").rglob("[!.]*.*")):
        yield from template_uses(path.read_text(encoding="utf-8"), path.relative_to(root).as_posix())


def python_uses(source: str, path: str) -> Iterator[Use]:
    return _extracted(_calls_in_syntax_tree, source, path)


def template_uses(source: str, path: str) -> Iterator[Use]:
    # Django rewrites the template as gettext calls, but leaves an indentation that Python would refuse.
    calls = "\n".join(line.lstrip() for line in templatize(source, origin=path).split("\n"))
    return _extracted("python", calls, path)


def _extracted(method: Any, source: str, path: str) -> Iterator[Use]:
    for line, text, _, context in extract(method, io.BytesIO(source.encode()), _KEYWORDS):
        yield Use(path, line, *forms(text), context=context)


def _calls_in_syntax_tree(file: BinaryIO, keywords: Container[str], *_: object, **__: object) -> Iterator:
    """An extraction method for Babel. Before Python 3.12, its own misses the calls inside an f-string."""
    for node in ast.walk(ast.parse(file.read())):
        if isinstance(node, ast.Call):
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
            if name in keywords:
                texts = tuple(each.value if isinstance(each, ast.Constant) else None for each in node.args)
                yield node.lineno, name, texts, []


def problems(found: Iterable[Use], french: dict[Key, Message]) -> list[str]:
    return [
        f"{use.path}:{use.line}: {fault}: {_quoted(use.key)}"
        for use in found
        if (fault := _fault(use, french.get(use.key)))
    ]


def _fault(use: Use, message: Message | None) -> str | None:
    if message is None:
        return "missing"
    if use.plural and not message.pluralizable:
        return "missing plural"
    singular, *plurals = map(_placeholders, forms(message.string))
    if not use.plural:
        return None if singular == _placeholders(use.text) else "placeholders differ"
    # A singular may spell its number out, or show one where English does not.
    allowed = _placeholders(use.text) | _placeholders(use.plural)
    return None if singular <= allowed and plurals == [_placeholders(use.plural)] else "placeholders differ"


def _placeholders(text: str) -> set[str]:
    found = set(_PLACEHOLDER.findall(text)) - {"%%"}
    # Beside a placeholder, a lone percent sign makes formatting fail.
    return found | {"%"} if found and "%" in _PLACEHOLDER.sub("", text) else found


def conflicts(french: dict[Key, Message], folder: Path = catalogues.FRENCH) -> list[str]:
    return [
        f"{path.name}: {_quoted(key_of(message))}: kept {kept.string!r}, not {message.string!r}"
        for path, message in catalogues.entries(folder)
        if (kept := french.get(key_of(message))) and forms(kept.string) != forms(message.string)
    ]


def _quoted(key: Key) -> str:
    context, text = key
    shown = '"' + text.replace("\n", "\\n") + '"'
    return f"{shown} (context {context})" if context else shown


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Compiles the French catalogues and lists what they lack.")
    parser.add_argument("prefixes", nargs="*", metavar="PATH", help="only list strings under these paths")
    parser.add_argument("--unused", action="store_true", help="also list the entries that nothing uses")
    parser.add_argument("--merge", action="store_true", help="rewrite all as django.po, less unused entries")
    return parser.parse_args()


def main() -> int:
    options = _options()
    catalogues.compile_catalogues()
    found, french = list(uses()), catalogues.merged()
    used = {use.key for use in found}
    if options.unused:
        for path, message in catalogues.entries():
            if key_of(message) not in used:
                print(f"{path.name}: unused: {_quoted(key_of(message))}")
    if options.merge:
        live = {key: message for key, message in french.items() if key in used}
        for conflict in conflicts(live):
            print(conflict)
        catalogues.rewrite_as_one(live.values())
        catalogues.compile_catalogues()
    faults = problems((use for use in found if use.path.startswith(tuple(options.prefixes) or "")), french)
    print("\n".join(faults) or "No translation is missing.")
    return 1 if faults else 0


if __name__ == "__main__":
    raise SystemExit(main())
