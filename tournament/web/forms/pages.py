"""The part that every form's view shares: validate, act, and show a refusal beside what was typed."""

import hashlib
from collections.abc import Callable
from typing import Any, TypeVar

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from tournament.core.changes import REASON_LENGTH
from tournament.core.language import say
from tournament.core.refusal import Refusal
from tournament.core.submissions import current_submission
from tournament.web.forms.creations import Creation, answer_to_resend
from tournament.web.forms.merging import authors_since, explain_clashes, merge

AnyForm = TypeVar("AnyForm", bound=forms.BaseForm)


class Confirmation(forms.Form):
    """A form that is only its button."""


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"), max_length=REASON_LENGTH, help_text=_("It goes in the journal, and is not public.")
    )


def bound(
    form_class: type[AnyForm], request: HttpRequest, *, premise: object = None, **options: Any
) -> AnyForm:
    """The form for this request. On a POST, it is merged with what is stored: see `merging.py`.

    `premise` is plain data that the page shows and the action relies on, such as who is in pair B. If it has
    changed since, nothing is saved. The author of a conflicting change is looked up among the journal codes
    or prefixes in the form's `changed_by`. A form for a model with no journal has `last_editor` instead.
    """
    is_post, submission = request.method == "POST", current_submission.get()
    form = form_class(request.POST, request.FILES, **options) if is_post else form_class(**options)
    if premise is not None:
        form.premise = hashlib.sha256(ascii(premise).encode()).hexdigest()  # type: ignore[attr-defined]
    if submission and (clashes := merge(form, submission)):
        explain_clashes(form, clashes, _authors(form, request, submission.seen.journal, options))
    return form


def _authors(
    form: forms.BaseForm, request: HttpRequest, journal: int | None, options: dict[str, Any]
) -> list[str]:
    if editor := getattr(form, "last_editor", None):
        return [str(editor)]
    actor, team, round = getattr(request, "actor", None), options.get("team"), options.get("round")
    event = actor.event if actor else team and team.event
    if event is None or journal is None:
        return []
    about = {"team": team} if team else {"round": round.number} if round else {}
    return authors_since(event, journal, getattr(form, "changed_by", ()), about, named=actor is not None)


def show_refusal(form: forms.BaseForm, refusal: Refusal) -> None:
    form.add_error(refusal.field if refusal.field in form.fields else None, say(refusal))


def form_page(
    request: HttpRequest,
    form: forms.BaseForm,
    act: Callable[[dict[str, Any]], str | HttpResponse],
    template: str = "form_page.html",
    correct: Callable[[Creation], str] | None = None,
    /,
    **context: object,
) -> HttpResponse:
    """Renders a form, or validates it and calls `act`. A `Refusal` becomes an error of the form.

    `act` takes the cleaned data and returns where to go next, or a whole response. For a form that creates
    something, and for `correct`, see `creations.py`.
    """
    if form.is_bound and form.is_valid():
        try:
            outcome = answer_to_resend(request, correct) or act(form.cleaned_data)
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            return redirect(outcome) if isinstance(outcome, str) else outcome
    return render(request, template, {"form": form, **context})
