"""Caches public responses in memory: each is rendered and gzipped once a revision, language and build."""

import gzip
import re
from collections.abc import Callable, Hashable
from functools import partial, wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.views.decorators.http import require_safe

from scoring.board.revisions import results_of, revision_of
from scoring.board.sharing.links import origin_of, served_from
from scoring.board.stages import version_of
from scoring.board.store import Cached, Store
from tournament.project.servers.handler import repeatable
from tournament.web.access import anyone
from tournament.web.entity_tags import entity_tag, is_known

HTML = "text/html; charset=utf-8"
JSON = "application/json"
# A proxy may answer for one second. A browser always asks, and is told when nothing has changed.
SHARED = "public, max-age=0, s-maxage=1"
PRIVATE = "private, no-cache"

_ENTRY_OVERHEAD = 600
_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)

# Reads the revision afresh each time.
Revision = Callable[[], str]
# Gives the revision that it read its facts at, and the text or the picture.
Render = Callable[[], tuple[str, str | bytes]]

_bodies: Store[bytes] = Store(capacity=16 * 1024 * 1024)


def public_page(render: Callable[..., str]) -> Callable[..., HttpResponse]:
    """Turns `render(results, **path) -> str` into a view of a route that has an event's `slug`.

        @public_page
        def team(results: Results, number: int) -> str:
            return render_to_string("board/team.html", {...})

    `render` gets the public results and the route's other values, and runs in the visitor's language. It
    may raise Http404. Its page is given to everyone until the revision changes, so it cannot depend on the
    request or the time. The view declares the access rule `anyone`.
    """

    @wraps(render)
    def view(request: HttpRequest, slug: str, **path: Any) -> HttpResponse:
        return event_response(request, render, slug, HTML, **path)

    view.is_stateless = True  # type: ignore[attr-defined]
    return anyone(require_safe(view))


def event_response(
    request: HttpRequest, render: Callable[..., str | bytes], slug: str, content_type: str, **path: Any
) -> HttpResponse:
    """The cached answer of `render(results, **path)`, in the request's language."""

    def rendered() -> tuple[str, str | bytes]:
        results = results_of(slug)
        return version_of(results), render(results, **path)

    key = (render, slug, *path.values())
    return cached_page(request, key, partial(revision_of, slug), rendered, content_type=content_type)


def cached_page(
    request: HttpRequest, key: Hashable, revision: Revision, render: Render, *, content_type: str = HTML
) -> HttpResponse:
    """A cached page in the request's language. Proxies may share it only if `?lang=` names that one."""
    language = request.LANGUAGE_CODE
    response = cached_response(request, key, revision, render, language=language, content_type=content_type)
    response["Content-Language"] = language
    if request.GET.get("lang") != language:
        response["Cache-Control"] = PRIVATE
    return response


def cached_response(
    request: HttpRequest,
    key: Hashable,
    revision: Revision,
    render: Render,
    *,
    language: str = "",
    content_type: str = HTML,
) -> HttpResponse:
    tag = entity_tag(revision(), language)
    response: HttpResponse
    if is_known(request.META, tag):
        response = HttpResponseNotModified()
    else:
        with served_from(origin := origin_of(request)):
            made = _bodies.get((key, language, origin), tag, lambda: _compressed(render, language))
        tag, response = made.version, _response(request, made.value, content_type)
    response["ETag"] = tag
    response["Cache-Control"] = SHARED
    response["Vary"] = "Accept-Encoding"
    repeatable(response, lambda: entity_tag(revision(), language))
    return response


def _compressed(render: Render, language: str) -> Cached[bytes]:
    revision, content = render()
    body = (
        content if isinstance(content, bytes) else gzip.compress(content.encode(), compresslevel=6, mtime=0)
    )
    return Cached(entity_tag(revision, language), body, len(body) + _ENTRY_OVERHEAD)


def _response(request: HttpRequest, body: bytes, content_type: str) -> HttpResponse:
    if content_type.startswith("image/"):
        return HttpResponse(body, content_type)
    if _TAKES_GZIP.search(request.META.get("HTTP_ACCEPT_ENCODING", "")):
        return HttpResponse(body, content_type, headers={"Content-Encoding": "gzip"})
    return HttpResponse(gzip.decompress(body), content_type)
