"""The part that every form's view shares: validate, act, and show a refusal beside what was typed."""

from collections.abc import Callable
from typing import Any, TypeVar

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from tournament.core.changes import REASON_LENGTH
from tournament.core.language import say
from tournament.core.refusal import Refusal

AnyForm = TypeVar("AnyForm", bound=forms.BaseForm)


class Confirmation(forms.Form):
    """A form that is only its button."""


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"), max_length=REASON_LENGTH, help_text=_("It goes in the journal, and is not public.")
    )


def bound(form_class: type[AnyForm], request: HttpRequest, **options: Any) -> AnyForm:
    if request.method == "POST":
        return form_class(request.POST, request.FILES, **options)
    return form_class(**options)


def show_refusal(form: forms.BaseForm, refusal: Refusal) -> None:
    form.add_error(refusal.field if refusal.field in form.fields else None, say(refusal))


def form_page(
    request: HttpRequest,
    form: forms.BaseForm,
    act: Callable[[dict[str, Any]], str | HttpResponse],
    template: str = "form_page.html",
    **context: object,
) -> HttpResponse:
    """`act` takes the cleaned data and returns where to go next, or a whole response."""
    if form.is_bound and form.is_valid():
        try:
            outcome = act(form.cleaned_data)
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            return redirect(outcome) if isinstance(outcome, str) else outcome
    return render(request, template, {"form": form, **context})
