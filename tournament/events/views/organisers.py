"""Gives an event an organiser, who may have to be invited first."""

from typing import Any, TypedDict

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournament.accounts import invitations, links, people
from tournament.core.changes import Actor, change
from tournament.core.journal import EntryKind
from tournament.core.locks import locked
from tournament.core.mail import send_later
from tournament.core.names import checked_name
from tournament.core.refusal import Refusal
from tournament.events.forms import InvitingForm, OrganiserForm
from tournament.events.organisers import add_organiser
from tournament.models import Event, Role, Staff, User
from tournament.web.access import organisers, owns
from tournament.web.addresses import reachable_url
from tournament.web.forms.creations import remember_creation
from tournament.web.forms.handovers import hand_over, handed_over
from tournament.web.forms.pages import bound, form_page
from tournament.web.shortcuts import event_url

INVITED = EntryKind("organiser.invited", _("Issued an invitation for %(organiser)s."))


class _Invitation(TypedDict):
    """What the page that shows a new link needs, as JSON."""

    event: int
    path: str
    is_mailed: bool


def appoint(request: HttpRequest, actor: Actor, data: dict[str, Any]) -> _Invitation | None:
    """Adds the organiser that an `OrganiserForm` names, and mails them. Call it in a transaction."""
    assert isinstance(request.user, User)
    if data.get("invited_name"):
        name = checked_name(data["invited_name"], "invited_name")
        user = people.invite(name, email=data["email"], by=request.user)
        add_organiser(actor, user)
        return _invite(request, actor, user)
    if data["user"] and not _organisers_of(actor.event).filter(user=data["user"]).exists():
        add_organiser(actor, data["user"])
        _tell(request, actor, request.user, data["user"])
    return None


def invitation_page(request: HttpRequest, invitation: _Invitation, back: str) -> HttpResponse:
    event = Event.objects.filter(pk=invitation["event"]).first()
    return invitations.link_page(request, invitation["path"], back, event, is_mailed=invitation["is_mailed"])


def organiser_rows(event: Event, viewer: User) -> list[tuple[Staff, bool]]:
    """Each organiser, and whether `viewer` may issue their invitation again."""
    staff = _organisers_of(event).select_related("user")
    return [(each, people.may_invite_again(viewer, each.user)) for each in staff if each.user]


def organiser_numbered(actor: Actor, staff_id: int) -> Staff:
    return get_object_or_404(actor.event.staff, pk=staff_id, role=Role.ORGANISER)


@organisers
def new_organiser(request: HttpRequest, actor: Actor) -> HttpResponse:
    user, championship, back = request.user, actor.event.championship, event_url(actor, "event-settings")
    assert isinstance(user, User)

    def add(data: dict[str, Any]) -> str | HttpResponse:
        with locked("accounts"):
            if invitation := appoint(request, actor, data):
                remember_creation(request, None, back)
                return hand_over(request, invitation)
        return back

    if shown := handed_over(request):
        return invitation_page(request, shown, back)
    may_invite = owns(user, championship) if championship else user.is_administrator
    return form_page(
        request,
        bound(InvitingForm if may_invite else OrganiserForm, request),
        add,
        "events/new_organiser.html",
        event=actor.event,
        title=gettext("Add an organiser"),
        submit=gettext("Add"),
        cancel=back,
    )


@organisers
def invite_again(request: HttpRequest, actor: Actor, staff_id: int) -> HttpResponse:
    staff, back = get_object_or_404(actor.event.staff, pk=staff_id), event_url(actor, "event-settings")
    if request.method != "POST":
        return invitation_page(request, shown, back) if (shown := handed_over(request)) else redirect(back)
    assert isinstance(request.user, User)
    with locked("accounts"):
        if not (staff.user and people.may_invite_again(request.user, staff.user)):
            raise Refusal("Only an administrator can give this account a new link.")
        invitation = _invite(request, actor, staff.user)
    return hand_over(request, invitation)


def _organisers_of(event: Event) -> QuerySet[Staff]:
    return event.staff.filter(role=Role.ORGANISER, revoked_at=None)


def _invite(request: HttpRequest, actor: Actor, user: User) -> _Invitation:
    assert isinstance(request.user, User)
    with change(actor) as log:
        path = links.password_link(user, by=request.user)
        log(INVITED, organiser=actor.event.staff.get(user=user))
        is_mailed = invitations.mail_link(request, user, path, actor.event)
    return {"event": actor.event.pk, "path": path, "is_mailed": is_mailed}


def _tell(request: HttpRequest, actor: Actor, sender: User, user: User) -> None:
    subject = gettext("You now organise “%(event)s”") % {"event": actor.event.name}
    greeting = gettext("Hello %(name)s,") % {"name": user.name}
    text = f"{greeting}\n\n{subject}.\n{reachable_url(request, event_url(actor, 'desk'))}\n\n{sender.name}"
    send_later(actor.event, user.email, subject, text, reply_to=sender.email)
