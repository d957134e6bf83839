from django.urls import path

from scoring.desk.files import deletions, seasons, uploads, views

urlpatterns = [
    path("events/<slug:slug>/desk/files/", views.files, name="files"),
    path("events/<slug:slug>/desk/files/event.json", views.event_file, name="event-file"),
    path("events/<slug:slug>/desk/files/replace/", views.replace_from_file, name="event-replace"),
    path("events/<slug:slug>/desk/files/copies/", uploads.kept_copies, name="kept-copies"),
    path("events/<slug:slug>/desk/delete/", deletions.delete_event, name="event-delete"),
    path("championships/<slug:slug>/desk/delete/", deletions.delete_championship, name="championship-delete"),
    path("events/<slug:slug>/desk/copy/", seasons.copy_event, name="event-copy"),
    path("championships/<slug:slug>/desk/copy/", seasons.copy_season, name="season-copy"),
    path("championships/<slug:slug>/desk/season.xlsx", seasons.season_workbook, name="season-workbook"),
    path("account/deleted/", deletions.deleted, name="deleted"),
    path("new/upload/", views.upload_event, name="upload-event"),
    path("championships/<slug:slug>/desk/upload/", views.upload_to_championship, name="championship-upload"),
    path("administration/backup/", views.backup, name="backup"),
]
