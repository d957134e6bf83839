"""The tag that names one version of a page, which a poll quotes to ask whether anything is new."""

from django.conf import settings


def entity_tag(revision: str, language: str) -> str:
    """Weak, because the compressed and the plain body share it."""
    return f'W/"{settings.BUILD}.{revision}.{language}"'
