"""The tag that names one version of a page, which a poll quotes to ask whether anything is new."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings


def entity_tag(revision: str, language: str) -> str:
    """Weak, because the compressed and the plain body share it."""
    return f'W/"{settings.BUILD}.{revision}.{language}"'


def is_known(environ: Mapping[str, Any], tag: str) -> bool:
    return tag.removeprefix("W/") in environ.get("HTTP_IF_NONE_MATCH", "")
