"""Shows a newly issued secret on a page that survives a reload and a change of language, in one browser."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tournament.core.encrypted_store import load_value, store_value
from tournament.core.submissions import current_submission
from tournament.tokens import new_secret


def hand_over(request: HttpRequest, value: object) -> HttpResponse:
    """Answers a POST with a redirect to its own URL, where `handed_over` gives back the JSON `value`.

    Call it in the transaction that issues the secret, so that a crash cannot leave one that nobody sees.
    """
    token = new_secret()
    store_value(_key(request, token), value)
    location = f"{request.path}?shown={token}"
    if submission := current_submission.get():
        submission.mark_saved(location)
    return redirect(location)


def handed_over(request: HttpRequest) -> Any:
    """The value that `hand_over` kept for this URL. None in another browser, or after signing out."""
    token = request.GET.get("shown") if request.method == "GET" else None
    return load_value(_key(request, token)) if token else None


def _key(request: HttpRequest, token: str) -> str:
    return ascii((token, request.path, request.session.session_key))
