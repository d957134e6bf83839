"""The administrator's download of a backup."""

from django.http import HttpRequest, HttpResponse

from tournament.backups.backups import backup_content, backup_name
from tournament.models import User
from tournament.web.access import administrators
from tournament.web.shortcuts import download


@administrators
def backup(request: HttpRequest, administrator: User) -> HttpResponse:
    return download(backup_content(), "application/vnd.sqlite3", backup_name())
