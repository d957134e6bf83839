"""Pages that follow an event. `static/js/live.js` asks for the page again, quoting the tag that it has."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.views.decorators.gzip import gzip_page

from tournament.changes import Actor


def entity_tag(revision: str, language: str) -> str:
    """Weak, because the compressed and the plain body share it."""
    return f'W/"{settings.BUILD}.{revision}.{language}"'


def is_known(request: HttpRequest, tag: str) -> bool:
    return tag.removeprefix("W/") in request.META.get("HTTP_IF_NONE_MATCH", "")


def live(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a staff page, under its access rule: a poll that finds nothing new renders nothing."""

    @gzip_page
    @wraps(view)
    def followed(request: HttpRequest, actor: Actor, **path: Any) -> HttpResponse:
        tag = entity_tag(actor.event.revision, request.LANGUAGE_CODE)
        response = HttpResponseNotModified() if is_known(request, tag) else view(request, actor, **path)
        response["ETag"] = tag
        return response

    return followed
