"""The league owner's list of regulars, a regular's page, and the desk's question about a namesake."""

from collections import Counter
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scoring.leagues import namesakes
from scoring.leagues.forms import MergeForm, SeparateForm, SpellingForm
from tournament.core.changes import Actor
from tournament.core.names import name_key
from tournament.core.refusal import changed_meanwhile
from tournament.models import Championship, SeasonKind, User
from tournament.teams.regulars import Regular, regulars_of
from tournament.web.access import championship_owner, organisers
from tournament.web.forms.pages import bound, form_page
from tournament.web.shortcuts import back


@championship_owner
def regular_list(request: HttpRequest, user: User, championship: Championship) -> HttpResponse:
    regulars = sorted(_regulars(championship), key=lambda each: (not each.name, name_key(each.name)))
    uses = Counter(key for regular in regulars for key in regular.name_keys)
    rows = [(regular, any(uses[key] > 1 for key in regular.name_keys)) for regular in regulars]
    return render(request, "leagues/regulars.html", {"championship": championship, "rows": rows})


@championship_owner
def regular_page(request: HttpRequest, user: User, championship: Championship, regular: UUID) -> HttpResponse:
    """A regular's page, with forms to merge, separate and respell. `do` names the one that was sent."""
    regulars = _regulars(championship)
    person = next((each for each in regulars if each.identity == regular), None)
    if person is None:
        messages.error(request, _("Someone has just changed or removed this. Check the page and try again."))
        return redirect("league-regulars", championship.slug)
    options: dict[str, tuple[type[BaseForm], dict[str, Any]]] = {
        "merge": (MergeForm, {"regular": person, "regulars": regulars}),
        "separate": (SeparateForm, {"regular": person}),
        "respell": (SpellingForm, {"initial": {"name": person.name}}),
    }
    sent = request.POST.get("do", "") if request.POST.get("do") in options else "merge"
    forms = {
        name: bound(form, request, **values) if name == sent else form(**values)
        for name, (form, values) in options.items()
    }

    def save(data: dict[str, Any]) -> str:
        shown = regular
        if sent == "merge":
            namesakes.merge_regulars(user, championship, regular, data["other"])
            messages.success(request, _("They are now one person in the table."))
        elif sent == "separate":
            shown = namesakes.separate_regular(user, championship, regular, data["players"])
            messages.success(request, _("They are now two people. Add an initial to this one’s name."))
        else:
            namesakes.respell_regular(user, championship, regular, data["name"])
            messages.success(request, _("The name is corrected in every friendly."))
        return reverse("league-regular", args=[championship.slug, shown])

    context = {"championship": championship, "regular": person, "forms": forms}
    return form_page(request, forms[sent], save, "leagues/regular.html", **context)


@organisers
@require_POST
def identify(request: HttpRequest, actor: Actor) -> HttpResponse:
    """Saves which regular a player is.

    `choice` is a player's id and a regular's identity. With no identity, the player is a newcomer.
    """
    player, _space, regular = request.POST.get("choice", "").partition(" ")
    try:
        choice = int(player), UUID(regular) if regular else None
    except ValueError:
        raise changed_meanwhile() from None
    namesakes.identify_player(actor, *choice)
    return back(request)


def _regulars(championship: Championship) -> list[Regular]:
    if championship.kind != SeasonKind.LEAGUE:
        raise Http404
    return regulars_of(championship)
