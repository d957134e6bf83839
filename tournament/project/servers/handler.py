"""Django's WSGI handler, with an in-process cache of public responses that is checked at each request.

A room's phones ask the same question hundreds of times a second. A repeat costs the view's one query, and
none of the work of building a request and passing it through the middleware.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from django import db
from django.core.handlers.wsgi import WSGIHandler
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.urls import ResolverMatch

from tournament.project.routes import route_of
from tournament.project.servers.priority import SavesFirst
from tournament.web.entity_tags import is_known
from tournament.web.outages import is_outage, unavailable

MOST_QUESTIONS = 512

# The cache key. Apart from If-None-Match, this is all of a request that a public response can depend on.
QUESTION = (
    "REQUEST_METHOD",
    "wsgi.url_scheme",
    "HTTP_X_FORWARDED_PROTO",
    "HTTP_HOST",
    "PATH_INFO",
    "QUERY_STRING",
    "HTTP_ACCEPT_ENCODING",
)

# Status, headers and body.
Answer = tuple[str, list[tuple[str, str]], bytes]


@dataclass(frozen=True, slots=True)
class _Version:
    tag: str
    current_tag: Callable[[], str]
    # By whether the asker already has this version.
    answers: dict[bool, Answer] = field(default_factory=dict)

    def is_current(self) -> bool:
        try:
            return self.current_tag() == self.tag
        except (Http404, db.Error):  # The view will meet this too, and say so properly.
            return False


def repeatable(response: HttpResponse, current_tag: Callable[[], str]) -> None:
    """Lets the response be repeated, if it ends up public, while `current_tag()` gives its ETag."""
    response.current_tag = current_tag  # type: ignore[attr-defined]


class RepeatingHandler(WSGIHandler):
    def __init__(self) -> None:
        super().__init__()
        self.versions: dict[tuple[Any, ...], _Version] = {}
        # Moves whenever a page is found to have a new version.
        self.renders = 0
        self._priority = SavesFirst()

    def __call__(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:  # type: ignore[override]
        if environ["REQUEST_METHOD"] == "POST":
            with self._priority.saving():
                return super().__call__(environ, start_response)
        self._priority.give_way()
        question = tuple(map(environ.get, QUESTION))
        if version := self.versions.get(question):
            answer = version.answers.get(is_known(environ, version.tag))
            if answer and version.is_current():
                status, headers, body = answer
                start_response(status, list(headers))
                return [body]
        response: Any = super().__call__(environ, start_response)
        if _is_worth_keeping(response):
            self._keep(question, response)
        return response  # type: ignore[no-any-return]

    def resolve_request(self, request: HttpRequest) -> ResolverMatch:
        request.resolver_match = route_of(request.path_info) or super().resolve_request(request)
        return request.resolver_match

    def _get_response(self, request: HttpRequest) -> HttpResponseBase:
        """The CSRF check writes a large upload to disk, and no `process_exception` sees it fail."""
        try:
            return super()._get_response(request)  # type: ignore[misc, no-any-return]
        except OSError as error:
            if not is_outage(error):
                raise
            return unavailable(error)

    def _keep(self, question: tuple[Any, ...], response: Any) -> None:
        version = self.versions.get(question)
        if version is None or version.tag != response["ETag"]:
            if len(self.versions) >= MOST_QUESTIONS:
                self.versions.clear()
            version = self.versions[question] = _Version(response["ETag"], response.current_tag)
            self.renders += 1
        status = f"{response.status_code} {response.reason_phrase}"
        version.answers[response.status_code == 304] = status, list(response.items()), response.content


def _is_worth_keeping(response: Any) -> bool:
    """Caches public responses that set no cookie, except uncompressed ones, which are rare and large."""
    return (
        hasattr(response, "current_tag")
        and "public" in response["Cache-Control"]
        and not response.cookies
        and (response.status_code == 304 or response.has_header("Content-Encoding"))
    )
