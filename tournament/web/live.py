"""Pages that follow an event. `static/js/live.js` asks for the page again, quoting the tag that it has."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import etag

from tournament.core.changes import Actor
from tournament.models import Event
from tournament.web.entity_tags import entity_tag

View = Callable[..., HttpResponse]


def live(view: View) -> View:
    """View decorator: answers a poll with 304 while the event's revision is the same.

    It is for a staff page, and goes under the access rule's decorator.
    """
    return live_by(lambda event: event.revision)(view)


def live_by(version: Callable[[Event], str]) -> Callable[[View], View]:
    """Like `live`, for a page that shows more than the revision covers."""

    def current_etag(request: HttpRequest, actor: Actor, **path: Any) -> str:
        return entity_tag(version(actor.event), request.LANGUAGE_CODE)

    return lambda view: gzip_page(etag(current_etag)(view))
