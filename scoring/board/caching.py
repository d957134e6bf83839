"""Caches public responses in memory: each is rendered and gzipped once a revision, language and build."""

import gzip
import re
from collections.abc import Callable, Hashable
from functools import partial, wraps
from http import HTTPStatus
from threading import Condition
from typing import Any, NamedTuple

from cachetools import LRUCache, cached
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from scoring.board.revisions import results_of, revision_of
from scoring.board.sharing.links import origin_of, served_from
from scoring.board.stages import version_of
from tournament.web.access import anyone
from tournament.web.entity_tags import entity_tag
from tournament.web.response_cache import allow_caching

HTML = "text/html; charset=utf-8"
JSON = "application/json"
# A proxy may answer for one second. A browser always asks, and is told when nothing has changed.
SHARED = "public, max-age=0, s-maxage=1"
PRIVATE = "private, no-cache"

_CAPACITY_BYTES = 8 * 1024 * 1024
_ENTRY_OVERHEAD = 600
_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)

# Reads the revision afresh each time.
Revision = Callable[[], str]
# Gives the revision that it read its facts at, and the text or the picture.
Render = Callable[[], tuple[str, str | bytes]]


class _Body(NamedTuple):
    etag: str
    content: bytes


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

    return anyone(require_safe(view))


def event_response(
    request: HttpRequest, render: Callable[..., str | bytes], slug: str, content_type: str, **path: Any
) -> HttpResponse:
    """The cached response of `render(results, **path)`, in the request's language."""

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
    def current_etag() -> str:
        return entity_tag(revision(), language)

    etag = current_etag()
    response = get_conditional_response(request, etag)
    if response and response.status_code == HTTPStatus.PRECONDITION_FAILED:
        return response
    if response is None:
        with served_from(origin := origin_of(request)):
            etag, content = _body((key, origin, etag), render, language)
        response = _response(request, content, content_type)
    response["ETag"] = etag
    response["Cache-Control"] = SHARED
    response["Vary"] = "Accept-Encoding"
    allow_caching(response, current_etag)
    return response


# With a condition, one thread renders a page while the others that want it wait.
@cached(
    LRUCache(_CAPACITY_BYTES, lambda body: len(body.content) + _ENTRY_OVERHEAD),
    key=lambda cache_key, render, language: cache_key,
    condition=Condition(),
)
def _body(cache_key: Hashable, render: Render, language: str) -> _Body:
    """Text is gzipped. The ETag is of the revision that was read, which may be later than the key's."""
    revision, content = render()
    if isinstance(content, str):
        content = gzip.compress(content.encode(), compresslevel=6, mtime=0)
    return _Body(entity_tag(revision, language), content)


def _response(request: HttpRequest, body: bytes, content_type: str) -> HttpResponse:
    if content_type.startswith("image/"):
        return HttpResponse(body, content_type)
    if _TAKES_GZIP.search(request.META.get("HTTP_ACCEPT_ENCODING", "")):
        return HttpResponse(body, content_type, headers={"Content-Encoding": "gzip"})
    return HttpResponse(gzip.decompress(body), content_type)
