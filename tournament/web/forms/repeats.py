"""Middleware that gives a form that is sent again its first answer, and does not run its view twice.

A repeat has the same `form_key`, address and values. Only a redirect is kept, since that is how a view that
saved answers. A preview, an invalid form or a refusal saved nothing, so its view simply runs again.
"""

import hashlib
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tournament.core.locks import one_at_a_time
from tournament.core.sealed_notes import drop_note, keep_note, read_note
from tournament.core.submissions import SAVED, Submission, current_submission
from tournament.web.access import way_back
from tournament.web.forms.creations import WENT_BACK
from tournament.web.forms.markers import FORM_KEY, SEEN, read_seen


class RepeatMiddleware:
    """Stores the response to a form under its `form_key`, and replays it if the form is sent again.

    It stands outside the session, CSRF and message middleware, so the first answer's cookies are kept too.
    That is how a repeat signs its sender in, or shows them the message, when the first answer was lost.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or not request.POST.get(FORM_KEY):
            return self.get_response(request)
        key = _fingerprint(request)
        with one_at_a_time(key):
            return self._answer_once(request, key)

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        """The site stopped between saving the form and keeping its answer."""
        submission = current_submission.get()
        if not (submission and submission.is_saved):
            return None
        messages.info(request, _("This was already saved."))
        return redirect(way_back(request))

    def _answer_once(self, request: HttpRequest, key: str) -> HttpResponse:
        note = read_note(key)
        if isinstance(note, dict):
            return _first_answer(note)
        submission = Submission(key, read_seen(request.POST.get(SEEN, "")), is_saved=note == SAVED)
        token = current_submission.set(submission)
        try:
            response = self.get_response(request)
        finally:
            current_submission.reset(token)
        if response.status_code == HTTPStatus.FOUND and not submission.is_refused:
            cookies = [morsel.OutputString() for morsel in response.cookies.values()]
            keep_note(key, {"location": response["Location"], "cookies": cookies})
        elif submission.is_saved and response.status_code < HTTPStatus.INTERNAL_SERVER_ERROR:
            drop_note(key)
        return response


def _fingerprint(request: HttpRequest) -> str:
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


def _first_answer(note: dict[str, Any]) -> HttpResponse:
    response = HttpResponseRedirect(note["location"], headers={"Cache-Control": "no-store"})
    for cookie in note["cookies"]:
        response.cookies.load(cookie)
    return response
