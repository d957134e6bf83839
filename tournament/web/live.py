"""Pages that follow an event. `static/js/live.js` asks for the page again, quoting the tag that it has."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.views.decorators.gzip import gzip_page

from tournament.core.changes import Actor
from tournament.web.entity_tags import entity_tag, is_known


def live(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a staff page, under its access rule: a poll that finds nothing new renders nothing."""

    @gzip_page
    @wraps(view)
    def followed(request: HttpRequest, actor: Actor, **path: Any) -> HttpResponse:
        tag = entity_tag(actor.event.revision, request.LANGUAGE_CODE)
        response = HttpResponseNotModified() if is_known(request.META, tag) else view(request, actor, **path)
        response["ETag"] = tag
        return response

    return followed
