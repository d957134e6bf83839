"""The journal, and erasing people from an event's records."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Manager
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.privacy import Contact, Person, erase_person
from tournament.core.changes import Actor
from tournament.core.journal import worded_entries
from tournament.core.language import say
from tournament.core.names import with_detail
from tournament.core.refusal import changed_meanwhile
from tournament.models import Event, Volunteer
from tournament.web.access import organisers
from tournament.web.forms.pages import bound, form_page
from tournament.web.forms.selects import LongSelect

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
    person = forms.ChoiceField(label=gettext_lazy("Person"), widget=LongSelect)
    with_contact = forms.BooleanField(
        label=gettext_lazy("Erase their team’s contact too, whoever it names"),
        required=False,
        help_text=gettext_lazy("A contact that bears this person’s name, or part of it, is erased anyway."),
    )
    sure = forms.BooleanField(label=gettext_lazy("I understand that this cannot be undone."))

    def __init__(self, *args: Any, event: Event, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.event = event
        labels = {key: with_detail(name, part) for key, name, part in _people(event) if name}
        choices = sorted(labels.items(), key=lambda choice: choice[1])
        self.fields["person"].choices = [("", "—"), *choices]  # type: ignore[attr-defined]

    def chosen(self) -> Person:
        kind, _dash, pk = self.cleaned_data["person"].partition("-")
        event = self.event
        rows: dict[str, Manager[Any]] = {
            "player": event.players,
            "staff": event.staff,
            "team": event.teams,
            "party": event.parties,
        }
        person: Person | None = rows[kind].filter(pk=pk).first()
        if person is None:
            raise changed_meanwhile()
        return person


def _people(event: Event) -> Iterator[tuple[str, str, object]]:
    """Everyone whom the event names: their value in the form, their name, and their part in it."""
    players = event.players.values_list("pk", "name", "pair__team__name", "party", "volunteer")
    for pk, name, team, party, volunteer in players:
        yield f"player-{pk}", name, _part_alone(party, volunteer) if team is None else team
    for member in event.staff.all():
        yield f"staff-{member.pk}", member.name, member.get_role_display()
    contacts: list[Contact] = [*event.teams.all(), *event.parties.prefetch_related("players")]
    for each in contacts:
        if name := each.contact_name or each.contact_email or each.contact_phone:
            yield f"{each._meta.model_name}-{each.pk}", name, _("contact of %(team)s") % {"team": each}


def _part_alone(party: int | None, volunteer: str) -> object:
    if volunteer:
        return Volunteer(volunteer).label
    return _("Looking for partners") if party else _("Stand-ins")


@organisers
def privacy(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = bound(ErasureForm, request, event=actor.event)

    def erase(data: dict[str, Any]) -> str:
        left = erase_person(actor, form.chosen(), with_contact=data["with_contact"])
        messages.success(request, _("The name is erased. Older backups and exported files still hold it."))
        for phrase in left:
            messages.warning(request, say(phrase))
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
        has_contacts=any(
            rows.exclude(contact_name="", contact_email="", contact_phone="").exists()
            for rows in (actor.event.teams, actor.event.parties)
        ),
    )
