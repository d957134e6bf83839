"""The project's middleware. Public polls pass through it, so nothing here reads a session or a table."""

from collections.abc import Callable
from typing import Any

from csp.constants import HEADER
from csp.middleware import CSPMiddleware, PolicyParts
from csp.utils import build_policy
from django.conf import settings
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers

from tournament.project.routes import route_of
from tournament.web.outages import is_outage, unavailable

View = Callable[[HttpRequest], HttpResponse]

_NO_CHANGE = PolicyParts()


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


class PolicyMiddleware(CSPMiddleware):
    """Sets the Content-Security-Policy header, built once: django-csp builds it for each response.

    Ours has no nonce, so it differs only where a view has one of django-csp's decorators.
    """

    def __init__(self, get_response: View) -> None:
        super().__init__(get_response)
        self.policy = build_policy()

    def __call__(self, request: HttpRequest) -> Any:
        response: Any = self.get_response(request)
        # With DEBUG, django-csp spares Django's error pages, which have inline styles.
        if settings.DEBUG or self.get_policy_parts(request, response) != _NO_CHANGE:
            return self.process_response(request, response)
        response.setdefault(HEADER, self.policy)
        return response


class ShortcutMiddleware:
    """Calls a view marked `is_stateless` at once: it needs no session, user, CSRF token or message."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        match = route_of(request.path_info)
        if match is None or not getattr(match.func, "is_stateless", False):
            return self.get_response(request)
        try:
            response: HttpResponse = match.func(request, **match.kwargs)
        except Exception as error:
            if not is_outage(error):
                raise
            return unavailable(error)
        return response


class OutageMiddleware(SessionMiddleware):
    """Answers 503 when the database is away or damaged, or the disk is full or read-only.

    It is also the session middleware, because a session is saved after the view, where Django offers no
    other way to catch an error.
    """

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return unavailable(error) if is_outage(error) else None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        try:
            return super().process_response(request, response)
        except Exception as error:
            # Django reports a failed session update as an interrupted session, with the cause behind it.
            cause: BaseException | None = error
            while cause and not is_outage(cause):
                cause = cause.__context__
            if cause is None:
                raise
            return unavailable(cause)
