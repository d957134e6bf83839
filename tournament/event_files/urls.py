from django.urls import path

from tournament.event_files.views import files, uploads
from tournament.events.views import deletions
from tournament.seasons.views import copies

urlpatterns = [
    path("events/<slug:slug>/desk/files/", files.files, name="files"),
    path("events/<slug:slug>/desk/files/event.json", files.event_file, name="event-file"),
    path("events/<slug:slug>/desk/files/replace/", files.replace_from_file, name="event-replace"),
    path("events/<slug:slug>/desk/files/copies/", uploads.kept_copies, name="kept-copies"),
    path("events/<slug:slug>/desk/delete/", deletions.delete_event, name="event-delete"),
    path("championships/<slug:slug>/desk/delete/", deletions.delete_championship, name="championship-delete"),
    path("events/<slug:slug>/desk/copy/", copies.copy_event, name="event-copy"),
    path("championships/<slug:slug>/desk/copy/", copies.copy_season, name="season-copy"),
    path("championships/<slug:slug>/desk/season.xlsx", copies.season_workbook, name="season-workbook"),
    path("account/deleted/", deletions.deleted, name="deleted"),
    path("new/upload/", files.upload_event, name="upload-event"),
    path("championships/<slug:slug>/desk/upload/", files.upload_to_championship, name="championship-upload"),
    path("administration/backup/", files.backup, name="backup"),
]
