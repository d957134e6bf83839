from django.urls import path

from tournament.event_files.views import files, spreadsheets, uploads

urlpatterns = [
    path("events/<slug:slug>/desk/files/", files.files, name="files"),
    path("events/<slug:slug>/desk/files/event.json", files.event_file, name="event-file"),
    path("events/<slug:slug>/desk/files/replace/", files.replace_from_file, name="event-replace"),
    path("events/<slug:slug>/desk/files/copies/", uploads.kept_copies, name="kept-copies"),
    path("new/upload/", files.upload_event, name="upload-event"),
    path("championships/<slug:slug>/desk/upload/", files.upload_to_championship, name="championship-upload"),
    path("events/<slug:slug>/desk/files/<slug:subject>.<slug:kind>", spreadsheets.export, name="export"),
    path("events/<slug:slug>/desk/teams/template.<slug:kind>", spreadsheets.template, name="teams-template"),
]
