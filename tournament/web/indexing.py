"""Keeps search engines away from every response, except those of the views that say otherwise."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse

View = Callable[..., HttpResponse]


def indexable(view: View) -> View:
    """View decorator for a public page that names no player.

    Where the page is unlisted or may come to name one, it must then carry its own `noindex` tag.
    """

    @wraps(view)
    def marked(request: HttpRequest, **path: Any) -> HttpResponse:
        response = view(request, **path)
        response.is_indexable = True  # type: ignore[attr-defined]
        return response

    return marked


def noindex_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not hasattr(response, "is_indexable"):
            response["X-Robots-Tag"] = "noindex"
        return response

    return middleware
