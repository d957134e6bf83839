"""Middleware that tells `static/js/drafts.js` when a form was saved, so that it can forget the typing.

The script cannot tell by itself: a refusal and an expired sign-in end in a redirect too.
"""

import re
from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse

from tournament.core.submissions import current_submission

_COOKIE_SECONDS = 24 * 3600


class DraftMiddleware:
    """Sets the cookie `saved-<draft>` on the redirect that follows a saved form.

    It must come after `IdempotencyMiddleware`, so that a replayed response has the cookie too.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response, submission = self.get_response(request), current_submission.get()
        if submission and not submission.is_refused and response.status_code == HTTPStatus.FOUND:
            draft = request.POST.get("draft", "")
            if re.fullmatch(r"[0-9a-z]{1,32}", draft):
                response.set_cookie(f"saved-{draft}", "1", _COOKIE_SECONDS, samesite="Lax")
        return response
