"""Pages that follow an event. `static/js/live.js` asks for the page again, quoting the tag that it has."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import etag

from tournament.core.changes import Actor
from tournament.web.entity_tags import entity_tag


def live(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """View decorator: answers a poll with 304 while the event's revision is the same.

    It is for a staff page, and goes under the access rule's decorator.
    """
    return gzip_page(etag(_current_etag)(view))


def _current_etag(request: HttpRequest, actor: Actor, **path: Any) -> str:
    return entity_tag(actor.event.revision, request.LANGUAGE_CODE)
