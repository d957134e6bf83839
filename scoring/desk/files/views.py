"""Downloading and uploading event files, and the administrator's backup."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.deals import note_download
from scoring.desk.lookups import download
from scoring.models import kept  # noqa: F401
from scoring.transfer.event_file import MOST_BYTES
from scoring.transfer.event_file.exporting import export_text
from scoring.transfer.event_file.importing import details_in
from scoring.transfer.event_file.nodes import Node, parse
from scoring.transfer.event_file.uploads import Upload, apply_upload, earlier_version, preview_upload
from tournament.core.changes import Actor
from tournament.core.language import say
from tournament.core.refusal import Refusal
from tournament.models import Championship, Event, Phase, User
from tournament.storage.backups import backup_name, write_backup
from tournament.web.access import (
    accounts,
    administrators,
    championship_owner,
    events_of,
    organiser_of,
    organisers,
)
from tournament.web.uploads import packed_for_form, uploaded_content


@organisers
def files(request: HttpRequest, actor: Actor) -> HttpResponse:
    subjects = {
        "teams": _("Teams"),
        "draws": _("Draws"),
        "sheets": _("Score sheets"),
        "penalties": _("Penalties"),
        "standings": _("Standings"),
    }
    return render(request, "files/files.html", {"event": actor.event, "subjects": subjects})


@organisers
def event_file(request: HttpRequest, actor: Actor) -> HttpResponse:
    text = export_text(actor.event)
    note_download(actor)
    return download(text, "application/json", f"{actor.event.slug}.json")


@administrators
def backup(request: HttpRequest, administrator: User) -> HttpResponse:
    with TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        path = write_backup(Path(folder) / backup_name())
        return download(path.read_bytes(), "application/vnd.sqlite3", path.name)


@organisers
def replace_from_file(request: HttpRequest, actor: Actor) -> HttpResponse:
    return _upload(request, lambda file: actor.event, event=actor.event)


@accounts
def upload_event(request: HttpRequest, user: User) -> HttpResponse:
    return _upload(request, lambda file: earlier_version(file, events_of(user)))


@championship_owner
def upload_to_championship(request: HttpRequest, user: User, championship: Championship) -> HttpResponse:
    events: QuerySet[Event] = championship.events.all()

    def earlier(file: Node) -> Event | None:
        is_final = details_in(file).phase == Phase.FINAL
        return events.filter(phase=Phase.FINAL).first() if is_final else earlier_version(file, events)

    return _upload(request, earlier, championship)


def _upload(
    request: HttpRequest,
    find_earlier: Callable[[Node], Event | None],
    championship: Championship | None = None,
    event: Event | None = None,
) -> HttpResponse:
    user, data = request.user, request.POST
    assert isinstance(user, User)
    context: dict[str, object] = {"event": event, "championship": championship}
    if request.method == "POST":
        try:
            content = uploaded_content(request, MOST_BYTES)
            file = parse(content)
            earlier = None if "as_new" in data and not event else find_earlier(file)
            upload = Upload(user, file, championship, organiser_of(user, earlier) if earlier else None)
            # The preview named what would be replaced, and nothing else may be.
            if data.get("confirm") == (earlier.slug if earlier else ""):
                imported = apply_upload(upload)
                messages.success(request, _("Imported “%(name)s”.") % {"name": imported.name})
                return redirect("desk", imported.slug)
            context |= {
                "preview": preview_upload(upload),
                "earlier": earlier,
                "carried": packed_for_form(content),
            }
            return render(request, "files/preview.html", context)
        except Refusal as refusal:
            messages.error(request, say(refusal))
    return render(request, "files/upload.html", context)
