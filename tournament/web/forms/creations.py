"""Stops a form from creating a duplicate when its user goes Back and sends it again.

An idempotency key does not catch this: the page may have been reloaded, and a typo fixed. So a view calls
`remember_creation`, and `form_page` compares that browser's next submissions with the remembered ones. If one
is similar, the user is asked, since only they know whether "Léo" corrects "Léa" or is her brother.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from difflib import SequenceMatcher

from django.apps import apps
from django.conf import settings
from django.contrib import messages
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from tournament.core.encrypted_store import load_value, store_value
from tournament.core.names import name_key
from tournament.core.refusal import changed_meanwhile
from tournament.core.submissions import current_submission
from tournament.tokens import new_token
from tournament.web.forms.markers import FORM_KEY, SEEN
from tournament.web.forms.merging import tidied

# `static/js/drafts.js` adds this field on a page that the Back button loaded anew.
WENT_BACK = "went_back"
# The button pressed under the question: the id of the creation to correct, or else `_AS_WELL`.
_ANSWER, _AS_WELL = "resend_answer", "as-well"
_MARKERS = ("csrfmiddlewaretoken", FORM_KEY, SEEN, WENT_BACK, _ANSWER)
_MOST_REMEMBERED = 10
_LEAST_LIKENESS = 0.6
# Comparing takes quadratic time.
_COMPARED_CHARACTERS = 500


@dataclass(frozen=True)
class Creation:
    """One submission of a form, and what it created."""

    id: str
    form_key: str
    typed: dict[str, str]
    identified_by: Sequence[str]
    url: str
    # Empty where there is no one row to show for it, as for a letter.
    model: str
    pk: int | None

    def row(self) -> Model | None:
        return apps.get_model(self.model)._default_manager.filter(pk=self.pk).first() if self.model else None


def remember_creation(
    request: HttpRequest, row: Model | None, url: str, identified_by: Sequence[str] = ()
) -> str:
    """Notes that this POST created `row`, and returns `url`, which shows it.

    A later submission with the same value in a field of `identified_by` is questioned even without Back.
    """
    submission, key = current_submission.get(), _store_key(request)
    if submission and key:
        model, pk = (row._meta.label, row.pk) if row else ("", None)
        new = Creation(new_token(), request.POST[FORM_KEY], _typed(request), identified_by, url, model, pk)
        others = [each for each in _remembered(request) if not row or (each.model, each.pk) != (model, pk)]
        store_value(key, [asdict(each) for each in [new, *others][:_MOST_REMEMBERED]])
        submission.mark_saved(url)
    return url


def answer_to_resend(
    request: HttpRequest, correct: Callable[[Creation], str] | None
) -> str | HttpResponse | None:
    """Where to go, or the question to ask, in place of creating. None if the form is to be saved as usual.

    `correct` applies the form's values to an earlier creation, and returns where to go next.
    """
    answer = request.POST.get(_ANSWER)
    if answer == _AS_WELL:
        return None
    if answer:
        chosen = next((each for each in _remembered(request) if each.id == answer), None)
        if chosen is None or correct is None:
            raise changed_meanwhile()
        return correct(chosen)
    for earlier in _alike(request):
        row = earlier.row()
        if earlier.model and row is None:
            continue
        if earlier.typed == _typed(request) and (earlier.identified_by or _went_back(request, earlier)):
            messages.info(request, _("This was already saved."))
            return earlier.url
        context = {
            "earlier": earlier,
            "row": row,
            "can_correct": correct is not None,
            "sent": [(name, values) for name, values in request.POST.lists() if name not in _MARKERS],
        }
        return render(request, "sent_again.html", context)
    return None


def _alike(request: HttpRequest) -> Iterator[Creation]:
    """The earlier submissions that this one may be repeating or correcting, the likeliest first."""
    typed = _typed(request)
    for earlier in sorted(_remembered(request), key=lambda each: -_likeness(each.typed, typed)):
        shares_an_identifier = any(
            name in typed and name_key(typed[name]) == name_key(earlier.typed.get(name, ""))
            for name in earlier.identified_by
        )
        is_retouched = _went_back(request, earlier) and _likeness(earlier.typed, typed) >= _LEAST_LIKENESS
        if earlier.typed == typed or shares_an_identifier or is_retouched:
            yield earlier


def _went_back(request: HttpRequest, earlier: Creation) -> bool:
    return WENT_BACK in request.POST or request.POST[FORM_KEY] == earlier.form_key


def _likeness(one: dict[str, str], other: dict[str, str]) -> float:
    """From 0 to 1."""
    first, second = (name_key(" ".join(each.values())[:_COMPARED_CHARACTERS]) for each in (one, other))
    return SequenceMatcher(None, first, second, autojunk=False).ratio()


def _typed(request: HttpRequest) -> dict[str, str]:
    texts = {name: "\n".join(tidied(values)) for name, values in sorted(request.POST.lists())}
    return {name: text for name, text in texts.items() if text and name not in (*_MARKERS, "draft")}


def _remembered(request: HttpRequest) -> list[Creation]:
    key = _store_key(request)
    return [Creation(**each) for each in load_value(key) or ()] if key else []


def _store_key(request: HttpRequest) -> str | None:
    """One for each browser and form. A visitor has no session, but the CSRF cookie is a secret too."""
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return ascii(("creations", browser, request.path)) if browser and current_submission.get() else None
