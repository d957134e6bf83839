"""Pages that follow an event. `static/js/live.js` asks for the page again, quoting the tag that it has."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.views.decorators.gzip import gzip_page

from tournament.core.changes import Actor
from tournament.web.entity_tags import entity_tag, is_known


def live(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """View decorator: answers a poll with 304 while the event's revision is the same.

    It is for a staff page, and goes under the access rule's decorator.
    """

    @gzip_page
    @wraps(view)
    def followed(request: HttpRequest, actor: Actor, **path: Any) -> HttpResponse:
        tag = entity_tag(actor.event.revision, request.LANGUAGE_CODE)
        response = HttpResponseNotModified() if is_known(request.META, tag) else view(request, actor, **path)
        response["ETag"] = tag
        return response

    return followed
