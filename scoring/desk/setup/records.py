"""The journal, and erasing people from an event's records."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.privacy import erase_person
from tournament.core.changes import Actor
from tournament.core.journal import worded_entries
from tournament.models import Event, Player, Staff, Team
from tournament.web.access import organisers
from tournament.web.form_pages import bound, form_page

_ENTRIES_A_PAGE = 100


@organisers
def journal(request: HttpRequest, actor: Actor) -> HttpResponse:
    page = Paginator(actor.event.journal.all(), _ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    return render(
        request,
        "setup/journal.html",
        {"event": actor.event, "page": page, "entries": list(worded_entries(actor.event, page))},
    )


class ErasureForm(forms.Form):
    person = forms.ChoiceField(label=gettext_lazy("Person"))
    sure = forms.BooleanField(label=gettext_lazy("I understand that this cannot be undone."))

    def __init__(self, *args: Any, event: Event, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        named: list[tuple[Player | Staff | Team, str, object]] = [
            *(
                (p, p.name, p.pair.team if p.pair else _("Stand-ins"))
                for p in event.players.select_related("pair__team")
            ),
            *((member, member.name, member.get_role_display()) for member in event.staff.all()),
            *(
                (team, team.contact_name or team.contact_email, _("contact of %(team)s") % {"team": team})
                for team in event.teams.all()
            ),
        ]
        labels = {row: f"{name} ({part})" for row, name, part in named if name}
        self.people = {f"{row._meta.model_name}-{row.pk}": row for row in labels}
        choices = sorted(
            ((key, labels[row]) for key, row in self.people.items()), key=lambda choice: choice[1]
        )
        self.fields["person"].choices = [("", "—"), *choices]  # type: ignore[attr-defined]


@organisers
def privacy(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = bound(ErasureForm, request, event=actor.event)

    def erase(data: dict[str, Any]) -> str:
        erase_person(actor, form.people[data["person"]])
        messages.success(request, _("The name is erased. Older backups and exported files still hold it."))
        return request.path

    return form_page(
        request,
        form,
        erase,
        "setup/privacy.html",
        event=actor.event,
        title=_("Erase personal data"),
        intro=_("A name goes from this event’s teams, sheets and journal. The results stay as they are."),
        submit=_("Erase this person"),
        danger=True,
        has_contacts=actor.event.teams.exclude(contact_name="", contact_email="", contact_phone="").exists(),
    )
