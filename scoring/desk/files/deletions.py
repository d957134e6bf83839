"""The pages that delete an event or a championship, and undo that."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from scoring.desk.lookups import address
from scoring.models.kept import Deletion
from scoring.transfer.kept import deleting
from tournament.core.changes import Actor
from tournament.core.language import isolated
from tournament.core.refusal import Refusal
from tournament.mail import unsent_jobs
from tournament.models import Championship, Event, User
from tournament.web.access import accounts, championship_owner, organisers
from tournament.web.forms.pages import bound, form_page


class _DeletionForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("To confirm, type its name"), widget=forms.TextInput({"autocomplete": "off"})
    )

    def __init__(self, *args: Any, asks_name: bool, **options: Any) -> None:
        super().__init__(*args, **options)
        if not asks_name:
            del self.fields["name"]


@organisers
def delete_event(request: HttpRequest, actor: Actor) -> HttpResponse:
    deleting.check_right_to_delete(actor)
    intro = [_("Its board, cards and links stop working at once. You can bring it back for 30 days.")]
    if unsent := unsent_jobs(actor.event).count():
        lost = ngettext(
            "%(count)s e-mail has not been sent. It will be lost, even if you bring the event back.",
            "%(count)s e-mails have not been sent. They will be lost, even if you bring the event back.",
            unsent,
        )
        intro.append(lost % {"count": unsent})
    return _deletion_page(
        request,
        actor.event.name,
        lambda name: deleting.delete_event(actor, name),
        asks_name=deleting.has_results(actor.event),
        event=actor.event,
        intro=" ".join(intro),
        submit=_("Delete the event"),
        cancel=address(actor, "event-settings"),
    )


@championship_owner
def delete_championship(request: HttpRequest, user: User, championship: Championship) -> HttpResponse:
    return _deletion_page(
        request,
        championship.name,
        lambda name: deleting.delete_championship(user, championship, name),
        asks_name=championship.events.exists(),
        intro=_("Its events stay, each on its own. You can bring the championship back for 30 days."),
        submit=_("Delete the championship"),
        cancel=reverse("championship-desk", args=[championship.slug]),
    )


def _deletion_page(
    request: HttpRequest, name: str, delete: Callable[[str], Deletion], *, asks_name: bool, **context: Any
) -> HttpResponse:
    def act(data: dict[str, Any]) -> str:
        delete(data.get("name", ""))
        messages.success(request, _("Deleted “%(name)s”.") % {"name": isolated(name)})
        return reverse("deleted")

    form, title = (
        bound(_DeletionForm, request, asks_name=asks_name),
        _("Delete “%(name)s”?") % {"name": isolated(name)},
    )
    return form_page(request, form, act, title=title, danger=True, **context)


@accounts
def deleted(request: HttpRequest, user: User) -> HttpResponse:
    """Lists what can be brought back. A POST brings back the `deletion` that it names."""
    deletions = Deletion.undoable_by(user)
    if request.method != "POST":
        return render(request, "files/deleted_page.html", {"deletions": deletions})
    wanted = request.POST.get("deletion")
    deletion = next((each for each in deletions if str(each.pk) == wanted), None)
    if deletion is None:
        raise Refusal("This deletion has already been undone, or is more than 30 days old.")
    back = deleting.undo_deletion(user, deletion)
    messages.success(request, _("“%(name)s” is back.") % {"name": isolated(back.name)})
    for event in deleting.members_on_their_own(deletion):
        alone = _("“%(name)s” stays on its own, since it no longer fits in this season.")
        messages.warning(request, alone % {"name": isolated(event.name)})
    return redirect("desk" if isinstance(back, Event) else "championship-desk", back.slug)
