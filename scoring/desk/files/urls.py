from django.urls import path

from scoring.desk.files import views

urlpatterns = [
    path("events/<slug:slug>/desk/files/", views.files, name="files"),
    path("events/<slug:slug>/desk/files/event.json", views.event_file, name="event-file"),
    path("events/<slug:slug>/desk/files/replace/", views.replace_from_file, name="event-replace"),
    path("new/upload/", views.upload_event, name="upload-event"),
    path("championships/<slug:slug>/desk/upload/", views.upload_to_championship, name="championship-upload"),
    path("administration/backup/", views.backup, name="backup"),
]
