"""The home page, and creating and setting up championships and events."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.rounds import create_event
from scoring.desk.lookups import address
from scoring.desk.setup.forms import NameForm, NewEventForm, OrganiserForm, SettingsForm
from scoring.models import Deletion
from scoring.qualification.proposals import flags, qualification_of
from tournament.championships import create_championship, rename_championship
from tournament.core.changes import Actor
from tournament.events import edit_event
from tournament.models import Championship, Event, Phase, Role, Staff, User
from tournament.organisers import add_organiser
from tournament.web.access import accounts, anyone, championship_owner, events_of, organisers, owned_by, owns
from tournament.web.form_pages import bound, form_page

_PUBLIC_LIST = 60


@anyone
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not isinstance(user, User):
        events = Event.objects.select_related("championship").order_by("-date", "-pk")[:_PUBLIC_LIST]
        return render(
            request, "board/home.html", {"events": events, "championships": Championship.objects.all()}
        )
    context = {
        "events": _listed(events_of(user)).order_by("-date", "-pk"),
        "championships": owned_by(user).annotate(size=Count("events")).order_by("-pk"),
        "form": NewEventForm(),
        "deletions": Deletion.undoable_by(user),
    }
    return render(request, "setup/home.html", context)


@accounts
def new_event(request: HttpRequest, user: User) -> HttpResponse:
    return _new_event(request, user, None, reverse("home"))


@championship_owner
def new_championship_event(request: HttpRequest, user: User, championship: Championship) -> HttpResponse:
    return _new_event(request, user, championship, reverse("championship-desk", args=[championship.slug]))


def _new_event(
    request: HttpRequest, user: User, championship: Championship | None, cancel: str
) -> HttpResponse:
    form = bound(NewEventForm, request)

    def create(data: dict[str, Any]) -> str:
        return address(create_event(user, form.details(data["phase"]), championship), "desk")

    return form_page(
        request,
        form,
        create,
        title=_("New event"),
        intro=championship,
        submit=_("Create the event"),
        cancel=cancel,
    )


@accounts
def new_championship(request: HttpRequest, user: User) -> HttpResponse:
    return form_page(
        request,
        bound(NameForm, request),
        lambda data: reverse("championship-desk", args=[create_championship(user, data["name"]).slug]),
        title=_("New championship"),
        intro=_("A championship gathers a season’s regionals and their final."),
        submit=_("Create the championship"),
        cancel=reverse("home"),
    )


@championship_owner
def championship_desk(request: HttpRequest, user: User, championship: Championship) -> HttpResponse:
    def rename(data: dict[str, Any]) -> str:
        rename_championship(user, championship, data["name"])
        return request.path

    events = list(_listed(championship.events.all()).order_by("-phase", "date", "pk"))
    return form_page(
        request,
        bound(NameForm, request, initial={"name": championship.name}),
        rename,
        "setup/championship.html",
        championship=championship,
        rows=[
            (event, qualification_of(event), event.phase == Phase.REGIONAL and list(flags(event)))
            for event in events
        ],
    )


@organisers
def event_settings(request: HttpRequest, actor: Actor) -> HttpResponse:
    event, user = actor.event, request.user
    assert isinstance(user, User)
    form = bound(
        SettingsForm,
        request,
        initial={name: getattr(event, name) for name in SettingsForm.base_fields},
        championships=Championship.objects.filter(
            Q(pk__in=owned_by(user)) | Q(pk=event.championship_id or 0)
        ),
        locked=event.championship is not None and not owns(user, event.championship),
    )

    def save(data: dict[str, Any]) -> str:
        edit_event(
            actor,
            form.details(event.phase),
            data["championship"],
            fifth_colour=data["fifth_colour"],
            hides_player_names=data["hides_player_names"],
        )
        messages.success(request, _("The settings are saved."))
        return request.path

    staff = event.staff.filter(role=Role.ORGANISER, revoked_at=None, user__isnull=False).select_related(
        "user"
    )
    return form_page(
        request, form, save, "setup/settings.html", event=event, title=_("Settings"), organisers=staff
    )


@organisers
def new_organiser(request: HttpRequest, actor: Actor) -> HttpResponse:
    def add(data: dict[str, Any]) -> str:
        add_organiser(actor, data["user"])
        return address(actor, "event-settings")

    return form_page(
        request,
        bound(OrganiserForm, request),
        add,
        event=actor.event,
        title=_("Add an organiser"),
        cancel=address(actor, "event-settings"),
    )


def organiser_numbered(actor: Actor, staff_id: int) -> Staff:
    return get_object_or_404(actor.event.staff, pk=staff_id, role=Role.ORGANISER)


def _listed(events: QuerySet[Event]) -> QuerySet[Event]:
    return events.select_related("championship").annotate(size=Count("teams", distinct=True))
