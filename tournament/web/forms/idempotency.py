"""Makes form submissions idempotent: a form that is sent again gets its first response, replayed.

The idempotency key is a hash of the URL path and the posted values, which include the page's random
`form_key`. Only redirects are stored: a view that saves redirects, and any other can safely run again.
"""

import hashlib
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tournament.core.encrypted_store import delete_value, load_value, store_value
from tournament.core.locks import one_at_a_time
from tournament.core.submissions import SAVED, Submission, current_submission
from tournament.web.access import way_back
from tournament.web.forms.creations import WENT_BACK
from tournament.web.forms.markers import FORM_KEY, SEEN, read_seen


class IdempotencyMiddleware:
    """Stores the response to a POST, encrypted, and replays it for the same idempotency key.

    It must come before the session, CSRF and message middleware, so that their cookies are stored too. A
    replay then still signs the user in, or shows the message, when the first response was lost.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or not request.POST.get(FORM_KEY):
            return self.get_response(request)
        key = _idempotency_key(request)
        with one_at_a_time(key):
            return self._respond_once(request, key)

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        """Skips the view if the form was saved, but the server crashed before storing the response."""
        submission = current_submission.get()
        if not (submission and submission.is_saved):
            return None
        messages.info(request, _("This was already saved."))
        return redirect(way_back(request))

    def _respond_once(self, request: HttpRequest, key: str) -> HttpResponse:
        stored = load_value(key)
        if isinstance(stored, dict):
            return _replay(stored)
        submission = Submission(key, read_seen(request.POST.get(SEEN, "")), is_saved=stored == SAVED)
        token = current_submission.set(submission)
        try:
            response = self.get_response(request)
        finally:
            current_submission.reset(token)
        if response.status_code == HTTPStatus.FOUND and not submission.is_refused:
            cookies = [morsel.OutputString() for morsel in response.cookies.values()]
            store_value(key, {"location": response["Location"], "cookies": cookies})
        elif submission.is_saved and response.status_code < HTTPStatus.INTERNAL_SERVER_ERROR:
            delete_value(key)
        return response


def _idempotency_key(request: HttpRequest) -> str:
    values = sorted(
        item for item in request.POST.lists() if item[0] not in ("csrfmiddlewaretoken", WENT_BACK)
    )
    digest = hashlib.sha256(ascii((request.path, values)).encode())
    for _name, files in request.FILES.lists():
        for file in files:
            for chunk in file.chunks():
                digest.update(chunk)
            file.seek(0)
    return digest.hexdigest()


def _replay(stored: dict[str, Any]) -> HttpResponse:
    response = HttpResponseRedirect(stored["location"], headers={"Cache-Control": "no-store"})
    for cookie in stored["cookies"]:
        response.cookies.load(cookie)
    return response
