"""Downloading and uploading event files, and the administrator's backup."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.deals import note_download
from scoring.desk.files.uploads import upload_page
from scoring.desk.lookups import download
from scoring.transfer.event_file.exporting import export_text
from tournament.core.changes import Actor
from tournament.models import Championship, User
from tournament.storage.backups import backup_content, backup_name
from tournament.web.access import (
    accounts,
    administrators,
    championship_owner,
    organisers,
)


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
    return download(backup_content(), "application/vnd.sqlite3", backup_name())


@organisers
def replace_from_file(request: HttpRequest, actor: Actor) -> HttpResponse:
    return upload_page(request, event=actor.event)


@accounts
def upload_event(request: HttpRequest, user: User) -> HttpResponse:
    return upload_page(request)


@championship_owner
def upload_to_championship(request: HttpRequest, user: User, championship: Championship) -> HttpResponse:
    return upload_page(request, championship)
