"""Chooses each request's language. Public pages pass through here, so it reads no session and no table."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers

View = Callable[[HttpRequest], HttpResponse]


class LanguageMiddleware:
    """Activates the request's language: `?lang=` wins, then the cookie, then the browser's preference."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response
        self.languages = dict(settings.LANGUAGES)

    def __call__(self, request: HttpRequest) -> HttpResponse:
        asked = request.GET.get("lang", "")
        chosen = asked if asked in self.languages else None
        request.LANGUAGE_CODE = chosen or translation.get_language_from_request(request)
        translation.activate(request.LANGUAGE_CODE)
        try:
            response = self.get_response(request)
        finally:
            translation.deactivate()
        # A shared cache gives a public response to everyone, so it can hold nothing of this visitor's.
        if "public" not in response.get("Cache-Control", ""):
            _remember_language(request, response, chosen)
        return response


def _remember_language(request: HttpRequest, response: HttpResponse, chosen: str | None) -> None:
    response.setdefault("Content-Language", request.LANGUAGE_CODE)
    # A page left open polls in its own language, which must not undo a choice made since in another window.
    is_scripted = request.META.get("HTTP_X_REQUESTED_WITH") == "fetch"
    if chosen is None:
        patch_vary_headers(response, ("Accept-Language", "Cookie"))
    elif not is_scripted and chosen != request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME):
        response.set_cookie(
            settings.LANGUAGE_COOKIE_NAME,
            chosen,
            max_age=settings.LANGUAGE_COOKIE_AGE,
            secure=settings.LANGUAGE_COOKIE_SECURE,
            samesite="Lax",
        )
